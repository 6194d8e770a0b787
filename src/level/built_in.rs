//! The levels that are embedded in the binary.
//!
//! Each monument has a folder, in which a file's name is its place in the order, a hyphen and its id.

use include_dir::{Dir, File, include_dir};

use super::Level;

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");
const PLAYGROUNDS: &str = "playgrounds";

#[derive(Debug, PartialEq, Eq)]
pub struct Monument {
    pub name: &'static str,
    /// Where the real one stands, and about when it was built.
    pub origin: &'static str,
    folder: &'static str,
}

/// The campaign, in the order of play.
pub const MONUMENTS: [Monument; 6] = [
    Monument { name: "Stonehenge", origin: "England, about 2500 BC", folder: "stonehenge" },
    Monument { name: "Giza", origin: "Egypt, about 2560 BC", folder: "giza" },
    Monument { name: "Pont du Gard", origin: "Roman Gaul, about AD 50", folder: "pont-du-gard" },
    Monument { name: "Rapa Nui", origin: "Polynesia, from about 1250", folder: "rapa-nui" },
    Monument { name: "Angkor Wat", origin: "Cambodia, about 1150", folder: "angkor-wat" },
    Monument { name: "Machu Picchu", origin: "Peru, about 1450", folder: "machu-picchu" },
];

impl Monument {
    /// The place in [`MONUMENTS`] of the one that a level is part of.
    pub fn of(id: &str) -> Option<usize> {
        MONUMENTS.iter().position(|monument| monument.levels().contains(&id))
    }

    /// Its levels' ids, in the order of play.
    pub fn levels(&self) -> Vec<&'static str> {
        ids(self.folder)
    }
}

/// The ids of the campaign's levels, in the order of play.
pub fn built_in_ids() -> Vec<&'static str> {
    MONUMENTS.iter().flat_map(Monument::levels).collect()
}

/// The ids of the small levels that each show one mechanic.
pub fn playground_ids() -> Vec<&'static str> {
    ids(PLAYGROUNDS)
}

/// The TOML of a built-in level or playground.
pub fn built_in(id: &str) -> Option<&'static str> {
    let mut files = LEVELS.dirs().flat_map(Dir::files);
    files.find(|file| id_of(file).is_some_and(|own| own.eq_ignore_ascii_case(id)))?.contents_utf8()
}

impl Level {
    /// Its id, if it is a built-in level that has not been changed.
    pub fn id(&self) -> Option<&'static str> {
        let mut files = LEVELS.dirs().flat_map(Dir::files);
        id_of(
            files.find(|file| {
                id_of(file) == Some(&self.source.file) && file.contents() == self.source.text.as_bytes()
            })?,
        )
    }
}

fn ids(folder: &str) -> Vec<&'static str> {
    let mut files: Vec<_> = LEVELS.get_dir(folder).into_iter().flat_map(Dir::files).collect();
    files.sort_unstable_by_key(|file| file.path().file_stem());
    files.into_iter().filter_map(id_of).collect()
}

fn id_of(file: &'static File) -> Option<&'static str> {
    let stem = file.path().file_stem()?.to_str()?;
    Some(stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-'))
}
