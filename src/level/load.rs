//! From TOML and model files to a checked [`Level`].

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::de::{DeTable, DeValue, Deserializer};

use super::tidy::{Fault, tidy};
use super::{Level, Problem, Problems, VERSION, limits, validate};
use crate::model::{self, Model};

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
}

/// Gives the bytes of a file, by a path that is relative to the level's folder and never leaves it.
type Read<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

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

    /// Those of its problems that make it too large even to draw.
    pub fn excesses(&self) -> Vec<(String, String)> {
        validate::excesses(self)
    }

    /// Returns the path and message of each model that cannot be had.
    fn load_models(&mut self, files: &mut BTreeMap<String, Vec<u8>>, read: Read) -> Vec<(String, String)> {
        let stones = self.stones.iter().enumerate().map(|(i, stone)| ("stone", i, &stone.model));
        let props = self.props.iter().enumerate().map(|(i, prop)| ("prop", i, &prop.model));
        let mut tried = BTreeMap::new();
        let mut problems = Vec::new();
        for (kind, index, name) in stones.chain(props) {
            let Some(name) = name.as_ref().filter(|name| !tried.contains_key(name)) else { continue };
            let model = match tried.len() {
                limits::MODELS.. => Err(format!("a level can use {} different models; use fewer", limits::MODELS)),
                _ => load_model(name, files, read),
            };
            tried.insert(name, model.map_err(|message| problems.push((format!("{kind}.{index}.model"), message))));
        }
        self.models =
            tried.into_iter().filter_map(|(name, model)| Some((name.clone(), Arc::new(model.ok()?)))).collect();
        problems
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
        .map_err(|error| (offset_of(&error), explain(error.message())))
}

/// Each fault comes with its dotted path.
fn refuse(file: &str, text: &str, faults: Vec<(Fault, String)>) -> Problems {
    let ends: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let line = |offset| ends.partition_point(|&end| end < offset) + 1;
    let problem = |((offset, message), path)| Problem { line: line(offset), path, message };
    let mut list: Vec<_> = faults.into_iter().map(problem).collect();
    list.sort_by_key(|problem| problem.line);
    Problems { file: file.to_owned(), list }
}

fn unreadable(file: &str, text: &str, faults: Vec<Fault>) -> Problems {
    refuse(file, text, faults.into_iter().map(|fault| (fault, String::new())).collect())
}

/// The model that a level names. Each file that it takes is added to `files`.
pub fn load_model(name: &str, files: &mut BTreeMap<String, Vec<u8>>, read: Read) -> Result<Model, String> {
    let path = name.replace('\\', "/");
    if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
        return Err(format!("`{name}` is outside the level's folder; move it there and give its path from there"));
    }
    let mut fetch = |path: &str| {
        let bytes = read(path).or_else(|| model::built_in(&path.to_lowercase()).map(<[u8]>::to_vec))?;
        files.insert(path.to_owned(), bytes.clone());
        Some(bytes)
    };
    let bytes = fetch(&path).ok_or_else(|| {
        let known: Vec<_> = model::built_in_names().collect();
        format!("there is no model `{name}`; name a glTF file beside the level, or one of: {}", known.join(", "))
    })?;
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    Model::from_gltf(&bytes, &mut |part| fetch(&format!("{folder}{part}"))).map_err(|error| format!("{name}: {error}"))
}

fn read_document(text: &str) -> Result<DeTable<'_>, Vec<Fault>> {
    if text.len() > limits::TEXT_BYTES {
        return Err(vec![(0, format!("a level can be {} MB long; split it", limits::TEXT_BYTES >> 20))]);
    }
    let not_toml = |error: toml::de::Error| vec![(offset_of(&error), format!("this is not TOML: {}", error.message()))];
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

/// serde's message in a designer's words, with a remedy.
fn explain(message: &str) -> String {
    let quoted: Vec<_> = message.split('`').skip(1).step_by(2).collect();
    let unknown = |what: &str| {
        let (word, known) = quoted.split_first()?;
        let near = known.iter().min_by_key(|known| strsim::damerau_levenshtein(word, known));
        Some(match near.filter(|near| strsim::damerau_levenshtein(word, near) <= 1 + word.len() / 4) {
            Some(near) => format!("there is no {what} `{word}`; did you mean `{near}`?"),
            None => format!("there is no {what} `{word}` here; use one of: {}", known.join(", ")),
        })
    };
    let wrong = || {
        let (found, wanted) = message.split_once(", expected ")?;
        let wanted = match wanted {
            "f32" => "a number, with no quotes",
            "u8" | "u32" => "a whole number from 0 to 255, with no quotes",
            "a boolean" => "true or false",
            "a string" => "text in quotes",
            "a sequence" => "a list in [brackets], or each table under a [[double]] heading",
            table if table.starts_with("struct") => "a table, as in { key = value }",
            point if point.contains("matrix") => "three numbers, as in [x, y, z]",
            other => other,
        };
        Some(format!("{found}; write {wanted}"))
    };
    let reworded = match message {
        _ if message.starts_with("unknown field") => unknown("key"),
        _ if message.starts_with("unknown variant") => unknown("choice"),
        _ if message.starts_with("missing field") => quoted.first().map(|key| format!("`{key}` is missing; add it")),
        _ => wrong(),
    };
    reworded.unwrap_or_else(|| message.to_owned())
}
