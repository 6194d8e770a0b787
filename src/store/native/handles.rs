//! Files that stay open: locks, and a file that grows.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use crate::store::folder_of;

/// Tells this copy of the game from any other that is running.
pub fn process_id() -> u32 {
    std::process::id()
}

/// Held until it is dropped, or its process ends.
pub struct Lock {
    _file: File,
}

impl Lock {
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let file = Self::open(path)?;
        file.lock().map(|()| Self { _file: file })
    }

    /// Fails if it is held.
    pub fn take(path: &Path) -> io::Result<Self> {
        let file = Self::open(path)?;
        file.try_lock()?;
        Ok(Self { _file: file })
    }

    fn open(path: &Path) -> io::Result<File> {
        fs::create_dir_all(folder_of(path))?;
        File::create(path)
    }
}

pub struct Growing(File);

impl Growing {
    /// `None` if there is such a file already.
    pub fn create(path: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder_of(path))?;
        match File::create_new(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(None),
            other => other.map(|file| Some(Self(file))),
        }
    }

    /// `length` is how much has been written whole so far.
    pub fn append(&mut self, length: usize, bytes: &[u8]) -> io::Result<()> {
        self.0.seek(SeekFrom::Start(length as u64))?;
        self.0.write_all(bytes)
    }
}
