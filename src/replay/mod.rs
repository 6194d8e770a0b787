//! The `.sarsen` format: a level, every tick's input and digest, and every frame as it was seen.
//!
//! The inputs prove a run and the frames show it, so it can be watched with no physics. docs/recordings.md gives the
//! layout.

mod block;
mod reader;
mod record;
mod recorder;
mod recording;
mod rows;
mod table;

use serde::{Deserialize, Serialize};

pub use self::reader::Reader;
pub use self::recorder::Recorder;
pub use self::recording::{Ending, Recording};
use crate::camera::{self, Pose};
use crate::level::Problems;
use crate::sim::{Frame, HZ, Setup};

/// The version of the format that this build writes and the newest that it reads.
pub const VERSION: u32 = 1;
pub const EXTENSION: &str = "sarsen";
/// Ticks are written this many at a time, so a process that is killed loses less than a second.
pub const BLOCK_TICKS: usize = 48;

pub const MAX_BYTES: usize = 512 << 20;
pub const MAX_TICKS: u32 = 6 * 3600 * HZ;
pub const MAX_NOTES: usize = 10_000;
pub const MAX_NOTE_CHARS: usize = 1000;

/// Why a file cannot be shown at all. Damage after its first frames is an [`Ending`], not an error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("this is not a Sarsen recording; give a .sarsen file")]
    NotARecording,
    #[error("this recording is format {0} and this game reads up to {VERSION}; upgrade Sarsen")]
    Newer(u32),
    #[error("this recording is damaged or cut short before its first frame; ask for another copy")]
    NothingLeft,
    #[error("a recording can be {} MB long, and this one is longer; cut it in the viewer", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the level in this recording cannot be loaded: {0}")]
    Level(Problems),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The release and the machine that made it.
    pub build: String,
    /// Milliseconds since 1970, or 0 where there was no clock.
    pub started_ms: i64,
    pub origin: Origin,
    pub setup: Setup,
    /// It is a range that was cut out of a longer recording.
    pub excerpt: bool,
}

/// Where the inputs came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Played,
    Autopilot,
    /// Another recording up to this tick, and a player after it.
    TakenOver(u32),
}

impl Header {
    pub fn new(origin: Origin, setup: Setup, started_ms: i64) -> Self {
        let build = format!("{} {}-{}", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH, std::env::consts::OS);
        Self { build, started_ms, origin, setup, excerpt: false }
    }

    /// What sets it apart from a whole run that a person played unaided.
    pub fn labels(&self) -> Vec<&'static str> {
        let labels = [
            (self.origin == Origin::Autopilot, "autopilot"),
            (matches!(self.origin, Origin::TakenOver(_)), "taken over"),
            (self.setup.is_assisted(), "assisted"),
            (self.excerpt, "excerpt"),
        ];
        labels.into_iter().filter_map(|(applies, label)| applies.then_some(label)).collect()
    }

    pub fn can_set_records(&self) -> bool {
        self.labels().is_empty()
    }
}

/// A marker. Its text may be empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Note {
    pub tick: u32,
    pub text: String,
}

/// What the camera did in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub pose: Pose,
    pub settings: camera::Settings,
    /// These four are as in [`camera::Report`].
    pub cut: bool,
    pub scripted: bool,
    pub margin: f32,
    pub open_blockers: u64,
}

/// One tick as the player saw it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seen {
    pub frame: Frame,
    pub view: View,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub ticks: u32,
    pub won_at: Option<u32>,
    pub stars: u8,
}

impl Outcome {
    /// Takes in the run's next frame.
    pub fn follow(&mut self, frame: &Frame) {
        self.ticks = frame.tick;
        if frame.won && self.won_at.is_none() {
            (self.won_at, self.stars) = (Some(frame.tick), frame.stars());
        }
    }

    /// The run's time, which stops at the win.
    pub fn time(&self) -> Clock {
        Clock(self.won_at.unwrap_or(self.ticks))
    }

    /// More stars win, and then the shorter time.
    pub fn beats(&self, other: &Self) -> bool {
        let rank = |outcome: &Self| outcome.won_at.map(|tick| (outcome.stars, std::cmp::Reverse(tick)));
        rank(self) > rank(other)
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.won_at, self.stars) {
            (None, _) => write!(f, "not won after {}", self.time()),
            (_, 1) => write!(f, "won in {} with 1 star", self.time()),
            (_, stars) => write!(f, "won in {} with {stars} stars", self.time()),
        }
    }
}

/// A number of ticks that prints as minutes, seconds and hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock(pub u32);

impl Clock {
    pub fn par(level: &crate::level::Level) -> Option<Self> {
        level.par.map(|seconds| Self((seconds * crate::sim::HZ as f32).round() as u32))
    }

    /// With no hundredths.
    pub fn whole(self) -> String {
        self.to_string().split('.').take(1).collect()
    }
}

impl std::fmt::Display for Clock {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let seconds = self.0 / HZ;
        write!(f, "{}:{:02}.{:02}", seconds / 60, seconds % 60, self.0 % HZ * 100 / HZ)
    }
}
