//! Where the designer looks from: round a point, flying, or straight down.

use std::f32::consts::FRAC_PI_2;

use egui::{Key, PointerButton};

use super::viewport::Viewport;
use crate::camera::Pose;
use crate::level::limits;
use crate::math::{self, Bounds, UP, Vec3};
use crate::scene::View;
use crate::ui::orbit::{DISTANCE, Orbit};

/// The keys move the view by this share of its distance each second.
const PACE: f32 = 0.8;
const FOV_DEG: f32 = 45.0;
/// From above, the eye is this many times as far away with a lens as much longer, so that walls barely lean.
const TOP_REMOVE: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Orbit,
    Fly,
    Top,
}

pub struct Eye {
    pub mode: Mode,
    orbit: Orbit,
}

impl Eye {
    pub fn on(bounds: &Bounds) -> Self {
        let orbit = Orbit { focus: Vec3::zeros(), yaw: 0.45, pitch: 0.72, distance: 0.0 };
        let mut eye = Self { mode: Mode::Orbit, orbit };
        eye.frame(bounds);
        eye
    }

    /// Brings all of a box into view.
    pub fn frame(&mut self, bounds: &Bounds) {
        self.orbit.focus = bounds.centre();
        self.orbit.distance = (bounds.size().norm() * 1.4).clamp(16.0, *DISTANCE.end());
    }

    pub fn focus(&self) -> Vec3 {
        self.orbit.focus
    }

    pub fn pose(&self) -> Pose {
        let (orbit, remove) = match self.mode {
            Mode::Top => (Orbit { yaw: 0.0, pitch: FRAC_PI_2, ..self.orbit }, TOP_REMOVE),
            _ => (self.orbit, 1.0),
        };
        let fov = 2.0 * ((FOV_DEG.to_radians() / 2.0).tan() / remove).atan();
        Orbit { distance: orbit.distance * remove, ..orbit }.pose(fov)
    }

    pub fn view(&self) -> View {
        let pose = self.pose();
        View { eye: pose.eye, focus: self.orbit.focus, up: pose.up(), fov_y: pose.fov }
    }

    /// `under` is the surface at the pointer, which the wheel moves toward. `keys` is whether the keyboard is ours.
    pub fn steer(&mut self, view: &Viewport, under: Option<Vec3>, keys: bool, dt: f32) {
        let (response, pose) = (&view.response, self.pose());
        let turning = response.dragged_by(PointerButton::Secondary) || (response.dragged() && view.modifiers.alt);
        let drag = response.drag_delta();
        if response.dragged_by(PointerButton::Middle) || (turning && (view.modifiers.shift || self.mode == Mode::Top)) {
            self.orbit.focus += (pose.up() * drag.y - pose.right() * drag.x) * view.metres_per_point(self.orbit.focus);
        } else if turning {
            self.orbit.turn(response, -1.3..=1.5);
            if self.mode == Mode::Fly {
                self.orbit.focus += pose.eye - self.pose().eye;
            }
        }
        let nearer = self.orbit.wheeled(response);
        match self.mode {
            Mode::Fly => self.orbit.focus += pose.forward() * (self.orbit.distance - nearer),
            _ => {
                self.orbit.focus =
                    math::lerp(under.unwrap_or(self.orbit.focus), self.orbit.focus, nearer / self.orbit.distance);
                self.orbit.distance = nearer;
            }
        }
        if keys && !view.modifiers.command {
            let axis = |more, less| {
                response.ctx.input(|input| f32::from(input.key_down(more)) - f32::from(input.key_down(less)))
            };
            let ahead = if self.mode == Mode::Fly { pose.forward() } else { -math::toward(pose.yaw) };
            let way =
                ahead * axis(Key::W, Key::S) + pose.right() * axis(Key::D, Key::A) + UP * axis(Key::E, Key::Q) / 2.0;
            self.orbit.focus +=
                way * self.orbit.distance * PACE * dt.min(0.1) * if view.modifiers.shift { 3.0 } else { 1.0 };
        }
        self.orbit.focus = self.orbit.focus.map(|at| at.clamp(-limits::NUMBER, limits::NUMBER));
    }
}
