//! The desk's side panel: the handles to type, the pens, and the figures of the run that is filmed.

use egui::{RichText, Sense, Ui, vec2};

use super::drawing::{self, Pen};
use super::{Desk, route};
use crate::camera::ShotKind;
use crate::edit::tune::Trouble;
use crate::edit::{Id, Kind, Part};
use crate::math::{Bounds, Vec3};
use crate::ui::editor::side::section;
use crate::ui::editor::work::Work;
use crate::ui::editor::{commands, fields, inspector};
use crate::ui::look::{self, FADED_INK};

const KINDS: [Kind; 3] = [Kind::Zone, Kind::Blocker, Kind::Shot];

pub fn show(ui: &mut Ui, desk: &mut Desk, work: &mut Work) {
    figures(ui, desk, work);
    section(ui, "Draw");
    pens(ui, desk, work);
    section(ui, "Handles");
    let chosen = choose(ui, desk, work);
    inspector::keys(ui, work, &[chosen]);
    ui.horizontal(|ui| {
        if chosen.kind == Kind::Shot && look::chip(ui, "Add this view as a point", None).clicked() {
            drawing::add_this_view(work, chosen);
        }
        if chosen != Id::CAMERA && look::chip(ui, "Delete", None).clicked() {
            work.selection = vec![chosen.into()];
            commands::delete(work);
        }
    });
}

fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).color(FADED_INK));
}

fn figures(ui: &mut Ui, desk: &mut Desk, work: &Work) {
    let Some(runs) = &desk.runs else { return remark(ui, "The camera can be tried once the level has no problems.") };
    ui.horizontal(|ui| {
        let names: Vec<_> = runs.takes.iter().map(|(name, _)| name.as_str()).collect();
        let shown = names.get(desk.preview.run).or(names.first()).copied().unwrap_or("Autopilot");
        if let Some(name) = fields::choice(ui, "Run", shown, 130.0, || names.clone()) {
            desk.preview.run = names.iter().position(|own| Some(*own) == name.as_str()).unwrap_or(0);
            desk.preview.dragged = None;
        }
        desk.tuning.button(ui, runs, work);
    });
    if desk.preview.film.moments.is_empty() {
        return remark(ui, "The autopilot is playing the level.");
    }
    let figures = desk.preview.score.named();
    ui.columns(2, |columns| {
        for (place, (name, share)) in figures.into_iter().enumerate() {
            columns[place % 2].horizontal(|ui| {
                if let Some(&trouble) = Trouble::ALL.get(place) {
                    let (rect, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
                    ui.painter().rect_filled(rect, 3, route::colour(Some(trouble)));
                }
                ui.label(format!("{name} {share}"));
            });
        }
    });
}

fn pens(ui: &mut Ui, desk: &mut Desk, work: &mut Work) {
    ui.horizontal_wrapped(|ui| {
        for (pen, name, _) in Pen::ALL {
            let is_on = desk.drawing.pen == Some(pen);
            if look::chip(ui, name, Some(is_on)).clicked() {
                desk.drawing.pen = (!is_on).then_some(pen);
            }
        }
        for (kind, name) in [(ShotKind::Opening, "Opening shot"), (ShotKind::Finish, "Finish shot")] {
            if look::chip(ui, name, None).on_hover_text("A new one starts from where you now look.").clicked() {
                drawing::open_shot(work, kind);
                desk.preview.time = 0.0;
            }
        }
    });
    Pen::ALL.iter().filter(|(pen, ..)| desk.drawing.pen == Some(*pen)).for_each(|(.., hint)| remark(ui, hint));
}

/// The selected zone, blocker or shot, or else the level's own handles.
fn choose(ui: &mut Ui, desk: &mut Desk, work: &mut Work) -> Id {
    let level = work.level().clone();
    let chosen = |work: &Work| {
        KINDS.into_iter().find_map(|kind| Some(kind.at(super::selected(work, kind)?))).unwrap_or(Id::CAMERA)
    };
    ui.horizontal_wrapped(|ui| {
        for id in [Id::CAMERA].into_iter().chain(KINDS.into_iter().flat_map(|kind| kind.ids(&level))) {
            let name = if id == Id::CAMERA { "Whole level".to_owned() } else { id.to_string() };
            if look::chip(ui, &name, Some(id == chosen(work))).clicked() {
                work.selection = Some(id.into()).filter(|_| id != Id::CAMERA).into_iter().collect();
            }
        }
    });
    let id = chosen(work);
    if desk.chosen.replace(id) != Some(id)
        && id.kind != Kind::Blocker
        && let Some(body) = Part::from(id).body(&level)
    {
        visit(desk, work, body.bounds());
    }
    let stone = desk.preview.subject.as_ref().map(|subject| subject.stone.at).filter(|_| id == Id::CAMERA);
    if let Some(zone) = stone.and_then(|at| level.camera.zone.iter().rposition(|zone| zone.bounds().contains(at))) {
        remark(ui, &format!("The stone is in zone {}, whose own handles win.", zone + 1));
    }
    id
}

/// Takes the inset into a box: to the last third of the run's time in it, when a blend is over, or else with the stone.
fn visit(desk: &mut Desk, work: &Work, bounds: Bounds) {
    let preview = &mut desk.preview;
    let moments = preview.film.moments.iter().enumerate();
    let inside: Vec<_> = moments.filter(|(_, moment)| bounds.contains(moment.stone)).map(|(index, _)| index).collect();
    let top = Vec3::new(bounds.centre().x, bounds.max.y, bounds.centre().z);
    let floor = Vec3::new(top.x, work.ground().floor(top).map_or(bounds.min.y, |floor| floor.height), top.z);
    match inside.get(inside.len() * 2 / 3) {
        Some(&index) => (preview.time, preview.dragged) = (index as f32, None),
        None => preview.dragged = Some(floor),
    }
}
