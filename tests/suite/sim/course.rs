//! Surfaces and fields, each against what physics predicts.

use sarsen::math::{self, Vec3};
use sarsen::sim::{Act, Event, GRAVITY, Input, RUN_SPEED, StoneState};

use super::yard::{EAST, FLAT, NORTH, STONE_ASIDE, Yard, assert_near, sticks};

/// A person and a stone, side by side at height `y`.
pub fn riders(y: f32, lines: &[&str]) -> Yard {
    let crew = format!("crew = {{ at = [2.5, {y}, 0], groups = [1] }}");
    Yard::new(
        &[&[&crew[..], &format!("stone = [{{ at = [0, {y}, 0], target = {{ at = [0, 0, -40] }} }}]")], lines].concat(),
    )
}

#[test]
fn a_stone_slides_as_far_as_its_surfaces_friction_says() {
    for (material, friction) in [("grass", 0.25), ("rock", 0.25), ("ice", 0.03), ("mud", 0.5)] {
        let mut yard = riders(0.0, &[&FLAT.replace(" }", &format!(", material = '{material}' }}"))]);
        yard.rest(0.2);
        yard.world.throw_stone(0, NORTH * 5.0);
        yard.until(Input::default(), |yard| yard.stone_speed() < 0.001);
        let predicted = 25.0 / (2.0 * friction * GRAVITY);
        assert_near(-yard.stone().z, predicted, predicted * 0.03);
    }
}

#[test]
fn people_skid_on_ice_and_wade_in_mud() {
    let run = |material: &str| {
        let mut yard = riders(0.0, &[&FLAT.replace(" }", &format!(", material = '{material}' }}"))]);
        yard.hold(sticks(&[NORTH]), 2.0);
        (yard.run_velocity().norm(), yard.until(Input::default(), |yard| yard.run_velocity().norm() < 0.01))
    };
    assert_near(run("ice").1, RUN_SPEED / 9.0, 0.05);
    assert_near(run("mud").0, RUN_SPEED * 0.55, 0.02);
}

#[test]
fn a_conveyor_carries_people_and_stones_at_its_speed_however_slow() {
    for speed in [0.03, 2.0] {
        let belt =
            format!("prop = [{{ size = [9, 1, 40], at = [0, 0, 0], turn = 90, conveys = {{ speed = {speed} }} }}]");
        let mut yard = riders(1.0, &[FLAT, &belt]);
        yard.rest(3.0);
        assert!(
            (yard.velocity(|frame| frame.stones[0].place.at) + EAST * speed).norm() < 0.005,
            "{}",
            yard.stone_speed()
        );
        assert!((yard.run_velocity() + EAST * speed).norm() < 0.005);
    }
}

#[test]
fn wind_carries_people_and_only_a_gale_shifts_a_stone() {
    for (speed, shifts) in [(3.0, false), (5.0, true)] {
        let mut yard = riders(
            0.0,
            &[FLAT, &format!("prop = [{{ size = [20, 5, 60], at = [0, 0, 0], blows = {{ speed = {speed} }} }}]")],
        );
        yard.rest(3.0);
        assert_near(yard.run_velocity().z, -speed, 0.01);
        // 55 N for each m² and (m/s)² on 6 m², against 4,200 N of friction.
        assert_near(yard.stone_speed(), if shifts { speed - 4200.0 / (330.0 * speed) } else { 0.0 }, 0.05);
    }
}

const POOL: &str = "ground = [{ from = [-60, -6, -60], to = [60, 0, 60] }, { from = [-9, -4, -50], to = [9, 0, 9], material = 'air' }]";

#[test]
fn a_raft_floats_a_stone_down_the_current_at_the_draught_that_archimedes_gives() {
    let props = "prop = [
        { size = [18, 3.5, 59], at = [0, -4, -20.5], water = { current = 1.5 } },
        { size = [7, 0.6, 7], at = [0, -0.6, 0], loose = { hands = 6 } },
    ]";
    let mut yard = riders(0.0, &[POOL, props]);
    yard.rest(8.0);
    let kilograms = (5.4 + 1.4) * 3000.0 / 4.5 + 120.0;
    assert_near(-0.5 - (yard.prop(1).y - 0.3), kilograms / 1000.0 / 49.0, 0.01);
    assert_near(yard.stone_speed(), 1.5, 0.02);
    assert_near((yard.stone() - yard.prop(1)).xz().norm(), 0.0, 0.25);
    assert_near((yard.feet() - yard.prop(1)).xz().norm(), 2.5, 0.1);
}

#[test]
fn stones_and_people_sink_and_return() {
    let lines = [POOL, "crew = { at = [0, 0, 16] }", "stone = [{ at = [0, 0, 13], target = { at = [20, 0, 0] } }]"];
    let mut yard =
        Yard::new(&[&lines[..], &["prop = [{ size = [18, 3.5, 59], at = [0, -4, -20.5], water = {} }]"]].concat());
    yard.until(sticks(&[NORTH, NORTH]), |yard| yard.now().stones[0].state == StoneState::Lost);
    yard.hold(sticks(&[NORTH, NORTH]), 0.9);
    yard.rest(3.0);
    assert_eq!(yard.count(|event| matches!(event, Event::Splash { .. })), 5);
    assert!(yard.stone().z > 12.9 && yard.now().people.iter().all(|person| person.feet.z > 9.0));
}

