//! Files and folders. The modules before this one take and give bytes.
//!
//! `disk` is `native` or `browser`. They offer the same few operations, and the other files here use only those.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod drafts;
mod home;
mod journal;
mod kept;
mod levels;
#[cfg(not(target_arch = "wasm32"))]
mod native;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(target_arch = "wasm32")]
use self::browser as disk;
pub use self::disk::*;
pub use self::home::{Entry, Home, KEPT_BYTES, local_time, now_ms};
pub use self::journal::Journal;
pub use self::kept::{Keepsake, Kept};
pub use self::levels::{level_file, load_level, load_model};
#[cfg(not(target_arch = "wasm32"))]
use self::native as disk;
use crate::level::Problems;
use crate::replay::{self, Recording};

/// Files are in a browser's storage, where the player cannot see them, and there is no program to quit.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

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
    Watch { path: PathBuf, cause: String },
}

impl Error {
    fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Read { path: path.to_owned(), cause }
    }

    fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause }
    }
}

pub fn open_recording(path: &Path) -> Result<Arc<Recording>, Error> {
    Recording::open(read(path, replay::MAX_BYTES)?).map_err(|cause| Error::Recording { path: path.to_owned(), cause })
}

/// In any letter case.
pub fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|own| any_of.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
