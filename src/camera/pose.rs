//! A pose of the camera, and the geometry of what it sees.

use serde::{Deserialize, Serialize};

use super::Sphere;
use crate::math::{self, Vec2, Vec3};

/// The safe region runs from this to 1 minus this, on both axes of the screen.
pub const SAFE_EDGE: f32 = 0.1;
/// Nearer to the lens than this counts as behind it, in metres.
const NEAREST: f32 = 1e-3;

/// Where the eye is and how it looks. The camera never rolls. Angles are radians.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub eye: Vec3,
    /// The heading from what the camera sees to the camera. At 0 it looks along -Z.
    pub yaw: f32,
    /// Positive looks down.
    pub pitch: f32,
    /// The vertical field of view.
    pub fov: f32,
}

impl Default for Pose {
    fn default() -> Self {
        Self { eye: Vec3::zeros(), yaw: 0.0, pitch: 0.0, fov: super::Settings::default().fov_deg.to_radians() }
    }
}

impl Pose {
    pub fn looking_at(eye: Vec3, point: Vec3, fov: f32) -> Self {
        let back = eye - point;
        Self { eye, yaw: math::heading(back), pitch: math::atan2(back.y, math::flat(back).norm()), fov }
    }

    pub fn forward(&self) -> Vec3 {
        self.axes().forward
    }

    pub fn right(&self) -> Vec3 {
        self.axes().right
    }

    pub fn up(&self) -> Vec3 {
        self.axes().up
    }

    /// The pose `share` of the way to `to`, turning the short way round. Do not blend into a
    /// [cut](super::Report::cut).
    pub fn blend(&self, to: &Self, share: f32) -> Self {
        Self {
            eye: math::lerp(self.eye, to.eye, share),
            yaw: self.yaw + math::wrap(to.yaw - self.yaw) * share,
            pitch: math::lerp(self.pitch, to.pitch, share),
            fov: math::lerp(self.fov, to.fov, share),
        }
    }

    /// Where a point shows, from (0, 0) at the top left to (1, 1) at the bottom right. `None` behind the lens.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let (offset, depth) = self.off_centre(point, aspect);
        (depth > NEAREST).then(|| (offset / depth).add_scalar(0.5))
    }

    /// Where to mark a point that is off the screen or behind the lens: the spot `inset` in from the screen's edge in
    /// the point's direction, in the coordinates of [`project`](Self::project).
    pub fn edge_point(&self, point: Vec3, aspect: f32, inset: f32) -> Vec2 {
        let offset = self.off_centre(point, aspect).0;
        let direction = if offset.amax() > NEAREST { offset / offset.amax() } else { Vec2::y() };
        (direction * (0.5 - inset)).add_scalar(0.5)
    }

    /// How far inside the safe region all of a sphere is, as a share of the screen. Below 0 some of it is outside,
    /// and below `-SAFE_EDGE` some of it is off the screen.
    pub fn margin(&self, sphere: Sphere, aspect: f32) -> f32 {
        Region::new(self.fov, aspect).margin(self.axes().local(sphere.at - self.eye), sphere.radius)
    }

    pub(super) fn axes(&self) -> Axes {
        Axes::new(self.yaw, self.pitch)
    }

    /// A point's offset from the middle of the screen times its depth, and that depth.
    fn off_centre(&self, point: Vec3, aspect: f32) -> (Vec2, f32) {
        let seen = self.axes().local(point - self.eye);
        (Vec2::new(seen.x / aspect, -seen.y) / (2.0 * math::tan(self.fov / 2.0)), seen.z)
    }
}

/// A view's own directions. Its local coordinates are right, up and depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
}

impl Axes {
    pub fn new(yaw: f32, pitch: f32) -> Self {
        let (sy, cy, sp, cp) = (math::sin(yaw), math::cos(yaw), math::sin(pitch), math::cos(pitch));
        Self {
            right: Vec3::new(cy, 0.0, -sy),
            up: Vec3::new(-sy * sp, cp, -cy * sp),
            forward: Vec3::new(-sy * cp, -sp, -cy * cp),
        }
    }

    pub fn local(&self, v: Vec3) -> Vec3 {
        Vec3::new(self.right.dot(&v), self.up.dot(&v), self.forward.dot(&v))
    }

    pub fn world(&self, v: Vec3) -> Vec3 {
        self.right * v.x + self.up * v.y + self.forward * v.z
    }
}

/// The safe region as a pyramid from the eye, in local coordinates. A sphere's distance from each side is linear in
/// its position, so it needs no division by depth and holds behind the lens too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    /// Half the region's width and height, one metre from the eye.
    pub half: Vec2,
    /// The outward unit normals of the right, left, top and bottom sides.
    pub sides: [Vec3; 4],
}

impl Region {
    pub fn new(fov: f32, aspect: f32) -> Self {
        let half = Vec2::new(aspect, 1.0) * (1.0 - 2.0 * SAFE_EDGE) * math::tan(fov / 2.0);
        let (x, y) = (Vec3::new(1.0, 0.0, -half.x).normalize(), Vec3::new(0.0, 1.0, -half.y).normalize());
        Self { half, sides: [x, Vec3::new(-x.x, 0.0, x.z), y, Vec3::new(0.0, -y.y, y.z)] }
    }

    /// See [`Pose::margin`]. The least value is -1.
    pub fn margin(&self, at: Vec3, radius: f32) -> f32 {
        let spread = at.z * at.z - radius * radius;
        if at.z <= radius || spread <= 0.0 {
            return -1.0;
        }
        // The slope of the line from the eye that touches the sphere on its outer side.
        let slope = |x: f32| (x.abs() * at.z + radius * (x * x + spread).sqrt()) / spread;
        let filled = (slope(at.x) / self.half.x).max(slope(at.y) / self.half.y);
        ((0.5 - SAFE_EDGE) * (1.0 - filled)).max(-1.0)
    }
}
