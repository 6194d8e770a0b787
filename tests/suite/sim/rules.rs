//! Judging, setting, checkpoints, the active stone, and the world as a value.

use sarsen::math::{self, Placement, UP, Vec3};
use sarsen::sim::{Act, Event, Input, Judge, Setup, StoneState};

use super::yard::{self, EAST, FLAT, NORTH, STILL, Yard, assert_near, sticks};

const CREW: &str = "crew = { at = [0, 0, 4] }";
const SET: Input = Input { set: true, ..Input::IDLE };
const BACK: Input = Input { back: true, ..Input::IDLE };

fn stars(stone: &str, shift: Vec3, axis: Vec3, degrees: f32) -> u8 {
    let level = yard::level(&[
        FLAT,
        CREW,
        &format!("stone = [{{ at = [0, 0, 0], target = {{ at = [5, 0, 5], turn = 30 }}, {stone} }}]"),
    ]);
    let judge = Judge::new(&level, &level.stones[0]).unwrap();
    let goal = judge.goal();
    judge
        .stars(&Placement { at: goal.at + shift, rotation: goal.rotation * math::rotation(axis, degrees.to_radians()) })
}

#[test]
fn stars_go_by_the_worse_of_position_and_angle() {
    let cases = [
        (0.19, 3.9, 3),
        (0.21, 0.0, 2),
        (0.0, 4.1, 2),
        (0.49, 9.9, 2),
        (0.6, 1.0, 1),
        (0.1, 21.0, 1),
        (1.01, 0.0, 0),
        (0.0, 23.0, 0),
    ];
    for (metres, degrees, earned) in cases {
        assert_eq!(stars("", EAST * metres, UP, degrees), earned, "{metres} m, {degrees}°");
    }
    assert_eq!(stars("", UP * 0.5, UP, 0.0), 0);
}

#[test]
fn judging_respects_each_stones_symmetry() {
    for (stone, axis, degrees, earned) in [
        ("", UP, 180.0, 3),
        ("", UP, 90.0, 0),
        ("", EAST, 90.0, 3),
        ("shape = 'slab'", UP, 90.0, 3),
        ("shape = 'slab'", UP, 45.0, 0),
        ("shape = 'pillar'", EAST, 90.0, 0),
        ("shape = 'drum'", EAST, 47.0, 3),
        ("shape = 'drum'", UP, 182.0, 3),
        ("shape = 'drum'", UP, 30.0, 0),
        ("shape = 'ball'", NORTH, 61.0, 3),
    ] {
        assert_eq!(stars(stone, STILL, axis, degrees), earned, "{stone} by {degrees}°");
    }
}

#[test]
fn the_fit_says_which_way_to_shift_and_turn() {
    let yard = Yard::new(&[FLAT, CREW, "stone = [{ at = [1, 0, 0], turn = 170, target = { at = [0, 0, -2] } }]"]);
    let level = yard.world.level();
    let fit = Judge::new(level, &level.stones[0]).unwrap().fit(&yard.now().stones[0].place);
    assert_eq!(fit.shift, Vec3::new(-1.0, 0.0, -2.0));
    assert_near(fit.turn.to_degrees(), 10.0, 0.01);
}

#[test]
fn a_stone_is_set_only_by_the_key_at_rest_near_its_target_and_then_stays() {
    let stones =
        "stone = [{ at = [0, 0, 0], target = { at = [0, 0, -6] } }, { at = [9, 0, 0], target = { at = [9.3, 0, 0] } }]";
    let mut yard = Yard::new(&[FLAT, CREW, stones]);
    yard.until(sticks(&[NORTH, NORTH]), |yard| yard.stone().z < -4.75);
    yard.until(Input::default(), |yard| yard.now().stones[0].stars > 0);
    yard.step(SET);
    assert_eq!(yard.now().stones[0].state, StoneState::Moving);
    yard.rest(2.0);
    yard.step(SET);
    let set = yard.now().stones[0];
    assert_eq!((set.state, set.stars, yard.now().active), (StoneState::Set, 3, 0));
    assert_eq!(yard.now().marked(|_| true), 1);
    yard.hold(sticks(&[NORTH, NORTH]), 2.0);
    assert_eq!(yard.now().stones[0].place, set.place);
    yard.step(SET);
    yard.rest(0.5);
    assert_eq!((yard.now().won, yard.now().stars(), yard.now().people[0].act), (true, 2, Act::Cheer));
}

#[test]
fn asking_to_set_a_stone_far_from_home_is_refused() {
    let mut yard = Yard::new(&[FLAT, CREW, "stone = [{ at = [0, 0, 0], target = { at = [0, 0, -6] } }]"]);
    yard.hold(SET, 2.0);
    assert_eq!((yard.count(|event| *event == Event::Refused), yard.now().won), (1, false));
}

#[test]
fn the_snap_assist_seats_a_stone_exactly() {
    let level = yard::level(&[FLAT, CREW, "stone = [{ at = [0.7, 0, 0], turn = 15, target = { at = [0, 0, 0] } }]"]);
    let mut yard = Yard::of(level, &Setup { snap: true, ..Setup::default() });
    yard.hold(SET, 0.5);
    assert_eq!((yard.stone(), yard.now().stars()), (UP, 3));
}

fn cliff() -> Yard {
    let ground = "ground = [{ from = [-9, -2, -16], to = [9, 0, 9] }]";
    Yard::new(&[
        ground,
        CREW,
        "stone = [{ at = [0, 0, 0], target = { at = [6, 0, -14] } }]",
        "checkpoint = [{ at = [1, 0, -8] }]",
    ])
}

