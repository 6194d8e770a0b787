//! The computer's own file system.

mod folders;
mod handles;
mod watch;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub(super) use self::folders::{exists, files_in, files_under, home_folder, inside, is_file, remove, rename};
pub use self::folders::{find_recordings, in_full, is_same_file};
pub(super) use self::handles::{Growing, Lock, process_id};
pub use self::watch::Watch;
use super::{Error, STANDARD, folder_of};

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

/// Only a browser has files that the player cannot reach already.
pub fn download(_name: &Path, _bytes: &[u8]) {}

/// Only a browser needs to be handed files.
pub fn choose_files() {}

/// The most memory that this process has held, where the system tells.
pub fn peak_memory_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}
