//! The autopilot's attempt at a level, a tick at a time so that the editor stays live meanwhile.

use crate::level::Level;
use crate::math::Vec3;
use crate::pilot::{Failure, Pilot};
use crate::replay::Outcome;
use crate::run::{Course, Run};
use crate::sim::Frame;

/// Metres between the points of a trail, and the most that a stone goes without having been put back.
const PACE: f32 = 0.5;
const LEAP: f32 = 3.0;

pub struct Trial {
    run: Run,
    pilot: Pilot,
    /// The way that each stone went, as pairs of points.
    pub trail: Vec<[Vec3; 2]>,
    marks: Vec<Vec3>,
    pub verdict: Option<Result<Outcome, Failure>>,
}

impl Trial {
    pub fn new(level: Level) -> Self {
        let course = Course::new(level);
        let run = Run::unattended(&course);
        let marks = run.frame().stones.iter().map(|stone| stone.place.at).collect();
        Self { pilot: Pilot::new(course.level, course.ground), run, trail: Vec::new(), marks, verdict: None }
    }

    /// Plays a tick. Returns whether there is more to play.
    pub fn work(&mut self) -> bool {
        if self.verdict.is_some() {
            return false;
        }
        match self.pilot.steer(self.run.frame()) {
            Ok(input) => _ = self.run.advance(&input),
            Err(failure) => self.verdict = Some(Err(failure)),
        }
        for (mark, stone) in self.marks.iter_mut().zip(&self.run.frame().stones) {
            let gone = (stone.place.at - *mark).norm();
            if gone > PACE {
                self.trail.extend((gone < LEAP).then_some([*mark, stone.place.at]));
                *mark = stone.place.at;
            }
        }
        if self.run.frame().won {
            self.verdict = Some(Ok(self.run.outcome()));
        }
        self.verdict.is_none()
    }

    pub fn frame(&self) -> &Frame {
        self.run.frame()
    }
}
