//! The faces of the ground that touch air.

use std::collections::VecDeque;

use super::column::HAIR;
use super::{CHUNK, Cell, Ground, Span};
use crate::level::{Material, Side};
use crate::math::{UP, Vec3};

/// A convex polygon, wound anticlockwise as seen from the air.
#[derive(Clone, Debug)]
pub struct Face {
    pub corners: Vec<Vec3>,
    pub normal: Vec3,
    pub material: Material,
}

/// The cells from `min` up to, and not including, `max`.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub min: Cell,
    pub max: Cell,
}

impl Ground {
    /// A cell's exposed tops, undersides and walls.
    pub fn faces(&self, cell: Cell) -> Vec<Face> {
        let patch = Patch { min: cell, max: cell.map(|at| at + 1) };
        let tops = self.open_tops(cell).map(|span| top(patch, &span));
        let undersides = self.open_bottoms(cell).map(|span| underside(patch, &span));
        let walls = Side::ALL.into_iter().flat_map(|side| self.walls(patch, side));
        tops.chain(undersides).chain(walls).collect()
    }

    /// The shape of a chunk in few faces, whatever it is made of.
    pub(super) fn merged_faces(&self, chunk: Cell) -> Vec<Face> {
        let tops = patches(chunk, [CHUNK; 2], |cell| self.open_tops(cell).map(Span::lid).collect());
        let bottoms = patches(chunk, [CHUNK; 2], |cell| self.open_bottoms(cell).map(Span::bare).collect());
        let mut faces: Vec<_> = tops.iter().map(|(patch, span)| top(*patch, span)).collect();
        faces.extend(bottoms.iter().map(|(patch, span)| underside(*patch, span)));
        for side in Side::ALL {
            let [x, z] = side.step();
            let shapes = |cell| self.column(cell).iter().map(|span| span.bare()).collect::<Vec<_>>();
            let along_the_wall = if x == 0 { [CHUNK, 1] } else { [1, CHUNK] };
            let runs = patches(chunk, along_the_wall, |cell| {
                let beyond = [cell[0] + x, cell[1] + z];
                let open = !self.column(cell).is_empty() && self.column(cell) != self.column(beyond);
                open.then(|| (shapes(cell), shapes(beyond))).into_iter().collect()
            });
            faces.extend(runs.into_iter().flat_map(|(run, _)| self.walls(run, side)));
        }
        faces
    }

    fn open_tops(&self, cell: Cell) -> impl Iterator<Item = Span> {
        let column = self.column(cell);
        (0..column.len()).filter(move |&i| !joins_above(column, i, cell)).map(|i| column[i])
    }

    fn open_bottoms(&self, cell: Cell) -> impl Iterator<Item = Span> {
        let column = self.column(cell);
        (0..column.len()).filter(move |&i| i == 0 || !joins_above(column, i - 1, cell)).map(|i| column[i])
    }

    /// The walls on one side of a row of cells that are alike, and whose neighbours are alike.
    fn walls(&self, row: Patch, side: Side) -> Vec<Face> {
        let (normal, [x, z]) = (side.normal(), side.step());
        let [a, b, c, d] = corners(row, |_, _| 0.0);
        let [left, right] = match side {
            Side::MinusX => [a, b],
            Side::PlusZ => [b, c],
            Side::PlusX => [c, d],
            Side::MinusZ => [d, a],
        };
        let beyond = self.column([row.min[0] + x, row.min[1] + z]);
        let mut walls = Vec::new();
        for span in self.column(row.min) {
            let [low, high] = [|span: &Span, _: Vec3| span.bottom, |span: &Span, p: Vec3| span.top(p.x, p.z)];
            let whole = [(left, low), (right, low), (right, high), (left, high)].map(|(p, y)| p + UP * y(span, p));
            // Air lies under the neighbour's first span, between its spans, and over its last.
            let first = beyond.partition_point(|other| other.bottom <= span.bottom);
            for gap in first..=beyond.len() {
                let mut corners = whole.to_vec();
                if let Some(under) = gap.checked_sub(1).map(|i| &beyond[i]) {
                    if under.bottom >= whole[2].y.max(whole[3].y) {
                        break;
                    }
                    corners = clip(&corners, |p| p.y - under.top(p.x, p.z));
                }
                if let Some(over) = beyond.get(gap) {
                    corners = clip(&corners, |p| over.bottom - p.y);
                }
                corners.dedup_by(|a, b| (*a - *b).norm() < HAIR);
                if corners.len() > 1 && (corners[0] - corners[corners.len() - 1]).norm() < HAIR {
                    corners.pop();
                }
                if corners.len() >= 3 {
                    walls.push(Face { corners, normal, material: span.material });
                }
            }
        }
        walls
    }
}

