//! The level as the game would load it, and the runs of it that can be filmed: the autopilot's and those on disk.

use std::sync::Arc;

use web_time::Instant;

use super::SLICE;
use crate::camera::Pose;
use crate::edit::Document;
use crate::edit::tune::Take;
use crate::level::Level;
use crate::pilot::Pilot;
use crate::present::Options;
use crate::replay::{Clock, Reader, Recording, View};
use crate::run::{Course, Run};
use crate::scene::Scene;
use crate::sim::Frame;
use crate::store::{self, Home};
use crate::ui::Stage;

/// The most recordings that are offered, and the most of the newest that are looked through for them.
const MOST_RUNS: usize = 8;
const MOST_FILES: usize = 40;

pub struct Runs {
    pub course: Course,
    /// Counts the times that the course has been built.
    pub edition: u64,
    /// The level as it starts.
    pub start: Frame,
    /// Each with its name. The autopilot's comes first.
    pub takes: Vec<(String, Arc<Take>)>,
    autopilot: Option<(Run, Pilot)>,
    /// Files that have still to be looked at, the newest last.
    unread: Vec<store::Entry>,
    stage: Stage,
    /// Of the recording that the stage last showed.
    reader: Option<Reader>,
}

/// All of a level that a run or its picture depends on. Of the camera's, only secret blockers are drawn.
fn geometry(level: &Level) -> String {
    let Level { name, theme, crew, blocks, stones, props, checkpoints, plan, .. } = level;
    let secrets: Vec<_> = level.camera.blocker.iter().filter(|blocker| blocker.secret).collect();
    let models: Vec<_> = level.models.values().map(|model| (model.bounds(), model.parts().len())).collect();
    format!("{:?}", (name, theme, crew, blocks, stones, props, checkpoints, plan, secrets, models))
}

impl Runs {
    /// Starts afresh if more than the camera has changed. While the level has problems, the last good one is kept.
    pub fn renew(runs: &mut Option<Self>, document: &Document, home: &Home) {
        if runs.as_ref().is_some_and(|runs| geometry(&runs.course.level) == geometry(document.level())) {
            return;
        }
        let Ok(level) = document.checked() else { return };
        let course = Course::new(level);
        let (run, pilot) = (Run::unattended(&course), Pilot::new(course.level.clone(), course.ground.clone()));
        *runs = Some(Self {
            edition: runs.as_ref().map_or(0, |runs| runs.edition + 1),
            start: run.frame().clone(),
            takes: Vec::new(),
            autopilot: Some((run, pilot)),
            unread: home.recordings().into_iter().take(MOST_FILES).rev().collect(),
            stage: Stage::new(&course),
            reader: None,
            course,
        });
    }

    pub fn is_busy(&self) -> bool {
        self.autopilot.is_some() || !self.unread.is_empty()
    }

    pub fn work(&mut self) {
        let start = Instant::now();
        while self.is_busy() && start.elapsed() < SLICE {
            if self.autopilot.is_some() { self.fly() } else { self.read() }
        }
    }

    fn fly(&mut self) {
        let Some((run, pilot)) = &mut self.autopilot else { return };
        let name = match pilot.steer(run.frame()).map(|input| run.advance(&input).won) {
            Ok(false) => return,
            Ok(true) => "Autopilot",
            Err(_) => "Autopilot, which fails",
        };
        let recording = self.autopilot.take().and_then(|(run, _)| Recording::open(run.finish()).ok());
        self.takes.extend(recording.map(|recording| (name.to_owned(), Arc::new(Take::new(&recording)))));
    }

    fn read(&mut self) {
        let recording = self.unread.pop().and_then(|entry| store::open_recording(&entry.path).ok());
        let level = &self.course.level;
        // Its frames are drawn on this level, so they must have the same moving parts.
        let fits = |own: &Arc<Recording>| {
            Take::suits(own, level) && own.level().live_props().count() == level.live_props().count()
        };
        if let Some(recording) = recording.filter(fits) {
            let when = store::local_time(recording.header().started_ms).unwrap_or("Recording".into());
            self.takes.push((format!("{when} ({})", Clock(recording.last())), Arc::new(Take::new(&recording))));
        }
        if self.takes.len() > MOST_RUNS {
            self.unread.clear();
        }
    }

    pub fn scene_of_take(&mut self, take: &Take, index: usize, pose: &Pose) -> Scene {
        if !self.reader.as_ref().is_some_and(|reader| Arc::ptr_eq(reader.recording(), &take.recording)) {
            self.reader = None;
            self.stage.clear();
        }
        self.stage.wind_to(self.reader.get_or_insert_with(|| Reader::new(&take.recording)), take.tick(index));
        self.stage.scene(1.0, pose, Options::default()).clone()
    }

    pub fn scene_of_frame(&mut self, frame: &Frame, pose: &Pose) -> Scene {
        self.reader = None;
        self.stage.clear();
        self.stage.push(frame, &View::default());
        self.stage.scene(1.0, pose, Options::default()).clone()
    }
}
