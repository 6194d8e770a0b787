//! The sides of the ground: strata, the lip that hangs over them, and what carries them down to the sea.

use super::tops::{self, CORNER_SHADE};
use super::{Dressing, Site};
use crate::ground::{Cell, Face};
use crate::level::{Material, Side};
use crate::math::{self, UP, Vec3, flat};
use crate::model::{Builder, Colour};
use crate::present::dice::Dice;
use crate::present::kit;
use crate::present::theme::{CREAM, TIMBER};

/// Metres between the lines of a cliff's strata, and between the courses of masonry or boards.
const STRATUM: f32 = 1.5;
const COURSE: f32 = 1.0;
/// Metres that a cliff goes on under the sea.
const DRAUGHT: f32 = 0.2;

/// One cell's width of wall.
struct Wall<'a> {
    site: &'a Site,
    /// Left and right as seen from outside, at height 0.
    ends: [Vec3; 2],
    low: [f32; 2],
    high: [f32; 2],
    normal: Vec3,
    material: Material,
}

pub(super) fn dress(site: &Site, face: &Face, out: &mut Dressing) {
    let rightward = UP.cross(&face.normal);
    let by_place = |a: &&Vec3, b: &&Vec3| a.dot(&rightward).total_cmp(&b.dot(&rightward));
    let ends = [face.corners.iter().min_by(by_place), face.corners.iter().max_by(by_place)];
    let ends = ends.map(|end| flat(*end.unwrap_or(&face.corners[0])));
    let heights = |end: Vec3| face.corners.iter().filter(move |p| (flat(**p) - end).norm() < 1e-3).map(|p| p.y);
    let (low, high) =
        (ends.map(|e| heights(e).fold(f32::MAX, f32::min)), ends.map(|e| heights(e).fold(f32::MIN, f32::max)));
    let wall = Wall { site, ends, low, high, normal: face.normal, material: face.material };
    if ends.map(|end| heights(end).count()).iter().sum::<usize>() < face.corners.len() {
        // A ramp's edge crosses this wall's, so it is not a plain strip.
        out.solid.graded(&face.corners.iter().map(|&at| (at, wall.colour(0, at))).collect::<Vec<_>>());
        return;
    }
    wall.strata(out);
    if !site.ground.is_solid((wall.top(0) + wall.top(1)) / 2.0 - face.normal * 0.1 + UP * 0.15) {
        wall.lip(&mut out.solid);
    }
}

pub(super) fn underside(site: &Site, cell: Cell, face: &Face, out: &mut Dressing) {
    if site.rooted(cell).is_none_or(|span| span.bottom < face.corners[0].y) {
        let colour = if face.material == Material::Wood { TIMBER } else { site.palette.cliff[1] };
        out.solid.graded(&face.corners.iter().map(|&at| (at, colour.scaled(0.8))).collect::<Vec<_>>());
    }
}

/// Closes the ground from below, along a row of cells, so that a peephole into it shows earth and not sea.
pub(super) fn bedrock(site: &Site, row: &[Cell], out: &mut Builder) {
    for run in row.split(|&cell| site.rooted(cell).is_none()).filter(|run| !run.is_empty()) {
        let ([x, z], length) = (run[0].map(|at| at as f32), run.len() as f32);
        let corners = [(x, z), (x + length, z), (x + length, z + 1.0), (x, z + 1.0)];
        out.face(corners.map(|(x, z)| Vec3::new(x, site.sea + DRAUGHT, z)), site.palette.cliff[1]);
    }
}

/// Cliffs or posts, from under a cell's lowest span to the sea.
pub(super) fn roots(site: &Site, [x, z]: Cell, out: &mut Dressing) {
    let Some(span) = site.ground.column([x, z]).first() else { return };
    let middle = Vec3::new(x as f32 + 0.5, 0.0, z as f32 + 0.5);
    for side in Side::ALL {
        let ([dx, dz], normal) = (side.step(), side.normal());
        let (beyond, edge) = ([x + dx, z + dz], middle + normal * 0.5);
        if span.material == Material::Wood {
            if site.ground.column(beyond).is_empty() && (if dx == 0 { x } else { z }).rem_euclid(3) == 1 {
                let post = edge + normal * 0.04;
                let (foot, head) = (site.sea - DRAUGHT, span.top(edge.x, edge.z) + 0.02);
                out.solid.cuboid(post + UP * (foot + head) / 2.0, Vec3::new(0.34, head - foot, 0.34), 0.0, TIMBER);
            }
            continue;
        }
        let ends = [-0.5, 0.5].map(|along| edge + UP.cross(&normal) * along);
        let foot = |end: Vec3| site.rooted(beyond).map_or(site.sea - DRAUGHT, |other| other.top(end.x, end.z));
        let low = ends.map(|end| foot(end).min(span.bottom));
        if low.iter().any(|&low| low < span.bottom) {
            Wall { site, ends, low, high: [span.bottom; 2], normal, material: span.material }.strata(out);
        }
        let mut dice = Dice::near(edge);
        if site.ground.column(beyond).is_empty() && dice.chance(0.12) && !site.is_aloft() {
            let place =
                kit::placed(edge + normal * 0.2 + UP * (site.sea - DRAUGHT), dice.heading(), dice.between(0.5, 1.2));
            out.solid_garnish.append(kit::mesh("rock"), &place, site.palette.boulder());
        }
    }
}