fn joins_above(column: &[Span], index: usize, cell: Cell) -> bool {
    column.get(index + 1).is_some_and(|above| above.bottom <= column[index].top_range(cell).start + HAIR)
}

/// Anticlockwise from above.
pub(super) fn corners(Patch { min, max }: Patch, height: impl Fn(f32, f32) -> f32) -> [Vec3; 4] {
    [min, [min[0], max[1]], max, [max[0], min[1]]]
        .map(|[x, z]| Vec3::new(x as f32, height(x as f32, z as f32), z as f32))
}

fn top(patch: Patch, span: &Span) -> Face {
    Face { corners: corners(patch, |x, z| span.top(x, z)).to_vec(), normal: span.normal(), material: span.material }
}

fn underside(patch: Patch, span: &Span) -> Face {
    let corners = corners(patch, |_, _| span.bottom).into_iter().rev().collect();
    Face { corners, normal: -UP, material: span.material }
}

/// The part of a convex polygon where `depth` is positive.
fn clip(corners: &[Vec3], depth: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let depth = |p| Some(depth(p)).filter(|depth| depth.abs() > HAIR).unwrap_or(0.0);
    let mut kept = Vec::new();
    if corners.iter().any(|&p| depth(p) > 0.0) {
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (from, to) = (depth(a), depth(b));
            kept.extend((from >= 0.0).then_some(a));
            kept.extend((from * to < 0.0).then(|| a + (b - a) * (from / (from - to))));
        }
    }
    kept
}

/// Covers a chunk with rectangles, no larger than `most`, of cells that have an item in common.
pub(super) fn patches<T: PartialEq>(chunk: Cell, most: Cell, items: impl Fn(Cell) -> Vec<T>) -> Vec<(Patch, T)> {
    let cell = |x, z| [chunk[0] * CHUNK + x, chunk[1] * CHUNK + z];
    let index = |x, z| (z * CHUNK + x) as usize;
    let all = || (0..CHUNK).flat_map(|z| (0..CHUNK).map(move |x| (x, z)));
    let mut left: Vec<_> = all().map(|(x, z)| VecDeque::from(items(cell(x, z)))).collect();
    let mut found = Vec::new();
    for (x, z) in all() {
        for item in std::mem::take(&mut left[index(x, z)]) {
            let has = |x, z| left[index(x, z)].contains(&item);
            let end_x = x + 1 + (x + 1..CHUNK.min(x + most[0])).take_while(|&x| has(x, z)).count() as i32;
            let rows = (z + 1..CHUNK.min(z + most[1])).take_while(|&z| (x..end_x).all(|x| has(x, z)));
            let end_z = z + 1 + rows.count() as i32;
            for (x, z) in (z..end_z).flat_map(|z| (x..end_x).map(move |x| (x, z))) {
                // Items go from the bottom up, so this one is near the front however tall the column is.
                let column = &mut left[index(x, z)];
                column.iter().position(|other| *other == item).and_then(|place| column.remove(place));
            }
            found.push((Patch { min: cell(x, z), max: cell(end_x, end_z) }, item));
        }
    }
    found
}
