//! A recording as the camera is told it. It is unpacked once, and then filmed many times.

use std::sync::Arc;

use crate::camera::{Input, Settings};
use crate::level::Level;
use crate::replay::{Reader, Recording};
use crate::run::Subjects;
use crate::sim::HZ;

/// No more of a recording is taken than this, which bounds the time that tuning takes.
const MOST_TICKS: usize = 10 * 60 * HZ as usize;
/// Metres that a target may have moved while a run still says something of the level.
const MOVED: f32 = 10.0;

pub struct Take {
    pub recording: Arc<Recording>,
    /// One for each tick from the recording's first up to the win, with the window that it was played in.
    pub ticks: Vec<(Input, Settings)>,
}

impl Take {
    pub fn new(recording: &Arc<Recording>) -> Self {
        let (mut reader, mut subjects) = (Reader::new(recording), Subjects::new(recording.level()));
        let ticks = recording.ticks().take(MOST_TICKS).map_while(|tick| {
            let seen = reader.seen(tick);
            let is_play = !seen.frame.won || tick == recording.first();
            is_play.then(|| (subjects.of(&seen.frame).clone(), seen.view.settings))
        });
        Self { recording: recording.clone(), ticks: ticks.collect() }
    }

    /// Whether a recording is of this level, give or take some editing.
    pub fn suits(recording: &Recording, level: &Level) -> bool {
        let own = recording.level();
        let mut targets = own.stones.iter().zip(&level.stones).filter_map(|(a, b)| Some(a.target?.at - b.target?.at));
        own.name == level.name && own.stones.len() == level.stones.len() && targets.all(|gap| gap.norm() < MOVED)
    }

    /// The recording's tick at a place in [`ticks`](Self::ticks).
    pub fn tick(&self, index: usize) -> u32 {
        self.recording.first() + index as u32
    }
}
