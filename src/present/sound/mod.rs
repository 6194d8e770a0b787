//! What a run sounds like: frames in, cues out, and the waves that the cues name. Every wave is made here from arithmetic.

mod ear;
mod music;
mod recipes;
mod wave;

pub use self::ear::{Cue, Ear, Heard, Rub};
pub use self::music::music;
pub use self::recipes::{Sound, Surface};
pub use self::wave::RATE;
