//! How the eye would move if nothing stood in its way and nobody was near the edge of the screen.

use super::Home;
use super::safe::View;
use super::zones::Handles;
use crate::math::{self, UP, Vec2, Vec3};

/// The eye heads home at a speed that would close its lag in these seconds: across the view, along it, and in the
/// styles that keep close.
const ACROSS_SECONDS: f32 = 1.7;
const ALONG_SECONDS: f32 = 0.72;
const CLOSE_SECONDS: f32 = 0.5;
/// That speed grows by this share for each designer's distance that the eye lags across the view.
const TIGHTENING: f32 = 0.55;
/// In a long push the eye also keeps pace with these shares of the stone's speed, which shortens the lag.
const ACROSS_PACE: f32 = 0.35;
const ALONG_PACE: f32 = 0.37;
/// The seconds over which that speed is averaged, and the most by which it may outlast the stone's, in m/s.
const CRUISE_SECONDS: f32 = 2.0;
const COAST: f32 = 2.7;
/// The seconds in which the eye takes up the speed that it wants, and the most that this pulls, in m/s².
const RESPONSE_SECONDS: f32 = 0.11;
const STRONGEST_PULL: f32 = 22.0;
/// A retreat faster than this, in m/s, meets this drag, per second, so that it ends when its cause does.
const GENTLE_RETREAT: f32 = 0.8;
const RETREAT_DRAG: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Follow {
    cruise: Vec3,
}

impl Follow {
    /// The acceleration that the eye wishes for. It and `lag`, the way to home, are in the view's coordinates. `swing` is
    /// how fast home's yaw and pitch change.
    pub fn step(&mut self, handles: &Handles, home: &Home, swing: Vec2, lag: Vec3, view: &View, dt: f32) -> Vec3 {
        self.cruise = math::lerp(self.cruise, home.velocity, dt / CRUISE_SECONDS);
        self.cruise = math::capped(self.cruise, home.velocity.norm() + COAST);
        let close = (handles.centred + handles.look_ahead + handles.smart).clamp(0.0, 1.0);
        let cruise = view.axes.local(self.cruise).component_mul(&Vec3::new(ACROSS_PACE, ACROSS_PACE, ALONG_PACE));
        let boom = view.eye + view.axes.world(lag) - home.pivot;
        let orbit = UP.cross(&boom) * swing.x - view.axes.right.cross(&boom) * swing.y;
        let behind_pace =
            math::lerp(cruise, view.axes.local(home.velocity), close) + view.axes.local(orbit - view.velocity);

        let seconds = Vec3::new(ACROSS_SECONDS, ACROSS_SECONDS, ALONG_SECONDS);
        let homing = lag.component_div(&math::lerp(seconds, Vec3::repeat(CLOSE_SECONDS), close));
        let tightness = 1.0 + TIGHTENING * (lag.xy().norm() / handles.distance).min(1.0);
        let drag = RETREAT_DRAG * (behind_pace.z - GENTLE_RETREAT).max(0.0);
        math::capped((behind_pace + homing * tightness) / RESPONSE_SECONDS + Vec3::z() * drag, STRONGEST_PULL)
    }
}
