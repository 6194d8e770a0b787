//! The viewer's side panel: what the run is, how to look at it, and what to make of it.

use egui::{Key, RichText, Ui};

use super::Viewer;
use super::cameras::Lens;
use super::transport::command;
use crate::store;
use crate::ui::look::{self, DANGER, FADED_INK, INK, TEAL};
use crate::ui::{Control, Go, Shared};

const LENSES: [(Lens, &str, Key); 4] = [
    (Lens::Recorded, "Recorded", Key::Num1),
    (Lens::Director, "Director", Key::Num2),
    (Lens::Free, "Free", Key::Num3),
    (Lens::Refilmed, "Present handles", Key::Num4),
];

pub fn show(ui: &mut Ui, viewer: &mut Viewer, keys: bool, shared: &mut Shared) -> Option<Go> {
    ui.spacing_mut().item_spacing = [5.0, 5.0].into();
    let top = ui.horizontal(|ui| {
        let leave = look::chip(ui, "‹ Title screen", None).clicked();
        if store::IN_BROWSER && look::chip(ui, "Download", None).clicked() {
            viewer.notes.download(&mut shared.notices);
        }
        leave
    });
    look::heavy(ui, &look::one_line(&viewer.playback.course.level.name), 26.0, INK);
    look::heavy(ui, &viewer.summary, 15.0, FADED_INK);
    standing(ui, viewer);

    section(ui, "Camera", |ui| {
        for (lens, name, key) in LENSES {
            if viewer.cameras.offers(lens) && command(ui, name, Some(viewer.cameras.lens == lens), key, keys) {
                viewer.cameras.lens = lens;
            }
        }
    });
    section(ui, "Show", |ui| {
        let shows = &mut viewer.shows;
        shows.inputs ^= command(ui, "Inputs", Some(shows.inputs), Key::N, keys);
        shows.colliders ^= command(ui, "Colliders", Some(shows.colliders), Key::C, keys);
        shows.plots ^= command(ui, "Plots", Some(shows.plots), Key::P, keys);
        // The game's own key already switches the overlay.
        shared.preferences.overlay ^= command(ui, "Camera's rules", Some(shared.preferences.overlay), Key::F3, false);
        shows.ghost ^= viewer.ghost.is_some() && command(ui, "Ghost", Some(shows.ghost), Key::G, keys);
    });
    section(ui, "Cut out a range", |ui| cut(ui, viewer, keys, shared));
    ui.add_space(6.0);
    let taken = take_over(ui, viewer, keys);
    let mut mark = shared.controls.take(Control::Mark);
    section(ui, "Markers", |ui| mark |= command(ui, "Add a marker here", None, Key::M, keys));
    if mark {
        viewer.playhead.step(0);
        viewer.notes.add(viewer.playhead.tick(), &mut shared.notices);
    }
    viewer.notes.show(ui, &mut viewer.playhead, &mut shared.notices);
    taken.or(top.inner.then_some(Go::Title))
}

fn section(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(6.0);
    look::heavy(ui, name, 15.0, TEAL);
    ui.horizontal_wrapped(contents);
}

/// Whether the file is whole, and whether today's physics agrees with it.
fn standing(ui: &mut Ui, viewer: &Viewer) {
    let (recording, resim) = (viewer.playback.recording(), &viewer.playback.resim);
    let proven = resim.proven().unwrap_or(0);
    let (text, colour) = match resim.departure() {
        Some(departure) => (format!("Under this build's physics {departure}."), DANGER),
        None if proven == recording.last() => ("It verifies.".to_owned(), INK),
        None => (format!("Verifying: {}%", 100 * proven / recording.last()), INK),
    };
    ui.label(RichText::new(text).small().color(colour));
    if let Some(warning) = recording.warning() {
        ui.label(RichText::new(warning.to_string()).small().color(DANGER));
    }
}

fn cut(ui: &mut Ui, viewer: &mut Viewer, keys: bool, shared: &mut Shared) {
    let (tick, [first, last]) = (viewer.playhead.tick(), viewer.range);
    let recording = viewer.playback.recording();
    if command(ui, "From here", None, Key::I, keys) {
        viewer.range = [tick, if last < tick { recording.last() } else { last }];
    }
    if command(ui, "To here", None, Key::O, keys) {
        viewer.range = [if first > tick { recording.first() } else { first }, tick];
    }
    let is_part = [first, last] != [recording.first(), recording.last()];
    if ui.add_enabled_ui(is_part, |ui| command(ui, "Save", None, Key::X, keys)).inner {
        viewer.notes.cut_out(first..=last, &mut shared.notices);
    }
}

fn take_over(ui: &mut Ui, viewer: &mut Viewer, keys: bool) -> Option<Go> {
    let (tick, playback) = (viewer.playhead.tick(), &mut viewer.playback);
    let possible =
        playback.resim.proven().is_some_and(|proven| tick <= proven) && !playback.reader.seen(tick).frame.won;
    let pressed = ui.add_enabled_ui(possible, |ui| look::menu_item(ui, "Take over here", "T").clicked()).inner;
    let wanted = pressed || (possible && keys && ui.input(|input| input.key_pressed(Key::T)));
    wanted.then(|| playback.take_over(tick, store::now_ms()))?.map(|run| Go::TakeOver(Box::new(run)))
}
