//! Finding, listing and naming files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::replay;
use crate::store::{Entry, Error, has_extension};

/// `SARSEN_HOME`, or else the platform's folder for such data.
pub fn home_folder() -> PathBuf {
    let chosen = std::env::var_os("SARSEN_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || directories::ProjectDirs::from("", "", "Sarsen").map(|dirs| dirs.data_dir().to_owned());
    chosen.or_else(usual).unwrap_or_else(|| ".sarsen".into())
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Anything that can be read as one, such as a pipe.
pub fn is_file(path: &Path) -> bool {
    path.exists() && !path.is_dir()
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// In no order.
pub fn files_in(folder: &Path) -> Vec<Entry> {
    let entry = |found: fs::DirEntry| {
        let about = found.path().metadata().ok().filter(fs::Metadata::is_file)?;
        Some(Entry { path: found.path(), bytes: about.len(), modified: about.modified().ok()? })
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(entry).collect()
}

/// At any depth, in order of name.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let found = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    found.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// The file of this name, unless the name or a link leads out of the folder.
pub fn inside(folder: &Path, name: &str) -> Option<PathBuf> {
    let folder = folder.canonicalize().ok()?;
    folder.join(name).canonicalize().ok().filter(|file| file.starts_with(&folder) && file.is_file())
}

/// The same path from anywhere, whether or not its file exists yet.
pub fn in_full(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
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
