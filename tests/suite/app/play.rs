//! The title and play screens.

use std::fs;

use sarsen::replay::{Ending, Reader};
use sarsen::sim::{Act, DT, Event};
use sarsen::ui::{Control, Go, Way};

use super::{Table, wait_until};
use crate::replay::{YARD, all_seen};

/// Pushes, lets the stone slide onto its target, and sets it.
pub fn win(table: &mut Table) {
    table.push(true);
    while table.run().frame().stones[0].place.at.z > -1.2 {
        table.frame(DT);
    }
    table.push(false);
    table.pass(1.5);
    assert!(
        table.shows("Set the stone") && table.shows(&format!("{} of 3 stars", table.run().frame().stones[0].stars))
    );
    table.tap(Control::Set);
    table.pass(6.5);
}

#[test]
fn the_keyboard_alone_starts_a_level_from_the_title() {
    let mut table = Table::new(|_| Go::Title);
    table.harness.key_press(egui::Key::Enter);
    table.settle();
    assert_eq!(table.run().course().level.source.file, sarsen::level::built_in_ids()[0]);
    assert!(table.game().title().contains("Sarsen"));
}

#[test]
fn a_win_gives_results_a_best_run_a_ghost_to_race_and_a_recording_to_watch() {
    let mut table = Table::playing(YARD);
    assert!(table.shows("Straight ahead.") && table.shows("Space") && table.shows("0 of 1 set"));
    let alone = table.harness.state().picture.scene.moving.len();
    win(&mut table);
    assert!(table.shows("Your best run yet"));
    table.click("Race your best run");
    assert_eq!(table.run().frame().tick, 0);
    assert!(table.harness.state().picture.scene.moving.len() > alone);

    table.tap(Control::Pause);
    table.click("Title screen");
    table.click("Recordings");
    table.click(&format!("Yard: {}", table.recordings()[0].outcome()));
    assert!(table.shows("Timeline"));
}

#[test]
fn presses_shorter_than_a_tick_are_each_seen_once() {
    let mut table = Table::playing(YARD);
    table.tap(Control::Action(0));
    table.tap(Control::Action(0));
    table.tap(Control::Move(1, Way::Left));
    table.pass(0.2);
    table.game().go(Go::Quit);
    let mut reader = Reader::new(&table.recordings()[0]);
    assert_eq!([1, 2, 3, 4, 5].map(|tick| reader.input(tick).groups[0].action), [true, false, true, false, false]);
    assert_eq!([1, 2].map(|tick| reader.input(tick).groups[1].raw), [[-127, 0], [0, 0]]);
}

#[test]
fn losing_focus_pauses_and_lets_go_of_every_key() {
    let mut table = Table::playing(YARD);
    table.push(true);
    table.pass(0.3);
    table.game().lose_focus();
    let (tick, eye) = (table.run().frame().tick, table.harness.state().picture.scene.view.eye);
    table.pass(1.0);
    assert_eq!((table.run().frame().tick, table.harness.state().picture.scene.view.eye), (tick, eye));
    assert_eq!(table.recordings()[0].last(), tick);
    table.click("Resume");
    table.pass(1.0);
    assert!(table.run().frame().tick > tick && table.run().frame().people.iter().all(|person| person.act == Act::Idle));
}

#[test]
fn restarting_closes_one_recording_with_its_marker_and_begins_another() {
    let mut table = Table::playing(YARD);
    table.pass(0.5);
    let tick = table.run().frame().tick;
    table.tap(Control::Mark);
    std::thread::sleep(std::time::Duration::from_millis(2));
    table.tap(Control::Restart);
    let [first, second] = &table.recordings()[..] else { panic!("there should be two recordings") };
    assert_eq!((first.ending(), first.notes()[0].tick, second.last()), (Ending::Closed, tick, 0));
}

#[test]
fn return_skips_the_opening_and_is_not_taken_as_setting_a_stone() {
    let shot = "[[camera.shot]]\nkind = 'opening'\npoints = [{ eye = [30, 30, 0], look_at = [0, 0, 0] }]\n";
    let mut table = Table::playing(&format!("{YARD}\n{shot}"));
    table.pass(1.0);
    assert!(table.run().frame().tick == 0 && table.harness.state().picture.scene.view.eye.x > 29.0);
    table.game().controls().set(Control::Set, true);
    table.pass(1.0);
    assert!(table.run().frame().tick > 50 && table.harness.state().picture.scene.view.eye.x.abs() < 1.0);
    assert!(all_seen(&table.recordings()[0]).iter().all(|seen| !seen.frame.events.contains(&Event::Refused)));
}

#[test]
fn a_click_sends_the_first_group_there() {
    let mut table = Table::playing(YARD);
    let goal = sarsen::math::Vec3::new(-4.0, 0.0, 6.0);
    let share = table.run().view().pose.project(goal, 16.0 / 9.0).unwrap();
    let at = egui::pos2(share.x * 1280.0, share.y * 720.0);
    table.harness.hover_at(at);
    table.harness.drag_at(at);
    table.harness.drop_at(at);
    table.settle();
    table.pass(3.0);
    let people = &table.run().frame().people;
    assert!(((people[0].feet + people[1].feet) / 2.0 - goal).norm() < 0.7, "{people:?}");
    assert!((people[2].feet - goal).norm() > 2.0);
}

#[test]
fn an_edit_reloads_as_a_new_recording_and_a_broken_one_keeps_the_last_good_level() {
    let mut table = Table::playing(YARD);
    fs::write(table.path("level.toml"), YARD.replace("hint", "hnit")).unwrap();
    wait_until("the error shows", || {
        table.settle();
        table.shows("level.toml:4:")
    });
    table.pass(0.2);
    assert!(table.run().frame().tick > 0 && table.recordings().len() == 1);

    fs::write(table.path("draft"), YARD.replace("Yard", "Court")).unwrap();
    fs::rename(table.path("draft"), table.path("level.toml")).unwrap();
    wait_until("the level reloads", || {
        table.settle();
        table.run().course().level.name == "Court"
    });
    table.settle();
    assert!(!table.shows("level.toml:4:") && table.recordings().len() == 2);
}

#[test]
fn a_folder_that_cannot_be_written_is_told_once_and_play_goes_on() {
    let mut table = Table::new(|folder| {
        fs::write(folder.join("recordings"), "in the way").unwrap();
        Go::play("ice")
    });
    table.tap(Control::Set);
    table.pass(2.0);
    assert!(table.shows("not being recorded") && table.run().frame().tick > 100);
    assert_eq!(table.game().take_warnings().len(), 1);
}
