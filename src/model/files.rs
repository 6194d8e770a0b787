//! The bytes that a glTF file refers to: its own binary chunk, `data:` URIs, and files in its folder.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use gltf::buffer::{Source, View};
use percent_encoding::percent_decode_str;

use super::meshopt::Packing;
use super::{Error, MAX_BYTES};

pub(super) struct Files<'a> {
    read: &'a mut dyn FnMut(&str) -> Option<Vec<u8>>,
    buffers: Vec<Vec<u8>>,
    /// The views that were packed, by index.
    unpacked: BTreeMap<usize, Vec<u8>>,
    bytes_read: usize,
}

impl<'a> Files<'a> {
    pub fn open(
        document: &gltf::Document,
        mut chunk: Option<Vec<u8>>,
        packings: &BTreeMap<usize, Packing>,
        read: &'a mut dyn FnMut(&str) -> Option<Vec<u8>>,
    ) -> Result<Self, Error> {
        let mut files = Self { read, buffers: Vec::new(), unpacked: BTreeMap::new(), bytes_read: 0 };
        let holder = |view: View| packings.get(&view.index()).map_or(view.buffer().index(), |packing| packing.buffer);
        let used: BTreeSet<_> = document.views().map(holder).collect();
        for buffer in document.buffers() {
            let bytes = match buffer.source() {
                // Such as the stand-in for what is packed, which has no data.
                _ if !used.contains(&buffer.index()) => Vec::new(),
                Source::Bin => chunk.take().ok_or_else(|| Error::invalid("a buffer has no data"))?,
                Source::Uri(uri) => files.fetch(uri)?,
            };
            files.buffers.push(bytes);
        }
        for (&view, packing) in packings {
            files.bytes_read += packing.unpacked_length();
            Error::at_most(files.bytes_read, MAX_BYTES, "bytes")?;
            files.unpacked.insert(view, packing.unpack(files.buffers.get(packing.buffer).map_or(&[], Vec::as_slice))?);
        }
        Ok(files)
    }

    pub fn fetch(&mut self, uri: &str) -> Result<Vec<u8>, Error> {
        let bytes = match uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            Some((_, text)) => base64::prelude::BASE64_STANDARD.decode(text).map_err(Error::invalid)?,
            None => {
                let path = path_inside_folder(uri)?;
                (self.read)(&path).ok_or(Error::Missing(path))?
            }
        };
        self.bytes_read += bytes.len();
        Error::at_most(self.bytes_read, MAX_BYTES, "bytes")?;
        Ok(bytes)
    }

    pub fn view(&self, view: &View) -> Result<&[u8], Error> {
        if let Some(bytes) = self.unpacked.get(&view.index()) {
            return Ok(bytes);
        }
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        rest.and_then(|rest| rest.get(..view.length())).ok_or_else(|| Error::invalid("a buffer is cut short"))
    }
}

/// The URI as a path with `/` between plain names.
fn path_inside_folder(uri: &str) -> Result<String, Error> {
    let text = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let outside = || Error::Outside(text.chars().take(200).collect());
    if text.starts_with('/') || text.contains(':') {
        return Err(outside());
    }
    let mut names = Vec::new();
    for name in text.split('/') {
        match name {
            "" | "." => {}
            ".." => _ = names.pop().ok_or_else(outside)?,
            name => names.push(name),
        }
    }
    Ok(names.join("/"))
}
