//! A new file that keeps up with bytes that only grow: a recording as it is played.

use std::path::{Path, PathBuf};

use super::disk::{self, Growing};
use super::{Error, save};
use crate::replay::EXTENSION;

pub struct Journal {
    folder: PathBuf,
    stem: String,
    /// Made at the first write.
    open: Option<(PathBuf, Growing)>,
    written: usize,
}

impl Journal {
    /// The file will be `stem.sarsen`, or `stem-2.sarsen` and so on: it never replaces another.
    pub fn new(folder: &Path, stem: String) -> Self {
        Self { folder: folder.to_owned(), stem, open: None, written: 0 }
    }

    /// For a file beside another, whose name it adds to.
    pub fn beside(path: &Path, suffix: &str) -> Self {
        Self::new(super::folder_of(path), format!("{}{suffix}", path.file_stem().unwrap_or_default().to_string_lossy()))
    }

    /// Writes what is new in `bytes`. After a failure, such as a full disk, a later call makes up all that was missed.
    pub fn catch_up(&mut self, bytes: &[u8]) -> Result<&Path, Error> {
        let open = match self.open.take() {
            Some(open) => open,
            None => self.create()?,
        };
        let (path, file) = self.open.insert(open);
        if bytes.len() > self.written {
            file.append(self.written, &bytes[self.written..]).map_err(Error::writing(path))?;
            self.written = bytes.len();
        }
        Ok(path)
    }

    /// For bytes that are all there already: the file appears whole or not at all.
    pub fn write_whole(self, bytes: &[u8]) -> Result<PathBuf, Error> {
        let path = self.names().find(|path| !disk::exists(path)).expect("the numbers have no end");
        save(&path, bytes).map(|()| path)
    }

    fn create(&self) -> Result<(PathBuf, Growing), Error> {
        let create =
            |path: PathBuf| Ok(Growing::create(&path).map_err(Error::writing(&path))?.map(|file| (path, file)));
        self.names().find_map(|path| create(path).transpose()).expect("the numbers have no end")
    }

    fn names(&self) -> impl Iterator<Item = PathBuf> {
        let numbers = [String::new()].into_iter().chain((2_u64..).map(|count| format!("-{count}")));
        numbers.map(|number| self.folder.join(format!("{}{number}.{EXTENSION}", self.stem)))
    }
}
