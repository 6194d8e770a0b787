//! Reading glTF, good and bad.

use std::io::Cursor;

use base64::Engine;
use image::{ImageFormat, Rgba, RgbaImage};
use sarsen::math::{Bounds, Vec3};
use sarsen::model::{self, Colour, Error, Model, Wrap};
use serde_json::{Value, json};

use super::volume;

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
const FACES: [u16; 12] = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];

/// A tetrahedron, whose buffer is the file `shape.bin`.
fn document() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "min": [0, 0, 0], "max": [1, 1, 1] },
            { "bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 12 },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 24 }],
        "buffers": [{ "uri": "shape.bin", "byteLength": 72 }],
    })
}

fn buffer() -> Vec<u8> {
    [bytemuck::bytes_of(&CORNERS), bytemuck::bytes_of(&FACES)].concat()
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes))
}

fn load(change: impl FnOnce(&mut Value)) -> Result<Model, Error> {
    let mut document = document();
    change(&mut document);
    Model::from_gltf(document.to_string().as_bytes(), &mut |path| (path == "shape.bin").then(buffer))
}

#[test]
fn nested_and_mirrored_nodes_are_placed_right_side_out() {
    let nodes = json!([{ "translation": [10, 0, 0], "children": [1] }, { "mesh": 0, "scale": [-2, 3, 1] }]);
    let model = load(|d| d["nodes"] = nodes).unwrap();
    assert_eq!(model.bounds(), Bounds { min: Vec3::new(8.0, 0.0, 0.0), max: Vec3::new(10.0, 3.0, 1.0) });
    assert!((volume(model.triangles()) - 1.0).abs() < 1e-4);
}

#[test]
fn strips_and_fans_become_triangles_and_lines_are_no_model() {
    let with_mode =
        |mode: u8| load(|d| d["meshes"][0]["primitives"][0] = json!({ "attributes": { "POSITION": 0 }, "mode": mode }));
    let [a, b, c, d] = CORNERS.map(Vec3::from);
    assert_eq!(with_mode(5).unwrap().triangles(), [[a, b, c], [b, d, c]]);
    assert_eq!(with_mode(6).unwrap().triangles(), [[a, b, c], [a, c, d]]);
    assert_eq!(with_mode(1).unwrap_err(), Error::Empty);
}

#[test]
fn an_empty_scene_says_so() {
    assert_eq!(load(|d| d["scenes"] = json!([{ "name": "Scene" }])).unwrap_err(), Error::Empty);
}

#[test]
fn quantized_positions_are_read() {
    let model = load(|d| {
        let corners = CORNERS.map(|[x, y, z]| [x, y, z, 0.0].map(|c| (c * -127.0) as i8));
        d["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
        d["buffers"] = json!([d["buffers"][0], { "uri": data_uri(bytemuck::bytes_of(&corners)), "byteLength": 16 }]);
        d["bufferViews"][0] = json!({ "buffer": 1, "byteLength": 16, "byteStride": 4 });
        (d["accessors"][0]["componentType"], d["accessors"][0]["normalized"]) = (json!(5120), json!(true));
    });
    assert_eq!(model.unwrap().bounds(), Bounds { min: Vec3::repeat(-1.0), max: Vec3::zeros() });
}

#[test]
fn a_material_gives_its_colour_and_its_picture() {
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_pixel(2, 2, Rgba([10, 20, 30, 0])).write_to(&mut png, ImageFormat::Png).unwrap();
    let model = load(|d| {
        let surface = json!({ "baseColorFactor": [1.0, 0.216, 0.0, 1.0], "baseColorTexture": { "index": 0 } });
        d["meshes"][0]["primitives"][0]["material"] = json!(0);
        d["materials"] = json!([{ "pbrMetallicRoughness": surface }]);
        d["textures"] = json!([{ "source": 0, "sampler": 0 }]);
        d["samplers"] = json!([{ "wrapS": 33071 }]);
        d["images"] = json!([{ "uri": data_uri(png.get_ref()) }]);
    });
    let mesh = model.unwrap().parts()[0].mesh.clone();
    let texture = mesh.texture.as_ref().unwrap();
    assert_eq!(mesh.vertices[0].colour, Colour::hex(0xff8000));
    assert_eq!((texture.picture[(0, 0)].0, texture.wrap), ([10, 20, 30, 255], [Wrap::Clamp, Wrap::Repeat]));
}

#[test]
fn a_model_asks_only_for_files_in_its_folder() {
    let asked = |uri: &str| load(|d| d["buffers"][0]["uri"] = json!(uri)).unwrap_err();
    assert_eq!(asked("./parts/../my%20parts\\a.bin"), Error::Missing("my parts/a.bin".into()));
    for uri in ["../a.bin", "a/../../a.bin", "%2e%2e/a.bin", "..\\a.bin", "/a.bin", "C:\\a.bin", "file:a.bin"] {
        assert!(matches!(asked(uri), Error::Outside(_)), "{uri}");
    }
}

#[test]
fn compression_is_refused_with_its_name_and_a_remedy() {
    for name in ["KHR_draco_mesh_compression", "KHR_meshopt_compression"] {
        let message = load(|d| d["extensionsRequired"] = json!([name])).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("compression turned off"), "{message}");
    }
}

#[test]
fn a_file_that_contradicts_itself_is_refused() {
    let faults = [
        ("/nodes/0", json!({ "mesh": 0, "children": [0] })),
        ("/nodes/0", json!({ "mesh": 0, "scale": [3e38, 1, 1], "translation": [3e38, 0, 0] })),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9)),
        ("/accessors/0/count", json!(3)),
        ("/accessors/0/count", json!(5)),
        ("/bufferViews/1/byteOffset", json!(u64::MAX)),
    ];
    for (place, value) in faults {
        let result = load(|d| *d.pointer_mut(place).unwrap() = value);
        assert!(matches!(result, Err(Error::Invalid(_))), "{place}: {result:?}");
    }
    assert!(matches!(load(|d| d["accessors"][0]["count"] = json!(1u64 << 40)), Err(Error::TooLarge { .. })));
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let marked = Model::from_gltf(format!("\u{feff}{}", document()).as_bytes(), &mut |_| Some(buffer()));
    assert_eq!(marked.unwrap().triangles(), load(|_| ()).unwrap().triangles());
}

#[test]
fn damage_at_any_byte_gives_an_error_or_a_sound_model() {
    let (whole, mut dice) = (model::built_in("flower").unwrap(), fastrand::Rng::with_seed(7));
    for place in 0..whole.len() {
        assert!(Model::from_gltf(&whole[..place], &mut |_| None).is_err(), "cut at {place}");
        for byte in [0, dice.u8(b'0'..=b'9'), dice.u8(..)] {
            let mut damaged = whole.to_vec();
            damaged[place] = byte;
            if let Ok(model) = Model::from_gltf(&damaged, &mut |_| None) {
                assert!(model.triangles().as_flattened().iter().flatten().all(|c| c.is_finite()), "{byte} at {place}");
            }
        }
    }
}

#[test]
fn json_that_would_swell_in_memory_is_refused_unread() {
    let text = format!(r#"{{"nodes":[{}{{}}]}}"#, "{},".repeat(2_000_000));
    let refusal = Model::from_gltf(text.as_bytes(), &mut |_| None).unwrap_err().to_string();
    assert!(refusal.contains("more than 2000000 values"), "{refusal}");
}
