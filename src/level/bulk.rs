//! What a level's objects add up to. The editor keeps a running total, so that an edit need not count them all again.

use std::ops::{Add, Sub};

use super::{Block, Form, Level, Prop, Solid, Stone, limits};

/// For each sum: the list that is blamed for it, what it counts, and the most that it may be.
const SUMS: [(&str, &str, usize); 6] = [
    ("ground", "square metres of blocks", limits::CELLS),
    ("prop", "props with a behaviour", limits::LIVE_PROPS),
    ("prop", "wires", limits::WIRES),
    ("prop", "meshes in models, counting each use", limits::MESHES),
    ("prop", "triangles in models, counting each use", limits::DRAWN_TRIANGLES),
    ("prop", "triangles in hulls and mesh shapes, counting each use", limits::SOLID_TRIANGLES),
];

/// In the order of [`SUMS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bulk([u64; SUMS.len()]);

impl Bulk {
    pub fn of_block(block: &Block) -> Self {
        Self([block.bounds().size().xz().product() as u64, 0, 0, 0, 0, 0])
    }

    pub fn of_stone(level: &Level, stone: &Stone) -> Self {
        Self::of_solid(&level.stone_solid(stone))
    }

    pub fn of_prop(level: &Level, prop: &Prop) -> Self {
        let own = Self([0, prop.is_live().into(), (prop.when.len() + prop.unless.len()) as u64, 0, 0, 0]);
        own + Self::of_solid(&level.prop_unplaced(prop))
    }

    fn of_solid(solid: &Solid) -> Self {
        let Some(model) = solid.model else { return Self::default() };
        let colliding = if matches!(solid.form, Form::Hull | Form::Mesh) { model.solid_triangles() } else { 0 };
        Self([0, 0, 0, model.parts().len(), model.drawn_triangles(), colliding].map(|count| count as u64))
    }
}

impl Add for Bulk {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|sum| self.0[sum] + other.0[sum]))
    }
}

impl Sub for Bulk {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|sum| self.0[sum] - other.0[sum]))
    }
}

impl Level {
    pub fn bulk(&self) -> Bulk {
        let stones = self.stones.iter().map(|stone| Bulk::of_stone(self, stone));
        let props = self.props.iter().map(|prop| Bulk::of_prop(self, prop));
        self.blocks.iter().map(Bulk::of_block).chain(stones).chain(props).fold(Bulk::default(), Bulk::add)
    }

    /// What makes it too large even to draw: a list's key, and a message. `bulk` must be its own.
    pub fn excess(&self, bulk: Bulk) -> Option<(String, String)> {
        let lists = [
            ("ground", self.blocks.len()),
            ("stone", self.stones.len()),
            ("prop", self.props.len()),
            ("checkpoint", self.checkpoints.len()),
            ("plan", self.plan.len()),
            ("camera.zone", self.camera.zone.len()),
            ("camera.blocker", self.camera.blocker.len()),
            ("camera.shot", self.camera.shot.len()),
        ];
        let lists = lists.into_iter().map(|(key, length)| (key, limits::check_list(key, length)));
        let sums = SUMS
            .into_iter()
            .zip(bulk.0)
            .map(|((key, what, most), sum)| (key, limits::check(sum.try_into().unwrap_or(usize::MAX), most, what)));
        lists.chain(sums).find_map(|(key, verdict)| Some((key.to_owned(), verdict.err()?)))
    }
}
