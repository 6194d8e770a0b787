//! Models that are quantized and packed with meshopt.

use meshopt_rs::index::buffer::encode_index_buffer;
use meshopt_rs::vertex::buffer::encode_vertex_buffer;
use sarsen::model::{Error, Model};
use serde_json::json;

use super::volume;

/// A tetrahedron's corners as 16-bit integers, and its faces, packed in the given mode.
fn streams(mode: &str) -> [Vec<u8>; 2] {
    let corners: [[u16; 4]; 4] = [[0, 0, 0, 0], [300, 0, 0, 0], [0, 200, 0, 0], [0, 0, 100, 0]];
    let faces: [u32; 12] = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let (mut vertices, mut indices) = (vec![0; 512], vec![0; 512]);
    let lengths = [
        encode_vertex_buffer(&mut vertices, &corners, Default::default()).unwrap(),
        encode_index_buffer(&mut indices, &faces, Default::default()).unwrap(),
    ];
    vertices.truncate(lengths[0]);
    indices.truncate(lengths[1]);
    if mode == "INDICES" {
        indices = vec![0xd1, 0, 8, 2, 2, 4, 8, 10, 12, 2, 2, 4, 4, 0, 0, 0, 0];
    }
    [vertices, indices]
}

fn load(mode: &str, [vertices, indices]: &[Vec<u8>; 2]) -> Result<Model, Error> {
    let packed = |offset: usize, bytes: &[u8], stride: usize, count: usize, mode: &str| {
        let packing = json!({
            "buffer": 0, "byteOffset": offset, "byteLength": bytes.len(), "byteStride": stride, "count": count, "mode": mode,
        });
        json!({ "buffer": 1, "byteLength": stride * count, "extensions": { "EXT_meshopt_compression": packing } })
    };
    let mut views = [packed(0, vertices, 8, 4, "ATTRIBUTES"), packed(vertices.len(), indices, 2, 12, mode)];
    views[0]["byteStride"] = 8.into();
    let extensions = ["KHR_mesh_quantization", "EXT_meshopt_compression"];
    let document = json!({
        "asset": { "version": "2.0" },
        "extensionsUsed": extensions,
        "extensionsRequired": extensions,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0, "scale": [0.01, 0.01, 0.01] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5123, "type": "VEC3", "count": 4, "min": [0, 0, 0], "max": [300, 200, 100] },
            { "bufferView": 1, "componentType": 5123, "type": "SCALAR", "count": 12 },
        ],
        "bufferViews": views,
        "buffers": [{ "uri": "packed.bin", "byteLength": vertices.len() + indices.len() }, { "byteLength": 32 }],
    });
    Model::from_gltf(document.to_string().as_bytes(), &mut |_| Some([&vertices[..], indices].concat()))
}

#[test]
fn packed_and_quantized_meshes_have_their_true_shape() {
    for mode in ["TRIANGLES", "INDICES"] {
        let model = load(mode, &streams(mode)).unwrap();
        assert!((volume(model.triangles()) - 1.0).abs() < 1e-4, "{mode}");
    }
}

#[test]
fn damaged_packing_is_an_error_and_never_a_panic() {
    let (mut random, mut refused) = (fastrand::Rng::with_seed(3), 0);
    for round in 0..3000 {
        let mode = ["TRIANGLES", "INDICES"][round % 2];
        let mut streams = streams(mode);
        let stream = &mut streams[random.usize(..2)];
        for _ in 0..random.usize(1..8) {
            let at = random.usize(..stream.len());
            stream[at] = if random.bool() { 0xff } else { random.u8(..) };
        }
        stream.truncate(if round % 7 == 0 { random.usize(..stream.len()) } else { usize::MAX });
        refused += usize::from(load(mode, &streams).is_err());
    }
    assert!(refused > 1000, "{refused}");
}
