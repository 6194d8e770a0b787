//! The levels that are embedded in the binary.

use include_dir::{Dir, File, include_dir};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
const PLAYGROUNDS: &str = "playgrounds";

/// The ids of the levels that players see.
pub fn built_in_ids() -> Vec<&'static str> {
    ids(&LEVELS)
}

/// The ids of the small levels that each show one mechanic.
pub fn playground_ids() -> Vec<&'static str> {
    LEVELS.get_dir(PLAYGROUNDS).map(ids).unwrap_or_default()
}

/// The TOML of a built-in level or playground.
pub fn built_in(id: &str) -> Option<&'static str> {
    let mut files = LEVELS.files().chain(LEVELS.dirs().flat_map(Dir::files));
    files.find(|file| id_of(file).is_some_and(|own| own.eq_ignore_ascii_case(id)))?.contents_utf8()
}

fn ids(folder: &'static Dir) -> Vec<&'static str> {
    let mut ids: Vec<_> = folder.files().filter_map(id_of).collect();
    ids.sort_unstable();
    ids
}

fn id_of(file: &'static File) -> Option<&'static str> {
    file.path().file_stem()?.to_str()
}
