//! Short messages that show for a while over any screen.

use std::fmt::Display;

use egui::{Align2, Context};

use super::look::{self, CREAM, DANGER, INK};

/// Seconds on the screen.
const NEWS: f32 = 2.5;
const READING: f32 = 10.0;
const MOST: usize = 3;

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    warnings: Vec<String>,
}

struct Notice {
    text: String,
    is_warning: bool,
    seconds_left: f32,
}

impl Notices {
    pub fn tell(&mut self, text: impl Display) {
        self.add(Notice { text: text.to_string(), is_warning: false, seconds_left: NEWS });
    }

    /// News that takes longer to read, such as a path.
    pub fn report(&mut self, text: impl Display) {
        self.add(Notice { text: text.to_string(), is_warning: false, seconds_left: READING });
    }

    pub fn warn(&mut self, text: impl Display) {
        self.warnings.push(text.to_string());
        self.add(Notice { text: text.to_string(), is_warning: true, seconds_left: READING });
    }

    fn add(&mut self, notice: Notice) {
        self.shown.retain(|old| old.text != notice.text);
        self.shown.push(notice);
        self.shown.drain(..self.shown.len().saturating_sub(MOST));
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub fn show(&mut self, ctx: &Context, dt: f32) {
        if self.shown.is_empty() {
            return;
        }
        look::area("notices", Align2::CENTER_TOP, [0.0, 76.0]).order(egui::Order::Foreground).interactable(false).show(
            ctx,
            |ui| {
                ui.set_width(640.0);
                ui.vertical_centered(|ui| {
                    for notice in &self.shown {
                        look::pill(
                            ui,
                            &look::shortened(&notice.text, 400),
                            CREAM,
                            if notice.is_warning { DANGER } else { INK },
                        );
                    }
                });
            },
        );
        self.shown.iter_mut().for_each(|notice| notice.seconds_left -= dt.min(0.25));
        self.shown.retain(|notice| notice.seconds_left > 0.0);
    }
}
