//! Turns strokes on the grid into blocks of ground.

use std::collections::BTreeMap;

use super::arrange::{side_toward, side_word};
use super::{Document, Id, Kind, Refusal, number, point};
use crate::ground::{Cell, Ground, Span};
use crate::level::{Block, Material, Side};
use crate::math::{Bounds, UP, Vec3};

/// Heights closer than this, in metres, are one surface.
const FLUSH: f32 = 0.05;
/// How thick new ground is at least, and how thick a deck of wood is, in metres.
const DEPTH: f32 = 1.0;
const DECK: f32 = 0.4;

pub fn middle([x, z]: Cell, height: f32) -> Vec3 {
    Vec3::new(x as f32 + 0.5, height, z as f32 + 0.5)
}

/// The cells from one to another, and all between.
pub fn cells(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    (a[1].min(b[1])..=a[1].max(b[1])).flat_map(move |z| (a[0].min(b[0])..=a[0].max(b[0])).map(move |x| [x, z]))
}

pub fn block(a: Cell, b: Cell, [bottom, top]: [f32; 2], material: Material) -> Block {
    let from = Vec3::new(a[0].min(b[0]) as f32, bottom, a[1].min(b[1]) as f32);
    let to = Vec3::new((a[0].max(b[0]) + 1) as f32, top, (a[1].max(b[1]) + 1) as f32);
    Block { from, to, material, ramp: None, low: None, layer: None }
}

/// The span that a stroke at this height touches in a cell.
pub fn span_near(ground: &Ground, cell: Cell, height: f32) -> Option<Span> {
    let column = ground.column(cell);
    column.iter().rev().find(|span| span.bottom < height + DEPTH).or(column.first()).copied()
}

/// Where new ground whose top is at `height` starts, so that it stands on whatever is under its corners.
fn footing(ground: &Ground, a: Cell, b: Cell, height: f32, material: Material) -> f32 {
    let under = |cell| ground.floor(middle(cell, height - FLUSH)).map(|floor| floor.height);
    let floors = [a, b, [a[0], b[1]], [b[0], a[1]]].map(under);
    let lowest = floors.into_iter().map(|floor| floor.unwrap_or(ground.bounds().min.y)).fold(f32::MAX, f32::min);
    match material {
        Material::Wood if floors.contains(&None) => height - DECK,
        _ if lowest < height - FLUSH => lowest,
        _ => height - DEPTH,
    }
}

/// A box whose top is `rise` above `base`. One of air digs down by as much.
pub fn raised(ground: &Ground, a: Cell, b: Cell, base: f32, rise: f32, material: Material) -> Block {
    let heights = match material {
        Material::Air => [base - rise.max(FLUSH), base],
        _ => [footing(ground, a, b, base + rise, material), base + rise],
    };
    block(a, b, heights, material)
}

/// A slope from `base` at `a` to the ground just beyond `b`, or to `rise` higher if that is level or there is none.
pub fn ramp(ground: &Ground, a: Cell, b: Cell, base: f32, rise: f32, material: Material) -> Block {
    let way = middle(b, 0.0) - middle(a, 0.0);
    let side = side_toward(if a == b { -Vec3::z() } else { way });
    let top_of = |cell: Cell| ground.column(cell).last().map(|span| span.top_range(cell).start);
    let beyond = [b[0] + side.step()[0], b[1] + side.step()[1]];
    let far = [b, beyond].into_iter().filter_map(top_of).find(|far| (far - base).abs() > FLUSH);
    let far = far.unwrap_or(base + rise.max(FLUSH));
    let (low, uphill) = if far > base { (base, side) } else { (far, side_toward(-side.normal())) };
    let material = if material == Material::Air { Material::Path } else { material };
    let bottom = footing(ground, a, b, low, material);
    Block { ramp: Some(uphill), low: Some(low), ..block(a, b, [bottom, base.max(far)], material) }
}

/// What a stroke does to one cell.
#[derive(Clone, Copy, PartialEq)]
pub enum Patch {
    /// The span takes the stroke's material.
    Over(Span),
    /// New ground, with its bottom and top.
    Fresh([f32; 2]),
}

impl Patch {
    /// New ground where there is none, or else a new surface for what is there.
    pub fn paint(ground: &Ground, cell: Cell, height: f32, material: Material) -> Option<Self> {
        match span_near(ground, cell, height) {
            Some(span) => (span.material != material).then_some(Self::Over(span)),
            None if material == Material::Air => None,
            None => Some(Self::Fresh([footing(ground, cell, cell, height, material), height])),
        }
    }

