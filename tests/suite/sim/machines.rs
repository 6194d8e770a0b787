//! Movers, switches, sentries and the cart, each against what physics predicts.

use sarsen::math::{self, Vec2, Vec3};
use sarsen::sim::{Act, Event, GRAVITY, GroupInput, Input};

use super::course::riders;
use super::yard::{EAST, FLAT, NORTH, STILL, STONE_ASIDE, Yard, assert_near, buttons, sticks};

const ONE: &str = "crew = { at = [0, 0, 0], groups = [1] }";

fn assert_nobody_slips(yard: &mut Yard, seconds: f32) {
    let aboard = |frame: &sarsen::sim::Frame| {
        [frame.stones[0].place.at, frame.people[0].feet].map(|at| frame.props[0].place.local_from_world(at))
    };
    yard.rest(0.3);
    let first = aboard(yard.now());
    for frame in yard.rest(seconds) {
        let slips = [0, 1].map(|rider| (aboard(frame)[rider] - first[rider]).norm());
        assert!(slips[0] < 0.05 && slips[1] < 0.08, "tick {}: {slips:?}", frame.tick);
    }
}

#[test]
fn a_lift_and_ferry_keeps_time_and_its_riders_through_every_corner() {
    let mover = "prop = [{ size = [8, 1, 6], at = [0, 0, 0], moves = { path = [[0, 6, 0], [0, 6, -20], [9, 3, -20]], speed = 4, pause = 3 } }]";
    let mut yard = riders(1.0, &[FLAT, mover]);
    assert_nobody_slips(&mut yard, 38.0);
    let arrival = yard
        .frames
        .iter()
        .position(|frame| (frame.props[0].place.at - Vec3::new(9.0, 3.5, -20.0)).norm() < 1e-4)
        .unwrap();
    // Each leg takes its length over the speed, and the speed over the acceleration.
    assert_near(arrival as f32 / 60.0, 3.0 + (26.0 + 90.0_f32.sqrt()) / 4.0 + 3.0 * 4.0 / 2.2, 0.5);
    assert!(yard.frames[arrival..].iter().any(|frame| frame.props[0].place.at == Vec3::y() * 0.5));
}

#[test]
fn a_turntable_turns_its_riders_however_slowly() {
    for speed in [1.0, 40.0] {
        let table = format!(
            "prop = [{{ shape = 'cylinder', size = [9, 1, 9], at = [0, 0, 0], spins = {{ speed = {speed} }} }}]"
        );
        let mut yard = riders(1.0, &[FLAT, &table]);
        assert_nobody_slips(&mut yard, 4.0);
        assert_near(yard.stone_turn_deg(), speed * 3.8, 1.0);
    }
}

#[test]
fn a_turntable_flings_nobody_as_it_passes_a_half_turn() {
    let table = "prop = [{ shape = 'cylinder', size = [9, 1, 9], at = [0, 0, 0], spins = { speed = 40 } }]";
    let mut yard = riders(1.0, &[FLAT, table]);
    let steps =
        yard.hold(Input::IDLE, 15.0).windows(2).map(|pair| (pair[1].people[0].feet - pair[0].people[0].feet).norm());
    // The rim moves 5 cm in a tick.
    assert!(steps.fold(0.0, f32::max) < 0.06);
}

#[test]
fn a_swinging_log_keeps_its_rope_and_period() {
    let mut yard = Yard::new(&[
        FLAT,
        STONE_ASIDE,
        ONE,
        "prop = [{ at = [9, 1, 0], swings = { rope = 4, angle = 30, period = 2 } }]",
    ]);
    yard.rest(0.5);
    assert_near(yard.prop(0).x, 9.0 + 4.0 * 0.5, 0.001);
    yard.rest(1.0);
    assert_near(yard.prop(0).x, 9.0 - 4.0 * 0.5, 0.001);
    assert!(
        yard.frames
            .iter()
            .all(|frame| ((frame.props[0].place.at - Vec3::new(9.0, 5.5, 0.0)).norm() - 4.0).abs() < 0.001)
    );
}

