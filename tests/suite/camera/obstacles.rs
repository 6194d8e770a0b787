//! Ground, walls and blockers.

use sarsen::camera::{MAX_WIDENING_DEG, Obstacles};
use sarsen::math::{self, Vec3};

use super::studio::*;

fn among(camera_table: &str, boxes: &[[[i32; 3]; 2]]) -> Studio {
    Studio { course: Some(course(boxes)), ..Studio::new(camera_table) }
}

#[track_caller]
fn assert_never_inside(studio: &Studio, film: &Film) {
    for Still { pose, .. } in &film.stills {
        for near in (0..3).flat_map(|axis| [-0.2, 0.2].map(|way| pose.eye + Vec3::ith(axis, way))) {
            assert!(!studio.course.as_ref().is_some_and(|course| course.ground.is_solid(near)), "inside at {near}");
            assert!(!studio.design.blocker.iter().any(|blocker| blocker.bounds().contains(near)), "blocked at {near}");
        }
    }
}

#[test]
fn the_camera_rises_before_a_bank_can_hide_the_stone_and_comes_down_after() {
    let mut studio = among("", &[[[6, 0, 4], [22, 9, 7]]]);
    studio.input.target.z = -1e5;
    let film = studio.push(16.0, v(2.0, 0.0, 0.0)).then(studio.wait(9.0));
    let ground = &studio.course.as_ref().unwrap().ground;
    let hidden = film.stills.iter().filter(|still| ground.sweep(still.input.stone.at, still.pose.eye, 0.01).is_some());
    assert_eq!(hidden.count(), 0);
    assert_below(film.most(|still| still.pose.yaw.abs().to_degrees()), 5.0);
    assert_above(film.least(|still| still.report.range), 14.0);
    assert_below(film.fastest_turn(), 45.0);
    assert_near(film.last().pose.pitch.to_degrees(), 35.0, 0.5);
}

#[test]
fn the_eye_goes_over_a_high_gate_that_the_stone_goes_through() {
    let mut studio = among("", &[[[-30, 4, -12], [30, 16, -10]]]);
    let film = studio.push(16.0, v(0.0, 0.0, -2.5)).then(studio.wait(8.0));
    assert_never_inside(&studio, &film);
    assert_eq!(film.cuts(), 0);
    assert_above(film.margin(), 0.0);
    assert_near(film.last().report.range, 15.0, 0.5);
}

#[test]
fn a_camera_that_is_shut_in_cuts_to_its_stone() {
    let mut studio = among("", &[[[-40, 4, -12], [40, 16, -10]], [[-40, 14, -12], [40, 16, 30]]]);
    let film = studio.push(18.0, v(0.0, 0.0, -2.5)).then(studio.wait(8.0));
    assert_never_inside(&studio, &film);
    assert_eq!(film.cuts(), 1);
    assert_near(film.last().report.range, 15.0, 0.5);
}

#[test]
fn with_a_wall_at_its_back_the_camera_rises_to_make_room() {
    let mut studio = among("", &[[[-40, 0, 15], [40, 60, 20]]]);
    let film = studio.film(8.0, |t, input| {
        input.people[0].at.x = (5.0 * t).min(22.0);
        input.people[1].at.x = -input.people[0].at.x;
    });
    assert_never_inside(&studio, &film);
    assert_above(film.margin(), 0.0);
    assert_above(film.last().pose.eye.y, 25.0);
    assert_below(film.last().report.widening, 0.01);
}

#[test]
fn a_cornered_camera_widens_its_lens_to_the_limit_and_then_marks_the_edge() {
    let mut studio = among("", &[[[-40, 0, 15], [40, 14, 20]], [[-40, 12, -60], [40, 14, 20]]]);
    let film = studio.film(16.0, |t, input| {
        input.people[0].at.x = (3.0 * t).min(39.0);
        input.people[1].at.x = -input.people[0].at.x;
    });
    assert_never_inside(&studio, &film);
    assert_eq!(film.cuts(), 0);
    assert_near(film.most(|still| still.pose.fov.to_degrees()), 50.0 + MAX_WIDENING_DEG, 0.1);
    let first_marked = film.stills.iter().find(|still| !still.report.markers.is_empty()).unwrap();
    assert_above(first_marked.report.widening.to_degrees(), MAX_WIDENING_DEG - 1.0);
    assert_above(film.least(|still| still.pose.margin(still.input.stone, film.aspect)), -0.05);
    studio.crew(4);
    assert_near(studio.wait(10.0).last().pose.fov.to_degrees(), 50.0, 0.1);
}

#[test]
fn a_crack_between_two_blockers_neither_lets_the_eye_in_nor_shakes_it() {
    for crack in [0.05, 0.6, 1.2] {
        let blocker = |from: f32, to: f32| format!("[[blocker]]\nfrom = [{from}, 0, 8]\nto = [{to}, 40, 30]\n");
        let mut studio = Studio::new(&(blocker(-40.0, 6.0) + &blocker(6.0 + crack, 50.0)));
        studio.input.target.z = -1e5;
        studio.push(2.0, v(1.0, 0.0, 0.0));
        let film = studio.push(12.0, v(1.0, 0.0, 0.0));
        assert_never_inside(&studio, &film);
        assert_below(film.most(|still| still.pose.eye.z), 8.0);
        assert_below(film.hardest_acceleration(), 2.0);
    }
}

#[test]
fn a_secret_blocker_opens_for_good_when_someone_enters() {
    let mut studio = Studio::new("[[blocker]]\nfrom = [-9, 0, 6]\nto = [9, 30, 30]\nsecret = true");
    let shut = studio.wait(3.0);
    assert_never_inside(&studio, &shut);
    assert!(!shut.last().report.is_open(0));
    let open = studio.run(1.0, v(0.0, 0.0, 5.0)).then(studio.run(1.0, v(0.0, 0.0, -5.0))).then(studio.wait(10.0));
    assert!(open.last().report.is_open(0));
    assert!(studio.design.blocker[0].bounds().contains(open.last().pose.eye));
}

#[test]
fn the_eye_stays_out_of_a_random_city() {
    for seed in 0..12 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // The stone's street runs along x = 0. Some buildings bridge it.
        let building = |_| {
            let (x, z, height) = (rng.i32(-30..22), rng.i32(-50..20), rng.i32(6..30));
            [[x, if (-12..4).contains(&x) { 5 } else { 0 }, z], [x + rng.i32(1..9), height, z + rng.i32(1..9)]]
        };
        let mut studio = among("", &(0..25).map(building).collect::<Vec<_>>());
        studio.input.target = v(20.0, 0.0, -25.0);
        let film = studio.film(20.0, |t, input| {
            carry(input, v(0.0, 0.0, -2.5) * DT);
            input.people[0].at += math::toward(t * 0.8) * 5.0 * DT;
        });
        assert_never_inside(&studio, &film);
        assert_below(film.fastest_turn(), 45.0);
        assert!(film.margin() > -0.1, "seed {seed} lost someone: {}", film.margin());
    }
}