    /// Takes away only what stands as high as `first` does, so that a stroke along a wall spares the floor.
    pub fn erase(ground: &Ground, cell: Cell, first: &Span, height: f32) -> Option<Self> {
        let reaches =
            |span: &&Span| *span == first || (span.bottom..span.top_range(cell).end + FLUSH).contains(&height);
        ground.column(cell).iter().find(reaches).map(|span| Self::Over(*span))
    }
}

/// The surface that is joined to `start` and made of the same, or else the pool of sea that ground encloses there.
pub fn flood(ground: &Ground, start: Cell, height: f32, material: Material) -> Result<BTreeMap<Cell, Patch>, Refusal> {
    let Some(first) = Patch::paint(ground, start, height, material) else { return Ok(BTreeMap::new()) };
    let (bounds, mut found, mut edge) = (ground.bounds(), BTreeMap::from([(start, first)]), vec![(start, first)]);
    while let Some((cell, patch)) = edge.pop() {
        if !bounds.contains(middle(cell, bounds.min.y)) {
            return Err(Refusal("This is open sea. Fill a pool that ground encloses, or draw a box.".to_owned()));
        }
        for side in Side::ALL {
            let (next, seam) =
                ([cell[0] + side.step()[0], cell[1] + side.step()[1]], middle(cell, 0.0) + side.normal() / 2.0);
            let joined = match patch {
                Patch::Fresh(_) => ground.column(next).is_empty().then_some(patch),
                Patch::Over(span) => {
                    let level = span.top(seam.x, seam.z);
                    let is_flush = |other: &Span| (other.top(seam.x, seam.z) - level).abs() < FLUSH;
                    let other = span_near(ground, next, level).filter(is_flush);
                    other.filter(|other| other.material == span.material).map(Patch::Over)
                }
            };
            edge.extend(joined.filter(|&patch| found.insert(next, patch).is_none()).map(|patch| (next, patch)));
        }
    }
    Ok(found)
}

/// Covers a stroke's cells with few blocks.
pub fn merged(mut left: BTreeMap<Cell, Patch>, material: Material) -> Vec<Block> {
    let mut blocks = Vec::new();
    while let Some((&first, &patch)) = left.first_key_value() {
        let has = |cell: Cell| left.get(&cell) == Some(&patch);
        let z = (first[1]..).take_while(|&z| has([first[0], z])).last().unwrap_or(first[1]);
        let x = (first[0]..).take_while(|&x| cells([x, first[1]], [x, z]).all(has)).last().unwrap_or(first[0]);
        cells(first, [x, z]).for_each(|cell| _ = left.remove(&cell));
        blocks.push(match patch {
            Patch::Fresh(heights) => block(first, [x, z], heights, material),
            Patch::Over(span) => {
                let [a, b] = [first, [x, z]].map(|cell| span.top_range(cell));
                let level = block(first, [x, z], [span.bottom, a.end.max(b.end)], material);
                let slopes = span.normal() != UP && material != Material::Air;
                let ramp = slopes.then(|| side_toward(-span.normal()));
                Block { ramp, low: slopes.then_some(a.start.min(b.start).max(span.bottom)), ..level }
            }
        });
    }
    blocks
}

impl Document {
    /// Adds a block, and removes those of its layer that it leaves nothing of. A cut with nothing left to cut is not added.
    pub fn build(&mut self, block: &Block) -> Result<Option<Id>, Refusal> {
        let bounds = block.bounds();
        for id in Kind::Ground.ids(self.level()).rev() {
            let old = &self.level().blocks[id.index];
            if old.layer == block.layer && bounds.contains(old.from) && bounds.contains(old.to) {
                self.remove(id)?;
            }
        }
        let overlaps = |own: Bounds| own.min.sup(&bounds.min) < own.max.inf(&bounds.max);
        if block.material == Material::Air && !self.level().blocks.iter().map(Block::bounds).any(overlaps) {
            return Ok(None);
        }
        let material = (block.material != Material::default()).then(|| super::word(block.material).into());
        let keys = [
            ("from", Some(point(block.from))),
            ("to", Some(point(block.to))),
            ("material", material),
            ("ramp", block.ramp.map(|side| side_word(side).into())),
            ("low", block.low.map(number)),
            ("layer", block.layer.clone().map(Into::into)),
        ];
        self.add(Kind::Ground, keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect())
            .map(Some)
    }
}
