//! What the player is asking for, whatever device they ask with.

use std::collections::BTreeMap;

use crate::camera::Steering;
use crate::level::limits::GROUPS;
use crate::math::Vec2;
use crate::sim::{GroupInput, Input};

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

/// The numbers are groups, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Move(usize, Way),
    Jump(usize),
    Action(usize),
    Set,
    Back,
    Recall,
    Restart,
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
    names: BTreeMap<Control, String>,
    steering: [Steering; GROUPS],
}

impl Controls {
    /// Tells of a key or a button going down or up. A key that repeats is one press.
    pub fn set(&mut self, control: Control, down: bool) {
        let button = self.buttons.entry(control).or_default();
        button.waiting = (button.waiting + u8::from(down && !button.held)).min(MOST_WAITING);
        button.held = down;
    }

    /// What prompts call the key or button for a control.
    pub fn set_name(&mut self, control: Control, name: &str) {
        self.names.insert(control, name.to_owned());
    }

    pub(super) fn name(&self, control: Control) -> &str {
        self.names.get(&control).map_or("?", String::as_str)
    }

    /// Whether it has been pressed. The press is used up: the world sees nothing of it, however long it is held.
    pub(super) fn take(&mut self, control: Control) -> bool {
        self.buttons.get_mut(&control).filter(|button| button.waiting > 0).map(std::mem::take).is_some()
    }

    pub(super) fn is_held(&self, control: Control) -> bool {
        self.buttons.get(&control).is_some_and(|button| button.held)
    }

    pub(super) fn is_steering(&self) -> bool {
        self.buttons
            .iter()
            .any(|(control, button)| matches!(control, Control::Move(..)) && (button.held || button.waiting > 0))
    }

    /// So that the key which worked a menu does nothing in play. Directions stay held.
    pub(super) fn forget_presses(&mut self) {
        self.buttons.retain(|control, _| matches!(control, Control::Move(..)));
        self.buttons.values_mut().for_each(|button| button.waiting = 0);
        self.steering = Default::default();
    }

    pub(super) fn release_all(&mut self) {
        self.buttons.clear();
    }

    /// One tick's input, with the sticks turned through a camera at this yaw.
    pub(super) fn tick(&mut self, yaw: f32) -> Input {
        let mut down = |control| self.buttons.get_mut(&control).is_some_and(Button::tick);
        let groups = std::array::from_fn(|group| {
            let stick = stick(Way::ALL.map(|way| down(Control::Move(group, way))));
            let steered = GroupInput::new(self.steering[group].direction(stick, yaw), stick);
            GroupInput { jump: down(Control::Jump(group)), action: down(Control::Action(group)), ..steered }
        });
        Input { groups, set: down(Control::Set), back: down(Control::Back), recall: down(Control::Recall) }
    }

    /// A group's stick as it is held now, with x to the right and y up.
    pub(super) fn held_stick(&self, group: usize) -> Vec2 {
        stick(Way::ALL.map(|way| self.is_held(Control::Move(group, way))))
    }
}

fn stick(ways: [bool; 4]) -> Vec2 {
    let [up, left, down, right] = ways.map(f32::from);
    Vec2::new(right - left, up - down)
}
