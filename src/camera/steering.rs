//! Turns a stick into a direction in the world, so that a turning camera never turns a walking group.

use crate::math::{self, Vec2, Vec3};

/// A stick pushed less far than this is released.
const RELEASED: f32 = 0.1;
/// A stick that has turned less than this, in radians, is only trembling.
const TREMBLE: f32 = 0.09;
/// For each radian that the player steers, the controls come this many back toward the camera's frame. Below 1, the
/// group always turns the way that the stick did.
const EASING: f32 = 0.5;

/// One group's controls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// While the stick is held: the yaw that it is read against, and its angle when the player last steered.
    held: Option<(f32, f32)>,
}

impl Steering {
    /// Call once a tick. `stick` has x to the right and y up the screen, and `yaw` is the [`Pose`](super::Pose)'s. The
    /// result is level, and as long as the stick, up to 1.
    pub fn direction(&mut self, stick: Vec2, yaw: f32) -> Vec3 {
        let angle = math::atan2(stick.x, stick.y);
        let (mut frame, mut steered_at) = self.held.unwrap_or((yaw, angle));
        let steered = math::wrap(angle - steered_at).abs();
        if steered > TREMBLE {
            frame += math::wrap(yaw - frame).clamp(-steered * EASING, steered * EASING);
            steered_at = angle;
        }
        self.held = (stick.norm() >= RELEASED).then_some((frame, steered_at));
        let back = math::toward(frame);
        math::capped(Vec3::new(back.z, 0.0, -back.x) * stick.x - back * stick.y, 1.0)
    }
}
