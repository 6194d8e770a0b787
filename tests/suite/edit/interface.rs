//! The editor, used as a designer uses it.

use egui::{Event, Key, Modifiers};
use sarsen::ground::Ground;
use sarsen::level::Material;
use sarsen::math::Vec3;
use sarsen::ui::{Control, Go, Way};

use super::Desk;

/// Both groups push straight ahead until the stone is over its target, and then it is set.
fn push_home(desk: &mut Desk, frames: usize) {
    let hold = |desk: &mut Desk, down| {
        (0..2).for_each(|group| desk.harness.state_mut().0.controls().set(Control::Move(group, Way::Up), down));
    };
    for _ in 0..frames {
        if desk.shows("Here comes the judge") {
            return;
        }
        // In short shoves, trying the key after each.
        hold(desk, true);
        desk.harness.run_steps(4);
        hold(desk, false);
        desk.harness.run_steps(8);
        [true, false].into_iter().for_each(|down| desk.harness.state_mut().0.controls().set(Control::Set, down));
        desk.harness.step();
    }
    panic!("the stone was never set");
}

#[test]
fn a_level_is_built_proven_saved_and_played_through_the_interface() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(folder.path(), false);
    desk.press("Top");
    desk.press("Box");
    desk.press("sand");
    desk.drag([4.5, 0.0, -12.5], [-4.5, 0.0, -15.5]);
    desk.press("Paint");
    desk.press("path");
    desk.drag([-0.5, 0.0, 3.5], [-0.5, 0.0, -10.5]);
    desk.press("Move");
    desk.drag([0.0, 2.0, -6.0], [0.0, 2.0, -13.0]);
    desk.press("Machines");
    desk.press("gate");
    desk.click([-5.0, 0.0, -2.0]);
    desk.press("Autopilot");
    desk.wait_for("Proven by the autopilot");
    desk.press("timer");
    desk.click([6.0, 0.0, 0.0]);
    desk.press("Wire");
    desk.drag([6.0, 1.0, 0.0], [-5.0, 2.4, -2.0]);
    assert!(desk.shows("Not proven yet") && desk.shows("No problems"));
    desk.press("Level");
    desk.type_in("name", "Sandy End");
    desk.key(Modifiers::NONE, Key::F6);
    desk.wait_for("Proven by the autopilot");
    desk.press("Save");
    desk.type_in("File", &desk.file.display().to_string());

    let level = sarsen::store::load_level(&desk.file).unwrap();
    let material = |x, z| Ground::sketch(&level).floor(Vec3::new(x, 1.0, z)).unwrap().material;
    assert_eq!(
        (material(0.0, -15.0), material(0.0, -5.0), material(5.0, -5.0)),
        (Material::Sand, Material::Path, Material::Grass)
    );
    assert_eq!(level.stones[0].target.unwrap().at, Vec3::new(0.0, 0.0, -13.0));
    assert_eq!((level.name.as_str(), &level.props[0].when[..]), ("Sandy End", &["timer".to_owned()][..]));
    let file = desk.file.clone();
    desk.harness.state_mut().0.go(Go::play(file));
    desk.settle();
    push_home(&mut desk, 400);
    assert!(desk.harness.state().0.run().unwrap().frame().won);
}

#[test]
fn the_designers_own_win_proves_a_level_and_one_key_returns() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(folder.path(), true);
    desk.key(Modifiers::NONE, Key::P);
    assert!(desk.shows("P returns to the editor"));
    desk.key(Modifiers::NONE, Key::P);
    assert!(desk.shows("Not proven yet") && !desk.title().contains('*'));
    desk.key(Modifiers::NONE, Key::F5);
    push_home(&mut desk, 200);
    desk.key(Modifiers::NONE, Key::F5);
    assert!(desk.shows("Proven by you"));
}

#[test]
fn the_autopilot_says_when_it_fails_and_a_problem_offers_its_fix() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(folder.path(), true);
    desk.press("Top");
    desk.press("Box");
    desk.drag([-7.5, 0.0, -4.5], [7.5, 0.0, -7.5]);
    desk.key(Modifiers::NONE, Key::F6);
    desk.wait_for("The autopilot failed");
    assert!(desk.shows("this target is in the ground"));
    desk.press("Lift it out");
    assert!(desk.shows("No problems"));
    assert_eq!(desk.saved().stones[0].target.unwrap().at.y, 1.0);
}

#[test]
fn a_gesture_is_one_step_and_the_selection_takes_typed_numbers_copies_and_prefabs() {
    let folder = tempfile::tempdir().unwrap();
    let mut desk = Desk::open(folder.path(), true);
    desk.press("Top");
    desk.press("Erase");
    desk.drag([-6.5, 0.0, 0.5], [6.5, 0.0, 0.5]);
    assert!(Ground::sketch(&desk.saved()).column([0, 0]).is_empty());
    desk.key(Modifiers::COMMAND, Key::Z);
    desk.saved();
    assert_eq!(std::fs::read_to_string(&desk.file).unwrap(), sarsen::edit::STARTER);

    desk.press("Move");
    desk.drag([-3.0, 0.0, 4.0], [3.0, 0.0, 8.0]);
    desk.type_in("at x", "-2.25");
    desk.key(Modifiers::NONE, Key::R);
    desk.key(Modifiers::COMMAND, Key::D);
    let level = desk.saved();
    assert_eq!((level.stones[0].at.x, level.stones[0].turn, level.stones.len()), (-2.25, 45.0, 2));
    desk.harness.event(Event::Paste("checkpoint = [{ at = [0, 0, 0], radius = 2 }]".to_owned()));
    desk.settle();
    desk.type_in("Prefab name", "../Rest stop");
    desk.press("Save as prefab");
    desk.press("rest-stop");
    desk.click([4.0, 0.0, -9.0]);
    assert_eq!(desk.saved().checkpoints[1].at, Vec3::new(4.0, 0.0, -9.0));
}
