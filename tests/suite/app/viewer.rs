//! The viewer.

use std::fs;

use egui::Key;
use sarsen::math::Vec3;
use sarsen::replay::{Note, Origin};
use sarsen::store;
use sarsen::ui::{Go, Viewing};

use super::{Table, wait_until};
use crate::replay::{YARD, course, played, solve};

/// The autopilot's inputs in the yard, paused at tick 100.
fn viewing() -> Table {
    Table::new(|folder| {
        fs::write(folder.join("run.sarsen"), solve(played(&course(YARD), 1)).finish()).unwrap();
        fs::write(folder.join("far.toml"), format!("{YARD}\n[camera]\ndistance = 40\n")).unwrap();
        let (recording, ghost) = (folder.join("run.sarsen"), Some(folder.join("run.sarsen")));
        Go::Watch(Viewing { recording, tick: Some(100), ghost, handles: Some(folder.join("far.toml")) })
    })
}

impl Table {
    fn key(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    fn is_at(&self, ticks: std::ops::RangeInclusive<u32>) -> bool {
        ticks.into_iter().any(|tick| {
            egui_kittest::kittest::Queryable::query_by_label(&self.harness, &format!("tick {tick}")).is_some()
        })
    }

    fn eye(&self) -> Vec3 {
        self.harness.state().picture.scene.view.eye
    }

    fn verified(mut self) -> Self {
        wait_until("it verifies", || {
            self.settle();
            self.shows("It verifies.")
        });
        self
    }
}

#[test]
fn it_steps_a_tick_either_way_and_plays_in_reverse_and_at_any_speed() {
    let mut table = viewing();
    table.key(Key::ArrowRight);
    assert!(table.is_at(101..=101));
    table.click("‹ Tick");
    assert!(table.is_at(100..=100));
    (0..9).for_each(|_| table.key(Key::ArrowUp));
    table.key(Key::Space);
    table.pass(0.2);
    assert!(table.shows(" 16×") && table.is_at(292..=293));
    (0..9).for_each(|_| table.key(Key::ArrowDown));
    table.click("Reverse");
    table.pass(1.0);
    assert!(table.shows(" 0.1×") && table.is_at(286..=287));
}

#[test]
fn it_jumps_to_the_next_event() {
    let mut table = viewing().verified();
    table.click("Event ›");
    let won = store::open_recording(&table.path("run.sarsen")).unwrap().outcome().won_at.unwrap();
    assert!(table.is_at(won..=won));
}

#[test]
fn each_camera_and_each_layer_changes_the_picture() {
    let mut table = viewing().verified();
    let eyes = ["Present handles", "Director", "Recorded", "Free"].map(|camera| {
        table.click(camera);
        table.eye()
    });
    let recording = store::open_recording(&table.path("run.sarsen")).unwrap();
    assert!((eyes[2] - sarsen::replay::Reader::new(&recording).seen(100).view.pose.eye).norm() < 1e-4);
    assert!(eyes[0].y > eyes[2].y + 10.0 && (eyes[3] - eyes[2]).norm() > 5.0);
    let counts = |table: &Table| {
        (table.harness.state().picture.scene.lines.len(), table.harness.state().picture.scene.moving.len())
    };
    let (frustum, with_ghost) = counts(&table);
    table.click("Colliders");
    table.click("Ghost");
    assert!(frustum == 8 && counts(&table).0 > 50 && counts(&table).1 < with_ghost);
}

#[test]
fn a_note_is_saved_in_the_file_and_goes_with_a_range_that_is_cut_out() {
    let mut table = viewing();
    table.key(Key::M);
    table.harness.event(egui::Event::Text("it sticks".into()));
    table.key(Key::Enter);
    let notes = [Note { tick: 100, text: "it sticks".into() }];
    assert_eq!(store::open_recording(&table.path("run.sarsen")).unwrap().notes(), notes);
    table.click("From here");
    (0..5).for_each(|_| table.key(Key::ArrowRight));
    table.click("To here");
    table.click("Save");
    let excerpt = store::open_recording(&table.path("run-100-105.sarsen")).unwrap();
    assert_eq!((excerpt.ticks(), excerpt.notes()), (100..=105, &notes[..]));
}

#[test]
fn notes_never_overwrite_a_file_that_has_changed_since_it_was_opened() {
    let mut table = viewing();
    fs::write(table.path("run.sarsen"), "something else").unwrap();
    table.click("Add a marker here");
    assert_eq!(fs::read(table.path("run.sarsen")).unwrap(), b"something else");
    assert_eq!(store::open_recording(&table.path("run-noted.sarsen")).unwrap().notes().len(), 1);
}

#[test]
fn taking_over_plays_on_as_a_new_labelled_recording() {
    let mut table = viewing().verified();
    table.click("Take over here");
    table.pass(1.0);
    assert!(table.shows("Your turn") && table.run().frame().tick == 100);
    table.push(true);
    table.pass(1.0);
    assert!(table.shows("taken over"));
    table.game().go(Go::Quit);
    let recording = &table.recordings()[0];
    assert!(recording.header().origin == Origin::TakenOver(100) && recording.last() > 150);
}

#[test]
fn a_file_that_is_cut_short_says_so_and_plays() {
    let mut table = Table::new(|folder| {
        let bytes = solve(played(&course(YARD), 1)).finish();
        fs::write(folder.join("cut.sarsen"), &bytes[..bytes.len() - 3000]).unwrap();
        Go::Watch(Viewing::of(&folder.join("cut.sarsen")))
    });
    table.pass(1.0);
    assert!(table.shows("damaged or cut short") && table.is_at(60..=61));
}
