//! Walks a glTF scene and bakes each node's transform into its meshes.

use std::borrow::Cow;
use std::sync::Arc;

use gltf::material::AlphaMode;
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Primitive, Semantic};
use xxhash_rust::xxh3::xxh3_64;

use super::files::Files;
use super::material::{self, Pictures};
use super::{Builder, Colour, Error, MAX_BYTES, MAX_TRIANGLES, Mesh, Part, Vertex, accessor, meshopt};
use crate::math::{Mat4, UP, Vec3};

const MAX_PARTS: usize = 10_000;
/// Of the JSON. A value of two bytes there can take a hundred times that in memory.
const MAX_VALUES: usize = 2_000_000;
/// Blender marks its lights as required, and the game has its own.
const READABLE_EXTENSIONS: [&str; 5] = [
    "KHR_lights_punctual",
    meshopt::EXTENSION,
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_materials_unlit",
];
/// Optional by the standard, but a model drawn without it lacks most of its objects.
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// A material of this name takes the colour that the model is drawn with.
pub(super) const PAINT: &str = "paint";

/// An object of a scene.
pub struct Node {
    pub name: String,
    /// An earlier node of the list.
    pub parent: Option<usize>,
    pub scene_from_own: Mat4,
    /// Blender's custom properties.
    pub extras: serde_json::Map<String, serde_json::Value>,
    /// In the scene's space.
    pub parts: Vec<Part>,
}

/// The nodes of a file's default scene. One whose name is not `wanted` is left out, with all that is below it.
/// `read` is as for [`Model::from_gltf`](super::Model::from_gltf).
pub fn nodes(
    bytes: &[u8],
    read: &mut dyn FnMut(&str) -> Option<Vec<u8>>,
    wanted: fn(&str) -> bool,
) -> Result<Vec<Node>, Error> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let (document, chunk) = parse(bytes)?;
    let is_packed = document.extensions_used().any(|name| name == meshopt::EXTENSION);
    let packings = if is_packed { meshopt::packings(&json_of(bytes)?)? } else { Default::default() };
    let files = Files::open(&document, chunk, &packings, read)?;
    Pictures::check_count(&document)?;
    let mut loader = Loader { document: &document, files, pictures: Pictures::default(), triangles: 0, vertices: 0 };
    let (mut nodes, mut meshes) = (Vec::new(), 0);
    for (node, parent, transform) in placed_nodes(&document, wanted)? {
        // The standard has a skinned mesh ignore its node's transform.
        let transform = if node.skin().is_some() { Mat4::identity() } else { transform };
        let (name, pivot, mut parts) = (node.name().unwrap_or_default(), transform.column(3).xyz(), Vec::new());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let Some(mesh) = loader.mesh(&primitive, &transform)? else { continue };
            parts.push(Part { name: name.to_owned(), pivot, mesh: mesh.into(), unlit: primitive.material().unlit() });
            meshes += 1;
            Error::at_most(meshes, MAX_PARTS, "meshes")?;
        }
        // Blender asks for both sides of everything. The inside of a solid is never seen, and would double its cost.
        if parts.iter().any(|part| part.mesh.two_sided) && is_solid(&parts, &loader.pictures) {
            parts.iter_mut().for_each(|part| Arc::make_mut(&mut part.mesh).two_sided = false);
        }
        let extras = node.extras().as_ref().and_then(|json| serde_json::from_str(json.get()).ok()).unwrap_or_default();
        nodes.push(Node { name: name.to_owned(), parent, scene_from_own: transform, extras, parts });
    }
    if meshes == 0 { Err(Error::Empty) } else { Ok(nodes) }
}

/// Whether the parts have no cut-outs, close up, and face outward.
fn is_solid(parts: &[Part], pictures: &Pictures) -> bool {
    let has_holes = |texture| pictures.has_holes(texture);
    // In a closed surface each edge is run along as often one way as the other, so their hashes cancel.
    let hash = |from: Vec3, to: Vec3| xxh3_64(bytemuck::bytes_of(&[from, to].map(|end| end.add_scalar(0.0).data.0)));
    let (mut unpaired, mut volume) = (0_u64, 0.0);
    for [a, b, c] in parts.iter().flat_map(|part| part.mesh.triangles()) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            unpaired = unpaired.wrapping_add(hash(from, to)).wrapping_sub(hash(to, from));
        }
        volume += (a - parts[0].mesh.bounds.min).dot(&(b - a).cross(&(c - a)));
    }
    unpaired == 0 && volume > 0.0 && !parts.iter().filter_map(|part| part.mesh.texture.as_ref()).any(has_holes)
}

