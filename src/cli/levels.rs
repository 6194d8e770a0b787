//! `sarsen levels`

use super::Exit;
use super::output::print_lines;
use crate::level;

/// List the built-in levels' ids, one a line
#[derive(clap::Args)]
pub struct Levels {
    /// Also list the playgrounds, which each show one mechanic
    #[arg(long)]
    all: bool,
}

impl Levels {
    pub fn run(self) -> anyhow::Result<Exit> {
        let playgrounds = if self.all { level::playground_ids() } else { Vec::new() };
        print_lines(level::built_in_ids().into_iter().chain(playgrounds))?;
        Ok(Exit::Fine)
    }
}
