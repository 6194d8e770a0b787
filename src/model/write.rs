//! Writes parts as one self-contained `.glb` file, which reads back as the same parts.

use std::io::Cursor;
use std::sync::Arc;

use gltf::binary::{Glb, Header};
use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};

use super::load::PAINT;
use super::{Error, Part, Texture, Vertex, Wrap};
use crate::math::Vec3;

/// glTF's codes for the types of numbers.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;

#[derive(Default)]
struct Writer<'a> {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    pictures: Vec<&'a Arc<RgbaImage>>,
    images: Vec<Value>,
    samplers: Vec<Value>,
    textures: Vec<Value>,
}

pub fn to_glb(parts: &[Part]) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::default();
    let materials = parts.iter().map(|part| writer.material(part)).collect::<Result<Vec<_>, _>>()?;
    let meshes: Vec<_> = parts.iter().enumerate().map(|(index, part)| writer.mesh(part, index)).collect();
    let nodes: Vec<_> = parts.iter().enumerate().map(|(i, part)| json!({ "name": part.name, "mesh": i })).collect();
    let mut root = json!({
        "asset": { "version": "2.0", "generator": "sarsen import" },
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": [{ "nodes": (0..parts.len()).collect::<Vec<_>>() }],
        "nodes": nodes,
        "meshes": meshes,
        "materials": materials,
        "accessors": writer.accessors,
        "bufferViews": writer.views,
        "buffers": [{ "byteLength": writer.bytes.len() }],
    });
    // The standard allows no empty list.
    if !writer.textures.is_empty() {
        (root["images"], root["samplers"]) = (writer.images.into(), writer.samplers.into());
        root["textures"] = writer.textures.into();
    }
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    let json = root.to_string().into_bytes().into();
    Glb { header, json, bin: Some(writer.bytes.into()) }.to_vec().map_err(Error::invalid)
}

impl<'a> Writer<'a> {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor<T: bytemuck::Pod>(&mut self, values: &[T], component: u32, shape: &str) -> usize {
        let view = self.view(bytemuck::cast_slice(values));
        let count = values.len();
        self.accessors.push(json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }));
        self.accessors.len() - 1
    }

    fn mesh(&mut self, Part { mesh, .. }: &Part, material: usize) -> Value {
        let mut triples = |of: fn(&Vertex) -> [f32; 3]| {
            self.accessor(&mesh.vertices.iter().map(of).collect::<Vec<_>>(), FLOAT, "VEC3")
        };
        let positions = triples(|vertex| vertex.at);
        let mut attributes = json!({
            "POSITION": positions,
            "NORMAL": triples(|vertex| Vec3::from(vertex.normal.map(f32::from)).normalize().into()),
            "COLOR_0": triples(|vertex| vertex.colour.linear()),
        });
        self.accessors[positions]["min"] = json!(mesh.bounds.min);
        self.accessors[positions]["max"] = json!(mesh.bounds.max);
        if mesh.texture.is_some() {
            let uvs: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.uv).collect();
            attributes["TEXCOORD_0"] = self.accessor(&uvs, FLOAT, "VEC2").into();
        }
        let indices = self.accessor(&mesh.indices, UNSIGNED_INT, "SCALAR");
        json!({ "primitives": [{ "attributes": attributes, "indices": indices, "material": material }] })
    }

    fn material(&mut self, Part { mesh, unlit, .. }: &'a Part) -> Result<Value, Error> {
        let mut material = json!({ "doubleSided": mesh.two_sided, "pbrMetallicRoughness": { "metallicFactor": 0 } });
        if mesh.vertices.iter().all(|vertex| vertex.paint > 0) {
            material["name"] = PAINT.into();
        }
        if *unlit {
            material["extensions"] = json!({ "KHR_materials_unlit": {} });
        }
        if let Some(texture) = &mesh.texture {
            material["alphaMode"] = "MASK".into();
            material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": self.texture(texture)? });
        }
        Ok(material)
    }

    fn texture(&mut self, Texture { picture, wrap }: &'a Texture) -> Result<usize, Error> {
        let source = self.pictures.iter().position(|known| Arc::ptr_eq(known, picture)).unwrap_or(self.images.len());
        if source == self.images.len() {
            let mut png = Cursor::new(Vec::new());
            picture.write_to(&mut png, ImageFormat::Png).map_err(Error::invalid)?;
            let view = self.view(png.get_ref());
            self.images.push(json!({ "bufferView": view, "mimeType": "image/png" }));
            self.pictures.push(picture);
        }
        let [across, down] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => gltf::json::texture::REPEAT,
            Wrap::Mirror => gltf::json::texture::MIRRORED_REPEAT,
            Wrap::Clamp => gltf::json::texture::CLAMP_TO_EDGE,
        });
        self.samplers.push(json!({ "wrapS": across, "wrapT": down }));
        self.textures.push(json!({ "source": source, "sampler": self.textures.len() }));
        Ok(self.textures.len() - 1)
    }
}
