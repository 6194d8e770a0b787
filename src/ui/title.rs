//! The title screen: levels and recordings, over the autopilot playing the first level.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::{Align2, Response, ScrollArea, Ui, vec2};

use super::look::{self, CREAM, FADED_INK, INK, MENU_WIDTH};
use super::ticker::Ticker;
use super::{Control, Error, Go, Picture, Shared, Stage, Viewing, icons};
use crate::level::{self, Level};
use crate::pilot::Pilot;
use crate::present::Options;
use crate::replay::{Ending, Outcome};
use crate::run::{Course, Run};
use crate::store::{self, Entry};

/// The camera stands this many metres to the left of its usual place, so that the crew is clear of the menu.
const ASIDE: f32 = 3.5;
const RECORDING_HEIGHT: f32 = 56.0;

pub struct Title {
    page: Page,
    levels: Vec<Listing>,
    run: Run,
    pilot: Pilot,
    stage: Stage,
    ticker: Ticker,
}

enum Page {
    Levels,
    Playgrounds(Vec<Listing>),
    /// A recording's two lines are worked out when it first scrolls into view.
    Recordings(Vec<Entry>, BTreeMap<PathBuf, [String; 2]>),
}

struct Listing {
    id: &'static str,
    name: String,
    best: Option<Outcome>,
}

impl Title {
    pub fn new(shared: &Shared) -> Result<Self, Error> {
        let ids = level::built_in_ids();
        let course = Course::new(store::load_level(Path::new(ids[0]))?);
        let (mut stage, levels) = (Stage::new(&course), list(ids, shared));
        let (run, pilot) = begin(&course, &mut stage);
        Ok(Self { page: Page::Levels, levels, run, pilot, stage, ticker: Ticker::default() })
    }

    pub fn show(&mut self, ui: &mut Ui, dt: f32, shared: &mut Shared) -> (Picture, Option<Go>) {
        self.run.settings = shared.preferences.camera;
        for _ in 0..self.ticker.due(if self.run.settings.reduced_motion { 0.0 } else { dt }) {
            match self.pilot.steer(self.run.frame()) {
                Ok(input) if !self.run.recorder().is_closed() => _ = self.run.advance(&input),
                _ => (self.run, self.pilot) = begin(&self.run.course().clone(), &mut self.stage),
            }
            self.stage.push(self.run.frame(), self.run.view());
        }
        if shared.controls.take(Control::Pause) {
            self.page = Page::Levels;
        }
        let go = look::area("title", Align2::LEFT_TOP, [56.0, 36.0]).show(ui.ctx(), |ui| {
            logo(ui);
            // Each page has widgets of its own, so the keyboard starts at the top of each.
            let page = std::mem::discriminant(&self.page);
            look::card().inner_margin(14).show(ui, |ui| ui.push_id(page, |ui| self.menu(ui, shared)).inner).inner
        });
        let mut pose = self.stage.pose(self.ticker.share());
        pose.eye -= pose.right() * ASIDE;
        let scene = self.stage.scene(self.ticker.share(), &pose, Options { hide_guides: true, ..Options::default() });
        (Picture { scene: scene.clone(), inset: None }, go.inner)
    }

    fn menu(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        ui.set_width(if matches!(self.page, Page::Recordings(..)) { 520.0 } else { MENU_WIDTH + 40.0 });
        let room = look::screen_size(ui.ctx()).y - ui.cursor().top() - 100.0;
        let scroll = |name, room| ScrollArea::vertical().id_salt(name).max_height(room).min_scrolled_height(room);
        let go = match &mut self.page {
            Page::Levels => scroll("levels", room - 104.0).show(ui, |ui| levels(ui, &self.levels)).inner,
            Page::Playgrounds(list) => scroll("playgrounds", room).show(ui, |ui| levels(ui, list)).inner,
            Page::Recordings(entries, _) if entries.is_empty() => {
                ui.label("Every run that you play is recorded, and will be here.");
                None
            }
            Page::Recordings(entries, known) => {
                let rows = scroll("recordings", room).show_rows(ui, RECORDING_HEIGHT, entries.len(), |ui, rows| {
                    rows.filter_map(|row| {
                        let path = &entries[row].path;
                        let lines = known.entry(path.clone()).or_insert_with(|| describe(path));
                        let item = ui.push_id(row, |ui| recording_item(ui, lines)).inner;
                        let item = if row == 0 { look::focus_first(item) } else { item };
                        item.clicked().then(|| Go::Watch(Viewing::of(path)))
                    })
                    .last()
                });
                rows.inner
            }
        };
        ui.add_space(6.0);
        if !matches!(self.page, Page::Levels) {
            if look::focus_first(look::menu_item(ui, "Back", shared.controls.name(Control::Pause))).clicked() {
                self.page = Page::Levels;
            }
            return go;
        }
        if look::menu_item(ui, "Playgrounds", "").clicked() {
            self.page = Page::Playgrounds(list(level::playground_ids(), shared));
        }
        if look::menu_item(ui, "Recordings", "").clicked() {
            self.page = Page::Recordings(shared.home.recordings(), BTreeMap::new());
        }
        let edit = look::menu_item(ui, "Editor", "").clicked().then_some(Go::Edit(None));
        look::menu_item(ui, "Quit", "").clicked().then_some(Go::Quit).or(edit).or(go)
    }
}

