//! Tops that do something to what is on them: conveyors, crumbling bridges and launch pads.

use super::lob;
use crate::level::{Crumbles, Launches, Prop};
use crate::math::{self, UP};
use crate::sim::physics::Body;
use crate::sim::{Event, PERSON_HEIGHT, State, Tick, ticks};

pub fn run(state: &mut State, tick: &mut Tick, index: usize, prop: &Prop) {
    let machine = &mut state.machines[index];
    let powered = machine.powered;
    if let Some(conveys) = &prop.conveys {
        machine.belt = machine.forward() * conveys.speed * f32::from(powered);
    }
    if let Some(crumbles) = &prop.crumbles {
        crumble(state, tick, index, crumbles);
    }
    if let Some(launches) = prop.launches.as_ref().filter(|_| powered) {
        launch(state, tick, index, launches);
    }
}

fn crumble(state: &mut State, tick: &mut Tick, index: usize, crumbles: &Crumbles) {
    let (after, machine) = (ticks(crumbles.after).max(1), &state.machines[index]);
    // It waits for whatever is falling through it.
    let inside = |middle, half_height: f32| machine.holds(middle, UP * (half_height - 0.1));
    let mended = machine.worn_ticks >= after + ticks(crumbles.returns)
        && !state.people.iter().any(|person| inside(person.feet + UP * PERSON_HEIGHT / 2.0, PERSON_HEIGHT / 2.0))
        && !state.loads.iter().any(|load| load.machine != Some(index) && inside(load.place.at, load.extent(UP)));
    let machine = &mut state.machines[index];
    let wearing = machine.worn_ticks > 0 || (machine.touched && machine.powered);
    machine.worn_ticks = if mended { 0 } else { machine.worn_ticks + u32::from(wearing) };
    machine.set_charge(machine.worn_ticks as f32 / after as f32);
    if machine.worn_ticks == after {
        tick.events.push(Event::Crumbled { prop: index as u16 });
    }
    if machine.worn_ticks == after || mended {
        machine.shown.gone = !mended;
        if let Some(body) = machine.body() {
            state.physics.bodies[body].set_enabled(mended);
        }
    }
}

fn launch(state: &mut State, tick: &mut Tick, index: usize, launches: &Launches) {
    let (machine, Some(to)) = (&state.machines[index], launches.to) else { return };
    let mut launched = false;
    for person in state.people.iter_mut().filter(|p| p.is_afoot() && p.support.is_some() && machine.bears(p.feet)) {
        // People land as they stood, side by side, and not all on one spot.
        let spread = math::flat(person.feet - machine.shown.place.at);
        person.launch(lob(person.feet, to + spread, launches.height));
        launched = true;
    }
    for load in state.loads.iter().filter(|load| load.machine != Some(index) && machine.bears(load.foot())) {
        let body = &mut state.physics.bodies[load.body];
        if body.is_dynamic() && load.velocity.y < 1.0 {
            body.halt();
            body.set_linvel(lob(load.foot(), to, launches.height).into(), true);
            launched = true;
        }
    }
    if launched {
        tick.events.push(Event::Launched { prop: index as u16 });
    }
}
