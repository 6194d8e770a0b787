//! What a tick yields: plain data that camera, drawing, sound and recordings read.

use serde::{Deserialize, Serialize};

use crate::level::Material;
use crate::math::{Placement, Vec3};

/// The lists of people, stones and props keep their length and order for a whole run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// How many steps the world has taken. Going back to a checkpoint does not turn it back.
    pub tick: u32,
    /// Group by group.
    pub people: Vec<Person>,
    /// As in `Level::stones`.
    pub stones: Vec<Stone>,
    /// As in `Level::live_props`.
    pub props: Vec<Prop>,
    /// The sentries' shots in flight.
    pub shots: Vec<Vec3>,
    /// The stone that is filmed: the last that was pushed or, after one has been set, reached.
    pub active: u8,
    /// Every stone with a target has been set.
    pub won: bool,
    /// What happened during this tick.
    pub events: Vec<Event>,
}

impl Frame {
    /// The stone that the player is pointed to: the active one, or once that is set the next that is not.
    pub fn marked(&self, has_target: impl Fn(usize) -> bool) -> usize {
        let is_due = |&index: &usize| self.stones[index].state != StoneState::Set && has_target(index);
        let active = usize::from(self.active);
        let done = self.stones.get(active).is_some_and(|stone| stone.state == StoneState::Set);
        (0..self.stones.len()).find(is_due).filter(|_| done).unwrap_or(active)
    }
    /// The level's stars: those of its worst stone. 0 until it is won.
    pub fn stars(&self) -> u8 {
        let set = self.stones.iter().filter(|stone| self.won && stone.state == StoneState::Set);
        set.map(|stone| stone.stars).min().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Person {
    pub feet: Vec3,
    /// The way that they face.
    pub heading: f32,
    pub group: u8,
    pub act: Act,
    /// A set of `Power::bit`s.
    pub powers: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    #[default]
    Idle,
    Run,
    Push,
    Pull,
    /// In the air, of their own will.
    Jump,
    /// Thrown, or falling far.
    Flail,
    Dazed,
    Slide,
    Glide,
    Ride,
    Cheer,
    /// Off the course: still drawn, flailing, but no longer the camera's subject. They return shortly.
    Lost,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stone {
    pub place: Placement,
    pub state: StoneState,
    /// What it earned if it is set, or else what it would earn where it is now. At 0 it cannot be set.
    pub stars: u8,
    /// How many hands are on it. A person with the power of strength counts as two.
    pub hands: u8,
    /// The checkpoint that it would return to, as in `Level::checkpoints`.
    pub checkpoint: Option<u8>,
    /// What it rests or slides on. `Air` while it flies.
    pub on: Material,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StoneState {
    /// At rest: the player's key sets it if it has a star.
    #[default]
    Resting,
    Moving,
    /// Off the course. It returns shortly.
    Lost,
    Set,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prop {
    pub place: Placement,
    /// A switch is on, or a machine has power.
    pub on: bool,
    /// It has crumbled or been picked up.
    pub gone: bool,
    /// From 0 to 255: how near a plate is to its weight, a bridge to crumbling, a sentry to firing, or a timer or
    /// timed lever to switching.
    pub charge: u8,
}

/// People, stones and props are given by their places in the frame's lists.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Jumped {
        person: u8,
    },
    /// `speed` is how fast they came down.
    Landed {
        person: u8,
        speed: f32,
    },
    Knocked {
        person: u8,
    },
    /// They fell off, sank or were crushed.
    Fell {
        person: u8,
    },
    /// They appear at a new place, so nothing should be drawn between that and the last.
    Returned {
        person: u8,
    },
    StoneLost {
        stone: u8,
    },
    /// Likewise for a stone that was lost or recalled.
    StoneReturned {
        stone: u8,
    },
    /// Likewise for a loose prop.
    PropReturned {
        prop: u16,
    },
    /// A stone or a loose prop hit something. `speed` is how much its velocity changed, and `mass` is in kilograms.
    Thud {
        at: Vec3,
        speed: f32,
        mass: f32,
    },
    Checkpoint {
        stone: u8,
        checkpoint: u8,
    },
    Set {
        stone: u8,
        stars: u8,
    },
    /// The player asked to set a stone, and none is at rest near its target.
    Refused,
    Won,
    /// The whole world went back to the last checkpoint or placement: a cut for the camera.
    Back,
    Switched {
        prop: u16,
        on: bool,
    },
    Crumbled {
        prop: u16,
    },
    Launched {
        prop: u16,
    },
    PickedUp {
        prop: u16,
        group: u8,
    },
    Fired {
        prop: u16,
    },
    /// A sentry's shot came down.
    Burst {
        at: Vec3,
    },
    /// Something fell into water.
    Splash {
        at: Vec3,
    },
}
