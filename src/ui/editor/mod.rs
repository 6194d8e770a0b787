//! The editor's screen: tools and palette on the left, the level in the middle, and its keys on the right.

mod bars;
mod commands;
mod desk;
mod dialogs;
mod eye;
mod fields;
mod file;
mod gizmo;
mod inspector;
mod linking;
mod marks;
mod palette;
mod placing;
mod proving;
mod select;
mod shaping;
mod side;
mod tools;
mod viewport;
mod work;

use std::path::{Path, PathBuf};

use egui::{Color32, FontId, Frame, Key, Modifiers, Panel, Rect, ScrollArea, Stroke, TextStyle, Ui, vec2};

use self::bars::Command;
use self::desk::Desk;
use self::dialogs::{Answer, Dialog};
use self::file::File;
use self::palette::Palette;
use self::proving::Proving;
use self::side::{Side, Tab};
use self::tools::Tools;
use self::viewport::Viewport;
pub use self::work::Work;
use super::look::{self, GOLD, INK, SAND};
use super::{Error, Go, Picture, Shared};
use crate::edit::{Document, Fragment, Kind};
use crate::math::Vec3;
use crate::store::{self, drafts};

const LEFT_WIDTH: f32 = 248.0;
const RIGHT_WIDTH: f32 = 326.0;

pub struct Editor {
    work: Work,
    file: File,
    tools: Tools,
    palette: Palette,
    side: Side,
    desk: Desk,
    proving: Proving,
    dialog: Option<Dialog>,
    /// The widget that had the keyboard when the last frame ended. Escape has taken it away by the time that we look.
    focus: Option<egui::Id>,
    /// The surface that the pointer was over at the last frame.
    under: Option<Vec3>,
}

impl Editor {
    pub(super) fn open(level: Option<PathBuf>, shared: &mut Shared) -> Result<Self, Error> {
        let (mut file, mut document) = File::open(level.as_deref(), &shared.home)?;
        file.recover(&mut document, &shared.home);
        Ok(Self::new(file, document, shared))
    }

