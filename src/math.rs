//! Vectors, angles and springs.
//!
//! Lengths are metres. Y is up and the axes are right-handed. Angles are radians unless a name says
//! `deg`. A heading of 0 is +Z and grows toward +X, which is a rotation about +Y.
//!
//! The platform's trigonometry differs between machines, so whatever reaches a digest uses the
//! functions here, and never `f32::sin` or nalgebra's angle constructors.

use std::f32::consts::{PI, TAU};
use std::ops::{Add, Mul, Sub};

pub use libm::{acosf as acos, asinf as asin, atan2f as atan2, cosf as cos, expf as exp, sinf as sin, tanf as tan};
use serde::{Deserialize, Serialize};

pub type Vec2 = nalgebra::Vector2<f32>;
pub type Vec3 = nalgebra::Vector3<f32>;
pub type Quat = nalgebra::UnitQuaternion<f32>;
pub type Mat4 = nalgebra::Matrix4<f32>;

pub const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);

/// The same angle, between -π and π.
pub fn wrap(angle: f32) -> f32 {
    angle - TAU * ((angle + PI) / TAU).floor()
}

/// The horizontal part of a vector.
pub fn flat(v: Vec3) -> Vec3 {
    Vec3::new(v.x, 0.0, v.z)
}

/// The heading of a vector's horizontal part.
pub fn heading(v: Vec3) -> f32 {
    atan2(v.x, v.z)
}

/// The horizontal unit vector with this heading.
pub fn toward(heading: f32) -> Vec3 {
    Vec3::new(sin(heading), 0.0, cos(heading))
}

/// A rotation about a unit axis.
pub fn rotation(axis: Vec3, angle: f32) -> Quat {
    Quat::new_normalize(nalgebra::Quaternion::from_parts(cos(angle / 2.0), axis * sin(angle / 2.0)))
}

/// `v`, shortened to `length` if it is longer.
pub fn capped(v: Vec3, length: f32) -> Vec3 {
    if v.norm_squared() > length * length { v * (length / v.norm()) } else { v }
}

/// The horizontal unit vector along `v`, if it has a horizontal part.
pub fn flat_unit(v: Vec3) -> Option<Vec3> {
    flat(v).try_normalize(1e-4)
}

pub fn lerp<T: Blend>(from: T, to: T, share: f32) -> T {
    from + (to - from) * share
}

/// 0 at `from`, 1 at `to`, and level at both.
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A value that can be mixed: a number or a vector.
pub trait Blend: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Blend for T {}

/// A critically damped spring. Each step is exact, so it moves the same at any tick rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring<T> {
    pub value: T,
    pub velocity: T,
}

impl<T: Blend> Spring<T> {
    pub fn at_rest(value: T) -> Self {
        Self { value, velocity: value * 0.0 }
    }

    /// Moves toward `goal`. `rate` is per second: 95% of a gap closes in `4.7 / rate` seconds.
    pub fn step(&mut self, goal: T, rate: f32, dt: f32) -> T {
        let (gap, decay) = (self.value - goal, exp(-rate * dt));
        let drive = (self.velocity + gap * rate) * dt;
        self.value = goal + (gap + drive) * decay;
        self.velocity = (self.velocity - drive * rate) * decay;
        self.value
    }
}

/// Where a body's centre is and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub at: Vec3,
    pub rotation: Quat,
}

impl Placement {
    pub fn world_from_local(&self, point: Vec3) -> Vec3 {
        self.at + self.rotation * point
    }

    pub fn local_from_world(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.at)
    }

    pub fn matrix(&self) -> Mat4 {
        self.rotation.to_homogeneous().append_translation(&self.at)
    }

    /// The placement `share` of the way to `to`, turning the short way round.
    pub fn blend(&self, to: &Self, share: f32) -> Self {
        let (a, b) = (self.rotation.into_inner(), to.rotation.into_inner());
        let b = if a.dot(&b) < 0.0 { -b } else { b };
        Self { at: lerp(self.at, to.at, share), rotation: Quat::new_normalize(a.lerp(&b, share)) }
    }
}

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Holds nothing, and leaves any box unchanged in a [`union`](Self::union).
    pub const EMPTY: Self = Self {
        min: Vec3::new(f32::INFINITY, f32::INFINITY, f32::INFINITY),
        max: Vec3::new(f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, p| all.union(&Self { min: p, max: p }))
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.inf(&other.min), max: self.max.sup(&other.max) }
    }

    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min.add_scalar(-margin), max: self.max.add_scalar(margin) }
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.min <= point && point <= self.max
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}
