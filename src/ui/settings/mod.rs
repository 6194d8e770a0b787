//! The settings menu, which the title and the pause menu both open. A change takes effect and is saved at once.

mod rows;
mod saved;

use egui::{Align2, ScrollArea, Ui, vec2};

pub(super) use self::rows::choice;
pub use self::saved::Settings;
use super::input::{Device, Sticks};
use super::look::{self, FADED_INK, INK};
use super::{Control, Shared, icons};
use crate::level::limits::GROUPS;
use crate::render::Quality;
use crate::store;

const WIDTH: f32 = 560.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Menu {
    #[default]
    Top,
    Picture,
    Sound,
    Assists,
    Controls,
    Hats,
    Bindings(Device),
}

impl Menu {
    fn title(self) -> &'static str {
        match self {
            Self::Top => "Settings",
            Self::Picture => "Picture",
            Self::Sound => "Sound",
            Self::Assists => "Assists",
            Self::Hats => "Hats",
            Self::Controls => "Players and controls",
            Self::Bindings(Device::Pad) => "Pad buttons",
            Self::Bindings(_) => "Keys",
        }
    }

    fn parent(self) -> Option<Self> {
        match self {
            Self::Top => None,
            Self::Bindings(_) => Some(Self::Controls),
            _ => Some(Self::Top),
        }
    }

    /// Returns the page to show next, or `None` once it is closed.
    pub(super) fn show(self, ui: &Ui, shared: &mut Shared) -> Option<Self> {
        let before = shared.preferences.settings.clone();
        let mut next = if shared.controls.take(Control::Pause) { self.parent() } else { Some(self) };
        ui.painter().rect_filled(ui.max_rect(), 0, INK.gamma_multiply(0.35));
        let room = ui.max_rect().height() - 250.0;
        look::area(self.title(), Align2::CENTER_CENTER, [0.0, 0.0]).show(ui.ctx(), |ui| {
            look::card().inner_margin(20).show(ui, |ui| {
                ui.set_width(WIDTH);
                look::heavy(ui, self.title(), 40.0, INK);
                let rows = ScrollArea::vertical()
                    .max_height(room)
                    .min_scrolled_height(room)
                    .show(ui, |ui| self.rows(ui, shared));
                next = rows.inner.or(next);
                ui.add_space(6.0);
                if look::menu_item(ui, "Back", &shared.controls.leave_name()).clicked() {
                    next = self.parent();
                }
            });
        });
        if shared.preferences.settings != before {
            shared.save_settings();
        }
        next
    }

    fn rows(self, ui: &mut Ui, shared: &mut Shared) -> Option<Self> {
        let settings = &mut shared.preferences.settings;
        let links = |ui: &mut Ui, pages: &[Self]| {
            pages
                .iter()
                .copied()
                .filter(|page| look::focus_first(look::menu_item(ui, page.title(), "")).clicked())
                .last()
        };
        let remark = |ui: &mut Ui, text: &str| look::heavy(ui, text, 16.0, FADED_INK);
        match self {
            Self::Top => return links(ui, &[Self::Picture, Self::Sound, Self::Assists, Self::Controls, Self::Hats]),
            Self::Picture => {
                rows::choice(ui, "Window", &mut settings.full_screen, &[(false, "Windowed"), (true, "Full screen")]);
                if !store::IN_BROWSER {
                    rows::switch(ui, "Vsync", &mut settings.vsync);
                }
                let qualities = [(Quality::Low, "Low"), (Quality::Default, "Default"), (Quality::High, "High")];
                rows::choice(ui, "Quality", &mut settings.quality, &qualities);
                rows::number(ui, "Render scale", &mut settings.render_scale, saved::RENDER_SCALE, "%");
                rows::number(ui, "Interface scale", &mut settings.interface_scale, saved::INTERFACE_SCALE, "%");
                rows::number(ui, "Field of view", &mut settings.field_of_view, saved::FIELD_OF_VIEW, "°");
                rows::switch(ui, "Reduced motion", &mut settings.reduced_motion);
            }
            Self::Sound => {
                rows::number(ui, "Music", &mut settings.music, saved::VOLUME, "%");
                rows::number(ui, "Effects", &mut settings.effects, saved::VOLUME, "%");
            }
            Self::Assists => {
                rows::number(ui, "Game speed", &mut settings.game_speed, saved::GAME_SPEED, "%");
                rows::switch(ui, "Lighter stones", &mut settings.lighter_stones);
                rows::switch(ui, "Snap into place", &mut settings.snap);
                remark(ui, "These apply from the next start. An assisted run earns stars, and sets no best time.");
            }
            Self::Controls => {
                rows::number(ui, "Players", &mut settings.players, saved::PLAYERS, "");
                if settings.players == 1 {
                    let sticks = [
                        (Sticks::Two, "One a group"),
                        (Sticks::Both, "One moves all"),
                        (Sticks::Swap, "One, swapping"),
                    ];
                    rows::choice(ui, "Sticks", &mut settings.sticks, &sticks);
                } else {
                    remark(
                        ui,
                        "Each player has a group from the next start. Pads take the last groups, and keys the rest.",
                    );
                }
                return links(ui, &[Self::Bindings(Device::Keyboard), Self::Bindings(Device::Pad)]);
            }
            Self::Hats => {
                let earned = shared.progress.hats();
                let worn = settings.hats.0.into_iter().filter(|hat| !earned.contains(hat));
                let earned: Vec<_> = earned.iter().copied().chain(worn).map(|hat| (hat, hat.name())).collect();
                for group in 0..GROUPS {
                    let (mut hat, top) = (settings.hats.0[group], ui.cursor().left_top());
                    rows::choice(ui, &format!("Group {}", group + 1), &mut hat, &earned);
                    settings.hats.wear(group, hat);
                    icons::hat(ui.painter(), top + vec2(220.0, 0.6 * look::ROW), 21.0, settings.hats, group);
                }
                remark(ui, &shared.progress.hats_to_come());
            }
            Self::Bindings(device) => bindings(ui, device, shared),
        }
        None
    }
}

fn bindings(ui: &mut Ui, device: Device, shared: &mut Shared) {
    let (bindings, controls) = (&mut shared.preferences.settings.bindings, &mut shared.controls);
    for control in Control::bindable(device) {
        let remark = match controls.rebinding == Some((device, control)) {
            true if device == Device::Pad => "Press a button…".to_owned(),
            true => "Press a key…".to_owned(),
            false => bindings.name(device, control),
        };
        if look::focus_first(look::menu_item(ui, &control.meaning(), &remark)).clicked() {
            controls.rebinding = Some((device, control));
        }
    }
    if look::menu_item(ui, "Use the defaults", "").clicked() {
        bindings.reset(device);
    }
}
