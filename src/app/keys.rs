//! Keys, from winit.

use winit::event::KeyEvent;
use winit::keyboard::{Key, PhysicalKey};

use crate::ui::Game;

/// Returns whether the screen's widgets should see it too.
pub fn pass_on(event: &KeyEvent, printed: Option<Key>, game: &mut Game) -> bool {
    let (PhysicalKey::Code(code), false) = (event.physical_key, event.repeat) else { return true };
    let letter = match printed {
        Some(Key::Character(letter)) => Some(letter.to_string()),
        Some(Key::Dead(accent)) => accent.map(String::from),
        _ => None,
    };
    // winit names its codes as the W3C does.
    game.key(&format!("{code:?}"), letter.as_deref(), event.state.is_pressed())
}
