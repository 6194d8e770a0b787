//! A level's file, followed as a designer edits it.

use std::path::{Path, PathBuf};

use egui::{Align2, Context};

use super::look::{self, DANGER};
use super::notices::Notices;
use crate::level::Level;
use crate::store::{self, Watch};

/// The most lines of an error that are shown.
const LINES: usize = 6;

pub struct Reload {
    path: PathBuf,
    watch: Watch,
    /// What is wrong with the file as it stands.
    error: Option<String>,
}

impl Reload {
    /// `None` for a level that is not a file, or that cannot be watched.
    pub fn new(name: &Path, level: &Level, notices: &mut Notices) -> Option<Self> {
        let path = store::level_file(name)?;
        let watch = Watch::new(path, level).map_err(|error| notices.warn(error)).ok()?;
        Some(Self { path: path.to_owned(), watch, error: None })
    }

    /// The level, when its files have changed into a good one that is not `current`.
    pub fn poll(&mut self, current: &Level) -> Option<Level> {
        if !self.watch.changed() {
            return None;
        }
        let loaded = store::load_level(&self.path);
        self.error = loaded.as_ref().err().map(ToString::to_string);
        let level = loaded.ok().filter(|level| level.source != current.source)?;
        // It may now use models in other folders.
        if level.source.files.keys().ne(current.source.files.keys())
            && let Ok(watch) = Watch::new(&self.path, &level)
        {
            self.watch = watch;
        }
        Some(level)
    }

    pub fn show_error(&self, ctx: &Context) {
        let Some(error) = &self.error else { return };
        look::sign(ctx, "broken level", Align2::CENTER_TOP, [0.0, 132.0], |ui| {
            look::card().stroke((3.0, DANGER)).show(ui, |ui| {
                ui.set_max_width(760.0);
                look::heavy(ui, "The level has a problem, so the last good one stays", 20.0, DANGER);
                error.lines().take(LINES).for_each(|line| _ = ui.label(look::shortened(line, 300)));
            });
        });
    }
}
