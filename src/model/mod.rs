//! Meshes, read from glTF or built from primitives.

mod accessor;
mod colour;
mod error;
mod files;
mod load;
mod material;
mod mesh;
mod meshopt;
mod shapes;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

pub use colour::Colour;
pub use error::Error;
pub use load::{Node, nodes};
pub use mesh::{Builder, Mesh, Texture, Vertex, Wrap};
pub use write::to_glb;

use crate::math::{Bounds, Vec3};

/// The most triangles in one model, counting a mesh once for each node that uses it.
pub const MAX_TRIANGLES: usize = 500_000;
/// The most bytes in a model, with its buffers and pictures.
pub const MAX_BYTES: usize = 64 << 20;

/// A node of this name is not drawn, and is all that its model collides as.
pub const COLLIDER: &str = "sarsen-collider";

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The self-contained `.glb` file of the built-in model with this name.
pub fn built_in(name: &str) -> Option<&'static [u8]> {
    ASSETS.get_file(format!("{name}.glb")).map(|file| file.contents())
}

/// The names of the built-in models, in alphabetical order.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    ASSETS.files().filter_map(|file| file.path().to_str()?.strip_suffix(".glb"))
}

/// The triangles of a glTF file's default scene, at rest.
#[derive(Clone, Debug)]
pub struct Model {
    parts: Vec<Part>,
    colliders: Vec<Part>,
    /// Worked out once, since every prop that uses the model asks.
    bounds: Bounds,
    drawn_triangles: usize,
    solid_triangles: usize,
    bytes: usize,
}

/// What one node draws with one material.
#[derive(Clone, Debug)]
pub struct Part {
    /// The node's name.
    pub name: String,
    /// The node's origin in model space: the joint that the part turns about.
    pub pivot: Vec3,
    /// In model space.
    pub mesh: Arc<Mesh>,
    pub unlit: bool,
}

impl Model {
    /// Reads a `.gltf` or `.glb` file. `read` fetches the files that it names, and is only ever given a decoded
    /// relative path that stays inside the model's folder.
    pub fn from_gltf(bytes: &[u8], read: &mut dyn FnMut(&str) -> Option<Vec<u8>>) -> Result<Self, Error> {
        let all: Vec<_> = nodes(bytes, read, |_| true)?.into_iter().flat_map(|node| node.parts).collect();
        let (bounds, bytes) = (bounds_of(&all), bytes_of(&all));
        let (colliders, parts): (Vec<_>, Vec<_>) = all.into_iter().partition(|part| part.name == COLLIDER);
        let count = |parts: &[Part]| parts.iter().map(|part| part.mesh.indices.len() / 3).sum();
        let (drawn_triangles, solid_triangles) =
            (count(&parts), count(if colliders.is_empty() { &parts } else { &colliders }));
        Ok(Self { parts, colliders, bounds, drawn_triangles, solid_triangles, bytes })
    }

    /// What is drawn.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub fn drawn_triangles(&self) -> usize {
        self.drawn_triangles
    }

    /// How many [`triangles`](Self::triangles) gives.
    pub fn solid_triangles(&self) -> usize {
        self.solid_triangles
    }

    /// What its meshes and pictures take in memory.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// What it collides as: triangles in model space, anticlockwise from outside.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let solid = if self.colliders.is_empty() { &self.parts } else { &self.colliders };
        solid.iter().flat_map(|part| part.mesh.triangles()).collect()
    }
}

pub fn bounds_of<'a>(parts: impl IntoIterator<Item = &'a Part>) -> Bounds {
    parts.into_iter().fold(Bounds::EMPTY, |all, part| all.union(&part.mesh.bounds))
}

fn bytes_of(parts: &[Part]) -> usize {
    let pictures = parts.iter().filter_map(|part| part.mesh.texture.as_ref()).map(|texture| &texture.picture);
    let pictures: BTreeMap<_, _> = pictures.map(|picture| (Arc::as_ptr(picture), picture.len())).collect();
    let meshes = parts.iter().map(|part| size_of_val(&part.mesh.vertices[..]) + size_of_val(&part.mesh.indices[..]));
    meshes.chain(pictures.into_values()).sum()
}
