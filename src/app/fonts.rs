//! The system's fonts, for names in scripts that the game's own typeface lacks.

use std::sync::LazyLock;

use egui::epaint::text::{FallbackRequest, FontData, FontInsert};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

/// Listed when a letter is first missed, so that most starts never pay for it.
static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// The plainest font that has an outline for the letter. egui asks once for each.
pub fn find(request: &FallbackRequest) -> Option<FontInsert> {
    let letter = request.cluster.chars().next()?;
    let mut faces: Vec<_> = SYSTEM.faces().collect();
    faces.sort_by_key(|face| (oddness(face), &face.post_script_name));
    faces.into_iter().find_map(|face| {
        SYSTEM.with_face_data(face.id, |bytes, index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            // A font of coloured pictures maps letters to no outline, or to an empty one.
            let glyph = font.charmap().map(letter).filter(|&glyph| font.color_glyphs().get(glyph).is_none())?;
            font.outline_glyphs().get(glyph)?;
            let data = FontData { index, ..FontData::from_owned(bytes.to_vec()) };
            Some(FontInsert::new(&face.post_script_name, data, Vec::new()))
        })?
    })
}

fn oddness(face: &FaceInfo) -> impl Ord + use<> {
    let shape = [face.style != Style::Normal, face.stretch != Stretch::Normal, face.monospaced];
    (shape, face.weight.0.abs_diff(Weight::NORMAL.0), !face.post_script_name.contains("Sans"))
}
