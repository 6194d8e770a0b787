//! Which key is which control. Keys are known by where they are, so WASD stays together on any layout.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, PhysicalKey};

use crate::ui::{Control, Controls, Way};

/// Each key, its control, and its name on a US keyboard. A control's first key is the one that prompts show.
pub struct Bindings(Vec<(KeyCode, Control, &'static str)>);

impl Default for Bindings {
    fn default() -> Self {
        use KeyCode::*;
        // Up, left, down, right, jump and action.
        let groups = [
            [(KeyW, "W"), (KeyA, "A"), (KeyS, "S"), (KeyD, "D"), (Space, "Space"), (KeyE, "E")],
            [
                (ArrowUp, "Up"),
                (ArrowLeft, "Left"),
                (ArrowDown, "Down"),
                (ArrowRight, "Right"),
                (ShiftRight, "R Shift"),
                (Slash, "/"),
            ],
            [(KeyI, "I"), (KeyJ, "J"), (KeyK, "K"), (KeyL, "L"), (KeyU, "U"), (KeyO, "O")],
            [(Numpad8, "8"), (Numpad4, "4"), (Numpad5, "5"), (Numpad6, "6"), (Numpad0, "Num 0"), (Numpad9, "Num 9")],
        ];
        let mut keys = vec![
            (Enter, Control::Set, "Return"),
            (NumpadEnter, Control::Set, "Enter"),
            (Backspace, Control::Back, "Backspace"),
            (KeyQ, Control::Recall, "Q"),
            (KeyR, Control::Restart, "R"),
            (Escape, Control::Pause, "Esc"),
            (F3, Control::Overlay, "F3"),
            (F8, Control::Mark, "F8"),
        ];
        for (group, own) in groups.into_iter().enumerate() {
            let controls = Way::ALL
                .map(|way| Control::Move(group, way))
                .into_iter()
                .chain([Control::Jump(group), Control::Action(group)]);
            keys.extend(own.into_iter().zip(controls).map(|((key, name), control)| (key, control, name)));
        }
        Self(keys)
    }
}

impl Bindings {
    pub fn name_all(&self, controls: &mut Controls) {
        self.0.iter().rev().for_each(|&(_, control, name)| controls.set_name(control, name));
    }

    pub(super) fn apply(&self, event: &KeyEvent, controls: &mut Controls) {
        let bound = self.0.iter().find(|&&(key, ..)| event.physical_key == PhysicalKey::Code(key));
        let Some(&(_, control, name)) = bound.filter(|_| !event.repeat) else { return };
        controls.set(control, event.state.is_pressed());
        // The system tells a key's letter on the player's layout only when it is pressed.
        if let Key::Character(letter) = &event.logical_key
            && name.len() == 1
            && letter.chars().all(char::is_alphabetic)
        {
            controls.set_name(control, &letter.to_uppercase());
        }
    }
}
