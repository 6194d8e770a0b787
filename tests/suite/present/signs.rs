//! Each state that a player must tell apart looks different.

use std::fmt::Debug;

use sarsen::math::{self, UP, Vec3};
use sarsen::model::Colour;
use sarsen::present::{JUDGING_SECONDS, Options};
use sarsen::scene::Finish;
use sarsen::sim::{Act, Event, HZ, StoneState};

use super::{Studio, course};
use crate::render::differing;

/// `pose` is given a fresh studio for each case.
fn assert_all_differ<T: Copy + Debug>(rest: &str, cases: &[T], pose: impl Fn(&mut Studio, T)) {
    let course = course("", rest);
    let picture = |&case: &T| {
        let mut studio = Studio::new(&course);
        pose(&mut studio, case);
        studio.picture()
    };
    let pictures: Vec<_> = cases.iter().map(picture).collect();
    for (a, b) in (0..cases.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(differing(&pictures[a], &pictures[b]) > 15, "{:?} looks like {:?} with {rest:?}", cases[a], cases[b]);
    }
}

#[test]
fn every_act_has_its_own_posture() {
    use Act::*;
    assert_all_differ("", &[Idle, Run, Push, Pull, Jump, Flail, Dazed, Slide, Glide, Ride, Cheer], |studio, act| {
        (studio.frame.people[0].feet, studio.frame.people[0].act) = (Vec3::new(3.0, 0.0, 0.0), act);
    });
}

#[test]
fn groups_differ_in_shape_and_not_only_in_colour() {
    let mut studio = Studio::new(&course("", ""));
    studio.frame.people.truncate(1);
    let mut shapes = Vec::new();
    for group in 0..4 {
        studio.frame.people[0].group = group;
        let parts = studio.scene(&Options::default()).moving.into_iter().filter(|item| item.finish == Finish::Figure);
        let shape: Vec<_> = parts.map(|item| item.bounds()).collect();
        assert!(!shapes.contains(&shape), "group {group}");
        shapes.push(shape);
    }
}

#[test]
fn the_ghost_counts_stars_and_a_stone_counts_hands() {
    assert_all_differ("", &[0, 1, 2, 3], |studio, stars| {
        (studio.frame.stones[0].place.at.z, studio.frame.stones[0].stars) = (-7.5, stars);
    });
    assert_all_differ("hands = 4", &[0, 2, 4], |studio, hands| studio.frame.stones[0].hands = hands);
}

/// With the stone this far from its target: the way that the straight arrow points, and how many curved ones there are.
fn arrows(offset: Vec3, turn_deg: f32) -> (Option<Vec3>, usize) {
    let mut studio = Studio::new(&course("", ""));
    let place = &mut studio.frame.stones[0].place;
    (place.at, place.rotation) = (place.at + offset - Vec3::z() * 8.0, math::rotation(UP, turn_deg.to_radians()));
    let items = studio.scene(&Options::default()).moving;
    let tinted = |rgb| items.iter().filter(move |item| item.tint == Colour::hex(rgb));
    (tinted(0xff6f1e).next().map(|arrow| arrow.transform.column(2).xyz().normalize()), tinted(0xf2479b).count())
}

#[test]
fn arrows_show_only_the_corrections_that_are_left() {
    let offset = Vec3::new(0.6, 0.0, -0.8);
    let (way, curved) = arrows(offset, 0.0);
    assert!(way.unwrap().dot(&-offset) > 0.999 && curved == 0);
    assert_eq!(arrows(Vec3::zeros(), 15.0), (None, 2));
    assert_eq!(arrows(Vec3::x() * 0.1, 181.0), (None, 0));
}

#[test]
fn the_active_stone_is_marked() {
    assert_all_differ("[[stone]]\nat = [5, 0, -2]\nspare = true", &[0, 1], |studio, active| {
        studio.frame.active = active
    });
}

#[test]
fn machines_show_whether_they_are_on() {
    for behaviour in ["plate", "lever", "timer", "conveys", "blows"] {
        let prop = format!("[[prop]]\nat = [4, 0, -1]\nsize = [2, 1, 2]\n{behaviour} = {{}}");
        assert_all_differ(&prop, &[false, true], |studio, on| studio.frame.props[0].on = on);
    }
    for behaviour in ["crumbles", "grants"] {
        let prop = format!("[[prop]]\nat = [4, 0, -1]\n{behaviour} = {{}}");
        assert_all_differ(&prop, &[false, true], |studio, gone| studio.frame.props[0].gone = gone);
    }
}

#[test]
fn particles_come_with_an_event_and_go_with_time_or_a_seek() {
    for (ticks, seek) in [(4 * HZ, 0), (0, 1000)] {
        let mut studio = Studio::new(&course("", ""));
        let quiet = studio.scene(&Options::default()).moving.len();
        studio.frame.events.push(Event::Thud { at: Vec3::zeros(), speed: 5.0, mass: 2000.0 });
        studio.wait(5);
        assert!(studio.scene(&Options::default()).moving.len() >= quiet + 10);
        studio.frame.tick += seek;
        studio.wait(ticks);
        assert_eq!(studio.scene(&Options::default()).moving.len(), quiet);
    }
}

#[test]
fn the_judge_takes_each_verdict_differently() {
    let judge = |stars: u8| {
        let mut studio = Studio::new(&course("", ""));
        let frame = &mut studio.frame;
        (frame.won, frame.events, frame.stones[0].state, frame.stones[0].stars) =
            (true, vec![Event::Won], StoneState::Set, stars);
        studio.wait((JUDGING_SECONDS * HZ as f32) as u32 - 1);
        let items = studio.scene(&Options::default()).moving.into_iter();
        let parts = items.filter(|item| item.finish == Finish::Figure && item.tint == Colour::WHITE);
        parts.map(|item| item.bounds().centre().y).reduce(f32::max).expect("he is there")
    };
    let [fainted, shrugging, leaping] = [1, 2, 3].map(judge);
    assert!(fainted < 1.5 && shrugging > 1.8 && leaping > shrugging, "{fainted}, {shrugging}, {leaping}");
}

#[test]
fn a_ghost_run_shows_and_leaves_no_shadow() {
    let mut studio = Studio::new(&course("", ""));
    let mut other = studio.frame.clone();
    other.stones[0].place.at.x += 5.0;
    let racing = Options { ghost: Some((&other, &other)), ..Options::default() };
    assert!(differing(&studio.picture(), &studio.picture_with(&racing)) > 500);
    let [alone, with_ghost] = [Options::default(), racing]
        .map(|options| studio.scene(&options).moving.iter().filter(|item| item.casts_shadow).count());
    assert_eq!(alone, with_ghost);
}

#[test]
fn motion_is_blended_between_ticks_but_a_return_is_not() {
    let mut studio = Studio::new(&course("", ""));
    let mut halfway = |events: Vec<Event>| {
        let mut after = studio.frame.clone();
        (after.stones[0].place.at.x, after.events) = (1.0, events);
        let scene = studio.presenter.scene(&studio.frame, &after, 0.5, &studio.pose, &Options::default());
        scene.moving.iter().find(|item| item.finish == Finish::Solid).unwrap().transform[(0, 3)]
    };
    assert_eq!([vec![], vec![Event::StoneReturned { stone: 0 }], vec![Event::Back]].map(&mut halfway), [0.5, 1.0, 1.0]);
}
