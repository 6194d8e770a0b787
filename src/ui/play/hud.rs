//! What shows over play: the level and its clock, the keys, the hint, and what the stone would earn.

use egui::{Align2, Context, Ui, vec2};

use crate::level::{Level, MONUMENTS, Monument};
use crate::present::Hats;
use crate::replay::Clock;
use crate::run::Run;
use crate::sim::{Fit, Frame, Judge, StoneState, TOLERANCES};
use crate::ui::look::{self, CREAM, EDGE, FADED_INK, INK};
use crate::ui::{Control, Controls, Way, icons};

/// Within this many metres of its target, the stone's card shows.
const NEAR: f32 = 3.0;
/// With more stones than this, they are counted and not listed.
const LISTED_STONES: usize = 6;

pub fn show(ctx: &Context, run: &Run, judges: &[Option<Judge>], controls: &Controls, hats: Hats, line: Option<String>) {
    let frame = run.frame();
    look::sign(ctx, "progress", Align2::LEFT_TOP, [EDGE, EDGE], |ui| _ = look::card().show(ui, |ui| progress(ui, run)));
    if !controls.is_by_touch() {
        look::sign(ctx, "keys", Align2::RIGHT_TOP, [-EDGE, EDGE], |ui| {
            look::card().inner_margin(8).show(ui, |ui| {
                prompt(ui, controls, Control::Back, "Checkpoint");
                prompt(ui, controls, Control::Pause, "Menu");
            });
        });
    }
    if let Some(line) = line {
        banner(ctx, &line);
    }
    for group in (0..controls.groups).filter(|_| !controls.is_by_touch()) {
        let (align, x) = [(Align2::LEFT_BOTTOM, EDGE), (Align2::RIGHT_BOTTOM, -EDGE)][group % 2];
        look::sign(ctx, &format!("group {group}"), align, [x, -EDGE - 94.0 * (group / 2) as f32], |ui| {
            look::card().inner_margin(10).show(ui, |ui| group_keys(ui, controls, hats, group));
        });
    }
    if let Some((stone, fit)) = nearly_home(frame, judges) {
        look::sign(ctx, "fit", Align2::CENTER_BOTTOM, [0.0, -EDGE], |ui| {
            look::card().show(ui, |ui| verdict(ui, controls, &fit, frame.stones[stone].state));
        });
    }
}

/// Over the opening tour.
pub fn opening(ctx: &Context, level: &Level, controls: &Controls) {
    look::sign(ctx, "opening", Align2::CENTER_BOTTOM, [0.0, -48.0], |ui| {
        look::card().show(ui, |ui| {
            let place = level.id().and_then(|id| {
                let monument = &MONUMENTS[Monument::of(id)?];
                let ids = monument.levels();
                Some(format!("{}, {} of {}", monument.name, ids.iter().position(|&own| own == id)? + 1, ids.len()))
            });
            let par = Clock::par(level).map(|par| format!("Par {}", par.whole()));
            let about: Vec<_> = place.into_iter().chain(par).collect();
            if !about.is_empty() {
                look::heavy(ui, &about.join("   "), 17.0, FADED_INK);
            }
            look::heavy(ui, &look::one_line(&level.name), 44.0, INK);
            prompt(ui, controls, Control::Set, "Start");
        });
    });
}

pub fn prompt(ui: &mut Ui, controls: &Controls, control: Control, what: &str) {
    if controls.name(control).is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        icons::key(ui, &controls.name(control), controls.is_held(control));
        look::heavy(ui, what, 16.0, INK);
    });
}

fn banner(ctx: &Context, text: &str) {
    look::sign(ctx, "hint", Align2::CENTER_TOP, [0.0, EDGE], |ui| {
        ui.set_width(look::screen_size(ctx).x - 500.0);
        ui.vertical_centered(|ui| look::pill(ui, &look::shortened(text, 200), CREAM, INK));
    });
}

