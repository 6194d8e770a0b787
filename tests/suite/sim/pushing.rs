//! How a stone answers hands. docs/physics.md states the figures that these hold.

use sarsen::math::{self, Vec3};
use sarsen::sim::{Act, GRAVITY, Input, PERSON_RADIUS, Setup, TOLERANCES};

use super::yard::{self, EAST, FLAT, NORTH, STILL, Yard, assert_near, buttons, sticks};

/// A block at the origin, with a crew just behind it.
fn behind(groups: &str, x: f32, stone: &str) -> Yard {
    let crew = format!("crew = {{ at = [{x}, 0, 1.5], groups = {groups} }}");
    let mut yard =
        Yard::new(&[FLAT, &crew, &format!("stone = [{{ at = [0, 0, 0], target = {{ at = [0, 0, -50] }}, {stone} }}]")]);
    yard.rest(0.5);
    yard
}

#[test]
fn an_even_push_goes_straight() {
    for (groups, x) in [("[2]", 0.3), ("[2, 2]", -0.3), ("[3, 1]", 0.0), ("[4, 4, 4, 4]", 0.0)] {
        let mut yard = behind(groups, x, "");
        yard.hold(sticks(&[NORTH; 4]), 8.0);
        assert!(yard.stone().z < -15.0, "{groups}: {}", yard.stone());
        assert_near(yard.stone().x, 0.0, 0.1);
        assert_near(yard.stone_turn_deg(), 0.0, 1.0);
    }
}

#[test]
fn a_slanting_push_takes_it_where_the_stick_points_and_nobody_skates_off() {
    for degrees in [-45.0_f32, -20.0, 10.0, 45.0] {
        let (mut yard, way) = (behind("[2, 2]", 0.0, ""), -math::toward(degrees.to_radians()));
        yard.hold(sticks(&[way, way]), 1.5);
        let from = yard.stone();
        let frames = yard.hold(sticks(&[way, way]), 5.0);
        assert!(frames.iter().flat_map(|frame| &frame.people).all(|person| person.act == Act::Push), "{degrees}°");
        assert_near(math::heading(from - yard.stone()).to_degrees(), degrees, 1.0);
        assert_near(yard.stone_turn_deg(), 0.0, 2.0);
    }
}

#[test]
fn it_takes_about_a_second_to_reach_speed_and_slides_a_little() {
    for (groups, top, seconds, slide) in [("[2]", 2.4, 1.1, 0.65), ("[2, 2]", 3.4, 1.2, 1.3)] {
        let (mut yard, push) = (behind(groups, 0.0, ""), sticks(&[NORTH, NORTH]));
        yard.until(push, |yard| yard.now().stones[0].hands > 0);
        assert_near(yard.until(push, |yard| yard.stone_speed() > 0.9 * top), seconds, 0.12);
        yard.hold(push, 2.0);
        assert_near(yard.stone_speed(), top, 0.05);
        let from = yard.stone();
        yard.rest(2.0);
        assert_near((yard.stone() - from).norm(), slide, 0.08);
    }
}

#[test]
fn pushing_one_end_turns_it_a_quarter_in_under_three_seconds() {
    for side in [-1.0, 1.0] {
        let mut yard = behind("[2]", side * 0.9, "");
        let start = yard.frames.len();
        while yard.stone_turn_deg() * side < 90.0 && yard.frames.len() < 600 {
            // The nearest of a keyboard's eight directions to straight into the face.
            let eighth = (yard.stone_turn_deg() / 45.0).round() * 45.0;
            yard.step(sticks(&[-math::toward(eighth.to_radians())]));
        }
        assert_near((yard.frames.len() - start) as f32 / 60.0, 2.2, 0.3);
        assert!(yard.stone().xz().norm() < 1.5, "{}", yard.stone());
    }
}

#[test]
fn a_heavy_stone_needs_its_hands_and_shows_how_many_are_on_it() {
    for needed in [2_u8, 3, 4, 9] {
        for hands in [needed - 1, needed] {
            let mut yard = behind(&format!("[{hands}]"), 0.0, &format!("hands = {needed}"));
            yard.hold(sticks(&[NORTH]), 6.0);
            assert_eq!(yard.now().stones[0].hands, hands);
            assert_eq!(yard.stone().z < -0.02, hands == needed, "{hands} of {needed}: {}", yard.stone());
        }
    }
}

#[test]
fn lighter_stones_need_half_the_hands() {
    let level = behind("[2]", 0.0, "hands = 4").world.level().as_ref().clone();
    let mut yard = Yard::of(level, &Setup { lighter_stones: true, ..Setup::default() });
    yard.hold(sticks(&[NORTH]), 3.0);
    assert!(yard.stone().z < -2.0);
}

#[test]
fn one_tap_moves_it_but_less_than_three_stars_allow() {
    for (groups, x) in [("[2, 2]", 0.0), ("[2]", 0.0), ("[2]", 0.9)] {
        let mut yard = behind(groups, x, "");
        yard.hold(sticks(&[NORTH, NORTH]), 0.5);
        yard.rest(1.0);
        let (from, turned) = (yard.stone(), yard.stone_turn_deg());
        yard.hold(sticks(&[NORTH, NORTH]), 0.1);
        yard.rest(1.0);
        let (shift, turn) = ((yard.stone() - from).norm(), (yard.stone_turn_deg() - turned).abs());
        assert!(shift < TOLERANCES[2].0 / 2.0 && turn < TOLERANCES[2].1, "{shift} m, {turn}°");
        assert!(shift > 0.005 || turn > 0.7, "{shift} m, {turn}°");
    }
}

