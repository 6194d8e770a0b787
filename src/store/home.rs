//! The user's data folder: settings, progress, their own levels, every run's recording, and the best on each level.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::disk::Lock;
use super::{Error, Journal, Keepsake, Kept, disk, has_extension, open_recording, save};
use crate::level::Level;
use crate::replay::{self, EXTENSION, Ending, Outcome, Recording};

/// How much of ordinary recordings is kept: about two days of play.
pub const KEPT_BYTES: u64 = 200 << 20;
/// The most of a level's name that goes into a file's.
const NAME_CHARS: usize = 40;

#[derive(Clone, Debug)]
pub struct Home {
    pub(super) folder: PathBuf,
}

/// A file in a folder.
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub(super) bytes: u64,
    pub(super) modified: SystemTime,
}

pub fn now_ms() -> i64 {
    Timestamp::now().as_millisecond()
}

/// A date and a time of day to show. `None` for a recording that was made with no clock.
pub fn local_time(ms: i64) -> Option<String> {
    let time = Timestamp::from_millisecond(ms).ok().filter(|_| ms > 0)?;
    Some(time.to_zoned(TimeZone::system()).strftime("%-d %b %Y, %H:%M").to_string())
}

impl Home {
    /// `SARSEN_HOME`, or else the platform's folder for such data.
    pub fn find() -> Self {
        Self::at(disk::home_folder())
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    pub fn kept<T: Keepsake>(&self) -> Kept<T> {
        Kept::in_folder(&self.folder)
    }

    /// Where the player's own levels are looked for.
    pub fn levels_folder(&self) -> PathBuf {
        self.folder.join("levels")
    }

    /// Every level in that folder or under it, in order of name.
    pub fn own_levels(&self) -> Vec<PathBuf> {
        disk::files_under(&self.levels_folder()).into_iter().filter(|path| has_extension(path, &["toml"])).collect()
    }

    pub fn recordings_folder(&self) -> PathBuf {
        self.folder.join("recordings")
    }

    /// Where a run that starts now is recorded.
    pub fn journal(&self, level: &Level) -> Journal {
        let time = Timestamp::now().to_zoned(TimeZone::system()).strftime("%Y-%m-%d-%H%M%S");
        Journal::new(&self.recordings_folder(), format!("{time}-{}", slug(&level.name)))
    }

    /// The newest first.
    pub fn recordings(&self) -> Vec<Entry> {
        let mut entries = disk::files_in(&self.recordings_folder());
        entries.retain(|entry| has_extension(&entry.path, &[EXTENSION]));
        entries.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
        entries
    }

    /// The best run on exactly this level. An edit starts its records afresh.
    pub fn best(&self, level: &Level) -> Option<Arc<Recording>> {
        open_recording(&self.best_path(level)).ok()
    }

    /// Keeps a finished recording as its level's best, if it is that and can set records. Returns whether it did.
    pub fn offer_best(&self, recording: &Arc<Recording>) -> Result<bool, Error> {
        if !recording.header().can_set_records() {
            return Ok(false);
        }
        // Another copy of the game may be offering its own.
        let (path, lock) = (self.best_path(recording.level()), self.folder.join("best.lock"));
        let _turn = Lock::wait_for(&lock).map_err(Error::writing(&lock))?;
        let standing = match open_recording(&path) {
            Err(newer @ Error::Recording { cause: replay::Error::Newer(_), .. }) => return Err(newer),
            best => best.map_or(Outcome::default(), |best| best.outcome()),
        };
        let better = recording.outcome().beats(&standing);
        if better {
            save(&path, recording.bytes())?;
        }
        Ok(better)
    }

    fn best_path(&self, level: &Level) -> PathBuf {
        let name = format!("{}-{:016x}.{EXTENSION}", slug(&level.name), level.source.fingerprint());
        self.folder.join("best").join(name)
    }

    /// Once the recordings pass `limit` bytes, removes the oldest ordinary ones until those take three quarters of that.
    /// It opens every recording, and the room that it leaves makes that rare. Returns how many went.
    pub fn prune(&self, limit: u64) -> usize {
        let entries = self.recordings();
        if entries.iter().map(|entry| entry.bytes).sum::<u64>() <= limit {
            return 0;
        }
        let mut total = 0;
        let past_limit = entries.iter().filter(|entry| self.is_ordinary(&entry.path)).filter(|entry| {
            total += entry.bytes;
            total > limit - limit / 4
        });
        past_limit.filter(|entry| disk::remove(&entry.path).is_ok()).count()
    }

    /// Prunes on a thread of its own, since that may open every recording.
    pub fn prune_in_background(&self) {
        let home = self.clone();
        std::thread::spawn(move || home.prune(KEPT_BYTES));
    }

    /// Not marked, cut out by hand, a best run, from a crash, or something that this build cannot read.
    fn is_ordinary(&self, path: &Path) -> bool {
        open_recording(path).is_ok_and(|recording| {
            let is_best = || self.best(recording.level()).is_some_and(|best| best.header() == recording.header());
            recording.ending() == Ending::Closed
                && recording.notes().is_empty()
                && !recording.header().excerpt
                && !is_best()
        })
    }
}

/// A level's name as part of a file's: only letters, digits and hyphens, whatever the level says.
pub(super) fn slug(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(NAME_CHARS).collect();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "level".to_owned() } else { words.join("-") }
}
