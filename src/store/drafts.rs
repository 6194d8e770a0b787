//! The editor's own files: unsaved work, kept so that it survives a kill, and the designer's levels and prefabs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::disk::{self, Lock};
use super::home::slug;
pub use super::in_full;
use super::levels::read_beside;
use super::{Error, Home, has_extension, read, save};
use crate::edit::Files;
use crate::level::limits;

/// A draft holds two texts, and JSON can spell a byte with six.
const DRAFT_BYTES: usize = 13 * limits::TEXT_BYTES;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    /// The level's file, in full, or the built-in id that it began as.
    pub origin: Option<PathBuf>,
    /// What that file held when the editor last read or wrote it.
    pub base: Option<String>,
    pub name: String,
    pub text: String,
    pub written_ms: i64,
}

/// The place of one editor's unsaved work. No other editor takes it up until this is dropped, or its process ends.
pub struct Keep {
    path: PathBuf,
    lock: Option<Lock>,
}

pub fn prefabs_folder(home: &Home) -> PathBuf {
    home.folder.join("prefabs")
}

/// A name as a file's: only letters, digits and hyphens, whatever was typed.
pub fn file_named(folder: &Path, name: &str) -> PathBuf {
    folder.join(slug(name) + ".toml")
}

/// In order of name.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = disk::files_in(folder).into_iter().map(|entry| entry.path);
    let mut found: Vec<_> = all.filter(|path| has_extension(path, &[extension])).collect();
    found.sort();
    found
}

/// A level's or a prefab's text. `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>, Error> {
    if !disk::exists(path) {
        return Ok(None);
    }
    let not_text = |_| std::io::Error::other("it is not UTF-8 text; save it as UTF-8");
    String::from_utf8(read(path, limits::TEXT_BYTES)?).map(Some).map_err(not_text).map_err(Error::reading(path))
}

/// The models that lie beside a level.
pub fn files_beside(level: &Path) -> Files {
    let level = level.to_owned();
    Arc::new(move |name| read_beside(&level, name))
}

/// The work that no running editor holds, the newest first.
pub fn abandoned(home: &Home) -> Vec<(Keep, Unsaved)> {
    let take = |path: PathBuf| {
        let mut keep = Keep { path, lock: None };
        keep.hold().ok()?;
        let unsaved: Unsaved = serde_json::from_slice(&read(&keep.path, DRAFT_BYTES).ok()?).ok()?;
        Some((keep, unsaved))
    };
    let mut found: Vec<_> = files_in(&home.folder.join("drafts"), "json").into_iter().filter_map(take).collect();
    found.sort_by_key(|(_, unsaved)| std::cmp::Reverse(unsaved.written_ms));
    found
}

impl Keep {
    /// Nothing is made until the first write.
    pub fn new(home: &Home) -> Self {
        let name = format!("{}-{}.json", jiff::Timestamp::now().as_nanosecond(), disk::process_id());
        Self { path: home.folder.join("drafts").join(name), lock: None }
    }

    /// The lock is on a file of its own, since each write puts a new file in the draft's place.
    fn hold(&mut self) -> std::io::Result<()> {
        if self.lock.is_none() {
            self.lock = Some(Lock::take(&self.path.with_extension("lock"))?);
        }
        Ok(())
    }

    pub fn write(&mut self, unsaved: &Unsaved) -> Result<(), Error> {
        self.hold().map_err(Error::writing(&self.path))?;
        save(&self.path, &serde_json::to_vec(unsaved).map_err(|cause| Error::writing(&self.path)(cause.into()))?)
    }

    /// The work has been saved, or is not wanted.
    pub fn clear(&mut self) {
        if let Some(_held) = self.lock.take() {
            _ = disk::remove(&self.path);
            _ = disk::remove(&self.path.with_extension("lock"));
        }
    }

    /// Lets another editor take the work up.
    pub fn release(&mut self) {
        self.lock = None;
    }
}
