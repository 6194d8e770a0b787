//! The cards that ask something: where to save, what to open, and what to do about a file that has changed.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Key, Modal, Rect, RichText, ScrollArea, Ui};

use super::file::{Alert, File};
use super::side::{row, section};
use super::work::Work;
use super::{commands, fields};
use crate::level;
use crate::store::drafts::{self, Keep, Unsaved};
use crate::store::{self, Home};
use crate::ui::Shared;
use crate::ui::look::{self, DANGER, FADED_INK, INK, TEAL};

const WIDTH: f32 = 560.0;

#[rustfmt::skip]
const KEYS: [(&str, &str); 15] = [
    ("Right-drag, Alt-drag", "Turn the view"),
    ("Middle-drag, W A S D, Q E", "Move the view"),
    ("Wheel", "Nearer and farther"),
    ("V, F", "Next view; frame the selection"),
    ("1 to 0, L, M", "Tools"),
    ("Shift-click, Ctrl+A", "Add to the selection; select all"),
    ("Arrows, Page Up, Page Down", "Nudge"),
    ("R, End", "Turn; drop to the ground"),
    ("Ctrl+C, X, V, D", "Copy, cut, paste, duplicate"),
    ("Delete", "Delete"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S, Ctrl+O", "Save, open"),
    ("P", "Play from the pointer, and return"),
    ("F5", "Play from the start, and return"),
    ("F6", "Run the autopilot"),
];

pub enum Dialog {
    SaveAs { path: String, is_fresh: bool },
    Open { path: String, unsaved: Vec<(Keep, Unsaved)>, files: Vec<PathBuf> },
    Keys,
}

pub enum Answer {
    Closed,
    Open(PathBuf),
    Recover(Keep, Unsaved),
}

impl Dialog {
    pub fn save_as(file: &File, work: &Work, home: &Home) -> Self {
        let path = file.path.clone().unwrap_or_else(|| drafts::file_named(&home.levels_folder(), &work.level().name));
        Self::SaveAs { path: path.display().to_string(), is_fresh: true }
    }

    pub fn open(file: &File, home: &Home) -> Self {
        let beside = file.path.as_deref().and_then(Path::parent).map(Path::to_owned);
        let folders = [drafts::in_full(&home.levels_folder())].into_iter().chain(beside);
        let files: std::collections::BTreeSet<_> =
            folders.flat_map(|folder| drafts::files_in(&folder, "toml")).collect();
        Self::Open { path: String::new(), unsaved: drafts::abandoned(home), files: files.into_iter().collect() }
    }

    pub fn show(&mut self, ctx: &Context, file: &mut File, work: &mut Work, shared: &mut Shared) -> Option<Answer> {
        let modal = Modal::new(egui::Id::unique("editor dialog")).frame(look::card().inner_margin(20));
        let shown = modal.backdrop_color(INK.gamma_multiply(0.35)).show(ctx, |ui| {
            super::dress(ui);
            ui.set_width(WIDTH);
            match self {
                Self::SaveAs { path, is_fresh } => save_as(ui, path, std::mem::take(is_fresh), |path| {
                    file.save_as(path, &mut work.document, &mut shared.notices)
                }),
                Self::Open { path, unsaved, files } => open(ui, path, unsaved, files),
                Self::Keys => keys(ui),
            }
        });
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Answer::Closed))
    }
}

/// A path as people type or paste it: from `~`, or in the quotes that Windows copies it with.
fn typed_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches('"'));
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

fn save_as(ui: &mut Ui, typed: &mut String, is_fresh: bool, save: impl FnOnce(&Path) -> bool) -> Option<Answer> {
    look::heavy(ui, "Save the level as", 26.0, INK);
    let field = fields::line(ui, "File", typed, WIDTH);
    if is_fresh {
        field.request_focus();
    }
    let name = typed.trim();
    let mut path = typed_path(name);
    if !store::has_extension(&path, &["toml"]) {
        path.as_mut_os_string().push(".toml");
    }
    let is_taken = store::level_file(&path).is_some();
    ui.label(RichText::new(if is_taken { "There is a file of that name already." } else { " " }).color(DANGER));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !is_taken;
    let buttons = ui.horizontal(|ui| {
        let wanted =
            look::chip(ui, if is_taken { "Replace that file" } else { "Save here" }, None).clicked() || is_entered;
        look::chip(ui, "Cancel", None).clicked() || (wanted && !name.is_empty() && save(&path))
    });
    buttons.inner.then_some(Answer::Closed)
}

