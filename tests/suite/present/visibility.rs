//! Under the game's own camera, the stone and every person can be seen whatever stands round them.

use sarsen::math::{self, Vec3};
use sarsen::present::{Options, Presenter};
use sarsen::render::Canvas;
use sarsen::run::Run;
use sarsen::scene::{Finish, Item, Scene};
use sarsen::sim::{GroupInput, Input};

use super::{Studio, course};
use crate::render::{canvas, differing};

fn block(from: [i32; 3], to: [i32; 3], material: &str) -> String {
    format!("[[ground]]\nfrom = {from:?}\nto = {to:?}\nmaterial = {material:?}\n")
}

/// How many pixels change when the items near `point` with this finish are taken away.
fn pixels_of(canvas: &mut Canvas, scene: &Scene, finish: Finish, point: Vec3) -> usize {
    let is_subject = |item: &Item| item.finish == finish && math::flat(item.bounds().centre() - point).norm() < 0.6;
    let mut scene = Scene { moving: scene.moving.iter().cloned().map(Item::shadowless).collect(), ..scene.clone() };
    let with = canvas.picture(&scene).unwrap();
    scene.moving.retain(|item| !is_subject(item));
    differing(&with, &canvas.picture(&scene).unwrap())
}

fn assert_all_can_be_seen(surroundings: &str) {
    let (course, mut canvas) = (course("", surroundings), canvas());
    let (mut run, mut presenter) =
        (Run::unattended(&course), Presenter::new(course.level.clone(), course.ground.clone()));
    let push = Input { groups: [GroupInput::toward(-Vec3::z()); 4], ..Input::default() };
    for tick in 0..200 {
        let frame = run.advance(&push).clone();
        presenter.observe(&frame);
        let options = Options { hide_guides: true, ..Options::default() };
        let scene = presenter.scene(&frame, &frame, 1.0, &run.view().pose, &options);
        if tick % 25 == 0 {
            let stone = pixels_of(&mut canvas, scene, Finish::Solid, frame.stones[0].place.at);
            assert!(stone > 500, "{stone} pixels of the stone at tick {tick}");
            for person in &frame.people {
                let seen = pixels_of(&mut canvas, scene, Finish::Figure, person.feet);
                assert!(seen > 40, "{seen} pixels of {person:?} at tick {tick}");
            }
        }
    }
    assert!(run.frame().stones[0].place.at.z < -2.0, "the stone went through it");
}

#[test]
fn all_can_be_seen_in_a_colonnade() {
    let column = |x: f32, z: f32| format!("[[prop]]\nmodel = \"column\"\nscale = 2\nat = [{x}, 0, {z}]\n");
    let rows = [-4.0, 0.0, 4.0].into_iter().flat_map(|z| [column(-3.8, z), column(3.8, z)]);
    assert_all_can_be_seen(&rows.chain([-2.4, 0.0, 2.4].map(|x| column(x, 6.5))).collect::<String>());
}

#[test]
fn all_can_be_seen_in_a_trench() {
    assert_all_can_be_seen(&(block([-10, 0, -14], [10, 6, 12], "grass") + &block([-3, 0, -12], [3, 6, 6], "air")));
}

#[test]
fn all_can_be_seen_in_a_tunnel() {
    assert_all_can_be_seen(&(block([-5, 0, -12], [5, 5, 8], "rock") + &block([-3, 0, -12], [3, 4, 8], "air")));
}

#[test]
fn all_can_be_seen_with_a_wall_at_the_cameras_back() {
    assert_all_can_be_seen(&block([-10, 0, 6], [10, 14, 8], "rock"));
}

#[test]
fn it_is_the_peephole_that_shows_a_stone_under_a_roof() {
    let mut studio = Studio::new(&course("", &block([-5, 4, -5], [5, 5, 8], "rock")));
    let mut scene = studio.scene(&Options { hide_guides: true, ..Options::default() });
    assert!(pixels_of(&mut studio.canvas, &scene, Finish::Solid, Vec3::zeros()) > 500);
    scene.peepholes.clear();
    assert_eq!(pixels_of(&mut studio.canvas, &scene, Finish::Solid, Vec3::zeros()), 0);
}

#[test]
fn nothing_fades_in_the_open() {
    let mut studio = Studio::new(&course("", ""));
    assert_eq!(studio.scene(&Options::default()).peepholes, []);
}

#[test]
fn a_blocker_hides_its_secret_until_it_opens() {
    let blocker = "[[camera.blocker]]\nfrom = [4, 0, -6]\nto = [8, 3, -2]\nsecret = true\n";
    let secret = "[[prop]]\nat = [6, 0, -4]\ngrants = { power = \"speed\" }\n";
    let [mut full, mut empty] =
        [format!("{blocker}{secret}"), blocker.into()].map(|rest| Studio::new(&course("", &rest)));
    let [closed, open] = [0, 1].map(|open_blockers| {
        let options = Options { open_blockers, ..Options::default() };
        differing(&full.picture_with(&options), &empty.picture_with(&options))
    });
    assert!(closed == 0 && open > 50, "{closed} pixels when closed, {open} when open");
}
