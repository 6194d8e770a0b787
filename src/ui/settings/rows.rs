//! The kinds of row that a settings page has. Each works by pointer, by keys and by pad.

use egui::{Align2, FocusDirection, Key, Ui, Vec2, vec2};

use super::saved::Scale;
use crate::ui::icons;
use crate::ui::look::{self, FADED_INK, INK};

/// From a row's right end to the middle of its value, and from there to each arrow.
const VALUE: f32 = 122.0;
const ARROW: f32 = 98.0;

/// A name, and a value between two arrows.
fn stepper(ui: &mut Ui, name: &str, value: &str, [can_lower, can_raise]: [bool; 2]) -> Option<Step> {
    let row = look::focus_first(look::pressable(
        ui,
        vec2(ui.available_width(), look::ROW),
        &format!("{name}: {value}"),
        None,
    ));
    let middle = row.rect.right_center() - vec2(VALUE, 0.0);
    look::write(ui.painter(), row.rect.left_center() + vec2(16.0, 0.0), Align2::LEFT_CENTER, name, 22.0, INK);
    look::write(ui.painter(), middle, Align2::CENTER_CENTER, value, 20.0, INK);
    for (way, can) in [(Vec2::LEFT, can_lower), (Vec2::RIGHT, can_raise)] {
        icons::pointer(
            ui.painter(),
            middle + way * ARROW,
            way,
            9.0,
            if can { INK } else { FADED_INK.gamma_multiply(0.3) },
        );
    }
    let pressed = |key| row.has_focus() && ui.input(|input| input.key_pressed(key));
    let arrow = row.interact_pointer_pos().filter(|at| row.clicked() && ((at.x - middle.x).abs() - ARROW).abs() < 30.0);
    let step = match arrow {
        Some(at) => Some(if at.x < middle.x { Step::Down } else { Step::Up }),
        None if pressed(Key::ArrowLeft) => Some(Step::Down),
        None if pressed(Key::ArrowRight) => Some(Step::Up),
        None => row.clicked().then_some(Step::Round),
    };
    if step.is_some() {
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    step
}

#[derive(Clone, Copy)]
enum Step {
    Down,
    Up,
    /// Up, and from the last to the first.
    Round,
}

pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, choices: &[(T, impl AsRef<str>)]) {
    let (at, last) = (choices.iter().position(|(own, _)| own == value).unwrap_or(0), choices.len() - 1);
    let next = match stepper(ui, name, choices[at].1.as_ref(), [at > 0, at < last]) {
        Some(Step::Down) => at.saturating_sub(1),
        Some(Step::Up) => last.min(at + 1),
        Some(Step::Round) => (at + 1) % choices.len(),
        None => return,
    };
    *value = choices[next].0;
}

pub fn switch(ui: &mut Ui, name: &str, on: &mut bool) {
    choice(ui, name, on, &[(false, "Off"), (true, "On")]);
}

pub fn number(ui: &mut Ui, name: &str, value: &mut u8, Scale(range, step): Scale, unit: &str) {
    // A value from the file may lie between two steps.
    let values = range.clone().filter(|own| (own - range.start()) % step == 0 || own == value);
    let choices: Vec<_> = values.map(|own| (own, format!("{own}{unit}"))).collect();
    choice(ui, name, value, &choices);
}
