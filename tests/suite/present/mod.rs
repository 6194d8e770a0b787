//! Tests of `present`, mostly from rendered pixels.

mod signs;
mod themes;
mod visibility;

use image::RgbaImage;
use sarsen::camera::Pose;
use sarsen::level::Level;
use sarsen::math::Vec3;
use sarsen::present::{Options, Presenter};
use sarsen::render::Canvas;
use sarsen::run::{Course, Run};
use sarsen::scene::Scene;
use sarsen::sim::Frame;

use crate::render::canvas;

const FIELD: &str = "[[ground]]\nfrom = [-10, -3, -14]\nto = [10, 0, 12]\n";

/// A field with one stone at the origin and its target toward -z. `top` holds keys and `rest` holds tables.
fn course(top: &str, rest: &str) -> Course {
    let stone = "[[stone]]\nat = [0, 0, 0]\ntarget = { at = [0, 0, -8] }\n";
    let text = format!("version = 1\nname = \"Test\"\ncrew = {{ at = [0, 0, 3.5] }}\n{top}\n{FIELD}{stone}{rest}");
    Course::new(Level::parse("test.toml", &text).unwrap())
}

/// Shows frames that a test has posed, from a fixed camera.
struct Studio {
    presenter: Presenter,
    canvas: Canvas,
    pose: Pose,
    frame: Frame,
}

impl Studio {
    fn new(course: &Course) -> Self {
        Self {
            presenter: Presenter::new(course.level.clone(), course.ground.clone()),
            canvas: canvas(),
            pose: Pose::looking_at(Vec3::new(0.0, 9.0, 8.0), Vec3::new(0.0, 1.0, -4.0), 50f32.to_radians()),
            frame: Run::unattended(course).frame().clone(),
        }
    }

    fn scene(&mut self, options: &Options) -> Scene {
        self.presenter.scene(&self.frame, &self.frame, 1.0, &self.pose, options).clone()
    }

    fn picture_with(&mut self, options: &Options) -> RgbaImage {
        let scene = self.scene(options);
        self.canvas.picture(&scene).unwrap()
    }

    fn picture(&mut self) -> RgbaImage {
        self.picture_with(&Options::default())
    }

    /// Observes the frame as it is, and then this many quiet ticks.
    fn wait(&mut self, ticks: u32) {
        self.presenter.observe(&self.frame);
        self.frame.events.clear();
        for _ in 0..ticks {
            self.frame.tick += 1;
            self.presenter.observe(&self.frame);
        }
    }
}
