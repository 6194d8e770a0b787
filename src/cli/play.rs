//! `sarsen play`, and the options of every command that opens the window.

use std::path::PathBuf;

use super::Exit;
use super::options::{Quality, Size};
use crate::app;
use crate::render;
use crate::store::Home;
use crate::ui::{Game, Go, Settings};

const KEYS: &str = "\
Keys:
  W A S D, E, Space            the first group: move, grab, jump
  arrows, /, Right Shift       the second group
  left or right click          send the first or second group
  Return                       set the stone, or skip the opening
  Backspace, Q, R              back to the checkpoint, recall the stone, restart
  Esc, F3, F8                  menu, the camera's rules, drop a marker";

/// Play a level
///
/// Every run is recorded in the data folder. A level's file is loaded again whenever it changes.
#[derive(clap::Args)]
#[command(after_help = KEYS)]
pub struct Play {
    /// A built-in id or a .toml file. Without it, the title screen opens
    level: Option<PathBuf>,
    /// Race this recording's ghost
    #[arg(long, value_name = "RECORDING", requires = "level")]
    ghost: Option<PathBuf>,

    #[command(flatten)]
    window: Window,
}

#[derive(clap::Args)]
pub struct Window {
    /// The window's size [default: 1280x720]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// How finely the picture is drawn [default: as in the settings]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
    /// The view keeps its heading, and scripted shots hold still
    #[arg(long)]
    reduced_motion: bool,
}

impl Play {
    pub fn run(self) -> anyhow::Result<Exit> {
        self.window.open(self.level.map_or(Go::Title, |level| Go::Play { level, ghost: self.ghost }))
    }
}

impl Window {
    pub fn open(self, first: Go) -> anyhow::Result<Exit> {
        let (size, home) = (self.size.unwrap_or(Size(app::USUAL_SIZE)), Home::find());
        let flags = |settings: &mut Settings| {
            settings.quality = self.quality.map_or(settings.quality, |quality| render::Settings::from(quality).quality);
            settings.reduced_motion |= self.reduced_motion;
        };
        let game = Game::new(home.clone(), flags, size.aspect(), first)?;
        home.prune_in_background();
        app::run(game, size.0)?;
        Ok(Exit::Fine)
    }
}
