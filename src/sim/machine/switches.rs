//! Plates, levers and timers, and the wires from them to other machines.

use super::weight_on;
use crate::level::{Level, Prop};
use crate::math::{UP, Vec3};
use crate::sim::{Event, State, Tick, ticks};

/// Metres from a lever's box within which it can be worked.
const ARMS_REACH: f32 = 1.4;
/// A plate stays down this long, so that a shuffle on it does not rattle a gate.
const PLATE_TICKS: u32 = ticks(0.25);

/// A machine's names, looked up.
pub struct Wiring {
    /// Its place in `Level::props`.
    pub prop: usize,
    /// Each signal, and whether it must be on or off for the machine to run.
    needs: Vec<(Signal, bool)>,
    /// The machine on the other end of its rope.
    pub partner: Option<usize>,
    /// The load that it also is.
    pub load: Option<usize>,
}

#[derive(Clone, Copy)]
enum Signal {
    Switch(usize),
    StoneSet(usize),
}

#[derive(Clone, Copy, Default)]
pub struct Switch {
    on: bool,
    /// Until it goes off by itself.
    ticks_left: u32,
}

impl Wiring {
    pub fn all(level: &Level) -> Vec<Self> {
        let props: Vec<_> = level.live_props().map(|(index, _)| index).collect();
        let names = level.names();
        let machine = |name: &String| props.binary_search(&names.prop(name)?).ok();
        let signal = |name| machine(name).map(Signal::Switch).or_else(|| names.stone(name).map(Signal::StoneSet));
        let mut loads = level.stones.len()..;
        let mut all: Vec<_> = level
            .live_props()
            .map(|(index, prop)| {
                let wires =
                    prop.when.iter().map(|name| (name, true)).chain(prop.unless.iter().map(|name| (name, false)));
                Self {
                    prop: index,
                    needs: wires.filter_map(|(name, on)| Some((signal(name)?, on))).collect(),
                    partner: prop.hangs.as_ref().and_then(|hangs| machine(hangs.against.as_ref()?)),
                    load: prop.loose.as_ref().and_then(|_| loads.next()),
                }
            })
            .collect();
        for index in 0..all.len() {
            if let Some(partner) = all[index].partner {
                all[partner].partner.get_or_insert(index);
            }
        }
        all
    }
}

pub fn run(state: &mut State, tick: &mut Tick, index: usize, prop: &Prop) {
    let powered = tick.stage.wiring[index].needs.iter().all(|&(signal, wanted)| match signal {
        Signal::Switch(machine) => state.machines[machine].switch.on == wanted,
        Signal::StoneSet(stone) => state.stones.each[stone].set == wanted,
    });
    state.machines[index].powered = powered;
    if !prop.is_switch() {
        state.machines[index].shown.on = powered;
        return;
    }
    let weight = prop.plate.as_ref().map(|plate| weight_on(state, index) / plate.weight);
    let worked = prop.lever.is_some()
        && powered
        && (0..state.groups.len()).any(|group| claims_action(state, tick, index, group));
    let machine = &mut state.machines[index];
    let (was, mut switch) = (machine.switch.on, machine.switch);
    switch.on &= switch.ticks_left != 1;
    switch.ticks_left = switch.ticks_left.saturating_sub(1);
    if let Some(share) = weight {
        machine.set_charge(share);
        if share >= 1.0 && powered {
            switch = Switch { on: true, ticks_left: PLATE_TICKS };
        }
    }
    if let Some(lever) = &prop.lever {
        let span = lever.seconds.map_or(0, ticks);
        if worked {
            // Working a timed lever again winds it up again.
            switch = Switch { on: !was || span > 0, ticks_left: span };
        }
        machine.set_charge(if switch.ticks_left > 0 { 1.0 - switch.ticks_left as f32 / span as f32 } else { 0.0 });
    }
    if let Some(timer) = &prop.timer {
        let (on, off) = (ticks(timer.on), ticks(timer.off));
        let phase = state.clock % (on + off);
        switch.on = phase < on && powered;
        machine.set_charge(if phase < on { phase as f32 / on as f32 } else { (phase - on) as f32 / off as f32 });
    }
    if switch.on != was {
        tick.events.push(Event::Switched { prop: index as u16, on: switch.on });
    }
    (machine.shown.on, machine.switch) = (switch.on, switch);
}

/// Whether a group has just pressed its action button beside a machine. If so, nothing else answers that press.
pub fn claims_action(state: &State, tick: &mut Tick, index: usize, group: usize) -> bool {
    let mut people = state.people[state.groups[group].members.clone()].iter().filter(|person| person.is_afoot());
    let pressed = &mut tick.pressed.groups[group].action;
    let claimed =
        *pressed && people.any(|person| state.machines[index].holds(person.feet + UP * 0.5, Vec3::repeat(ARMS_REACH)));
    *pressed &= !claimed;
    claimed
}
