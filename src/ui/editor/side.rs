//! The side panel's tabs, and the list of problems under them.

use egui::{Align2, DragValue, FontId, RichText, ScrollArea, Ui, vec2};

use super::gizmo::Gizmo;
use super::work::Work;
use super::{commands, fields, inspector};
use crate::edit::{self, Id, Kind, Motion, Part};
use crate::math::Vec3;
use crate::ui::look::{self, CREAM, DANGER, FADED_INK, INK, TEAL};

const ROW_HEIGHT: f32 = 24.0;
/// The most problems that are listed.
const MOST_PROBLEMS: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Object,
    Level,
    Layers,
    Plan,
    Camera,
}

/// What is typed into the side panel and not yet used.
pub struct Side {
    pub tab: Tab,
    shift: Vec3,
    turn_deg: f32,
    scale: f32,
    pub prefab: String,
    layer: String,
}

impl Default for Side {
    fn default() -> Self {
        let (prefab, layer) = Default::default();
        Self { tab: Tab::Object, shift: Vec3::zeros(), turn_deg: 0.0, scale: 1.0, prefab, layer }
    }
}

pub fn section(ui: &mut Ui, name: &str) {
    ui.add_space(6.0);
    look::heavy(ui, name, 15.0, TEAL);
}

/// A row of choices that share its width.
pub fn strip<T: Copy + PartialEq + std::fmt::Debug>(ui: &mut Ui, choices: &[T], chosen: &mut T) {
    let gap = ui.spacing().item_spacing.x;
    let size = vec2(((ui.available_width() + gap) / choices.len() as f32 - gap).floor(), 26.0);
    ui.horizontal(|ui| {
        for &choice in choices {
            let (name, on) = (format!("{choice:?}"), *chosen == choice);
            let response = look::pressable(ui, size, &name, Some(on));
            if on {
                ui.painter().rect_filled(response.rect, 6, INK);
            }
            look::write(
                ui.painter(),
                response.rect.center(),
                Align2::CENTER_CENTER,
                &name,
                14.0,
                if on { CREAM } else { INK },
            );
            *chosen = if response.clicked() { choice } else { *chosen };
        }
    });
}

/// A line of a list.
pub fn row(ui: &mut Ui, text: &str, width: f32, on: bool) -> bool {
    let response = look::pressable(ui, vec2(width, ROW_HEIGHT), text, Some(on));
    let (rect, painter) = (response.rect, ui.painter_at(response.rect));
    if on {
        painter.rect_filled(rect, 6, INK);
    }
    let ink = if on { CREAM } else { INK };
    painter.text(
        rect.left_center() + vec2(8.0, 0.0),
        Align2::LEFT_CENTER,
        look::as_seen(&look::shortened(text, 90)),
        FontId::proportional(14.0),
        ink,
    );
    response.clicked()
}

fn title(work: &Work, id: Id) -> String {
    let what = work.document.describe(id);
    match id.name(work.level()) {
        Some(name) => format!("{id}: {name}"),
        None if what == edit::word(id.kind) => id.to_string(),
        None => format!("{id}: {what}"),
    }
}

impl Side {
    pub fn tabs(&mut self, ui: &mut Ui) {
        strip(ui, &[Tab::Object, Tab::Level, Tab::Layers, Tab::Plan, Tab::Camera], &mut self.tab);
    }

    /// Returns whether the selection is to be saved as a prefab.
    pub fn object(&mut self, ui: &mut Ui, work: &mut Work) -> bool {
        let ids = work.selected();
        let Some(&first) = ids.first() else {
            outline(ui, work);
            return false;
        };
        let heading = if ids.len() > 1 { format!("{} things", ids.len()) } else { title(work, first) };
        look::heavy(ui, &look::shortened(&heading, 28), 20.0, INK);
        if ids.iter().all(|id| id.kind == first.kind) {
            inspector::keys(ui, work, &ids);
        }
        self.arrange(ui, work);
        section(ui, "Keep for other levels");
        let prefab = ui.horizontal(|ui| {
            fields::line(ui, "Prefab name", &mut self.prefab, 150.0);
            look::chip(ui, "Save as prefab", None).clicked()
        });
        prefab.inner
    }

