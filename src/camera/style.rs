//! The pivot: the point that the style and the down-screen offset want in the middle of the screen.

use super::zones::Handles;
use super::{Home, Report, SAFE_EDGE, Tick};
use crate::math::{self, Spring, UP, Vec2, Vec3};

/// `look_ahead` moves the stone this share of the screen back from the middle.
const LOOK_AHEAD_SHARE: f32 = 0.1;
/// Slower than this, in m/s, a stone has no direction of travel.
const CREEP: f32 = 0.4;
const LEAD_RATE: f32 = 1.5;
/// `smart` ignores moves within this many metres, and looks this many seconds ahead, but only so many metres.
const DEAD_ZONE: f32 = 1.0;
const LEAD_SECONDS: f32 = 1.0;
const LONGEST_LEAD: f32 = 4.0;
/// How quickly `smart` follows a fall and a rise.
const FALL_RATE: f32 = 12.0;
const RISE_RATE: f32 = 1.0;
/// How quickly the pivot passes from one stone to the next.
const HAND_OVER_RATE: f32 = 2.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Pivot {
    /// The last direction of travel.
    travel: Vec3,
    bearing: Spring<Vec3>,
    /// The middle of the dead zone, which the stone drags along.
    anchor: Vec3,
    lead: Spring<Vec3>,
    height: Spring<f32>,
    /// The filmed stone's id and position on the last tick, and what is left of the way from the stone before it.
    filmed: (u32, Vec3),
    hand_over: Spring<Vec3>,
}

impl Pivot {
    pub fn step(&mut self, tick: &Tick, handles: &Handles, home: &mut Home, report: &mut Report) {
        let stone = tick.subjects.stone();
        if tick.fresh {
            *self = Self { anchor: math::flat(stone.at), height: Spring::at_rest(stone.at.y), ..Self::default() };
        }
        if !tick.fresh && self.filmed.0 != tick.input.stone_id {
            let jump = stone.at - self.filmed.1;
            self.hand_over.value -= jump;
            self.anchor += math::flat(jump);
            self.height.value += jump.y;
        }
        self.filmed = (tick.input.stone_id, stone.at);
        let axes = home.axes();
        // The size of the screen at the stone's distance, in metres.
        let screen = tick.region.half * home.distance / (0.5 - SAFE_EDGE);
        (home.pivot, home.velocity) = (stone.at - axes.up * handles.down_screen, stone.velocity);

        let seen = axes.local(self.bearing(tick)).xy();
        let ahead = (seen / seen.amax().max(f32::EPSILON)).component_mul(&screen) * self.bearing.value.norm();
        home.pivot += axes.world(ahead.push(0.0)) * LOOK_AHEAD_SHARE * handles.look_ahead;
        for (share, (at, velocity)) in [(handles.centred, centred(tick, screen)), (handles.smart, self.smart(tick))] {
            home.pivot += (at - stone.at) * share;
            home.velocity += (velocity - stone.velocity) * share;
        }
        home.pivot += self.hand_over.step(Vec3::zeros(), HAND_OVER_RATE, tick.dt);
        report.pivot = home.pivot;
    }

    /// The direction of travel, smoothed. It is shorter than 1 while it changes.
    fn bearing(&mut self, tick: &Tick) -> Vec3 {
        self.travel = math::flat(tick.subjects.stone().velocity).try_normalize(CREEP).unwrap_or(self.travel);
        self.bearing.step(self.travel, LEAD_RATE, tick.dt)
    }

    fn smart(&mut self, tick: &Tick) -> (Vec3, Vec3) {
        let stone = tick.subjects.stone();
        let slack = math::flat(stone.at) - self.anchor;
        let velocity = if slack.norm() > DEAD_ZONE { math::flat(stone.velocity) } else { Vec3::zeros() };
        self.anchor += slack - math::capped(slack, DEAD_ZONE);
        let lead = self.lead.step(math::capped(velocity * LEAD_SECONDS, LONGEST_LEAD), LEAD_RATE, tick.dt);
        let rate = if stone.at.y < self.height.value { FALL_RATE } else { RISE_RATE };
        let height = self.height.step(stone.at.y, rate, tick.dt);
        (self.anchor + lead + UP * height, velocity + UP * self.height.velocity)
    }
}

/// The stone's position and velocity, stopped a quarter of a screen short of the level's bounds.
fn centred(tick: &Tick, screen: Vec2) -> (Vec3, Vec3) {
    let (stone, bounds) = (tick.subjects.stone(), tick.solids.bounds);
    let (mut at, mut velocity) = (stone.at, stone.velocity);
    for axis in [0, 2] {
        let play = bounds.size()[axis] / 2.0;
        if play.is_finite() {
            let (middle, play) = (bounds.centre()[axis], (play - screen.min() / 4.0).max(0.0));
            if (at[axis] - middle).abs() > play {
                (at[axis], velocity[axis]) = (at[axis].clamp(middle - play, middle + play), 0.0);
            }
        }
    }
    (at, velocity)
}
