//! What fills one cell of the grid, from the bottom up.

use std::ops::Range;

use super::Cell;
use crate::level::{Block, Material};
use crate::math::{UP, Vec2, Vec3};

/// Solid ground from a level bottom to a top that may slope. The cells of one block have equal spans.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub bottom: f32,
    pub material: Material,
    /// A point on the top.
    anchor: Vec3,
    /// Rise for each metre in x and in z. At most one is not 0.
    pub slope: Vec2,
}

impl Span {
    /// `None` for air.
    pub(super) fn of(block: &Block) -> Option<Self> {
        let bounds = block.bounds();
        let level = Self::level(bounds.min.y, bounds.max.y, block.material);
        let span = block.ramp.map_or(level, |side| {
            let (uphill, run) = (side.normal(), bounds.size().dot(&side.normal()).abs());
            let rise = bounds.max.y - block.low.unwrap_or(bounds.min.y);
            let mut anchor = bounds.centre().component_mul(&uphill.abs()) + uphill * run / 2.0;
            anchor.y = bounds.max.y;
            Self { anchor, slope: uphill.xz() * rise / run, ..level }
        });
        (block.material != Material::Air).then_some(span)
    }

    fn level(bottom: f32, top: f32, material: Material) -> Self {
        Self { bottom, material, anchor: Vec3::new(0.0, top, 0.0), slope: Vec2::zeros() }
    }

    /// The height of the top at a point of the world.
    #[inline]
    pub fn top(&self, x: f32, z: f32) -> f32 {
        self.anchor.y + self.slope.dot(&(Vec2::new(x, z) - self.anchor.xz()))
    }

    #[inline]
    pub fn normal(&self) -> Vec3 {
        if self.slope == Vec2::zeros() { UP } else { Vec3::new(-self.slope.x, 1.0, -self.slope.y).normalize() }
    }

    /// The lowest and highest points of the top within a cell.
    pub fn top_range(&self, [x, z]: Cell) -> Range<f32> {
        let (middle, half) = (self.top(x as f32 + 0.5, z as f32 + 0.5), self.slope.abs().sum() / 2.0);
        middle - half..middle + half
    }

    /// The same span with only its shape left, for comparing shapes.
    pub(super) fn bare(self) -> Self {
        Self { material: Material::default(), ..self }
    }

    /// The same with only its top left.
    pub(super) fn lid(self) -> Self {
        Self { bottom: 0.0, ..self.bare() }
    }
}

/// Heights closer than this, in metres, are the same.
pub(super) const HAIR: f32 = 1e-3;

/// Empties `heights` in a column, then puts `span` there.
pub(super) fn replace(column: &mut Vec<Span>, cell: Cell, heights: Range<f32>, span: Option<Span>) {
    let first = column.partition_point(|old| old.top_range(cell).end <= heights.start + HAIR);
    let end = column.partition_point(|old| old.bottom < heights.end - HAIR).max(first);
    let cut = &column[first..end];
    let under = cut.first().filter(|old| old.bottom < heights.start - HAIR);
    let over = cut.last().filter(|old| old.top_range(cell).start > heights.end + HAIR);
    let under = under.map(|old| Span::level(old.bottom, heights.start, old.material));
    let over = over.map(|old| Span { bottom: heights.end, ..*old });
    column.splice(first..end, [under, span, over].into_iter().flatten());
}