fn parse(bytes: &[u8]) -> Result<(Document, Option<Vec<u8>>), Error> {
    Error::at_most(bytes.len(), MAX_BYTES, "bytes")?;
    // The gltf crate panics on a stated length below the header's own, and on a position accessor that is not there.
    if matches!(bytes, [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..]) {
        return Err(Error::invalid("its header is damaged"));
    }
    let json = json_of(bytes)?;
    Error::at_most(json.iter().filter(|&&byte| matches!(byte, b',' | b'[')).count(), MAX_VALUES, "values in its JSON")?;
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(|cause| {
        // Blender writes an empty scene with no list of nodes, which the standard allows and the gltf crate does not.
        if cause.to_string().starts_with("missing field `nodes`") { Error::Empty } else { Error::invalid(cause) }
    })?;
    let mut root = document.into_json();
    let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|p| p.attributes.values());
    if attributes.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(Error::invalid("a mesh names an accessor that is not there"));
    }
    let required = std::mem::take(&mut root.extensions_required);
    let mut needed = required.iter().chain(root.extensions_used.iter().filter(|name| *name == INSTANCING));
    if let Some(name) = needed.find(|name| !READABLE_EXTENSIONS.contains(&name.as_str())) {
        let remedy = match name.as_str() {
            INSTANCING => "export it again with GPU instances turned off",
            name if name.ends_with("_compression") => "export it again with mesh compression turned off",
            _ => "export it again without that feature",
        };
        return Err(Error::Extension { name: name.clone(), remedy });
    }
    Ok((Document::from_json(root).map_err(Error::invalid)?, blob))
}

fn json_of(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    Ok(if file.starts_with(b"glTF") { gltf::Glb::from_slice(file).map_err(Error::invalid)?.json } else { file.into() })
}

/// A node, its parent's place in the list, and its transform to model space.
type Placed<'a> = (gltf::Node<'a>, Option<usize>, Mat4);

/// The nodes of the default scene. A file with no scene shows every node.
fn placed_nodes(document: &Document, wanted: fn(&str) -> bool) -> Result<Vec<Placed<'_>>, Error> {
    let mut seen = vec![false; document.nodes().len()];
    let roots: Vec<_> = match document.default_scene().or_else(|| document.scenes().next()) {
        Some(scene) => scene.nodes().collect(),
        None => {
            let mut is_child = seen.clone();
            document.nodes().flat_map(|node| node.children()).for_each(|child| is_child[child.index()] = true);
            document.nodes().filter(|node| !is_child[node.index()]).collect()
        }
    };
    let mut waiting: Vec<_> = roots.into_iter().rev().map(|node| (node, None, Mat4::identity())).collect();
    let mut placed = Vec::new();
    while let Some((node, parent, above)) = waiting.pop() {
        if std::mem::replace(&mut seen[node.index()], true) {
            return Err(Error::invalid("a node has two parents, or is its own ancestor"));
        }
        if wanted(node.name().unwrap_or_default()) {
            let transform = above * Mat4::from(node.transform().matrix());
            waiting.extend(node.children().map(|child| (child, Some(placed.len()), transform)));
            placed.push((node, parent, transform));
        }
    }
    Ok(placed)
}

struct Loader<'a, 'b> {
    document: &'a Document,
    files: Files<'b>,
    pictures: Pictures,
    triangles: usize,
    vertices: usize,
}

