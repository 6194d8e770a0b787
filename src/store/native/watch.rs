//! Tells when a level's file, or a model beside it, may have changed.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::level::Level;
use crate::store::{Error, folder_of, has_extension};

/// Editors save in several steps, so a change counts once the folder has been quiet for this long.
const SETTLE: Duration = Duration::from_millis(100);
/// In a folder that is never quiet, it counts after this long.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Watch {
    _watcher: RecommendedWatcher,
    events: Receiver<()>,
    /// The first and the latest change that have not been told.
    stirred: Option<(Instant, Instant)>,
}

impl Watch {
    /// Watches folders and not files, since many editors save by replacing the file.
    pub fn new(path: &Path, level: &Level) -> Result<Self, Error> {
        let (sender, events) = channel();
        let failed = |cause: notify::Error| Error::Watch { path: path.to_owned(), cause: cause.to_string() };
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Reading the level raises events too, and so does a recording that grows in the same folder.
            let matters = |path: &std::path::PathBuf| !has_extension(path, &[crate::replay::EXTENSION]);
            if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(matters)) {
                _ = sender.send(());
            }
        })
        .map_err(failed)?;
        let parts = level.source.files.keys().map(|name| folder_of(path).join(name));
        for file in parts.chain([path.to_owned()]).filter_map(|file| file.canonicalize().ok()) {
            watcher.watch(folder_of(&file), RecursiveMode::NonRecursive).map_err(failed)?;
        }
        Ok(Self { _watcher: watcher, events, stirred: None })
    }

    /// True once after each burst of changes.
    pub fn changed(&mut self) -> bool {
        if self.events.try_iter().count() > 0 {
            let now = Instant::now();
            self.stirred = Some((self.stirred.map_or(now, |(first, _)| first), now));
        }
        self.stirred.take_if(|(first, latest)| latest.elapsed() >= SETTLE || first.elapsed() >= PATIENCE).is_some()
    }
}
