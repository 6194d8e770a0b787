//! From TOML and model files to a checked [`Level`].

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue, Deserializer};
use xxhash_rust::xxh3::Xxh3;

use super::models::Read;
use super::tidy::{Fault, tidy};
use super::{Level, Problem, Problems, VERSION, explain, limits, validate};

/// More problems than this are only counted.
const MOST_PROBLEMS: usize = 100;

/// All that a level was loaded from, so that it can be loaded again anywhere.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// What messages call it: a file's name or a built-in id.
    pub file: String,
    pub text: String,
    /// Every model, buffer and picture that it used, built-in ones too, by the name that the level gave.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Source {
    pub fn load(&self) -> Result<Level, Problems> {
        Level::load(&self.file, &self.text, &mut |name| self.files.get(name).cloned())
    }

    /// The same for two copies of a level, whatever their names and line endings.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for line in self.text.trim_start_matches('\u{feff}').lines() {
            hasher.update(line.as_bytes());
            hasher.update(b"\n");
        }
        self.files.values().for_each(|bytes| hasher.update(bytes));
        hasher.digest()
    }
}

impl Level {
    /// Loads a level that uses no files of its own.
    pub fn parse(file: &str, text: &str) -> Result<Self, Problems> {
        Self::load(file, text, &mut |_| None)
    }

    pub fn load(file: &str, text: &str, read: Read) -> Result<Self, Problems> {
        let mut level = Self::unchecked(file, text)?;
        let mut source = Source { file: file.to_owned(), text: text.to_owned(), files: BTreeMap::new() };
        let mut found = level.load_models(&mut source.files, read);
        found.extend(level.problems());
        if found.is_empty() {
            level.source = Arc::new(source);
            return Ok(level);
        }
        let document = DeValue::Table(read_document(text).map_err(|faults| unreadable(file, text, faults))?);
        let located = found.into_iter().map(|(path, message)| ((locate(&document, &path), message), path));
        Err(refuse(file, text, located.collect()))
    }

    /// A level that is well typed and no more, with no models: it can be edited, but not played.
    pub fn unchecked(file: &str, text: &str) -> Result<Self, Problems> {
        let typed = |document| deserialize(document).map_err(|fault| vec![fault]);
        read_document(text).and_then(typed).map_err(|faults| unreadable(file, text, faults))
    }

    /// What stops it from being played, but for missing models: each a dotted path and a message.
    pub fn problems(&self) -> Vec<(String, String)> {
        validate::problems(self)
    }
}

/// Reads one table of a level, such as a prop, from TOML that holds only its keys.
pub fn read_part<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut table = DeTable::parse(text).map_err(|error| error.message().to_owned())?.into_inner();
    let mut faults = Vec::new();
    tidy(&mut table, &mut faults);
    faults.pop().map_or_else(|| deserialize(table), Err).map_err(|(_, message)| message)
}

fn deserialize<T: DeserializeOwned>(table: DeTable) -> Result<T, Fault> {
    T::deserialize(Deserializer::from(toml::Spanned::new(0..0, table)))
        .map_err(|error| (offset_of(&error), explain::mistyped(error.message())))
}

/// Each fault comes with its dotted path.
fn refuse(file: &str, text: &str, faults: Vec<(Fault, String)>) -> Problems {
    let ends: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let line = |offset| ends.partition_point(|&end| end < offset) + 1;
    let problem = |((offset, message), path)| Problem { line: line(offset), path, message };
    let mut list: Vec<_> = faults.into_iter().map(problem).collect();
    list.sort_by_key(|problem| problem.line);
    if list.len() > MOST_PROBLEMS + 1 {
        let message = format!("there are {} more problems from here on", list.len() - MOST_PROBLEMS);
        list.truncate(MOST_PROBLEMS + 1);
        list[MOST_PROBLEMS].message = message;
    }
    Problems { file: file.to_owned(), list }
}

fn unreadable(file: &str, text: &str, faults: Vec<Fault>) -> Problems {
    refuse(file, text, faults.into_iter().map(|fault| (fault, String::new())).collect())
}

fn read_document(text: &str) -> Result<DeTable<'_>, Vec<Fault>> {
    limits::check_text(text).map_err(|message| vec![(0, message)])?;
    let not_toml =
        |error: toml::de::Error| vec![(offset_of(&error), explain::not_toml(error.message(), text, offset_of(&error)))];
    let mut document = DeTable::parse(text).map_err(not_toml)?.into_inner();
    let mut faults = Vec::new();
    tidy(&mut document, &mut faults);
    // Before serde, which would stop at a newer format's keys and blame them.
    match document.get("version") {
        None => faults.push((0, format!("the level has no version; start it with `version = {VERSION}`"))),
        Some(version) => {
            let number = version.get_ref().as_integer().and_then(|whole| whole.as_str().parse::<u32>().ok());
            if let Some(newer) = number.filter(|&number| number > VERSION) {
                let message =
                    format!("this level is version {newer} and this game reads up to {VERSION}; upgrade Sarsen");
                return Err(vec![(version.span().start, message)]);
            }
        }
    }
    if faults.is_empty() { Ok(document) } else { Err(faults) }
}

fn offset_of(error: &toml::de::Error) -> usize {
    error.span().map_or(0, |span| span.start)
}

/// The offset of a dotted path, or of as much of it as the document has.
fn locate(document: &DeValue, path: &str) -> usize {
    let (mut value, mut offset) = (document, 0);
    for part in path.split('.') {
        let Some(next) = part.parse::<usize>().map_or_else(|_| value.get(part), |index| value.get(index)) else {
            break;
        };
        (value, offset) = (next.get_ref(), next.span().start);
    }
    offset
}
