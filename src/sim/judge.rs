//! How well a stone sits on its target.

use std::f32::consts::{FRAC_PI_2, PI};

use crate::level::{self, Form, Level};
use crate::math::{self, Placement, Quat, UP, Vec3};

/// Metres and degrees within which a stone earns one, two and three stars.
pub const TOLERANCES: [(f32, f32); 3] = [(1.0, 22.0), (0.5, 10.0), (0.2, 4.0)];
/// A stone that is higher or lower than its target by more than this many metres is not on it.
const HEIGHT: f32 = 0.35;

#[derive(Clone, Debug)]
pub struct Judge {
    goal: Placement,
    form: Form,
    /// Every rotation of the stone that looks the same as the target's.
    looks_alike: Vec<Quat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// From the stone's centre to the target's.
    pub shift: Vec3,
    /// The shortest turn about the vertical that would line it up.
    pub turn: f32,
    /// How far it is from lined up in all, with any tilt.
    pub angle: f32,
    pub stars: u8,
}

impl Judge {
    /// `None` for a stone with no target.
    pub fn new(level: &Level, stone: &level::Stone) -> Option<Self> {
        let (goal, solid) = (level.goal(stone)?, level.stone_solid(stone));
        let points = solid.triangles().into_flattened();
        let reach = |way: Vec3| match solid.form {
            Form::Hull => points.iter().map(|point| point.dot(&way)).fold(f32::MIN, f32::max),
            form => form.extent(solid.size / 2.0, way),
        };
        // Two convex shapes are the same if they reach as far as each other every way.
        let same = |turn: &Quat| probes().all(|way| (reach(way) - reach(turn * way)).abs() < 0.02);
        let looks_alike = cube_rotations().filter(same).map(|turn| goal.rotation * turn).collect();
        Some(Self { goal, form: solid.form, looks_alike })
    }

    pub fn goal(&self) -> Placement {
        self.goal
    }

    /// Where the stone is when it is exactly on its target, having turned as little as it can.
    pub fn nearest(&self, stone: &Placement) -> Placement {
        let rotation = match self.form {
            Form::Ball => stone.rotation,
            Form::Log => {
                let (own, wanted) = (stone.rotation * Vec3::x(), self.goal.rotation * Vec3::x());
                let wanted = wanted * own.dot(&wanted).signum();
                Quat::new_normalize(nalgebra::Quaternion::from_parts(1.0 + own.dot(&wanted), own.cross(&wanted)))
                    * stone.rotation
            }
            _ => {
                let closeness = |to: &&Quat| to.dot(&stone.rotation).abs();
                *self
                    .looks_alike
                    .iter()
                    .max_by(|a, b| closeness(a).total_cmp(&closeness(b)))
                    .unwrap_or(&self.goal.rotation)
            }
        };
        Placement { at: self.goal.at, rotation }
    }

    pub fn fit(&self, stone: &Placement) -> Fit {
        let shift = self.goal.at - stone.at;
        let left = self.nearest(stone).rotation * stone.rotation.inverse();
        let angle = 2.0 * math::atan2(left.imag().norm(), left.w.abs());
        let within = |&&(metres, degrees): &&(f32, f32)| shift.xz().norm() <= metres && angle <= degrees.to_radians();
        let stars = if shift.y.abs() <= HEIGHT { TOLERANCES.iter().filter(within).count() as u8 } else { 0 };
        Fit { shift, turn: math::wrap(2.0 * math::atan2(left.j, left.w)), angle, stars }
    }

    /// The same as `fit(stone).stars`, but quick for a stone that is far off.
    pub fn stars(&self, stone: &Placement) -> u8 {
        if (self.goal.at - stone.at).xz().norm() > TOLERANCES[0].0 { 0 } else { self.fit(stone).stars }
    }
}

/// The 24 ways to turn a cube onto itself.
fn cube_rotations() -> impl Iterator<Item = Quat> {
    let (x, z) = (Vec3::x(), Vec3::z());
    let tips = [(x, 0.0), (x, FRAC_PI_2), (x, PI), (x, -FRAC_PI_2), (z, FRAC_PI_2), (z, -FRAC_PI_2)];
    let turns = |(axis, tip)| (0..4).map(move |i| math::rotation(UP, i as f32 * FRAC_PI_2) * math::rotation(axis, tip));
    tips.into_iter().flat_map(turns)
}

/// Directions spread over the sphere.
fn probes() -> impl Iterator<Item = Vec3> {
    const COUNT: usize = 40;
    const GOLDEN_ANGLE: f32 = 2.399_963;
    (0..COUNT).map(|i| {
        let y = 1.0 - (2 * i + 1) as f32 / COUNT as f32;
        math::toward(i as f32 * GOLDEN_ANGLE) * (1.0 - y * y).sqrt() + UP * y
    })
}
