//! Small versioned files that the game keeps for the player: settings and progress.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::ErrorKind;
use std::marker::PhantomData;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Spanned, Table, Value};

use super::disk::{self, Lock};
use super::{Error, now_ms, read, save};

const MAX_BYTES: usize = 1 << 20;

/// What can be kept. Its file is TOML, with a `version` beside its own keys. Each of those has a default, and text at the
/// top level is a word in lower case.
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

/// All that could be read, and the first thing that could not.
type Salvage<T> = (T, Option<String>);

impl<T: Keepsake> Kept<T> {
    pub(super) fn in_folder(folder: &std::path::Path) -> Self {
        Self { path: folder.join(format!("{}.toml", T::NAME)), kind: PhantomData }
    }

    /// What is kept, with the default for whatever cannot be read, and anything that the player should be told.
    pub fn load(&self) -> (T, Option<String>) {
        match self.read() {
            Ok((value, None)) => (value, None),
            Ok((value, Some(_))) => (value, self.update(|_| {}).unwrap_or_else(Some)),
            Err(warning) => (T::default(), Some(warning)),
        }
    }

    /// Changes what is kept now, which another copy of the game may have changed since it was loaded. A damaged file
    /// is moved aside first. Returns anything that the player should be told.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> Result<Option<String>, String> {
        let _turn = self.lock().map_err(|error| format!("Your {} cannot be saved: {error}", T::NAME))?;
        let (mut value, damage) = self.read()?;
        let warning = damage.map(|cause| self.set_aside(&cause)).transpose()?;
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

    /// Fails for a file that another build, or another day, may read. Such a file stays where it is.
    fn read(&self) -> Result<Salvage<T>, String> {
        let bytes = match read(&self.path, MAX_BYTES) {
            Err(Error::Read { cause, .. })
                if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok((T::default(), None));
            }
            Err(error @ Error::TooLarge { .. }) => return Ok((T::default(), Some(error.to_string()))),
            other => other.map_err(|error| self.closed(error))?,
        };
        let at = |offset: usize, cause: &str| {
            format!("line {}: {cause}", 1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count())
        };
        let pairs: BTreeMap<Spanned<String>, Value> = match toml::from_slice(&bytes) {
            Ok(pairs) => pairs,
            Err(error) => {
                return Ok((T::default(), Some(at(error.span().map_or(0, |span| span.start), error.message()))));
            }
        };
        let (mut sound, mut damage) = (Table::new(), None);
        for (key, value) in pairs {
            match (key.get_ref().to_lowercase(), tidy(value)) {
                (name, Value::Integer(version)) if name == "version" && version > T::VERSION => {
                    return Err(self.closed("it is from a newer Sarsen; upgrade"));
                }
                (name, Value::Integer(_)) if name == "version" => {}
                (name, value) => match try_key::<T>(&name, &value) {
                    Ok(()) => _ = sound.insert(name, value),
                    Err(cause) => damage = damage.or(Some(at(key.span().start, &cause))),
                },
            }
        }
        Ok((sound.try_into().map_err(|error| self.closed(error))?, damage))
    }

    fn set_aside(&self, cause: &str) -> Result<String, String> {
        let aside = self.path.with_extension(format!("damaged-{}.toml", now_ms()));
        disk::rename(&self.path, &aside).map_err(|_| self.closed(cause))?;
        let (name, aside) = (T::NAME, aside.display());
        Ok(format!("Your {name} file was damaged ({cause}). What could be read is in use, and the file is now {aside}"))
    }

    fn closed(&self, cause: impl Display) -> String {
        format!("Your {} in {} cannot be used, and will not be changed: {cause}", T::NAME, self.path.display())
    }
}

/// A value as people type it: a word in any letter case, or a whole number with a point.
fn tidy(value: Value) -> Value {
    match value {
        Value::String(word) => word.to_lowercase().into(),
        Value::Float(number) if number.fract() == 0.0 => (number as i64).into(),
        other => other,
    }
}

/// serde passes over a key that it does not know, so a key counts only if it comes back out.
fn try_key<T: Keepsake>(key: &str, value: &Value) -> Result<(), String> {
    let alone = Table::from_iter([(key.to_owned(), value.clone())]);
    let read: T = alone.try_into().map_err(|error| format!("`{key}`: {}", error.message()))?;
    let is_known = Table::try_from(read).is_ok_and(|written| written.contains_key(key));
    if is_known { Ok(()) } else { Err(format!("there is no key `{key}`")) }
}
