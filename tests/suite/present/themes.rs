//! Whole pictures, and what they cost.

use std::path::Path;

use sarsen::camera::Pose;
use sarsen::level::{self, Level};
use sarsen::math::Vec3;
use sarsen::present::Options;
use sarsen::run::{Course, Run};

use super::{Studio, course};
use crate::render::differing;

const DRESSING: &str = r#"
[[ground]]
from = [-2, -3, -14]
to = [2, 0, 12]
material = "path"
[[ground]]
from = [-10, 0, -14]
to = [-5, 2, -6]
material = "rock"
[[ground]]
from = [-10, 0, -6]
to = [-5, 2, 2]
ramp = "-z"
material = "sand"
[[ground]]
from = [10, -0.4, -4]
to = [16, 0, -1]
material = "wood"
"#;

#[test]
fn each_theme_looks_like_its_reference_picture() {
    for theme in ["meadow", "desert", "tuscan", "island", "jungle", "highland"] {
        let mut studio = Studio::new(&course(&format!("theme = {theme:?}"), DRESSING));
        studio.pose = Pose::looking_at(Vec3::new(14.0, 9.0, 16.0), Vec3::new(0.0, 1.0, -3.0), 50f32.to_radians());
        for (i, person) in (0..).zip(&mut studio.frame.people) {
            (person.feet, person.heading, person.group) = (Vec3::new(f32::from(i) * 1.5, 0.0, 5.0), 0.0, i);
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/suite/present/pictures/{theme}.png"));
        let picture = studio.picture();
        if std::env::var_os("SARSEN_NEW_PICTURES").is_some() {
            picture.save(&path).unwrap();
        }
        let changed = differing(&picture, &image::open(&path).unwrap().into_rgba8());
        assert!(changed < picture.pixels().len() / 100, "{changed} pixels of {theme} changed: see docs/look.md");
    }
}

#[test]
fn every_built_in_level_opens_within_the_triangle_budget() {
    let mut over = Vec::new();
    for id in level::built_in_ids().into_iter().chain(level::playground_ids()) {
        let course = Course::new(Level::parse(id, level::built_in(id).unwrap()).unwrap());
        let mut studio = Studio { pose: Run::unattended(&course).view().pose, ..Studio::new(&course) };
        let scene = studio.scene(&Options::default());
        let triangles = studio.canvas.draw(&scene).triangles;
        over.extend((!(2000..45_000).contains(&triangles)).then_some((id, triangles)));
    }
    assert_eq!(over, []);
}

#[test]
fn ground_behind_the_camera_is_neither_drawn_nor_all_dressed() {
    let cost = |rest: &str| {
        let mut studio = Studio::new(&course("", rest));
        let scene = studio.scene(&Options::default());
        (studio.canvas.draw(&scene).triangles, scene.still.len())
    };
    let (alone, _) = cost("");
    let (with_more, chunks) = cost("[[ground]]\nfrom = [-10, -3, 40]\nto = [10, 0, 2640]");
    assert!(with_more * 10 <= alone * 12, "{with_more} against {alone}");
    assert!(chunks < 100, "{chunks}");
}

#[test]
fn still_shadows_are_kept_from_tick_to_tick() {
    let mut studio = Studio::new(&course("", DRESSING));
    studio.picture();
    studio.wait(5);
    let scene = studio.scene(&Options::default());
    assert!(!studio.canvas.draw(&scene).redrew_still_shadows);
}
