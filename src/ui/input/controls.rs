//! What the player is asking for, whatever device they ask with.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Bindings, Device};
use crate::camera::Steering;
use crate::level::limits::GROUPS;
use crate::math::Vec2;
use crate::sim::{GroupInput, Input};
use crate::ui::Settings;

/// Presses beyond this many that no tick has yet seen are dropped, so that mashing never builds a backlog.
const MOST_WAITING: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    Up,
    Left,
    Down,
    Right,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];
}

/// How one player's sticks, or sets of keys, are shared among the groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sticks {
    /// Each group has its own.
    #[default]
    Two,
    /// Any of them moves every group.
    Both,
    /// Any of them moves one group, and a button changes which.
    Swap,
}

/// The numbers are slots, from 0: a set of keys, a stick or a player's pad. A slot usually steers the group of its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Move(usize, Way),
    Jump(usize),
    Action(usize),
    Set,
    Back,
    Recall,
    Restart,
    Swap,
    Pause,
    Overlay,
    Mark,
}

#[derive(Clone, Copy, Default)]
struct Button {
    held: bool,
    /// Presses that nothing has read yet.
    waiting: u8,
    /// What the last tick was told.
    told: bool,
}

impl Button {
    /// Each press shows as down for at least one tick, with a tick up before it.
    fn tick(&mut self) -> bool {
        self.told = match (self.waiting, self.told) {
            (0, _) => self.held,
            (_, true) => false,
            (_, false) => {
                self.waiting -= 1;
                true
            }
        };
        self.told
    }
}

#[derive(Default)]
pub struct Controls {
    buttons: BTreeMap<Control, Button>,
    steering: [Steering; GROUPS],
    /// How each slot's stick leans, if it is on a pad.
    pub(super) tilts: [Option<Vec2>; GROUPS],
    /// How the two sticks on the screen lean, and what fingers hold down.
    thumbs: [Vec2; 2],
    touched: BTreeSet<Control>,
    pub(in crate::ui) last_device: Device,
    /// The control that the next key or button will be given to.
    pub(in crate::ui) rebinding: Option<(Device, Control)>,
    /// How many groups are in play.
    pub(in crate::ui) groups: usize,
    /// The group that [`Sticks::Swap`] has.
    chosen: usize,
    /// From the settings.
    bindings: Bindings,
    sticks: Sticks,
    players: usize,
}

impl Controls {
    /// Tells of a key or a button going down or up. A key that repeats is one press.
    pub fn set(&mut self, control: Control, down: bool) {
        let button = self.buttons.entry(control).or_default();
        button.waiting = (button.waiting + u8::from(down && !button.held)).min(MOST_WAITING);
        button.held = down;
    }

    /// Tells of all that fingers are doing on the screen.
    pub(in crate::ui) fn touch(&mut self, thumbs: [Vec2; 2], held: BTreeSet<Control>) {
        for &control in std::mem::take(&mut self.touched).symmetric_difference(&held) {
            self.set(control, held.contains(&control));
        }
        (self.thumbs, self.touched) = (thumbs, held);
    }

    pub(in crate::ui) fn thumb(&self, slot: usize) -> Vec2 {
        self.thumbs.get(slot).copied().unwrap_or_default()
    }

    pub(in crate::ui) fn is_by_touch(&self) -> bool {
        self.last_device == Device::Touch
    }

    pub(in crate::ui) fn follow(&mut self, settings: &Settings) {
        self.bindings.clone_from(&settings.bindings);
        self.players = settings.players.into();
        self.sticks = if self.players == 1 { settings.sticks } else { Sticks::Two };
    }

    /// The slot that a group's prompts show. Where there are more groups than sticks, they share.
    fn slot_of(&self, group: usize) -> usize {
        match self.sticks {
            Sticks::Two if self.players > 1 => group % self.players,
            Sticks::Two => group % 2,
            Sticks::Both | Sticks::Swap => 0,
        }
    }

    fn steers(&self, slot: usize, group: usize) -> bool {
        match self.sticks {
            Sticks::Two => slot == group || slot == self.slot_of(group) || self.groups == 1,
            Sticks::Both => true,
            Sticks::Swap => group == self.chosen % self.groups.max(1),
        }
    }

    /// The first group that a slot steers.
    pub(in crate::ui) fn group_of(&self, slot: usize) -> usize {
        (0..self.groups).find(|&group| self.steers(slot, group)).unwrap_or(slot)
    }

    /// Whether a group is waiting for its turn with the one stick.
    pub(in crate::ui) fn is_benched(&self, group: usize) -> bool {
        !self.steers(self.slot_of(group), group)
    }

