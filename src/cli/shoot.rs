//! `sarsen shoot`

use std::path::PathBuf;

use anyhow::anyhow;

use super::Exit;
use super::output::print_lines;
use crate::camera::track::{self, Track};
use crate::store;

/// Run the game's camera on a track, and print a pose for each tick
#[derive(clap::Args)]
pub struct Shoot {
    /// Subjects in JSON Lines, as `sarsen trace` prints them
    track: PathBuf,
    /// Use the director's camera, which knows what comes next
    #[arg(long)]
    foresight: bool,
}

impl Shoot {
    pub fn run(self) -> anyhow::Result<Exit> {
        let bytes = store::read(&self.track, track::MAX_BYTES)?;
        // It follows a byte order mark, since Windows PowerShell's `>` writes UTF-16.
        let track = Track::parse(&encoding_rs::UTF_8.decode(&bytes).0)
            .map_err(|error| anyhow!("{}: {error}", self.track.display()))?;
        print_lines(track.film(self.foresight).iter().map(track::pose_line))?;
        Ok(Exit::Fine)
    }
}
