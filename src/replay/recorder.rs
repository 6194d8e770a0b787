//! Writes a recording as a run goes. What it has written at any moment is a file that plays.

use std::ops::{Range, RangeInclusive};

use super::block::Block;
use super::record::{self, Chain, Kind};
use super::recording::Span;
use super::{BLOCK_TICKS, Header, MAX_BYTES, MAX_NOTES, MAX_TICKS, Note, Recording, View, rows};
use crate::level::Source;
use crate::sim::{Digest, Frame, Input};

/// Deflate's quickest, since a level is packed at every restart.
const PACKING: u8 = 1;
/// Room left under [`MAX_BYTES`] for the last block, and for notes.
const SPARE_BYTES: usize = 64 << 20;

#[derive(Clone)]
pub struct Recorder {
    file: Vec<u8>,
    chain: Chain,
    steps: Block,
    frames: Block,
    notes: usize,
    closed: bool,
}

impl Recorder {
    /// Follow it with a [`push`](Self::push) of tick 0.
    pub fn new(header: &Header, level: &Source, people: usize) -> Self {
        Self::start(header, &miniz_oxide::deflate::compress_to_vec(&record::encode(level), PACKING), people)
    }

    /// Starts with part of another recording: the frames and notes of `ticks`, and every input up to their end.
    pub fn carry_on(from: &Recording, ticks: RangeInclusive<u32>, header: &Header) -> Self {
        let (first, end) = (from.nearest(*ticks.start()), from.nearest(*ticks.end()) + 1);
        let mut recorder = Self::start(header, from.packed_level(), from.people);
        for note in from.notes().iter().filter(|note| ticks.contains(&note.tick)) {
            recorder.write_note(note);
        }
        // In order of time, so that a copy that is cut short still plays.
        let mut spans: Vec<_> = from.steps.iter().map(|span| (Kind::Steps, span, 0..end)).collect();
        spans.extend(from.frames.iter().map(|span| (Kind::Frames, span, first.min(end - 1)..end)));
        spans.sort_by_key(|(_, span, _)| span.ticks.start);
        for (kind, span, wanted) in spans {
            recorder.copy(from, kind, span, wanted);
        }
        recorder.steps.restart(end);
        recorder.frames.restart(end);
        recorder
    }

    fn start(header: &Header, packed_level: &[u8], people: usize) -> Self {
        let (mut file, mut chain) = (record::signature(), Chain::default());
        chain.write(&mut file, Kind::Header, |body| body.extend(record::encode(&(header, people as u8))));
        chain.write(&mut file, Kind::Level, |body| body.extend(packed_level));
        Self { file, chain, steps: Block::default(), frames: Block::default(), notes: 0, closed: false }
    }

    fn copy(&mut self, from: &Recording, kind: Kind, span: &Span, wanted: Range<u32>) {
        let (kept, packed) = (wanted.start.max(span.ticks.start)..wanted.end.min(span.ticks.end), from.packed(span));
        if kept == span.ticks {
            self.chain.write(&mut self.file, kind, |body| body.extend(packed));
        } else if !kept.is_empty() {
            let mut block = Block::default();
            block.unpack(packed, span.ticks.clone());
            block.keep(kept);
            self.chain.write(&mut self.file, kind, |body| block.pack(body));
        }
    }

    /// Adds the next tick: the input that led to it, and what came of that. A recording that is full closes itself.
    pub fn push(&mut self, input: &Input, digest: Digest, frame: &Frame, view: &View) {
        if self.closed {
            return;
        }
        rows::put_step(input, digest, &mut self.steps.table.new_row());
        self.frames.events.extend(frame.events.iter().map(|&event| (frame.tick, event)));
        {
            let put = &mut self.frames.table.new_row();
            rows::put_view(view, put);
            rows::put_frame(frame, put);
        }
        if frame.tick >= MAX_TICKS || self.file.len() > MAX_BYTES - SPARE_BYTES {
            self.close();
        } else if frame.tick == 0 || self.steps.table.rows() == BLOCK_TICKS {
            self.flush();
        }
    }

    /// Marks the last tick. Returns false if the recording can take no more.
    pub fn mark(&mut self, text: &str) -> bool {
        let possible = !self.closed && self.notes < MAX_NOTES;
        if possible {
            self.flush();
            self.write_note(&Note { tick: self.steps.first.saturating_sub(1), text: text.to_owned() });
        }
        possible
    }

    fn write_note(&mut self, note: &Note) {
        note.write(&mut self.chain, &mut self.file);
        self.notes += 1;
    }

    /// Writes the ticks that are waiting for their block to fill.
    pub fn flush(&mut self) {
        for (kind, block) in [(Kind::Steps, &mut self.steps), (Kind::Frames, &mut self.frames)] {
            if block.table.rows() > 0 {
                self.chain.write(&mut self.file, kind, |body| block.pack(body));
                block.restart(block.ticks().end);
            }
        }
    }

    /// Ends the recording. Later ticks are ignored.
    pub fn close(&mut self) {
        if !std::mem::replace(&mut self.closed, true) {
            self.flush();
            self.chain.write(&mut self.file, Kind::End, |_| ());
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The file so far. It only ever grows.
    pub fn bytes(&self) -> &[u8] {
        &self.file
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.close();
        self.file
    }
}