impl Loader<'_, '_> {
    /// `None` for points and lines.
    fn mesh(&mut self, primitive: &Primitive, transform: &Mat4) -> Result<Option<Mesh>, Error> {
        let vertices = self.vertices(primitive)?;
        let indices = self.indices(primitive, vertices.len())?;
        self.triangles += indices.len() / 3;
        self.vertices += vertices.len();
        Error::at_most(self.triangles, MAX_TRIANGLES, "triangles")?;
        Error::at_most(self.vertices, 3 * MAX_TRIANGLES, "vertices")?;
        if indices.is_empty() {
            return Ok(None);
        }
        let mut local = Builder { vertices, indices };
        if primitive.get(&Semantic::Normals).is_none() {
            local = flat_shaded(&local);
        }
        let mut mesh = Builder::default().append(&local.finish(), transform, Colour::WHITE).finish();
        if !mesh.vertices.iter().flat_map(|vertex| vertex.at).all(f32::is_finite) {
            return Err(Error::invalid("a position is not a finite number"));
        }
        let material = primitive.material();
        mesh.two_sided = material.double_sided();
        if let Some(info) = material.pbr_metallic_roughness().base_color_texture() {
            let has_holes = material.alpha_mode() != AlphaMode::Opaque;
            mesh.texture = Some(self.pictures.texture(self.document, &info, has_holes, &mut self.files)?);
        }
        Ok(Some(mesh))
    }

    fn attribute<const N: usize>(&self, primitive: &Primitive, name: Semantic) -> Result<Vec<[f32; N]>, Error> {
        primitive.get(&name).map_or(Ok(Vec::new()), |values| accessor::read(&values, &self.files))
    }

    fn vertices(&self, primitive: &Primitive) -> Result<Vec<Vertex>, Error> {
        let surface = primitive.material().pbr_metallic_roughness();
        let (base, picture) = (surface.base_color_factor(), surface.base_color_texture());
        let paint = if primitive.material().name() == Some(PAINT) { i8::MAX } else { 0 };
        let positions = self.attribute::<3>(primitive, Semantic::Positions)?;
        let normals = self.attribute::<3>(primitive, Semantic::Normals)?;
        let colours = self.attribute::<3>(primitive, Semantic::Colors(0))?;
        let uvs = self.attribute::<2>(primitive, Semantic::TexCoords(picture.as_ref().map_or(0, material::uv_set)))?;
        let vertex = |(i, at): (usize, [f32; 3])| {
            let [r, g, b] = colours.get(i).copied().unwrap_or([1.0; 3]);
            let colour = Colour::from_linear([r * base[0], g * base[1], b * base[2], 1.0]);
            let uv = picture.as_ref().zip(uvs.get(i)).map_or([0.0; 2], |(info, &uv)| material::moved_uv(info, uv));
            Vertex { paint, uv, ..Vertex::new(at.into(), normals.get(i).map_or(UP, |&n| n.into()), colour) }
        };
        Ok(positions.into_iter().enumerate().map(vertex).collect())
    }

    fn indices(&self, primitive: &Primitive, vertices: usize) -> Result<Vec<u32>, Error> {
        let list: Vec<u32> = match primitive.indices() {
            Some(indices) => accessor::read(&indices, &self.files)?.into_iter().map(|[i]| i as u32).collect(),
            None => (0..vertices as u32).collect(),
        };
        if list.iter().any(|&i| i as usize >= vertices) {
            return Err(Error::invalid("a triangle names a vertex that is not there"));
        }
        let threes = list.windows(3);
        Ok(match primitive.mode() {
            Mode::Triangles => list[..list.len() / 3 * 3].to_vec(),
            Mode::TriangleStrip => threes.enumerate().flat_map(|(n, w)| [w[0], w[1 + n % 2], w[2 - n % 2]]).collect(),
            Mode::TriangleFan => threes.flat_map(|w| [list[0], w[1], w[2]]).collect(),
            Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
        })
    }
}

fn flat_shaded(shared: &Builder) -> Builder {
    let mut flat = Builder::default();
    for corners in shared.indices.chunks_exact(3) {
        let corners = [0, 1, 2].map(|i| shared.vertices[corners[i] as usize]);
        let [a, b, c] = corners.map(|vertex| Vec3::from(vertex.at));
        let normal = Vertex::new(a, (b - a).cross(&(c - a)), Colour::WHITE).normal;
        flat.polygon(corners.map(|vertex| Vertex { normal, ..vertex }));
    }
    flat
}
