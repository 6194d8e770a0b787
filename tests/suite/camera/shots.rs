//! Scripted shots.

use sarsen::camera::Phase;
use sarsen::math::Vec3;

use super::studio::*;

const TOUR: &str = "seconds = 4\npoints = [{ eye = [30, 20, -30], look_at = [0, 0, -40] }, \
    { eye = [25, 15, -10], look_at = [0, 0, -20] }, { eye = [10, 12, 15], look_at = [0, 0, 0] }]";
const SET_PIECE: &str = "[[shot]]\nkind = \"set_piece\"\nfrom = [-3, 0, -5]\nto = [3, 5, -25]\n";
const FIXED: &str = "points = [{ eye = [20, 16, -5], look_at = [0, 0, -14] }]";

fn touring() -> Studio {
    let mut studio = Studio::new(&format!("[[shot]]\nkind = \"opening\"\n{TOUR}"));
    studio.input.phase = Phase::Opening;
    studio
}

#[test]
fn an_opening_tour_visits_its_points_and_lands_on_the_play_camera() {
    let mut studio = touring();
    let tour = studio.wait(studio.design.opening_seconds());
    for (tick, eye) in [(0, v(30.0, 20.0, -30.0)), (120, v(25.0, 15.0, -10.0)), (239, v(10.0, 12.0, 15.0))] {
        assert_below((tour.stills[tick].pose.eye - eye).norm(), 0.05);
        assert!(tour.stills[tick].report.scripted);
    }
    studio.input.phase = Phase::Play;
    let film = tour.then(studio.wait(1.0));
    assert_eq!(film.cuts(), 0);
    assert_below(film.hardest_acceleration(), 40.0);
    assert_eq!(film.last().pose, Studio::new("").wait(6.5).last().pose);
}

#[test]
fn skipping_the_opening_cuts_to_play() {
    let mut studio = touring();
    studio.wait(1.0);
    studio.input.phase = Phase::Play;
    let report = studio.wait(DT).last().report.clone();
    assert!(report.cut && !report.scripted && !report.is_unsafe());
}

#[test]
fn reduced_motion_holds_a_tour_still() {
    let mut studio = touring();
    studio.settings.reduced_motion = true;
    assert_eq!(studio.wait(5.5).fastest_turn(), 0.0);
}

#[test]
fn the_finished_monument_gets_its_shot_or_else_a_slow_circle() {
    for table in [format!("[[shot]]\nkind = \"finish\"\n{TOUR}"), String::new()] {
        let mut studio = Studio::new(&table);
        let play = studio.wait(1.0);
        studio.input.phase = Phase::Finished;
        let film = play.then(studio.wait(6.0));
        assert_eq!(film.cuts(), 0);
        if table.is_empty() {
            assert_near(film.last().pose.yaw, 0.7, 0.2);
        } else {
            assert_below((film.last().pose.eye - v(10.0, 12.0, 15.0)).norm(), 0.05);
        }
    }
}

#[test]
fn one_point_is_a_fixed_camera_for_as_long_as_the_stone_is_in_the_box() {
    let mut studio = Studio::new(&format!("{SET_PIECE}{FIXED}"));
    let (coming, during) = (studio.push(6.0, v(0.0, 0.0, -2.0)), studio.push(5.0, v(0.0, 0.0, -2.0)));
    assert_below(during.most(|still| (still.pose.eye - v(20.0, 16.0, -5.0)).norm()), 0.01);
    let film = coming.then(during).then(studio.push(7.0, v(0.0, 0.0, -2.0)));
    assert!(!film.last().report.scripted);
    assert_eq!(film.cuts(), 0);
    assert_above(film.margin(), 0.0);
    assert_below(film.fastest_turn(), 45.0);
}

#[test]
fn a_shot_by_progress_waits_for_the_stone() {
    let points = "points = [{ eye = [9, 12, 8], look_at = [0, 0, -5] }, { eye = [9, 12, -12], look_at = [0, 0, -25] }]";
    let mut studio = Studio::new(&format!("{SET_PIECE}by = \"progress\"\n{points}"));
    let film = studio.push(7.5, v(0.0, 0.0, -2.0)).then(studio.wait(10.0));
    assert_below((film.last().pose.eye - v(9.0, 12.0, -2.0)).norm(), 0.05);
}

#[test]
fn a_shot_gives_way_before_it_loses_anyone_and_comes_back_when_they_do() {
    for way in [Vec3::x(), Vec3::z(), v(0.6, 0.0, -0.8)] {
        let mut studio = Studio::new(&format!("{SET_PIECE}{FIXED}"));
        assert!(studio.push(7.0, v(0.0, 0.0, -2.0)).last().report.scripted);
        let away = studio.run(5.0, way * 6.0);
        assert_above(away.margin(), -0.1);
        assert!(!away.last().report.scripted, "{way}");
        assert!(studio.run(5.0, way * -6.0).then(studio.wait(4.0)).last().report.scripted);
    }
}
