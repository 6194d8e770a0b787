//! Reads any tick of a recording, with no physics. A seek costs the unpacking of one block.

use std::sync::Arc;

use super::block::Block;
use super::recording::Span;
use super::rows::{self, Cast};
use super::{Recording, Seen};
use crate::sim::{Digest, Frame, Input};

/// Every method takes a tick past either end to mean that end.
#[derive(Clone)]
pub struct Reader {
    recording: Arc<Recording>,
    cast: Cast,
    steps: Block,
    frames: Block,
    seen: Seen,
}

impl Reader {
    pub fn new(recording: &Arc<Recording>) -> Self {
        let cast = Cast::new(recording.level(), recording.people);
        Self {
            recording: recording.clone(),
            cast,
            steps: Block::default(),
            frames: Block::default(),
            seen: Seen::default(),
        }
    }

    pub fn recording(&self) -> &Arc<Recording> {
        &self.recording
    }

    pub fn seen(&mut self, tick: u32) -> &Seen {
        let tick = self.recording.nearest(tick);
        let (block, seen) = (load(&mut self.frames, &self.recording, &self.recording.frames, tick), &mut self.seen);
        let take = &mut block.table.row((tick - block.first) as usize);
        seen.view = rows::take_view(take);
        rows::take_frame(&mut seen.frame, &self.cast, take);
        seen.frame.tick = tick;
        seen.frame.events.clear();
        seen.frame.events.extend(block.events_at(tick).filter(|event| self.cast.admits(event)));
        seen
    }

    /// The input that led to a tick. An excerpt has these from tick 0.
    pub fn input(&mut self, tick: u32) -> Input {
        self.step(tick).0
    }

    /// The name of the first part in which a simulated frame and its world's digest are not those recorded.
    pub fn differs(&mut self, frame: &Frame, digest: Digest) -> Option<&'static str> {
        self.step(frame.tick).1.differs(&rows::kept(digest)).or_else(|| (!self.shows(frame)).then_some("frames"))
    }

    fn shows(&mut self, frame: &Frame) -> bool {
        if !self.recording.ticks().contains(&frame.tick) {
            return true;
        }
        let block = load(&mut self.frames, &self.recording, &self.recording.frames, frame.tick);
        let take = &mut block.table.row((frame.tick - block.first) as usize);
        let mut same = frame.people.len() == self.recording.people && block.events_at(frame.tick).eq(&frame.events);
        rows::take_view(take);
        rows::put_frame(frame, &mut |value| same &= value == take());
        same
    }

    fn step(&mut self, tick: u32) -> (Input, Digest) {
        let tick = tick.min(self.recording.last());
        let block = load(&mut self.steps, &self.recording, &self.recording.steps, tick);
        rows::take_step(&mut block.table.row((tick - block.first) as usize))
    }
}

fn load<'a>(block: &'a mut Block, recording: &Recording, spans: &[Span], tick: u32) -> &'a Block {
    if !block.ticks().contains(&tick) {
        let span = &spans[spans.partition_point(|span| span.ticks.end <= tick)];
        block.unpack(recording.packed(span), span.ticks.clone());
    }
    block
}
