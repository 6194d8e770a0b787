//! An open recording: its bytes, checked and indexed. Blocks are unpacked only when a [`Reader`] needs them.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::block::Block;
use super::record::{self, Chain, Kind, Record, SIGNATURE_BYTES};
use super::{Clock, Error, Header, MAX_BYTES, MAX_NOTE_CHARS, MAX_NOTES, MAX_TICKS, Note, Outcome, Reader, Recorder};
use crate::level::{Level, Source, limits};

/// The most that a level and its models may unpack to, with room for their names.
const MAX_LEVEL_BYTES: usize = limits::MODEL_FILE_BYTES + 2 * limits::TEXT_BYTES;
const MAX_HEADER_BYTES: usize = 4096;

pub struct Recording {
    file: Vec<u8>,
    header: Header,
    level: Arc<Level>,
    packed_level: Range<usize>,
    /// As it stood after the level.
    chain: Chain,
    pub(super) people: usize,
    pub(super) steps: Vec<Span>,
    pub(super) frames: Vec<Span>,
    notes: Vec<Note>,
    note_records: Vec<Range<usize>>,
    ending: Ending,
}

/// Where a block is.
pub(super) struct Span {
    pub ticks: Range<u32>,
    bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Closed,
    /// All that is there is sound, but it was never closed: the game was killed, or is still writing it.
    Open,
    /// The record that starts at this byte is cut short or wrong.
    Damaged(usize),
}

impl Recording {
    /// Reads as much of a file as is sound.
    pub fn open(file: Vec<u8>) -> Result<Arc<Self>, Error> {
        record::check_signature(&file)?;
        if file.len() > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        let mut chain = Chain::default();
        let mut expect =
            |kind, at| chain.read(&file, at).filter(|record| record.kind == kind).ok_or(Error::NothingLeft);
        let header = expect(Kind::Header, SIGNATURE_BYTES)?.body;
        let packed_level = expect(Kind::Level, header.end)?.body;
        let (header, people) = read_header(&file[header]).ok_or(Error::NothingLeft)?;
        let level = read_level(&file[packed_level.clone()]).ok_or(Error::NothingLeft)?.load().map_err(Error::Level)?;
        let mut recording = Self {
            file,
            header,
            level: Arc::new(level),
            packed_level,
            chain,
            people,
            steps: Vec::new(),
            frames: Vec::new(),
            notes: Vec::new(),
            note_records: Vec::new(),
            ending: Ending::Open,
        };
        recording.index();
        if recording.frames.is_empty() || recording.steps.is_empty() || recording.ticks().is_empty() {
            return Err(Error::NothingLeft);
        }
        Ok(Arc::new(recording))
    }

    fn index(&mut self) {
        let (mut chain, mut at) = (self.chain, self.packed_level.end);
        while at < self.file.len() {
            match chain.read(&self.file, at).and_then(|record| self.add(record)) {
                Some(end) => at = end,
                None => {
                    self.ending = Ending::Damaged(at);
                    break;
                }
            }
        }
        self.notes.sort();
    }

