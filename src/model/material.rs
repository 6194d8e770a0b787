//! A glTF material's base colour picture, and where it lies on a mesh.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::sync::Arc;

use gltf::texture::{Info, WrappingMode};
use image::{DynamicImage, ImageReader, RgbaImage};

use super::files::Files;
use super::{Error, Texture, Wrap};
use crate::math::{cos, sin};

const MAX_SIDE: u32 = 4096;
/// The largest side that every GPU can hold. Larger pictures are shrunk to it.
const KEPT_SIDE: u32 = 2048;
const MAX_PICTURES: usize = 32;

#[derive(Default)]
pub(super) struct Pictures {
    /// By index, and by whether opacity counts.
    decoded: BTreeMap<(usize, bool), Arc<RgbaImage>>,
    /// Those of them that are anywhere less than opaque.
    holed: Vec<Arc<RgbaImage>>,
}

impl Pictures {
    /// Before any is decoded, which is slow.
    pub fn check_count(document: &gltf::Document) -> Result<(), Error> {
        let used = document.materials().filter_map(|material| material.pbr_metallic_roughness().base_color_texture());
        let used: BTreeSet<_> = used.map(|info| info.texture().source().index()).collect();
        Error::at_most(used.len(), MAX_PICTURES, "pictures")
    }

    pub fn has_holes(&self, texture: &Texture) -> bool {
        self.holed.iter().any(|holed| Arc::ptr_eq(holed, &texture.picture))
    }

    pub fn texture(
        &mut self,
        document: &gltf::Document,
        info: &Info,
        has_holes: bool,
        files: &mut Files,
    ) -> Result<Texture, Error> {
        let index = info.texture().source().index();
        let key = (index, has_holes);
        if !self.decoded.contains_key(&key) {
            let source = &document.as_json().images[index];
            let bytes = match (source.buffer_view.and_then(|view| document.views().nth(view.value())), &source.uri) {
                (Some(view), _) => files.view(&view)?.to_vec(),
                (None, Some(uri)) => files.fetch(uri)?,
                (None, None) => return Err(Error::invalid("a picture has no data")),
            };
            let picture = decode(&bytes).map_err(|cause| Error::Picture { index, cause: cause.to_string() })?;
            let picture = if has_holes { picture } else { picture.into_rgb8().into() };
            let picture = Arc::new(picture.into_rgba8());
            self.holed.extend(picture.pixels().any(|pixel| pixel[3] < u8::MAX).then(|| picture.clone()));
            self.decoded.insert(key, picture);
        }
        let sampler = info.texture().sampler();
        let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::Repeat => Wrap::Repeat,
        });
        Ok(Texture { picture: self.decoded[&key].clone(), wrap })
    }
}

fn decode(bytes: &[u8]) -> image::ImageResult<DynamicImage> {
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(limits);
    let picture = reader.decode()?;
    Ok(if picture.width().max(picture.height()) > KEPT_SIDE {
        picture.thumbnail(KEPT_SIDE, KEPT_SIDE)
    } else {
        picture
    })
}

/// Which set of texture coordinates the picture uses.
pub(super) fn uv_set(info: &Info) -> u32 {
    info.texture_transform().and_then(|transform| transform.tex_coord()).unwrap_or(info.tex_coord())
}

/// Applies `KHR_texture_transform`.
pub(super) fn moved_uv(info: &Info, [u, v]: [f32; 2]) -> [f32; 2] {
    let Some(transform) = info.texture_transform() else { return [u, v] };
    let (u, v, angle) = (u * transform.scale()[0], v * transform.scale()[1], transform.rotation());
    let [left, top] = transform.offset();
    [left + u * cos(angle) + v * sin(angle), top - u * sin(angle) + v * cos(angle)]
}
