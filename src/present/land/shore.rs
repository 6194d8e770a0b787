//! Shallows and foam. Each shore has a skirt of water that slopes a little away from it, so that where skirts overlap
//! the depth test keeps the one whose shore is nearest.

use std::f32::consts::FRAC_PI_2;

use super::Site;
use crate::ground::Cell;
use crate::level::Side;
use crate::math::{self, UP, Vec3};
use crate::model::{Builder, Colour, Vertex};

/// Metres from a shore at which water looks like the open sea.
pub const SHALLOWS: f32 = 4.0;
const SLOPE: f32 = 0.03;
/// Metres by which the open sea lies under the water at a shore.
pub(super) const OPEN_SEA_DROP: f32 = SHALLOWS * SLOPE + 0.02;

/// A point of water that is `distance` from its shore.
pub fn water_vertex(at: Vec3, distance: f32) -> Vertex {
    Vertex { uv: [distance, 0.0], ..Vertex::new(at, UP, Colour::WHITE) }
}

fn skirt_vertex(site: &Site, shore: Vec3, outward: Vec3) -> Vertex {
    let distance = outward.norm();
    water_vertex(math::flat(shore + outward) + UP * (site.sea - distance * SLOPE), distance)
}

pub(super) fn round_cell(site: &Site, [x, z]: Cell, out: &mut Builder) {
    if site.rooted([x, z]).is_none() {
        return;
    }
    let is_sea = |way: Vec3| site.rooted([x + way.x as i32, z + way.z as i32]).is_none();
    for outward in Side::ALL.map(Side::normal).into_iter().filter(|&way| is_sea(way)) {
        let (edge, along) = (Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5) + outward / 2.0, UP.cross(&outward));
        let (left, right) = (edge - along / 2.0, edge + along / 2.0);
        let corners = [(left, 0.0), (left, SHALLOWS), (right, SHALLOWS), (right, 0.0)];
        out.polygon(corners.map(|(shore, distance)| skirt_vertex(site, shore, outward * distance)));
        if is_sea(along) {
            let rays = (0..=3).map(|i| math::toward(math::heading(outward) + FRAC_PI_2 * i as f32 / 3.0) * SHALLOWS);
            out.polygon([Vec3::zeros()].into_iter().chain(rays).map(|ray| skirt_vertex(site, right, ray)));
        }
    }
}

/// `outline` is anticlockwise from above.
pub(super) fn round_outline(site: &Site, centre: Vec3, outline: &[Vec3], out: &mut Builder) {
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let away = |shore: Vec3| math::flat(shore - centre).normalize() * SHALLOWS;
        let corners = [(a, Vec3::zeros()), (a, away(a)), (b, away(b)), (b, Vec3::zeros())];
        out.polygon(corners.map(|(shore, outward)| skirt_vertex(site, shore, outward)));
    }
}
