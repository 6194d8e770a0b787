//! The world: `World::step(Input) -> Frame`, with a file for each mechanic. docs/physics.md gives the figures.
//!
//! A world reads no clock, file, unordered map or platform trigonometry, so the same level, setup and inputs give the
//! same frames, bit for bit, on every machine.

mod build;
mod crew;
mod digest;
mod frame;
mod history;
mod hooks;
mod input;
mod inspect;
mod judge;
mod load;
mod machine;
mod physics;
mod spots;
mod stage;
mod stones;
mod support;

use std::sync::Arc;

pub use self::crew::{PERSON_HEIGHT, PERSON_RADIUS, RUN_SPEED, TAKE_HOLD, TRACTION};
pub use self::digest::Digest;
pub use self::frame::{Act, Event, Frame, Person, Prop, Stone, StoneState};
pub use self::input::{GroupInput, Input, Setup};
pub use self::inspect::Contact;
pub use self::judge::{Fit, Judge, TOLERANCES};
pub use self::load::ROLLING_SHARE;
use self::physics::Physics;
use self::stage::Stage;
use crate::ground::Ground;
use crate::level::Level;

/// Ticks a second.
pub const HZ: u32 = 60;
/// Seconds a tick.
pub const DT: f32 = 1.0 / HZ as f32;
/// In m/s². At the Earth's, things this size seem to fall in slow motion.
pub const GRAVITY: f32 = 18.0;

#[derive(Clone)]
pub struct World {
    stage: Arc<Stage>,
    state: State,
    /// The state at the last checkpoint or placement.
    saved: history::History,
    last_input: Input,
    frame: Frame,
}

/// All that going back to a checkpoint restores.
#[derive(Clone)]
struct State {
    physics: Physics,
    /// Ticks that the machines have run.
    clock: u32,
    people: Vec<crew::Member>,
    groups: Vec<crew::Group>,
    /// The stones, in order, and then the loose props.
    loads: Vec<load::Load>,
    stones: stones::Stones,
    /// As in `Level::live_props`.
    machines: Vec<machine::Machine>,
    shots: Vec<machine::Shot>,
}

/// What a mechanic is given besides the state.
struct Tick<'a> {
    stage: &'a Stage,
    input: Input,
    /// The buttons that went down this tick. A mechanic that answers one clears it.
    pressed: Input,
    events: &'a mut Vec<Event>,
}

impl World {
    /// `ground` must be the level's own.
    pub fn new(level: Arc<Level>, ground: Arc<Ground>, setup: &Setup) -> Self {
        let (stage, state) = build::world(level, ground, setup);
        let (stage, saved) = (Arc::new(stage), history::History::new(state.clone()));
        let mut world = Self { stage, state, saved, last_input: Input::default(), frame: Frame::default() };
        world.describe();
        world
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.stage.level
    }

    pub fn ground(&self) -> &Arc<Ground> {
        &self.stage.ground
    }

    /// The last step's frame. Before any step it is tick 0.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn step(&mut self, input: &Input) -> &Frame {
        self.step_around(input, |rapier| rapier())
    }

    /// Steps as usual, but hands Rapier's own step to `around`, which must call it once. A benchmark times it there.
    pub fn step_around(&mut self, input: &Input, around: impl FnOnce(&mut dyn FnMut())) -> &Frame {
        let (stage, state) = (&*self.stage, &mut self.state);
        let input = if self.frame.won { Input::default() } else { *input };
        let pressed = input.pressed_since(&std::mem::replace(&mut self.last_input, input));
        self.frame.events.clear();
        let tick = &mut Tick { stage, input, pressed, events: &mut self.frame.events };
        self.saved.follow(&input);
        if pressed.back {
            *state = self.saved.go_back();
            tick.events.push(Event::Back);
        }

        machine::run(state, tick);
        crew::drive(state, tick);
        let hooks = hooks::Hooks { stage, machines: &state.machines };
        around(&mut || state.physics.step_with_events(&hooks, &()));
        load::observe(state, tick);
        machine::observe(state, tick);
        crew::rescue(state, tick);
        stones::rule(state, tick);
        state.clock += 1;

        if tick.events.iter().any(|event| matches!(event, Event::Checkpoint { .. } | Event::Set { .. })) {
            self.saved.keep(stones::at_rest(state.clone()));
        }
        self.frame.tick += 1;
        self.describe();
        &self.frame
    }

    fn describe(&mut self) {
        fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
            list.clear();
            list.extend(items);
        }
        let (state, frame) = (&self.state, &mut self.frame);
        refill(&mut frame.people, state.people.iter().map(|person| person.describe(state)));
        refill(&mut frame.stones, state.stones.describe(&state.loads));
        refill(&mut frame.props, state.machines.iter().map(|machine| machine.shown));
        refill(&mut frame.shots, state.shots.iter().map(|shot| shot.at));
        (frame.active, frame.won) = (state.stones.active as u8, state.stones.won);
    }
}

/// The nearest whole number of ticks.
const fn ticks(seconds: f32) -> u32 {
    (seconds * HZ as f32 + 0.5) as u32
}
