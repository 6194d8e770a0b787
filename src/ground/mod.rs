//! A level's still geometry: its blocks as columns and exposed faces, one welded mesh to collide with, and the
//! volumes that the camera sweeps against.

mod column;
mod faces;
mod shape;
mod sweep;

use std::collections::BTreeMap;

use rapier3d::prelude::SharedShape;

pub use self::column::Span;
pub use self::faces::Face;
pub use self::shape::{Probe, shape_of};
use crate::level::{Level, Material};
use crate::math::{Bounds, Vec3};

/// Cells along a chunk's side.
pub const CHUNK: i32 = 16;

/// A cell's or a chunk's x and z. Cell `[0, 0]` lies between 0 and 1 on both axes.
pub type Cell = [i32; 2];

/// It never changes, so worlds and their clones share one.
pub struct Ground {
    /// A chunk's columns, row by row.
    chunks: BTreeMap<Cell, Vec<Vec<Span>>>,
    bounds: Bounds,
    collider: Option<SharedShape>,
    obstacles: sweep::Obstacles,
}

/// The ground under a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    pub height: f32,
    pub normal: Vec3,
    pub material: Material,
}

impl Ground {
    pub fn new(level: &Level) -> Self {
        let mut ground =
            Self { chunks: BTreeMap::new(), bounds: Bounds::EMPTY, collider: None, obstacles: Default::default() };
        for block in &level.blocks {
            let Bounds { min, max } = block.bounds();
            let span = Span::of(block);
            for z in min.z as i32..max.z as i32 {
                for x in min.x as i32..max.x as i32 {
                    let (chunk, index) = locate([x, z]);
                    let columns =
                        ground.chunks.entry(chunk).or_insert_with(|| vec![Vec::new(); (CHUNK * CHUNK) as usize]);
                    column::replace(&mut columns[index], [x, z], min.y..max.y, span);
                }
            }
            if span.is_some() {
                ground.bounds = ground.bounds.union(&block.bounds());
            }
        }
        if ground.bounds == Bounds::EMPTY {
            ground.bounds = Bounds::around([level.crew.at]);
        }
        let faces: Vec<_> = ground.chunks().flat_map(|chunk| ground.merged_faces(chunk)).collect();
        ground.collider = shape::weld(&faces);
        ground.obstacles = sweep::Obstacles::new(&ground, level);
        ground
    }

    /// Holds every block.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The chunks that blocks touch. Chunk `[1, 0]` starts at cell `[CHUNK, 0]`.
    pub fn chunks(&self) -> impl Iterator<Item = Cell> {
        self.chunks.keys().copied()
    }

    /// A cell's spans, lowest first. They never overlap.
    pub fn column(&self, cell: Cell) -> &[Span] {
        let (chunk, index) = locate(cell);
        self.chunks.get(&chunk).map_or(&[], |columns| &columns[index])
    }

    /// The top of the highest span that starts below `point`. If the point is in the ground, that top is above it.
    pub fn floor(&self, point: Vec3) -> Option<Floor> {
        let span = self.column(cell_of(point)).iter().rev().find(|span| span.bottom <= point.y)?;
        Some(Floor { height: span.top(point.x, point.z), normal: span.normal(), material: span.material })
    }

    pub fn is_solid(&self, point: Vec3) -> bool {
        self.floor(point).is_some_and(|floor| floor.height > point.y)
    }

    /// Every exposed face as one mesh, so that nothing catches on a seam.
    pub fn collider(&self) -> Option<&SharedShape> {
        self.collider.as_ref()
    }
}

pub fn cell_of(point: Vec3) -> Cell {
    [point.x.floor() as i32, point.z.floor() as i32]
}

fn locate([x, z]: Cell) -> (Cell, usize) {
    ([x.div_euclid(CHUNK), z.div_euclid(CHUNK)], (z.rem_euclid(CHUNK) * CHUNK + x.rem_euclid(CHUNK)) as usize)
}
