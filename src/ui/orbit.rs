//! A view that goes round a point under the mouse, for the viewer and the editor.

use std::ops::RangeInclusive;

use egui::Response;

use crate::camera::Pose;
use crate::math::{self, Vec3};

/// Radians for each point dragged.
const DRAG: f32 = 0.006;
/// The distance changes by this share for each point scrolled.
const ZOOM: f32 = 0.003;
pub const DISTANCE: RangeInclusive<f32> = 2.0..=600.0;

#[derive(Clone, Copy)]
pub struct Orbit {
    pub focus: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
}

impl Orbit {
    pub fn pose(&self, fov: f32) -> Pose {
        let pose = Pose { eye: self.focus, yaw: self.yaw, pitch: self.pitch, fov };
        Pose { eye: self.focus - pose.forward() * self.distance, ..pose }
    }

    /// Follows a drag of the picture, within a range of pitch.
    pub fn turn(&mut self, picture: &Response, pitches: RangeInclusive<f32>) {
        self.yaw -= picture.drag_delta().x * DRAG;
        self.pitch = (self.pitch + picture.drag_delta().y * DRAG).clamp(*pitches.start(), *pitches.end());
    }

    /// The distance that the wheel asks for.
    pub fn wheeled(&self, picture: &Response) -> f32 {
        let scroll = if picture.hovered() { picture.ctx.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        (self.distance * math::exp(-scroll * ZOOM)).clamp(*DISTANCE.start(), *DISTANCE.end())
    }
}
