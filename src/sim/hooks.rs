//! Changes to contacts inside Rapier's step: lips are let through, and conveyors drag.

use rapier3d::prelude::*;

use super::machine::Machine;
use super::stage::Stage;

/// A sliding load rides over an edge that stands less than this many metres above its underside. Without that it would
/// stop dead at every join of ground, lift, bridge and stone, however level they are.
const LIP: f32 = 0.06;
/// A contact whose normal rises less than this is side-on.
const SIDE_ON: f32 = 0.5;

pub struct Hooks<'a> {
    pub stage: &'a Stage,
    pub machines: &'a [Machine],
}

impl PhysicsHooks for Hooks<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let sides =
            [(context.collider1, 1.0), (context.collider2, -1.0)].map(|(at, sign)| (&context.colliders[at], sign));
        let Some(contact) = context.rigid_mut() else { return };
        for (collider, sign) in sides {
            let tag = self.stage.tag(collider);
            if let Some(half) = tag.slider.filter(|_| contact.normal.y.abs() < SIDE_ON) {
                let points = contact.solver_contacts.iter().map(|point| point.anchor1);
                if all_at_underside(collider.position(), half.into(), points) {
                    contact.solver_contacts.clear();
                }
            }
            if let Some(machine) = tag.machine {
                let belt = Vector::from(self.machines[machine].belt) * sign;
                contact.solver_contacts.iter_mut().for_each(|point| point.tangent_velocity += belt);
            }
        }
    }
}

/// The underside is whichever face is lowest, so this holds for a toppled stone too.
fn all_at_underside(pose: &Pose, half: Vector, mut points: impl Iterator<Item = Vector>) -> bool {
    let up = pose.rotation.inverse() * Vector::Y;
    let axis = up.abs().max_position();
    points.all(|point| pose.inverse_transform_point(point)[axis] * up[axis].signum() < LIP - half[axis])
}
