//! Pans that hang from the two ends of a rope over a pulley.

use super::{PEOPLE_PER_HAND, motion, weight_on};
use crate::level::Prop;
use crate::math::{Placement, UP};
use crate::sim::{DT, GRAVITY, State, Tick};

/// The pulley's drag, per second. The steady speed is the acceleration over this.
const DRAG: f32 = 3.0;
/// The most speed, in m/s, and the m/s² with which a pan slows for the end of its travel, so as not to toss its load.
const TOP_SPEED: f32 = 2.5;
const BRAKING: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Sinking {
    depth: f32,
    speed: f32,
}

pub fn run(state: &mut State, tick: &Tick, index: usize, prop: &Prop) {
    let Some(hangs) = &prop.hangs else { return };
    let partner = tick.stage.wiring[index].partner;
    let other = partner.and_then(|partner| Some((partner, tick.stage.prop(partner).hangs.as_ref()?)));
    match other {
        // The first of a pair works out the motion of both.
        Some((first, _)) if first < index => {
            let Sinking { depth, speed } = state.machines[first].sinking;
            state.machines[index].sinking = Sinking { depth: -depth, speed: -speed };
        }
        _ => {
            let own = hangs.hands * PEOPLE_PER_HAND;
            let (here, there, down, up) = match other {
                Some((other, pan)) => {
                    let there = pan.hands * PEOPLE_PER_HAND + weight_on(state, other);
                    (own + weight_on(state, index), there, hangs.down.min(pan.up), hangs.up.min(pan.down))
                }
                None => (weight_on(state, index), own, hangs.down, hangs.up),
            };
            let machine = &mut state.machines[index];
            let Sinking { depth, speed } = &mut machine.sinking;
            let pull = if machine.powered { GRAVITY * (here - there) / (here + there) } else { 0.0 };
            let most = |room: f32| (2.0 * BRAKING * room.max(0.0)).sqrt().min(TOP_SPEED);
            *speed = (*speed + (pull - DRAG * *speed) * DT).clamp(-most(up + *depth), most(down - *depth));
            *depth = (*depth + *speed * DT).clamp(-up, down);
        }
    }
    let machine = &state.machines[index];
    motion::drive(state, index, Placement { at: machine.start.at - UP * machine.sinking.depth, ..machine.start });
}
