//! The ram cart, which a group rides and steers like a tank.

use super::switches::claims_action;
use crate::level::{Cart, Prop};
use crate::math::{self, UP, Vec3};
use crate::sim::crew::{self, HAND_FORCE};
use crate::sim::physics::Body;
use crate::sim::{DT, Event, State, Tick};

pub const CART_MASS: f32 = 1500.0;
/// Radians a second at full lock, and the most that they change in a second.
const TURN: (f32, f32) = (1.9, 12.0);
const REVERSE: f32 = 0.5;
/// The m/s² with which its wheels resist sliding sideways, and its brake holds.
const GRIP: f32 = 20.0;
/// Metres between riders.
const SEAT: f32 = 0.6;

pub fn run(state: &mut State, tick: &mut Tick, index: usize, prop: &Prop) {
    let (Some(cart), Some(body)) = (&prop.cart, state.machines[index].body()) else { return };
    let place = state.machines[index].shown.place;
    let overturned = (place.rotation * UP).y < 0.3 && state.physics.bodies[body].velocity().y.abs() < 0.1;
    let wrecked =
        overturned || place.at.y < tick.stage.abyss || super::depth_of_water(state, tick.stage, place.at) > 0.0;
    let driver = state.groups.iter().position(|group| group.cart == Some(index));
    if wrecked {
        let machine = &mut state.machines[index];
        state.physics.bodies[body].teleport(&machine.start);
        machine.shown.place = machine.start;
        tick.events.push(Event::PropReturned { prop: index as u16 });
    }
    match driver {
        Some(group) if std::mem::take(&mut tick.pressed.groups[group].action) || wrecked => {
            alight(state, tick, index, group)
        }
        Some(_) => {}
        None => board(state, tick, index),
    }
    let stick = driver.filter(|_| state.machines[index].powered).map(|group| tick.input.groups[group].stick());
    let [steer, throttle] = stick.unwrap_or_default().into();
    drive(state, index, cart, steer, throttle);
    state.machines[index].shown.on = driver.is_some();
}

fn board(state: &mut State, tick: &mut Tick, index: usize) {
    let Some(group) = (0..state.groups.len()).find(|&group| claims_action(state, tick, index, group)) else { return };
    state.groups[group].cart = Some(index);
    for person in state.groups[group].members.clone() {
        let rider = &mut state.people[person];
        rider.ride();
        state.physics.bodies[rider.body].set_enabled(false);
        tick.events.push(Event::Returned { person: person as u8 });
    }
}

fn alight(state: &mut State, tick: &mut Tick, index: usize, group: usize) {
    state.groups[group].cart = None;
    let machine = &state.machines[index];
    let behind = machine.shown.place.at - machine.forward() * (machine.half.z + 0.8) - UP * machine.half.y;
    state.groups[group].members.clone().for_each(|person| crew::stand_near(state, tick, person, behind));
}

fn drive(state: &mut State, index: usize, cart: &Cart, steer: f32, throttle: f32) {
    let (machine, physics) = (&state.machines[index], &mut state.physics);
    let Some((body, collider)) = machine.handles else { return };
    let Some((under, _)) = physics.touching(collider).find(|(_, push)| push.y > 0.5) else { return };
    let under =
        physics.colliders[under].parent().map(|under| physics.bodies[under].velocity_at(machine.shown.place.at));
    let (forward, up) = (machine.forward(), machine.shown.place.rotation * UP);
    let body = &mut physics.bodies[body];
    let (right, velocity) = (forward.cross(&up), body.velocity() - under.unwrap_or_default());
    let wanted = cart.speed * throttle * if throttle < 0.0 { REVERSE } else { 1.0 };
    let most = if throttle == 0.0 { GRIP } else { cart.hands * HAND_FORCE / CART_MASS } * DT;
    let ahead = (wanted - velocity.dot(&forward)).clamp(-most, most);
    let aside = (-velocity.dot(&right)).clamp(-GRIP * DT, GRIP * DT);
    let turn = (-steer * TURN.0 - body.spin().dot(&up)).clamp(-TURN.1 * DT, TURN.1 * DT);
    body.apply_impulse(((forward * ahead + right * aside) * CART_MASS).into(), true);
    body.set_angvel((body.spin() + up * turn).into(), true);
}

/// Puts the riders on top, two abreast.
pub fn seat_riders(state: &mut State, index: usize) {
    let Some(group) = state.groups.iter().find(|group| group.cart == Some(index)) else { return };
    let (machine, riders) = (&state.machines[index], &mut state.people[group.members.clone()]);
    let (abreast, rows) = (riders.len().min(2), riders.len().div_ceil(2));
    for (seat, rider) in riders.iter_mut().enumerate() {
        let across = ((seat % 2) as f32 - (abreast - 1) as f32 / 2.0) * SEAT;
        let along = ((seat / 2) as f32 - (rows - 1) as f32 / 2.0) * SEAT.min(2.0 * machine.half.z / rows as f32);
        rider.feet = machine.shown.place.world_from_local(Vec3::new(across, machine.half.y, along));
        rider.heading = math::heading(machine.forward());
    }
}
