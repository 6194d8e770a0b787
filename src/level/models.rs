//! Fetches the models that stones and props name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Level, limits};
use crate::model::{self, Model};

/// Gives the bytes of a file, by a path that is relative to the level's folder and never leaves it.
pub type Read<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;
/// The files that a level's models came from, by those paths.
type Files = BTreeMap<String, Vec<u8>>;

impl Level {
    /// Returns the path and message of each model that cannot be had.
    pub(super) fn load_models(&mut self, files: &mut Files, read: Read) -> Vec<(String, String)> {
        let stones = self.stones.iter().enumerate().map(|(i, stone)| ("stone", i, &stone.model));
        let props = self.props.iter().enumerate().map(|(i, prop)| ("prop", i, &prop.model));
        let mut seen = BTreeSet::new();
        let first_uses = stones.chain(props).filter_map(|(kind, index, name)| {
            name.as_ref().filter(|name| seen.insert(*name)).map(|name| (format!("{kind}.{index}.model"), name.clone()))
        });
        let first_uses: Vec<_> = first_uses.collect();
        first_uses
            .into_iter()
            .filter_map(|(path, name)| Some((path, self.add_model(&name, files, read).err()?)))
            .collect()
    }

    /// Loads the model of this name. Each file that it takes is added to `files`.
    pub fn add_model(&mut self, name: &str, files: &mut Files, read: Read) -> Result<(), String> {
        if self.models.len() >= limits::MODELS {
            return Err(format!("a level can use {} different models; use fewer", limits::MODELS));
        }
        // Before too, so that no more are read once the limit has been passed.
        self.check_model_bytes(files)?;
        self.models.insert(name.to_owned(), Arc::new(load(name, files, read)?));
        self.check_model_bytes(files)
    }

    fn check_model_bytes(&self, files: &Files) -> Result<(), String> {
        let sums = [
            (files.values().map(Vec::len).sum::<usize>(), limits::MODEL_FILE_BYTES, "as files"),
            (self.models.values().map(|model| model.bytes()).sum(), limits::MODEL_MEMORY_BYTES, "unpacked"),
        ];
        sums.into_iter().find(|(sum, most, _)| sum > most).map_or(Ok(()), |(_, most, how)| {
            Err(format!("a level's models can take {} MB {how}; use fewer, or smaller pictures", most >> 20))
        })
    }
}

fn load(name: &str, files: &mut Files, read: Read) -> Result<Model, String> {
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
