//! Pick-ups, which give a power to a whole group.

use crate::level::Prop;
use crate::math::{UP, Vec3};
use crate::sim::{Event, PERSON_HEIGHT, State, Tick, ticks};

/// A pick-up is there again after this long, so that each group can have it and a power that ran out can be renewed.
const RETURN_TICKS: u32 = ticks(2.0);

pub fn run(state: &mut State, tick: &mut Tick, index: usize, prop: &Prop) {
    let Some(grants) = &prop.grants else { return };
    let machine = &mut state.machines[index];
    machine.taken_ticks = machine.taken_ticks.saturating_sub(1);
    if machine.taken_ticks == 0 && machine.powered {
        let lasts = grants.seconds.map_or(u32::MAX, ticks);
        let touches = |feet| machine.holds(feet + UP * PERSON_HEIGHT / 2.0, Vec3::new(0.6, PERSON_HEIGHT / 2.0, 0.6));
        let gains = |group: usize| grants.seconds.is_some() || !state.groups[group].has(grants.power);
        if let Some(person) = state.people.iter().find(|p| p.is_afoot() && gains(p.group) && touches(p.feet)) {
            let left = &mut state.groups[person.group].power_ticks[grants.power as usize];
            (*left, machine.taken_ticks) = (lasts.max(*left), RETURN_TICKS);
            tick.events.push(Event::PickedUp { prop: index as u16, group: person.group as u8 });
        }
    }
    machine.shown.gone = machine.taken_ticks > 0 || !machine.powered;
}
