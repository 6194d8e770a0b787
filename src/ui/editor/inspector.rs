//! A row for every key of the selected objects.

use egui::{Align, Layout, RichText, Ui, vec2};
use toml::Value;

use super::fields;
use super::work::Work;
use crate::edit::schema::{self, Absent, BEHAVIOURS, Field, Type};
use crate::edit::{self, Document, Id, Kind, Part, Refusal, as_point, point};
use crate::math::{UP, Vec3};
use crate::ui::look::{self, FADED_INK, INK, TEAL};

const LABEL_WIDTH: f32 = 66.0;
/// From a point to the next that a list is given.
const NEXT_POINT: Vec3 = Vec3::new(0.0, 0.0, -4.0);

/// Shows the keys of the first of some objects of one kind. A change goes to all of them.
pub fn keys(ui: &mut Ui, work: &mut Work, ids: &[Id]) {
    let Some(&first) = ids.first() else { return };
    let mut sheet = Sheet { work, ids, first };
    ui.push_id(first, |ui| {
        schema::fields(first.kind).iter().for_each(|field| sheet.field(ui, field.key, field));
        if first.kind == Kind::Prop {
            sheet.behaviours(ui);
        }
    });
}

struct Sheet<'a> {
    work: &'a mut Work,
    ids: &'a [Id],
    first: Id,
}

