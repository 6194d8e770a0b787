//! Taking over, filming again, and surveying.

use sarsen::camera::{Design, Settings};
use sarsen::math::Vec3;
use sarsen::pilot::Monkey;
use sarsen::replay::{Origin, Reader};
use sarsen::run::{self, Director, IncidentKind, Playback, Refilm, Survey};
use sarsen::sim::{Event, GroupInput, HZ, Input};

use super::{YARD, all_seen, course, open, played, romp};

#[test]
fn taking_over_anywhere_with_the_same_inputs_gives_the_same_run() {
    let (recording, mut random) = (open(romp(8, 900).0), fastrand::Rng::with_seed(8));
    let (mut playback, truth) = (Playback::new(&recording), all_seen(&recording));
    assert!(playback.take_over(500, 0).is_none(), "the background pass has not been there");
    while playback.work() {}
    for tick in [0, 48, 900].into_iter().chain((0..8).map(|_| random.u32(..900))) {
        let mut run = playback.take_over(tick, 0).unwrap();
        (tick + 1..=900).for_each(|next| _ = run.advance(&playback.reader.input(next)));
        let again = all_seen(&open(run));
        assert!(again.iter().map(|seen| &seen.frame).eq(truth.iter().map(|seen| &seen.frame)), "from tick {tick}");
    }
}

#[test]
fn a_run_that_is_taken_over_verifies_and_is_labelled_and_its_camera_does_not_jump() {
    let mut playback = Playback::new(&open(romp(9, 400).0));
    while playback.work() {}
    let (mut run, mut monkey) = (playback.take_over(250, 5).unwrap(), Monkey::new(99));
    assert!((run.view().pose.eye - playback.reader.seen(250).view.pose.eye).norm() < 0.1);
    (0..300).for_each(|_| _ = run.advance(&monkey.input()));
    let recording = open(run);
    assert_eq!((recording.last(), recording.header().origin), (550, Origin::TakenOver(250)));
    assert_eq!((recording.header().labels(), recording.header().can_set_records()), (vec!["taken over"], false));
    assert_eq!(run::verify(&recording, &playback.course, |step: &mut dyn FnMut()| step()).departure, None);
}

#[test]
fn other_handles_film_the_same_frames_the_same_way_in_any_order() {
    let (recording, course) =
        (open(romp(10, 800).0), course(YARD).with_camera(Design { distance: 40.0, ..Design::default() }));
    let mut refilm = Refilm::new(&recording, &course);
    while refilm.work() {}
    let through: Vec<_> = recording.ticks().map(|tick| refilm.at(tick).unwrap().1).collect();
    assert!(recording.ticks().rev().step_by(37).all(|tick| refilm.at(tick).unwrap().1 == through[tick as usize]));
    assert!((refilm.at(0).unwrap().0.camera().report().range - 40.0).abs() < 0.5);
}

#[test]
fn the_directors_reels_join_without_a_jump() {
    const JOIN: u32 = 120 * HZ;
    let mut run = played(&course(YARD), 0);
    for tick in 0..JOIN + 5 * HZ {
        let way = Vec3::z() * if tick % 120 < 60 { 0.5 } else { -0.5 };
        run.advance(&Input { groups: [GroupInput::toward(way); 4], ..Input::default() });
    }
    let mut director = Director::new(&open(run), &course(YARD), Settings::default());
    let eyes: Vec<_> = (JOIN - HZ..JOIN + 4 * HZ).map(|tick| director.pose(tick).eye).collect();
    assert!(eyes.windows(3).all(|eyes| (eyes[2] - eyes[1] * 2.0 + eyes[0]).norm() < 0.005));
}

#[test]
fn a_fall_is_placed_at_the_edge_where_it_began() {
    let mut run = played(&course(YARD), 0);
    let mut input = Input::default();
    input.groups[0] = GroupInput::toward(-Vec3::x());
    while !run.advance(&input).events.iter().any(|event| matches!(event, Event::Fell { .. })) {}
    let survey = Survey::of(&open(run));
    let fall = survey.incidents.iter().find(|incident| incident.kind == IncidentKind::Fall).unwrap();
    assert!((-9.0..-6.5).contains(&fall.at.x), "{fall:?}");
}

#[test]
fn a_stone_is_stuck_when_it_is_pushed_and_does_not_move() {
    let stuck = |level: &str| {
        let mut run = played(&course(level), 0);
        (0..5 * HZ).for_each(|_| {
            _ = run.advance(&Input { groups: [GroupInput::toward(-Vec3::z() * 0.7); 4], ..Input::default() })
        });
        let recording = open(run);
        assert!(Reader::new(&recording).seen(2 * HZ).frame.stones[0].hands > 0);
        Survey::of(&recording).count(IncidentKind::Stuck)
    };
    assert_eq!((stuck(YARD), stuck(&YARD.replace("at = [0, 0, 4]", "at = [0, 0, 4]\nhands = 12"))), (0, 1));
}
