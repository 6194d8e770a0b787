//! The most that a level may hold. Each is well above real use, and bounds the time and memory that loading takes.

pub const TEXT_BYTES: usize = 16 << 20;
/// No coordinate, and no other number, is farther from 0. Physics in `f32` is good to half a millimetre there.
pub const NUMBER: f32 = 4000.0;
/// Square metres of all blocks' footprints, added up.
pub const CELLS: u64 = 4_000_000;
pub const STONES: usize = 32;
pub const PROPS: usize = 20_000;
pub const LIVE_PROPS: usize = 1000;
pub const CHECKPOINTS: usize = 250;
pub const MODELS: usize = 256;
pub const GROUPS: usize = 4;
pub const PEOPLE: usize = 16;
pub const HANDS: u8 = 32;
