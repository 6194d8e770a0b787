//! The row of buttons that moves the playhead, and their keys.

use egui::{Align, Key, Layout, Ui};

use super::Viewer;
use crate::replay::Clock;
use crate::sim::HZ;
use crate::ui::look::{self, FADED_INK, INK};

/// A chip that its key presses too. `keys` is false while something else has the keyboard.
pub fn command(ui: &mut Ui, text: &str, on: Option<bool>, key: Key, keys: bool) -> bool {
    let clicked = look::chip(ui, text, on).on_hover_text(format!("Key: {}", key.name())).clicked();
    clicked || (keys && ui.is_enabled() && ui.input(|input| input.key_pressed(key)))
}

pub fn show(ui: &mut Ui, viewer: &mut Viewer, keys: bool) {
    let Viewer { playhead, playback, notes, .. } = viewer;
    let (tick, recording) = (playhead.tick(), playback.recording());
    let moments = || {
        playback.survey.incidents.iter().map(|incident| incident.tick).chain(notes.list.iter().map(|note| note.tick))
    };
    let stride = if ui.input(|input| input.modifiers.shift) { HZ as i32 } else { 1 };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if command(ui, "‹ Event", None, Key::OpenBracket, keys) {
            playhead.step(0);
            playhead.seek(moments().filter(|&moment| moment < tick).max().unwrap_or(0));
        }
        if command(ui, "‹ Tick", None, Key::ArrowLeft, keys) {
            playhead.step(-stride);
        }
        if command(ui, if playhead.playing { "Pause" } else { " Play  " }, None, Key::Space, keys) {
            playhead.toggle();
        }
        if command(ui, "Tick ›", None, Key::ArrowRight, keys) {
            playhead.step(stride);
        }
        if command(ui, "Event ›", None, Key::CloseBracket, keys) {
            playhead.step(0);
            playhead.seek(moments().filter(|&moment| moment > tick).min().unwrap_or(u32::MAX));
        }
        ui.add_space(10.0);
        playhead.reverse ^= command(ui, "Reverse", Some(playhead.reverse), Key::R, keys);
        let slower = command(ui, "Slower", None, Key::ArrowDown, keys);
        let faster = command(ui, "Faster", None, Key::ArrowUp, keys);
        playhead.change_speed(isize::from(faster) - isize::from(slower));
        look::heavy(ui, &format!(" {}×", playhead.speed()), 17.0, INK);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            look::heavy(ui, &format!("tick {}", playhead.tick()), 15.0, FADED_INK);
            look::heavy(ui, &format!("{} ", Clock(playhead.tick())), 19.0, INK);
        });
    });
    for (key, end) in [(Key::Home, recording.first()), (Key::End, recording.last())] {
        if keys && ui.input(|input| input.key_pressed(key)) {
            playhead.seek(end);
        }
    }
}