    /// Returns where the record ends, if it is one that can come next.
    fn add(&mut self, Record { kind, whole, body }: Record) -> Option<usize> {
        let bytes = &self.file[body.clone()];
        match kind {
            _ if self.ending == Ending::Closed => return None,
            Kind::Header | Kind::Level => return None,
            Kind::End => self.ending = Ending::Closed,
            Kind::Note if self.notes.len() == MAX_NOTES => return None,
            Kind::Note => {
                let (tick, text) = postcard::from_bytes(bytes).ok()?;
                self.notes.push(Note::shortened(tick, text));
                self.note_records.push(whole.clone());
            }
            Kind::Steps | Kind::Frames => {
                let ticks = Block::ticks_of(bytes).filter(|ticks| ticks.end <= MAX_TICKS + 1)?;
                // Inputs start at tick 0. An excerpt's frames start later.
                let (spans, start) =
                    if kind == Kind::Steps { (&mut self.steps, 0) } else { (&mut self.frames, ticks.start) };
                if spans.last().map_or(start, |last| last.ticks.end) != ticks.start {
                    return None;
                }
                spans.push(Span { ticks, bytes: body });
            }
        }
        Some(whole.end)
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    /// The ticks that can be shown. There is at least one.
    pub fn ticks(&self) -> RangeInclusive<u32> {
        let end = |spans: &[Span]| spans[spans.len() - 1].ticks.end;
        self.frames[0].ticks.start..=end(&self.steps).min(end(&self.frames)) - 1
    }

    pub fn first(&self) -> u32 {
        *self.ticks().start()
    }

    pub fn last(&self) -> u32 {
        *self.ticks().end()
    }

    /// The tick nearest to this one that can be shown.
    pub fn nearest(&self, tick: u32) -> u32 {
        tick.clamp(self.first(), self.last())
    }

    /// In order of time.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// What to tell someone about a recording that was not closed.
    pub fn warning(&self) -> Option<impl fmt::Display + use<>> {
        let plays = format!("it plays up to tick {} ({})", self.last(), Clock(self.last()));
        match self.ending {
            Ending::Closed => None,
            Ending::Open => Some(format!("this recording is cut short, as after a crash; {plays}")),
            Ending::Damaged(byte) => Some(format!("this recording is damaged or cut short at byte {byte}; {plays}")),
        }
    }

    /// What the frames say. Only `verify` proves it.
    pub fn outcome(self: &Arc<Self>) -> Outcome {
        let (mut reader, mut outcome) = (Reader::new(self), Outcome::default());
        // A run that is won stays won, so the tick of the win can be found by halving.
        let (mut early, mut late) = (self.first(), self.last());
        while early < late {
            let middle = early.midpoint(late);
            if reader.seen(middle).frame.won { late = middle } else { early = middle + 1 }
        }
        outcome.follow(&reader.seen(late).frame);
        Outcome { ticks: self.last(), ..outcome }
    }

    /// The same file with other notes. Every other byte is kept, damaged ones too.
    pub fn with_notes(&self, notes: &[Note]) -> Vec<u8> {
        let (mut chain, mut at) = (self.chain, self.packed_level.end);
        let mut file = self.file[..at].to_vec();
        notes.iter().take(MAX_NOTES).for_each(|note| note.write(&mut chain, &mut file));
        for old in &self.note_records {
            file.extend(&self.file[at..old.start]);
            at = old.end;
        }
        file.extend(&self.file[at..]);
        file
    }

    /// A range as a recording of its own.
    pub fn excerpt(&self, ticks: RangeInclusive<u32>) -> Vec<u8> {
        Recorder::carry_on(self, ticks, &Header { excerpt: true, ..self.header.clone() }).finish()
    }

    pub(super) fn packed(&self, span: &Span) -> &[u8] {
        &self.file[span.bytes.clone()]
    }

    pub(super) fn packed_level(&self) -> &[u8] {
        &self.file[self.packed_level.clone()]
    }
}

impl Note {
    fn shortened(tick: u32, text: &str) -> Self {
        Self { tick, text: text.chars().take(MAX_NOTE_CHARS).collect() }
    }

    pub(super) fn write(&self, chain: &mut Chain, file: &mut Vec<u8>) {
        chain.write(file, Kind::Note, |body| body.extend(record::encode(&Self::shortened(self.tick, &self.text))));
    }
}

fn read_header(bytes: &[u8]) -> Option<(Header, usize)> {
    let (header, people): (Header, u8) = postcard::from_bytes(&bytes[..bytes.len().min(MAX_HEADER_BYTES)]).ok()?;
    Some((header, usize::from(people))).filter(|&(_, people)| people <= limits::PEOPLE)
}

fn read_level(packed: &[u8]) -> Option<Source> {
    postcard::from_bytes(&miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_LEVEL_BYTES).ok()?).ok()
}
