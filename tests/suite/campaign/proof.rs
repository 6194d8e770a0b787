//! Each part of a proof can fail.

use sarsen::pilot::{Clumsy, LATE_TICKS};
use sarsen::run::{Course, Proof, Run};
use sarsen::sim::{HZ, Input};

use crate::sim::yard::{self, FLAT};

const CREW: &str = "crew = { at = [0, 0, 6] }";

fn prove(parts: &[&str]) -> Proof {
    Proof::of(&Course::new(yard::level(parts)))
}

#[test]
fn the_clumsy_autopilot_is_late_has_only_keys_and_differs_by_its_seed() {
    let course = Course::new(yard::built_in("shapes"));
    let [first, second] = [1, 2].map(|seed| {
        let (mut run, mut inputs) = (Run::unattended(&course), Vec::new());
        let mut pilot = Clumsy::new(course.level.clone(), course.ground.clone(), seed);
        run.play_out(|run| pilot.steer(run.frame(), run.view().pose.yaw).inspect(|input| inputs.push(*input))).unwrap();
        inputs
    });
    assert_eq!(first.iter().position(|input| *input != Input::IDLE), Some(LATE_TICKS));
    for keys in first.iter().flat_map(|input| input.groups) {
        assert!(keys.raw.iter().all(|axis| [-127, 0, 127].contains(axis)), "{keys:?}");
        assert!(keys.way == [0, 0] || keys.way().norm() > 0.98, "{keys:?}");
    }
    assert_ne!(first, second);
}

#[test]
fn a_long_straight_push_is_proved_and_shown_to_be_dull() {
    let strip = "ground = [{ from = [-9, -2, -30], to = [9, 0, 12] }]";
    let proof = prove(&[strip, CREW, "stone = [{ at = [0, 0, 2], target = { at = [0, 0, -24] } }]"]);
    assert_eq!((proof.faults(), proof.straight, proof.finds_secret), (vec![], Some(vec![0]), false));
    assert!((7 * HZ..11 * HZ).contains(&proof.longest_hold.ticks), "{:?}", proof.longest_hold);
}

#[test]
fn the_straight_solver_finds_the_one_order_that_wins_and_never_works_a_lever() {
    let stones = "stone = [{ name = 'a', at = [0, 0, 2], target = { at = [0, 0, -9] } },
        { name = 'b', at = [6, 0, 2], target = { at = [6, 0, -1] } }]";
    let gate = |wire| {
        format!(
            "prop = [{{ name = 'lever', at = [-5, 0, 5], lever = {{}} }},
            {{ size = [60, 3, 0.5], at = [0, 0, -4], when = '{wire}', moves = {{ path = [[0, -3.1, -4]], speed = 9 }} }}]"
        )
    };
    assert_eq!(prove(&[FLAT, CREW, stones, &gate("b")]).straight, Some(vec![1, 0]));
    assert_eq!(prove(&[FLAT, CREW, stones, &gate("lever")]).straight, None);
}

#[test]
fn a_level_that_cannot_be_won_names_the_run_and_the_order() {
    let faults = prove(&[FLAT, CREW, "stone = [{ hands = 9, at = [0, 0, 2], target = { at = [0, 0, -9] } }]"]).faults();
    assert!(faults[0].starts_with("solve: not won") && faults[0].contains("order 1 (place)"), "{faults:?}");
}
