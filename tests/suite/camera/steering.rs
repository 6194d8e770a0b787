//! Controls survive the camera.

use sarsen::camera::Steering;
use sarsen::math::{self, Vec2, Vec3};

use super::studio::*;

#[test]
fn up_is_up_the_screen_and_right_is_right() {
    let mut studio = Studio::new("");
    studio.input.target = v(30.0, 0.0, 20.0);
    let pose = studio.wait(0.1).last().pose;
    let moved = |stick| {
        let way = Steering::default().direction(stick, pose.yaw);
        pose.project(studio.input.stone.at + way, 1.0).unwrap().add_scalar(-0.5).normalize()
    };
    assert_below((moved(Vec2::y()) + Vec2::y()).norm() + (moved(Vec2::x()) - Vec2::x()).norm(), 1e-3);
    assert_near(Steering::default().direction(Vec2::new(1.0, 1.0), 0.3).norm(), 1.0, 1e-5);
}

#[test]
fn a_held_direction_survives_an_approach_turn_a_zone_and_a_cut() {
    let mut studio = Studio::new("approach_turn = 70\n[[zone]]\nfrom = [-5, 0, -4]\nto = [5, 5, -9]\naim = [50, 0, 0]");
    studio.input.target = v(0.0, 1.5, -24.0);
    let film = studio.push(12.0, v(0.0, 0.0, -2.0));
    (studio.input.cut, studio.input.target) = (true, v(0.0, 0.0, 50.0));
    let film = film.then(studio.wait(1.0));
    assert_above(film.most(|still| still.pose.yaw) - film.least(|still| still.pose.yaw), 3.0);
    let (mut steering, mut rng) = (Steering::default(), fastrand::Rng::with_seed(2));
    for still in &film.stills {
        let trembling = Vec2::new(0.04 * (rng.f32() - 0.5), 1.0);
        assert_below((steering.direction(trembling, still.pose.yaw) + Vec3::z()).norm(), 0.03);
    }
}

#[test]
fn steering_eases_back_to_the_cameras_frame_and_always_turns_the_way_asked() {
    for way in [-1.0, 1.0] {
        let mut steering = Steering::default();
        let mut last = steering.direction(Vec2::y(), 0.0);
        let stick = |i: i32| Vec2::new(way * math::sin(i as f32 * 0.1), math::cos(i as f32 * 0.1));
        for i in 1..=25 {
            let now = steering.direction(stick(i), 1.0);
            assert!((0.04..0.16).contains(&(-way * math::wrap(math::heading(now) - math::heading(last)))));
            last = now;
        }
        assert_below((last - Steering::default().direction(stick(25), 1.0)).norm(), 1e-3);
    }
}

#[test]
fn letting_go_returns_to_the_cameras_frame_at_once() {
    let mut steering = Steering::default();
    steering.direction(Vec2::y(), 0.0);
    assert_eq!(steering.direction(Vec2::zeros(), 2.0), Vec3::zeros());
    assert_below((steering.direction(Vec2::y(), 2.0) + math::toward(2.0)).norm(), 1e-5);
}
