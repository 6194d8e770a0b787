//! Levels from other programs: a Blender scene as glTF, or a Tiled map. docs/importing.md is the manual.
//!
//! A reader turns its file into a [`Draft`], a list of the level's tables. That is merged into the level as it stands,
//! against the last import's draft, so that only what changed in the other program changes in the level.

mod blender;
mod draft;
mod floor_plan;
mod footing;
mod marks;
mod merge;
mod pieces;
mod tiled_limits;
mod tiled_map;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::draft::Draft;
use super::{Document, Files, Id};
use crate::level::{self, Level, Problem};
use crate::model;

/// Gives the bytes of a file, by its path from some other file's folder.
pub type Read<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gltf,
    Tiled,
}

/// The file that is imported.
pub struct Original<'a> {
    pub format: Format,
    pub bytes: &'a [u8],
    pub read: Read<'a>,
}

/// The level that it goes into.
pub struct Destination<'a> {
    /// The file's name without its extension.
    pub stem: &'a str,
    /// `None` for a new level.
    pub text: Option<&'a str>,
    pub files: Files,
}

pub struct Imported {
    /// Checked. Its `source.text` is the file to save.
    pub level: Level,
    /// To be saved first, by their paths from the level's folder.
    pub files: BTreeMap<String, Vec<u8>>,
    /// A path and its bytes, to be saved last: what the next import compares with.
    pub record: (String, Vec<u8>),
    /// What the designer should know.
    pub notes: Vec<String>,
}

/// Each reads as the cause, then the remedy.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Model(#[from] model::Error),
    #[error("{0}")]
    Original(String),
    #[error("the level that is there cannot be read; correct it, or import to another file:\n{0}")]
    Destination(level::Problems),
    #[error("the level would have these problems, so nothing was written:\n{}", .0.join("\n"))]
    Problems(Vec<String>),
}

pub fn import(original: Original, Destination { stem, text, files }: Destination) -> Result<Imported, Error> {
    let mut draft = Draft::new(stem);
    match original.format {
        Format::Gltf => blender::read(original.bytes, original.read, &mut draft)?,
        Format::Tiled => tiled_map::read(original.bytes, original.read, &mut draft)?,
    }
    let Draft { entries, files: made, mut notes, folder, .. } = draft;
    let record = format!("{folder}/last-import.json");
    let last = text.and(files(&record)).and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();

    let blank = format!("version = {}\nname = {}\n\n[crew]\nat = [0, 0, 0]\n", level::VERSION, toml::Value::from(stem));
    let fresh = made.clone();
    let files: Files = Arc::new(move |path| fresh.get(path).cloned().or_else(|| files(path)));
    let mut document =
        Document::open(&format!("{stem}.toml"), text.unwrap_or(&blank), files).map_err(Error::Destination)?;
    merge::merge(&mut document, &entries, &last, &mut notes)?;
    let needs_crew = text.is_none() && !entries.iter().any(|entry| entry.kind == Id::CREW.kind);
    footing::complete(&mut document, needs_crew, &mut notes).map_err(|refusal| Error::Problems(vec![refusal.0]))?;

    // The text that has the problems is never saved, so each is given by its object and not by its line.
    let blame = |Problem { path, message, .. }| {
        let id = Id::of_path(&path).0;
        format!("{}: {message}", id.name(document.level()).map_or(id.to_string(), |name| format!("`{name}`")))
    };
    let level =
        document.checked().map_err(|problems| Error::Problems(problems.list.into_iter().map(blame).collect()))?;
    let json = serde_json::to_vec(&merge::record(&entries)).expect("tables are plain data");
    Ok(Imported { level, files: made, record: (record, json), notes })
}
