//! Where the designer looks from: round a point, flying, or straight down.

use std::f32::consts::FRAC_PI_2;

use egui::{Key, PointerButton};

use super::viewport::Viewport;
use crate::camera::Pose;
use crate::level::limits;
use crate::math::{self, Bounds, UP, Vec3};
use crate::scene::View;

/// Radians for each point dragged.
const DRAG: f32 = 0.006;
/// The distance changes by this share for each point scrolled.
const ZOOM: f32 = 0.003;
const DISTANCE: std::ops::RangeInclusive<f32> = 2.0..=600.0;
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
    focus: Vec3,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Eye {
    pub fn on(bounds: &Bounds) -> Self {
        let mut eye = Self { mode: Mode::Orbit, focus: Vec3::zeros(), yaw: 0.45, pitch: 0.72, distance: 0.0 };
        eye.frame(bounds);
        eye
    }

    /// Brings all of a box into view.
    pub fn frame(&mut self, bounds: &Bounds) {
        self.focus = bounds.centre();
        self.distance = (bounds.size().norm() * 1.4).clamp(16.0, *DISTANCE.end());
    }

    pub fn focus(&self) -> Vec3 {
        self.focus
    }

    pub fn pose(&self) -> Pose {
        let (yaw, pitch, remove) =
            if self.mode == Mode::Top { (0.0, FRAC_PI_2, TOP_REMOVE) } else { (self.yaw, self.pitch, 1.0) };
        let fov = 2.0 * ((FOV_DEG.to_radians() / 2.0).tan() / remove).atan();
        let pose = Pose { eye: self.focus, yaw, pitch, fov };
        Pose { eye: self.focus - pose.forward() * self.distance * remove, ..pose }
    }

    pub fn view(&self) -> View {
        let pose = self.pose();
        View { eye: pose.eye, focus: self.focus, up: pose.up(), fov_y: pose.fov }
    }

    /// `under` is the surface at the pointer, which the wheel moves toward. `keys` is whether the keyboard is ours.
    pub fn steer(&mut self, view: &Viewport, under: Option<Vec3>, keys: bool, dt: f32) {
        let (response, pose) = (&view.response, self.pose());
        let turning = response.dragged_by(PointerButton::Secondary) || (response.dragged() && view.modifiers.alt);
        let drag = response.drag_delta();
        if response.dragged_by(PointerButton::Middle) || (turning && (view.modifiers.shift || self.mode == Mode::Top)) {
            self.focus += (pose.up() * drag.y - pose.right() * drag.x) * view.metres_per_point(self.focus);
        } else if turning {
            self.yaw -= drag.x * DRAG;
            self.pitch = (self.pitch + drag.y * DRAG).clamp(-1.3, 1.5);
            if self.mode == Mode::Fly {
                self.focus += pose.eye - self.pose().eye;
            }
        }
        let scroll = if response.hovered() { response.ctx.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let nearer = (self.distance * math::exp(-scroll * ZOOM)).clamp(*DISTANCE.start(), *DISTANCE.end());
        match self.mode {
            Mode::Fly => self.focus += pose.forward() * (self.distance - nearer),
            _ => {
                self.focus = math::lerp(under.unwrap_or(self.focus), self.focus, nearer / self.distance);
                self.distance = nearer;
            }
        }
        if keys && !view.modifiers.command {
            let axis = |more, less| {
                response.ctx.input(|input| f32::from(input.key_down(more)) - f32::from(input.key_down(less)))
            };
            let ahead = if self.mode == Mode::Fly { pose.forward() } else { -math::toward(pose.yaw) };
            let way =
                ahead * axis(Key::W, Key::S) + pose.right() * axis(Key::D, Key::A) + UP * axis(Key::E, Key::Q) / 2.0;
            self.focus += way * self.distance * PACE * dt.min(0.1) * if view.modifiers.shift { 3.0 } else { 1.0 };
        }
        self.focus = self.focus.map(|at| at.clamp(-limits::NUMBER, limits::NUMBER));
    }
}
