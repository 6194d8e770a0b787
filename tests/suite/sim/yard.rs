//! Small worlds to try things in.

use std::sync::Arc;

use sarsen::ground::Ground;
use sarsen::level::{self, Level};
use sarsen::math::{self, Vec3};
use sarsen::sim::{DT, Event, Frame, GroupInput, HZ, Input, Setup, World};

pub const NORTH: Vec3 = Vec3::new(0.0, 0.0, -1.0);
pub const EAST: Vec3 = Vec3::new(1.0, 0.0, 0.0);
pub const STILL: Vec3 = Vec3::new(0.0, 0.0, 0.0);
pub const FLAT: &str = "ground = [{ from = [-60, -2, -60], to = [60, 0, 60] }]";
/// For tests that need no stone, since a level does.
pub const STONE_ASIDE: &str = "stone = [{ at = [30, 0, 30], target = { at = [30, 0, 20] } }]";

pub fn level(lines: &[&str]) -> Level {
    let text = format!("version = 1\nname = \"Yard\"\n{}", lines.join("\n"));
    Level::parse("yard", &text).unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn built_in(id: &str) -> Level {
    Level::parse(id, level::built_in(id).unwrap()).unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn all_ids() -> Vec<&'static str> {
    [level::built_in_ids(), level::playground_ids()].concat()
}

pub fn world(level: Level, setup: &Setup) -> World {
    let ground = Arc::new(Ground::new(&level));
    World::new(Arc::new(level), ground, setup)
}

/// Each group's stick, in order.
pub fn sticks(ways: &[Vec3]) -> Input {
    let mut input = Input::default();
    input.groups.iter_mut().zip(ways).for_each(|(group, way)| *group = GroupInput::toward(*way));
    input
}

/// The first group's stick and buttons.
pub fn buttons(way: Vec3, jump: bool, action: bool) -> Input {
    let mut input = Input::default();
    input.groups[0] = GroupInput { jump, action, ..GroupInput::toward(way) };
    input
}

/// A world, and every frame that it has yielded.
pub struct Yard {
    pub world: World,
    pub frames: Vec<Frame>,
}

impl Yard {
    pub fn new(lines: &[&str]) -> Self {
        Self::of(level(lines), &Setup::default())
    }

    pub fn of(level: Level, setup: &Setup) -> Self {
        let world = world(level, setup);
        Self { frames: vec![world.frame().clone()], world }
    }

    pub fn now(&self) -> &Frame {
        self.world.frame()
    }

    pub fn step(&mut self, input: Input) {
        self.frames.push(self.world.step(&input).clone());
    }

    /// Returns the frames of those seconds.
    pub fn hold(&mut self, input: Input, seconds: f32) -> &[Frame] {
        let first = self.frames.len();
        (0..(seconds * HZ as f32).round() as u32).for_each(|_| self.step(input));
        &self.frames[first..]
    }

    pub fn rest(&mut self, seconds: f32) -> &[Frame] {
        self.hold(Input::default(), seconds)
    }

    /// Returns the seconds that it took.
    #[track_caller]
    pub fn until(&mut self, input: Input, done: impl Fn(&Self) -> bool) -> f32 {
        for tick in 1..30 * HZ {
            self.step(input);
            if done(self) {
                return tick as f32 * DT;
            }
        }
        panic!("it never happened: {:#?}", self.now());
    }

    pub fn stone(&self) -> Vec3 {
        self.now().stones[0].place.at
    }

    pub fn stone_turn_deg(&self) -> f32 {
        math::heading(self.now().stones[0].place.rotation * Vec3::z()).to_degrees()
    }

    pub fn feet(&self) -> Vec3 {
        self.now().people[0].feet
    }

    pub fn prop(&self, index: usize) -> Vec3 {
        self.now().props[index].place.at
    }

    /// Over the last tick.
    pub fn velocity(&self, of: impl Fn(&Frame) -> Vec3) -> Vec3 {
        (of(self.now()) - of(&self.frames[self.frames.len() - 2])) / DT
    }

    pub fn stone_speed(&self) -> f32 {
        self.velocity(|frame| frame.stones[0].place.at).norm()
    }

    pub fn run_velocity(&self) -> Vec3 {
        self.velocity(|frame| frame.people[0].feet)
    }

    pub fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.frames.iter().flat_map(|frame| &frame.events).filter(|event| wanted(event)).count()
    }
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
