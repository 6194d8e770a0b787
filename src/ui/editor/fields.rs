//! The widget for each type of value in the level format.

use egui::{ComboBox, DragValue, Response, RichText, TextEdit, Ui, vec2};
use toml::Value;

use super::gizmo::AXIS_COLOURS;
use crate::edit::schema::Type;
use crate::edit::{Kind, as_number, as_point, number, point};
use crate::level::{Level, limits};
use crate::math::Vec3;
use crate::model;
use crate::ui::look;

const HEIGHT: f32 = 22.0;
/// Room at the end of a row, for the button that clears it.
pub const CLEAR_WIDTH: f32 = 22.0;

/// Returns the value if the designer has changed it. `name` is for screen readers and tests.
pub fn value(ui: &mut Ui, name: &str, kind: Type, value: &Value, level: &Level) -> Option<Value> {
    let width = ui.available_width() - CLEAR_WIDTH;
    let text = value.as_str().unwrap_or_default();
    match kind {
        Type::Number(unit, speed) => {
            let mut own = as_number(value)?;
            drag(ui, name, DragValue::new(&mut own).speed(speed).suffix(unit), 80.0).changed().then(|| number(own))
        }
        Type::Whole => {
            let mut own = as_number(value)? as u8;
            drag(ui, name, DragValue::new(&mut own).speed(0.05), 50.0).changed().then(|| i64::from(own).into())
        }
        Type::Flag => {
            let on = value.as_bool()?;
            let response = look::pressable(ui, vec2(50.0, HEIGHT), name, Some(on));
            look::write(
                ui.painter(),
                response.rect.center(),
                egui::Align2::CENTER_CENTER,
                if on { "Yes" } else { "No" },
                14.0,
                look::INK,
            );
            response.clicked().then_some((!on).into())
        }
        Type::Text => typed(ui, name, text, width),
        Type::Point | Type::Size => triple(ui, name, as_point(value)?, width).map(point),
        Type::Choice(words) => choice(ui, name, &text.to_lowercase(), width, || words.to_vec()),
        Type::Model => {
            let given = typed(ui, name, text, width - 30.0);
            given.or(choice(ui, "Built-in models", "", 24.0, || model::built_in_names().collect()))
        }
        Type::Name => {
            let named = || {
                [Kind::Stone, Kind::Prop].into_iter().flat_map(|kind| kind.ids(level)).filter_map(|id| id.name(level))
            };
            choice(ui, name, text, width, || named().collect())
        }
        Type::List(_) | Type::Table(_) => None,
    }
}

fn named(response: Response, role: egui::Role, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_role(role);
        node.set_label(name);
    });
    response
}

pub fn drag(ui: &mut Ui, name: &str, drag: DragValue, width: f32) -> Response {
    let drag = drag.min_decimals(0).custom_formatter(|value, _| number(value as f32).to_string());
    named(ui.add_sized([width, HEIGHT], drag), egui::Role::SpinButton, name)
}

pub fn triple(ui: &mut Ui, name: &str, mut own: Vec3, width: f32) -> Option<Vec3> {
    let (mut changed, each) = (false, width / 3.0 - ui.spacing().item_spacing.x);
    for (axis, letter) in ["x", "y", "z"].into_iter().enumerate() {
        let within = DragValue::new(&mut own[axis]).speed(0.05).range(-limits::NUMBER..=limits::NUMBER);
        let response = drag(ui, &format!("{name} {letter}"), within, each);
        let foot = response.rect.shrink2(vec2(5.0, 0.0));
        ui.painter().line_segment([foot.left_bottom(), foot.right_bottom()], (2.0, AXIS_COLOURS[axis]));
        changed |= response.changed();
    }
    changed.then_some(own)
}

pub fn line(ui: &mut Ui, name: &str, text: &mut String, width: f32) -> Response {
    named(ui.add_sized([width, HEIGHT], TextEdit::singleline(text)), egui::Role::TextInput, name)
}

fn typed(ui: &mut Ui, name: &str, text: &str, width: f32) -> Option<Value> {
    let mut own = text.to_owned();
    line(ui, name, &mut own, width).changed().then(|| own.into())
}

pub fn choice<'a>(
    ui: &mut Ui,
    name: &str,
    shown: &str,
    width: f32,
    words: impl FnOnce() -> Vec<&'a str>,
) -> Option<Value> {
    let menu = ComboBox::from_id_salt(name).width(width).height(420.0).selected_text(look::shortened(shown, 22));
    let opened = menu.show_ui(ui, |ui| {
        super::dress(ui);
        let clicked = |word: &&str| ui.selectable_label(*word == shown, RichText::new(*word)).clicked();
        words().into_iter().filter(clicked).last()
    });
    named(opened.response, egui::Role::ComboBox, name);
    opened.inner.flatten().map(Value::from)
}

/// A small button with a sign on it.
pub fn small(ui: &mut Ui, sign: &str, name: &str) -> bool {
    let response = look::pressable(ui, vec2(18.0, 20.0), name, None).on_hover_text(name);
    look::write(ui.painter(), response.rect.center(), egui::Align2::CENTER_CENTER, sign, 14.0, look::INK);
    response.clicked()
}
