//! The camera desk: the editor's Camera tab. docs/camera-desk.md is the manual.

mod drawing;
mod monitor;
mod panel;
mod preview;
mod rig;
mod route;
mod runs;
mod tuning;

use egui::Ui;
use web_time::Duration;

use self::drawing::Drawing;
use self::monitor::Monitor;
use self::preview::Preview;
use self::rig::Rig;
use self::runs::Runs;
use self::tuning::Tuning;
use super::viewport::Viewport;
use super::work::Work;
use crate::edit::{Id, Kind};
use crate::ui::Shared;

/// How long a frame may spend on each long job: the autopilot, filming and tuning.
const SLICE: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Desk {
    /// `None` until the level has been free of problems.
    runs: Option<Runs>,
    /// The revision of the document that `runs` was last compared with.
    compared: Option<u64>,
    /// The object whose keys the panel showed last.
    chosen: Option<Id>,
    preview: Preview,
    monitor: Monitor,
    rig: Rig,
    drawing: Drawing,
    tuning: Tuning,
}

impl Desk {
    /// The side panel, while its tab is open.
    pub fn panel(&mut self, ui: &mut Ui, work: &mut Work, _shared: &mut Shared) {
        panel::show(ui, self, work);
    }

    /// Draws over the level, before the current tool has its turn. Returns whether it has the pointer this frame, in
    /// which case the tool sees no press.
    pub fn viewport(&mut self, ui: &mut Ui, view: &Viewport, work: &mut Work, dt: f32, shared: &mut Shared) -> bool {
        let revision = work.document.revision();
        if !work.document.is_mid_gesture() && self.compared.replace(revision) != Some(revision) {
            Runs::renew(&mut self.runs, &work.document, &shared.home);
        }
        let Some(runs) = &mut self.runs else { return self.drawing.act(ui, view, work) };
        runs.work();
        route::draw(view, &self.preview);
        let has_pointer = self.drawing.act(ui, view, work) || self.rig.act(view, work, &mut self.preview);
        self.preview.update(runs, work, dt);
        self.monitor.show(ui.ctx(), view.rect, &mut self.preview, runs, shared);
        self.tuning.show(ui.ctx(), view.rect, runs, work, shared);
        has_pointer
    }
}

/// The one object of a kind that is selected, or that has a point selected.
fn selected(work: &Work, kind: Kind) -> Option<usize> {
    match work.selected()[..] {
        [id] if id.kind == kind && id.exists(work.level()) => Some(id.index),
        _ => None,
    }
}