#[test]
fn a_lost_stone_returns_to_its_last_checkpoint() {
    let mut yard = cliff();
    yard.until(sticks(&[NORTH, NORTH]), |yard| yard.now().stones[0].state == StoneState::Lost);
    yard.until(Input::default(), |yard| yard.now().events.contains(&Event::StoneReturned { stone: 0 }));
    yard.rest(2.0);
    assert!((yard.stone() - Vec3::new(1.0, 1.0, -8.0)).norm() < 0.02, "{}", yard.stone());
    assert!(
        yard.now().people.iter().all(|person| person.act == Act::Idle && (person.feet - yard.stone()).norm() < 9.0)
    );
}

#[test]
fn a_stone_can_be_recalled_from_under_the_crews_feet() {
    let mut yard = cliff();
    yard.until(sticks(&[NORTH, NORTH]), |yard| yard.stone().z < -2.0);
    yard.step(Input { recall: true, ..Input::IDLE });
    yard.rest(1.0);
    assert!((yard.stone() - UP).norm() < 0.02, "{}", yard.stone());
    assert!(yard.now().people.iter().all(|person| person.feet.y.abs() < 0.01));
}

#[test]
fn one_key_takes_the_whole_world_back_to_the_checkpoint() {
    let mut yard = cliff();
    yard.until(sticks(&[NORTH, NORTH]), |yard| yard.now().stones[0].checkpoint.is_some());
    let then = yard.now().clone();
    yard.hold(sticks(&[NORTH, EAST]), 2.0);
    yard.step(BACK);
    assert!(yard.now().events.contains(&Event::Back) && yard.now().tick > then.tick + 120);
    assert!((yard.stone() - then.stones[0].place.at).norm() < 0.01);
    assert!(yard.now().people.iter().zip(&then.people).all(|(now, then)| (now.feet - then.feet).norm() < 0.1));
}

#[test]
fn the_active_stone_is_the_last_pushed_and_never_flickers() {
    let stones = "stone = [{ at = [-1.9, 0, 0], target = { at = [-2, 0, -30] } }, { at = [1.9, 0, 0], target = { at = [2, 0, -30] } }]";
    let mut yard = Yard::new(&[FLAT, CREW, stones]);
    yard.hold(sticks(&[-EAST, EAST]), 0.17);
    yard.until(sticks(&[STILL, NORTH]), |yard| yard.now().stones[1].hands > 0);
    yard.hold(sticks(&[STILL, NORTH]), 0.2);
    assert!(yard.rest(1.0).iter().all(|frame| frame.active == 0), "a brush does not change it");
    yard.hold(sticks(&[STILL, NORTH]), 0.6);
    let both = yard.hold(sticks(&[NORTH, NORTH]), 3.0);
    assert!(both.iter().all(|frame| frame.active == 1) && both[100].stones[0].hands == 2);
}

#[test]
fn the_next_stone_becomes_the_active_one_when_it_is_reached_or_recalled() {
    let stones =
        "stone = [{ at = [0, 0, 0], target = { at = [0, 0, 0] } }, { at = [20, 0, 4], target = { at = [20, 0, -9] } }]";
    let [mut walked, mut recalled] = [(); 2].map(|()| Yard::new(&[FLAT, CREW, stones]));
    walked.hold(SET, 0.2);
    walked.until(sticks(&[STILL, EAST]), |yard| yard.now().active == 1);
    assert_near(walked.now().people[3].feet.x, 16.0, 0.3);
    recalled.hold(SET, 0.2);
    recalled.step(Input { recall: true, ..Input::IDLE });
    assert!(recalled.now().active == 1 && recalled.feet().x > 16.0);
}

#[test]
fn a_digest_names_the_part_that_differs() {
    let [mut left, mut right] = [cliff(), cliff()];
    left.hold(sticks(&[NORTH]), 1.0);
    right.hold(sticks(&[NORTH]), 1.0);
    assert_eq!(left.world.digest(), right.world.digest());
    let mut thrown = right.world.clone();
    thrown.throw_stone(0, EAST * 0.001);
    assert_eq!(thrown.digest().differs(&left.world.digest()), Some("stones"));
    left.step(sticks(&[NORTH]));
    right.step(sticks(&[NORTH, EAST * 0.01]));
    assert_eq!(left.world.digest().differs(&right.world.digest()), Some("people"));
}

#[test]
fn a_stone_that_drops_onto_ground_from_any_height_is_not_lost() {
    for height in (20..60).map(|tenths| tenths as f32 / 10.0) {
        let stone = format!("stone = [{{ at = [0, {height}, 0], target = {{ at = [0, 0, -9] }} }}]");
        let mut yard = Yard::new(&[FLAT, "crew = { at = [0, 0, 6] }", &stone]);
        yard.rest(1.5);
        assert_eq!(yard.count(|event| matches!(event, Event::StoneLost { .. })), 0, "{height}");
    }
}

#[test]
fn going_back_again_before_moving_undoes_the_placement() {
    let stones =
        "stone = [{ at = [0, 0, 0], target = { at = [0, 0, 0] } }, { at = [9, 0, 0], target = { at = [9, 0, -9] } }]";
    let mut yard = Yard::new(&[FLAT, CREW, stones]);
    let mut press = |input| {
        yard.hold(input, 0.1);
        yard.rest(0.2);
        yard.now().stones[0].state == StoneState::Set
    };
    let presses = [SET, BACK, sticks(&[EAST]), BACK, BACK, BACK];
    assert_eq!(presses.map(&mut press), [true, true, true, true, false, false]);
}
