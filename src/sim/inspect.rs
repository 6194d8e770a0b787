//! Ways into a world for those who test it: its colliders and contacts as lines and points, and a stone to throw.

use rapier3d::prelude::{Pose, Shape, TypedShape};

use super::World;
use crate::math::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub at: Vec3,
    pub normal: Vec3,
}

impl World {
    /// The edges of the colliders that come within `radius` of a point.
    pub fn outlines(&self, around: Vec3, radius: f32) -> Vec<[Vec3; 2]> {
        let mut lines = Vec::new();
        for (_, collider) in self.state.physics.all_colliders().filter(|(_, collider)| collider.is_enabled()) {
            outline(collider.shape(), collider.position(), &mut lines);
        }
        lines.retain(|[a, b]| ((a + b) / 2.0 - around).norm() < radius + (a - b).norm() / 2.0);
        lines
    }

    /// Gives a stone a velocity, to measure how it slides. No recording holds this, so play never calls it.
    pub fn throw_stone(&mut self, stone: usize, velocity: Vec3) {
        self.state.physics.bodies[self.state.loads[stone].body].set_linvel(velocity.into(), true);
    }

    /// The contacts that the last step solved.
    pub fn contacts(&self) -> Vec<Contact> {
        let physics = &self.state.physics;
        let manifolds = physics.contact_pairs().flat_map(|pair| pair.solver_manifolds());
        let contacts = manifolds.flat_map(|manifold| {
            manifold.data.solver_contacts.iter().map(|point| Contact {
                at: manifold.data.solver_contact_world_points(point, &physics.bodies).0.into(),
                normal: manifold.data.normal.into(),
            })
        });
        contacts.collect()
    }
}

fn outline(shape: &dyn Shape, pose: &Pose, lines: &mut Vec<[Vec3; 2]>) {
    const SEGMENTS: u32 = 16;
    let edges_of = |triangles: &[[u32; 3]]| triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    let (points, edges) = match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
        TypedShape::Ball(ball) => ball.to_outline(SEGMENTS),
        TypedShape::Capsule(capsule) => capsule.to_outline(SEGMENTS),
        TypedShape::Cylinder(cylinder) => cylinder.to_outline(SEGMENTS),
        TypedShape::ConvexPolyhedron(hull) => {
            (hull.points().to_vec(), hull.edges().iter().map(|edge| edge.vertices).collect())
        }
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), edges_of(mesh.indices())),
        TypedShape::Compound(compound) => {
            return compound.shapes().iter().for_each(|(part, shape)| outline(&**shape, &(pose * part), lines));
        }
        _ => return,
    };
    lines.extend(edges.iter().map(|edge: &[u32; 2]| edge.map(|end| Vec3::from(pose * points[end as usize]))));
}
