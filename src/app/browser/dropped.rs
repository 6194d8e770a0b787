//! Files that the player drops on the page. They are copied into the store, and opened from there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::page::Dropped;
use crate::replay::{EXTENSION, Recording};
use crate::store::{self, Home, Journal};
use crate::ui::{Game, Go, Viewing};

/// What a level can refer to.
const PARTS: [&str; 6] = ["glb", "gltf", "bin", "png", "jpg", "jpeg"];

/// A recording opens in the viewer, with a second as its ghost and a level's camera handles. A level alone is played.
pub fn open(files: Vec<Dropped>, home: &Home, game: &mut Game) {
    let mut kept = Vec::new();
    for file in &files {
        match keep(file, home) {
            Ok(path) => kept.push(path),
            Err(error) => game.warn(format_args!("{}: {error:#}", file.name())),
        }
    }
    let of_kind = |kind| kept.iter().filter(move |path| store::has_extension(path, &[kind])).cloned();
    let (mut recordings, level) = (of_kind(EXTENSION), of_kind("toml").next());
    match (recordings.next(), level) {
        (Some(recording), handles) => {
            game.go(Go::Watch(Viewing { recording, tick: None, ghost: recordings.next(), handles }));
        }
        (None, Some(level)) => game.go(Go::play(level)),
        (None, None) if !kept.is_empty() => game.tell("Now drop the level that uses it"),
        (None, None) => {}
    }
}

fn keep(file: &Dropped, home: &Home) -> Result<PathBuf> {
    let name = file.name();
    let name = Path::new(Path::new(&name).file_name().unwrap_or_default());
    let bytes = || file.bytes().context("this cannot be read, or is too large; give a file, and not a folder");
    if store::has_extension(name, &[EXTENSION]) {
        let recording = Recording::open(bytes()?)?;
        let path = home.recordings_folder().join(name);
        if store::read(&path, recording.bytes().len()).is_ok_and(|old| old == recording.bytes()) {
            return Ok(path);
        }
        Ok(Journal::beside(&path, "").catch_up(recording.bytes())?.to_owned())
    } else if store::has_extension(name, &["toml"]) || store::has_extension(name, &PARTS) {
        // Apart from the editor's levels, so that a later drop replaces only a copy.
        let path = home.levels_folder().join("dropped").join(name);
        store::save(&path, &bytes()?)?;
        Ok(path)
    } else {
        bail!("this is not a recording or a level; give a .sarsen or a .toml file")
    }
}
