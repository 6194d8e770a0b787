//! The pause menu and the results.

use egui::{Align2, Ui};

use super::{Play, hints, hud};
use crate::present::{JUDGING_SECONDS, VERDICT_SECONDS};
use crate::replay::Clock;
use crate::sim::DT;
use crate::ui::look::{self, CREAM, FADED_INK, INK, MENU_WIDTH, TEAL};
use crate::ui::{Control, Shared, icons};

#[derive(Clone, Copy)]
pub enum Choice {
    Resume,
    Restart,
    Race,
    Next(&'static str),
    /// This level.
    Skip(&'static str),
    Admire(usize),
    Watch,
    Settings,
    Title,
}

pub fn pause(ui: &Ui, play: &Play, shared: &mut Shared) -> Option<Choice> {
    ui.painter().rect_filled(ui.max_rect(), 0, INK.gamma_multiply(0.35));
    let Shared { controls, preferences, .. } = shared;
    let run = play.run();
    let mut items = vec![
        ("Resume", controls.name(Control::Pause), Choice::Resume),
        ("Restart", controls.name(Control::Restart), Choice::Restart),
    ];
    items.extend(play.campaign_id().map(|id| ("Skip this level", String::new(), Choice::Skip(id))));
    items.extend(play.session.is_recorded().then_some(("Stop and watch this run", String::new(), Choice::Watch)));
    let mut choice = None;
    look::area("pause", Align2::CENTER_CENTER, [0.0, 0.0]).show(ui.ctx(), |ui| {
        look::card().inner_margin(20).show(ui, |ui| {
            look::heavy(ui, "Paused", 40.0, INK);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(MENU_WIDTH);
                    choice = choose(ui, &items);
                    if play.best.is_some() {
                        look::menu_switch(ui, "Race your best run", &mut preferences.race_best);
                    }
                    choice = choice.or(look::menu_item(ui, "Settings", "").clicked().then_some(Choice::Settings));
                    choice = choice.or(look::menu_item(ui, "Title screen", "").clicked().then_some(Choice::Title));
                });
                ui.add_space(16.0);
                ui.vertical(|ui| {
                    ui.set_width(300.0);
                    for control in [Control::Set, Control::Back, Control::Recall, Control::Mark, Control::Overlay] {
                        hud::prompt(ui, controls, control, &control.meaning());
                    }
                    ui.label(match controls.is_by_touch() {
                        true => "Slide off Grab to pull. With one stick held, the other side's buttons work for it.",
                        false => "Left or right click sends a group to the ground, or to push a stone.",
                    });
                    if let Some(hint) = &run.course().level.hint {
                        look::heavy(ui, &look::shortened(&hints::with_keys(hint, controls), 200), 17.0, TEAL);
                    }
                });
            });
        });
    });
    choice
}

/// The card waits for the judge's verdict, and its menu for the end of his scene, so a late press chooses nothing.
pub fn results(ui: &Ui, play: &Play, shared: &Shared) -> Option<Choice> {
    let (run, outcome) = (play.run(), play.run().outcome());
    let seconds = (outcome.ticks - outcome.won_at?) as f32 * DT;
    if seconds < VERDICT_SECONDS {
        look::sign(ui.ctx(), "won", Align2::CENTER_BOTTOM, [0.0, -40.0], |ui| {
            look::pill(ui, "Every stone is set. Here comes the judge.", CREAM, INK)
        });
        return None;
    }
    let best = play.best.as_ref().map(|(_, best)| best);
    let counts = run.header().can_set_records();
    let remark = match best {
        _ if !counts => format!("No record: {}", run.header().labels().join(", ")),
        Some(best) if !outcome.beats(best) => format!("Your best: {best}"),
        _ => "Your best run yet".to_owned(),
    };
    let mut items = Vec::from_iter(play.finishes().map(|it| ("See the monument", String::new(), Choice::Admire(it))));
    items.extend(play.next_level().map(|id| ("Next level", String::new(), Choice::Next(id))));
    items.push(("Play again", shared.controls.name(Control::Restart), Choice::Restart));
    items.extend((counts || best.is_some()).then_some(("Race your best run", String::new(), Choice::Race)));
    items.extend(play.session.is_recorded().then_some(("Watch this run", String::new(), Choice::Watch)));
    items.push(("Title screen", String::new(), Choice::Title));

    let verdict = ["It will do", "It will do", "Nicely done", "Monumental!"][usize::from(outcome.stars).min(3)];
    let menu = look::area("results", Align2::RIGHT_CENTER, [-40.0, 0.0]).show(ui.ctx(), |ui| {
        let card = look::card().inner_margin(20).show(ui, |ui| {
            ui.set_width(MENU_WIDTH - 40.0);
            ui.vertical_centered(|ui| {
                look::heavy(ui, verdict, 38.0, INK);
                icons::stars(ui, 34.0, outcome.stars);
                look::heavy(ui, &outcome.time().to_string(), 30.0, INK);
                if let Some(par) = Clock::par(&run.course().level) {
                    let (words, ink) = if outcome.time().0 <= par.0 { ("Under par", TEAL) } else { ("Par", FADED_INK) };
                    look::heavy(ui, &format!("{words}: {}", par.whole()), 16.0, ink);
                }
                look::heavy(ui, &remark, 16.0, FADED_INK);
            });
            ui.add_space(8.0);
            ui.add_enabled_ui(seconds >= JUDGING_SECONDS, |ui| choose(ui, &items)).inner
        });
        card.inner
    });
    menu.inner
}

/// Each item is its text, its key and what it chooses.
fn choose(ui: &mut Ui, items: &[(&str, String, Choice)]) -> Option<Choice> {
    let mut chosen = None;
    for (row, (text, key, choice)) in items.iter().enumerate() {
        let item = look::menu_item(ui, text, key);
        if (if row == 0 && ui.is_enabled() { look::focus_first(item) } else { item }).clicked() {
            chosen = Some(*choice);
        }
    }
    chosen
}
