//! The list of the player's recordings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use egui::{Align2, Response, ScrollArea, Ui, vec2};

use crate::replay::Ending;
use crate::store::{self, Entry, Home};
use crate::ui::look::{self, FADED_INK, INK};
use crate::ui::{Go, Viewing};

const RECORDING_HEIGHT: f32 = 56.0;

pub struct Recordings {
    entries: Vec<Entry>,
    /// A recording's two lines are worked out when it first scrolls into view.
    known: BTreeMap<PathBuf, [String; 2]>,
}

impl Recordings {
    pub fn new(home: &Home) -> Self {
        Self { entries: home.recordings(), known: BTreeMap::new() }
    }

    pub fn show(&mut self, ui: &mut Ui, scroll: ScrollArea) -> Option<Go> {
        if self.entries.is_empty() {
            ui.label("Every run that you play is recorded, and will be here.");
            return None;
        }
        let rows = scroll.show_rows(ui, RECORDING_HEIGHT, self.entries.len(), |ui, rows| {
            // One beyond the end, so that the focus has somewhere to go and scrolls the list.
            let rows = rows.start..(rows.end + 1).min(self.entries.len());
            let chosen = rows.filter_map(|row| {
                let path = &self.entries[row].path;
                let lines = self.known.entry(path.clone()).or_insert_with(|| describe(path));
                let item = ui.push_id(row, |ui| recording_item(ui, lines)).inner;
                look::focus_first(item).clicked().then(|| Go::Watch(Viewing::of(path)))
            });
            chosen.last()
        });
        rows.inner
    }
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
