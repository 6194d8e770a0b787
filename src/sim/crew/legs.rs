//! How a person runs, climbs, jumps and falls.
//!
//! The body rides a leg's length above whatever is underfoot. So it follows slopes without hopping, steps over lips,
//! and never meets a seam.

use super::{Group, LEG_LENGTH, Member, PERSON_MASS, PERSON_RADIUS};
use crate::level::{Material, Power};
use crate::math::{self, UP, Vec3};
use crate::sim::physics::Body;
use crate::sim::support::{self, Support};
use crate::sim::{Act, DT, Event, GRAVITY, GroupInput, State, Tick, ticks};

/// In m/s.
pub const RUN_SPEED: f32 = 6.0;
const JUMP_SPEED: f32 = 7.0;
const GLIDE_FALL: f32 = 1.8;
const FASTEST_FALL: f32 = 40.0;
/// The most speed that a contact can give. The solver shoots out whoever is pinched, as under a ball, far faster.
const FASTEST_SHOVE: f32 = 12.0;
/// How fast the feet rise onto a step, beyond what the slope asks.
const STEP_SPEED: f32 = 4.0;
/// The force of the legs over the body's mass, in m/s²: on firm ground, on ice and in the air.
pub const TRACTION: f32 = 42.0;
const ICE_TRACTION: f32 = 9.0;
const AIR_TRACTION: f32 = 18.0;
/// Shares of the running speed.
const MUD_SPEED: f32 = 0.55;
const SPEED_POWER: f32 = 1.45;
const SLIDE_SPEED: f32 = 1.8;
/// A slide lasts for the first of these, and the next can start after the second.
const SLIDE_TICKS: (u32, u32) = (ticks(0.55), ticks(1.0));
/// A jump still works this long after walking off a ledge, and a press this long before landing.
const GRACE_TICKS: u32 = 6;
const BUFFER_TICKS: u32 = 7;
/// Per second: how fast a knock fades on the ground and in the air.
const KNOCK_FADE: (f32, f32) = (6.0, 0.9);
/// The rise of the normal of the steepest slope that can be stood on: 50°.
const STEEPEST: f32 = 0.64;
/// Radians a second.
const TURN_RATE: f32 = 14.0;

/// The state of a person's time in the air.
#[derive(Clone, Default)]
pub struct Flight {
    /// A launch pad threw them, so that they have no say until they land.
    pub thrown: bool,
    /// The height that they last stood at.
    pub from: f32,
    /// To be added to the body's velocity, or with `thrown` to replace it.
    kick: Option<Vec3>,
    flailing: bool,
    air_ticks: u32,
    jumps: u8,
    buffer_ticks: u32,
}

impl Flight {
    pub fn from(height: f32) -> Self {
        Self { from: height, ..Self::default() }
    }

    pub fn throw(&mut self, velocity: Vec3, helpless: bool) {
        (self.kick, self.thrown, self.flailing) = (Some(velocity), helpless, true);
        (self.jumps, self.air_ticks) = (self.jumps.max(1), self.air_ticks.max(1));
    }
}

pub fn top_speed(group: &Group, person: &Member) -> f32 {
    let mud = person.support.is_some_and(|under| under.material == Material::Mud);
    let shares = [(mud, MUD_SPEED), (group.has(Power::Speed), SPEED_POWER), (is_sliding(group), SLIDE_SPEED)];
    shares.iter().filter(|(applies, _)| *applies).fold(RUN_SPEED, |speed, (_, share)| speed * share)
}

fn is_sliding(group: &Group) -> bool {
    group.slide_ticks > SLIDE_TICKS.1 - SLIDE_TICKS.0
}

/// Counts a group's powers down, and starts its slides.
pub fn keep_time(group: &mut Group, pressed: &GroupInput) {
    group.power_ticks.iter_mut().for_each(|left| *left = left.saturating_sub(1));
    group.slide_ticks = group.slide_ticks.saturating_sub(1);
    let free = group.slide_ticks == 0 && group.grip.is_none() && group.has(Power::Slide);
    if free && pressed.action && pressed.way().norm() > 0.5 {
        group.slide_ticks = SLIDE_TICKS.1;
    }
}

