//! Up to [`BLOCK_TICKS`] consecutive ticks that can be read with no others.

use std::ops::Range;

use super::BLOCK_TICKS;
use super::table::Table;
use crate::sim::Event;

/// Far more than the largest level can raise in a block.
const MAX_EVENTS: u32 = 1 << 16;

#[derive(Clone, Default)]
pub struct Block {
    pub first: u32,
    pub table: Table,
    /// Each with its tick, in order.
    pub events: Vec<(u32, Event)>,
}

impl Block {
    pub fn ticks(&self) -> Range<u32> {
        self.first..self.first + self.table.rows() as u32
    }

    /// Empties it, to hold the ticks from `first` on.
    pub fn restart(&mut self, first: u32) {
        self.first = first;
        self.table.clear();
        self.events.clear();
    }

    /// Drops all but these ticks, which it must hold.
    pub fn keep(&mut self, ticks: Range<u32>) {
        self.table.keep((ticks.start - self.first) as usize..(ticks.end - self.first) as usize);
        self.events.retain(|(tick, _)| ticks.contains(tick));
        self.first = ticks.start;
    }

    pub fn events_at(&self, tick: u32) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |(own, _)| *own == tick).map(|(_, event)| event)
    }

    pub fn pack(&self, bytes: &mut Vec<u8>) {
        bytes.extend(super::record::encode(&(self.first, self.table.rows() as u8, &self.events)));
        self.table.pack(bytes);
    }

    /// The ticks of a packed block, if it starts as one should.
    pub fn ticks_of(bytes: &[u8]) -> Option<Range<u32>> {
        let (first, rows, events): (u32, u8, u32) = postcard::from_bytes(bytes).ok()?;
        let in_bounds = (1..=BLOCK_TICKS).contains(&rows.into()) && events <= MAX_EVENTS;
        Some(first..first.checked_add(rows.into())?).filter(|_| in_bounds)
    }

    /// `ticks` is what [`ticks_of`](Self::ticks_of) gave for these bytes.
    pub fn unpack(&mut self, bytes: &[u8], ticks: Range<u32>) {
        let ((_, _, events), table): ((u32, u8, _), _) = postcard::take_from_bytes(bytes).unwrap_or_default();
        (self.first, self.events) = (ticks.start, events);
        self.table.unpack(table, ticks.len());
    }
}