#[test]
fn a_see_saw_tips_to_the_greater_moment_and_stops_at_its_limit() {
    // The person is 120 kg at 5 m, and the stone 933 kg.
    for (stone_z, dips) in [(-0.4, 1.0), (-0.9, -1.0)] {
        let stone = format!("stone = [{{ at = [0, 3.3, {stone_z}], target = {{ at = [0, 0, -20] }} }}]");
        let plank = "prop = [{ size = [5, 0.3, 12], at = [0, 3, 0], hinged = { limit = 6 } }]";
        let mut yard = Yard::new(&[FLAT, &stone, plank, "crew = { at = [0, 3.3, 5], groups = [1] }"]);
        yard.rest(5.0);
        assert_near((yard.now().props[0].place.rotation * NORTH).y.asin().to_degrees(), 6.0 * dips, 0.3);
    }
}

#[test]
fn rollers_carry_a_stone_farther_than_the_ground_does() {
    let logs = (0..30).map(|i| {
        format!(
            "{{ shape = 'log', size = [3.4, 0.6, 0.6], at = [0, 1, {}], hinged = {{ hands = 0.2 }} }}",
            1.0 - i as f32 * 0.65
        )
    });
    // Nobody stands on them, since a person's weight spins a roller too.
    let (crew, stone) = ("crew = { at = [9, 0, 0] }", "stone = [{ at = [0, 1.6, 0], target = { at = [0, 0, -40] } }]");
    let mut yard = Yard::new(&[FLAT, crew, stone, &format!("prop = [{}]", logs.collect::<Vec<_>>().join(","))]);
    yard.rest(0.5);
    yard.world.throw_stone(0, NORTH * 3.0);
    yard.rest(5.0);
    assert!(-yard.stone().z > 3.0 * 9.0 / (2.0 * 0.25 * GRAVITY), "{}", yard.stone());
}

#[test]
fn counterweights_start_as_atwoods_machine_does_and_share_a_rope() {
    let pans = "prop = [
        { name = 'a', size = [8, 0.5, 5], at = [0, 4, 0], hangs = { hands = 2 } },
        { size = [3, 0.5, 3], at = [12, 4, 0], hangs = { against = 'a', hands = 3, up = 2 } },
    ]";
    let mut yard = riders(4.5, &[FLAT, pans]);
    yard.rest(0.5);
    let pull = GRAVITY * (17.0 - 12.0) / (17.0 + 12.0);
    assert_near(-yard.velocity(|frame| frame.props[0].place.at).y, pull / 3.0 * (1.0 - (-1.5_f32).exp()), 0.05);
    assert_nobody_slips(&mut yard, 4.0);
    assert_eq!((yard.prop(0).y, yard.prop(1).y), (2.25, 6.25));
}

fn gated(switch: &str, crew: &str) -> Yard {
    let gate = "{ size = [4, 2, 1], at = [9, 0, 0], moves = { path = [[9, 3, 0]] }, when = 'Switch' }";
    Yard::new(&[FLAT, STONE_ASIDE, crew, &format!("prop = [{gate}, {{ name = 'switch', {switch} }}]")])
}

#[test]
fn a_plate_opens_its_gate_only_while_it_has_its_weight() {
    let mut yard = gated(
        "size = [6, 0.1, 3], at = [0, 0, 0], plate = { weight = 3 }",
        "crew = { at = [0, 0, 0], groups = [2, 1] }",
    );
    yard.rest(3.0);
    assert_eq!(yard.prop(0).y, 4.0);
    yard.hold(sticks(&[STILL, NORTH]), 4.0);
    assert_eq!((yard.prop(0).y, yard.now().props[1].on, yard.now().props[1].charge), (1.0, false, 170));
}

#[test]
fn a_lever_switches_over_from_close_by_and_a_timed_one_springs_back() {
    for (lever, stays) in [("{}", true), ("{ seconds = 2 }", false)] {
        let mut yard = gated(&format!("at = [0, 0, -4], lever = {lever}"), ONE);
        yard.hold(buttons(STILL, false, true), 0.1);
        yard.hold(sticks(&[NORTH]), 0.5);
        assert!(!yard.now().props[1].on);
        yard.hold(buttons(STILL, false, true), 1.9);
        assert!(yard.now().props[1].on && yard.prop(0).y > 3.0);
        yard.rest(0.2);
        assert_eq!(yard.now().props[1].on, stays);
    }
}