    /// The stick that steers a group, if its player is on a pad: its name, and how it leans.
    pub(in crate::ui) fn pad_stick(&self, group: usize) -> Option<(&'static str, Vec2)> {
        let slot = self.slot_of(group);
        let tilt = self.tilts[slot].filter(|_| self.players > 1 || self.last_device == Device::Pad)?;
        Some((if self.players == 1 && slot == 1 { "R" } else { "L" }, tilt))
    }

    /// What prompts call the key or button for a control. The number in it is a group's.
    pub(in crate::ui) fn name(&self, control: Control) -> String {
        if self.is_by_touch() {
            return control.touch_name().to_owned();
        }
        let of_group = |group, control: &dyn Fn(usize) -> Control| match self.pad_stick(group) {
            Some((side, _)) => (Device::Pad, control(usize::from(side == "R"))),
            None => (Device::Keyboard, control(self.slot_of(group))),
        };
        let (device, control) = match control {
            Control::Move(group, way) => (Device::Keyboard, Control::Move(self.slot_of(group), way)),
            Control::Jump(group) => of_group(group, &Control::Jump),
            Control::Action(group) => of_group(group, &Control::Action),
            Control::Overlay => (Device::Keyboard, control),
            _ => (self.last_device, control),
        };
        self.bindings.name(device, control)
    }

    /// What leaves a menu.
    pub(in crate::ui) fn leave_name(&self) -> String {
        if self.last_device == Device::Pad { "B".to_owned() } else { self.name(Control::Pause) }
    }

    /// Whether it has been pressed. The press is used up: the world sees nothing of it, however long it is held.
    pub(in crate::ui) fn take(&mut self, control: Control) -> bool {
        self.buttons.get_mut(&control).filter(|button| button.waiting > 0).map(std::mem::take).is_some()
    }

    pub(in crate::ui) fn is_held(&self, control: Control) -> bool {
        self.buttons.get(&control).is_some_and(|button| button.held)
    }

    pub(in crate::ui) fn is_steering(&self) -> bool {
        self.tilts.iter().flatten().chain(&self.thumbs).any(|tilt| *tilt != Vec2::zeros())
            || self
                .buttons
                .iter()
                .any(|(control, button)| matches!(control, Control::Move(..)) && (button.held || button.waiting > 0))
    }

    /// So that the key which worked a menu does nothing in play. Directions stay held.
    pub(in crate::ui) fn forget_presses(&mut self) {
        self.buttons.retain(|control, _| matches!(control, Control::Move(..)));
        self.buttons.values_mut().for_each(|button| button.waiting = 0);
        self.steering = Default::default();
    }

    pub(in crate::ui) fn release_all(&mut self) {
        self.buttons.clear();
    }

    /// One tick's input, with the sticks turned through a camera at this yaw.
    pub(in crate::ui) fn tick(&mut self, yaw: f32) -> Input {
        self.chosen += usize::from(self.take(Control::Swap));
        let leans: [_; GROUPS] = std::array::from_fn(|slot| self.tilts[slot].unwrap_or_default() + self.thumb(slot));
        let mut down = |control| self.buttons.get_mut(&control).is_some_and(Button::tick);
        let slots: [_; GROUPS] = std::array::from_fn(|slot| {
            let keys = stick(Way::ALL.map(|way| down(Control::Move(slot, way))));
            (keys + leans[slot], down(Control::Jump(slot)), down(Control::Action(slot)))
        });
        let (set, back, recall) = (down(Control::Set), down(Control::Back), down(Control::Recall));
        let groups = std::array::from_fn(|group| {
            let own = slots.iter().enumerate().filter(|&(slot, _)| group < self.groups && self.steers(slot, group));
            let (stick, jump, action) = own
                .fold((Vec2::zeros(), false, false), |all, (_, one)| (all.0 + one.0, all.1 || one.1, all.2 || one.2));
            GroupInput { jump, action, ..GroupInput::new(self.steering[group].direction(stick, yaw), stick) }
        });
        Input { groups, set, back, recall }
    }

    /// A slot's keys as they are held now, with x to the right and y up.
    pub(in crate::ui) fn held_stick(&self, slot: usize) -> Vec2 {
        stick(Way::ALL.map(|way| self.is_held(Control::Move(slot, way))))
    }
}

fn stick(ways: [bool; 4]) -> Vec2 {
    let [up, left, down, right] = ways.map(f32::from);
    Vec2::new(right - left, up - down)
}