pub fn carry(state: &mut State, tick: &mut Tick, index: usize) {
    if state.people[index].act == Act::Ride {
        return;
    }
    let mut velocity = run(state, index);
    let person = &state.people[index];
    let reach = if person.support.is_some() { LEG_LENGTH } else { 0.02 - velocity.y.min(0.0) * DT };
    let next = person.feet + math::flat(velocity) * DT;
    let leaving = |under: &Support| person.support.is_none() && velocity.y > under.rise(&state.physics, next) + 0.5;
    let under = foothold(state, tick, next, reach).filter(|under| !leaving(under));
    velocity.y = match under {
        Some(under) => stand(state, tick, index, under, velocity),
        None => fall(state, tick, index, velocity.y),
    };
    velocity.y = jump(state, tick, index).unwrap_or(velocity.y);

    let person = &mut state.people[index];
    let body = &mut state.physics.bodies[person.body];
    body.set_linvel(velocity.into(), true);
    person.velocity = velocity;
    show(person, &state.groups[person.group], &tick.input.groups[person.group], state.stones.won);
}

/// The body's velocity after the legs have pushed for a tick.
fn run(state: &mut State, index: usize) -> Vec3 {
    let person = &mut state.people[index];
    let mut velocity = state.physics.bodies[person.body].velocity();
    velocity = math::capped(math::flat(velocity), person.velocity.xz().norm().max(FASTEST_SHOVE)) + UP * velocity.y;
    // What stopped them takes up the knock too, or they would seem to bounce as it faded.
    let stopped = math::flat(person.velocity - velocity);
    if let Some(way) = stopped.try_normalize(0.05).filter(|_| person.flight.kick.is_none()) {
        person.knock -= way * person.knock.dot(&way).clamp(0.0, stopped.norm());
    }
    if let Some(kick) = person.flight.kick.take() {
        velocity = if person.flight.thrown { kick } else { math::flat(velocity) + kick };
    }
    let mut own = math::flat(velocity) - person.knock - person.carried;
    let traction = match person.support {
        _ if person.flight.thrown => 0.0,
        Some(under) if under.material == Material::Ice => ICE_TRACTION,
        Some(_) => TRACTION,
        None => AIR_TRACTION,
    };
    let wish = if person.is_able() { person.wish } else { Vec3::zeros() };
    own += math::capped(wish - own, traction * DT);
    person.knock *= 1.0 - DT * if person.support.is_some() { KNOCK_FADE.0 } else { KNOCK_FADE.1 };
    if person.knock.norm_squared() < 1e-6 {
        // Before it dwindles to numbers so small that the processor slows down over them.
        person.knock = Vec3::zeros();
    }
    if let Some(under) = person.support {
        // Not the roll of what they stand on, or rollers would be a treadmill.
        let drift = under.body.map_or(Vec3::zeros(), |body| state.physics.bodies[body].drift_at(person.feet));
        let belt = under.machine.map_or(Vec3::zeros(), |machine| state.machines[machine].belt);
        person.carried = math::flat(drift + belt + person.wind);
    } else {
        own += math::flat(person.wind) * DT * TRACTION / RUN_SPEED;
    }
    let mut velocity = own + person.knock + person.carried + UP * velocity.y;
    // They stop at a load as at a wall. Only hands move it, so that the count of hands means what it says.
    if let Some(near) = person.near {
        let load = state.physics.bodies[state.loads[near.load].body].drift_at(person.feet);
        velocity = stop_short(velocity, near.out, load, near.gap - 0.02);
    }
    // Likewise at one another, or a crowd would squash its middle. Each may close half of the gap.
    // Those who are thrown together keep their speed, or the one behind would land short.
    let (feet, thrown) = (person.feet, person.flight.thrown);
    let is_in_the_way = |other: &&Member| !thrown && (other.feet - feet).norm_squared() < 1.0 && other.is_afoot();
    for other in state.people.iter().filter(is_in_the_way) {
        if let Some(out) = math::flat_unit(feet - other.feet) {
            let retreating = out * other.velocity.dot(&out).min(0.0);
            velocity = stop_short(velocity, out, retreating, ((feet - other.feet).norm() - 2.0 * PERSON_RADIUS) / 2.0);
        }
    }
    velocity
}

/// `velocity`, less whatever would close more than `gap` this tick on something that moves at `other`.
fn stop_short(velocity: Vec3, out: Vec3, other: Vec3, gap: f32) -> Vec3 {
    velocity + out * ((other - velocity).dot(&out) - gap.max(0.0) / DT).max(0.0)
}

/// What a foot finds. It has some width, so it bridges a crack and the dip between two logs, and holds at an edge.
fn foothold(state: &State, tick: &Tick, feet: Vec3, reach: f32) -> Option<Support> {
    const TOES: [[f32; 2]; 4] = [[0.2, 0.0], [-0.2, 0.0], [0.0, 0.2], [0.0, -0.2]];
    let at = |[x, z]: [f32; 2]| {
        let under = support::under(&state.physics, tick.stage, feet + Vec3::new(x, 0.0, z), LEG_LENGTH + 0.1, reach);
        under.filter(|under| under.normal.y > STEEPEST)
    };
    let middle = at([0.0; 2]);
    let firm = middle.filter(|under| under.body.is_none() || under.normal.y > 0.97);
    firm.or_else(|| TOES.into_iter().filter_map(at).chain(middle).max_by(|a, b| a.height.total_cmp(&b.height)))
}