#[test]
fn a_stone_moves_only_while_hands_are_on_it() {
    let mut yard = Yard::new(&[
        FLAT,
        "crew = { at = [-7, 0, 3.2] }",
        "stone = [{ at = [0, 0, 0], hands = 1, target = { at = [9, 0, 0] } }]",
    ]);
    yard.rest(0.5);
    let from = yard.stone();
    let brushing = EAST + NORTH * 0.25;
    yard.hold(sticks(&[STILL, brushing]), 2.5);
    assert!(yard.now().people[3].feet.x > 3.0, "they went past");
    assert!((yard.stone() - from).norm() < 0.01, "{}", yard.stone());
}

#[test]
fn people_take_up_places_along_the_face() {
    let mut yard = behind("[2, 2]", 1.0, "");
    yard.hold(sticks(&[NORTH, NORTH]), 2.0);
    let places = yard.now().people.iter().map(|person| yard.now().stones[0].place.local_from_world(person.feet));
    let places: Vec<_> = places.collect();
    assert!(places.windows(2).all(|pair| pair[1].x - pair[0].x > 2.0 * PERSON_RADIUS), "{places:?}");
    assert!(
        places.iter().all(|place| place.x.abs() < 1.5 && (place.z - 1.0 - PERSON_RADIUS).abs() < 0.1),
        "{places:?}"
    );
    assert_near(places.iter().map(|place| place.x).sum(), 0.0, 0.1);
}

#[test]
fn it_runs_away_down_a_steep_ramp_and_stays_on_a_gentle_one() {
    for rise in [4.0_f32, 12.0] {
        let ramp = format!("{{ from = [-9, -20, -30], to = [9, 0, 0], ramp = '+z', low = -{rise} }}");
        let ground = format!("ground = [{{ from = [-9, -20, 0], to = [9, 0, 9] }}, {ramp}]");
        let mut yard = Yard::new(&[
            &ground,
            "crew = { at = [0, 0, 5] }",
            "stone = [{ at = [0, 0, 2], target = { at = [0, 0, -20] } }]",
        ]);
        yard.until(sticks(&[NORTH, NORTH]), |yard| yard.stone().z < -3.0);
        yard.rest(0.1);
        let before = yard.stone_speed();
        yard.rest(1.0);
        let slope = (rise / 30.0).atan();
        assert_near(yard.stone_speed() - before, GRAVITY * (slope.sin() - 0.25 * slope.cos()), 0.15);
    }
}

#[test]
fn a_stone_against_a_wall_can_be_pulled_out_more_slowly_than_it_is_pushed() {
    let ground = "ground = [{ from = [-9, -2, -1], to = [9, 0, 30] }, { from = [-9, 0, -2], to = [9, 3, -1] }]";
    let mut yard = Yard::new(&[
        ground,
        "crew = { at = [0, 0, 1.7], groups = [2] }",
        "stone = [{ at = [0, 0, 0], target = { at = [0, 0, -9] } }]",
    ]);
    yard.hold(buttons(-NORTH, false, true), 4.0);
    assert_eq!(yard.now().people[0].act, Act::Pull);
    assert_near(yard.stone_speed(), 1.32, 0.1);
    assert!(yard.stone().z > 3.0 && yard.stone().x.abs() < 0.05, "{}", yard.stone());
}

#[test]
fn a_ball_and_a_drum_roll_without_slipping_and_come_to_rest() {
    for (shape, radius) in [("ball", 1.1), ("drum", 1.0)] {
        let mut yard = behind("[2]", 0.0, &format!("shape = '{shape}'"));
        yard.hold(sticks(&[NORTH]), 4.0);
        let [before, after] = [2, 1].map(|back| yard.frames[yard.frames.len() - back].stones[0].place.rotation);
        assert!(yard.stone_speed() > 2.0, "{shape}: {}", yard.stone_speed());
        assert_near(2.0 * (after * before.inverse()).imag().norm() * 60.0 * radius, yard.stone_speed(), 0.1);
        yard.until(Input::default(), |yard| yard.now().stones[0].state == sarsen::sim::StoneState::Resting);
    }
}

#[test]
fn a_pillar_stands_while_it_slides_and_topples_over_a_kerb() {
    let mut yard = Yard::of(yard::built_in("pillar"), &Setup::default());
    let upright = |yard: &Yard| (yard.now().stones[0].place.rotation * Vec3::y()).y;
    yard.until(sticks(&[NORTH, NORTH]), |yard| yard.stone().z < 1.0);
    assert!(upright(&yard) > 0.999);
    yard.hold(sticks(&[NORTH, NORTH]), 3.0);
    assert!(upright(&yard) < 0.3, "{}", upright(&yard));
}

#[test]
fn hands_keep_hold_of_a_long_thin_slab_up_a_slope() {
    let mut yard = Yard::new(&[
        "ground = [{ from = [-9, -2, 0], to = [9, 0, 14] }, { from = [-9, -2, -30], to = [9, 5, 0], ramp = '-z', low = 0 }]",
        "crew = { at = [0, 0, 10] }",
        "stone = [{ size = [3, 0.5, 7], at = [0, 0, 5], target = { at = [0, 0, -20] } }]",
    ]);
    yard.until(sticks(&[NORTH, NORTH]), |yard| yard.stone().z < -6.0);
    assert!(yard.hold(sticks(&[NORTH, NORTH]), 3.0).iter().all(|frame| frame.stones[0].hands == 4));
}
