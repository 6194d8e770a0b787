//! What a ray from the pointer meets.

use super::{Body, Id, Kind, Part, bodies};
use crate::ground::{Cell, Ground, Probe, Span, cell_of};
use crate::level::{Level, Material};
use crate::math::{UP, Vec3};

/// Metres within which the pointer meets anything.
const REACH: f32 = 3000.0;
/// Metres to either side of a surface that are surely in it, or out of it.
const SKIN: f32 = 0.01;
/// A model has gaps, so its box counts this much farther away than its shape would.
const BOX_HANDICAP: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub from: Vec3,
    /// A unit vector.
    pub way: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub at: Vec3,
    pub normal: Vec3,
    pub distance: f32,
}

impl Hit {
    /// A point just under the surface.
    pub fn inside(&self) -> Vec3 {
        self.at - self.normal * SKIN
    }

    pub fn is_top(&self) -> bool {
        self.normal.y > 0.1
    }
}

impl Ray {
    fn hit(&self, distance: f32, normal: Vec3) -> Hit {
        Hit { at: self.from + self.way * distance, normal, distance }
    }

    pub fn plane(&self, point: Vec3, normal: Vec3) -> Option<Hit> {
        let distance = (point - self.from).dot(&normal) / self.way.dot(&normal);
        (0.0..REACH).contains(&distance).then(|| self.hit(distance, normal))
    }

    pub fn level_with(&self, height: f32) -> Option<Hit> {
        self.plane(UP * height, UP)
    }

    /// How far along a line from `point` the ray passes closest to it. `None` if it looks along the line.
    pub fn along(&self, point: Vec3, axis: Vec3) -> Option<f32> {
        let normal = (self.way - axis * self.way.dot(&axis)).try_normalize(0.02)?;
        Some((self.plane(point, normal)?.at - point).dot(&axis))
    }

    /// Where it enters all that is behind each plane, given as a point and an outward normal.
    fn convex(&self, planes: impl IntoIterator<Item = (Vec3, Vec3)>) -> Option<Hit> {
        let (mut entry, mut exit) = ((f32::MIN, UP), REACH);
        for (point, normal) in planes {
            let (gap, closing) = ((self.from - point).dot(&normal), -self.way.dot(&normal));
            if closing > 0.0 && gap / closing > entry.0 {
                entry = (gap / closing, normal);
            } else if closing < 0.0 {
                exit = exit.min(gap / closing);
            } else if closing == 0.0 && gap > 0.0 {
                return None;
            }
        }
        (0.0..=exit).contains(&entry.0).then(|| self.hit(entry.0, entry.1))
    }

    pub fn body(&self, Body { place, half }: &Body) -> Option<Hit> {
        if (place.at - self.from).cross(&self.way).norm_squared() > half.norm_squared() {
            return None;
        }
        let face = |axis: usize, side: f32| {
            let normal = place.rotation * Vec3::ith(axis, side);
            (place.at + normal * half[axis], normal)
        };
        self.convex((0..3).flat_map(|axis| [face(axis, -1.0), face(axis, 1.0)]))
    }

    fn span(&self, [x, z]: Cell, span: &Span) -> Option<Hit> {
        let (x, z) = (x as f32, z as f32);
        let (near, far) = (Vec3::new(x, span.bottom, z), Vec3::new(x + 1.0, span.top(x + 1.0, z + 1.0), z + 1.0));
        let sides = [(near, -Vec3::x()), (near, -Vec3::z()), (far, Vec3::x()), (far, Vec3::z())];
        self.convex(sides.into_iter().chain([(near, -UP), (far, span.normal())]))
    }

    /// Walks the grid a cell at a time, since ground that is being edited has no collider.
    pub fn ground(&self, ground: &Ground) -> Option<Hit> {
        let room = ground.bounds().grown(1.0);
        let start = if room.contains(self.from) { self.from } else { self.body(&room.into())?.inside() };
        let mut cell = cell_of(start);
        loop {
            let hits = ground.column(cell).iter().filter_map(|span| self.span(cell, span));
            if let Some(hit) = hits.min_by(|a, b| a.distance.total_cmp(&b.distance)) {
                return Some(hit);
            }
            let leaving = [(0, 0), (1, 2)].map(|(side, axis)| {
                let edge = (cell[side] + i32::from(self.way[axis] > 0.0)) as f32;
                ((edge - start[axis]) / self.way[axis]).abs().min(REACH)
            });
            let side = usize::from(leaving[1] < leaving[0]);
            if leaving[side] >= REACH || !room.contains(start + self.way * leaving[side]) {
                return None;
            }
            cell[side] += if self.way[2 * side] > 0.0 { 1 } else { -1 };
        }
    }

    /// The nearest part that `wanted` allows. The camera's boxes are empty air, so they are not met.
    pub fn part(&self, level: &Level, ground: &Ground, wanted: impl Fn(&Part) -> bool) -> Option<(Part, Hit)> {
        let ranked = |(part, body): (Part, Body)| {
            let is_met = !matches!(part.id.kind, Kind::Ground | Kind::Zone | Kind::Blocker | Kind::Shot);
            let hit = is_met.then(|| self.body(&body))?.filter(|_| wanted(&part))?;
            let (hit, handicap) = self.refined(level, part.id, hit)?;
            Some((part, hit, hit.distance + handicap))
        };
        let floor = self.ground(ground);
        let seen = |(_, hit, _): &(Part, Hit, f32)| floor.is_none_or(|floor| hit.distance <= floor.distance + SKIN);
        let nearest = bodies(level).filter_map(ranked).filter(seen).min_by(|a, b| a.2.total_cmp(&b.2));
        let block = || Some((block_at(level, &floor?, &wanted)?, floor?));
        nearest.map(|(part, hit, _)| (part, hit)).or_else(block)
    }

    /// Tries the true shape of what has met the ray with its box. Also gives the metres that count against it.
    fn refined(&self, level: &Level, id: Id, hit: Hit) -> Option<(Hit, f32)> {
        match id.kind {
            Kind::Checkpoint => Some((hit, REACH)),
            Kind::Prop => {
                let prop = &level.props[id.index];
                let solid = level.prop_solid(prop);
                if prop.blows.is_some() || prop.water.is_some() {
                    // Whatever is in wind or water comes first.
                    return Some((hit, solid.size.norm()));
                } else if solid.model.is_some() || solid.size.min() <= 0.0 {
                    return Some((hit, BOX_HANDICAP));
                }

                let (distance, normal) = Probe::of(&solid).cast(&solid.start, self.from, self.way, REACH)?;
                Some((self.hit(distance, normal), 0.0))
            }
            _ => Some((hit, 0.0)),
        }
    }
}

/// The block that made a surface: the last that put ground behind it, or that cut the air in front of it.
fn block_at(level: &Level, hit: &Hit, wanted: impl Fn(&Part) -> bool) -> Option<Part> {
    let outside = hit.at + hit.normal * SKIN;
    Kind::Ground.ids(level).rev().map(Part::from).find(|part| {
        let block = &level.blocks[part.id.index];
        block.bounds().contains(if block.material == Material::Air { outside } else { hit.inside() }) && wanted(part)
    })
}
