//! `sarsen import`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::Exit;
use super::output::say;
use crate::edit::import::{self, Destination, Format, Original};
use crate::model;
use crate::store::{
    self,
    drafts::{files_beside, read_text},
};

/// Make a level from a Blender scene or a Tiled map, or bring one up to date
///
/// If the level is there already, only what has changed in the other program changes in it: its camera handles, zones,
/// wires, plan and comments stay. Models go in a folder beside it, LEVEL.import. docs/importing.md has the marks.
#[derive(clap::Args)]
pub struct Import {
    /// A .glb or .gltf scene, or a .tmx map
    file: PathBuf,
    /// The level to make or update
    #[arg(short, long, value_name = "LEVEL.toml")]
    output: PathBuf,
}

impl Import {
    pub fn run(self) -> Result<Exit> {
        let (file, output) = (&self.file, &self.output);
        let format = match |any_of: &[&str]| store::has_extension(file, any_of) {
            is if is(&["glb", "gltf"]) => Format::Gltf,
            is if is(&["tmx"]) => Format::Tiled,
            is if is(&["blend"]) => bail!("Sarsen cannot read a .blend file; use File > Export > glTF 2.0 in Blender"),
            _ => bail!("cannot import {}; give a .glb or .gltf scene, or a Tiled map saved as .tmx", file.display()),
        };
        ensure!(store::has_extension(output, &["toml"]), "a level is a .toml file; give -o a name that ends so");
        let bytes = store::read(file, model::MAX_BYTES)?;
        let old = store::level_file(output).map(read_text).transpose()?.flatten();
        let (beside_original, stem) = (files_beside(file), output.file_stem().unwrap_or_default().to_string_lossy());
        let imported = import::import(
            Original { format, bytes: &bytes, read: &mut |path| beside_original(path) },
            Destination { stem: &stem, text: old.as_deref(), files: files_beside(output) },
        )
        .with_context(|| file.display().to_string())?;

        // The level is made ready first, so that one that cannot be written keeps the models that it has.
        drop(store::Draft::beside(output)?);
        for (path, bytes) in &imported.files {
            store::save(&output.with_file_name(path), bytes)?;
        }
        let level = &imported.level;
        store::save(output, level.source.text.as_bytes())?;
        store::save(&output.with_file_name(&imported.record.0), &imported.record.1)?;
        imported.notes.iter().for_each(|note| say(format_args!("note: {note}")));
        say(format_args!(
            "{} {}: stones {}, props {}, blocks {}, camera zones {}",
            if old.is_some() { "updated" } else { "wrote" },
            output.display(),
            level.stones.len(),
            level.props.len(),
            level.blocks.len(),
            level.camera.zone.len()
        ));
        Ok(Exit::Fine)
    }
}
