//! A recording's markers as they are edited, and the writing of them and of excerpts.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{ScrollArea, TextEdit, Ui};

use super::playhead::Playhead;
use crate::replay::{Clock, MAX_NOTE_CHARS, MAX_NOTES, Note, Recording};
use crate::store::{self, Journal};
use crate::ui::look;
use crate::ui::notices::Notices;

pub struct Notes {
    /// In order of time.
    pub list: Vec<Note>,
    path: PathBuf,
    /// The file as it was last read or written.
    saved: Arc<Recording>,
    /// The note that has just been added, and is to be given the keyboard.
    fresh: Option<usize>,
}

impl Notes {
    pub fn new(path: &Path, recording: &Arc<Recording>) -> Self {
        Self { list: recording.notes().to_vec(), path: path.to_owned(), saved: recording.clone(), fresh: None }
    }

    pub fn add(&mut self, tick: u32, notices: &mut Notices) {
        if self.list.len() >= MAX_NOTES {
            return notices.tell("This recording can take no more markers");
        }
        let index = self.list.partition_point(|note| note.tick <= tick);
        self.list.insert(index, Note { tick, text: String::new() });
        self.fresh = Some(index);
        self.save(notices);
    }

    pub fn show(&mut self, ui: &mut Ui, playhead: &mut Playhead, notices: &mut Notices) {
        const ROW: f32 = 28.0;
        let (fresh, mut removed, mut edited) = (self.fresh.take(), None, false);
        let mut scroll = ScrollArea::vertical().auto_shrink(false);
        if let Some(index) = fresh {
            scroll =
                scroll.vertical_scroll_offset(index.saturating_sub(1) as f32 * (ROW + ui.spacing().item_spacing.y));
        }
        scroll.show_rows(ui, ROW, self.list.len(), |ui, rows| {
            for index in rows {
                let note = &mut self.list[index];
                ui.horizontal(|ui| {
                    if look::chip(ui, &Clock(note.tick).to_string(), None).clicked() {
                        playhead.step(0);
                        playhead.seek(note.tick);
                    }
                    let field = TextEdit::singleline(&mut note.text)
                        .id_salt(index)
                        .char_limit(MAX_NOTE_CHARS)
                        .hint_text("note");
                    let mut field = ui.add(field.desired_width(ui.available_width() - 44.0));
                    if !note.text.is_empty() {
                        field = field.on_hover_text(&note.text);
                    }
                    if fresh == Some(index) {
                        field.request_focus();
                    }
                    edited |= field.lost_focus();
                    removed = removed.or(look::chip(ui, "×", None).on_hover_text("Remove").clicked().then_some(index));
                });
            }
        });
        if removed.map(|index| self.list.remove(index)).is_some() || edited {
            self.save(notices);
        }
    }

    /// If the file has changed since it was opened, the notes go in a copy and the user is told.
    pub fn save(&mut self, notices: &mut Notices) {
        self.list.sort();
        if self.list == self.saved.notes() {
            return;
        }
        let bytes = self.saved.with_notes(&self.list);
        let is_unchanged =
            |path: &Path| store::read(path, crate::replay::MAX_BYTES).is_ok_and(|now| now == self.saved.bytes());
        let written = match self.path != Path::new(store::STANDARD) && is_unchanged(&self.path) {
            true => store::save(&self.path, &bytes),
            false => Journal::beside(&self.path, "-noted").write_whole(&bytes).map(|copy| {
                notices.warn(format_args!(
                    "The file has changed since it was opened, so the notes are in {}",
                    copy.display()
                ));
                self.path = copy;
            }),
        };
        match written.map(|()| Recording::open(bytes)) {
            Ok(Ok(saved)) => self.saved = saved,
            Ok(Err(error)) => notices.warn(error),
            Err(error) => notices.warn(format_args!("The notes are not saved: {error}")),
        }
    }

    pub fn download(&mut self, notices: &mut Notices) {
        self.save(notices);
        store::download(&self.path, self.saved.bytes());
    }

    /// Writes a range, with its notes, beside the file.
    pub fn cut_out(&mut self, ticks: RangeInclusive<u32>, notices: &mut Notices) {
        self.save(notices);
        let journal = Journal::beside(&self.path, &format!("-{}-{}", ticks.start(), ticks.end()));
        match journal.write_whole(&self.saved.excerpt(ticks)) {
            Ok(_) if store::IN_BROWSER => notices.report("Saved under Recordings"),
            Ok(path) => notices.report(format_args!("Saved as {}", path.display())),
            Err(error) => notices.warn(error),
        }
    }
}
