//! The mesh of a stone: chipped edges, a weathered foot, and a painted inlay that takes the tint.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use crate::level::{Form, Solid};
use crate::math::{self, Mat4, UP, Vec3};
use crate::model::{Builder, Colour, Mesh};
use crate::present::dice::Dice;
use crate::present::kit;
use crate::present::theme::Palette;

/// Metres by which the inlay stands out from a face.
const RELIEF: f32 = 0.008;
const WEATHERING: Colour = Colour::hex(0xd2ccc4);

/// The bare shape, and the same with its inlay.
pub fn carve(solid: &Solid, palette: &Palette, number: usize) -> [Arc<Mesh>; 2] {
    let (half, mut stone) = (solid.size / 2.0, Builder::default());
    let facet = |band: usize, side: usize| {
        palette.stone.scaled(0.97 + Dice::at([number as i32, band as i32, side as i32]).spread(0.035))
    };
    let mut inlay = Builder::default();
    match solid.form {
        Form::Ball => {
            stone.ball(half.y, 18, facet);
            // A belt and two caps, which follow the ball's own facets.
            let ring = |band: f32| (PI * band / 9.0).sin_cos();
            for (from, to) in [(0.0, 1.0), (4.0, 5.0), (8.0, 9.0)] {
                let profile =
                    [from, to].map(ring).map(|(sin, cos)| ((half.y + RELIEF) * sin.max(0.0), -(half.y + RELIEF) * cos));
                inlay.lathe(&profile, 18, |_, _| Colour::WHITE);
            }
        }
        Form::Log => {
            let (r, l) = (half.y, half.x);
            let profile = [(0.0, -l), (r - 0.12, -l), (r, 0.12 - l), (r, l - 0.12), (r - 0.12, l), (0.0, l)];
            let fluted =
                |band, side: usize| facet(band, 0).scaled(if band == 2 && side.is_multiple_of(2) { 0.9 } else { 1.0 });
            let lying = kit::rolled(FRAC_PI_2);
            stone.append(&Builder::default().lathe(&profile, 20, fluted).finish(), &lying, Colour::WHITE);
            for end in [-1.0, 1.0] {
                let hoop = [-0.07, 0.07].map(|along| (r + RELIEF, end * l * 0.72 + along));
                inlay.append(
                    &Builder::default().lathe(&hoop, 20, |_, _| Colour::WHITE).finish(),
                    &lying,
                    Colour::WHITE,
                );
                sun(&mut inlay, Vec3::x() * end * (l + RELIEF), UP, Vec3::z() * end, r * 0.7);
            }
        }
        _ => {
            let usual = (half.min() * 0.22).min(0.17);
            let chip = |corner: Vec3| usual * Dice::near(corner * (number + 1) as f32).pick(&[0.7, 0.9, 1.0, 1.7]);
            stone.chipped_cuboid(Vec3::zeros(), solid.size, chip, palette.stone);
            for vertex in &mut stone.vertices {
                let is_bevel = vertex.normal.iter().all(|n| n.unsigned_abs() < 120);
                let damp = 1.0 - math::smoothstep(-half.y, half.y, vertex.at[1]);
                vertex.colour =
                    vertex.colour.mix(vertex.colour.times(WEATHERING), damp).scaled(if is_bevel { 1.04 } else { 0.97 });
            }
            engrave_box(half, usual * 1.7, &mut inlay);
        }
    }
    stone.vertices.iter_mut().for_each(|vertex| vertex.paint = 0);
    [stone.clone().share(), stone.append(&inlay.finish(), &Mat4::identity(), Colour::WHITE).weld().share()]
}

/// A sun on each face, and a row of diamonds to each side of it where the face is long.
fn engrave_box(half: Vec3, margin: f32, out: &mut Builder) {
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let (b, c) = ((axis + 1) % 3, (axis + 2) % 3);
        let (long, short) = if half[b] >= half[c] { (b, c) } else { (c, b) };
        let normal = Vec3::ith(axis, side);
        let (centre, along) = (normal * (half[axis] + RELIEF), Vec3::ith(long, 1.0));
        let (across, radius) = (normal.cross(&along), (half[short] - margin).min(0.8) * 0.88);
        if radius < 0.1 {
            continue;
        }
        sun(out, centre, along, across, radius);
        let (start, step) = (radius + 0.14, radius.clamp(0.4, 0.5) * 0.8);
        for (i, end) in (0..((half[long] - margin - start) / step) as usize).flat_map(|i| [(i, -1.0), (i, 1.0)]) {
            let point = |u: f32, v: f32| centre + along * end * (start + step * (i as f32 + u)) + across * v * step;
            let diamond = [point(0.1, 0.0), point(0.5, 0.55), point(0.9, 0.0), point(0.5, -0.55)];
            out.face_away(Vec3::zeros(), diamond, Colour::WHITE);
        }
    }
}

/// A dot in a ring, with rays.
fn sun(out: &mut Builder, centre: Vec3, along: Vec3, across: Vec3, radius: f32) {
    const RAYS: usize = 12;
    let point = |step: f32, share: f32| {
        let (sin, cos) = (TAU * step / RAYS as f32).sin_cos();
        centre + (along * cos + across * sin) * radius * share
    };
    for (a, b) in (0..RAYS).map(|i| (i as f32, i as f32 + 1.0)) {
        out.face_away(Vec3::zeros(), [centre, point(a, 0.24), point(b, 0.24)], Colour::WHITE);
        out.face_away(Vec3::zeros(), [point(a, 0.44), point(a, 0.6), point(b, 0.6), point(b, 0.44)], Colour::WHITE);
        out.face_away(Vec3::zeros(), [point(a + 0.15, 0.7), point(a + 0.5, 1.0), point(b - 0.15, 0.7)], Colour::WHITE);
    }
}

/// The edges of a stone's shape, as rods.
pub(super) fn outline(solid: &Solid) -> Arc<Mesh> {
    const WIDTH: f32 = 0.075;
    const SEGMENTS: usize = 16;
    let (half, mut rods) = (solid.size / 2.0, Builder::default());
    let mut hoop = |centre: Vec3, u: Vec3, v: Vec3| {
        let point = |i: usize| {
            let (sin, cos) = (TAU * i as f32 / SEGMENTS as f32).sin_cos();
            centre + (u * cos + v * sin) * half.y
        };
        (0..SEGMENTS).for_each(|i| _ = rods.beam(point(i), point(i + 1), WIDTH, Colour::WHITE));
    };
    match solid.form {
        Form::Ball => (0..3).for_each(|a| hoop(Vec3::zeros(), Vec3::ith(a, 1.0), Vec3::ith((a + 1) % 3, 1.0))),
        Form::Log => [-half.x, half.x].into_iter().for_each(|x| hoop(Vec3::x() * x, UP, Vec3::z())),
        _ => {
            for (a, u, v) in (0..3).flat_map(|a| [(a, -1.0, -1.0), (a, -1.0, 1.0), (a, 1.0, -1.0), (a, 1.0, 1.0)]) {
                let middle = (Vec3::ith((a + 1) % 3, u) + Vec3::ith((a + 2) % 3, v)).component_mul(&half);
                let reach = Vec3::ith(a, half[a] + WIDTH / 2.0);
                rods.beam(middle - reach, middle + reach, WIDTH, Colour::WHITE);
            }
        }
    }
    rods.share()
}
