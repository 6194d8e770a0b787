//! Any bytes as a glTF model, and as a scene to import.

#![no_main]

use sarsen::edit::import::Format;
use sarsen::model::Model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(model) = Model::from_gltf(bytes, &mut |_| None) {
        assert!(model.triangles().as_flattened().iter().flatten().all(|number| number.is_finite()));
        // Importing is a hundred times slower than reading, so a sample of inputs gets it.
        if crc32fast::hash(bytes).is_multiple_of(16) {
            sarsen_fuzz::import_twice(Format::Gltf, bytes);
        }
    }
});
