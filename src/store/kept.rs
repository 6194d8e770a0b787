//! Small versioned files that the game keeps for the player: settings and progress.

use std::io::ErrorKind;
use std::marker::PhantomData;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::{self, Lock};
use super::{Error, now_ms, read, save};

const MAX_BYTES: usize = 1 << 20;

/// What can be kept. Its file is TOML, with a `version` beside its own keys.
pub trait Keepsake: Default + Serialize + DeserializeOwned {
    /// The file's name, without `.toml`.
    const NAME: &str;
    const VERSION: i64;
}

/// The file of one keepsake. Nothing that it cannot read is ever written over.
pub struct Kept<T> {
    path: PathBuf,
    kind: PhantomData<T>,
}

enum Unusable {
    Damaged(String),
    /// Another build, or another day, may read it, so it stays where it is.
    Closed(String),
}

impl<T: Keepsake> Kept<T> {
    pub(super) fn in_folder(folder: &std::path::Path) -> Self {
        Self { path: folder.join(format!("{}.toml", T::NAME)), kind: PhantomData }
    }

    /// What is kept, or else the default and why. A damaged file is moved aside.
    pub fn load(&self) -> (T, Option<String>) {
        match self.read().or_else(|trouble| self.set_aside(trouble)) {
            Ok(found) => found,
            Err(warning) => (T::default(), Some(warning)),
        }
    }

    /// Changes what is kept now, which another copy of the game may have changed since it was loaded. Returns
    /// anything that the player should be told.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> Result<Option<String>, String> {
        let _turn = self.lock().map_err(|error| format!("Your {} cannot be saved: {error}", T::NAME))?;
        let (mut value, warning) = self.read().or_else(|trouble| self.set_aside(trouble))?;
        change(&mut value);
        let text = format!("version = {}\n{}", T::VERSION, toml::to_string(&value).map_err(|error| error.to_string())?);
        save(&self.path, text.as_bytes()).map_err(|error| format!("Your {} cannot be saved: {error}", T::NAME))?;
        Ok(warning)
    }

    /// The lock is a file of its own, since saving replaces the other.
    fn lock(&self) -> Result<Lock, Error> {
        let path = self.path.with_extension("lock");
        Lock::wait_for(&path).map_err(Error::writing(&path))
    }

    fn read(&self) -> Result<(T, Option<String>), Unusable> {
        let bytes = match read(&self.path, MAX_BYTES) {
            Err(Error::Read { cause, .. })
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok((T::default(), None));
            }
            Err(error @ Error::TooLarge { .. }) => return Err(Unusable::Damaged(error.to_string())),
            other => other.map_err(|error| Unusable::Closed(error.to_string()))?,
        };
        let damaged = |error: toml::de::Error| {
            let line =
                1 + bytes.iter().take(error.span().map_or(0, |span| span.start)).filter(|&&byte| byte == b'\n').count();
            Unusable::Damaged(format!("line {line}: {}", error.message()))
        };
        let table: toml::Table = toml::from_slice(&bytes).map_err(damaged)?;
        match table.get("version").and_then(toml::Value::as_integer) {
            None => Err(Unusable::Damaged("it has no version".to_owned())),
            Some(version) if version > T::VERSION => {
                Err(Unusable::Closed("it is from a newer Sarsen; upgrade".to_owned()))
            }
            Some(_) => Ok((toml::from_slice(&bytes).map_err(damaged)?, None)),
        }
    }

    fn set_aside(&self, trouble: Unusable) -> Result<(T, Option<String>), String> {
        let (name, path) = (T::NAME, self.path.display());
        let closed = |cause| format!("Your {name} in {path} cannot be used, and will not be changed: {cause}");
        match trouble {
            Unusable::Closed(cause) => Err(closed(cause)),
            Unusable::Damaged(cause) => {
                let aside = self.path.with_extension(format!("damaged-{}.toml", now_ms()));
                disk::rename(&self.path, &aside).map_err(|_| closed(cause.clone()))?;
                let warning =
                    format!("Your {name} file was damaged ({cause}). It has been set aside as {}", aside.display());
                Ok((T::default(), Some(warning)))
            }
        }
    }
}
