//! Settings, progress, hints and the lists of levels.

use std::fs;

use sarsen::camera::Steering;
use sarsen::math::{self, Vec2};
use sarsen::pilot::Pilot;
use sarsen::store::Home;
use sarsen::ui::{Control, Game, Go, Settings};

use super::Table;
use super::play::win;
use crate::replay::YARD;

fn saved(table: &Table) -> Settings {
    Game::new(Home::at(table.folder.path()), |_| {}, 1.0, Go::Quit).unwrap().settings().clone()
}

fn key(table: &mut Table, code: &str, letter: Option<&str>) {
    [true, false].into_iter().for_each(|down| _ = table.game().key(code, letter, down));
    table.settle();
}

/// The autopilot's wishes, given through a pad. Like a player's thumb, it allows for where the camera looks.
pub fn win_by_pad(table: &mut Table) {
    let course = table.run().course().clone();
    let (mut pilot, mut steering) = (Pilot::new(course.level, course.ground), [Steering::default(); 2]);
    table.tap(Control::Set);
    while !table.run().frame().won {
        let (input, yaw) = (pilot.steer(table.run().frame()).unwrap(), table.run().view().pose.yaw);
        for (side, (group, steering)) in input.groups.iter().zip(&mut steering).enumerate() {
            let mut stick = Vec2::new(0.0, group.way().norm());
            for _ in 0..12 {
                let miss =
                    math::wrap(math::heading(group.way()) - math::heading(steering.clone().direction(stick, yaw)));
                stick = nalgebra::Rotation2::new(miss * 0.7) * stick;
            }
            steering.direction(stick, yaw);
            let tilt = stick.try_normalize(1e-3).map_or(stick, |unit| unit * (0.2 + 0.72 * stick.norm()));
            table.game().pad(0, sarsen::ui::Pad::Stick(side, tilt));
            table.game().controls().set(Control::Jump(side), group.jump);
            table.game().controls().set(Control::Action(side), group.action);
        }
        table.game().controls().set(Control::Set, input.set);
        table.frame(sarsen::sim::DT);
    }
}

#[test]
fn a_setting_changes_by_mouse_or_keyboard_takes_effect_and_is_there_next_time() {
    let mut table = Table::playing(YARD);
    table.tap(Control::Pause);
    ["Settings", "Picture", "Field of view: 50°", "Quality: Default"].into_iter().for_each(|label| table.click(label));
    for press in [egui::Key::ArrowRight, egui::Key::ArrowDown, egui::Key::ArrowLeft] {
        table.harness.key_press(press);
        table.settle();
    }
    (0..3).for_each(|_| table.tap(Control::Pause));
    table.pass(0.2);
    assert_eq!(table.run().view().settings.fov_deg, 55.0);
    let wanted = Settings { field_of_view: 55, quality: sarsen::render::Quality::High, ..Settings::default() };
    assert_eq!(saved(&table), Settings { full_screen: true, vsync: false, ..wanted });
}

#[test]
fn assists_slow_the_game_label_the_run_and_set_no_record() {
    let mut table = Table::with_settings("game_speed = 50", YARD);
    table.pass(1.0);
    assert!((29..=30).contains(&table.run().frame().tick) && table.shows("sets no record"));
    let mut table = Table::with_settings("snap = true", YARD);
    win(&mut table);
    assert!(table.shows("No record: assisted") && table.shows("3 of 3 stars"));
}

#[test]
fn a_rebound_key_works_is_named_as_it_is_printed_and_takes_nothing_away() {
    let mut table = Table::playing(YARD);
    table.tap(Control::Pause);
    ["Settings", "Players and controls", "Keys", "Group 1: down"].into_iter().for_each(|label| table.click(label));
    assert!(!table.game().key("KeyE", Some("é"), true), "the menu does not see that press");
    (0..4).for_each(|_| key(&mut table, "Escape", None));
    assert!(table.shows("É") && !table.shows("Paused"));
    table.game().key("KeyS", Some("s"), true);
    assert_eq!(table.moving(), [0; 0], "S is now the action");
    table.game().key("KeyE", Some("é"), true);
    assert_eq!(table.moving(), [0]);
    assert_eq!(saved(&table).bindings, table.game().settings().bindings);
}

