//! Buffer views that are packed with `EXT_meshopt_compression`.

use std::collections::BTreeMap;

use meshopt_rs::index::buffer::decode_index_buffer;
use meshopt_rs::vertex::buffer::decode_vertex_buffer;
use meshopt_rs::vertex::filter;
use serde::Deserialize;

use super::{Error, MAX_BYTES};

pub(super) const EXTENSION: &str = "EXT_meshopt_compression";

/// How one view is packed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Packing {
    pub buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// The packed views of a file, by index. The gltf crate drops extensions that it does not know, so this reads the
/// JSON again.
pub(super) fn packings(json: &[u8]) -> Result<BTreeMap<usize, Packing>, Error> {
    #[derive(Deserialize)]
    struct Root {
        #[serde(default, rename = "bufferViews")]
        views: Vec<View>,
    }
    #[derive(Deserialize)]
    struct View {
        extensions: Option<Extensions>,
    }
    #[derive(Deserialize)]
    struct Extensions {
        #[serde(rename = "EXT_meshopt_compression")]
        packing: Option<Packing>,
    }
    let root: Root = serde_json::from_slice(json).map_err(Error::invalid)?;
    Ok(root.views.into_iter().enumerate().filter_map(|(i, view)| Some((i, view.extensions?.packing?))).collect())
}

impl Packing {
    pub fn unpacked_length(&self) -> usize {
        self.count.saturating_mul(self.byte_stride).min(MAX_BYTES + 1)
    }

    pub fn unpack(&self, buffer: &[u8]) -> Result<Vec<u8>, Error> {
        let packed = buffer.get(self.byte_offset..).and_then(|rest| rest.get(..self.byte_length));
        let bytes = packed.and_then(|packed| match (self.mode.as_str(), self.byte_stride) {
            ("ATTRIBUTES", _) => self.filtered(self.attributes(packed)?),
            ("TRIANGLES", 2 | 4) if self.count.is_multiple_of(3) => {
                let mut indices = vec![0; self.count];
                decode_index_buffer(&mut indices, packed).ok().map(|()| self.narrowed(indices))
            }
            ("INDICES", 2 | 4) => sequence(packed, self.count).map(|indices| self.narrowed(indices)),
            _ => None,
        });
        bytes.ok_or_else(|| Error::invalid("its meshopt data is damaged, or has vertices of over 64 bytes"))
    }

    fn narrowed(&self, indices: Vec<u32>) -> Vec<u8> {
        indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(self.byte_stride)).collect()
    }

    fn attributes(&self, packed: &[u8]) -> Option<Vec<u8>> {
        // The decoder takes the stride from the type of a vertex.
        macro_rules! by_stride {
            ($($stride:literal)*) => {
                match self.byte_stride {
                    $($stride => {
                        let mut vertices = vec![[0_u8; $stride]; self.count];
                        decode_vertex_buffer(&mut vertices, packed).ok().map(|()| vertices.into_flattened())
                    })*
                    _ => None,
                }
            };
        }
        by_stride!(4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64)
    }

    fn filtered(&self, bytes: Vec<u8>) -> Option<Vec<u8>> {
        fn through<T: bytemuck::Pod>(bytes: &[u8], filter: fn(&mut [T])) -> Vec<u8> {
            let mut values: Vec<T> = bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect();
            filter(&mut values);
            bytemuck::cast_slice(&values).to_vec()
        }
        match (self.filter.as_deref(), self.byte_stride) {
            // Only animations use quaternions, and a model is read at rest.
            (None | Some("NONE" | "QUATERNION"), _) => Some(bytes),
            (Some("OCTAHEDRAL"), 4) => Some(through(&bytes, filter::decode_filter_oct_8)),
            (Some("OCTAHEDRAL"), 8) => Some(through(&bytes, filter::decode_filter_oct_16)),
            (Some("EXPONENTIAL"), _) => Some(through(&bytes, filter::decode_filter_exp)),
            _ => None,
        }
    }
}

/// After a header byte, each index is a varint: a bit that picks one of two running values, then a zigzag step.
fn sequence(packed: &[u8], count: usize) -> Option<Vec<u32>> {
    let [0xd0 | 0xd1, rest @ ..] = packed else { return None };
    let (mut rest, mut last) = (rest, [0_u32; 2]);
    let next = |_| {
        let code: u32;
        (code, rest) = postcard::take_from_bytes(rest).ok()?;
        let (running, step) = (&mut last[code as usize & 1], code >> 1);
        *running = running.wrapping_add((step >> 1) ^ (step & 1).wrapping_neg());
        Some(*running)
    };
    (0..count).map(next).collect()
}