    fn arrange(&mut self, ui: &mut Ui, work: &mut Work) {
        section(ui, "Change by");
        ui.horizontal(|ui| {
            ui.label("move");
            self.shift = fields::triple(ui, "Move by", self.shift, 200.0).unwrap_or(self.shift);
        });
        ui.horizontal(|ui| {
            ui.label("turn");
            fields::drag(ui, "Turn by", DragValue::new(&mut self.turn_deg).range(-360.0..=360.0).suffix("°"), 56.0);
            ui.label("scale");
            fields::drag(ui, "Scale by", DragValue::new(&mut self.scale).speed(0.01).range(0.01..=100.0), 56.0);
            if look::chip(ui, "Apply", None).clicked()
                && let Some(gizmo) = Gizmo::of(work)
            {
                let (motion, parts) = (
                    Motion { pivot: gizmo.centre, scale: self.scale, turn_deg: self.turn_deg, shift: self.shift },
                    work.selection.clone(),
                );
                work.step(|document| document.transform(&parts, &motion));
            }
        });
        ui.horizontal(|ui| {
            let commands: [(&str, commands::Action); 3] =
                [("Duplicate", commands::duplicate), ("Drop", commands::drop_to_ground), ("Delete", commands::delete)];
            commands
                .into_iter()
                .filter(|(name, _)| look::chip(ui, name, None).clicked())
                .for_each(|(_, command)| command(work));
        });
    }

    pub fn layers(&mut self, ui: &mut Ui, work: &mut Work) {
        for (layer, ids) in work.layers.all(work.level()) {
            let (name, layers) = (layer.as_deref().unwrap_or("Base"), &mut work.layers);
            ui.horizontal(|ui| {
                if row(ui, &format!("{name} ({})", ids.len()), 160.0, layers.current == layer) {
                    layers.current.clone_from(&layer);
                }
                for (word, set) in [("Hide", &mut layers.hidden), ("Lock", &mut layers.locked)] {
                    if look::chip(ui, word, Some(set.contains(&layer))).clicked() && !set.remove(&layer) {
                        set.insert(layer.clone());
                    }
                }
            });
        }
        ui.horizontal(|ui| {
            fields::line(ui, "Layer name", &mut self.layer, 160.0);
            if look::chip(ui, "Add layer", None).clicked() && !self.layer.trim().is_empty() {
                work.layers.current = Some(std::mem::take(&mut self.layer).trim().to_owned());
            }
        });
        section(ui, "The current layer");
        ui.label("New things go on it. It is kept in the file once something is on it.");
        work.layers.focused ^= look::chip(ui, "Ghost the others", Some(work.layers.focused)).clicked();
        let current = work.layers.current.clone();
        if look::chip(ui, "Move the selection to it", None).clicked() {
            let ids = work.selected();
            work.step(|document| document.move_to_layer(&ids, current.as_deref()));
        }
        if look::chip(ui, "Select all of it", None).clicked() {
            let own = work.layers.all(work.level()).into_iter().filter(|(layer, _)| *layer == current);
            work.selection = own.flat_map(|(_, ids)| ids).map(Part::from).collect();
        }
    }
}

/// With nothing selected: every object, since some cannot be seen.
fn outline(ui: &mut Ui, work: &mut Work) {
    ui.label(RichText::new("Nothing is selected. Click a thing in the level, or here.").color(FADED_INK));
    let kinds =
        [Kind::Crew, Kind::Stone, Kind::Checkpoint, Kind::Zone, Kind::Blocker, Kind::Shot, Kind::Prop, Kind::Ground];
    let ids: Vec<_> = kinds.into_iter().flat_map(|kind| kind.ids(work.level())).collect();
    ScrollArea::vertical().id_salt("outline").auto_shrink(false).show_rows(ui, ROW_HEIGHT, ids.len(), |ui, rows| {
        for &id in &ids[rows] {
            if row(ui, &title(work, id), ui.available_width(), false) {
                work.selection = vec![id.into()];
                work.frame_selection();
            }
        }
    });
}

