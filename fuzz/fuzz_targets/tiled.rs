//! Any bytes as a Tiled map.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sarsen_fuzz::import_twice(sarsen::edit::import::Format::Tiled, bytes));
