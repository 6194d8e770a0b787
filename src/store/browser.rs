//! A browser's storage, as files. web/files.js holds them in memory and writes each change behind, so nothing here
//! waits, and a write that fails is told later through [`take_trouble`].

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use super::{Entry, Error};
use crate::level::Level;

mod js {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./files.js")]
    extern "C" {
        pub fn paths() -> Vec<String>;
        pub fn size(path: &str) -> Option<usize>;
        pub fn modified(path: &str) -> f64;
        pub fn read(path: &str) -> Vec<u8>;
        /// The file is cut or made to be `at` bytes long, and these follow.
        pub fn write(path: &str, at: usize, bytes: &[u8]);
        pub fn remove(path: &str);
        pub fn lock(path: &str) -> bool;
        pub fn unlock(path: &str);
        pub fn download(name: &str, bytes: &[u8]);
        /// Why changes are not being kept, once each time that starts.
        #[wasm_bindgen(js_name = takeTrouble)]
        pub fn take_trouble() -> Option<String>;
        #[wasm_bindgen(js_name = tabId)]
        pub fn tab_id() -> u32;
    }

    #[wasm_bindgen(raw_module = "./page.js")]
    extern "C" {
        /// Asks the player for files, which then arrive as if they had been dropped.
        #[wasm_bindgen(js_name = chooseFiles)]
        pub fn choose_files();
    }
}

pub(super) use self::js::tab_id as process_id;
pub use self::js::{choose_files, take_trouble};

fn key(path: &Path) -> String {
    in_full(path).to_string_lossy().into_owned()
}

pub(super) fn home_folder() -> PathBuf {
    "/".into()
}

/// The same path from anywhere. A bare name is among the player's levels, where the lists will find it.
pub fn in_full(path: &Path) -> PathBuf {
    let mut full = super::Home::find().levels_folder();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = full.pop(),
            Component::CurDir => {}
            other => full.push(other),
        }
    }
    full
}

pub(super) use self::is_file as exists;

pub(super) fn is_file(path: &Path) -> bool {
    js::size(&key(path)).is_some()
}

/// All of a file, unless that is more than `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    match js::size(&key(path)) {
        None => Err(Error::reading(path)(ErrorKind::NotFound.into())),
        Some(size) if size > limit => Err(Error::TooLarge { path: path.to_owned(), limit }),
        Some(_) => Ok(js::read(&key(path))),
    }
}

/// Writes a whole file or leaves the old one as it was.
pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    js::write(&key(path), 0, bytes);
    Ok(())
}

/// Hands the player a file, under the last part of `name`.
pub fn download(name: &Path, bytes: &[u8]) {
    js::download(&name.file_name().unwrap_or_default().to_string_lossy(), bytes);
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    is_file(path).then(|| js::remove(&key(path))).ok_or(ErrorKind::NotFound.into())
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    js::write(&key(to), 0, &read(from, usize::MAX).map_err(io::Error::other)?);
    remove(from)
}

/// At any depth, in order of name.
pub(super) fn files_under(folder: &Path) -> Vec<PathBuf> {
    let folder = in_full(folder);
    let mut found: Vec<_> = js::paths().into_iter().map(PathBuf::from).collect();
    found.retain(|path| path.starts_with(&folder));
    found.sort();
    found
}

pub(super) fn files_in(folder: &Path) -> Vec<Entry> {
    let folder = in_full(folder);
    let entry = |path: PathBuf| {
        let modified = UNIX_EPOCH + Duration::from_millis(js::modified(&key(&path)) as u64);
        Some(Entry { bytes: js::size(&key(&path))? as u64, modified, path })
    };
    files_under(&folder).into_iter().filter(|path| path.parent() == Some(&folder)).filter_map(entry).collect()
}

/// The file of this name in the folder. Dropped files arrive without their own folders, so those are left out.
pub(super) fn inside(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(Path::new(name).file_name()?)).filter(|file| is_file(file))
}

/// Held until it is dropped, or its tab closes.
pub(super) struct Lock(Option<String>);

impl Lock {
    /// A tab cannot wait. Nor need it: only the one in front changes anything, and the others hear of it at once.
    pub fn wait_for(_: &Path) -> io::Result<Self> {
        Ok(Self(None))
    }

    /// Fails if it is held.
    pub fn take(path: &Path) -> io::Result<Self> {
        js::lock(&key(path)).then(|| Self(Some(key(path)))).ok_or(ErrorKind::WouldBlock.into())
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.0.iter().for_each(|key| js::unlock(key));
    }
}

pub(super) struct Growing(String);

impl Growing {
    /// `None` if there is such a file already.
    pub fn create(path: &Path) -> io::Result<Option<Self>> {
        Ok((!is_file(path)).then(|| Self(key(path))).inspect(|new| js::write(&new.0, 0, &[])))
    }

    /// `length` is how much has been written so far.
    pub fn append(&mut self, length: usize, bytes: &[u8]) -> io::Result<()> {
        js::write(&self.0, length, bytes);
        Ok(())
    }
}

/// No other program changes these files.
pub struct Watch;

impl Watch {
    pub fn new(_: &Path, _: &Level) -> Result<Self, Error> {
        Ok(Self)
    }

    pub fn changed(&mut self) -> bool {
        false
    }
}
