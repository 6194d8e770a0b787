//! The most that a level may hold. Each is well above real use, and bounds the time and memory that loading takes.
//! docs/limits.md lists them.

pub const TEXT_BYTES: usize = 8 << 20;
/// Keys, numbers, lists and tables, as counted by their punctuation. Each can take a kilobyte while it is being read.
pub const VALUES: usize = 1_000_000;
/// Characters in a name, a hint or any other piece of text.
pub const CHARS: usize = 1000;
/// No coordinate, and no other number, is farther from 0. Physics in `f32` is good to half a millimetre there.
pub const NUMBER: f32 = 4000.0;
/// Square metres of all blocks' footprints, added up.
pub const CELLS: usize = 4_000_000;
pub const BLOCKS: usize = 20_000;
pub const STONES: usize = 32;
pub const PROPS: usize = 20_000;
pub const LIVE_PROPS: usize = 1000;
pub const WIRES: usize = 2000;
pub const ORDERS: usize = 2000;
/// Items in any list that has no limit of its own, such as the checkpoints or a path.
pub const LIST: usize = 250;
pub const GROUPS: usize = 4;
pub const PEOPLE: usize = 16;
pub const HANDS: u8 = 32;
/// In the air at once. Sentries hold their fire beyond it.
pub const SHOTS: usize = 4 * LIVE_PROPS;

/// Different models, the bytes of their files, and the bytes of their meshes and pictures in memory.
pub const MODELS: usize = 256;
pub const MODEL_FILE_BYTES: usize = 128 << 20;
pub const MODEL_MEMORY_BYTES: usize = 640 << 20;
/// These count a model once for each stone or prop that uses it.
pub const MESHES: usize = 200_000;
pub const DRAWN_TRIANGLES: usize = 20_000_000;
pub const SOLID_TRIANGLES: usize = 1_000_000;

/// Refuses a level's text before any of it is parsed.
pub fn check_text(text: &str) -> Result<(), String> {
    if text.len() > TEXT_BYTES {
        return Err(format!("a level can be {} MB long; split it", TEXT_BYTES >> 20));
    }
    check(text.bytes().filter(|byte| b"=,.[{".contains(byte)).count(), VALUES, "of the signs = , . [ {")
}

/// Refuses a list of this length, by the last word of its key.
pub(super) fn check_list(key: &str, length: usize) -> Result<(), String> {
    match key {
        "ground" => check(length, BLOCKS, "blocks"),
        "stone" => check(length, STONES, "stones"),
        "prop" => check(length, PROPS, "props"),
        "plan" => check(length, ORDERS, "orders"),
        _ => check(length, LIST, format_args!("items in `{key}`")),
    }
}

pub(super) fn check(count: usize, most: usize, what: impl std::fmt::Display) -> Result<(), String> {
    if count <= most { Ok(()) } else { Err(format!("there are {count} {what}; use at most {most}")) }
}
