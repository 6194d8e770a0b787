//! A block's whole numbers, a column for each quantity and a row for each tick, and their packing into bits.
//!
//! Things move smoothly, so a column's first or second differences are small, and exponential Golomb codes hold them
//! in a few bits each. Deflate would cost more than the rest of a tick's recording and camera together.

use std::ops::Range;

use super::BLOCK_TICKS;

type Column = [i32; BLOCK_TICKS];

/// Above what the largest level needs, with a shot in flight from each of its props.
const MAX_COLUMNS: usize = 1 << 15;
/// The Golomb order of a column's first value, and of the table's sizes.
const START_ORDER: u32 = 8;
const DEPTH_BITS: u32 = 2;
const ORDER_BITS: u32 = 5;

#[derive(Clone, Default)]
pub struct Table {
    columns: Vec<Column>,
    rows: usize,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn clear(&mut self) {
        self.columns.clear();
        self.rows = 0;
    }

    /// Adds a row and returns what appends to it. Rows may differ in length: what one lacks is 0.
    pub fn new_row(&mut self) -> impl FnMut(i32) {
        let (row, mut column) = (self.rows, 0);
        self.rows += 1;
        move |value| {
            if column == self.columns.len() {
                self.columns.push([0; BLOCK_TICKS]);
            }
            self.columns[column][row] = value;
            column += 1;
        }
    }

    /// Returns what reads a row's values in turn.
    pub fn row(&self, row: usize) -> impl FnMut() -> i32 {
        let mut columns = self.columns.iter();
        move || columns.next().map_or(0, |column| column[row])
    }

    pub fn keep(&mut self, rows: Range<usize>) {
        self.columns.iter_mut().for_each(|column| column.copy_within(rows.clone(), 0));
        self.rows = rows.len();
    }

    pub fn pack(&self, bytes: &mut Vec<u8>) {
        let mut bits = BitWriter { bytes, waiting: 0, count: 0 };
        bits.golomb(self.columns.len() as u32, START_ORDER);
        for column in &self.columns {
            pack_column(&column[..self.rows], &mut bits);
        }
        bits.finish();
    }

    /// Any bytes make some table: a checksum has already caught damage, and `verify` catches forgery.
    pub fn unpack(&mut self, bytes: &[u8], rows: usize) {
        let mut bits = BitReader { bytes, at: 0 };
        let width = (bits.golomb(START_ORDER) as usize).min(bytes.len()).min(MAX_COLUMNS);
        self.rows = rows;
        self.columns.resize(width, [0; BLOCK_TICKS]);
        for column in &mut self.columns {
            unpack_column(&mut column[..rows], &mut bits);
        }
    }
}

/// The first value; then how many times the rest is differenced, with 0 for a constant; then an order and the codes.
fn pack_column(values: &[i32], bits: &mut BitWriter) {
    bits.golomb(zigzag(values[0]), START_ORDER);
    if values.iter().fold(0, |changed, value| changed | (value ^ values[0])) == 0 {
        return bits.put(0, DEPTH_BITS);
    }
    let count = values.len() - 1;
    let (mut codes, mut lengths, mut last_step) = ([[0; BLOCK_TICKS]; 2], [0; 2], 0);
    for (row, pair) in values.windows(2).enumerate() {
        let step = pair[1].wrapping_sub(pair[0]);
        for (depth, difference) in [step, step.wrapping_sub(last_step)].into_iter().enumerate() {
            codes[depth][row] = zigzag(difference);
            lengths[depth] += u32::BITS - codes[depth][row].leading_zeros();
        }
        last_step = step;
    }
    let best = usize::from(lengths[1] < lengths[0]);
    let order = ((lengths[best] + count as u32 / 3) / count as u32).min((1 << ORDER_BITS) - 1);
    bits.put(best as u64 + 1, DEPTH_BITS);
    bits.put(order.into(), ORDER_BITS);
    codes[best][..count].iter().for_each(|&code| bits.golomb(code, order));
}

fn unpack_column(values: &mut [i32], bits: &mut BitReader) {
    let mut value = unzigzag(bits.golomb(START_ORDER));
    values.fill(value);
    let depth = bits.take(DEPTH_BITS);
    if depth == 0 {
        return;
    }
    let (order, mut step) = (bits.take(ORDER_BITS) as u32, 0);
    for slot in &mut values[1..] {
        step = unzigzag(bits.golomb(order)).wrapping_add(if depth == 1 { 0 } else { step });
        value = value.wrapping_add(step);
        *slot = value;
    }
}

/// 0, -1, 1, -2 become 0, 1, 2, 3.
fn zigzag(value: i32) -> u32 {
    ((value << 1) ^ (value >> 31)) as u32
}

fn unzigzag(code: u32) -> i32 {
    (code >> 1) as i32 ^ -((code & 1) as i32)
}

/// Fills each byte from its lowest bit.
struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    waiting: u64,
    /// Always under 32 between calls.
    count: u32,
}

impl BitWriter<'_> {
    /// `count` is at most 33.
    fn put(&mut self, value: u64, count: u32) {
        self.waiting |= value << self.count;
        self.count += count;
        while self.count >= u32::BITS {
            self.bytes.extend_from_slice(&(self.waiting as u32).to_le_bytes());
            self.waiting >>= u32::BITS;
            self.count -= u32::BITS;
        }
    }

    /// With `2^order` added, the value has some bits below its highest: a 0 for each beyond `order`, a 1, then those.
    fn golomb(&mut self, value: u32, order: u32) {
        let raised = u64::from(value) + (1 << order);
        let length = raised.ilog2();
        self.put(1 << (length - order), length - order + 1);
        self.put(raised ^ (1 << length), length);
    }

    fn finish(self) {
        self.bytes.extend_from_slice(&self.waiting.to_le_bytes()[..self.count.div_ceil(8) as usize]);
    }
}

/// Reads zeros past the end.
struct BitReader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl BitReader<'_> {
    /// At least the next 57 bits.
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.at / 8..).unwrap_or_default();
        let word = rest.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|i| *rest.get(i).unwrap_or(&0)));
        u64::from_le_bytes(word) >> (self.at % 8)
    }

    fn take(&mut self, count: u32) -> u64 {
        let value = self.peek() & ((1 << count) - 1);
        self.at += count as usize;
        value
    }

    fn golomb(&mut self, order: u32) -> u32 {
        let length = (self.peek().trailing_zeros() + order).min(u32::BITS);
        self.at += (length - order + 1) as usize;
        ((1 << length | self.take(length)) - (1 << order)) as u32
    }
}