impl Sheet<'_> {
    /// Each change replaces the last until the drag or the typing ends, so that it is all one step.
    fn change(&mut self, edit: impl Fn(&mut Document, Id) -> Result<(), Refusal>) {
        let ids = self.ids;
        self.work.edit(|document| ids.iter().try_for_each(|&id| edit(document, id)));
    }

    fn set(&mut self, path: &str, field: &Field, value: Value) {
        let was = self.current(path, field);
        let is_cleared = value.as_str() == Some("") && field.absent != Absent::Never;
        // Several objects keep their places to each other.
        let moved =
            matches!(field.kind, Type::Point).then(|| Some(as_point(&value)? - as_point(was.as_ref()?)?)).flatten();
        let standing: Vec<_> = self.ids.iter().map(|&id| (id, self.work.document.get(id, path))).collect();
        let first = self.first;
        self.change(|document, id| {
            let own = || as_point(standing.iter().find(|(other, _)| *other == id)?.1.as_ref()?);
            match (path, value.as_str()) {
                ("name", Some(name)) if id.kind != Kind::Level && id == first => document.rename(id, name),
                ("name", _) if id != first => Ok(()),
                _ if is_cleared => document.unset(id, path),
                _ => document.set(id, path, moved.and_then(|by| Some(point(own()? + by))).unwrap_or(value.clone())),
            }
        });
    }

    /// The value that is in force, which for some keys follows from others.
    fn current(&self, path: &str, field: &Field) -> Option<Value> {
        let (level, index) = (self.work.level(), self.first.index);
        let worked_out = || match (self.first.kind, path) {
            (Kind::Stone, "size") => Some(point(level.stone_solid(&level.stones[index]).size)),
            (Kind::Prop, "size") => Some(point(level.prop_solid(&level.props[index]).size / level.props[index].scale)),
            (Kind::Prop, "solid") => Some(level.props[index].is_solid().into()),
            _ => field.usual().filter(|_| matches!(field.absent, Absent::Default(_))),
        };
        self.work.document.get(self.first, path).or_else(worked_out)
    }

    /// What a key is given when it is added. A point starts beside the object, and not at the world's origin.
    fn start(&self, field: &Field) -> Option<Value> {
        let bounds = Part::from(self.first).bounds(self.work.level());
        let near = bounds.map_or(self.work.eye.focus(), |bounds| edit::foot(&bounds));
        let table = |key: &str, value: Value| Some(Value::Table([(key.to_owned(), value)].into_iter().collect()));
        match (field.key, field.kind) {
            ("moves", _) => table("path", vec![point(near + UP * 3.0)].into()),
            ("launches", _) => table("to", point(near + NEXT_POINT * 2.0)),
            ("target", _) => table("at", point(near + NEXT_POINT * 2.0)),
            ("low", _) => Some(edit::number(near.y)),
            (_, Type::Point) => Some(point(near + NEXT_POINT)),
            _ => field.usual(),
        }
    }

    fn field(&mut self, ui: &mut Ui, path: &str, field: &Field) {
        let (is_given, value) = (self.work.document.get(self.first, path).is_some(), self.current(path, field));
        ui.push_id(path, |ui| {
            if is_given && matches!(field.kind, Type::Table(_)) {
                ui.add_space(4.0);
            }
            ui.horizontal(|ui| {
                label(ui, field, is_given);
                let changed = match (&value, field.kind) {
                    (None, _) => fields::small(ui, "+", &format!("Add {path}")).then(|| self.start(field)).flatten(),
                    (Some(_), Type::List(&item)) => {
                        fields::small(ui, "+", &format!("Add to {path}")).then(|| self.longer(path, field, item))
                    }
                    (Some(value), kind) => fields::value(ui, path, kind, value, self.work.level()),
                };
                changed.into_iter().for_each(|value| self.set(path, field, value));
                if is_given && field.absent != Absent::Never && fields::small(ui, "×", &format!("Clear {path}")) {
                    self.change(|document, id| document.unset(id, path));
                }
            });
            match field.kind {
                Type::Table(inner) if is_given => {
                    inner.iter().for_each(|own| self.field(ui, &format!("{path}.{}", own.key), own))
                }
                Type::List(&item) => self.items(ui, path, field, item),
                _ => {}
            }
        });
    }

    fn list(&self, path: &str, field: &Field) -> Vec<Value> {
        match self.current(path, field) {
            Some(Value::Array(items)) => items,
            other => other.into_iter().collect(),
        }
    }

    fn longer(&self, path: &str, field: &Field, item: Type) -> Value {
        let (mut items, level, eye) = (self.list(path, field), self.work.level(), &self.work.eye);
        let last = items.last().and_then(as_point).or_else(|| as_point(&self.work.document.get(self.first, "at")?));
        items.push(match item {
            Type::Point => point(last.unwrap_or(eye.focus()) + NEXT_POINT),
            Type::Name => level
                .props
                .iter()
                .find_map(|prop| prop.name.as_deref().filter(|_| prop.is_switch()))
                .unwrap_or("")
                .into(),
            Type::Table(_) => Value::Table(
                [("eye", eye.pose().eye), ("look_at", eye.focus())]
                    .map(|(key, at)| (key.to_owned(), point(at)))
                    .into_iter()
                    .collect(),
            ),
            _ => 2.into(),
        });
        items.into()
    }

    fn items(&mut self, ui: &mut Ui, path: &str, field: &Field, item: Type) {
        let items = self.list(path, field);
        for (slot, value) in items.iter().enumerate() {
            let (own, mut changed) = (format!("{path}.{slot}"), items.clone());
            ui.push_id(slot, |ui| {
                ui.horizontal(|ui| {
                    label(ui, &Field { key: "", ..*field }, false);
                    if let Some(value) = fields::value(ui, &own, item, value, self.work.level()) {
                        changed[slot] = value;
                    }
                    if fields::small(ui, "×", &format!("Remove {own}")) {
                        changed.remove(slot);
                    }
                });
            });
            if changed != items {
                return self.set(path, field, changed.into());
            }
            if let Type::Table(inner) = item {
                inner.iter().for_each(|part| self.field(ui, &format!("{own}.{}", part.key), part));
            }
        }
    }

    fn behaviours(&mut self, ui: &mut Ui) {
        let (own, others): (Vec<&Field>, Vec<&Field>) =
            BEHAVIOURS.iter().partition(|field| self.work.document.get(self.first, field.key).is_some());
        own.into_iter().for_each(|field| self.field(ui, field.key, field));
        ui.add_space(4.0);
        let width = ui.available_width() - fields::CLEAR_WIDTH;
        let added = fields::choice(ui, "Add a behaviour", "Add a behaviour", width, || {
            others.iter().map(|field| field.key).collect()
        });
        if let Some(field) = others.iter().find(|field| added.as_ref().and_then(Value::as_str) == Some(field.key))
            && let Some(value) = self.start(field)
        {
            self.set(field.key, field, value);
        }
    }
}

/// A key that is left to its default is pale.
fn label(ui: &mut Ui, field: &Field, is_given: bool) {
    let width = LABEL_WIDTH.max(field.key.len() as f32 * 7.0);
    ui.allocate_ui_with_layout(vec2(width, 22.0), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width);
        match field.kind {
            _ if field.key.is_empty() => {}
            Type::Table(_) if is_given => look::heavy(ui, field.key, 15.0, TEAL),
            _ => {
                _ = ui
                    .label(RichText::new(field.key).color(if is_given { INK } else { FADED_INK }))
                    .on_hover_text(field.help)
            }
        }
    });
}
