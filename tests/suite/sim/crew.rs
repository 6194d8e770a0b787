//! How people move.

use sarsen::math::{self, Vec3};
use sarsen::sim::{Act, Event, GRAVITY, Input, PERSON_RADIUS, RUN_SPEED, Setup};

use super::yard::{self, EAST, FLAT, NORTH, STILL, STONE_ASIDE, Yard, assert_near, buttons, sticks};

const ONE: &str = "crew = { at = [0, 0, 0], groups = [1] }";
const LEDGE: &str = "ground = [{ from = [-60, -2, -3], to = [60, 0, 60] }]";

fn alone(lines: &[&str]) -> Yard {
    let mut yard = Yard::new(&[&[ONE, STONE_ASIDE], lines].concat());
    yard.rest(0.2);
    yard
}

fn with_power(power: &str, ground: &str) -> Yard {
    alone(&[ground, &format!("prop = [{{ at = [0, 0, 0], grants = {{ power = '{power}', seconds = 6 }} }}]")])
}

fn highest(yard: &Yard) -> f32 {
    yard.frames.iter().map(|frame| frame.people[0].feet.y).fold(f32::MIN, f32::max)
}

#[test]
fn they_reach_top_speed_and_stop_within_a_sixth_of_a_second() {
    let mut yard = alone(&[FLAT]);
    assert!(yard.until(sticks(&[NORTH]), |yard| yard.run_velocity().norm() > RUN_SPEED * 0.99) < 0.17);
    yard.hold(sticks(&[NORTH + EAST]), 1.0);
    assert_near(yard.run_velocity().norm(), RUN_SPEED, 0.03);
    assert!(yard.until(Input::default(), |yard| yard.run_velocity().norm() < 0.01) < 0.19);
}

