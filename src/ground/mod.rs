//! A level's still geometry: its blocks as columns and exposed faces, one welded mesh to collide with, and the
//! volumes that the camera sweeps against.

mod column;
mod faces;
mod hull;
mod shape;
mod sweep;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rapier3d::prelude::SharedShape;

pub use self::column::Span;
pub use self::faces::Face;
pub use self::hull::{hull, mass_of};
pub use self::shape::{Probe, shape_of};
use crate::level::{Level, Material};
use crate::math::{Bounds, Vec3};

/// Cells along a chunk's side.
pub const CHUNK: i32 = 16;

/// A cell's or a chunk's x and z. Cell `[0, 0]` lies between 0 and 1 on both axes.
pub type Cell = [i32; 2];

/// A chunk's columns, row by row.
type Columns = Vec<Vec<Span>>;

/// It never changes, so worlds and their clones share one.
pub struct Ground {
    chunks: BTreeMap<Cell, Arc<Columns>>,
    atlas: Atlas,
    bounds: Bounds,
    collider: Option<SharedShape>,
    obstacles: sweep::Obstacles,
}

/// The same chunks by their place in a rectangle. Every foot asks for one every tick, and a tree is too slow for that.
struct Atlas {
    first: Cell,
    size: [usize; 2],
    chunks: Vec<Option<Arc<Columns>>>,
}

impl Atlas {
    fn of(chunks: &BTreeMap<Cell, Arc<Columns>>) -> Self {
        let along = |axis: usize| chunks.keys().map(move |chunk| chunk[axis]);
        let first = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let size = [0, 1].map(|axis| along(axis).max().map_or(0, |last| (last - first[axis] + 1) as usize));
        let place = |index: usize| [first[0] + (index % size[0]) as i32, first[1] + (index / size[0]) as i32];
        Self { first, size, chunks: (0..size[0] * size[1]).map(|index| chunks.get(&place(index)).cloned()).collect() }
    }

    fn get(&self, chunk: Cell) -> Option<&Columns> {
        let [x, z] = [0, 1].map(|axis| (chunk[axis] - self.first[axis]) as usize);
        (x < self.size[0] && z < self.size[1]).then(|| self.chunks[z * self.size[0] + x].as_deref())?
    }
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
        let mut ground = Self::sketch(level);
        let faces: Vec<_> = ground.chunks().flat_map(|chunk| ground.merged_faces(chunk)).collect();
        ground.collider = shape::weld(&faces);
        ground.obstacles = sweep::Obstacles::new(&ground, level);
        ground
    }

    /// Only the columns, which are enough to draw. It has no collider, and stops no camera.
    pub fn sketch(level: &Level) -> Self {
        Self::fill(BTreeMap::new(), level, |_| true)
    }

    /// The sketch of a level whose blocks differ from this ground's only within `changed`. It shares the other chunks.
    pub fn resketch(&self, level: &Level, changed: &[Bounds]) -> Self {
        let stale: BTreeSet<_> = changed.iter().flat_map(chunks_under).collect();
        let mut chunks = self.chunks.clone();
        chunks.retain(|chunk, _| !stale.contains(chunk));
        Self::fill(chunks, level, |chunk| stale.contains(&chunk))
    }

    fn fill(mut chunks: BTreeMap<Cell, Arc<Columns>>, level: &Level, wanted: impl Fn(Cell) -> bool) -> Self {
        let mut bounds = Bounds::EMPTY;
        for block in &level.blocks {
            let (own, span) = (block.bounds(), Span::of(block));
            for chunk in chunks_under(&own).filter(|&chunk| wanted(chunk)) {
                let empty = || Arc::new(vec![Vec::new(); (CHUNK * CHUNK) as usize]);
                let columns = Arc::make_mut(chunks.entry(chunk).or_insert_with(empty));
                let within = |axis: usize, of: i32| {
                    (own.min[axis] as i32).max(of * CHUNK)..(own.max[axis] as i32).min((of + 1) * CHUNK)
                };
                for cell in within(2, chunk[1]).flat_map(|z| within(0, chunk[0]).map(move |x| [x, z])) {
                    column::replace(&mut columns[locate(cell).1], cell, own.min.y..own.max.y, span);
                }
            }
            if span.is_some() {
                bounds = bounds.union(&own);
            }
        }
        if bounds == Bounds::EMPTY {
            bounds = Bounds::around([level.crew.at]);
        }
        Self { atlas: Atlas::of(&chunks), chunks, bounds, collider: None, obstacles: Default::default() }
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
    #[inline]
    pub fn column(&self, cell: Cell) -> &[Span] {
        let (chunk, index) = locate(cell);
        self.atlas.get(chunk).map_or(&[], |columns| &columns[index])
    }

    /// The top of the highest span that starts below `point`. If the point is in the ground, that top is above it.
    #[inline]
    pub fn floor(&self, point: Vec3) -> Option<Floor> {
        let column = self.column(cell_of(point));
        let span = column[..column.partition_point(|span| span.bottom <= point.y)].last()?;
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
    // `floor` is a call into the C library on plain x86-64.
    [point.x, point.z].map(|at| (at as i32).saturating_sub(i32::from(at < at as i32 as f32)))
}

/// The chunks that hold the cells of a block with these bounds.
pub fn chunks_under(bounds: &Bounds) -> impl Iterator<Item = Cell> + use<> {
    let [across, along] = [0, 2].map(|axis| {
        let (first, end) = (bounds.min[axis] as i32, bounds.max[axis] as i32);
        if first < end { first.div_euclid(CHUNK)..(end - 1).div_euclid(CHUNK) + 1 } else { 0..0 }
    });
    across.flat_map(move |x| along.clone().map(move |z| [x, z]))
}

fn locate([x, z]: Cell) -> (Cell, usize) {
    ([x.div_euclid(CHUNK), z.div_euclid(CHUNK)], (z.rem_euclid(CHUNK) * CHUNK + x.rem_euclid(CHUNK)) as usize)
}
