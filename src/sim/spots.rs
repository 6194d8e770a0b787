//! Finds free, firm places to put people and stones.

use std::f32::consts::TAU;

use rapier3d::prelude::{Collider, ColliderHandle, Pose, QueryFilter, Shape};

use super::crew::{self, STANDING_ROOM};
use super::load::Load;
use super::physics::pose;
use super::stage::Stage;
use super::{State, machine, support};
use crate::math::{self, Placement, UP, Vec3};

/// `middle`, and then points on ever wider rings round it.
fn around(middle: Vec3, spacing: f32) -> impl Iterator<Item = Vec3> {
    const RINGS: usize = 8;
    let ring = move |ring: usize| {
        let count = (6 * ring).max(1);
        (0..count).map(move |i| middle + math::toward(TAU * i as f32 / count as f32) * spacing * ring as f32)
    };
    (0..=RINGS).flat_map(ring)
}

/// Where feet can go, as near to `wanted` as can be: dry, clear of everything, and not at the very edge of a drop.
pub fn for_person(state: &State, stage: &Stage, wanted: Vec3) -> Option<Vec3> {
    const STEP_UP: f32 = 1.0;
    const STEP_DOWN: f32 = 1.5;
    let floor = |at| support::under(&state.physics, stage, at, STEP_UP, STEP_DOWN);
    let shape = crew::shape();
    around(wanted, STANDING_ROOM).find_map(|at| {
        let under = floor(at)?;
        let feet = Vec3::new(at.x, under.height, at.z);
        let safe = under.machine.is_none_or(|machine| !machine::is_treacherous(stage.prop(machine)));
        let inland = [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()].iter().all(|way| floor(feet + way * 0.4).is_some());
        let alone = state.people.iter().all(|other| (other.feet - feet).norm() > STANDING_ROOM * 0.9);
        let dry = machine::depth_of_water(state, stage, feet) < 0.3;
        // A load that was put back this tick is still at its old place in the broad phase.
        let clear = || {
            is_clear(state, stage, &*shape, Pose::from_translation(feet.into()), None)
                && !state.loads.iter().any(|load| load.holds(feet + UP * 0.9, crew::PERSON_RADIUS))
        };
        (safe && inland && alone && dry && !stage.ground.is_solid(feet + UP) && clear()).then_some(feet)
    })
}

/// Where a load can go, as near to `home` as can be. If all is taken it is `home`, and physics makes room.
pub fn for_load(state: &State, stage: &Stage, load: &Load, home: Placement) -> Placement {
    const CLEARANCE: f32 = 0.1;
    let shape = state.physics.colliders[load.collider].shape();
    let mut places = around(home.at, load.radius).map(|at| Placement { at, ..home });
    let free = places.find(|place| {
        let raised = Placement { at: place.at + UP * CLEARANCE, ..*place };
        let firm =
            place.at == home.at || support::under(&state.physics, stage, place.at, 0.0, load.half.y + 0.3).is_some();
        firm && is_clear(state, stage, shape, pose(&raised), Some(load.collider))
    });
    free.unwrap_or(home)
}

fn is_clear(state: &State, stage: &Stage, shape: &dyn Shape, pose: Pose, own: Option<ColliderHandle>) -> bool {
    let counts = |handle, other: &Collider| Some(handle) != own && !stage.tag(other).person && other.is_enabled();
    state.physics.intersect_shape(pose, shape, QueryFilter::new().predicate(&counts)).next().is_none()
}
