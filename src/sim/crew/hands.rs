//! The forces that hands put on a load.
//!
//! Hands press as hard as it takes to bring the load up to their pace, and no harder than they can. Spread evenly on a
//! face, they take it where the stick points. Gathered at one end, they put half their pace into turning it.
//!
//! The turn is a torque of its own. Rapier's friction resists twisting as strongly while a body slides as at rest, which
//! real friction does not, so a force that was merely off centre would never turn a stone that it could move.

use super::Group;
use super::grip::Grip;
use crate::level::Power;
use crate::math::{self, UP, Vec3};
use crate::sim::physics::Body;
use crate::sim::{DT, State, Tick};

/// The most that one person can push with, in newtons.
pub const HAND_FORCE: f32 = 3000.0;
/// Pace in m/s with just enough hands, and the most with many more.
const PACE: f32 = 2.4;
const TOP_PACE: f32 = 3.4;
/// The pace starts here and grows at this many m/s². That is what makes a tap a nudge, and a stone feel heavy.
const FIRST_PACE: f32 = 0.25;
const PACE_GAIN: f32 = 2.4;
/// When pushing at one end: the share of the pace that is kept, and the share of that which moves the load along.
const TURNING: (f32, f32) = (0.5, 0.5);
/// When pulling: the shares of the pace and of the force.
const PULLING: (f32, f32) = (0.55, 0.9);
/// Seconds in which hands try to make up a lack of speed. Under two ticks they would overshoot.
const RESPONSE: f32 = 2.0 * DT;
/// The lack of speed at which they just match ordinary friction. It is added to the pace, so that the pace is reached.
const SLIP: f32 = 0.15;
/// The most sideways force for each newton of push.
const PALM_FRICTION: f32 = 1.5;
/// Hands go no higher above the feet. A tall stone whose foot is caught is toppled from there.
const SHOULDER: f32 = 1.25;

pub fn push(state: &mut State, tick: &Tick) {
    state.loads.iter_mut().for_each(|load| load.hands = 0);
    for group in &state.groups {
        if let Some(grip) = group.grip {
            state.loads[grip.load].hands += hands_on(state, group);
        }
    }
    for index in 0..state.groups.len() {
        let group = &state.groups[index];
        let at_work = state.people[group.members.clone()].iter().find(|person| person.is_at_work());
        let (Some(mut grip), Some(person)) = (group.grip, at_work) else { continue };
        let under = person.support.and_then(|under| under.body).map(|body| &state.physics.bodies[body]);
        let footing = Footing {
            height: person.feet.y,
            velocity: math::flat(person.carried - person.wind),
            spin: under.map_or(0.0, |body| body.spin().y),
        };
        grip.pace = pace(state, &grip, &footing, tick.input.groups[index].way().norm());
        press(state, hands_on(state, group).into(), &grip, &footing);
        state.groups[index].grip = Some(grip);
    }
}

/// What a group stands on. Its pace is relative to that.
struct Footing {
    height: f32,
    velocity: Vec3,
    spin: f32,
}

fn hands_on(state: &State, group: &Group) -> u8 {
    let people = state.people[group.members.clone()].iter().filter(|person| person.is_at_work());
    people.count() as u8 * (1 + u8::from(group.has(Power::Strength)))
}

fn pace(state: &State, grip: &Grip, footing: &Footing, throttle: f32) -> f32 {
    let load = &state.loads[grip.load];
    let plenty = (f32::from(load.hands) / load.hands_needed).max(1.0);
    let top = if grip.end == 0.0 { (PACE * plenty.sqrt()).min(TOP_PACE) } else { PACE * TURNING.0 };
    let under_way = (load.velocity - footing.velocity).dot(&grip.way);
    let building = grip.pace.max(FIRST_PACE).max(under_way) + PACE_GAIN * DT;
    building.min(top * throttle * if grip.pulling { PULLING.0 } else { 1.0 })
}

fn press(state: &mut State, hands: f32, grip: &Grip, footing: &Footing) {
    let load = &state.loads[grip.load];
    let body = &mut state.physics.bodies[load.body];
    let (inward, along, turning) = (-grip.out, grip.along(), grip.end != 0.0);
    let most = hands * HAND_FORCE * if grip.pulling { PULLING.1 } else { 1.0 };
    let gain = hands / f32::from(load.hands) * body.mass() / RESPONSE;

    let way = if turning && !grip.pulling { inward } else { grip.way };
    let goal = way * (grip.pace * if turning { TURNING.1 } else { 1.0 } + SLIP) + footing.velocity;
    let mut force = math::flat(goal - body.velocity()) * gain;
    if !grip.pulling {
        let push = force.dot(&inward).max(0.0);
        force = inward * push + along * force.dot(&along).clamp(-push * PALM_FRICTION, push * PALM_FRICTION);
    }
    let centre = Vec3::from(body.center_of_mass());
    let point = centre + UP * (footing.height + SHOULDER - centre.y).min(0.0);
    body.add_force_at_point(math::capped(force, most).into(), point.into(), true);

    // Friction acts at the corners. With that same leverage, it takes as many hands to turn a load as to move it.
    let (wide, deep) = (load.extent(along), load.extent(inward));
    let corner = (wide * wide + deep * deep).sqrt();
    let rate = grip.end * way.dot(&inward) * (grip.pace / corner.sqrt() + 3.0 * SLIP / corner);
    let torque = (rate + footing.spin - body.spin().y) * gain * corner * corner / 3.0;
    body.add_torque((UP * torque.clamp(-most * corner, most * corner)).into(), true);
}
