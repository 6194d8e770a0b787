//! Levels and models, from files or built in.

use std::path::Path;
use std::sync::Arc;

use super::{Error, STANDARD, disk, folder_of, read};
use crate::level::{self, Level, Problem, Problems, limits};
use crate::model::{self, Model};

/// The file that a level's name stands for, if it is one. A file wins over a built-in id.
pub fn level_file(name: &Path) -> Option<&Path> {
    Some(name).filter(|&name| name != STANDARD && disk::is_file(name))
}

/// `name` is a file, a built-in id, or `-` for standard input.
pub fn load_level(name: &Path) -> Result<Level, Error> {
    let shown = name.to_string_lossy();
    if level_file(name).is_none() && name != STANDARD {
        let text = level::built_in(&shown).ok_or_else(|| Error::NoLevel(name.to_owned()))?;
        return Ok(Level::parse(&shown.to_lowercase(), text)?);
    }
    let text = String::from_utf8(read(name, limits::TEXT_BYTES)?).map_err(|error| {
        let line =
            1 + error.as_bytes()[..error.utf8_error().valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        let message = "this is not UTF-8 text; save the level as UTF-8".to_owned();
        Problems { file: shown.to_string(), list: vec![Problem { line, path: String::new(), message }] }
    })?;
    let mut level = Level::load(&shown, &text, &mut |part| read_beside(name, part))?;
    // Recordings carry this, and should not give away the designer's folders.
    Arc::make_mut(&mut level.source).file = name.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(level)
}

pub fn load_model(path: &Path) -> Result<Model, Error> {
    Model::from_gltf(&read(path, model::MAX_BYTES)?, &mut |part| read_beside(path, part))
        .map_err(|cause| Error::Model { path: path.to_owned(), cause })
}

/// A file that another names. One that is too large comes back too large, for its loader to say so.
///
/// No link is followed out of the folder: what is read goes into recordings, which get sent to other people.
pub(super) fn read_beside(path: &Path, name: &str) -> Option<Vec<u8>> {
    match read(&disk::inside(folder_of(path), name)?, model::MAX_BYTES) {
        Err(Error::TooLarge { limit, .. }) => Some(vec![0; limit + 1]),
        other => other.ok(),
    }
}
