//! Which key or button is which control. Keys are known by where they are, so WASD stays together on any layout.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Control, Way};
use crate::level::limits::GROUPS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
    /// It has no bindings.
    Touch,
}

/// Up, left, down, right, jump and action for each group, by the W3C's codes for keys.
const GROUP_KEYS: [[&str; 6]; GROUPS] = [
    ["KeyW", "KeyA", "KeyS", "KeyD", "Space", "KeyE"],
    ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "ShiftRight", "Slash"],
    ["KeyI", "KeyJ", "KeyK", "KeyL", "KeyU", "KeyO"],
    ["Numpad8", "Numpad4", "Numpad5", "Numpad6", "Numpad0", "Numpad9"],
];
/// Jump and action for the left stick's group and the right's, under the fingers that the sticks leave free.
const SIDE_BUTTONS: [[&str; 2]; 2] = [["LB", "LT"], ["RB", "RT"]];

/// Only what the player has changed, by each control's [`id`](Control::id).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    keys: BTreeMap<String, String>,
    buttons: BTreeMap<String, String>,
    /// What is printed on keys where that differs from a US keyboard. The system tells only when a key is pressed.
    pub letters: BTreeMap<String, String>,
}

impl Control {
    /// All that a device has a binding for, in the menu's order.
    pub fn bindable(device: Device) -> impl Iterator<Item = Self> {
        let of_group = |group| {
            Way::ALL.map(|way| Self::Move(group, way)).into_iter().chain([Self::Jump(group), Self::Action(group)])
        };
        let shared = [Self::Set, Self::Back, Self::Recall, Self::Restart, Self::Swap, Self::Mark, Self::Overlay];
        let all = (0..2).flat_map(of_group).chain(shared).chain((2..GROUPS).flat_map(of_group));
        all.filter(move |control| control.usual(device).is_some())
    }

    fn usual(self, device: Device) -> Option<&'static str> {
        let side = |group: usize, button: usize| SIDE_BUTTONS.get(group).map(|side| side[button]);
        let (key, button) = match self {
            Self::Move(group, way) => (GROUP_KEYS[group][way as usize], None),
            Self::Jump(group) => (GROUP_KEYS[group][4], side(group, 0)),
            Self::Action(group) => (GROUP_KEYS[group][5], side(group, 1)),
            Self::Set => ("Enter", Some("A")),
            Self::Back => ("Backspace", Some("Select")),
            Self::Recall => ("KeyQ", Some("X")),
            Self::Restart => ("KeyR", Some("RS")),
            Self::Swap => ("Tab", Some("Y")),
            Self::Pause => ("Escape", Some("Start")),
            Self::Overlay => ("F3", None),
            Self::Mark => ("F8", Some("Up")),
        };
        if device == Device::Keyboard { Some(key) } else { button }
    }

    /// Its key in the settings file, which must never change.
    fn id(self) -> String {
        match self {
            Self::Move(group, way) => format!("{}_{}", ["up", "left", "down", "right"][way as usize], group + 1),
            Self::Jump(group) => format!("jump_{}", group + 1),
            Self::Action(group) => format!("action_{}", group + 1),
            other => format!("{other:?}").to_lowercase(),
        }
    }

    /// What prompts call its button on the screen. Those that are in the menu, or that open it, need no prompt.
    pub fn touch_name(self) -> &'static str {
        match self {
            Self::Jump(_) => "Jump",
            Self::Action(_) => "Grab",
            Self::Set => "Set",
            Self::Back => "Back",
            Self::Recall => "Recall",
            Self::Swap => "Swap",
            Self::Move(..) | Self::Restart | Self::Pause | Self::Overlay | Self::Mark => "",
        }
    }

    pub fn meaning(self) -> String {
        let plain = match self {
            Self::Move(group, way) => return format!("Group {}: {}", group + 1, format!("{way:?}").to_lowercase()),
            Self::Jump(group) => return format!("Group {}: jump", group + 1),
            Self::Action(group) => return format!("Group {}: action", group + 1),
            Self::Set => "Set the stone",
            Self::Back => "Back to the checkpoint",
            Self::Recall => "Recall the stone",
            Self::Restart => "Restart",
            Self::Swap => "Swap groups",
            Self::Pause => "Menu",
            Self::Overlay => "Show the camera's rules",
            Self::Mark => "Mark this moment",
        };
        plain.to_owned()
    }
}

impl Bindings {
    fn changed(&mut self, device: Device) -> &mut BTreeMap<String, String> {
        if device == Device::Keyboard { &mut self.keys } else { &mut self.buttons }
    }

    fn code(&self, device: Device, control: Control) -> Option<&str> {
        let changed = if device == Device::Keyboard { &self.keys } else { &self.buttons };
        changed.get(&control.id()).map(String::as_str).or(control.usual(device))
    }

    /// The menu's key and button cannot be changed, so that nobody is ever locked out of it.
    pub fn control(&self, device: Device, code: &str) -> Option<Control> {
        let bound = |code| Control::bindable(device).find(|&control| self.code(device, control) == Some(code));
        let pause = (Control::Pause.usual(device) == Some(code)).then_some(Control::Pause);
        pause.or_else(|| bound(code)).or_else(|| bound("Enter").filter(|_| code == "NumpadEnter"))
    }

    /// If another control has that key, the two change places, so that none is ever left without.
    pub fn bind(&mut self, device: Device, control: Control, code: &str) {
        let old = self.code(device, control).unwrap_or_default().to_owned();
        match self.control(device, code) {
            Some(Control::Pause) => return,
            Some(other) if self.code(device, other) == Some(code) => _ = self.changed(device).insert(other.id(), old),
            _ => {}
        }
        self.changed(device).insert(control.id(), code.to_owned());
    }

    pub fn reset(&mut self, device: Device) {
        self.changed(device).clear();
    }

    /// Notes what is printed on a key. Returns whether that is news.
    pub fn learn(&mut self, code: &str, letter: &str) -> bool {
        let letter = if letter.to_uppercase().chars().count() == 1 { letter.to_uppercase() } else { letter.to_owned() };
        let news = !code.starts_with("Numpad") && self.key_name(code) != letter && !letter.trim().is_empty();
        if news {
            self.letters.insert(code.to_owned(), letter);
        }
        news
    }

    /// What prompts call a control's key or button.
    pub fn name(&self, device: Device, control: Control) -> String {
        let code = self.code(device, control).unwrap_or_default();
        if device == Device::Pad { code.to_owned() } else { self.key_name(code) }
    }

    fn key_name(&self, code: &str) -> String {
        const SIGNS: [(&str, &str); 13] = [
            ("Enter", "Return"),
            ("Escape", "Esc"),
            ("Slash", "/"),
            ("Period", "."),
            ("Comma", ","),
            ("Semicolon", ";"),
            ("Quote", "'"),
            ("Backquote", "`"),
            ("Minus", "-"),
            ("Equal", "="),
            ("Backslash", "\\"),
            ("BracketLeft", "["),
            ("BracketRight", "]"),
        ];
        let printed =
            self.letters.get(code).map(String::as_str).or(SIGNS.iter().find(|sign| sign.0 == code).map(|sign| sign.1));
        let bare = printed.or_else(|| ["Key", "Digit", "Arrow"].iter().find_map(|kind| code.strip_prefix(kind)));
        let sided = || {
            [("Left", "L"), ("Right", "R")]
                .iter()
                .find_map(|(side, short)| Some(format!("{short} {}", code.strip_suffix(side)?)))
        };
        bare.map(str::to_owned).or_else(sided).unwrap_or_else(|| code.replace("Numpad", "Num "))
    }
}
