//! Room for the crew: home moves back and aside until everyone fits, and is slow to give that room up.

use super::pose::Region;
use super::subjects::Subject;
use super::{Home, Report, Tick};
use crate::math::{self, Vec2, Vec3};

/// The furthest that the camera goes beyond the designer's distance, in metres.
pub const MAX_PULL_BACK: f32 = 80.0;
/// Metres kept between a subject and the side of the safe region, when the crew is calm and extra when it is not.
const CALM_GAP: f32 = 0.4;
const RESTLESS_GAP: f32 = 1.0;
/// The crew is wholly restless when someone moves this fast against the stone, in m/s, and calms in these seconds.
const RESTLESS_SPEED: f32 = 6.0;
const CALMING_SECONDS: f32 = 3.0;
/// Room is made for where people will be in this many seconds.
const LEAD_SECONDS: f32 = 0.5;
/// The share of a one-sided need that is met by sliding. The rest is met by pulling back.
const SLIDE_SHARE: f32 = 0.7;
/// Room is kept for these seconds after it was last needed, and then given up at this rate.
const KEEP_SECONDS: f32 = 1.0;
const RELEASE_RATE: f32 = 1.5;
/// A need of at least this share of the room kept counts as needing it.
const STILL_NEEDED: f32 = 0.8;
/// Seconds over which a slide is given up.
const SLIDE_SECONDS: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Room {
    /// From 0 to 1.
    restless: f32,
    /// Metres by which the right, left, top and bottom sides have lately had to move out.
    sides: [f32; 4],
    back: f32,
    /// Seconds since `back` was needed.
    idle: f32,
}

impl Room {
    pub fn step(&mut self, tick: &Tick, home: &mut Home, report: &mut Report) {
        if tick.fresh {
            *self = Self { restless: 1.0, ..Self::default() };
        }
        let (axes, region, stone) = (home.axes(), &tick.region, tick.subjects.stone());
        let eye = home.pivot - axes.forward * home.distance;
        let limit = report.distance + MAX_PULL_BACK;
        let mut past = [f32::NEG_INFINITY; 4];
        let mut fastest = 0.0_f32;
        for subject in tick.subjects.all() {
            let subject = within_reach(subject, stone, axes.local(subject.at - stone.at), region, limit);
            let (at, velocity) = (axes.local(subject.at - eye), axes.local(subject.velocity - stone.velocity));
            fastest = fastest.max(velocity.norm_squared());
            for (past, side) in past.iter_mut().zip(&region.sides) {
                *past = past.max(side.dot(&at) + subject.radius + side.dot(&velocity).max(0.0) * LEAD_SECONDS);
            }
        }
        let stirred = math::smoothstep(0.0, RESTLESS_SPEED, fastest.sqrt());
        // A fresh start knows nobody's speed yet, so it only allows for it when it has to pull back anyway.
        let calmed = if tick.fresh && past.iter().all(|past| *past < 0.0) { 0.0 } else { self.restless };
        self.restless = stirred.max(calmed - tick.dt / CALMING_SECONDS);

        let past = past.map(|past| past + CALM_GAP + RESTLESS_GAP * self.restless);
        for (side, past) in self.sides.iter_mut().zip(past) {
            *side = past.max(*side * (1.0 - tick.dt / SLIDE_SECONDS)).max(0.0);
        }
        let [right, left, top, bottom] = self.sides;
        let lopsided = Vec2::new((right - left) / region.sides[0].x, (top - bottom) / region.sides[2].y);
        let slide = (lopsided * SLIDE_SHARE / 2.0).push(0.0);
        let back = region.sides.iter().zip(past).map(|(side, past)| (past - side.dot(&slide)) / -side.z);
        self.keep(back.fold(0.0, f32::max).min((limit - home.distance).max(0.0)), tick.dt);

        home.pivot += axes.world(slide);
        home.distance += self.back;
        report.pull_back = self.back;
    }

    fn keep(&mut self, needed: f32, dt: f32) {
        self.idle = if needed > self.back * STILL_NEEDED { self.idle.min(KEEP_SECONDS / 2.0) } else { self.idle + dt };
        if needed >= self.back {
            (self.back, self.idle) = (needed, 0.0);
        } else if self.idle >= KEEP_SECONDS || needed > self.back * STILL_NEEDED {
            self.back = math::lerp(self.back, needed, (RELEASE_RATE * dt).min(1.0));
        }
    }
}

/// A subject, or a stand-in on the way to one who has strayed beyond what the camera can show from `limit` metres.
/// `offset` is from the stone to the subject, in the view's coordinates.
pub(super) fn within_reach(subject: &Subject, stone: &Subject, offset: Vec3, region: &Region, limit: f32) -> Subject {
    let needs = (offset.x.abs() / region.half.x).max(offset.y.abs() / region.half.y) - offset.z;
    if needs <= limit {
        return *subject;
    }
    Subject { who: subject.who, at: math::lerp(stone.at, subject.at, limit / needs), radius: subject.radius, ..*stone }
}
