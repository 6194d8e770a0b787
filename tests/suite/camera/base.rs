//! The four base rules, and the geometry under them.

use sarsen::camera::{MAX_RETREAT_SPEED, Pose, SAFE_EDGE, Sphere};
use sarsen::math::{self, Vec3};

use super::studio::*;

#[test]
fn the_camera_stands_behind_the_stone_on_the_line_from_the_target() {
    for heading in [0.0, 1.0, 2.5, -3.1] {
        let mut studio = Studio::new("");
        studio.input.target = v(0.0, 9.0, 0.0) - math::toward(heading) * 40.0;
        let pose = studio.wait(0.1).last().pose;
        assert_below((math::flat(pose.eye).normalize() - math::toward(heading)).norm(), 1e-3);
    }
}

#[test]
fn it_keeps_the_designers_distance_and_angle_through_a_push() {
    for (distance, angle, speed) in [(18.0, 42.0, 2.0), (13.0, 25.0, 3.5), (15.0, 35.0, 4.0)] {
        let mut studio = Studio::new(&format!(
            "distance = {distance}
angle = {angle}"
        ));
        let step = |t: f32| v(0.0, 0.0, -(3.0 * t).min(3.0 * (10.0 - t)).clamp(0.0, speed) * DT);
        let film = studio.film(18.0, |t, input| carry(input, step(t)));
        assert_below(film.most(|still| (still.report.range / distance - 1.0).abs()), 0.15);
        assert_below(film.hardest_acceleration(), 4.5);
        assert_near(film.last().report.range, distance, 0.1);
        assert_near(film.last().pose.pitch.to_degrees(), angle, 0.5);
        assert_below(film.stone_on_screen().add_scalar(-0.5).norm(), 0.01);
    }
}

#[test]
fn the_retreat_speeds_up_to_its_cap_while_someone_is_held_outside() {
    let mut studio = Studio::new("");
    studio.wait(1.0);
    // Each tick brings a newcomer who stands just outside the region's edge, wherever that has got to.
    let mut speeds = vec![0.0];
    for id in 10.. {
        let pose = studio.camera.pose();
        let depth = (studio.input.stone.at - pose.eye).dot(&pose.forward());
        for (person, side) in studio.input.people.iter_mut().zip([-1.0, 1.0]) {
            person.at = pose.eye + (pose.forward() + pose.right() * side * 0.9) * depth;
            person.id = id * 2 + u32::from(side > 0.0);
        }
        let report = studio.wait(DT).last().report.clone();
        assert!(report.is_unsafe());
        if report.range > 70.0 {
            break;
        }
        speeds.push(report.retreat_speed);
    }
    assert!(speeds.windows(2).all(|pair| pair[1] > pair[0] || pair[1] > 0.99 * MAX_RETREAT_SPEED), "{speeds:?}");
    assert_near(speeds[speeds.len() - 1], MAX_RETREAT_SPEED, 0.5);
}

#[test]
fn a_runner_never_leaves_the_safe_region_and_the_camera_eases_home_after() {
    for (aspect, heading) in ASPECTS.into_iter().flat_map(|aspect| (0..8).map(move |i| (aspect, i as f32 * 0.785))) {
        let mut studio = Studio::new("");
        studio.settings.aspect = aspect;
        let way = math::toward(heading) * 6.0;
        let film = studio.wait(0.5).then(studio.run(4.0, way)).then(studio.run(4.0, -way));
        assert_above(film.margin(), 0.0);
        let rest = studio.wait(8.0);
        assert_near(rest.last().report.range, 15.0, 0.2);
        assert_above(rest.least(|still| still.report.range), 14.0);
    }
}

#[test]
fn the_camera_moves_before_a_runner_reaches_the_edge() {
    let mut studio = Studio::new("");
    let film = studio.wait(0.5).then(studio.run(3.0, v(6.0, 0.0, 0.0)));
    let first = film.stills.iter().find(|still| still.report.safe_push > 0.1).unwrap();
    assert_above(first.report.margin, 0.05);
}