/// The vertical speed that keeps the feet on a support.
fn stand(state: &mut State, tick: &mut Tick, index: usize, under: Support, velocity: Vec3) -> f32 {
    let person = &mut state.people[index];
    let lift = under.rise(&state.physics, person.feet);
    let mut most = STEP_SPEED + under.normal.xz().dot(&velocity.xz()).abs() / under.normal.y;
    if person.support.is_none() {
        most = most.max(-velocity.y);
        if lift - velocity.y > 2.0 {
            tick.events.push(Event::Landed { person: index as u8, speed: lift - velocity.y });
        }
    }
    person.support = Some(under);
    person.flight = Flight { buffer_ticks: person.flight.buffer_ticks, ..Flight::from(under.height) };
    person.dazed_ticks = person.dazed_ticks.saturating_sub(1);
    if let Some(body) = under.body {
        let weight = -UP * PERSON_MASS * GRAVITY * DT;
        state.physics.bodies[body].apply_impulse_at_point(weight.into(), person.feet.into(), true);
    }
    if let Some(machine) = under.machine {
        state.machines[machine].touched = true;
    }
    lift + ((under.height - person.feet.y) / DT).clamp(-most, most)
}

fn fall(state: &mut State, tick: &Tick, index: usize, speed: f32) -> f32 {
    let person = &mut state.people[index];
    // Walking off an edge keeps the rise of the ground, and none of the haste of a step.
    let speed = person.support.take().map_or(speed, |under| under.rise(&state.physics, person.feet));
    person.flight.air_ticks += 1;
    let gliding = is_gliding(person, &state.groups[person.group], &tick.input.groups[person.group]);
    let lifted = speed + (person.wind.y * TRACTION / RUN_SPEED - GRAVITY) * DT;
    lifted.clamp(if gliding { -GLIDE_FALL } else { -FASTEST_FALL }, FASTEST_FALL)
}

fn is_gliding(person: &Member, group: &Group, input: &GroupInput) -> bool {
    group.has(Power::Wings) && input.jump && person.is_able()
}

fn jump(state: &mut State, tick: &mut Tick, index: usize) -> Option<f32> {
    let person = &mut state.people[index];
    let (able, flight) = (person.is_able(), &mut person.flight);
    let pressed = tick.pressed.groups[person.group].jump;
    flight.buffer_ticks = if pressed { BUFFER_TICKS } else { flight.buffer_ticks.saturating_sub(1) };
    let first = flight.jumps == 0 && flight.air_ticks <= GRACE_TICKS;
    let second = pressed && flight.jumps < 2 && state.groups[person.group].has(Power::DoubleJump);
    if !able || flight.buffer_ticks == 0 || !(first || second) {
        return None;
    }
    (flight.jumps, flight.buffer_ticks) = (if first { 1 } else { 2 }, 0);
    tick.events.push(Event::Jumped { person: index as u8 });
    Some(JUMP_SPEED + person.support.take().map_or(0.0, |under| under.rise(&state.physics, person.feet).max(0.0)))
}

/// Sets what a person is seen to do, and which way they face.
fn show(person: &mut Member, group: &Group, input: &GroupInput, won: bool) {
    const LONG_FALL: f32 = 2.5;
    let grip = group.grip.filter(|_| person.is_at_work());
    person.act = match (person.support, grip) {
        _ if person.lost_ticks > 0 => Act::Lost,
        (None, _) if is_gliding(person, group, input) && person.velocity.y < 0.0 => Act::Glide,
        (None, _) if person.flight.flailing || person.feet.y < person.flight.from - LONG_FALL => Act::Flail,
        (None, _) => Act::Jump,
        _ if person.dazed_ticks > 0 => Act::Dazed,
        _ if won => Act::Cheer,
        (_, Some(grip)) if grip.pulling => Act::Pull,
        (_, Some(_)) => Act::Push,
        _ if is_sliding(group) => Act::Slide,
        _ if person.wish.norm() > 0.3 => Act::Run,
        _ => Act::Idle,
    };
    let facing = grip.map_or(person.wish, |grip| -grip.out);
    if facing.norm() > 0.3 && person.is_able() {
        let turn = math::wrap(math::heading(facing) - person.heading);
        person.heading = math::wrap(person.heading + turn.clamp(-TURN_RATE * DT, TURN_RATE * DT));
    }
}