#[test]
fn a_bridge_crumbles_on_time_and_comes_back() {
    let bridge = "prop = [{ size = [6, 0.4, 6], at = [0, -0.4, 6], crumbles = { after = 1, returns = 3 } }]";
    let mut yard = Yard::new(&[POOL, STONE_ASIDE, bridge, "crew = { at = [0, 0, 12], groups = [1] }"]);
    assert!(yard.rest(2.0).iter().all(|frame| frame.props[0].charge == 0));
    yard.until(sticks(&[NORTH]), |yard| yard.feet().z < 9.0);
    assert_near(yard.until(Input::default(), |yard| yard.now().props[0].gone), 1.0, 0.05);
    assert_near(yard.until(Input::default(), |yard| !yard.now().props[0].gone), 3.0, 0.05);
    assert_near(yard.feet().y, -4.0, 0.01);
}

#[test]
fn a_launch_pad_lands_people_and_stones_where_it_says() {
    let pad = "prop = [{ size = [7, 0.2, 4], at = [0, 0, 0], launches = { to = [0, 0, -25], height = 5 } }]";
    let mut yard = riders(0.2, &[FLAT, pad]);
    yard.until(sticks(&[EAST * 0.01]), |yard| yard.stone().y > 3.0);
    yard.until(sticks(&[EAST]), |yard| yard.stone().y < 1.1);
    assert_near(yard.frames.iter().map(|frame| frame.stones[0].place.at.y).fold(0.0, f32::max), 6.2, 0.1);
    assert!((yard.stone() - Vec3::new(0.0, 1.0, -25.0)).norm() < 0.4, "{}", yard.stone());
    let mut yard = Yard::new(&[FLAT, STONE_ASIDE, pad, "crew = { at = [2, 0, 4], groups = [1] }"]);
    yard.until(sticks(&[NORTH]), |yard| yard.now().people[0].act == Act::Flail);
    yard.until(sticks(&[EAST]), |yard| yard.now().people[0].act != Act::Flail);
    assert!(
        (yard.feet() - Vec3::new(2.0, 0.0, -23.0)).norm() < 0.6,
        "as far from `to` as they stood from the middle: {}",
        yard.feet()
    );
}

#[test]
fn nothing_tunnels_at_launch_speed() {
    for (wall, to) in [("", -50), (", spins = { speed = 0 }", -50), ("", -58)] {
        let props = format!(
            "prop = [{{ size = [7, 0.2, 4], at = [0, 0, 0], launches = {{ to = [0, 0, {to}], height = 1 }} }},
            {{ size = [30, 9, 0.1], at = [0, 0, -20.3]{wall} }}]"
        );
        let mut yard = riders(0.2, &[FLAT, &props]);
        yard.until(Input::default(), |yard| yard.stone_speed() > 60.0);
        yard.rest(2.0);
        assert!(
            yard.stone().z > -20.3 && yard.frames.iter().all(|frame| frame.people[0].feet.z > -20.3),
            "{wall}: {}",
            yard.stone()
        );
    }
}

#[test]
fn crates_are_pushed_like_stones_and_a_rolling_boulder_bowls_people_over() {
    let crew = "crew = { at = [0, 0, 0], groups = [1] }";
    let mut yard = Yard::new(&[FLAT, STONE_ASIDE, crew, "prop = [{ at = [0, 0, -2], loose = {} }]"]);
    yard.hold(sticks(&[NORTH]), 3.0);
    assert!(yard.prop(0).z < -7.0 && yard.now().people[0].act == Act::Push);

    let slope =
        "ground = [{ from = [-60, -2, -60], to = [60, 0, 60] }, { from = [-4, 0, -14], to = [4, 4, -2], ramp = '-z' }]";
    let boulder =
        "prop = [{ shape = 'ball', size = [2, 2, 2], at = [0, 3.5, -12], loose = { every = 6 }, knocks = {} }]";
    let mut yard = Yard::new(&[slope, STONE_ASIDE, crew, boulder]);
    yard.rest(6.1);
    assert!(yard.count(|event| matches!(event, Event::Knocked { .. })) > 0 && math::flat(yard.feet()).norm() > 3.0);
    assert_near(yard.prop(0).z, -12.0, 0.1);
}

#[test]
fn people_who_are_launched_in_single_file_all_land_where_it_says() {
    let pad = "prop = [{ size = [4, 0.2, 4], at = [0, 0, 0], launches = { to = [0, 0, -25], height = 5 } }]";
    let mut yard = Yard::new(&[FLAT, STONE_ASIDE, pad, "crew = { at = [0, 0, 5], groups = [4] }"]);
    yard.until(sticks(&[NORTH]), |yard| yard.now().people.iter().all(|person| person.act == Act::Flail));
    yard.rest(4.0);
    assert!(yard.now().people.iter().all(|person| (person.feet.z + 25.0).abs() < 1.5), "{:?}", yard.now().people);
}

#[test]
fn a_ball_that_glances_off_a_wall_comes_to_rest() {
    let mut yard = Yard::new(&[
        FLAT,
        "crew = { at = [0, 0, 4] }",
        "stone = [{ shape = 'ball', at = [0, 0, 0], target = { at = [0, 0, -30] } }]",
        "prop = [{ size = [1, 3, 30], at = [3, 0, -6], turn = 25 }]",
    ]);
    yard.hold(sticks(&[NORTH, NORTH]), 3.0);
    yard.rest(20.0);
    assert_eq!(yard.now().stones[0].state, sarsen::sim::StoneState::Resting);
}
