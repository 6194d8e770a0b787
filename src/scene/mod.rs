//! What to draw, as plain data.

mod view;

use std::sync::Arc;

pub use view::{Frustum, View};

use crate::math::{Bounds, Mat4, Vec3};
use crate::model::{Colour, Mesh};

/// The most peepholes that are drawn at once.
pub const MAX_PEEPHOLES: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub view: View,
    pub light: Light,
    /// Seconds. It moves the water.
    pub time: f32,
    /// What never moves. Its shadows are kept for as long as this is the same allocation.
    pub still: Arc<[Cluster]>,
    pub moving: Vec<Item>,
    pub peepholes: Vec<Peephole>,
    /// Drawn over everything, a pixel wide.
    pub lines: Vec<Line>,
}

/// Colours here multiply sRGB colours directly, as a painter would mix them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// A unit vector.
    pub to_sun: Vec3,
    pub sun: Colour,
    /// What lights a surface that faces up, when it is in shadow.
    pub sky: Colour,
    /// Likewise for one that faces down.
    pub bounce: Colour,
    pub haze: Colour,
    /// Metres beyond the view's focus at which half of a thing's colour is haze.
    pub haze_distance: f32,
    pub deep_water: Colour,
    pub shallow_water: Colour,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            to_sun: Vec3::new(-0.55, 0.72, 0.42).normalize(),
            sun: Colour::hex(0x6c562a),
            sky: Colour::hex(0xa0aedc),
            bounce: Colour::hex(0xa8a2a0),
            haze: Colour::hex(0xd8eef2),
            haze_distance: 130.0,
            deep_water: Colour::hex(0x2f9fc4),
            shallow_water: Colour::hex(0x6fe0d6),
        }
    }
}

/// Items that lie near each other, and are culled together first.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub bounds: Bounds,
    pub items: Vec<Item>,
}

impl Cluster {
    pub fn new(items: Vec<Item>) -> Self {
        Self { bounds: items.iter().fold(Bounds::EMPTY, |all, item| all.union(&item.bounds())), items }
    }
}

/// One copy of a mesh. Items that share a mesh and a finish are drawn in one call.
#[derive(Clone, Debug)]
pub struct Item {
    pub mesh: Arc<Mesh>,
    /// It must not mirror.
    pub transform: Mat4,
    /// Multiplies the mesh's painted surfaces. Its opacity counts for [`Finish::Glass`].
    pub tint: Colour,
    /// From 0, lit by the scene, to 1, its own colour whatever the light.
    pub glow: f32,
    pub finish: Finish,
    pub casts_shadow: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Solid,
    /// Solid, but it fades inside a peephole.
    Scenery,
    /// Solid, and a silhouette in its tint wherever something else hides it.
    Figure,
    /// Too far away for shadows to fall on it.
    Distant,
    /// A level surface with waves. The first texture coordinate is its distance from the shore, in metres.
    Water,
    /// Unlit, free of haze, and drawn after all that is opaque.
    Sky,
    /// Blended over what is behind it, in the order given.
    Glass,
}

impl Item {
    /// Untinted and lit. It casts a shadow if it is solid.
    pub fn new(mesh: &Arc<Mesh>, transform: Mat4, finish: Finish) -> Self {
        let casts_shadow = matches!(finish, Finish::Solid | Finish::Scenery | Finish::Figure);
        Self { mesh: mesh.clone(), transform, tint: Colour::WHITE, glow: 0.0, finish, casts_shadow }
    }

    pub fn tinted(self, tint: Colour) -> Self {
        Self { tint, ..self }
    }

    pub fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    pub fn shadowless(self) -> Self {
        Self { casts_shadow: false, ..self }
    }

    /// In the world.
    pub fn bounds(&self) -> Bounds {
        moved_bounds(&self.mesh.bounds, &self.transform)
    }
}

/// The box that holds `bounds` after an affine transform.
pub fn moved_bounds(bounds: &Bounds, transform: &Mat4) -> Bounds {
    let linear = transform.fixed_view::<3, 3>(0, 0);
    let centre = linear * bounds.centre() + transform.column(3).xyz();
    let half = linear.abs() * bounds.size() / 2.0;
    Bounds { min: centre - half, max: centre + half }
}

/// Whether the straight line from `from` to `to` touches the box.
pub fn segment_meets(bounds: &Bounds, from: Vec3, to: Vec3) -> bool {
    let [a, b] = [bounds.min, bounds.max].map(|corner| (corner - from).component_div(&(to - from)));
    a.inf(&b).max().max(0.0) <= a.sup(&b).min().min(1.0)
}

/// A ball that must be seen: [`Finish::Scenery`] between it and the eye fades away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peephole {
    pub centre: Vec3,
    pub radius: f32,
    /// Nothing at or below this height fades, so the subject keeps the ground that it stands on.
    pub floor: f32,
    /// From 0, closed, to 1.
    pub open: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: Vec3,
    pub to: Vec3,
    pub colour: Colour,
}