fn begin(course: &Course, stage: &mut Stage) -> (Run, Pilot) {
    let run = Run::unattended(course);
    stage.clear();
    stage.push(run.frame(), run.view());
    (run, Pilot::new(course.level.clone(), course.ground.clone()))
}

fn list(ids: Vec<&'static str>, shared: &Shared) -> Vec<Listing> {
    let listing = |id| {
        let level = Level::parse(id, level::built_in(id)?).ok()?;
        Some(Listing { id, best: shared.home.best(&level).map(|best| best.outcome()), name: level.name })
    };
    ids.into_iter().filter_map(listing).collect()
}

fn logo(ui: &mut Ui) {
    let rect = look::labelled(ui, vec2(MENU_WIDTH + 68.0, 130.0), "Sarsen");
    let around = (0..12).map(|step| egui::Vec2::angled(step as f32 * std::f32::consts::TAU / 12.0) * 5.0);
    let outline = around.flat_map(|offset| [(offset, INK), (offset + vec2(0.0, 6.0), INK)]);
    let face = [vec2(-2.0, 0.0), vec2(2.0, 0.0), vec2(0.0, 2.0), vec2(0.0, -2.0)].map(|offset| (offset * 0.5, CREAM));
    let name = look::Heavy::new(ui.painter(), "Sarsen", 116.0, f32::INFINITY);
    for (offset, colour) in outline.chain(face) {
        name.paint(ui.painter(), rect.center() + offset - vec2(0.0, 8.0), Align2::CENTER_CENTER, colour);
    }
}

fn levels(ui: &mut Ui, listings: &[Listing]) -> Option<Go> {
    let mut go = None;
    for (row, Listing { id, name, best }) in listings.iter().enumerate() {
        let item = look::menu_item(ui, name, &best.map_or("Play".to_owned(), |best| best.time().to_string()));
        if let Some(best) = best {
            icons::paint_stars(ui.painter(), item.rect.right_center() - vec2(122.0, 0.0), 10.0, best.stars);
        }
        if (if row == 0 { look::focus_first(item) } else { item }).clicked() {
            go = Some(Go::play(id));
        }
    }
    go
}

fn recording_item(ui: &mut Ui, [heading, detail]: &[String; 2]) -> Response {
    let item = look::pressable(ui, vec2(ui.available_width(), RECORDING_HEIGHT), heading, None);
    let inner = item.rect.shrink2(vec2(16.0, 6.0));
    let painter = ui.painter().with_clip_rect(inner);
    look::write(&painter, inner.left_top(), Align2::LEFT_TOP, heading, 19.0, INK);
    look::write(&painter, inner.left_bottom(), Align2::LEFT_BOTTOM, detail, 15.0, FADED_INK);
    item
}

fn describe(path: &Path) -> [String; 2] {
    let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let Ok(recording) = store::open_recording(path) else {
        return ["A recording that cannot be opened".to_owned(), file];
    };
    let mut details = vec![store::local_time(recording.header().started_ms).unwrap_or(file)];
    details.extend(recording.header().labels().into_iter().map(str::to_owned));
    details.extend((!recording.notes().is_empty()).then(|| "marked".to_owned()));
    details.extend((recording.ending() != Ending::Closed).then(|| "cut short".to_owned()));
    [format!("{}: {}", look::one_line(&recording.level().name), recording.outcome()), details.join(" · ")]
}
