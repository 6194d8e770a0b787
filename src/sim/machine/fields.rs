//! Boxes full of wind or water.

use crate::level::Prop;
use crate::math::{self, UP, Vec3};
use crate::sim::physics::Body;
use crate::sim::stage::Stage;
use crate::sim::{GRAVITY, PERSON_HEIGHT, State};

/// Newtons for each square metre and (m/s)² of wind. At the usual speed a block feels about one hand.
const WIND_PRESSURE: f32 = 55.0;
/// In kg/m³.
const WATER_DENSITY: f32 = 1000.0;
/// The stiffest that floating can be, in m/s² for each metre sunk. Any stiffer would be unstable at this tick rate.
const STIFFEST: f32 = 900.0;
/// Per second: how fast water stills bobbing, and brings a float to the speed of the current.
const BOB_DRAG: f32 = 30.0;
const FLOW_DRAG: f32 = 4.0;

pub fn run(state: &mut State, index: usize, prop: &Prop) {
    let flow = |state: &State, speed: f32| {
        let machine = &state.machines[index];
        machine.forward() * speed * f32::from(machine.powered)
    };
    if let Some(blows) = &prop.blows {
        blow(state, index, flow(state, blows.speed));
    }
    if let Some(water) = &prop.water {
        float(state, index, math::flat(flow(state, water.current)));
    }
}

fn blow(state: &mut State, index: usize, wind: Vec3) {
    let (machine, Some(way)) = (&state.machines[index], wind.try_normalize(1e-3)) else { return };
    let inside = |point| machine.holds(point, Vec3::zeros());
    for person in state.people.iter_mut().filter(|person| inside(person.feet + UP * PERSON_HEIGHT / 2.0)) {
        person.wind += wind;
    }
    for load in state.loads.iter().filter(|load| inside(load.place.at)) {
        let area = 4.0 * load.half.product() / load.extent(way);
        let force = way * WIND_PRESSURE * area * wind.norm() * (wind - load.velocity).dot(&way);
        let body = &mut state.physics.bodies[load.body];
        body.add_force(math::capped(force, body.mass() * 4.0 * GRAVITY).into(), true);
    }
}

/// Buoys each loose prop at four points, placed so that they resist tipping as its whole waterline would.
fn float(state: &mut State, index: usize, current: Vec3) {
    const SPREAD: f32 = 0.577;
    let machine = &state.machines[index];
    let surface = machine.shown.place.at.y + machine.half.y;
    for load in state.loads.iter().filter(|load| load.machine.is_some() && machine.holds(load.foot(), Vec3::zeros())) {
        let body = &mut state.physics.bodies[load.body];
        let (mass, height) = (body.mass() / 4.0, 2.0 * load.half.y);
        let displaced = WATER_DENSITY * GRAVITY * load.half.x * load.half.z;
        // However heavy it is, it floats at most half sunk.
        let stiffness = displaced.min(mass * STIFFEST).max(2.0 * mass * GRAVITY / height);
        for [x, z] in [[-SPREAD, -SPREAD], [SPREAD, -SPREAD], [-SPREAD, SPREAD], [SPREAD, SPREAD]] {
            let point = load.place.world_from_local(load.half.component_mul(&Vec3::new(x, 0.0, z)));
            let (sunk, velocity) = ((surface - point.y + load.half.y).clamp(0.0, height), body.velocity_at(point));
            if sunk > 0.0 {
                let drag = (current - math::flat(velocity)) * FLOW_DRAG - UP * velocity.y * BOB_DRAG;
                body.add_force_at_point((UP * stiffness * sunk + drag * mass).into(), point.into(), true);
            }
        }
    }
}

/// How far under water a point is, or 0.
pub fn depth_of_water(state: &State, stage: &Stage, point: Vec3) -> f32 {
    let pools = stage.pools.iter().map(|&index| &state.machines[index]).filter(|pool| pool.holds(point, UP * 0.05));
    pools.map(|pool| pool.shown.place.at.y + pool.half.y - point.y).fold(0.0, f32::max)
}
