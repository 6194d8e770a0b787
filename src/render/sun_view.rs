//! The square of the world that the shadow map covers.

use crate::math::{Mat4, UP, Vec3, flat};
use crate::scene::View;

/// Half of the square's side, for each metre between the eye and its focus.
const REACH: f32 = 2.3;
const LEAST_RADIUS: f32 = 20.0;
/// A view shows more beyond its focus than before it, so the square lies ahead by this share of its radius.
const LEAD: f32 = 0.45;
/// Metres toward and away from the sun within which things cast shadows, beyond the radius.
const DEPTH: f32 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SunView {
    centre: Vec3,
    radius: f32,
    to_sun: Vec3,
    /// Texels along a side.
    pub side: u32,
}

impl SunView {
    pub fn over(view: &View, to_sun: Vec3, side: u32) -> Self {
        // In steps, so that a square which only moves keeps the same grid of texels.
        let radius = ((view.distance() * REACH).max(LEAST_RADIUS).log2() * 3.0).round() / 3.0;
        let radius = radius.exp2();
        Self { centre: view.focus + flat(view.axes()[2]) * radius * LEAD, radius, to_sun, side }
    }

    /// Whether this is near enough to `ideal` to be kept.
    pub fn serves_for(&self, ideal: &Self) -> bool {
        self.to_sun == ideal.to_sun
            && (0.7..1.5).contains(&(self.radius / ideal.radius))
            && (self.centre - ideal.centre).norm() < self.radius / 4.0
    }

    pub fn texel_metres(&self) -> f32 {
        2.0 * self.radius / self.side as f32
    }

    /// Moves by whole texels, so that shadows' edges do not crawl when it does.
    pub fn clip_from_world(&self) -> Mat4 {
        let right = UP.cross(&self.to_sun).try_normalize(1e-4).unwrap_or(Vec3::x());
        let across = |axis: Vec3| {
            let middle = (axis.dot(&self.centre) / self.texel_metres()).round() * self.texel_metres();
            axis.push(-middle).transpose() / self.radius
        };
        let depth = DEPTH + self.radius;
        let away = (-self.to_sun).push(self.to_sun.dot(&self.centre) + depth).transpose() / (2.0 * depth);
        Mat4::from_rows(&[across(right), across(self.to_sun.cross(&right)), away, Vec3::zeros().push(1.0).transpose()])
    }

    /// To texture coordinates and depth.
    pub fn map_from_world(&self) -> Mat4 {
        let flip = Mat4::new_nonuniform_scaling(&Vec3::new(0.5, -0.5, 1.0));
        flip.append_translation(&Vec3::new(0.5, 0.5, 0.0)) * self.clip_from_world()
    }
}
