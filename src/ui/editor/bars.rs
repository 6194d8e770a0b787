//! The bar of commands across the top, and the strips along the picture's edges.

use egui::{Align, Align2, Color32, Context, FontId, Key, Layout, Modifiers, Rect, Ui, vec2};

use super::commands::pressed;
use super::eye::Mode;
use super::viewport::Viewport;
use super::work::Work;
use crate::math::Vec3;
use crate::store;
use crate::ui::look::{self, CREAM, INK};

const SNAPS: [f32; 4] = [0.0, 0.25, 0.5, 1.0];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Leave,
    New,
    Open,
    Save,
    SaveAs,
    Download,
    Undo,
    Redo,
    Keys,
    Play,
    PlayHere,
    Autopilot,
}

/// The command whose key has been pressed. Those that no field could want work while one is being typed in.
pub fn shortcut(ui: &Ui, is_typing: bool) -> Option<Command> {
    let keys = [
        (Modifiers::COMMAND, Key::S, Command::Save),
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::S, Command::SaveAs),
        (Modifiers::COMMAND, Key::O, Command::Open),
        (Modifiers::COMMAND, Key::N, Command::New),
        (Modifiers::NONE, Key::F1, Command::Keys),
        (Modifiers::NONE, Key::F5, Command::Play),
        (Modifiers::NONE, Key::F6, Command::Autopilot),
        (Modifiers::NONE, Key::P, Command::PlayHere),
    ];
    let found = keys.into_iter().find(|&(modifiers, key, _)| pressed(ui, modifiers, key));
    found.map(|(.., command)| command).filter(|&command| !(is_typing && command == Command::PlayHere))
}

pub fn top(ui: &mut Ui, work: &Work, title: &str, (status, colour): (String, Color32)) -> Option<Command> {
    let mut chosen = None;
    let mut button = |ui: &mut Ui, name, help, enabled, command| {
        if ui.add_enabled_ui(enabled, |ui| look::chip(ui, name, None).on_hover_text(help).clicked()).inner {
            chosen = Some(command);
        }
    };
    ui.horizontal(|ui| {
        button(ui, "‹ Title", "Unsaved work is kept for next time", true, Command::Leave);
        button(ui, "New", "Ctrl+N", true, Command::New);
        button(ui, "Open", "Ctrl+O", true, Command::Open);
        button(ui, "Save", "Ctrl+S", true, Command::Save);
        button(ui, "Save as", "Ctrl+Shift+S", true, Command::SaveAs);
        if store::IN_BROWSER {
            button(ui, "Download", "The level as a file on your computer", true, Command::Download);
        }
        ui.add_space(8.0);
        button(ui, "Undo", "Ctrl+Z", work.document.can_undo(), Command::Undo);
        button(ui, "Redo", "Ctrl+Y", work.document.can_redo(), Command::Redo);
        ui.add_space(8.0);
        button(ui, "Keys", "F1", true, Command::Keys);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, "Play", "F5 plays from the start, and P from the pointer", true, Command::Play);
            button(ui, "Autopilot", "F6", true, Command::Autopilot);
            look::heavy(ui, &status, 14.0, colour);
            let room = ui.available_rect_before_wrap().shrink2(vec2(8.0, 0.0));
            look::write(&ui.painter_at(room), room.left_center(), Align2::LEFT_CENTER, title, 17.0, INK);
        });
    });
    chosen
}

/// The views and the snap, in the picture's corner.
pub fn corner(ctx: &Context, picture: Rect, work: &mut Work) {
    look::area("editor views", Align2::LEFT_TOP, [picture.left() + 8.0, picture.top() + 8.0]).show(ctx, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal(|ui| {
            for mode in [Mode::Orbit, Mode::Top, Mode::Fly] {
                if look::chip(ui, &format!("{mode:?}"), Some(work.eye.mode == mode)).on_hover_text("V").clicked() {
                    work.eye.mode = mode;
                }
            }
            ui.add_space(10.0);
            let snap = if work.snap > 0.0 { format!("Snap: {} m", work.snap) } else { "Snap: off".to_owned() };
            if look::chip(ui, &snap, None).clicked() {
                work.snap = SNAPS.into_iter().find(|&step| step > work.snap).unwrap_or(0.0);
            }
        });
    });
}

/// What the pointer does, and where it is.
pub fn foot(view: &Viewport, hint: &str, under: Option<Vec3>) {
    let strip = view.rect.with_min_y(view.rect.bottom() - 26.0);
    view.painter.rect_filled(strip, 0, INK.gamma_multiply(0.8));
    let (inner, font) = (strip.shrink2(vec2(10.0, 0.0)), FontId::proportional(14.0));
    let place = under.map(|at| at.map(|metres| (metres * 10.0).round() / 10.0 + 0.0));
    let place = place.map(|at| format!("{:.1}, {:.1}, {:.1}", at.x, at.y, at.z)).unwrap_or_default();
    let taken = view.painter.text(inner.right_center(), Align2::RIGHT_CENTER, place, font.clone(), look::GOLD);
    view.painter.with_clip_rect(strip.with_max_x(taken.left() - 8.0)).text(
        inner.left_center(),
        Align2::LEFT_CENTER,
        hint,
        font,
        CREAM,
    );
}