    fn new(file: File, document: Document, shared: &Shared) -> Self {
        Self {
            proving: Proving::new(&document, shared),
            work: Work::new(document),
            file,
            tools: Tools::default(),
            palette: Palette::new(&shared.home),
            side: Side::default(),
            desk: Desk::default(),
            dialog: None,
            focus: None,
            under: None,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, dt: f32, shared: &mut Shared) -> (Picture, Option<Go>) {
        self.file.tend(&mut self.work.document, dt, &mut shared.notices);
        if let Some(picture) = self.proving.show_play(ui, dt, &self.work, shared) {
            return (picture, None);
        }
        self.proving.work(&mut self.work);
        self.work.catch_up();
        dress(ui);
        let is_free = self.dialog.is_none() && !self.tools.is_dragging();
        let keyed = bars::shortcut(ui, self.focus.is_some()).filter(|_| is_free);
        let command = self.panels(ui, shared).or(keyed);
        let picture = self.picture(ui, dt, shared);
        let answer =
            self.dialog.as_mut().and_then(|dialog| dialog.show(ui.ctx(), &mut self.file, &mut self.work, shared));

        // A gesture lasts while a button is down, or while one field has the keyboard.
        let focus = ui.memory(|memory| memory.focused());
        let is_idle = !ui.input(|input| input.pointer.primary_down()) && focus.is_none();
        if (is_idle || focus != self.focus) && !self.tools.is_dragging() {
            self.work.document.commit();
        }
        self.focus = focus;
        self.work.refusal.take().into_iter().for_each(|refusal| shared.notices.tell(refusal));
        answer.into_iter().for_each(|answer| self.take_answer(answer, shared));
        (picture, command.and_then(|command| self.obey(command, shared)))
    }

    fn panels(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Command> {
        let panel = |panel| look::panel(panel, 10);
        let (title, status) = (self.name(), self.proving.status(&self.work));
        let command = panel(Panel::top("editor top")).show(ui, |ui| bars::top(ui, &self.work, &title, status)).inner;
        panel(Panel::left("editor tools")).exact_size(LEFT_WIDTH).show(ui, |ui| {
            self.tools.panel(ui, &self.work);
            self.palette.panel(ui, &mut self.tools, &mut self.work, shared);
        });
        panel(Panel::right("editor side")).exact_size(RIGHT_WIDTH).show(ui, |ui| {
            let problems = panel(Panel::bottom("editor problems")).frame(Frame::new().inner_margin(vec2(0.0, 4.0)));
            match problems.show(ui, |ui| side::problems(ui, &mut self.work)).inner.map(|id| id.kind) {
                Some(Kind::Level | Kind::Camera) => self.side.tab = Tab::Level,
                Some(_) => self.side.tab = Tab::Object,
                None => self.work.catch_up(),
            }
            self.side.tabs(ui);
            ui.add_space(4.0);
            ScrollArea::vertical().id_salt(self.side.tab as u8).auto_shrink(false).show(ui, |ui| self.tab(ui, shared));
        });
        command
    }

    fn tab(&mut self, ui: &mut Ui, shared: &mut Shared) {
        match self.side.tab {
            Tab::Object => {
                if self.side.object(ui, &mut self.work) {
                    self.save_prefab(shared);
                }
            }
            Tab::Level => side::level(ui, &mut self.work),
            Tab::Layers => self.side.layers(ui, &mut self.work),
            Tab::Plan => side::plan(ui, &mut self.work),
            Tab::Camera => self.desk.panel(ui, &mut self.work, shared),
        }
    }

    fn picture(&mut self, ui: &mut Ui, dt: f32, shared: &mut Shared) -> Picture {
        let room = ui.available_rect_before_wrap();
        let (rect, work) = (Rect::from_min_size(room.min, room.size().max(vec2(1.0, 1.0))), &mut self.work);
        let inset = Some(look::inset(ui, rect));
        let mut view = Viewport::new(ui, rect, work.eye.pose());
        if let Some(field) = self.focus.filter(|_| view.pressed.is_some()) {
            ui.memory_mut(|memory| memory.surrender_focus(field));
        }
        let keys = self.focus.is_none() && self.dialog.is_none() && !egui::Popup::is_any_open(ui.ctx());
        let ray = view.hover().map(|at| view.ray(at));
        if let Some(hit) = ray.and_then(|ray| ray.ground(work.ground())).filter(|hit| hit.is_top() && !view.down) {
            work.height = (hit.at.y * 100.0).round() / 100.0;
        }
        self.under = ray.and_then(|ray| work.surface(&ray)).map(|hit| hit.at);
        work.eye.steer(&view, self.under, keys, dt);
        if keys {
            commands::obey(ui, &view, &mut self.tools, work);
            if commands::pressed(ui, Modifiers::NONE, Key::Escape) {
                self.proving.forget_trial();
            }
        }
        view.pose = work.eye.pose();
        work.catch_up();
        marks::draw(&view, work);
        self.proving.draw(&view);
        if self.side.tab == Tab::Camera && self.desk.viewport(ui, &view, work, dt, shared) {
            view.pressed = None;
        }
        self.tools.act(&view, work);
        bars::foot(&view, self.tools.hint(), self.under);
        bars::corner(ui.ctx(), rect, work);
        if dialogs::alert(ui.ctx(), rect, &mut self.file, work, shared) {
            self.dialog = Some(Dialog::save_as(&self.file, work, &shared.home));
        }
        let scene = work.scene(dt, self.proving.moment(work));
        Picture { scene, inset }
    }

    fn obey(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        match command {
            Command::Leave => return Some(Go::Title),
            Command::New => self.switch(None, None, shared),
            Command::Open => self.dialog = Some(Dialog::open(&self.file, &shared.home)),
            Command::Save if self.file.path.is_some() => self.file.save(&mut self.work.document, &mut shared.notices),
            Command::Save | Command::SaveAs => {
                self.dialog = Some(Dialog::save_as(&self.file, &self.work, &shared.home))
            }
            Command::Download => {
                let name = drafts::file_named(Path::new(""), &self.work.level().name);
                store::download(self.file.path.as_ref().unwrap_or(&name), self.work.document.text().as_bytes());
            }
            Command::Undo => commands::undo(&mut self.work),
            Command::Redo => commands::redo(&mut self.work),
            Command::Keys => self.dialog = Some(Dialog::Keys),
            Command::Play => self.proving.play(&mut self.work, None, shared),
            Command::PlayHere => {
                let at = self.under.unwrap_or(self.work.eye.focus());
                self.proving.play(&mut self.work, Some(at), shared);
            }
            Command::Autopilot => self.proving.run_autopilot(&mut self.work),
        }
        None
    }

    fn take_answer(&mut self, answer: Answer, shared: &mut Shared) {
        self.dialog = None;
        match answer {
            Answer::Closed => {}
            Answer::Open(path) => self.switch(Some(&path), None, shared),
            Answer::Recover(keep, unsaved) => {
                self.switch(unsaved.origin.clone().as_deref(), Some((keep, unsaved)), shared)
            }
        }
    }

    /// Opens another level. Unsaved work on this one is kept, and is listed under Open.
    fn switch(&mut self, level: Option<&Path>, work: Option<(drafts::Keep, drafts::Unsaved)>, shared: &mut Shared) {
        let (mut file, mut document) = match File::open(level, &shared.home) {
            Ok(opened) => opened,
            Err(error) => return shared.notices.warn(error),
        };
        self.close(shared);
        match work {
            Some((keep, unsaved)) => file.adopt(&mut document, keep, unsaved),
            None if level.is_some() => file.recover(&mut document, &shared.home),
            None => {}
        }
        *self = Self::new(file, document, shared);
    }

    fn save_prefab(&mut self, shared: &mut Shared) {
        let Some((fragment, _)) = self.work.report(Fragment::of(&self.work.document, &self.work.selected())) else {
            return;
        };
        let path = drafts::file_named(&drafts::prefabs_folder(&shared.home), &self.side.prefab);
        if store::level_file(&path).is_some() {
            return shared.notices.tell("There is a prefab of that name already. Type another.");
        }
        match store::save(&path, fragment.text().as_bytes()) {
            Ok(()) => self.palette.show_prefabs(&shared.home),
            Err(error) => shared.notices.warn(error),
        }
    }

    pub(super) fn lose_focus(&mut self, shared: &mut Shared) {
        self.proving.pause(shared);
        self.file.write_draft(&self.work.document, &mut shared.notices);
    }

    pub(super) fn close(&mut self, shared: &mut Shared) {
        self.proving.stop_playing(shared);
        self.file.close(&mut self.work.document, &mut shared.notices);
        if self.file.is_unsaved(&self.work.document) {
            shared.notices.tell("Unsaved work is kept. The editor lists it under Open.");
        }
    }

    /// The level's name, starred while there is unsaved work.
    fn name(&self) -> String {
        look::one_line(&self.work.level().name) + if self.file.is_unsaved(&self.work.document) { " *" } else { "" }
    }

    pub fn title(&self) -> String {
        format!("{} - Editor - Sarsen", self.name())
    }
}

/// Smaller type than the game's, and fields in its palette.
fn dress(ui: &mut Ui) {
    let style = ui.style_mut();
    for kind in [TextStyle::Body, TextStyle::Button] {
        style.text_styles.insert(kind, FontId::proportional(14.5));
    }
    (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(4.0, 4.0), vec2(4.0, 2.0));
    (style.spacing.scroll.bar_width, style.visuals.text_edit_bg_color) = (5.0, Some(Color32::WHITE));
    let widgets = &mut style.visuals.widgets;
    for (widget, rim) in [
        (&mut widgets.inactive, SAND),
        (&mut widgets.hovered, GOLD),
        (&mut widgets.active, INK),
        (&mut widgets.open, INK),
    ] {
        (widget.weak_bg_fill, widget.bg_stroke) = (Color32::WHITE, Stroke::new(1.5, rim));
    }
}
