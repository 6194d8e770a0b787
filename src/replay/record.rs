//! The file's outer layer: a signature, and then records that each have a kind, a length and a checksum.

use std::ops::Range;

use serde::Serialize;

use super::{Error, VERSION};

/// The last two bytes show up a transfer that treated the file as text.
const MAGIC: &[u8; 8] = b"SARSEN\r\n";
pub const SIGNATURE_BYTES: usize = 16;
/// A record's kind, length and checksum.
const PREFIX_BYTES: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Header = b'H',
    Level = b'L',
    /// A block of inputs and digests.
    Steps = b'S',
    /// A block of views and frames.
    Frames = b'F',
    Note = b'N',
    /// The run was closed, and not killed.
    End = b'E',
}

pub fn signature() -> Vec<u8> {
    let start = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    [&start[..], &crc32fast::hash(&start).to_le_bytes()].concat()
}

pub fn check_signature(file: &[u8]) -> Result<(), Error> {
    if !file.starts_with(MAGIC) {
        return Err(Error::NotARecording);
    }
    match (word(file, 8), word(file, 12)) {
        (Some(version), Some(sum)) if sum == crc32fast::hash(&file[..12]) && version > VERSION => {
            Err(Error::Newer(version))
        }
        _ if file.starts_with(&signature()) => Ok(()),
        _ => Err(Error::NothingLeft),
    }
}

/// The checksums so far. Each record's starts from that of the one before, so no part of another run can pass as
/// this one's. Notes are outside the chain and start from the level's, so they can be edited in a damaged file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chain {
    last: u32,
    level: u32,
}

/// A sound record.
pub struct Record {
    pub kind: Kind,
    /// Where it lies in the file.
    pub whole: Range<usize>,
    pub body: Range<usize>,
}

impl Chain {
    pub fn write(&mut self, file: &mut Vec<u8>, kind: Kind, body: impl FnOnce(&mut Vec<u8>)) {
        let start = file.len();
        file.resize(start + PREFIX_BYTES, kind as u8);
        body(file);
        let (prefix, body) = file[start..].split_at_mut(PREFIX_BYTES);
        prefix[1..5].copy_from_slice(&(body.len() as u32).to_le_bytes());
        prefix[5..].copy_from_slice(&self.link(kind, body).to_le_bytes());
    }

    /// The record at `start`, unless it is cut short or damaged.
    pub fn read(&mut self, file: &[u8], start: usize) -> Option<Record> {
        let kinds = [Kind::Header, Kind::Level, Kind::Steps, Kind::Frames, Kind::Note, Kind::End];
        let kind = kinds.into_iter().find(|&kind| file.get(start) == Some(&(kind as u8)))?;
        let body = start + PREFIX_BYTES..(start + PREFIX_BYTES).checked_add(word(file, start + 1)? as usize)?;
        let sound = self.link(kind, file.get(body.clone())?) == word(file, start + 5)?;
        sound.then_some(Record { kind, whole: start..body.end, body })
    }

    fn link(&mut self, kind: Kind, body: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(if kind == Kind::Note { self.level } else { self.last });
        hasher.update(&[kind as u8]);
        hasher.update(body);
        let sum = hasher.finalize();
        match kind {
            Kind::Note => {}
            Kind::Level => (self.level, self.last) = (sum, sum),
            _ => self.last = sum,
        }
        sum
    }
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always encodes")
}

fn word(file: &[u8], at: usize) -> Option<u32> {
    file.get(at..)?.first_chunk().map(|bytes| u32::from_le_bytes(*bytes))
}
