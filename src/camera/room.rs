//! Room for the crew: home moves back and aside until everyone fits, and is slow to give that room up.

use super::pose::{Axes, Region};
use super::subjects::Subject;
use super::{Home, Report, Tick};
use crate::math::{self, Vec2};

/// The furthest that the camera goes beyond the designer's distance, in metres.
pub const MAX_PULL_BACK: f32 = 80.0;
/// By sliding, a camera at its limit shows as much as one this many times further back.
const SLIDING_REACH: f32 = 1.1;
/// Metres kept between a subject and the side of the safe region.
const GAP: f32 = 0.28;
/// The share of a one-sided need that is met by sliding. The rest is met by pulling back.
const SLIDE_SHARE: f32 = 0.5;
/// The longest slide, in designer's distances.
const LONGEST_SLIDE: f32 = 0.5;
/// Seconds in which about two thirds of the room is given up, once it is not needed.
const RELEASE_SECONDS: f32 = 1.4;

#[derive(Clone, Debug, Default)]
pub(super) struct Room {
    /// Metres by which the right, left, top and bottom sides have lately had to move out.
    sides: [f32; 4],
    back: f32,
}

impl Room {
    pub fn step(&mut self, tick: &Tick, home: &mut Home, report: &mut Report) {
        if tick.fresh {
            *self = Self::default();
        }
        let (axes, region, stone) = (home.axes(), &tick.region, tick.subjects.stone());
        let eye = home.pivot - axes.forward * home.distance;
        let limit = report.distance + MAX_PULL_BACK;
        let mut past = [f32::NEG_INFINITY; 4];
        for subject in tick.subjects.all() {
            let subject = within_reach(subject, stone, &axes, region, limit);
            let at = axes.local(subject.at - eye);
            for (past, side) in past.iter_mut().zip(&region.sides) {
                *past = past.max(side.dot(&at) + subject.radius + GAP);
            }
        }
        for (side, past) in self.sides.iter_mut().zip(past) {
            *side = past.max(*side * (1.0 - tick.dt / RELEASE_SECONDS)).max(0.0);
        }
        let [right, left, top, bottom] = self.sides;
        let lopsided = Vec2::new((right - left) / region.sides[0].x, (top - bottom) / region.sides[2].y);
        let slide = (lopsided * SLIDE_SHARE).cap_magnitude(LONGEST_SLIDE * home.distance).push(0.0);
        let back = region.sides.iter().zip(past).map(|(side, past)| (past - side.dot(&slide)) / -side.z);
        let back = back.fold(0.0, f32::max).min((limit - home.distance).max(0.0));
        self.back = back.max(math::lerp(self.back, back, tick.dt / RELEASE_SECONDS));

        home.pivot += axes.world(slide);
        home.distance += self.back;
        report.pull_back = self.back;
    }
}

/// A subject, or a stand-in on the way to one who has strayed beyond what the camera can show from `limit` metres.
pub(super) fn within_reach(subject: &Subject, stone: &Subject, axes: &Axes, region: &Region, limit: f32) -> Subject {
    let offset = axes.local(subject.at - stone.at);
    let needs = (offset.x.abs() / region.half.x).max(offset.y.abs() / region.half.y) - offset.z;
    let limit = limit * SLIDING_REACH;
    if needs <= limit {
        return *subject;
    }
    Subject { who: subject.who, at: math::lerp(stone.at, subject.at, limit / needs), radius: subject.radius, ..*stone }
}
