//! The depth axis: the camera stands behind the stone, on the line from the target.

use super::zones::Handles;
use super::{Home, Phase, Report, Tick};
use crate::math;

/// Within this many metres of the target the axis keeps its last direction.
pub const HOLD_RADIUS: f32 = 3.0;
/// A stone that has slid through the target keeps the old axis until it is this many of its radii past.
const OVERSHOOT_RADII: f32 = 3.0;
/// That is judged by where it would slide to, slowing at this many m/s².
const SLOWING: f32 = 3.0;
/// An axis that has changed by more than this since it was held has flipped, in radians.
const FLIPPED: f32 = 2.1;
/// The approach turn starts this many metres from the target, and is complete at the hold radius.
const APPROACH_FROM: f32 = 12.0;
/// The swing is a spring with this rate and damping ratio, and these limits in radians and seconds.
const SWING_RATE: f32 = 1.1;
const SWING_DAMPING: f32 = 0.88;
const SWING_SPEED: f32 = 0.72;
const SWING_ACCELERATION: f32 = 1.0;
/// How fast the camera circles a finished monument, in radians a second.
const ADMIRING_SPEED: f32 = 0.14;

#[derive(Clone, Debug, Default)]
pub(super) struct Axis {
    /// The axis's heading, when it last had one.
    heading: f32,
    held: bool,
    yaw: f32,
    speed: f32,
}

impl Axis {
    pub fn step(&mut self, tick: &Tick, handles: &Handles, home: &mut Home, report: &mut Report) {
        let (stone, still) = (tick.input.stone, tick.rig.settings.reduced_motion);
        report.aim = handles.aim.unwrap_or(tick.input.target);
        let axis = math::flat(stone.at - report.aim);
        let (heading, length) = (math::heading(axis), axis.norm());
        let velocity = math::flat(tick.subjects.stone().velocity);
        let overshot = self.held
            && !tick.fresh
            && (axis + velocity * (velocity.norm() / (2.0 * SLOWING))).norm() < OVERSHOOT_RADII * stone.radius
            && math::wrap(heading - self.heading).abs() > FLIPPED;
        self.held = length < HOLD_RADIUS || overshot;
        if tick.input.phase == Phase::Finished {
            self.heading += ADMIRING_SPEED * tick.dt;
        } else if !self.held || (tick.fresh && length > stone.radius / 2.0) {
            self.heading = heading;
        }

        let nearness = math::smoothstep(APPROACH_FROM, HOLD_RADIUS, math::flat(stone.at - tick.input.target).norm());
        report.approach_turn = if still { 0.0 } else { handles.approach_turn * nearness };
        let goal = self.heading + report.approach_turn;
        if tick.fresh {
            (self.yaw, self.speed) = (goal, 0.0);
        }
        let error = if still { 0.0 } else { math::wrap(goal - self.yaw) };
        let wanted = (error * SWING_RATE / (2.0 * SWING_DAMPING)).clamp(-SWING_SPEED, SWING_SPEED);
        let push = (wanted - self.speed) * 2.0 * SWING_DAMPING * SWING_RATE;
        self.speed += push.clamp(-SWING_ACCELERATION, SWING_ACCELERATION) * tick.dt;
        self.yaw = math::wrap(self.yaw + self.speed * tick.dt);
        home.yaw = self.yaw;
        (report.axis_held, report.axis_error) = (self.held, error);
    }
}
