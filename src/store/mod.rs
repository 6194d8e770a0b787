//! Files and folders. The modules before this one take and give bytes.

pub mod drafts;
mod home;
mod journal;
mod kept;
mod levels;
mod watch;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::home::{Entry, Home, KEPT_BYTES, local_time, now_ms};
pub use self::journal::Journal;
pub use self::kept::{Keepsake, Kept};
pub use self::levels::{level_file, load_level, load_model};
pub use self::watch::Watch;
use crate::level::Problems;
use crate::replay::{self, Recording};

/// In place of a path, this means standard input or output.
pub const STANDARD: &str = "-";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is over {} MB, the most that such a file can be", path.display(), limit >> 20)]
    TooLarge { path: PathBuf, limit: usize },
    #[error("there is no level `{}`; give a .toml file, or an id from `sarsen levels --all`", .0.display())]
    NoLevel(PathBuf),
    #[error(transparent)]
    Level(#[from] Problems),
    #[error("{}: {cause}", path.display())]
    Model { path: PathBuf, cause: crate::model::Error },
    #[error("{}: {cause}", path.display())]
    Recording { path: PathBuf, cause: replay::Error },
    #[error("there is no .sarsen recording in {}", .0.display())]
    NoRecordings(PathBuf),
    #[error("cannot watch {} for changes: {cause}", path.display())]
    Watch { path: PathBuf, cause: notify::Error },
}

impl Error {
    fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.to_owned(), cause }
    }

    fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause }
    }
}

/// All of a file, or of standard input, unless that is more than `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let too_large = || Error::TooLarge { path: path.to_owned(), limit };
    let (source, length): (Box<dyn Read>, u64) = if path == STANDARD {
        (Box::new(io::stdin()), 0)
    } else {
        let file = File::open(path).map_err(Error::reading(path))?;
        let length = file.metadata().map_err(Error::reading(path))?.len();
        (Box::new(file), length)
    };
    if length > limit as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(Error::reading(path))?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Writes a whole file or leaves the old one as it was. Missing folders are made.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if path == STANDARD {
        return io::stdout().write_all(bytes).map_err(Error::writing(path));
    }
    // A device or a pipe is written to, never replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes).map_err(Error::writing(path));
    }
    let draft = Draft::beside(path)?;
    fs::write(draft.path(), bytes).map_err(Error::writing(path))?;
    draft.keep()
}

/// A temporary file that takes another's place once it is whole, and is removed if it is dropped first.
pub struct Draft {
    file: tempfile::NamedTempFile,
    goal: PathBuf,
}

impl Draft {
    pub fn beside(path: &Path) -> Result<Self, Error> {
        // Through any link, so that the link stays one.
        let goal = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let make = || {
            fs::create_dir_all(folder_of(&goal))?;
            // Opened as any file is, since a temporary file's usual permissions would shut other users out.
            let file = tempfile::Builder::new().make_in(folder_of(&goal), |path| File::create_new(path))?;
            match goal.metadata().map(|old| old.permissions()) {
                Ok(old) if old.readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
                Ok(old) => file.as_file().set_permissions(old)?,
                Err(_) => {}
            }
            Ok(file)
        };
        Ok(Self { file: make().map_err(Error::writing(path))?, goal })
    }

    /// A file that is never meant to be kept.
    pub fn scratch() -> Result<Self, Error> {
        Self::beside(&std::env::temp_dir().join("sarsen-scratch"))
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn keep(self) -> Result<(), Error> {
        self.file.as_file().sync_all().map_err(Error::writing(&self.goal))?;
        self.file.persist(&self.goal).map(drop).map_err(|failure| Error::writing(&self.goal)(failure.error))
    }
}

pub fn open_recording(path: &Path) -> Result<Arc<Recording>, Error> {
    Recording::open(read(path, replay::MAX_BYTES)?).map_err(|cause| Error::Recording { path: path.to_owned(), cause })
}

/// Each path that is not a folder, and every recording at any depth in each that is, in order of name.
pub fn find_recordings(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let before = found.len();
        for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
            let entry = entry.map_err(|cause| Error::reading(path)(cause.into()))?.into_path();
            found.extend(Some(entry).filter(|entry| has_extension(entry, &[replay::EXTENSION]) && entry.is_file()));
        }
        if found.len() == before {
            return Err(Error::NoRecordings(path.clone()));
        }
    }
    Ok(found)
}

/// In any letter case.
pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|own| any_of.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The most memory that this process has held, where the system tells.
pub fn peak_memory_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
