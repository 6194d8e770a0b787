//! Tests of `edit::import`, and of its command.

mod again;
mod blender;
mod seams;
mod tiled;

use std::collections::BTreeMap;
use std::sync::Arc;

use sarsen::edit::import::{self, Destination, Format, Original};
use sarsen::level::Level;
use sarsen::math::{Bounds, Vec3};
use sarsen::model::{self, Builder, Colour, Part};
use sarsen::pilot::Pilot;
use sarsen::run::{Course, Run};

/// A level's folder.
#[derive(Default)]
struct Folder {
    text: Option<String>,
    files: BTreeMap<String, Vec<u8>>,
    notes: String,
}

impl Folder {
    fn import(&mut self, format: Format, bytes: &[u8]) -> Result<Level, String> {
        let files = self.files.clone();
        let original = Original { format, bytes, read: &mut |path| self.files.get(path).cloned() };
        let files = Arc::new(move |path: &str| files.get(path).cloned());
        let destination = Destination { stem: "course", text: self.text.as_deref(), files };
        let imported = import::import(original, destination).map_err(|error| error.to_string())?;
        self.files.extend(imported.files.into_iter().chain([imported.record]));
        (self.text, self.notes) = (Some(imported.level.source.text.clone()), imported.notes.join("\n"));
        Ok(imported.level)
    }

    fn edit(&mut self, change: impl FnOnce(&str) -> String) {
        let new = change(self.text.as_ref().unwrap());
        assert_ne!(self.text.replace(new), self.text, "the edit changes something");
    }
}

fn bevelled(name: &str, from: [f32; 3], to: [f32; 3], bevel: f32) -> Part {
    let bounds = Bounds::around([from.into(), to.into()]);
    let mesh = Builder::default().cuboid(bounds.centre(), bounds.size(), bevel, Colour::WHITE).share();
    Part { name: name.to_owned(), pivot: Vec3::zeros(), mesh, unlit: false }
}

fn cuboid(name: &str, from: [f32; 3], to: [f32; 3]) -> Part {
    bevelled(name, from, to, 0.0)
}

fn scene(parts: &[Part]) -> Vec<u8> {
    model::to_glb(parts).unwrap()
}

fn assert_won(level: Level) {
    let course = Course::new(level);
    let mut pilot = Pilot::new(course.level.clone(), course.ground.clone());
    Run::unattended(&course).play_out(|run| pilot.steer(run.frame())).unwrap();
}
