//! The level's file: opening and saving it, following changes to it, and keeping unsaved work safe.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::edit::{Document, STARTER};
use crate::level::{self, Level, Source, limits};
use crate::store::drafts::{self, Keep, Unsaved};
use crate::store::{self, Error, Home, Watch};
use crate::ui::notices::Notices;

/// Seconds from the last edit to the writing of the draft, and the most that steady editing puts it off.
const QUIET: f32 = 0.25;
const LONGEST_WAIT: f32 = 3.0;

/// What the designer has to know or decide.
#[derive(Clone, Debug, PartialEq)]
pub enum Alert {
    Recovered,
    /// The file has changed, and so has the document.
    Conflict,
    /// The file has changed into something unreadable.
    Broken(String),
}

pub struct File {
    pub path: Option<PathBuf>,
    pub alert: Option<Alert>,
    /// The built-in id that a level with no file began as.
    source: Option<PathBuf>,
    /// What the file held when it was last read or written. `None` if it was not there.
    base: Option<String>,
    /// The document's state that the file has, if it has any, and the one that the draft has.
    saved: Option<u64>,
    drafted: u64,
    keep: Keep,
    /// The state at the last frame, seconds since it changed, and seconds since the draft fell behind.
    waiting: (u64, f32, f32),
    /// With the models' files that it covers.
    watch: Option<(Watch, Vec<String>)>,
}

impl File {
    /// `name` is a file, a built-in id, or a .toml file that is yet to be made.
    pub fn open(name: Option<&Path>, home: &Home) -> Result<(Self, Document), Error> {
        let built_in =
            name.filter(|name| store::level_file(name).is_none()).and_then(|name| level::built_in(name.to_str()?));
        let path = name.filter(|_| built_in.is_none()).map(drafts::in_full);
        let base = path.as_deref().map(drafts::read_text).transpose()?.flatten();
        if let Some(name) =
            name.filter(|name| base.is_none() && built_in.is_none() && !store::has_extension(name, &["toml"]))
        {
            return Err(Error::NoLevel(name.to_owned()));
        }
        let shown = name.and_then(Path::file_name).map_or("untitled".into(), |name| name.to_string_lossy());
        let files = path.as_deref().map_or_else(|| Arc::new(|_: &str| None) as _, drafts::files_beside);
        let document = Document::open(&shown, base.as_deref().or(built_in).unwrap_or(STARTER), files)?;
        let source = built_in.and(name).map(Path::to_owned);
        let keep = Keep::new(home);
        let file = Self {
            path,
            alert: None,
            source,
            base,
            saved: Some(0),
            drafted: 0,
            keep,
            waiting: (0, 0.0, 0.0),
            watch: None,
        };
        Ok((file, document))
    }

    fn origin(&self) -> Option<PathBuf> {
        self.path.clone().or(self.source.clone())
    }

    /// Takes up the newest work on this level that was left unsaved.
    pub fn recover(&mut self, document: &mut Document, home: &Home) {
        let found = drafts::abandoned(home).into_iter().find(|(_, unsaved)| unsaved.origin == self.origin());
        found.into_iter().for_each(|(keep, unsaved)| self.adopt(document, keep, unsaved));
    }

    /// The work becomes a step, so that undo shows the level without it.
    pub fn adopt(&mut self, document: &mut Document, keep: Keep, unsaved: Unsaved) {
        if document.replace(&unsaved.text).is_ok() {
            document.commit();
            let is_stale = self.base.is_some() && unsaved.base != self.base;
            self.alert = Some(if is_stale { Alert::Conflict } else { Alert::Recovered });
            (self.keep, self.drafted, self.base) = (keep, document.state(), unsaved.base);
        }
    }

    pub fn is_unsaved(&self, document: &Document) -> bool {
        self.saved != Some(document.state())
    }

