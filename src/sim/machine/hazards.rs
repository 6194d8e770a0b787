//! Props that throw people back, and loose ones that come back for more.

use crate::level::Prop;
use crate::math::{self, UP, Vec3};
use crate::sim::load::{self, LOST_TICKS};
use crate::sim::physics::Body;
use crate::sim::{Event, PERSON_HEIGHT, PERSON_RADIUS, State, Tick, crew, ticks};

/// The rise of a knock for each m/s along the ground.
pub const KNOCK_LIFT: f32 = 0.55;
/// A loose prop that is slower than this many m/s is harmless.
const HARMLESS: f32 = 1.5;

pub fn run(state: &mut State, tick: &mut Tick, index: usize, prop: &Prop) {
    let armed = state.machines[index].powered && !state.machines[index].shown.gone;
    if let Some(knocks) = prop.knocks.as_ref().filter(|_| armed) {
        for person in 0..state.people.len() {
            if let Some(way) = blow(state, index, prop, state.people[person].feet + UP * PERSON_HEIGHT / 2.0) {
                crew::knock(state, tick, person, (way + UP * KNOCK_LIFT) * knocks.speed);
            }
        }
    }
    if let (Some(loose), Some(load)) = (&prop.loose, tick.stage.wiring[index].load) {
        let machine = &mut state.machines[index];
        machine.loose_ticks += u32::from(machine.powered);
        if state.loads[load].lost >= LOST_TICKS || loose.every.is_some_and(|every| machine.loose_ticks >= ticks(every))
        {
            machine.loose_ticks = 0;
            load::send_home(state, tick.stage, load);
            tick.events.push(Event::PropReturned { prop: index as u16 });
            crew::make_way_for(state, tick, load, false);
        }
    }
}

/// The way in which a machine throws someone whose middle is at `chest`, if it touches them.
fn blow(state: &State, index: usize, prop: &Prop, chest: Vec3) -> Option<Vec3> {
    let machine = &state.machines[index];
    let reach = PERSON_RADIUS + 0.1;
    if !machine.holds(chest, Vec3::repeat(PERSON_HEIGHT / 2.0)) {
        return None;
    }
    let Some((body, collider)) = machine.handles else { return math::flat_unit(chest - machine.shown.place.at) };
    let (collider, velocity) = (&state.physics.colliders[collider], state.physics.bodies[body].velocity_at(chest));
    let gap = |rise: f32| {
        let point = chest + UP * rise;
        point - Vec3::from(collider.shape().project_point(collider.position(), point.into(), true).point)
    };
    let away = [-0.4, 0.0, 0.4].map(gap).into_iter().find(|away| away.norm() < reach)?;
    let out = math::flat_unit(away).unwrap_or_default();
    let harmless = prop.loose.is_some() && velocity.dot(&out) < HARMLESS;
    // Mostly the way that it is going, so that a glancing blow still sweeps them off.
    let sweep = math::capped(math::flat(velocity) / 2.0, 2.0) * f32::from(velocity.dot(&out) >= 0.0);
    math::flat_unit(out + sweep).filter(|_| !harmless)
}
