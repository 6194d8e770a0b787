//! The safe region: what the camera must do now so that nobody leaves it.
//!
//! Each subject is carried two thirds of a second on at its present speed. If that would take it over a side, the camera must
//! accelerate that side outward now. While anyone is outside, the retreat also keeps speeding up.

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
const HARDEST: f32 = 60.0;
/// The rule aims to stop people short of a side by this many metres, plus this share of their depth.
const GAP: f32 = 0.26;
const GAP_SHARE: f32 = 0.006;
/// The rule looks ahead along a straight line, which is too hopeful in a swing. So for each radian a second beyond the
/// first of these, that share grows by the second.
const SWING: (f32, f32) = (0.3, 0.25);
/// How far ahead the rule looks, in seconds.
const HORIZON: f32 = 0.66;
/// It also looks this share as far, which stiffly catches whoever sets off from close to a side.
const BACKSTOP: f32 = 0.3;
/// A falling subject is taken to be as fast as it will be in this many seconds.
const FALL_SECONDS: f32 = 0.12;
/// Braking a little harder than needed at first leaves less to do at the end.
const EAGERNESS: f32 = 1.1;
/// The caps on the retreat are met between these many seconds ahead.
const CAP_SECONDS: (f32, f32) = (0.15, 0.5);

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
    /// Anyone who cannot be shown from this far back is given up.
    pub reach: f32,
}

/// A limit for each side of the region, and one for the retreat.
pub(super) fn limits(tick: &Tick, view: &View) -> [Limit; 5] {
    let (axes, stone) = (&view.axes, tick.subjects.stone());
    let (sin_pitch, cos_pitch) = (-axes.forward.y, axes.up.y);
    let mut limits = [Limit::NONE; 5];
    let mut outside = false;
    for subject in tick.subjects.all() {
        let subject = within_reach(subject, stone, axes, &view.region, view.reach);
        let at = axes.local(subject.at - view.eye);
        let plunge = UP * (subject.falling.max(0.0) * FALL_SECONDS);
        let ahead = at + axes.local(subject.velocity - plunge - view.velocity) * HORIZON;
        // How a point moves in the view for each radian of yaw and of pitch.
        let by_yaw = |p: Vec3| Vec3::new(p.y * sin_pitch + p.z * cos_pitch, -p.x * sin_pitch, -p.x * cos_pitch);
        let by_pitch = |p: Vec3| Vec3::new(0.0, p.z, -p.y);
        let way = ahead - at + (by_yaw(ahead) * view.turning.x + by_pitch(ahead) * view.turning.y) * HORIZON;
        let short = GAP + (GAP_SHARE + SWING.1 * (view.turning.x.abs() - SWING.0).max(0.0)) * at.z;
        for (limit, side) in limits.iter_mut().zip(&view.region.sides) {
            let (past, coming) =
                (side.dot(&at) + subject.radius, side.dot(&way) + subject.swelling.unwrap_or(0.0) * HORIZON);
            let early = past + short + coming;
            let late = (past + short + coming * BACKSTOP) / (BACKSTOP * BACKSTOP);
            let least = (early.max(late) * (2.0 * EAGERNESS / (HORIZON * HORIZON))).min(HARDEST);
            if least > limit.least {
                let turn = -Vec2::new(side.dot(&by_yaw(at)), side.dot(&by_pitch(at)));
                *limit = Limit { along: Push { eye: *side, turn }, least };
            }
            outside |= past > 0.0;
        }
    }
    if outside {
        limits[4] = Limit::on_eye(-Vec3::z(), RETREAT_ACCELERATION);
    }
    limits
}

/// The limits on how far and how fast the eye backs away from the stone.
pub(super) fn caps(tick: &Tick, view: &View) -> [Limit; 2] {
    let (stone, forward, (soonest, latest)) = (tick.subjects.stone(), view.axes.forward, CAP_SECONDS);
    let (depth, speed) = (forward.dot(&(stone.at - view.eye)), forward.dot(&(stone.velocity - view.velocity)));
    let least = [braking(view.limit - depth, speed, soonest, latest), (speed - MAX_RETREAT_SPEED) / soonest];
    least.map(|least| Limit::on_eye(Vec3::z(), least))
}