    /// Each frame: follows the file, and keeps the draft up.
    pub fn tend(&mut self, document: &mut Document, dt: f32, notices: &mut Notices) {
        let (state, (last, quiet, behind)) = (document.state(), self.waiting);
        self.waiting = (
            state,
            if state == last { quiet + dt } else { 0.0 },
            if state == self.drafted { 0.0 } else { behind + dt },
        );
        if self.waiting.1 >= QUIET || self.waiting.2 >= LONGEST_WAIT {
            self.write_draft(document, notices);
        }
        let Some(path) = self.path.clone().filter(|_| !document.is_mid_gesture()) else { return };
        let changed = self.watch.as_mut().is_some_and(|(watch, _)| watch.changed());
        if self.watch.as_ref().is_none_or(|(_, covered)| !covered.iter().eq(document.model_files())) {
            let files = document.model_files().map(|name| (name.clone(), Vec::new())).collect();
            let level =
                Level { source: Arc::new(Source { files, ..Source::default() }), ..Level::clone(document.level()) };
            self.watch = Watch::new(&path, &level).ok().map(|watch| (watch, document.model_files().cloned().collect()));
        }
        if !changed {
            return;
        }
        if document.reload_models(None) {
            notices.tell("Models reloaded");
        }
        match drafts::read_text(&path) {
            Ok(text) if text == self.base => _ = self.alert.take_if(|alert| *alert != Alert::Recovered),
            // It has been deleted, so this is the only copy.
            Ok(None) => (self.base, self.saved, self.drafted) = (None, None, u64::MAX),
            _ if self.is_unsaved(document) => self.alert = Some(Alert::Conflict),
            _ => self.reload(document, notices),
        }
    }

    /// Takes the file's text. What the document held is one undo away.
    pub fn reload(&mut self, document: &mut Document, notices: &mut Notices) {
        let Some(path) = &self.path else { return };
        document.commit();
        let loaded = drafts::read_text(path).and_then(|text| {
            document.replace(text.as_deref().unwrap_or_default())?;
            Ok(text)
        });
        match loaded {
            Ok(text) => {
                document.commit();
                (self.base, self.saved, self.alert) = (text, Some(document.state()), None);
                notices.tell("Level reloaded");
            }
            Err(error) => self.alert = Some(Alert::Broken(error.to_string())),
        }
    }

    pub fn write_draft(&mut self, document: &Document, notices: &mut Notices) {
        if std::mem::replace(&mut self.drafted, document.state()) == document.state() {
            return;
        }
        if !self.is_unsaved(document) {
            return self.keep.clear();
        }
        let (name, text) = (document.level().name.clone(), document.text());
        let unsaved =
            Unsaved { origin: self.origin(), base: self.base.clone(), name, text, written_ms: store::now_ms() };
        if let Err(error) = self.keep.write(&unsaved) {
            notices.warn(format_args!("Unsaved work is not being kept, so save often: {error}"));
        }
    }

    /// Saves, unless the file has changed since it was read. Then the designer is asked.
    pub fn save(&mut self, document: &mut Document, notices: &mut Notices) {
        let Some(path) = self.path.clone() else { return };
        match drafts::read_text(&path) {
            Ok(text) if text.is_none() || text == self.base => _ = self.save_as(&path, document, notices),
            _ => self.alert = Some(Alert::Conflict),
        }
    }

    /// Replaces whatever is there. Returns whether it could.
    pub fn save_as(&mut self, path: &Path, document: &mut Document, notices: &mut Notices) -> bool {
        document.commit();
        let (path, text) = (drafts::in_full(path), document.text());
        if let Err(error) = store::save(&path, text.as_bytes()) {
            notices.warn(error);
            return false;
        }
        notices.tell(format_args!("Saved {}", path.file_name().unwrap_or_default().display()));
        if let Err(excess) = limits::check_text(&text) {
            notices.warn(format_args!("It is too large to open again: {excess}"));
        }
        if self.path.as_ref() != Some(&path) {
            document.reload_models(Some(drafts::files_beside(&path)));
        }
        self.keep.clear();
        (self.path, self.base, self.alert, self.watch) = (Some(path), Some(text), None, None);
        (self.saved, self.drafted) = (Some(document.state()), document.state());
        true
    }

    /// Leaves unsaved work where the next editor will find it.
    pub fn close(&mut self, document: &mut Document, notices: &mut Notices) {
        document.commit();
        self.write_draft(document, notices);
        self.keep.release();
    }
}
