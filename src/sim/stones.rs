//! The rules of the game: which stone is active, checkpoints, losing a stone, setting one, and winning.

use rapier3d::prelude::RigidBodyType;

use super::load::{self, LOST_TICKS, Load};
use super::physics::Body;
use super::{Event, State, StoneState, Tick, crew, frame, ticks};
use crate::level::{Level, Material};
use crate::math::{self, UP, Vec3};

/// Below these speeds, in m/s and radians a second, for this long, a stone is at rest.
const STILL: (f32, f32, u32) = (0.05, 0.05, ticks(0.1));
/// Another stone becomes the active one when it alone has been pushed for this long, so brushing past does nothing.
const TAKE_OVER_TICKS: u32 = ticks(0.35);
/// Metres from a stone at which someone has reached it.
const REACHED: f32 = 2.0;
/// A press of the key to set a stone waits this long for it to come to rest.
const SET_PATIENCE: u32 = ticks(0.5);

#[derive(Clone)]
pub struct Stones {
    /// As in `Level::stones`. Each is also the load of the same index.
    pub each: Vec<Progress>,
    pub active: usize,
    pub won: bool,
    rival_ticks: u32,
    asking_ticks: u32,
}

#[derive(Clone, Default)]
pub struct Progress {
    pub set: bool,
    stars: u8,
    still_ticks: u32,
    checkpoint: Option<u8>,
}

impl Progress {
    /// For the digest.
    pub fn summary(&self) -> [f32; 3] {
        [self.set.into(), self.stars.into(), self.checkpoint.map_or(-1.0, f32::from)]
    }
}

impl Stones {
    pub fn new(level: &Level) -> Self {
        Self {
            each: vec![Progress { still_ticks: STILL.2, ..Progress::default() }; level.stones.len()],
            active: level.stones.iter().position(|stone| !stone.spare).unwrap_or(0),
            won: false,
            rival_ticks: 0,
            asking_ticks: 0,
        }
    }

    pub fn describe(&self, loads: &[Load]) -> impl Iterator<Item = frame::Stone> {
        self.each.iter().zip(loads).map(|(stone, load)| frame::Stone {
            place: load.place,
            state: match stone {
                Progress { set: true, .. } => StoneState::Set,
                _ if load.lost > 0 => StoneState::Lost,
                _ if stone.still_ticks >= STILL.2 => StoneState::Resting,
                _ => StoneState::Moving,
            },
            stars: stone.stars,
            hands: load.hands,
            checkpoint: stone.checkpoint,
            on: load.on,
        })
    }
}

pub fn rule(state: &mut State, tick: &mut Tick) {
    for index in 0..state.stones.each.len() {
        if !state.stones.each[index].set {
            follow(state, tick, index);
            pass_checkpoints(state, tick, index);
            bring_back(state, tick, index);
        }
    }
    choose_active(state, tick);
    set(state, tick);
}

/// The same state with every stone stopped, so that going back to it never starts with a stone running away.
pub fn at_rest(mut state: State) -> State {
    for load in &mut state.loads[..state.stones.each.len()] {
        state.physics.bodies[load.body].halt();
        load.velocity = Vec3::zeros();
    }
    state
}

fn follow(state: &mut State, tick: &Tick, index: usize) {
    let (stone, load) = (&mut state.stones.each[index], &state.loads[index]);
    let still = load.velocity.norm() < STILL.0 && state.physics.bodies[load.body].spin().norm() < STILL.1;
    stone.still_ticks = if still { (stone.still_ticks + 1).min(STILL.2) } else { 0 };
    stone.stars = tick.stage.judges[index].as_ref().map_or(0, |judge| judge.stars(&load.place));
}

fn pass_checkpoints(state: &mut State, tick: &mut Tick, index: usize) {
    let (stone, load) = (&mut state.stones.each[index], &mut state.loads[index]);
    let upright = || (load.place.rotation * UP).y > 0.9;
    if stone.still_ticks > 0 || load.on == Material::Air || load.lost > 0 {
        return;
    }
    let reached = tick.stage.level.checkpoints.iter().enumerate().find(|(_, point)| {
        let gap = load.place.at - point.at;
        gap.xz().norm() < point.radius && (0.0..load.radius + 1.0).contains(&gap.y)
    });
    // Only ever onward: where two circles overlap, a stone would otherwise pass each by turns.
    if let Some((number, point)) = reached.filter(|&(number, _)| stone.checkpoint < Some(number as u8)) {
        if upright() {
            let way = math::heading(load.place.rotation * Vec3::z());
            load.home.rotation = math::rotation(UP, way);
        }
        load.home.at = point.at + UP * load.half.y;
        stone.checkpoint = Some(number as u8);
        tick.events.push(Event::Checkpoint { stone: index as u8, checkpoint: number as u8 });
    }
}

