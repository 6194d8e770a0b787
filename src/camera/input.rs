//! What the camera is told: the things that last, and each tick's subjects.

use serde::{Deserialize, Serialize};

use super::{Design, Obstacles, Who};
use crate::math::Vec3;

/// The player's side of the camera. It may change between any two ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The window's width over its height.
    pub aspect: f32,
    /// The vertical field of view.
    pub fov_deg: f32,
    /// The view keeps its heading between cuts, and scripted shots hold still.
    pub reduced_motion: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { aspect: 16.0 / 9.0, fov_deg: 50.0, reduced_motion: false }
    }
}

/// All that a step reads apart from its subjects.
#[derive(Clone, Copy)]
pub struct Rig<'a> {
    pub design: &'a Design,
    pub settings: Settings,
    pub obstacles: &'a dyn Obstacles,
    /// Seconds in a tick.
    pub dt: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sphere {
    pub at: Vec3,
    pub radius: f32,
}

/// A subject that is the same one from tick to tick for as long as its `id` is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Person {
    pub id: u32,
    pub at: Vec3,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The level's opening tour, which lasts [`Design::opening_seconds`]. Leaving it early skips the rest.
    Opening,
    #[default]
    Play,
    /// The last stone is set, and the judge is at it.
    Judging,
    /// The monument is complete.
    Finished,
}

/// One tick's subjects. Refill one value each tick and nothing is allocated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// Where the filmed stone belongs.
    pub target: Vec3,
    pub stone: Sphere,
    /// Which stone is filmed. When this changes, the camera glides to the new one.
    pub stone_id: u32,
    /// Further stones that are being pushed, with their ids. They are kept in view too.
    pub other_stones: Vec<(u32, Sphere)>,
    /// Where something is about to be, by an id that lasts. The camera makes room, but nobody is lost if it is late.
    pub expected: Vec<(Who, Sphere)>,
    /// Everyone on the course. Leave out whoever has fallen off it.
    pub people: Vec<Person>,
    /// Play has moved elsewhere, so the camera starts afresh.
    pub cut: bool,
    pub phase: Phase,
}
