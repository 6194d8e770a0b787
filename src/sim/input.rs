//! All that reaches a world from outside, besides its level.

use serde::{Deserialize, Serialize};

use crate::level::limits::GROUPS;
use crate::math::{self, Vec2, Vec3};

/// One tick's input. Buttons are true for as long as they are held; the world finds the presses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub groups: [GroupInput; GROUPS],
    /// Sets a stone that is at rest on its target.
    pub set: bool,
    /// Takes the whole world back to the last checkpoint or placement.
    pub back: bool,
    /// Returns the active stone to its checkpoint.
    pub recall: bool,
}

impl Input {
    /// Nothing held.
    pub const IDLE: Self = {
        let group = GroupInput { way: [0; 2], raw: [0; 2], jump: false, action: false };
        Self { groups: [group; GROUPS], set: false, back: false, recall: false }
    };

    /// The same, with only the buttons that were up in `last`.
    pub(super) fn pressed_since(mut self, last: &Self) -> Self {
        for (group, last) in self.groups.iter_mut().zip(last.groups) {
            group.jump &= !last.jump;
            group.action &= !last.action;
        }
        Self { set: self.set && !last.set, back: self.back && !last.back, recall: self.recall && !last.recall, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupInput {
    /// Where to go, as world x and z, with 127 for full speed.
    pub way: [i8; 2],
    /// The stick itself, as right and up, for vehicles.
    pub raw: [i8; 2],
    pub jump: bool,
    /// Grabs a stone, works a lever, boards or leaves a cart, or slides.
    pub action: bool,
}

const FULL: f32 = i8::MAX as f32;

impl GroupInput {
    /// `way` is in the world and `stick` is the same wish on the screen. A length of 1 is full speed.
    pub fn new(way: Vec3, stick: Vec2) -> Self {
        let way = math::capped(math::flat(way), 1.0);
        let whole = |share: f32| (share.clamp(-1.0, 1.0) * FULL).round() as i8;
        Self { way: [way.x, way.z].map(whole), raw: [stick.x, stick.y].map(whole), ..Self::default() }
    }

    pub fn toward(way: Vec3) -> Self {
        Self::new(way, Vec2::zeros())
    }

    pub fn way(&self) -> Vec3 {
        math::capped(Vec3::new(self.way[0].into(), 0.0, self.way[1].into()) / FULL, 1.0)
    }

    pub fn stick(&self) -> Vec2 {
        Vec2::new(self.raw[0].into(), self.raw[1].into()).map(|axis: f32| (axis / FULL).max(-1.0))
    }
}

/// What else shapes a run. A world clamps each field to its range, so any value is safe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// How many people each group has. If it is empty, the level's crew plays.
    pub groups: Vec<u8>,
    /// Assist: every stone weighs half as much.
    pub lighter_stones: bool,
    /// Assist: a stone that is set slides exactly onto its target.
    pub snap: bool,
    /// Assist: the player had this many per cent fewer ticks a second. The world does not mind, but a record does.
    pub slower_percent: u8,
    /// For testing plans: per cent added to all friction.
    pub friction_percent: i8,
    /// For testing plans: centimetres in x and z added to where the crew and each stone start.
    pub nudge_cm: [i8; 2],
}

impl Setup {
    /// Such a run sets no record.
    pub fn is_assisted(&self) -> bool {
        *self != Self { groups: self.groups.clone(), ..Self::default() }
    }
}
