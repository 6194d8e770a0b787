//! Colliders for the ground, stones and props.

use rapier3d::prelude::{Pose, Ray, SharedShape, TriMeshFlags, Vector};

use super::{Face, Ground};
use crate::level::{Form, Solid};
use crate::math::{self, Placement, Vec3};

pub(super) fn weld(faces: &[Face]) -> Option<SharedShape> {
    let fans =
        faces.iter().flat_map(|face| face.corners[1..].windows(2).map(|edge| [face.corners[0], edge[0], edge[1]]));
    mesh(fans.collect())
}

/// Without these flags a sliding stone stops dead at the edge between two level triangles.
fn mesh(triangles: Vec<[Vec3; 3]>) -> Option<SharedShape> {
    let indices = (0..triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let corners = triangles.into_iter().flatten().map(Vector::from).collect();
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    SharedShape::trimesh_with_flags(corners, indices, flags).ok()
}

pub fn shape_of(solid: &Solid) -> SharedShape {
    let half = solid.size / 2.0;
    let hull = |points: Vec<Vec3>| super::hull(&points.into_iter().map(Vector::from).collect::<Vec<_>>());
    let shape = match solid.form {
        Form::Box => None,
        Form::Ball => Some(SharedShape::ball(half.y)),
        Form::Cylinder => Some(SharedShape::cylinder(half.y, half.x)),
        Form::Log => {
            let lying = Pose::from_rotation(math::rotation(Vec3::z(), std::f32::consts::FRAC_PI_2).into());
            Some(SharedShape::compound(vec![(lying, SharedShape::cylinder(half.x, half.y))]))
        }
        Form::Wedge => {
            let ends = [-1.0_f32, 1.0].map(|x| [[x, -1.0, 1.0], [x, -1.0, -1.0], [x, 1.0, -1.0]]);
            hull(ends.as_flattened().iter().map(|&corner| half.component_mul(&Vec3::from(corner))).collect())
        }
        Form::Hull => hull(solid.triangles().into_flattened()).map(braced),
        Form::Mesh => mesh(solid.triangles()),
    };
    shape.unwrap_or_else(|| SharedShape::cuboid(half.x, half.y, half.z))
}

/// Against a mesh, parry uses only the first four corners of a hull's face, so a hexagonal stone would sink on one side.
/// The rest of each such face is given as the bases of pyramids inside the hull.
fn braced(shape: SharedShape) -> SharedShape {
    let Some(hull) = shape.as_convex_polyhedron() else { return shape };
    let middle = hull.points().iter().sum::<Vector>() / hull.points().len() as f32;
    let mut parts = vec![(Pose::IDENTITY, shape.clone())];
    for face in hull.faces() {
        let corners =
            &hull.vertices_adj_to_face()[face.first_vertex_or_edge as usize..][..face.num_vertices_or_edges as usize];
        for first in (3..corners.len() - 1).step_by(2) {
            let base = corners[first..].iter().take(3).chain(&corners[..1]).map(|&i| hull.points()[i as usize]);
            parts.extend(super::hull(&base.chain([middle]).collect::<Vec<_>>()).map(|part| (Pose::IDENTITY, part)));
        }
    }
    if parts.len() > 1 { SharedShape::compound(parts) } else { shape }
}

/// A collider's shape, for those who ask about it with no physics running.
#[derive(Clone)]
pub struct Probe(SharedShape);

impl Probe {
    pub fn of(solid: &Solid) -> Self {
        Self(shape_of(solid))
    }

    pub fn of_ground(ground: &Ground) -> Option<Self> {
        ground.collider().cloned().map(Self)
    }

    /// How far along a unit vector a ray meets it, and the normal there. From inside it is 0.
    pub fn cast(&self, place: &Placement, from: Vec3, way: Vec3, reach: f32) -> Option<(f32, Vec3)> {
        let ray = Ray::new(place.local_from_world(from).into(), (place.rotation.inverse() * way).into());
        let hit = self.0.cast_local_ray_and_get_normal(&ray, reach, true)?;
        Some((hit.time_of_impact, place.rotation * Vec3::from(hit.normal)))
    }

    pub fn distance(&self, place: &Placement, point: Vec3) -> f32 {
        self.0.distance_to_local_point(place.local_from_world(point).into(), true)
    }
}
