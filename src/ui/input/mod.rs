//! From keys, buttons and sticks to what the player is asking for.

mod bindings;
mod controls;
mod pads;

pub use self::bindings::{Bindings, Device};
pub use self::controls::{Control, Controls, Sticks, Way};
pub use self::pads::Pad;
pub(super) use self::pads::{Pads, past_dead_zone};
use super::Shared;

impl Shared {
    /// `code` says where the key is, and `letter` what is printed on it. Returns whether a menu should see it too.
    pub(super) fn key(&mut self, code: &str, letter: Option<&str>, down: bool) -> bool {
        let bindings = &mut self.preferences.settings.bindings;
        if letter.is_some_and(|letter| bindings.learn(code, letter)) {
            // Only the letters, so that a flag of this one start is not kept.
            let letters = bindings.letters.clone();
            _ = self.home.kept::<super::Settings>().update(|saved| saved.bindings.letters = letters);
        }
        self.controls.last_device = Device::Keyboard;
        if down && self.rebind(Device::Keyboard, code) {
            return false;
        }
        if let Some(control) = self.preferences.settings.bindings.control(Device::Keyboard, code) {
            self.controls.set(control, down);
        }
        true
    }

    /// Gives a press to the control that is waiting for one, if any is. A press on the other device only ends the wait.
    fn rebind(&mut self, device: Device, code: &str) -> bool {
        let Some((wanted, control)) = self.controls.rebinding.take() else { return false };
        if wanted == device {
            self.preferences.settings.bindings.bind(device, control, code);
            self.save_settings();
        }
        true
    }
}
