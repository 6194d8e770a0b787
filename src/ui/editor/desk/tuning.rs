//! The Tune button's work, and its proposal with figures and pictures before and after.

use std::sync::Arc;

use egui::{Align2, Area, Context, Grid, Id, Order, Rect, RichText, Ui, Vec2, vec2};
use web_time::Instant;

use super::runs::Runs;
use super::{SLICE, monitor};
use crate::edit::tune::{Proposal, Take, Tuner};
use crate::ui::Shared;
use crate::ui::editor::work::Work;
use crate::ui::look::{self, FADED_INK, INK};

/// The first of the slots for its pictures, two to a moment.
const SLOT: usize = 2;
const MOMENTS: usize = 2;
const ROOM: Vec2 = vec2(256.0, 144.0);

#[derive(Default)]
pub struct Tuning {
    stage: Option<Stage>,
    takes: Vec<Arc<Take>>,
    /// The document's revision as the work began. Any edit makes the proposal stale.
    revision: u64,
}

enum Stage {
    Searching(Box<Tuner>),
    Proposed(Proposal),
}

impl Tuning {
    pub fn button(&mut self, ui: &mut Ui, runs: &Runs, work: &Work) {
        if let Some(Stage::Searching(tuner)) = &self.stage {
            if look::chip(ui, &format!("Tuning, {:.0}%. Stop", tuner.progress() * 100.0), None).clicked() {
                self.stage = None;
            }
            return;
        }
        let design = &work.level().camera;
        let is_ready = !runs.is_busy() && !runs.takes.is_empty() && design.problems().is_empty();
        let button = ui.add_enabled_ui(is_ready, |ui| look::chip(ui, "Tune", None)).inner;
        if button.on_hover_text("Proposes handles from all of these runs. Nothing changes until you accept.").clicked()
        {
            self.takes = runs.takes.iter().map(|(_, take)| take.clone()).collect();
            let tuner = Tuner::new(self.takes.clone(), design, runs.course.ground.clone());
            (self.stage, self.revision) = (Some(Stage::Searching(Box::new(tuner))), work.document.revision());
        }
    }

    pub fn show(&mut self, ctx: &Context, viewport: Rect, runs: &mut Runs, work: &mut Work, shared: &mut Shared) {
        self.stage.take_if(|_| self.revision != work.document.revision());
        let start = Instant::now();
        while let Some(Stage::Searching(tuner)) = self.stage.as_mut().filter(|_| start.elapsed() < SLICE) {
            let Some(proposal) = tuner.work() else { continue };
            for (row, &(take, index)) in proposal.shown.iter().take(MOMENTS).enumerate() {
                for (side, films) in proposal.films.iter().enumerate() {
                    let scene = runs.scene_of_take(&self.takes[take], index, &films[take].moments[index].pose);
                    shared.aside(SLOT + 2 * row + side, scene, monitor::pixels(self.size(take, index), ctx));
                }
            }
            self.stage = Some(Stage::Proposed(proposal));
        }
        let Some(Stage::Proposed(proposal)) = &self.stage else { return };
        let area = Area::new(Id::unique("tuning proposal")).order(Order::Foreground).pivot(Align2::CENTER_CENTER);
        let answer = area
            .fixed_pos(viewport.center())
            .fade_in(false)
            .show(ctx, |ui| look::card().show(ui, |ui| self.card(ui, proposal)).inner);
        if answer.inner == Some(true) {
            work.step(|document| proposal.changes.iter().try_for_each(|change| change.make(document)));
        }
        self.stage.take_if(|_| answer.inner.is_some());
    }

    /// In the shape of the window that the moment was played in.
    fn size(&self, take: usize, index: usize) -> Vec2 {
        monitor::fitted(self.takes[take].ticks[index].1.aspect, ROOM)
    }

    /// Returns whether it is accepted, once the designer has said.
    fn card(&self, ui: &mut Ui, proposal: &Proposal) -> Option<bool> {
        crate::ui::editor::dress(ui);
        let runs = if self.takes.len() == 1 { "1 run".to_owned() } else { format!("{} runs", self.takes.len()) };
        if proposal.changes.is_empty() {
            ui.horizontal(|ui| look::heavy(ui, &format!("No better handles were found for {runs}."), 18.0, INK));
            return look::chip(ui, "Close", None).clicked().then_some(false);
        }
        ui.horizontal(|ui| look::heavy(ui, &format!("Better handles for {runs}: before and after"), 18.0, INK));
        for (row, &(take, index)) in proposal.shown.iter().take(MOMENTS).enumerate() {
            ui.horizontal(|ui| {
                for (side, name) in ["Before", "After"].into_iter().enumerate() {
                    let rect = Rect::from_center_size(look::labelled(ui, ROOM, name).center(), self.size(take, index));
                    monitor::picture(
                        ui.painter(),
                        rect,
                        SLOT + 2 * row + side,
                        &proposal.films[side][take].moments[index],
                    );
                }
            });
        }
        ui.horizontal_top(|ui| {
            let changes = proposal.changes.iter().map(|change| change.named()).collect();
            for (name, rows) in [("handles", changes), ("figures", proposal.figures())] {
                let grid = |ui: &mut Ui| {
                    Grid::new(name).min_col_width(56.0).spacing([8.0, 2.0]).show(ui, |ui| compare(ui, &rows))
                };
                let scroll = egui::ScrollArea::vertical().id_salt(name).max_height(170.0).min_scrolled_height(170.0);
                ui.vertical(|ui| {
                    ui.set_width(ROOM.x);
                    scroll.show(ui, grid);
                });
            }
        });
        let buttons = ui.horizontal(|ui| {
            [("Accept", true), ("Keep mine", false)]
                .map(|(name, yes)| look::chip(ui, name, None).clicked().then_some(yes))
        });
        buttons.inner.into_iter().flatten().next()
    }
}

fn compare(ui: &mut Ui, rows: &[[String; 3]]) {
    ["", "before", "after"].into_iter().for_each(|heading| _ = ui.label(RichText::new(heading).color(FADED_INK)));
    for row in rows {
        ui.end_row();
        row.iter().for_each(|cell| _ = ui.label(cell));
    }
}
