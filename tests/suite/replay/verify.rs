//! Simulating a recording again, with proof that each check can fail.

use std::sync::Arc;

use sarsen::math::Vec3;
use sarsen::replay::{Recorder, Recording};
use sarsen::run::{self, Departure, Playback};
use sarsen::sim::{Frame, GroupInput, Input, World};

use super::{YARD, course, open, played, romp, solve};

fn plainly(step: &mut dyn FnMut()) {
    step();
}

/// A steady push, of which `tamper` may change what is written down.
fn tampered(tamper: impl Fn(&mut Input, &mut Frame)) -> Arc<Recording> {
    let mut run = played(&course(YARD), 0);
    let mut recorder = Recorder::new(run.header(), &run.course().level.source, run.frame().people.len());
    let push = Input { groups: [GroupInput::toward(-Vec3::z()); 4], ..Input::default() };
    for _ in 0..=150 {
        let (mut input, mut frame) = (push, run.frame().clone());
        tamper(&mut input, &mut frame);
        recorder.push(&input, run.world().digest(), &frame, run.view());
        run.advance(&push);
    }
    Recording::open(recorder.finish()).unwrap()
}

#[test]
fn a_won_run_verifies_with_its_own_outcome() {
    let (course, run) = (course(YARD), solve(played(&course(YARD), 0)));
    let (live, recording) = (run.outcome(), open(run));
    let verdict = run::verify(&recording, &course, plainly);
    assert_eq!((verdict.departure, verdict.outcome, recording.outcome()), (None, live, live));
    assert!(live.stars > 0 && live.won_at == Some(live.ticks - run::AFTERMATH_TICKS));
}

#[test]
fn the_first_tick_and_part_that_differ_are_named() {
    let departure =
        |recording| run::verify(&recording, &course(YARD), plainly).departure.map(|own| (own.tick, own.part));
    assert_eq!(departure(tampered(|_, _| ())), None);
    assert_eq!(departure(tampered(|input, frame| input.groups[0].jump = frame.tick == 17)), Some((17, "people")));
}

#[test]
fn frames_that_the_inputs_never_gave_do_not_verify() {
    let verdict = run::verify(&tampered(|_, frame| frame.won = frame.tick >= 99), &course(YARD), plainly);
    assert_eq!(verdict.departure, Some(Departure { tick: 99, part: "frames", on_rewind: false }));
    assert_eq!(verdict.outcome.won_at, None);
}

#[test]
fn after_the_physics_departs_a_run_still_shows_and_can_be_taken_over_up_to_there() {
    let mut playback = Playback::new(&tampered(|input, frame| input.groups[0].jump = frame.tick == 77));
    while playback.work() {}
    assert_eq!(playback.resim.proven(), Some(76));
    assert!(playback.take_over(76, 0).is_some() && playback.take_over(77, 0).is_none());
    assert!(playback.reader.seen(150).frame.stones[0].place.at.z < 3.0);
}

#[test]
fn rewinding_passes_and_catches_a_restore_that_loses_state() {
    let (course, recording) = (course(YARD), open(romp(7, 900).0));
    assert_eq!(run::verify_rewinding(&recording, &course, World::clone, plainly).departure, None);
    let forgetful = |world: &World| World::new(world.level().clone(), world.ground().clone(), &Default::default());
    assert!(run::verify_rewinding(&recording, &course, forgetful, plainly).departure.is_some_and(|own| own.on_rewind));
}

#[test]
fn old_inputs_on_an_edited_level_show_what_the_edit_did() {
    let recording = open(solve(played(&course(YARD), 0)));
    let (moved, _) = run::try_on(&recording, &course(&YARD.replace("[0, 0, -2]", "[0, 0, -5]")), plainly);
    assert_eq!(moved.outcome.won_at, None);
    let (same, survey) = run::try_on(&recording, &course(&format!("{YARD}\n[camera]\ndistance = 30\n")), plainly);
    assert_eq!((same.outcome, same.departure), (recording.outcome(), None));
    assert!(survey.figures().mean_distance > run::Survey::of(&recording).figures().mean_distance + 10.0);
}
