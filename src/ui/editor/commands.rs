//! What the keyboard does to the level.

use egui::{Event, Key, Modifiers, Ui};

use super::eye::Mode;
use super::gizmo::Gizmo;
use super::placing;
use super::tools::{TOOLS, Tools};
use super::viewport::Viewport;
use super::work::Work;
use crate::edit::{self, Fragment, Kind, Motion, Part, Refusal};
use crate::math::{self, UP, Vec3};

/// Degrees that a key turns things by.
const TURN_DEG: f32 = 45.0;
/// Metres that a key moves things by while nothing snaps.
const LEAST_NUDGE: f32 = 0.1;

pub type Action = fn(&mut Work);

pub fn pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    let is_it = |event: &Event| matches!(event, Event::Key { key: own, pressed: true, modifiers: held, .. } if *own == key && held.matches_exact(modifiers));
    ui.input(|input| input.events.iter().any(is_it))
}

pub fn obey(ui: &Ui, view: &Viewport, tools: &mut Tools, work: &mut Work) {
    let (plain, command) = (|key| pressed(ui, Modifiers::NONE, key), |key| pressed(ui, Modifiers::COMMAND, key));
    if plain(Key::Escape) {
        tools.escape(work);
    }
    if tools.is_dragging() {
        return;
    }
    TOOLS.into_iter().filter(|(_, key, _)| plain(*key)).for_each(|(tool, ..)| tools.choose(tool));
    let commands: [(bool, Action); 8] = [
        (command(Key::Z), undo),
        (command(Key::Y) || pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT, Key::Z), redo),
        (command(Key::D), duplicate),
        (command(Key::A), select_all),
        (plain(Key::Delete) || plain(Key::Backspace), delete),
        (plain(Key::End), drop_to_ground),
        (plain(Key::F), Work::frame_selection),
        (plain(Key::V), next_view),
    ];
    commands.into_iter().filter(|(wanted, _)| *wanted).for_each(|(_, command)| command(work));
    if plain(Key::R) {
        match &mut tools.stamp {
            Some(stamp) => stamp.turn(TURN_DEG),
            None => turn(work),
        }
    }
    // Along whichever axis of the world is nearest to the arrow's way on the screen.
    let along = |way: Vec3| edit::side_toward(way).normal();
    let (ahead, right) = (along(-math::toward(view.pose.yaw)), along(view.pose.right()));
    let arrows = [(Key::ArrowUp, ahead), (Key::ArrowDown, -ahead), (Key::ArrowRight, right), (Key::ArrowLeft, -right)];
    for (_, way) in arrows.into_iter().chain([(Key::PageUp, UP), (Key::PageDown, -UP)]).filter(|(key, _)| plain(*key)) {
        let metres = if has_ground(work) && way.y == 0.0 { 1.0 } else { work.snap.max(LEAST_NUDGE) };
        transform(work, Motion::shift(way * metres));
    }
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy => copy(ui, work),
            Event::Cut => {
                copy(ui, work);
                delete(work);
            }
            Event::Paste(text) => paste(&text, view, work),
            _ => {}
        }
    }
}

fn has_ground(work: &Work) -> bool {
    work.selection.iter().any(|part| part.id.kind == Kind::Ground)
}

fn transform(work: &mut Work, motion: Motion) {
    let parts = work.selection.clone();
    work.step(|document| document.transform(&parts, &motion));
}

fn turn(work: &mut Work) {
    let degrees = if has_ground(work) { 90.0 } else { TURN_DEG };
    Gizmo::of(work).into_iter().for_each(|gizmo| transform(work, Motion::turn(gizmo.centre, degrees)));
}

fn next_view(work: &mut Work) {
    work.eye.mode = match work.eye.mode {
        Mode::Orbit => Mode::Top,
        Mode::Top => Mode::Fly,
        Mode::Fly => Mode::Orbit,
    };
}

pub fn undo(work: &mut Work) {
    travel(work, edit::Document::undo);
}

pub fn redo(work: &mut Work) {
    travel(work, edit::Document::redo);
}

/// Objects are known by their places, so a selection holds only while its lists keep their lengths.
fn travel(work: &mut Work, go: fn(&mut edit::Document) -> bool) {
    let before = work.level().clone();
    go(&mut work.document);
    let after = work.level().clone();
    work.selection.retain(|part| part.id.kind.count(&before) == part.id.kind.count(&after) && part.exists(&after));
}

fn select_all(work: &mut Work) {
    let level = work.level();
    let parts = edit::bodies(level).map(|(part, _)| part).chain(edit::dots(level).into_iter().map(|(part, _)| part));
    work.selection = parts.filter(|part| work.layers.allows(level, part.id)).collect();
}

pub fn delete(work: &mut Work) {
    let parts = std::mem::take(&mut work.selection);
    work.burst(&parts);
    work.step(|document| document.delete(&parts));
}

/// The copies go beside the originals.
pub fn duplicate(work: &mut Work) {
    let (ids, Some(bounds)) = (work.selected(), edit::bounds_of(work.level(), &work.selection)) else { return };
    let beside = Motion::shift(Vec3::x() * bounds.size().x.ceil().max(1.0));
    let copies = work.step(|document| {
        let parts = document.duplicate(&ids)?;
        document.transform(&parts, &beside).map(|()| parts)
    });
    if let Some(parts) = copies.filter(|parts| !parts.is_empty()) {
        work.burst(&parts);
        work.selection = parts;
    }
}

/// Stands each thing on the ground that is under it, or that it is in.
pub fn drop_to_ground(work: &mut Work) {
    let fall = |part: &Part| {
        let foot = edit::foot(&part.bounds(work.level()).filter(|_| part.id.kind != Kind::Ground)?);
        Some((part.clone(), UP * (work.ground().floor(foot + UP * 0.1)?.height - foot.y)))
    };
    let falls: Vec<_> = work.selection.iter().filter_map(fall).collect();
    work.step(|document| falls.into_iter().try_for_each(|(part, by)| document.transform(&[part], &Motion::shift(by))));
}

fn copy(ui: &Ui, work: &mut Work) {
    if let Some((fragment, _)) = work.report(Fragment::of(&work.document, &work.selected())) {
        ui.copy_text(fragment.text());
    }
}

/// At the pointer, or else in the middle of the view.
fn paste(text: &str, view: &Viewport, work: &mut Work) {
    let parsed = Fragment::parse(text).map_err(|Refusal(why)| Refusal(format!("That cannot be pasted: {why}")));
    let Some(fragment) = work.report(parsed) else { return };
    let at = placing::spot_for(&fragment, view, work, view.hover().unwrap_or(view.rect.center()), work.snap);
    placing::put_down(&fragment, work, at.unwrap_or(work.eye.focus()), 0.0);
}
