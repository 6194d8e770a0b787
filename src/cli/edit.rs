//! `sarsen edit`

use std::path::PathBuf;

use super::Exit;
use super::play::Window;
use crate::ui::Go;

/// Open a level in the editor
#[derive(clap::Args)]
pub struct Edit {
    /// A .toml file, or a built-in id to start from. Without it, a new level
    level: Option<PathBuf>,
    #[command(flatten)]
    window: Window,
}

impl Edit {
    pub fn run(self) -> anyhow::Result<Exit> {
        self.window.open(Go::Edit(self.level))
    }
}
