//! The camera with foresight.

use sarsen::camera::{self, Input};

use super::studio::*;

/// The director's film of the same ticks.
fn directed(studio: &Studio, live: &Film) -> Film {
    let poses = camera::direct(&studio.rig(), live.stills.iter().map(|still| &still.input));
    Film {
        stills: live.stills.iter().zip(poses).map(|(still, pose)| Still { pose, ..still.clone() }).collect(),
        ..*live
    }
}

/// Someone is thrown aside at five seconds, and walks back.
fn knock_back(t: f32, input: &mut Input) {
    input.people[0].at.x = (14.0 * (t - 5.0)).min(5.0 * (9.5 - t)).max(0.0);
}

#[test]
fn the_director_moves_before_a_knock_back_and_is_far_smoother() {
    for aspect in ASPECTS {
        let mut studio = Studio::new("");
        studio.settings.aspect = aspect;
        let live = studio.film(16.0, knock_back);
        let film = directed(&studio, &live);
        let moved_early = |film: &Film| (film.stills[299].pose.eye - film.stills[0].pose.eye).norm();
        assert!(moved_early(&live) < 0.01 && moved_early(&film) > 1.0);
        let roughness = |film: &Film| film.accelerations().map(|a| a * a).sum::<f32>().sqrt();
        assert_below(roughness(&film), roughness(&live) / 1.5);
        assert_above(film.margin(), 0.0);
        assert_near((film.last().pose.eye - studio.input.stone.at).norm(), 15.0, 0.2);
    }
}

#[test]
fn the_director_does_not_blend_across_a_cut() {
    let mut studio = Studio::new("");
    let before = studio.wait(2.0);
    carry(&mut studio.input, v(20.0, 0.0, 0.0));
    studio.input.cut = true;
    let live = before.then(studio.wait(2.0));
    for (ours, theirs) in directed(&studio, &live).stills.iter().zip(&live.stills) {
        assert_below((ours.pose.eye - theirs.pose.eye).norm(), 0.01);
    }
}

#[test]
fn the_director_stays_out_of_walls_and_keeps_scripted_shots() {
    let mut studio = Studio::new("[[shot]]\nkind = \"finish\"\npoints = [{ eye = [9, 9, 9], look_at = [0, 0, 0] }]");
    studio.course = Some(course(&[[[-40, 0, 14], [40, 60, 20]], [[4, 0, 9], [9, 40, 14]]]));
    let play = studio.film(12.0, knock_back);
    studio.input.phase = camera::Phase::Finished;
    let live = play.then(studio.wait(5.0));
    let film = directed(&studio, &live);
    assert!(film.stills.iter().all(|still| !studio.course.as_ref().unwrap().ground.is_solid(still.pose.eye)));
    assert_eq!(film.last().pose, live.last().pose);
}