#[test]
fn they_keep_their_feet_on_slopes_up_and_down() {
    let mut yard = alone(&["ground = [
        { from = [-60, -2, -60], to = [60, 0, 60] },
        { from = [-5, 0, -9], to = [5, 4, -3], ramp = '-z' },
        { from = [-5, 0, -15], to = [5, 4, -9], ramp = '+z' },
    ]"]);
    yard.hold(sticks(&[NORTH]), 3.5);
    for frame in &yard.frames[15..] {
        let feet = frame.people[0].feet;
        assert_near(feet.y, yard.world.ground().floor(feet + Vec3::y()).unwrap().height, 0.005);
        assert_eq!(frame.people[0].act, Act::Run);
    }
    assert!(yard.feet().z < -19.0);
}

#[test]
fn they_step_over_a_lip_but_not_a_wall() {
    for (height, passes) in [(0.1, true), (0.3, true), (0.6, false)] {
        let mut yard = alone(&[FLAT, &format!("prop = [{{ size = [9, {height}, 2], at = [0, 0, -4] }}]")]);
        yard.hold(sticks(&[NORTH]), 1.5);
        assert_eq!(yard.feet().z < -8.0, passes, "{height}: {}", yard.feet());
    }
}

#[test]
fn groups_pass_through_each_other_without_overlapping_or_jamming() {
    for (groups, second_moves) in
        [("[2, 2]", true), ("[2, 2]", false), ("[1, 1]", true), ("[8, 8]", true), ("[8, 8]", false)]
    {
        let mut yard = Yard::new(&[FLAT, STONE_ASIDE, &format!("crew = {{ at = [0, 0, 0], groups = {groups} }}")]);
        yard.hold(sticks(&[-EAST, EAST]), 0.6);
        yard.hold(sticks(&[EAST, if second_moves { -EAST } else { STILL }]), 3.0);
        for person in yard.now().people.iter().filter(|person| person.group == 0) {
            assert!(
                person.feet.x > if groups == "[8, 8]" { 6.0 } else { 11.0 },
                "{groups}: held up at {}",
                person.feet
            );
        }
        for people in yard.frames.iter().map(|frame| &frame.people) {
            let gaps =
                people.iter().enumerate().flat_map(|(i, a)| people[..i].iter().map(move |b| (a.feet - b.feet).norm()));
            let least = gaps.fold(f32::MAX, f32::min);
            assert!(least > 2.0 * PERSON_RADIUS - 0.05, "{groups}: {least}");
        }
    }
}

#[test]
fn a_group_that_a_wall_splits_draws_together_again() {
    let wall = "prop = [{ size = [4, 2, 1], at = [2.1, 0, -3] }]";
    let mut yard = Yard::new(&[FLAT, STONE_ASIDE, wall, "crew = { at = [0, 0, 0], groups = [2] }"]);
    yard.hold(sticks(&[NORTH]), 6.0);
    assert!((yard.now().people[0].feet - yard.now().people[1].feet).norm() < 1.5);
    assert!(yard.feet().z < -25.0);
}

#[test]
fn a_jump_rises_as_its_speed_says_and_can_be_steered() {
    let mut yard = alone(&[FLAT]);
    yard.step(buttons(STILL, true, false));
    yard.until(sticks(&[EAST]), |yard| yard.now().people[0].act != Act::Jump);
    assert_near(highest(&yard), 7.0 * 7.0 / 2.0 / GRAVITY, 0.07);
    assert!(yard.feet().x > 3.0);
}

#[test]
fn a_jump_works_just_after_a_ledge_and_not_long_after() {
    for (late, jumps) in [(0.07, 1), (0.2, 0)] {
        let mut yard = alone(&[LEDGE]);
        yard.until(sticks(&[NORTH]), |yard| yard.now().people[0].act == Act::Jump);
        yard.hold(sticks(&[NORTH]), late);
        yard.step(buttons(NORTH, true, false));
        assert_eq!(yard.count(|event| matches!(event, Event::Jumped { .. })), jumps);
    }
}

#[test]
fn a_press_just_before_landing_is_kept_and_a_held_button_is_not_a_press() {
    for (height, jumps) in [(0.4, 2), (1.2, 1)] {
        let mut yard = alone(&[FLAT]);
        yard.step(buttons(STILL, true, false));
        yard.until(Input::default(), |yard| yard.run_velocity().y < 0.0 && yard.feet().y < height);
        yard.hold(buttons(STILL, true, false), 2.0);
        assert_eq!(yard.count(|event| matches!(event, Event::Jumped { .. })), jumps);
    }
}

#[test]
fn whoever_falls_off_returns_beside_the_stone() {
    let mut yard = alone(&[LEDGE]);
    yard.until(sticks(&[NORTH]), |yard| yard.now().people[0].act == Act::Lost);
    assert!(yard.feet().y > -1.2, "given up at once, so that the camera does not chase them");
    yard.until(Input::default(), |yard| yard.now().events.contains(&Event::Returned { person: 0 }));
    assert!((yard.feet() - yard.stone()).norm() < 3.5);
    assert!(yard.rest(1.0).iter().all(|frame| frame.people[0].act == Act::Idle));
}

#[test]
fn a_drop_to_lower_ground_is_not_a_fall() {
    let mut yard =
        alone(&["ground = [{ from = [-60, -9, -3], to = [60, 0, 60] }, { from = [-9, -9, -30], to = [9, -7, -6] }]"]);
    yard.hold(sticks(&[NORTH]), 2.5);
    assert_near(yard.feet().y, -7.0, 0.01);
    assert_eq!(yard.count(|event| matches!(event, Event::Fell { .. })), 0);
}

#[test]
fn whoever_is_crushed_returns() {
    let mut yard =
        alone(&[FLAT, "prop = [{ size = [8, 1, 8], at = [0, 3, 0], moves = { path = [[0, 0, 0]], pause = 0.5 } }]"]);
    yard.until(Input::default(), |yard| yard.now().events.contains(&Event::Returned { person: 0 }));
    assert!((yard.feet() - yard.stone()).norm() < 3.5);
}

#[test]
fn whoever_is_wedged_in_a_crack_returns() {
    let sides = "prop = [{ shape = 'wedge', size = [9, 9, 2], at = [0, -9, -4], turn = 180 }, { shape = 'wedge', size = [9, 9, 2], at = [0, -9, -6] }]";
    let mut yard = alone(&[
        "ground = [{ from = [-60, -9, -3], to = [60, 0, 60] }, { from = [-9, -12, -9], to = [9, -9, 0] }]",
        sides,
    ]);
    yard.until(sticks(&[NORTH * 0.3]), |yard| yard.feet().y < -1.0);
    yard.until(Input::default(), |yard| yard.now().events.contains(&Event::Returned { person: 0 }));
    assert!(yard.frames.iter().all(|frame| frame.people[0].feet.y > -8.9), "they never reached the bottom");
}

#[test]
fn recalling_the_stone_also_brings_whoever_is_in_a_pit() {
    let ground = "ground = [{ from = [-60, -9, -60], to = [60, 0, 60] }, { from = [-2, -3, -4], to = [2, 0, -1], material = 'air' }]";
    let mut yard = Yard::new(&[ground, ONE, "stone = [{ at = [4, 0, 0], target = { at = [4, 0, -9] } }]"]);
    yard.hold(sticks(&[NORTH]), 2.0);
    assert_near(yard.feet().y, -3.0, 0.01);
    yard.hold(Input { recall: true, ..Input::IDLE }, 0.5);
    assert_near(yard.feet().y, 0.0, 0.01);
}

#[test]
fn a_knock_fades_is_added_to_their_own_running_and_dazes_if_hard() {
    let knocked = |speed: f32, way: Vec3| {
        let mut yard = alone(&[
            FLAT,
            &format!("prop = [{{ size = [1, 2, 40], at = [-1.5, 0, 0], knocks = {{ speed = {speed} }} }}]"),
        ]);
        yard.until(sticks(&[-EAST * 0.3]), |yard| yard.now().events.contains(&Event::Knocked { person: 0 }));
        assert_near(yard.run_velocity().x, speed, 2.0);
        yard.hold(sticks(&[way]), 3.0);
        yard
    };
    let (soft, hard) = (knocked(5.0, NORTH), knocked(10.0, STILL));
    assert!(soft.frames.iter().any(|frame| frame.people[0].act == Act::Flail && frame.people[0].feet.z < -0.3));
    assert!((soft.run_velocity() - NORTH * RUN_SPEED).norm() < 0.05);
    let dazed = |yard: &Yard| yard.frames.iter().filter(|frame| frame.people[0].act == Act::Dazed).count();
    assert_eq!((dazed(&soft), dazed(&hard)), (0, 41));
    assert!(hard.feet().x > 3.0 && hard.run_velocity().norm() < 0.05);
}

#[test]
fn speed_makes_them_faster_until_it_runs_out() {
    let mut yard = with_power("speed", FLAT);
    yard.hold(sticks(&[NORTH]), 1.0);
    assert_near(yard.run_velocity().norm(), RUN_SPEED * 1.45, 0.05);
    yard.hold(sticks(&[NORTH]), 5.3);
    assert_near(yard.run_velocity().norm(), RUN_SPEED, 0.05);
}

#[test]
fn a_slide_a_second_jump_and_a_glide_need_their_pick_ups() {
    for granted in [false, true] {
        let yard_with = |power| with_power(if granted { power } else { "strength" }, FLAT);
        let mut slider = yard_with("slide");
        slider.hold(sticks(&[NORTH]), 0.5);
        slider.hold(buttons(NORTH, false, true), 0.4);
        assert_near(slider.run_velocity().norm(), RUN_SPEED * if granted { 1.8 } else { 1.0 }, 0.05);

        let mut jumper = yard_with("double_jump");
        for _ in 0..3 {
            jumper.step(buttons(STILL, true, false));
            jumper.rest(0.3);
        }
        assert_eq!(highest(&jumper) > 2.5, granted);
        assert!(highest(&jumper) < 3.0);

        let mut glider = yard_with("wings");
        glider.hold(buttons(STILL, true, false), 0.7);
        assert_eq!(glider.run_velocity().y > -1.85, granted);
    }
}

#[test]
fn a_setup_can_field_any_crew_and_an_impossible_one_is_cut_down() {
    for (groups, people) in [(vec![1], 1), (vec![3, 1, 2], 6), (vec![4; 4], 16), (vec![255; 9], 16), (vec![0], 4)] {
        let mut yard = Yard::of(yard::built_in("first-stones"), &Setup { groups, ..Setup::default() });
        yard.hold(sticks(&[math::toward(1.0); 4]), 0.5);
        assert_eq!(yard.now().people.iter().filter(|person| person.act == Act::Run).count(), people);
    }
}
