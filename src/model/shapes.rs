//! Primitives: boxes with and without bevels, turned shapes and beams.

use std::f32::consts::{PI, TAU};

use super::{Builder, Colour, Vertex};
use crate::math::{UP, Vec3, cos, sin, toward};

/// The corners of a square, anticlockwise.
const SQUARE: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

impl Builder {
    /// A box along the axes, whose edges are cut back by `bevel`.
    pub fn cuboid(&mut self, centre: Vec3, size: Vec3, bevel: f32, colour: Colour) -> &mut Self {
        self.chipped_cuboid(centre, size, |_| bevel.min(size.min() * 0.45), colour)
    }

    /// A box whose bevel differs from corner to corner. `bevel` is given a corner's signs.
    pub fn chipped_cuboid(
        &mut self,
        centre: Vec3,
        size: Vec3,
        bevel: impl Fn(Vec3) -> f32,
        colour: Colour,
    ) -> &mut Self {
        // The point of the face across `axis` that is nearest the corner with these signs.
        let point = |signs: Vec3, axis: usize| {
            let inset = Vec3::repeat(bevel(signs)) - Vec3::ith(axis, bevel(signs));
            centre + (size / 2.0 - inset).component_mul(&signs)
        };
        for a in 0..3 {
            let (b, c) = ((a + 1) % 3, (a + 2) % 3);
            let signs = |sa: f32, sb: f32, sc: f32| Vec3::ith(a, sa) + Vec3::ith(b, sb) + Vec3::ith(c, sc);
            for side in [-1.0, 1.0] {
                self.face_away(centre, SQUARE.map(|(u, v)| point(signs(side, u, v), a)), colour);
            }
            for (u, v) in SQUARE.into_iter().filter(|_| bevel(Vec3::repeat(1.0)) > 0.0) {
                let (low, high) = (signs(-1.0, u, v), signs(1.0, u, v));
                self.face_away(centre, [point(low, b), point(high, b), point(high, c), point(low, c)], colour);
                if a == 0 {
                    for corner in [low, high] {
                        self.face_away(centre, [0, 1, 2].map(|axis| point(corner, axis)), colour);
                    }
                }
            }
        }
        self
    }

    /// A flat face, wound so that its back is to `inside`.
    pub fn face_away<const N: usize>(&mut self, inside: Vec3, mut corners: [Vec3; N], colour: Colour) -> &mut Self {
        if (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).dot(&(corners[0] - inside)) < 0.0 {
            corners.reverse();
        }
        self.face(corners, colour)
    }

    /// Turns `profile`, which is radius and height from the bottom up, about +Y. `colour` is asked for each facet,
    /// by its band and its side.
    pub fn lathe(
        &mut self,
        profile: &[(f32, f32)],
        sides: usize,
        colour: impl Fn(usize, usize) -> Colour,
    ) -> &mut Self {
        for (band, pair) in profile.windows(2).enumerate() {
            for side in 0..sides {
                let point = |(radius, height): (f32, f32), step: usize| {
                    toward(TAU * (side + step) as f32 / sides as f32) * radius + UP * height
                };
                let [a, b, c, d] = [point(pair[0], 0), point(pair[0], 1), point(pair[1], 1), point(pair[1], 0)];
                match (pair[0].0 == 0.0, pair[1].0 == 0.0) {
                    (true, _) => self.face([a, c, d], colour(band, side)),
                    (_, true) => self.face([a, b, c], colour(band, side)),
                    _ => self.face([a, b, c, d], colour(band, side)),
                };
            }
        }
        self
    }

    /// A faceted ball about the origin, with half as many bands as sides.
    pub fn ball(&mut self, radius: f32, sides: usize, colour: impl Fn(usize, usize) -> Colour) -> &mut Self {
        let bands = sides / 2;
        let ring = |band: usize| {
            let angle = PI * band as f32 / bands as f32;
            (if band == bands { 0.0 } else { radius * sin(angle) }, -radius * cos(angle))
        };
        self.lathe(&(0..=bands).map(ring).collect::<Vec<_>>(), sides, colour)
    }

    /// A square rod with open ends, shaded as if round.
    pub fn beam(&mut self, from: Vec3, to: Vec3, width: f32, colour: Colour) -> &mut Self {
        let along = (to - from).try_normalize(0.0).unwrap_or(UP);
        let across = along.cross(&UP).try_normalize(1e-3).unwrap_or(Vec3::x());
        let out = SQUARE.map(|(u, v)| (across * u + along.cross(&across) * v) * width / 2.0);
        for side in 0..4 {
            let (a, b) = (out[side], out[(side + 1) % 4]);
            self.polygon(
                [(from, a), (from, b), (to, b), (to, a)].map(|(end, out)| Vertex::new(end + out, out, colour)),
            );
        }
        self
    }
}