fn open(ui: &mut Ui, typed: &mut String, unsaved: &mut Vec<(Keep, Unsaved)>, files: &[PathBuf]) -> Option<Answer> {
    look::heavy(ui, "Open a level", 26.0, INK);
    let mut answer = None;
    ui.horizontal(|ui| {
        let is_entered = fields::line(ui, "File", typed, WIDTH - 170.0).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        if (look::chip(ui, "Open file", None).clicked() || is_entered) && !typed.trim().is_empty() {
            answer = Some(Answer::Open(typed_path(typed)));
        }
        answer = answer.take().or(look::chip(ui, "Cancel", None).clicked().then_some(Answer::Closed));
    });
    ScrollArea::vertical().max_height(440.0).min_scrolled_height(440.0).show(ui, |ui| {
        if !unsaved.is_empty() {
            section(ui, "Unsaved work");
        }
        let title = |work: &Unsaved| {
            format!("{}, {}", look::one_line(&work.name), store::local_time(work.written_ms).unwrap_or_default())
        };
        let chosen =
            (0..unsaved.len()).filter(|&index| row(ui, &title(&unsaved[index].1), ui.available_width(), false)).last();
        answer =
            answer.take().or(chosen.map(|index| unsaved.remove(index)).map(|(keep, work)| Answer::Recover(keep, work)));
        let built_in =
            level::built_in_ids().into_iter().chain(level::playground_ids()).map(PathBuf::from).collect::<Vec<_>>();
        for (name, paths) in [("Your levels", files), ("Start from a built-in level", &built_in)] {
            if !paths.is_empty() {
                section(ui, name);
            }
            for path in paths {
                if row(ui, &path.file_name().unwrap_or_default().to_string_lossy(), ui.available_width(), false) {
                    answer = Some(Answer::Open(path.clone()));
                }
            }
        }
    });
    answer
}

fn keys(ui: &mut Ui) -> Option<Answer> {
    look::heavy(ui, "Keys", 26.0, INK);
    for (keys, what) in KEYS {
        ui.columns(2, |columns| {
            look::heavy(&mut columns[0], keys, 15.0, TEAL);
            columns[1].label(what);
        });
    }
    look::chip(ui, "Close", None).clicked().then_some(Answer::Closed)
}

/// The card over the picture that tells of the file. Returns whether the designer wants to save elsewhere.
pub fn alert(ctx: &Context, over: Rect, file: &mut File, work: &mut Work, shared: &mut Shared) -> bool {
    let Some(alert) = file.alert.clone() else { return false };
    let (heading, detail, colour) = match &alert {
        Alert::Recovered => ("Your unsaved work is back", "It is as you left it.", TEAL),
        Alert::Conflict => {
            ("The file has changed on disk", "It differs from your work here. Neither has been overwritten.", DANGER)
        }
        Alert::Broken(error) => ("The file has a problem, so the last good level stays", error.as_str(), DANGER),
    };
    let offset = [over.center().x - ctx.content_rect().center().x, over.bottom() - ctx.content_rect().bottom() - 50.0];
    let card = look::area("file alert", Align2::CENTER_BOTTOM, offset).show(ctx, |ui| {
        super::dress(ui);
        let card = look::card().stroke((3.0, colour)).show(ui, |ui| {
            ui.set_width(over.width().min(WIDTH) - 60.0);
            look::heavy(ui, heading, 18.0, colour);
            ui.label(RichText::new(look::shortened(detail, 400)).color(FADED_INK));
            ui.horizontal(|ui| choices(ui, &alert, file, work, shared)).inner
        });
        card.inner
    });
    card.inner
}

fn choices(ui: &mut Ui, alert: &Alert, file: &mut File, work: &mut Work, shared: &mut Shared) -> bool {
    let mut chose = |name| look::chip(ui, name, None).clicked();
    if *alert == Alert::Recovered {
        let (kept, discarded) = (chose("Keep it"), chose("Discard it"));
        while discarded && work.document.can_undo() {
            commands::undo(work);
        }
        if kept || discarded {
            file.alert = None;
            file.write_draft(&work.document, &mut shared.notices);
        }
        return false;
    }
    if *alert == Alert::Conflict && chose("Load the file") {
        file.reload(&mut work.document, &mut shared.notices);
    }
    if chose("Save mine over it")
        && let Some(path) = file.path.clone()
    {
        file.save_as(&path, &mut work.document, &mut shared.notices);
    }
    chose("Save mine elsewhere")
}