impl Wall<'_> {
    fn top(&self, end: usize) -> Vec3 {
        self.ends[end] + UP * self.high[end]
    }

    fn is_built(&self) -> bool {
        matches!(self.material, Material::Rock | Material::Wood)
    }

    /// The height of the line under band number `band`. A cliff's lines wander, and meet those of the next wall.
    fn line(&self, band: i32, end: usize) -> f32 {
        let wander = || Dice::near(self.ends[end] + UP * band as f32).spread(0.2);
        if self.is_built() { band as f32 * COURSE } else { band as f32 * STRATUM + wander() }
    }

    fn colour(&self, band: i32, at: Vec3) -> Colour {
        let palette = &self.site.palette;
        let is_odd = band.rem_euclid(2) as usize;
        let own = match self.material {
            Material::Rock => {
                // Blocks are two cells long and each course is offset. Each darkens toward one end, to show the joint.
                let place = |point: Vec3| (point.x + point.z + is_odd as f32) / 2.0;
                let block = (place((self.ends[0] + self.ends[1]) / 2.0)).floor();
                let own = 1.0 + Dice::at([block as i32, band, 0]).spread(0.04) - 0.1 * (place(at) - block);
                palette.paving.scaled(own)
            }
            Material::Wood => TIMBER.scaled([1.1, 1.22][is_odd]),
            Material::Ice => palette.top(Material::Ice).scaled([0.85, 0.92][is_odd]),
            _ => palette.cliff[is_odd],
        };
        own.mix(own.times(CORNER_SHADE), 1.0 - math::smoothstep(0.0, 3.0, at.y - self.site.sea))
    }

    fn strata(&self, out: &mut Dressing) {
        let (bottom, top) = (self.low[0].min(self.low[1]), self.high[0].max(self.high[1]));
        let height = if self.is_built() { COURSE } else { STRATUM };
        let middle = (self.ends[0] + self.ends[1]) / 2.0;
        let foot = middle + self.normal * 0.1 + UP * (self.low[0] + self.low[1]) / 2.0;
        let has_floor = self.site.ground.is_solid(foot - UP * 0.1);
        for band in (bottom / height).floor() as i32 - 1..=(top / height).ceil() as i32 {
            let corners = [(band, 0), (band, 1), (band + 1, 1), (band + 1, 0)].map(|(line, end)| {
                let y = self.line(line, end).clamp(self.low[end], self.high[end]);
                let (at, shade) = (self.ends[end] + UP * y, 1.0 - math::smoothstep(0.0, 1.0, y - self.low[end]));
                // Each band is darker at its foot, which draws the joints at no cost in triangles.
                let colour = self.colour(band, at).scaled(if line == band { 0.91 } else { 1.05 });
                (at, if has_floor { colour.mix(colour.times(CORNER_SHADE), shade) } else { colour })
            });
            let [left, right] = [corners[3].0.y - corners[0].0.y, corners[2].0.y - corners[1].0.y];
            if left + right > 1e-3 {
                out.solid.graded(&corners);
            }
            let mut dice = Dice::near(middle + UP * band as f32);
            if left.min(right) > 0.6 && !self.is_built() && dice.chance(0.13) {
                // Beside a floor, stones slide along the wall, so nothing may stand out far.
                let depth = if has_floor { 0.07 } else { dice.between(0.15, 0.45) };
                self.outcrop(
                    corners.map(|(at, _)| at),
                    corners[3].1.scaled(1.04),
                    depth,
                    &mut dice,
                    &mut out.solid_garnish,
                );
            }
        }
    }

    /// A block that stands out from the quad with these corners.
    fn outcrop(&self, quad: [Vec3; 4], colour: Colour, depth: f32, dice: &mut Dice, out: &mut Builder) {
        let centre = quad.iter().sum::<Vec3>() / 4.0;
        let rough = 0.25;
        let base = quad.map(|corner| math::lerp(corner, centre, dice.between(0.0, rough)));
        let front =
            base.map(|corner| math::lerp(corner, centre, 0.15 + dice.between(0.0, rough)) + self.normal * depth);
        out.face(front, colour);
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            out.face([base[a], base[b], front[b], front[a]], colour);
        }
    }

    /// The top's material rolls over the edge: a bright bevel, then a skirt. Turf's skirt is ragged.
    fn lip(&self, out: &mut Builder) {
        let is_soft = matches!(self.material, Material::Grass | Material::Sand | Material::Mud | Material::Path);
        let (reach, hang) = if self.material == Material::Grass { (0.17, 0.42) } else { (0.11, 0.26) };
        let rightward = self.ends[1] - self.ends[0];
        let [left, right] = [0, 1].map(|end| {
            let (top, onward) = (self.top(end), rightward * [-1.0, 1.0][end]);
            // Round an outer corner the lip is mitred to meet the next one.
            let turns_corner = !self.site.ground.is_solid(top + (onward - self.normal) * 0.1 - UP * 0.12);
            let outward = self.normal + if turns_corner { onward } else { Vec3::zeros() };
            let room = (self.high[end] - self.low[end]).min(1.0);
            let rim = top + (outward - UP * 0.3) * reach * (room * 4.0).min(1.0);
            (top, rim, rim - UP * hang * room.max(0.4), tops::colour(self.site, self.material, top))
        });
        let (light, dark) = (|colour: Colour| colour.scaled(1.1).mix(CREAM, 0.2), |colour: Colour| colour.scaled(0.86));
        out.graded(&[
            (left.1, light(left.3)),
            (right.1, light(right.3)),
            (right.0, light(right.3)),
            (left.0, light(left.3)),
        ]);
        let mut skirt = vec![(right.2, dark(right.3)), (right.1, right.3), (left.1, left.3), (left.2, dark(left.3))];
        if is_soft {
            let mut dice = Dice::near(left.0 + right.0);
            let drip = math::lerp(left.2, right.2, dice.between(0.3, 0.7)) - UP * hang * dice.between(0.2, 0.8);
            skirt.push((drip, dark(left.3)));
        }
        out.graded(&skirt);
    }
}
