//! Props that follow a set motion: lifts, ferries, gates, turntables and swinging logs.

use std::f32::consts::TAU;

use crate::level::{Moves, Prop};
use crate::math::{self, Placement, UP, Vec3};
use crate::sim::physics::pose;
use crate::sim::{DT, State, ticks};

/// In m/s². It is half of what friction holds, so that a stone rides without slipping.
const ACCELERATION: f32 = 2.2;
/// Seconds that a turntable takes to come up to speed.
const SPIN_UP: f32 = 1.0;

#[derive(Clone, Default)]
pub struct Motion {
    /// Metres along the path, and their rate.
    travelled: f32,
    speed: f32,
    returning: bool,
    paused_ticks: u32,
    /// The turntable's angle, and its share of full speed.
    angle: f32,
    spinning: f32,
    swung_ticks: u32,
}

pub fn run(state: &mut State, index: usize, prop: &Prop) {
    if !prop.is_driven() {
        return;
    }
    let machine = &mut state.machines[index];
    let (motion, powered, mut place) = (&mut machine.motion, machine.powered, machine.start);
    if let Some(moves) = &prop.moves {
        let gate = !moves.shuttle && prop.when.len() + prop.unless.len() > 0;
        travel(motion, prop.at, moves, gate, powered);
        place.at += point_along(prop.at, moves, motion.travelled) - prop.at;
    }
    if let Some(spins) = &prop.spins {
        motion.spinning += (f32::from(powered) - motion.spinning).clamp(-DT / SPIN_UP, DT / SPIN_UP);
        motion.angle = math::wrap(motion.angle + spins.speed.to_radians() * motion.spinning * DT);
        place.rotation = math::rotation(UP, motion.angle) * place.rotation;
    }
    if let Some(swings) = &prop.swings {
        motion.swung_ticks += u32::from(powered);
        let phase = (motion.swung_ticks as f32 * DT + swings.phase) / swings.period;
        let axis = math::rotation(UP, prop.turn.to_radians() + motion.angle) * Vec3::z();
        let swing = math::rotation(axis, swings.angle.to_radians() * math::sin(TAU * phase.fract()));
        let rope = UP * swings.rope;
        place = Placement { at: place.at + rope - swing * rope, rotation: swing * place.rotation };
    }
    drive(state, index, place);
}

/// Takes a machine to a place during this tick. On the first tick it is simply there, as a swing in mid-phase must be.
pub fn drive(state: &mut State, index: usize, place: Placement) {
    let machine = &mut state.machines[index];
    machine.shown.place = place;
    if let Some(body) = machine.body().map(|body| &mut state.physics.bodies[body]) {
        if state.clock == 0 {
            body.set_position(pose(&place), true);
        }
        // Rapier takes the way from a quaternion to its negative, which is the same rotation, for a whole turn in one tick.
        let mut next = pose(&place);
        next.rotation *= next.rotation.dot(*body.rotation()).signum();
        body.set_next_kinematic_position(next);
    }
}

/// Each leg's start, and the way from there to its end.
fn legs(start: Vec3, moves: &Moves) -> impl Iterator<Item = (Vec3, Vec3)> {
    std::iter::once(start).chain(moves.path.iter().copied()).zip(&moves.path).map(|(from, to)| (from, to - from))
}

/// It stops at each corner, or its load would slide off there.
fn travel(motion: &mut Motion, start: Vec3, moves: &Moves, gate: bool, powered: bool) {
    let corners = || {
        legs(start, moves).scan(0.0, |length, (_, leg)| {
            *length += leg.norm();
            Some(*length)
        })
    };
    let length = corners().last().unwrap_or(0.0);
    if gate {
        motion.returning = !powered;
    } else if motion.travelled == if motion.returning { 0.0 } else { length } {
        (motion.returning, motion.paused_ticks) = (!motion.returning, 0);
    }
    motion.paused_ticks = motion.paused_ticks.saturating_add(u32::from(powered));
    let waiting = !gate && (!powered || motion.paused_ticks < ticks(moves.pause));
    let stop = match motion.returning {
        true => corners().take_while(|&corner| corner < motion.travelled).last().unwrap_or(0.0),
        false => corners().find(|&corner| corner > motion.travelled).unwrap_or(length),
    };
    let left = stop - motion.travelled;
    let wanted = if waiting { 0.0 } else { (2.0 * ACCELERATION * left.abs()).sqrt().min(moves.speed) };
    // Braking is allowed a little more, since each tick's speed is a tick behind the curve that it follows.
    let most = ACCELERATION * DT * if wanted < motion.speed.abs() { 1.3 } else { 1.0 };
    motion.speed += (wanted * left.signum() - motion.speed).clamp(-most, most);
    if motion.speed * left >= 0.0 && (motion.speed * DT).abs() >= left.abs() {
        (motion.travelled, motion.speed) = (stop, 0.0);
    } else {
        motion.travelled = (motion.travelled + motion.speed * DT).clamp(0.0, length);
    }
}

fn point_along(start: Vec3, moves: &Moves, mut distance: f32) -> Vec3 {
    for (from, leg) in legs(start, moves) {
        if distance < leg.norm() {
            return from + leg * (distance / leg.norm());
        }
        distance -= leg.norm();
    }
    moves.path.last().copied().unwrap_or(start)
}
