//! Proof from rendered pixels that the stone and the crew can be seen, whatever stands between.

use image::RgbaImage;
use sarsen::camera::{Pose, Settings, Sphere};
use sarsen::math::Vec2;
use sarsen::present::{Options, Presenter};
use sarsen::render::{self, Canvas, Gpu};
use sarsen::run::Filming;
use sarsen::scene::{Finish, Scene};

use super::real::{AWKWARD, load, solved};

const SIZE: [u32; 2] = [400, 225];
/// A channel that differs by this much, out of 255, is plain to the eye.
const PLAIN: u8 = 24;
/// How much of a subject's sphere must show.
const ENOUGH: f32 = 0.08;

/// Ticks from one frame that is checked to the next. Set `SARSEN_FRAME_STEP=1` to check them all.
fn frame_step() -> u32 {
    std::env::var("SARSEN_FRAME_STEP").map_or(40, |step| step.parse().unwrap())
}

/// The share of the pixels in a subject's sphere that differ between two pictures.
fn difference(a: &RgbaImage, b: &RgbaImage, pose: &Pose, subject: Sphere) -> f32 {
    let [width, height] = SIZE.map(|side| side as f32);
    let pixel = |at| pose.project(at, width / height).unwrap().component_mul(&Vec2::new(width, height));
    let centre = pixel(subject.at);
    let radius = (pixel(subject.at + pose.up() * subject.radius) - centre).norm();
    let within = a
        .enumerate_pixels()
        .filter(|&(x, y, _)| (x as f32 + 0.5 - centre.x).hypot(y as f32 + 0.5 - centre.y) <= radius);
    let differs = within.map(|(x, y, pixel)| (0..3).any(|c| pixel[c].abs_diff(b[(x, y)][c]) >= PLAIN));
    let (changed, all) =
        differs.fold((0.0, 0.0_f32), |(changed, all), differs| (changed + f32::from(differs), all + 1.0));
    changed / all.max(1.0)
}

/// The least that any subject shows during the autopilot's run, and the tick. A subject shows where the picture
/// changes when it is taken away. `alter` changes each scene first.
fn least_seen(course_name: &str, alter: impl Fn(&mut Scene)) -> (f32, u32) {
    let (name, text) = AWKWARD.into_iter().find(|course| course.0 == course_name).unwrap();
    let course = load(name, text);
    let mut canvas = Canvas::new(&Gpu::headless().unwrap(), SIZE, render::Settings::default()).unwrap();
    let (mut filming, mut presenter) =
        (Filming::new(&course), Presenter::new(course.level.clone(), course.ground.clone()));
    let mut least = (1.0_f32, 0);
    for frame in solved(&course).iter().filter(|frame| !frame.won) {
        let pose = filming.step(frame, Settings::default()).pose;
        presenter.observe(frame);
        let mut scene =
            presenter.scene(frame, frame, 1.0, &pose, &Options { hide_guides: true, ..Options::default() }).clone();
        if frame.tick % frame_step() != 0 {
            continue;
        }
        alter(&mut scene);
        // A shadow is not a sight of what casts it.
        scene.moving.iter_mut().for_each(|item| item.casts_shadow = false);
        let whole = canvas.picture(&scene).unwrap();
        let input = filming.subjects();
        let people = input.people.iter().map(|person| Sphere { at: person.at, radius: person.radius });
        let subjects: Vec<Sphere> = people.chain([input.stone]).collect();
        for (i, &subject) in subjects.iter().enumerate() {
            let mut without = scene.clone();
            without.moving.retain(|item| {
                let away = |k: &usize| (item.bounds().centre() - subjects[*k].at).norm();
                let owner = (0..subjects.len()).min_by(|a, b| away(a).total_cmp(&away(b)));
                owner != Some(i) || away(&i) > 1.5 * subject.radius || item.finish == Finish::Glass
            });
            let seen = difference(&whole, &canvas.picture(&without).unwrap(), &pose, subject);
            if seen < least.0 {
                least = (seen, frame.tick);
            }
        }
    }
    least
}

#[track_caller]
fn assert_everyone_shows(course: &str) {
    let (seen, tick) = least_seen(course, |_| {});
    println!("{course}: the least seen is {seen:.2} at tick {tick}");
    assert!(seen >= ENOUGH, "{course}: only {seen} of someone shows at tick {tick}");
}

#[test]
fn everyone_shows_in_a_colonnade() {
    assert_everyone_shows("colonnade");
}

#[test]
fn everyone_shows_in_a_trench() {
    assert_everyone_shows("trench");
}

#[test]
fn everyone_shows_in_a_tunnel() {
    assert_everyone_shows("tunnel");
}

#[test]
fn everyone_shows_with_a_wall_at_the_cameras_back() {
    assert_everyone_shows("back-wall");
}

#[test]
fn without_fading_and_silhouettes_the_tunnel_hides_them() {
    let (seen, _) = least_seen("tunnel", |scene| {
        scene.peepholes.clear();
        scene
            .moving
            .iter_mut()
            .filter(|item| item.finish == Finish::Figure)
            .for_each(|item| item.finish = Finish::Solid);
    });
    assert!(seen < ENOUGH / 8.0, "{seen}");
}
