use sarsen::math::{UP, Vec3};
use sarsen::pilot::Guide;
use sarsen::sim::{Event, Input};

use crate::sim::yard::{EAST, FLAT, NORTH, STONE_ASIDE, Yard, assert_near, sticks};

const CREW: &str = "crew = { at = [0, 0, 8] }";

fn guide(yard: &Yard) -> Guide {
    Guide::new(yard.world.level().clone(), yard.world.ground().clone())
}

fn follow(yard: &mut Yard, guide: &mut Guide, seconds: u32) {
    for _ in 0..seconds * 60 {
        let mut input = Input::default();
        guide.steer(yard.now(), &mut input);
        yard.step(input);
    }
}

fn middle(yard: &Yard) -> Vec3 {
    (yard.now().people[0].feet + yard.now().people[1].feet) / 2.0
}

#[test]
fn a_group_goes_round_barriers_and_pits_and_up_a_ledge_to_a_click() {
    let ground = "ground = [
        { from = [-12, -2, -20], to = [40, 0, 40] },
        { from = [-12, -2, 0], to = [6, 0, 3], material = 'air' },
        { from = [-12, 0, -20], to = [12, 1, -9] },
    ]";
    let mut yard = Yard::new(&[ground, STONE_ASIDE, CREW, "prop = [{ size = [22, 3, 1], at = [8, 0, -4] }]"]);
    let (mut guide, goal) = (guide(&yard), Vec3::new(0.0, 1.0, -14.0));
    assert!(guide.point(0, goal + UP * 9.0, -UP, yard.now()));
    follow(&mut yard, &mut guide, 12);
    assert!((middle(&yard) - goal).norm() < 0.4, "{}", middle(&yard));
    assert_eq!((guide.goal(0), yard.count(|event| matches!(event, Event::Fell { .. }))), (None, 0));
    assert!(yard.now().people[2].feet.z > 7.0, "the other group stays");
}

#[test]
fn a_click_on_the_sky_or_across_a_chasm_is_refused() {
    let ground = "ground = [{ from = [-9, -2, 0], to = [40, 0, 40] }, { from = [-9, -2, -20], to = [9, 0, -9] }]";
    let yard = Yard::new(&[ground, STONE_ASIDE, CREW]);
    assert!(!guide(&yard).point(0, UP * 9.0, UP, yard.now()));
    assert!(!guide(&yard).point(0, Vec3::new(0.0, 9.0, -14.0), -UP, yard.now()));
}

#[test]
fn a_click_on_a_face_pushes_it_until_it_is_level_with_its_target() {
    let mut yard = Yard::new(&[FLAT, CREW, "stone = [{ at = [0, 0, 0], target = { at = [7, 0, 0] } }]"]);
    let mut guide = guide(&yard);
    assert!(guide.point(0, Vec3::new(-9.0, 1.0, 0.1), EAST, yard.now()));
    follow(&mut yard, &mut guide, 12);
    assert_eq!(yard.now().stones[0].stars, 3, "{}", yard.stone());
}

#[test]
fn a_click_on_the_end_of_a_face_turns_it_until_it_lines_up() {
    let mut yard = Yard::new(&[FLAT, CREW, "stone = [{ at = [0, 0, 0], target = { at = [0, 0, -9], turn = 50 } }]"]);
    let mut guide = guide(&yard);
    assert!(guide.point(1, Vec3::new(1.2, 1.0, 3.0), NORTH, yard.now()));
    follow(&mut yard, &mut guide, 10);
    assert_near(yard.stone_turn_deg(), 50.0, 3.0);
}

#[test]
fn the_stick_takes_over_from_a_click() {
    let yard = Yard::new(&[FLAT, STONE_ASIDE, CREW]);
    let (mut guide, mut input) = (guide(&yard), sticks(&[EAST]));
    guide.point(0, UP * 9.0, -UP, yard.now());
    guide.steer(yard.now(), &mut input);
    assert_eq!((input, guide.goal(0)), (sticks(&[EAST]), None));
}
