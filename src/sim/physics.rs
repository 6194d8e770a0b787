//! Rapier as a value that can be cloned, and its bodies in our own vectors.

use std::ops::{Deref, DerefMut};

use rapier3d::prelude::*;

use crate::math::{self, Placement, UP, Vec3};

pub struct Physics(pub PhysicsWorld);

/// The pipelines hold only scratch memory, so a clone with fresh ones goes on bit for bit.
impl Clone for Physics {
    fn clone(&self) -> Self {
        Self(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            impulse_joints: self.impulse_joints.clone(),
            ..PhysicsWorld::default()
        })
    }
}

impl Deref for Physics {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl DerefMut for Physics {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}

impl Physics {
    /// The colliders that press on this one, each with the direction in which it does.
    pub fn touching(&self, own: ColliderHandle) -> impl Iterator<Item = (ColliderHandle, Vec3)> {
        self.contact_pairs_with(own).flat_map(move |pair| {
            let (other, sign) = if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
            let pressing = pair.solver_manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty());
            pressing.map(move |manifold| (other, Vec3::from(manifold.data.normal) * sign))
        })
    }
}

pub fn pose(place: &Placement) -> Pose {
    Pose::from_parts(place.at.into(), place.rotation.into())
}

pub fn placement(pose: &Pose) -> Placement {
    Placement { at: pose.translation.into(), rotation: pose.rotation.into() }
}

pub trait Body {
    fn at(&self) -> Vec3;
    fn velocity(&self) -> Vec3;
    fn spin(&self) -> Vec3;
    fn velocity_at(&self, point: Vec3) -> Vec3;
    /// How a point is carried over the ground, leaving out any rolling.
    fn drift_at(&self, point: Vec3) -> Vec3;
    /// Puts it somewhere else, at rest.
    fn teleport(&mut self, place: &Placement);
    fn halt(&mut self);
}

impl Body for RigidBody {
    fn at(&self) -> Vec3 {
        self.translation().into()
    }

    fn velocity(&self) -> Vec3 {
        self.linvel().into()
    }

    fn spin(&self) -> Vec3 {
        self.angvel().into()
    }

    fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity_at_point(point.into()).into()
    }

    fn drift_at(&self, point: Vec3) -> Vec3 {
        math::flat(self.velocity()) + (UP * self.spin().y).cross(&(point - self.at()))
    }

    fn teleport(&mut self, place: &Placement) {
        self.set_position(pose(place), true);
        self.halt();
    }

    fn halt(&mut self) {
        self.set_linvel(Vector::ZERO, true);
        self.set_angvel(Vector::ZERO, true);
    }
}
