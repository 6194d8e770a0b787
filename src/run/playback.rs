//! A recording that is being watched. Any tick shows at once; what takes longer is worked out in slices.

use std::sync::Arc;

use super::{Course, Refilm, Resim, Run, Survey};
use crate::replay::{Reader, Recording};

/// Ticks in a slice of each pass, for about a millisecond's work.
const SURVEY_TICKS: u32 = 1000;
const PHYSICS_TICKS: u32 = 10;

pub struct Playback {
    pub course: Course,
    pub reader: Reader,
    /// It grows until it covers the recording.
    pub survey: Survey,
    /// Under the recording's own handles.
    pub refilm: Refilm,
    pub resim: Resim,
    surveyor: Reader,
}

impl Playback {
    pub fn new(recording: &Arc<Recording>) -> Self {
        let (course, reader) = (Course::new(recording.level().clone()), Reader::new(recording));
        let (refilm, resim) = (Refilm::new(recording, &course), Resim::new(recording, &course));
        Self { course, surveyor: reader.clone(), reader, survey: Survey::default(), refilm, resim }
    }

    pub fn recording(&self) -> &Arc<Recording> {
        self.reader.recording()
    }

    /// Does one slice, of the quicker passes first. Returns whether there was any to do.
    pub fn work(&mut self) -> bool {
        self.survey.read_on(&mut self.surveyor, SURVEY_TICKS) || self.refilm.work() || self.resim.work(PHYSICS_TICKS)
    }

    /// A new run that carries on from a tick. `None` unless [`Resim::proven`] has reached it.
    pub fn take_over(&mut self, tick: u32, started_ms: i64) -> Option<Run> {
        let tick = self.recording().nearest(tick);
        let world = self.resim.world(tick)?.clone();
        while self.refilm.at(tick).is_none() && self.refilm.work() {}
        let (filming, view) = self.refilm.at(tick)?;
        Some(Run::take_over(self.reader.recording(), world, filming.clone(), view, started_ms))
    }
}
