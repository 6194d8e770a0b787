//! The viewer: any recording, watched, searched, marked, cut and taken over.

mod cameras;
mod inspect;
mod notes;
mod playhead;
mod plots;
mod side;
mod timeline;
mod transport;

use std::path::{Path, PathBuf};

use egui::{Panel, Rect, Sense, Ui};

use self::cameras::{Cameras, Lens};
use self::notes::Notes;
use self::playhead::Playhead;
use super::look::{self, INK};
use super::{Control, Error, Ghost, Go, Picture, Shared, Stage, overlay};
use crate::present::Options;
use crate::run::Playback;
use crate::store;

/// Each frame gives the background passes this many seconds, and more while the picture stands still.
const SLICE_PLAYING: f32 = 0.005;
const SLICE_PAUSED: f32 = 0.025;

/// What to open the viewer on.
#[derive(Clone, Debug, Default)]
pub struct Viewing {
    pub recording: PathBuf,
    /// It opens paused here.
    pub tick: Option<u32>,
    pub ghost: Option<PathBuf>,
    /// A level whose camera handles film the run again.
    pub handles: Option<PathBuf>,
}

impl Viewing {
    pub fn of(recording: &Path) -> Self {
        Self { recording: recording.to_owned(), ..Self::default() }
    }
}

pub struct Viewer {
    playback: Playback,
    stage: Stage,
    playhead: Playhead,
    cameras: Cameras,
    notes: Notes,
    ghost: Option<Ghost>,
    shows: Shows,
    /// The first and last tick of the range to cut out.
    range: [u32; 2],
    /// How the run ended, and its labels.
    summary: String,
    /// A widget had the keyboard when the last frame ended. Escape has taken it away by the time that we look.
    had_focus: bool,
}

#[derive(Clone, Copy)]
struct Shows {
    inputs: bool,
    colliders: bool,
    plots: bool,
    ghost: bool,
}

impl Viewer {
    pub fn open(viewing: Viewing, shared: &mut Shared) -> Result<Self, Error> {
        let recording = store::open_recording(&viewing.recording)?;
        let (level, playback) = (recording.level(), Playback::new(&recording));
        let best = || {
            shared
                .home
                .best(level)
                .filter(|best| best.header() != recording.header())
                .and_then(|best| Ghost::new(&best, level))
        };
        let ghost = viewing.ghost.as_deref().map(|path| Ghost::open(path, level)).transpose()?.or_else(best);
        let cameras = Cameras::new(&playback, viewing.handles.as_deref(), &mut shared.notices)?;
        if let Some(warning) = recording.warning() {
            shared.notices.warn(warning);
        }
        let labels = recording.header().labels().into_iter().map(|label| format!(", {label}"));
        Ok(Self {
            stage: Stage::new(&playback.course),
            playhead: Playhead::new(recording.ticks(), viewing.tick),
            notes: Notes::new(&viewing.recording, &recording),
            shows: Shows { inputs: true, colliders: false, plots: true, ghost: viewing.ghost.is_some() },
            range: [recording.first(), recording.last()],
            summary: recording.outcome().to_string() + &labels.collect::<String>(),
            had_focus: false,
            playback,
            cameras,
            ghost,
        })
    }

    pub fn show(&mut self, ui: &mut Ui, dt: f32, shared: &mut Shared) -> (Picture, Option<Go>) {
        self.work();
        self.open_dropped(ui, shared);
        self.playhead.advance(dt);
        let mut go = (shared.controls.take(Control::Pause) && !self.had_focus).then_some(Go::Title);
        let panel = |panel| look::panel(panel, 12);
        let keys = !self.had_focus;
        go = panel(Panel::right("side"))
            .exact_size(290.0)
            .show(ui, |ui| side::show(ui, self, keys, shared))
            .inner
            .or(go);
        panel(Panel::bottom("time")).show(ui, |ui| {
            transport::show(ui, self, keys);
            timeline::show(ui, self);
            if self.shows.plots {
                plots::show(ui, &self.playback, self.playhead.tick());
            }
        });
        let picture = self.picture(ui, dt, shared);
        self.had_focus = ui.memory(|memory| memory.focused().is_some());
        (picture, go)
    }

    fn work(&mut self) {
        let (start, slice) =
            (web_time::Instant::now(), if self.playhead.playing { SLICE_PLAYING } else { SLICE_PAUSED });
        while (self.cameras.work(&self.playback) || self.playback.work()) && start.elapsed().as_secs_f32() < slice {}
    }

    /// A recording that is dropped on the window becomes the ghost, and a level lends its camera handles.
    fn open_dropped(&mut self, ui: &Ui, shared: &mut Shared) {
        let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) else {
            return;
        };
        let opened = match store::has_extension(&path, &[crate::replay::EXTENSION]) {
            true => Ghost::open(&path, &self.playback.course.level)
                .map(|ghost| (self.ghost, self.shows.ghost) = (Some(ghost), true)),
            false => self.cameras.borrow_handles(&self.playback, &path, &mut shared.notices),
        };
        opened.unwrap_or_else(|error| shared.notices.warn(error));
    }

    /// The picture has the shape of the player's window, whatever the shape of this one.
    fn picture(&mut self, ui: &mut Ui, dt: f32, shared: &mut Shared) -> Picture {
        let (tick, share) = (self.playhead.tick(), self.playhead.share());
        shared.theme = Some(self.playback.course.level.theme);
        if self.playhead.playing && self.playhead.speed() <= 1.0 {
            shared.heard = self.stage.play_to(&mut self.playback.reader, tick);
        }
        self.stage.wind_to(&mut self.playback.reader, tick);
        let (room, aspect) = (ui.available_rect_before_wrap(), self.stage.latest().view.settings.aspect);
        let height = room.height().min(room.width() / aspect).max(1.0);
        let rect = if self.cameras.lens == Lens::Free {
            room
        } else {
            Rect::from_center_size(room.center(), [height * aspect, height].into())
        };
        ui.painter().rect_filled(room, 0, INK);
        let inset = Some(look::inset(ui, rect));

        let stick = if self.had_focus { Default::default() } else { shared.controls.held_stick(0) };
        self.cameras.steer(&ui.interact(rect, ui.scope_id().with("picture"), Sense::DRAG), stick * dt, &self.stage);
        let pose = self.cameras.pose(&self.playback, &self.stage, share);
        let mut lines = Vec::new();
        if self.cameras.lens == Lens::Free {
            inspect::frustum(&self.stage, share, &mut lines);
        }
        if self.shows.colliders {
            inspect::colliders(ui.painter(), rect, &mut self.playback, tick, &mut lines);
        }
        if shared.preferences.overlay
            && let Some(filming) = self.cameras.filming(&mut self.playback, tick)
        {
            overlay::draw(ui.painter(), rect, &pose, filming);
        }
        if self.shows.inputs {
            inspect::inputs(ui.painter(), rect, &self.playback.reader.input(tick), self.stage.latest(), &pose);
        }
        self.cameras.show_error(ui.ctx());

        let ghost = self.ghost.as_mut().filter(|_| self.shows.ghost).map(|ghost| ghost.frames(tick));
        let scene = self.stage.scene(share, &pose, Options { ghost, lines: &lines, ..Options::default() }).clone();
        Picture { scene, inset }
    }

    pub fn into_stage(self) -> Stage {
        self.stage
    }

    pub fn close(&mut self, shared: &mut Shared) {
        self.notes.save(&mut shared.notices);
    }
}