#[test]
fn someone_who_appears_behind_the_lens_is_brought_into_view() {
    let mut studio = Studio::new("");
    studio.wait(0.5);
    studio.input.people[0].at = v(0.0, 0.6, 28.0);
    let film = studio.wait(3.0);
    assert_eq!(film.stills[0].pose.project(studio.input.people[0].at, film.aspect), None);
    assert_above(film.last().report.margin, 0.0);
}

#[test]
fn placing_or_overshooting_a_stone_never_spins_the_view() {
    let mut studio = Studio::new("");
    studio.input.target = v(0.2, 1.5, -10.0);
    let film = studio.push(6.8, v(0.0, 0.0, -2.0)).then(studio.wait(5.0)).then(studio.push(4.0, v(0.05, 0.0, 1.0)));
    assert_below(film.then(studio.wait(5.0)).most(|still| still.pose.yaw.abs().to_degrees()), 6.0);
}

#[test]
fn a_stone_taken_far_past_its_target_is_followed_round_slowly() {
    let mut studio = Studio::new("");
    studio.input.target = v(0.2, 1.5, -5.0);
    let film = studio.push(8.0, v(0.0, 0.0, -2.5)).then(studio.wait(8.0));
    assert_above(film.last().pose.yaw.abs().to_degrees(), 175.0);
    assert_below(film.fastest_turn(), 45.0);
    assert_above(film.margin(), 0.0);
}

#[test]
fn a_change_of_stone_is_a_glide() {
    let mut studio = Studio::new("");
    let other = Sphere { at: v(6.0, 1.5, 0.0), radius: 1.5 };
    studio.input.other_stones = vec![(1, other)];
    let before = studio.wait(2.0);
    studio.input.other_stones = vec![(0, studio.input.stone)];
    (studio.input.stone, studio.input.stone_id) = (other, 1);
    let film = before.then(studio.wait(10.0));
    assert_below(film.hardest_acceleration(), 5.0);
    assert_above(film.margin(), 0.0);
    assert_near(film.stone_on_screen().x, 0.5, 0.01);
}

#[test]
fn a_change_to_a_stone_that_is_out_of_sight_is_a_cut() {
    let mut studio = Studio::new("");
    let before = studio.wait(1.0);
    (studio.input.stone.at.x, studio.input.stone_id) = (16.0, 1);
    let film = before.then(studio.wait(2.0));
    assert_eq!(film.cuts(), 1);
    assert_above(film.margin(), 0.0);
}

#[test]
fn a_second_stone_that_is_being_pushed_stays_in_view() {
    let mut studio = Studio::new("");
    let film =
        studio.film(8.0, |t, input| input.other_stones = vec![(1, Sphere { at: v(3.0 * t, 2.0, 0.0), radius: 2.0 })]);
    assert_above(film.margin(), 0.0);
}

#[test]
fn a_margin_agrees_with_the_projection_of_the_spheres_surface() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut within = |size: f32| v(rng.f32(), rng.f32(), rng.f32()).add_scalar(-0.5) * size;
    for aspect in ASPECTS {
        let pose = Pose::looking_at(v(4.0, 9.0, 12.0), within(4.0), 0.9);
        let sphere = Sphere { at: within(8.0), radius: 1.0 };
        let view = nalgebra::Matrix4::look_at_rh(&pose.eye.into(), &(pose.eye + pose.forward()).into(), &Vec3::y());
        let lens = nalgebra::Perspective3::new(aspect, pose.fov, 0.1, 100.0).to_homogeneous() * view;
        let surface: Vec<Vec3> = (0..4000).map(|_| sphere.at + within(1.0).normalize()).collect();
        let furthest = surface.iter().map(|&point| {
            let (screen, clip) = (pose.project(point, aspect).unwrap(), lens.transform_point(&point.into()));
            assert_below((screen.x - 0.5 - clip.x / 2.0).abs() + (screen.y - 0.5 + clip.y / 2.0).abs(), 1e-4);
            screen.add_scalar(-0.5).amax()
        });
        assert_near(pose.margin(sphere, aspect), 0.5 - SAFE_EDGE - furthest.fold(0.0, f32::max), 0.002);
    }
}