fn bring_back(state: &mut State, tick: &mut Tick, index: usize) {
    let (lost, active) = (state.loads[index].lost, index == state.stones.active);
    if lost == 1 {
        tick.events.push(Event::StoneLost { stone: index as u8 });
    }
    let set = |stone: usize| state.stones.each[stone].set;
    // Between stones the key means the one that is marked, which may be where nobody can reach it.
    let marked = set(state.stones.active) && (0..index).all(|stone| set(stone) || tick.stage.judges[stone].is_none());
    let recalled = tick.pressed.recall && (active || (marked && tick.stage.judges[index].is_some()));
    if lost >= LOST_TICKS || recalled {
        if recalled {
            state.stones.active = index;
        }
        load::send_home(state, tick.stage, index);
        tick.events.push(Event::StoneReturned { stone: index as u8 });
        crew::make_way_for(state, tick, index, active || recalled);
    }
}

fn choose_active(state: &mut State, tick: &Tick) {
    let stones = &mut state.stones;
    // A stone that has been set stays the one filmed until someone reaches another, so the view never has to leap.
    if stones.each[stones.active].set {
        let reached = |&index: &usize| {
            let load = &state.loads[index];
            let near = state.people.iter().any(|person| (person.feet - load.place.at).norm() < load.radius + REACHED);
            near && !stones.each[index].set && tick.stage.judges[index].is_some()
        };
        stones.active = (0..stones.each.len()).find(reached).unwrap_or(stones.active);
    }
    let carts = || state.groups.iter().filter_map(|group| state.machines[group.cart?].handles);
    let is_rammed = |load: &Load| {
        let rams = |(_, cart)| state.physics.touching(cart).any(|(other, _)| other == load.collider);
        carts().any(rams) && state.physics.bodies[load.body].is_dynamic()
    };
    let pushed = |index: &usize| state.loads[*index].hands > 0 || is_rammed(&state.loads[*index]);
    let rival = (0..stones.each.len()).find(pushed).filter(|_| !pushed(&stones.active));
    stones.rival_ticks = if rival.is_some() { stones.rival_ticks + 1 } else { 0 };
    if let Some(rival) = rival.filter(|_| stones.rival_ticks >= TAKE_OVER_TICKS) {
        stones.active = rival;
    }
}

fn set(state: &mut State, tick: &mut Tick) {
    let stones = &mut state.stones;
    if tick.pressed.set {
        stones.asking_ticks = SET_PATIENCE;
    }
    if stones.asking_ticks == 0 {
        return;
    }
    stones.asking_ticks -= 1;
    // The marked stone is meant, unless it is nowhere near its target.
    let near = |index: &usize| !stones.each[*index].set && stones.each[*index].stars > 0;
    let meant = std::iter::once(stones.active).chain(0..stones.each.len()).find(near);
    let Some(index) = meant.filter(|&index| stones.each[index].still_ticks >= STILL.2) else {
        tick.events.extend((stones.asking_ticks == 0).then_some(Event::Refused));
        return;
    };
    let (stone, load) = (&mut stones.each[index], &mut state.loads[index]);
    if let Some(judge) = tick.stage.judges[index].as_ref().filter(|_| tick.stage.setup.snap) {
        load.place = judge.nearest(&load.place);
        stone.stars = judge.stars(&load.place);
    }
    let body = &mut state.physics.bodies[load.body];
    body.teleport(&load.place);
    body.set_body_type(RigidBodyType::Fixed, true);
    (stone.set, stones.asking_ticks) = (true, 0);
    tick.events.push(Event::Set { stone: index as u8, stars: stone.stars });
    state.groups.iter_mut().for_each(|group| group.let_go_of(index));

    stones.won = stones.each.iter().zip(&tick.stage.judges).all(|(stone, judge)| stone.set || judge.is_none());
    tick.events.extend(stones.won.then_some(Event::Won));
}
