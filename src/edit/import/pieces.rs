//! The meshes of one or more objects, gathered into the model of a stone or a prop.

use std::sync::Arc;

use toml::Table;

use super::Error;
use super::draft::{Draft, table};
use crate::edit::point;
use crate::math::{self, Bounds, Mat4, UP, Vec3};
use crate::model::{self, Builder, Colour, Mesh, Part, bounds_of};

/// Floors that meet have walls between them, whose top edges are level with the floor and would trip a stone. So every
/// steep face collides this many metres lower than it is drawn.
const WALL_DROP: f32 = 0.04;
/// A face is steep if its unit normal rises, or sinks, less than this.
const STEEP: f32 = 0.8;
/// Metres within which a vertex is at a corner of its box.
const AT_CORNER: f32 = 1e-3;
/// Vertices are rounded to this many steps a metre, so that copies of an object make the same file.
const STEPS: f32 = 8192.0;

/// In the level's space.
#[derive(Default)]
pub struct Pieces {
    pub drawn: Vec<Part>,
    pub solid: Vec<Part>,
}

/// Pieces in their own space.
pub struct Body {
    parts: Vec<Part>,
    /// The middle of its underside, in the level.
    pub at: Vec3,
    pub size: Vec3,
}

impl Pieces {
    pub fn bounds(&self) -> Bounds {
        bounds_of(self.drawn.iter().chain(&self.solid))
    }

    pub fn is_empty(&self) -> bool {
        self.drawn.is_empty() && self.solid.is_empty()
    }

    pub fn extend(&mut self, other: Self) {
        self.drawn.extend(other.drawn);
        self.solid.extend(other.solid);
    }

    /// Makes what is solid into one surface that nothing catches on.
    pub fn weld(&mut self) {
        // Nobody sees a sheet of floor from below.
        for part in self.drawn.iter_mut().filter(|part| part.mesh.triangles().all(|corners| rise(corners) > 0.0)) {
            Arc::make_mut(&mut part.mesh).two_sided = false;
        }
        let mut surface = Builder::default();
        for part in &self.solid {
            // A floor has one side, and Blender draws a plane that faces down just like one that faces up.
            let upside_down = part.mesh.triangles().all(|corners| rise(corners) < -STEEP);
            for [a, b, c] in part.mesh.triangles() {
                let corners = if upside_down { [a, c, b] } else { [a, b, c] };
                let drop = if rise(corners).abs() < STEEP { WALL_DROP } else { 0.0 };
                surface.face(corners.map(|corner| corner - UP * drop), Colour::WHITE);
            }
        }
        self.solid.truncate(1);
        self.solid.iter_mut().for_each(|part| part.mesh = surface.share());
    }

    /// As something that stands at `turn` radians.
    pub fn body(&self, turn: f32) -> Body {
        let level_from_own = math::rotation(UP, turn);
        let unturn = level_from_own.inverse().to_homogeneous();
        let colliders = self.solid.iter().map(|part| Part { name: model::COLLIDER.to_owned(), ..part.clone() });
        let drawn = self.drawn.iter().map(|part| Part { name: String::new(), ..part.clone() });
        let parts: Vec<_> = drawn.chain(colliders).map(|part| moved(part, &unturn)).collect();
        let bounds = bounds_of(&parts);
        let base = bounds.centre() - UP * bounds.size().y / 2.0;
        let parts: Vec<_> = parts.into_iter().map(|part| moved(part, &Mat4::new_translation(&-base))).collect();
        Body { size: bounds_of(&parts).size(), parts, at: level_from_own * base }
    }
}

impl Body {
    pub fn is_plain_box(&self) -> bool {
        let half = self.size / 2.0;
        let corners = self.parts.iter().flat_map(|part| &part.mesh.vertices).map(|v| Vec3::from(v.at) - UP * half.y);
        let mut seen = [false; 8];
        for corner in corners {
            if (corner.abs() - half).amax() > AT_CORNER {
                return false;
            }
            seen[(0..3).map(|axis| usize::from(corner[axis] > 0.0) << axis).sum::<usize>()] = true;
        }
        seen == [true; 8]
    }

    pub fn as_size(&self) -> Table {
        table([("size", point(self.size))])
    }

    pub fn as_model(&self, name: &str, draft: &mut Draft) -> Result<Table, Error> {
        Ok(table([("model", draft.add_model(name, model::to_glb(&self.parts)?).into())]))
    }
}

/// Such a mesh, a floor tile above all, can be welded to the course, where a stone slides more cleanly than from hull
/// to hull.
pub fn is_its_own_hull(parts: &[Part]) -> bool {
    /// Every corner is tried against every face.
    const MOST_TRIANGLES: usize = 500;
    let triangles: Vec<_> = parts.iter().flat_map(|part| part.mesh.triangles()).take(MOST_TRIANGLES + 1).collect();
    let encloses = |&[a, b, c]: &[Vec3; 3]| {
        let Some(normal) = (b - a).cross(&(c - a)).try_normalize(1e-9) else { return true };
        let heights = || triangles.as_flattened().iter().map(|corner| (corner - a).dot(&normal));
        heights().all(|height| height < AT_CORNER) && heights().any(|height| height < -AT_CORNER)
    };
    triangles.len() <= MOST_TRIANGLES && triangles.iter().all(encloses)
}

/// The upward share of a triangle's unit normal.
fn rise([a, b, c]: [Vec3; 3]) -> f32 {
    (b - a).cross(&(c - a)).try_normalize(0.0).map_or(0.0, |normal| normal.y)
}

/// A mesh with no colour of its own takes the theme's.
fn moved(part: Part, transform: &Mat4) -> Part {
    let Mesh { texture, two_sided, vertices, .. } = &*part.mesh;
    let is_blank = texture.is_none() && vertices.iter().all(|vertex| vertex.colour == Colour::WHITE);
    let mut builder = Builder::default();
    for vertex in &mut builder.append(&part.mesh, transform, Colour::WHITE).vertices {
        vertex.at = vertex.at.map(|at| (at * STEPS).round() / STEPS + 0.0);
        vertex.paint = if is_blank { i8::MAX } else { vertex.paint };
    }
    Part { mesh: Arc::new(Mesh { texture: texture.clone(), two_sided: *two_sided, ..builder.finish() }), ..part }
}
