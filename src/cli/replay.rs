//! `sarsen replay`

use std::path::PathBuf;

use super::Exit;
use super::play::Window;
use crate::ui::{Go, Viewing};

const KEYS: &str = "\
Keys:
  Space, R, Up, Down           play or pause, reverse, faster, slower
  Left, Right                  a tick either way, or with Shift a second
  [, ]                         the last or next event or marker
  1, 2, 3, 4                   camera: recorded, director's, free, present handles
  N, C, P, G, F3               show inputs, colliders, plots, the ghost, the camera's rules
  M, T                         add a marker, take over
  I, O, X                      cut: from here, to here, save";

/// Watch, search, mark, cut or take over a recording
#[derive(clap::Args)]
#[command(after_help = KEYS)]
pub struct Replay {
    /// A .sarsen file
    recording: PathBuf,
    /// Open paused at this tick. A second is 60 ticks
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
    /// Show a second run of the level as a ghost
    #[arg(long, value_name = "RECORDING")]
    ghost: Option<PathBuf>,
    /// Film the run again with this level's camera handles, and again whenever the file changes
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    window: Window,
}

impl Replay {
    pub fn run(self) -> anyhow::Result<Exit> {
        let Self { recording, tick, ghost, level, window } = self;
        window.open(Go::Watch(Viewing { recording, tick, ghost, handles: level }))
    }
}
