use sarsen::level::Level;
use sarsen::pilot::{Failure, Pilot};
use sarsen::sim::{Frame, Setup};

use crate::sim::yard::{self, FLAT};

fn fly(level: Level, setup: &Setup) -> Result<Frame, Failure> {
    let mut world = yard::world(level, setup);
    let mut pilot = Pilot::new(world.level().clone(), world.ground().clone());
    while !world.frame().won {
        world.step(&pilot.steer(world.frame())?);
    }
    Ok(world.frame().clone())
}

fn assert_all_win(setup: &Setup) {
    let outcome = |id| match fly(yard::built_in(id), setup) {
        Ok(frame) if frame.stars() == 3 => None,
        Ok(frame) => Some(format!("{id}: {} stars", frame.stars())),
        Err(failure) => Some(format!("{id}: {failure}")),
    };
    let failures: Vec<_> = sarsen::level::playground_ids().into_iter().filter_map(outcome).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_autopilot_earns_three_stars_in_every_playground() {
    assert_all_win(&Setup::default());
}

#[test]
fn it_still_does_from_a_nudged_start_with_more_friction() {
    assert_all_win(&Setup { friction_percent: 5, nudge_cm: [20, -15], ..Setup::default() });
}

#[test]
fn it_still_does_from_a_nudged_start_with_less_friction() {
    assert_all_win(&Setup { friction_percent: -5, nudge_cm: [-15, 20], ..Setup::default() });
}

#[test]
fn a_failure_names_the_order_and_the_place() {
    let level = yard::level(&[
        FLAT,
        "crew = { at = [0, 0, 6] }",
        "stone = [{ name = 'anvil', hands = 9, at = [0, 0, 2], target = { at = [0, 0, -9] } }]",
        "plan = [{ do = 'go', to = [0, 0, 5] }, { do = 'place', stone = 'Anvil' }]",
    ]);
    let message = fly(level, &Setup::default()).unwrap_err().to_string();
    assert!(message.starts_with("order 2 (place) failed at tick"), "{message}");
    assert!(message.ends_with("1.0, 2.0]: it does not move: it is blocked, or needs more hands"), "{message}");
}

#[test]
fn a_lost_stone_is_tried_again_and_then_given_up() {
    let ground = "ground = [{ from = [-9, -2, -5], to = [9, 0, 9] }, { from = [-9, -2, -30], to = [9, 0, -15] }]";
    let stone = "stone = [{ at = [0, 0, 2], target = { at = [0, 0, -20] } }]";
    let failure = fly(yard::level(&[ground, "crew = { at = [0, 0, 6] }", stone]), &Setup::default()).unwrap_err();
    assert_eq!(failure.cause, "the stone keeps falling off the course");
}
