//! The awkward cases.

use std::f32::consts::TAU;

use sarsen::camera::{MAX_PULL_BACK, Who};
use sarsen::math::{self, Vec3};

use super::studio::*;

#[test]
fn the_stone_is_steady_on_screen_at_any_frame_rate_however_uneven() {
    let mut studio = Studio::new("");
    studio.push(8.0, v(1.0, 0.0, -3.0));
    let film = studio.push(2.0, v(1.0, 0.0, -3.0));
    let mut rng = fastrand::Rng::with_seed(1);
    for hz in [30.0, 59.94, 75.0, 144.0, 240.0] {
        let (mut tick, mut last) = (0.0_f32, None);
        while let Some([from, to]) = film.stills.get(tick as usize..tick as usize + 2) {
            let stone = math::lerp(from.input.stone.at, to.input.stone.at, tick.fract());
            let pixel = from.pose.blend(&to.pose, tick.fract()).project(stone, film.aspect).unwrap() * 1920.0;
            assert_below((pixel - last.replace(pixel).unwrap_or(pixel)).norm(), 0.25);
            tick += (0.3 + 1.4 * rng.f32()) / hz / DT;
        }
    }
}

#[test]
fn any_tick_rate_gives_much_the_same_film() {
    let eyes = [10.0, 30.0, 60.0, 240.0].map(|hz| {
        let mut studio = Studio::new("");
        studio.dt = 1.0 / hz;
        studio.wait(0.5).then(studio.run(3.0, v(6.0, 0.0, 2.0))).then(studio.wait(1.0)).last().pose.eye
    });
    assert!(eyes.iter().all(|eye| (eye - eyes[2]).norm() < 0.8), "{eyes:?}");
}

#[test]
fn a_camera_that_is_paused_and_copied_carries_on_exactly() {
    let mut studio = Studio::new("");
    studio.run(2.0, v(6.0, 0.0, 2.0));
    let mut paused = studio.clone();
    assert_eq!(studio.run(2.0, v(3.0, 0.0, 0.0)).stills, paused.run(2.0, v(3.0, 0.0, 0.0)).stills);
}

#[test]
fn a_resize_in_mid_push_is_framed_again_within_a_second_with_no_jump() {
    let mut studio = Studio::new("");
    studio.input.people[0].at.x = 8.0;
    let wide = studio.push(3.0, v(0.0, 0.0, -2.0));
    studio.settings.aspect = 8.0 / 9.0;
    let film = wide.then(studio.push(1.0, v(0.0, 0.0, -2.0)));
    assert_below(film.hardest_acceleration(), 90.0);
    assert_above(studio.push(4.0, v(0.0, 0.0, -2.0)).margin(), 0.0);
}

#[test]
fn an_angle_of_90_degrees_looks_straight_down_with_the_target_up_the_screen() {
    let mut studio = Studio::new("angle = 90");
    let film = studio.push(3.0, v(0.0, 0.0, -2.0)).then(studio.run(2.5, v(-4.0, 0.0, 4.0)));
    let film = film.then(studio.run(2.5, v(4.0, 0.0, -4.0))).then(studio.wait(8.0));
    assert_above(film.margin(), 0.0);
    let pose = film.last().pose;
    assert_near(pose.forward().y, -1.0, 1e-4);
    assert_below(pose.project(studio.input.stone.at - Vec3::z(), film.aspect).unwrap().y, 0.45);
}

#[test]
fn circling_the_target_either_way_turns_the_view_steadily_all_the_way_round() {
    for way in [-1.0, 1.0] {
        let mut studio = Studio::new("");
        studio.input.target = v(0.0, 1.5, -8.0);
        let place = |t: f32| v(0.0, 1.5, -8.0) + math::toward(way * 0.3 * t) * 8.0;
        let film = studio.film(2.0 * TAU / 0.3, |t, input| carry(input, place(t) - input.stone.at));
        let turns =
            film.stills[240..].windows(2).map(|pair| way * math::wrap(pair[1].pose.yaw - pair[0].pose.yaw) / DT);
        assert!(turns.clone().all(|speed| (0.2..0.4).contains(&speed)));
        assert_above(turns.sum::<f32>() * DT, 1.75 * TAU);
        assert_above(film.margin(), 0.0);
    }
}

#[test]
fn a_crew_going_6_1_0_6_does_not_move_the_camera() {
    let mut studio = Studio::new("");
    let home = studio.wait(0.5).last().pose.eye;
    for count in [6, 1, 0, 6] {
        studio.crew(count);
        assert_below(studio.wait(1.0).most(|still| (still.pose.eye - home).norm()), 0.01);
    }
}

#[test]
fn a_person_who_respawns_from_far_away_lets_the_camera_ease_home() {
    let mut studio = Studio::new("");
    studio.run(5.0, v(6.0, 0.0, 0.0));
    let far = studio.wait(2.0);
    studio.crew(4);
    let film = far.then(studio.wait(9.0));
    assert_eq!(film.cuts(), 0);
    assert_below(film.hardest_acceleration(), 20.0);
    assert_above(film.margin(), 0.0);
    assert_near(film.last().report.range, 15.0, 0.2);
}

#[test]
fn a_stone_that_respawns_far_away_is_framed_at_once() {
    let mut studio = Studio::new("");
    let before = studio.push(2.0, v(0.0, 0.0, -3.0));
    carry(&mut studio.input, v(300.0, 20.0, 0.0));
    studio.input.people[0].at.x += 20.0;
    let film = before.then(studio.wait(2.0));
    assert_eq!(film.cuts(), 1);
    assert_above(film.margin(), 0.0);
}

#[test]
fn someone_pacing_over_the_line_does_not_pump_the_camera() {
    let mut studio = Studio::new("");
    let pace = |t: f32| 8.5 - 2.5 * math::cos(t * 2.4);
    let film = studio.film(24.0, |t, input| input.people[0].at.x = pace(t));
    assert_above(film.margin(), 0.0);
    let settled = Film { stills: film.stills[300..].to_vec(), ..film };
    assert_below(settled.most(|still| still.report.range) / settled.least(|still| still.report.range), 1.05);
}

#[test]
fn a_stray_takes_the_pull_back_to_its_limit_and_then_gets_an_edge_marker() {
    let mut studio = Studio::new("");
    let film = studio.run(30.0, v(6.0, 0.0, 0.0)).then(studio.wait(5.0));
    let depth = |still: &Still| (still.input.stone.at - still.pose.eye).dot(&still.pose.forward());
    assert_below(film.most(depth), 15.0 + MAX_PULL_BACK + 0.5);
    assert_above(depth(film.stills.iter().find(|still| still.report.is_lost()).unwrap()), MAX_PULL_BACK);
    assert_above(film.least(|still| still.pose.margin(still.input.stone, film.aspect)), 0.0);
    let [marker] = film.last().report.markers[..] else { panic!("expected one marker") };
    assert_eq!(marker.who, Who::Person(0));
    assert!((0.9..1.0).contains(&marker.screen.x) && (0.3..0.7).contains(&marker.screen.y));
}

#[test]
fn far_from_the_origin_the_camera_still_comes_to_rest_at_home() {
    let mut studio = Studio::new("");
    carry(&mut studio.input, v(9000.0, 0.0, 9000.0));
    studio.input.target += v(9000.0, 0.0, 9000.0);
    let film = studio.push(2.0, v(0.0, 0.0, -3.0)).then(studio.wait(12.0));
    assert_near(film.last().report.range, 15.0, 0.03);
}
