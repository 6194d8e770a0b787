//! Where a scene is seen from, and what can be seen from there.

use nalgebra::Vector4;

use crate::math::{self, Bounds, Mat4, UP, Vec3};

/// Metres from the eye within which nothing is drawn. There is no far limit.
const NEAR: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub eye: Vec3,
    /// The point in the middle of the picture. Shadows are sharpest, and haze begins, at its distance.
    pub focus: Vec3,
    /// Which way is up in the picture. It need not be square to the line of sight.
    pub up: Vec3,
    /// From the bottom of the picture to the top.
    pub fov_y: f32,
}

impl Default for View {
    fn default() -> Self {
        Self::looking(Vec3::new(0.0, 10.0, 15.0), Vec3::zeros())
    }
}

impl View {
    /// Upright, with an ordinary lens.
    pub fn looking(eye: Vec3, focus: Vec3) -> Self {
        Self { eye, focus, up: UP, fov_y: 45f32.to_radians() }
    }

    pub fn distance(&self) -> f32 {
        (self.focus - self.eye).norm()
    }

    /// Unit vectors to the picture's right, to its top, and along the line of sight.
    pub fn axes(&self) -> [Vec3; 3] {
        let forward = (self.focus - self.eye).try_normalize(0.0).unwrap_or(-Vec3::z());
        let right = forward.cross(&self.up).try_normalize(1e-6).unwrap_or(Vec3::x());
        [right, right.cross(&forward), forward]
    }

    /// `aspect` is width over height. Depth runs from 1 at the near plane to 0 at infinity, which suits floats.
    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        let [right, up, forward] = self.axes();
        let zoom = 1.0 / math::tan(self.fov_y / 2.0);
        let row = |axis: Vec3| axis.push(-axis.dot(&self.eye)).transpose();
        Mat4::from_rows(&[
            row(right * zoom / aspect),
            row(up * zoom),
            Vec3::zeros().push(NEAR).transpose(),
            row(forward),
        ])
    }
}

/// The four sides of what a projection shows.
#[derive(Clone, Copy, Debug)]
pub struct Frustum([Vector4<f32>; 4]);

impl Frustum {
    pub fn new(clip_from_world: &Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|i| clip_from_world.row(i).transpose());
        Self([w + x, w - x, w + y, w - y])
    }

    /// False only if all of the box is out of sight.
    pub fn may_show(&self, Bounds { min, max }: &Bounds) -> bool {
        let reach = |normal: f32, low: f32, high: f32| (normal * low).max(normal * high);
        self.0.iter().all(|side| {
            reach(side.x, min.x, max.x) + reach(side.y, min.y, max.y) + reach(side.z, min.z, max.z) + side.w >= 0.0
        })
    }
}
