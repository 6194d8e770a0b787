//! Playing with thumbs alone.

use egui::{Event, Pos2, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use sarsen::sim::StoneState;

use super::Table;
use crate::replay::YARD;

const UP: Vec2 = vec2(0.0, -60.0);

impl Table {
    fn finger(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        self.harness.event(Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None });
        self.settle();
    }

    /// With the controls on the screen.
    fn touched(mut self) -> Self {
        [TouchPhase::Start, TouchPhase::End]
            .into_iter()
            .for_each(|phase| self.finger(9, phase, Pos2::new(640.0, 300.0)));
        self
    }

    fn hold(&mut self, finger: u64, label: &str, slide: Vec2) {
        let centre = self.harness.get_by_label(label).rect().center();
        self.finger(finger, TouchPhase::Start, centre);
        self.finger(finger, TouchPhase::Move, centre + slide);
    }

    fn lift(&mut self, finger: u64) {
        self.finger(finger, TouchPhase::End, Pos2::ZERO);
    }

    fn touch(&mut self, label: &str) {
        self.hold(8, label, Vec2::ZERO);
        self.lift(8);
    }

    /// The groups that have someone off the ground soon.
    fn leaping(&mut self) -> Vec<u8> {
        self.pass(0.3);
        let people = self.run().frame().people.iter().filter(|person| person.feet.y > 0.2);
        let mut groups: Vec<_> = people.map(|person| person.group).collect();
        groups.dedup();
        groups
    }
}

#[test]
fn the_controls_show_from_a_touch_until_a_key_is_pressed() {
    let table = Table::playing(YARD);
    assert!(table.shows("Space") && !table.shows("Left stick"));
    let mut table = table.touched();
    assert!(!table.shows("Space") && table.shows("Left stick"));
    table.hold(0, "Left stick", -UP);
    table.game().key("KeyZ", None, true);
    table.pass(1.0);
    assert!(table.shows("Space") && !table.shows("Left stick"));
    assert_eq!(table.moving(), [0; 0]);
}

#[test]
fn two_thumbs_win_a_level() {
    let mut table = Table::playing(YARD).touched();
    table.hold(0, "Left stick", UP);
    table.hold(1, "Right stick", UP);
    while table.run().frame().stones[0].place.at.z > -1.2 {
        assert!(table.run().frame().tick < 1000);
        table.frame(sarsen::sim::DT);
    }
    [0, 1].into_iter().for_each(|finger| table.lift(finger));
    table.pass(1.5);
    let set = table.harness.get_by_role_and_label(egui::accesskit::Role::Button, "Set").rect().center();
    table.finger(0, TouchPhase::Start, set);
    table.pass(6.5);
    assert_eq!(table.run().frame().stones[0].state, StoneState::Set);
}

#[test]
fn a_button_is_its_own_groups_unless_only_the_other_stick_is_held() {
    let mut table = Table::playing(YARD).touched();
    table.hold(1, "Right Jump", Vec2::ZERO);
    assert_eq!(table.leaping(), [1]);
    table.lift(1);
    table.pass(1.5);
    table.hold(0, "Left stick", vec2(-20.0, 0.0));
    table.hold(1, "Right Jump", Vec2::ZERO);
    assert_eq!(table.leaping(), [0]);
}

#[test]
fn a_thumb_that_slides_off_grab_pulls_the_stone() {
    let mut table = Table::playing(&YARD.replace("at = [0, 0, 8]", "at = [0, 0, 5.7]")).touched();
    table.hold(0, "Left Grab", -UP);
    table.hold(1, "Right Grab", -UP);
    table.pass(2.0);
    let stone = table.run().frame().stones[0].place.at;
    assert!(stone.z > 5.0, "{stone}");
}

#[test]
fn the_menu_lets_go_of_the_sticks_and_back_returns_the_crew() {
    let mut table = Table::playing(YARD).touched();
    let start = table.run().frame().people[0].feet;
    table.hold(0, "Left stick", vec2(-60.0, 0.0));
    assert_eq!(table.moving(), [0]);
    table.touch("Menu");
    assert!(table.shows("Paused") && !table.shows("Left stick"));
    table.click("Resume");
    table.pass(0.5);
    assert_eq!(table.moving(), [0; 0]);
    assert!((table.run().frame().people[0].feet - start).norm() > 0.5);
    table.touch("Back");
    table.pass(0.2);
    assert!((table.run().frame().people[0].feet - start).norm() < 0.2);
}