#[test]
fn a_timer_keeps_time() {
    let mut yard = gated("at = [0, 0, -4], timer = { on = 1, off = 2 }", ONE);
    assert_eq!(yard.rest(9.0).iter().filter(|frame| frame.props[1].on).count(), 180);
    assert_eq!(yard.count(|event| matches!(event, Event::Switched { on: true, .. })), 3);
}

#[test]
fn setting_a_stone_can_stop_a_machine() {
    let stones = "stone = [{ name = 'key', at = [5, 0, 5], target = { at = [5, 0, 5] } }, { at = [9, 0, 9], target = { at = [0, 0, 9] } }]";
    let mut yard = Yard::new(&[FLAT, ONE, stones, "prop = [{ at = [0, 0, -9], spins = {}, unless = ['key'] }]"]);
    assert!(yard.rest(1.0).iter().all(|frame| frame.props[0].on));
    yard.hold(Input { set: true, ..Input::IDLE }, 0.1);
    assert!(!yard.now().props[0].on);
}

#[test]
fn a_sentry_turns_no_faster_than_it_can_and_its_splash_knocks_people_back() {
    let mut yard =
        Yard::new(&[FLAT, STONE_ASIDE, ONE, "prop = [{ at = [0, 0, -10], sentry = { turn_rate = 45, reload = 1 } }]"]);
    let fired = yard.until(Input::default(), |yard| !yard.now().shots.is_empty());
    assert_near(fired, 180.0 / 45.0, 0.1);
    yard.until(Input::default(), |yard| yard.now().events.contains(&Event::Knocked { person: 0 }));
    yard.rest(0.6);
    assert!(yard.feet().z > 2.0, "{}", yard.feet());
    yard.hold(sticks(&[-NORTH]), 4.0);
    assert!(yard.rest(3.0).iter().all(|frame| frame.shots.is_empty()), "out of range");
}

#[test]
fn a_cart_steers_like_a_tank_and_rams_what_hands_cannot_move() {
    let stone = "stone = [{ at = [30, 0, 0], target = { at = [30, 0, -9] } },
        { at = [0, 0, -22], hands = 5, target = { at = [0, 0, -50] } }]";
    let mut yard = Yard::new(&[
        FLAT,
        stone,
        ONE,
        "prop = [{ size = [2, 1, 3], at = [0, 0, -2.5], cart = { speed = 6, hands = 7 } }]",
    ]);
    let drive = |right: f32, up: f32| {
        let mut input = Input::default();
        input.groups[0] = GroupInput::new(EAST, Vec2::new(right, up));
        input
    };
    let speed = |yard: &Yard| yard.velocity(|frame| frame.props[0].place.at).dot(&NORTH);
    yard.hold(buttons(STILL, false, true), 0.3);
    assert_eq!(yard.now().people[0].act, Act::Ride);
    yard.hold(drive(0.0, -1.0), 1.0);
    assert_near(speed(&yard), -3.0, 0.05);
    yard.hold(drive(0.0, 1.0), 2.0);
    assert_near(speed(&yard), 6.0, 0.05);
    yard.hold(drive(0.0, 1.0), 4.0);
    assert!(yard.now().stones[1].place.at.z < -28.0 && yard.now().active == 1, "{:?}", yard.now());
    yard.hold(drive(0.0, -1.0), 2.0);
    yard.rest(1.0);
    let from = yard.prop(0);
    yard.hold(drive(1.0, 0.0), 0.9);
    assert_near(math::heading(yard.now().props[0].place.rotation * NORTH).to_degrees(), 90.0, 5.0);
    assert!((yard.prop(0) - from).norm() < 0.05);
    yard.hold(buttons(STILL, false, true), 0.3);
    assert_eq!(yard.now().people[0].act, Act::Idle);
}
