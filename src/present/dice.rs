//! Chance that depends only on where a thing is, so that a place always looks the same.

use crate::ground::cell_of;
use crate::math::{self, Vec3};

pub(super) struct Dice(fastrand::Rng);

impl Dice {
    pub fn at(place: [i32; 3]) -> Self {
        Self(fastrand::Rng::with_seed(xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&place))))
    }

    /// The same for points within about a centimetre.
    pub fn near(point: Vec3) -> Self {
        Self::at(point.map(|c| (c * 64.0).round() as i32).into())
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        math::lerp(low, high, self.0.f32())
    }

    /// Between `-most` and `most`.
    pub fn spread(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.0.f32() < share
    }

    pub fn heading(&mut self) -> f32 {
        self.spread(std::f32::consts::PI)
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.0.u32(..from.len() as u32) as usize]
    }
}

/// Drifts smoothly between 0 and 1 over about `metres` of ground.
pub(super) fn drift(point: Vec3, metres: f32) -> f32 {
    let (at, [x, z]) = (point / metres, cell_of(point / metres));
    let corner = |dx, dz| Dice::at([x + dx, metres as i32, z + dz]).between(0.0, 1.0);
    let (across, along) = (math::smoothstep(0.0, 1.0, at.x - x as f32), math::smoothstep(0.0, 1.0, at.z - z as f32));
    let row = |dz| math::lerp(corner(0, dz), corner(1, dz), across);
    math::lerp(row(0), row(1), along)
}
