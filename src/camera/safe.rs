//! The safe region: what the camera must do now so that nobody leaves it.
//!
//! Someone closing on a side is met early, with the least steady acceleration that would do. While anyone is outside,
//! the retreat also keeps speeding up.

use super::Tick;
use super::limits::{Limit, Push, braking};
use super::pose::{Axes, Region};
use super::room::within_reach;
use crate::math::{UP, Vec2, Vec3};

/// The fastest that the camera backs away from the stone, in m/s.
pub const MAX_RETREAT_SPEED: f32 = 40.0;
/// How fast the retreat gathers speed, at least, while someone is outside, in m/s².
const RETREAT_ACCELERATION: f32 = 4.5;
/// The most that one side may ask for, in m/s².
const HARDEST: f32 = 45.0;
/// The rule aims to stop people this many metres short of a side.
const GAP: f32 = 0.17;
/// The rule looks between these times ahead, in seconds.
const FALL_SECONDS: f32 = 0.12;
const GAP_SHARE: f32 = 0.006;
const HORIZON: f32 = 0.45;
/// Braking a little harder than needed at first leaves less to do at the end.
const EAGERNESS: f32 = 1.5;
/// The camera may use up spare room this much faster than it could brake, as it seldom keeps on for long.
const SPENDING: f32 = 0.66;

/// The camera's own motion.
pub(super) struct View {
    pub eye: Vec3,
    pub velocity: Vec3,
    pub axes: Axes,
    /// Yaw and pitch, in radians a second.
    pub turning: Vec2,
    pub region: Region,
    /// The furthest that the eye may be from the stone.
    pub limit: f32,
}

/// A limit for each side of the region, and one for the retreat.
pub(super) fn limits(tick: &Tick, view: &View) -> [Limit; 5] {
    let (axes, stone) = (&view.axes, tick.subjects.stone());
    let (sin_pitch, cos_pitch) = (-axes.forward.y, axes.up.y);
    let mut limits = [Limit::NONE; 5];
    let mut outside = false;
    for subject in tick.subjects.all() {
        let subject = within_reach(subject, stone, axes, &tick.region, view.limit);
        let at = axes.local(subject.at - view.eye);
        // How the subject moves in the view for each radian of yaw and of pitch.
        let by_yaw = Vec3::new(at.y * sin_pitch + at.z * cos_pitch, -at.x * sin_pitch, -at.x * cos_pitch);
        let by_pitch = Vec3::new(0.0, at.z, -at.y);
        let velocity =
            axes.local(subject.velocity - UP * (subject.falling.max(0.0) * FALL_SECONDS) - view.velocity) + by_yaw * view.turning.x + by_pitch * view.turning.y;
        for (limit, side) in limits.iter_mut().zip(&view.region.sides) {
            let gap = -side.dot(&at) - subject.radius;
            let closing = side.dot(&velocity);
            let brake = braking(gap - GAP - GAP_SHARE * at.z, closing, HORIZON, HORIZON);
            let least = (brake * if brake > 0.0 { EAGERNESS } else { SPENDING }).min(HARDEST);
            if least > limit.least {
                let turn = -Vec2::new(side.dot(&by_yaw), side.dot(&by_pitch));
                *limit = Limit { along: Push { eye: *side, turn }, least };
            }
            outside |= gap < 0.0;
        }
    }
    if outside {
        limits[4] = Limit::on_eye(-Vec3::z(), RETREAT_ACCELERATION);
    }
    limits
}