fn progress(ui: &mut Ui, run: &Run) {
    let (level, frame) = (&run.course().level, run.frame());
    look::heavy(ui, &look::one_line(&level.name), 22.0, INK);
    let stones: Vec<_> = frame
        .stones
        .iter()
        .zip(&level.stones)
        .filter(|(_, own)| own.target.is_some())
        .map(|(stone, _)| stone)
        .collect();
    let set: Vec<_> = stones.iter().filter(|stone| stone.state == StoneState::Set).collect();
    // Hundredths would only flicker.
    let seconds = Clock(frame.tick).whole();
    look::heavy(ui, &format!("{seconds}   {} of {} set", set.len(), stones.len()), 17.0, FADED_INK);
    if !set.is_empty() && stones.len() <= LISTED_STONES {
        ui.horizontal(|ui| set.iter().for_each(|stone| icons::stars(ui, 8.0, stone.stars)));
    }
    for label in run.header().labels() {
        look::heavy(ui, &format!("{label}: sets no record"), 14.0, look::DANGER);
    }
}

fn group_keys(ui: &mut Ui, controls: &Controls, hats: Hats, group: usize) {
    let key = |ui: &mut Ui, way| {
        // The cluster's shape already says that it is the keypad.
        icons::key(
            ui,
            controls.name(Control::Move(group, way)).trim_start_matches("Num "),
            controls.is_held(Control::Move(group, way)),
        )
    };
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.horizontal(|ui| {
        let badge = look::labelled(ui, vec2(56.0, 59.0), &format!("Group {}", group + 1));
        icons::hat(ui.painter(), badge.center(), 26.0, hats, group);
        if controls.is_benched(group) {
            return prompt(ui, controls, Control::Swap, "Swap to these");
        }
        ui.vertical(|ui| match controls.pad_stick(group) {
            Some((side, tilt)) => icons::stick(ui, side, vec2(tilt.x, -tilt.y)),
            None => {
                ui.horizontal(|ui| {
                    ui.add_space(31.0);
                    key(ui, Way::Up);
                });
                ui.horizontal(|ui| [Way::Left, Way::Down, Way::Right].map(|way| key(ui, way)));
            }
        });
        ui.add_space(10.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            prompt(ui, controls, Control::Action(group), "Grab");
            prompt(ui, controls, Control::Jump(group), "Jump");
        });
    });
}

/// The stone that the key would set, or else the active one if it is near its target.
fn nearly_home(frame: &Frame, judges: &[Option<Judge>]) -> Option<(usize, Fit)> {
    let active = usize::from(frame.active);
    let free = |stone: &usize| matches!(frame.stones[*stone].state, StoneState::Resting | StoneState::Moving);
    let starred = [active].into_iter().chain(0..judges.len()).filter(free).find(|&stone| frame.stones[stone].stars > 0);
    let stone = starred.or(Some(active).filter(free))?;
    let fit = judges[stone].as_ref()?.fit(&frame.stones[stone].place);
    (fit.shift.norm() < NEAR).then_some((stone, fit))
}

fn verdict(ui: &mut Ui, controls: &Controls, fit: &Fit, state: StoneState) {
    ui.set_width(260.0);
    ui.horizontal(|ui| {
        icons::stars(ui, 17.0, fit.stars);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            // What stands between the stone and its next star stands out.
            let (metres, degrees) = TOLERANCES[usize::from(fit.stars).min(TOLERANCES.len() - 1)];
            let ink = |over: bool| if over { look::DANGER } else { FADED_INK };
            let (shift, angle) = (fit.shift.xz().norm(), fit.angle.to_degrees());
            look::heavy(ui, &format!("{shift:.1} m to go"), 17.0, ink(shift > metres));
            look::heavy(ui, &format!("{angle:.0}° to turn"), 17.0, ink(angle > degrees));
        });
    });
    ui.add_enabled_ui(fit.stars > 0 && state == StoneState::Resting, |ui| {
        prompt(ui, controls, Control::Set, "Set the stone")
    });
}