pub fn level(ui: &mut Ui, work: &mut Work) {
    inspector::keys(ui, work, &[Id::LEVEL]);
    section(ui, "Crew");
    inspector::keys(ui, work, &[Id::CREW]);
    section(ui, "Camera");
    inspector::keys(ui, work, &[Id::CAMERA]);
}

pub fn plan(ui: &mut Ui, work: &mut Work) {
    let level = work.level().clone();
    if level.plan.is_empty() {
        ui.label("With no plan, the autopilot takes each stone along its route and onto its target. Give it orders with the Plan tool.");
    }
    let mut chosen = None;
    for (id, order) in Kind::Order.ids(&level).zip(&level.plan) {
        let about = order.stone.as_deref().or(order.prop.as_deref()).unwrap_or_default();
        let is_selected = work.selection.contains(&id.into());
        chosen = chosen.or(is_selected.then_some(id));
        if row(ui, &format!("{}. {} {about}", id.index + 1, order.verb.word()), ui.available_width(), is_selected) {
            work.selection = vec![id.into()];
        }
    }
    ui.horizontal_wrapped(|ui| {
        let next = chosen.map_or(level.plan.len(), |id| id.index + 1);
        let mut moved = look::chip(ui, "Add a wait", None).clicked().then(|| {
            let keys = [("do".to_owned(), "wait".into()), ("seconds".to_owned(), 1.into())];
            work.step(|document| document.insert(Kind::Order.at(next), keys.into_iter().collect()))
        });
        for (id, (name, by)) in chosen.into_iter().flat_map(|id| [(id, ("Earlier", -1)), (id, ("Later", 1))]) {
            if look::chip(ui, name, None).clicked() {
                moved = Some(work.step(|document| document.reorder(id, id.index.saturating_add_signed(by))));
            }
        }
        moved.flatten().into_iter().for_each(|id| work.selection = vec![id.into()]);
        if chosen.is_some() && look::chip(ui, "Delete", None).clicked() {
            commands::delete(work);
        }
    });
    inspector::keys(ui, work, chosen.filter(|id| id.exists(work.level())).as_slice());
}

/// Returns the object that the designer went to.
pub fn problems(ui: &mut Ui, work: &mut Work) -> Option<Id> {
    let (count, mut visited) = (work.troubles.len(), None);
    let (heading, colour) = match count {
        0 => ("No problems".to_owned(), TEAL),
        1 => ("1 problem".to_owned(), DANGER),
        _ => (format!("{count} problems"), DANGER),
    };
    look::heavy(ui, &heading, 17.0, colour);
    ScrollArea::vertical().id_salt("problems").max_height(170.0).min_scrolled_height(170.0).show(ui, |ui| {
        for trouble in work.troubles.iter().take(MOST_PROBLEMS).cloned().collect::<Vec<_>>() {
            ui.label(RichText::new(look::shortened(&trouble.message, 160)).color(if trouble.is_error {
                INK
            } else {
                FADED_INK
            }));
            ui.horizontal_wrapped(|ui| {
                if look::chip(ui, &format!("Go to {}", trouble.part.id.to_string().to_lowercase()), None).clicked() {
                    (work.selection, visited) = (vec![trouble.part.clone()], Some(trouble.part.id));
                    work.frame_selection();
                }
                if let Some(fix) = trouble.fix.as_ref().filter(|fix| look::chip(ui, fix.label, None).clicked()) {
                    work.step(|document| document.fix(trouble.part.id, fix));
                }
            });
        }
    });
    visited
}
