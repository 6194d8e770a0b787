//! Looks a Tiled file over before the tiled crate reads it, since that takes every size, count and depth on trust.

use std::io::{self, Read};

use base64::Engine;
use quick_xml::events::{BytesStart, Event};

use crate::level::limits;

/// Of all the layers together, painted or not.
const MOST_TILES: u64 = 2 * limits::CELLS as u64;
const MOST_TILESET_TILES: u64 = 500_000;
const MOST_ELEMENTS: u64 = 500_000;
const MOST_FILES: u64 = 200;
const DEEPEST: usize = 64;
const BYTES_A_TILE: u64 = 4;

/// What a map, and the tilesets and templates that it names, have come to so far.
#[derive(Default)]
pub struct Tally {
    files: u64,
    elements: u64,
    objects: u64,
    tiles: u64,
    tileset_tiles: u64,
}

/// The tile layer that is being read.
#[derive(Default)]
struct Layer {
    name: String,
    /// How many tiles it, or its present chunk, says that it has.
    tiles: u64,
    encoding: String,
    compression: String,
}

impl Tally {
    /// What is not XML passes, for the tiled crate to explain.
    pub fn add(&mut self, xml: &[u8]) -> Result<(), String> {
        grow(&mut self.files, 1, MOST_FILES, "tilesets and templates; use fewer, and none that names itself")?;
        let (mut reader, mut layer, mut depth) = (quick_xml::Reader::from_reader(xml), Layer::default(), 0_usize);
        reader.expand_empty_elements(true);
        // The element whose text is tiles, and whether that text is still to come.
        let (mut holder, mut awaited): (&[u8], _) = (b"data", false);
        loop {
            let text = match reader.read_event() {
                Ok(Event::Start(element)) => {
                    depth += 1;
                    if depth > DEEPEST || (awaited && layer.is_readable()) {
                        return Err(format!("the map is nested too deeply; keep groups under {DEEPEST} deep"));
                    }
                    match element.local_name().as_ref() {
                        b"map" if depth == 1 && attribute(&element, "infinite") == "1" => holder = b"chunk",
                        b"layer" => layer = Layer { name: attribute(&element, "name"), tiles: area(&element), ..layer },
                        b"chunk" if holder == b"chunk" => layer.tiles = area(&element),
                        b"data" => {
                            [layer.encoding, layer.compression] =
                                ["encoding", "compression"].map(|key| attribute(&element, key));
                        }
                        _ => {}
                    }
                    self.count(&element)?;
                    awaited = element.local_name().as_ref() == holder;
                    continue;
                }
                Ok(Event::End(_)) => {
                    depth = depth.saturating_sub(1);
                    Default::default()
                }
                Ok(Event::Text(text)) => text.unescape().unwrap_or_default(),
                Ok(Event::CData(text)) => String::from_utf8_lossy(&text).into_owned().into(),
                Ok(Event::Eof) | Err(_) => return Ok(()),
                Ok(_) => continue,
            };
            if std::mem::take(&mut awaited) {
                grow(&mut 0, layer.tiles, limits::CELLS as u64, "tiles in one layer; crop it")?;
                grow(&mut self.tiles, layer.tiles, MOST_TILES, "tiles in its layers; crop it")?;
                layer.check(&text)?;
            }
        }
    }

    fn count(&mut self, element: &BytesStart) -> Result<(), String> {
        grow(&mut self.elements, 1, MOST_ELEMENTS, "parts; split it")?;
        match element.local_name().as_ref() {
            b"object" => grow(&mut self.objects, 1, 2 * limits::PROPS as u64, "objects; use fewer"),
            b"tileset" => {
                let count = attribute(element, "tilecount").parse().unwrap_or(0);
                grow(&mut self.tileset_tiles, count, MOST_TILESET_TILES, "tiles in its tilesets; use smaller ones")
            }
            b"chunk" => {
                let far = |key| attribute(element, key).parse().is_ok_and(|at: f32| at.abs() > limits::NUMBER);
                let message = || format!("the map has tiles over {} from its origin; erase them", limits::NUMBER);
                if far("x") || far("y") { Err(message()) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }
}

impl Layer {
    fn is_readable(&self) -> bool {
        matches!((&*self.encoding, &*self.compression), ("csv", "") | ("base64", "" | "zlib" | "gzip"))
    }

    /// Whether the text holds as many tiles as it should. No more than that is ever unpacked.
    fn check(&self, text: &str) -> Result<(), String> {
        let unpacked = |bytes: &mut dyn Read| {
            io::copy(&mut bytes.take((self.tiles + 1) * BYTES_A_TILE), &mut io::sink())
                .ok()
                .map(|bytes| bytes / BYTES_A_TILE)
        };
        let found = match &*self.encoding {
            _ if !self.is_readable() => None,
            "csv" => Some(text.split(',').count() as u64),
            _ => base64::prelude::BASE64_STANDARD.decode(text.trim()).ok().and_then(|bytes| match &*self.compression {
                "zlib" => unpacked(&mut flate2::bufread::ZlibDecoder::new(&bytes[..])),
                "gzip" => unpacked(&mut flate2::bufread::GzDecoder::new(&bytes[..])),
                _ => unpacked(&mut &bytes[..]),
            }),
        };
        found.filter(|&found| found != self.tiles).map_or(Ok(()), |found| {
            let fault = if found < self.tiles { "few" } else { "many" };
            Err(format!("the layer `{}` has too {fault} tiles for its size; save it again from Tiled", self.name))
        })
    }
}

fn grow(sum: &mut u64, by: u64, most: u64, what: &str) -> Result<(), String> {
    *sum = sum.saturating_add(by);
    if *sum <= most { Ok(()) } else { Err(format!("the map has over {most} {what}")) }
}

/// Empty if it is not there.
fn attribute(element: &BytesStart, key: &str) -> String {
    let found = element.attributes().flatten().filter(|own| own.key.local_name().as_ref() == key.as_bytes()).last();
    found.and_then(|own| Some(own.unescape_value().ok()?.into_owned())).unwrap_or_default()
}

/// A side of 0 counts as 1, since the other is still walked.
fn area(element: &BytesStart) -> u64 {
    ["width", "height"].map(|key| u64::from(attribute(element, key).parse().unwrap_or(0_u32).max(1))).iter().product()
}