#[test]
fn another_layouts_letters_are_learned_and_remembered() {
    let mut table = Table::playing(YARD);
    key(&mut table, "KeyW", Some("z"));
    assert!(table.harness.state().game.settings().bindings.letters["KeyW"] == "Z" && table.shows("Z"));
    assert_eq!(saved(&table).bindings.letters.len(), 1);
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_never_touched() {
    for (name, text, told, stays) in [
        ("settings.toml", "version = 1\nmusic = 'loud'", "settings file was damaged (line 2", false),
        ("progress.toml", "\0\0\0", "progress file was damaged", false),
        ("settings.toml", "version = 2\nmusic = 'loud'", "from a newer Sarsen", true),
    ] {
        let mut table = Table::new(|folder| {
            fs::write(folder.join(name), text).unwrap();
            Go::Title
        });
        assert!(table.shows(told), "{told}");
        ["Settings", "Sound", "Music: 80%"].into_iter().for_each(|label| table.click(label));
        let files = fs::read_dir(table.folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let whole: Vec<_> = files.filter(|path| fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())).collect();
        assert_eq!((whole.len(), whole[0] == table.path(name)), (1, stays));
    }
}

#[test]
fn a_settings_file_as_an_editor_saves_it_is_read_and_wild_numbers_are_tamed() {
    let mut table = Table::new(|folder| {
        fs::write(folder.join("settings.toml"), "\u{feff}version = 1\r\nmusic = 35\r\ngame_speed = 0\r\n").unwrap();
        Go::Title
    });
    assert_eq!(*table.game().settings(), Settings { music: 35, game_speed: 50, ..Settings::default() });
}

#[test]
fn settings_as_people_type_them_are_read_and_a_slip_costs_only_its_own_line() {
    let typed = "Music = 35.0\nsticks = 'Swap'\n";
    let wanted = Settings { music: 35, sticks: sarsen::ui::Sticks::Swap, ..Settings::default() };
    for (slip, told) in
        [("", None), ("efects = 0", Some("line 3: there is no key `efects`")), ("snap = 3", Some("line 3: `snap`"))]
    {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.toml"), format!("{typed}{slip}")).unwrap();
        let kept = sarsen::store::Home::at(folder.path()).kept::<Settings>();
        let (settings, warning) = kept.load();
        assert!(settings == wanted && warning.is_some() == told.is_some(), "{settings:?} {warning:?}");
        assert!(warning.unwrap_or_default().contains(told.unwrap_or_default()));
        assert_eq!(kept.load(), (wanted.clone(), None));
    }
}

#[test]
fn a_win_shows_in_the_list_and_another_copys_progress_is_not_lost() {
    let mut table = Table::new(|_| Go::play("mud"));
    fs::write(table.path("progress.toml"), "version = 1\nlevels.first-stones = { stars = 2, ticks = 6000 }").unwrap();
    win_by_pad(&mut table);
    let mut table = Table::new(|folder| {
        fs::copy(table.path("progress.toml"), folder.join("progress.toml")).unwrap();
        Go::Title
    });
    table.click("Monuments");
    assert!(table.shows("2 of 15 stars"));
    assert!(fs::read_to_string(table.path("progress.toml")).unwrap().contains("[levels.mud]\nstars = 3\nticks ="));
}

#[test]
fn a_mechanic_is_explained_once_with_the_players_own_keys() {
    let level = "version = 1\nname = 'L'\ncrew = { at = [0, 0, 5] }\nground = [{ from = [-9, -1, -9], to = [9, 0, 9] }]
        stone = [{ at = [0, 0, 0], target = { at = [0, 0, -6] } }]\nprop = [{ at = [4, 0, 5], lever = {} }]";
    let mut table = Table::with_settings("bindings.keys.action_1 = 'KeyF'", level);
    table.pass(0.2);
    assert!(table.shows("Press F or / beside a lever"));
    table.press(0, &["LB"]);
    assert!(table.shows("Press LT or RT beside a lever"));
    table.tap(Control::Restart);
    table.pass(0.2);
    assert!(!table.shows("beside a lever"));
}

#[test]
fn the_players_own_levels_are_listed_and_a_broken_one_says_why() {
    let mut table = Table::new(|folder| {
        fs::create_dir_all(folder.join("levels/mine")).unwrap();
        fs::write(folder.join("levels/mine/a.TOML"), YARD).unwrap();
        fs::write(folder.join("levels/b.toml"), "version = 1\nnmae = 'B'").unwrap();
        Go::Title
    });
    table.click("Your levels");
    table.click("b.toml");
    assert!(table.shows("b.toml:2: there is no key `nmae`"));
    table.click("Yard");
    assert!(table.game().run().is_some());
}

#[test]
fn play_is_heard_and_a_pause_is_not() {
    let mut table = Table::playing(YARD);
    table.push(true);
    table.pass(1.0);
    table.frame(0.1);
    assert!(table.game().sound().1.iter().any(|tick| tick.rubs.iter().any(|rub| rub.gain > 0.0)));
    table.tap(Control::Pause);
    table.frame(0.1);
    assert_eq!(table.game().sound(), (Some(sarsen::level::Theme::Meadow), &[][..]));
}
