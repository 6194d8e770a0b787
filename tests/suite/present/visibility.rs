//! Peepholes and secrets. `camera::pixels` proves that everyone can be seen throughout whole runs.

use sarsen::math::{self, Vec3};
use sarsen::present::Options;
use sarsen::render::Canvas;
use sarsen::scene::{Finish, Item, Scene};

use super::{Studio, course};
use crate::render::differing;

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
