//! What the camera is told of a frame.

use sarsen::camera::Phase;
use sarsen::math::Vec3;
use sarsen::run::Subjects;
use sarsen::sim::{Act, Event, Frame, StoneState};

use super::{YARD, course, played};

fn two_stones() -> (Subjects, Frame) {
    let course = course(&format!("{YARD}\n[[stone]]\nat = [-4, 0, 0]\nspare = true\n"));
    (Subjects::new(&course.level), played(&course, 0).frame().clone())
}

#[test]
fn someone_who_has_fallen_off_is_not_a_subject() {
    let (mut subjects, mut frame) = two_stones();
    frame.people[1].act = Act::Lost;
    assert_eq!(Vec::from_iter(subjects.of(&frame).people.iter().map(|person| person.id)), [0, 2, 3]);
}

#[test]
fn the_camera_stays_where_a_lost_stone_left_and_cuts_when_it_returns() {
    let (mut subjects, mut frame) = two_stones();
    let last_good = subjects.of(&frame).stone.at;
    (frame.stones[0].state, frame.stones[0].place.at) = (StoneState::Lost, Vec3::new(0.0, -30.0, 0.0));
    assert_eq!(subjects.of(&frame).stone.at, last_good);
    for (event, cut) in
        [(Event::StoneReturned { stone: 1 }, false), (Event::StoneReturned { stone: 0 }, true), (Event::Back, true)]
    {
        frame.events = vec![event];
        assert_eq!(subjects.of(&frame).cut, cut);
    }
}

#[test]
fn another_stone_is_a_subject_while_it_is_pushed_and_a_spare_one_aims_at_the_real_target() {
    let (mut subjects, mut frame) = two_stones();
    assert!(subjects.of(&frame).other_stones.is_empty());
    frame.stones[1].hands = 1;
    assert_eq!(subjects.of(&frame).other_stones.len(), 1);
    (frame.active, frame.won) = (1, true);
    let input = subjects.of(&frame);
    assert_eq!((input.target, input.phase), (Vec3::new(0.0, 1.0, -2.0), Phase::Judging));
    let judging = (0..600).take_while(|_| subjects.of(&frame).phase == Phase::Judging).count();
    assert_eq!((judging, subjects.of(&frame).phase), (299, Phase::Finished));
}
