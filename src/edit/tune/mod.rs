//! Judges camera handles by filming recorded runs under them, and looks for better ones. docs/camera-desk.md is the
//! manual.

mod film;
mod handle;
mod search;
mod take;

pub use self::film::{Film, Moment, Score, Trouble};
pub use self::handle::{Change, Handle};
pub use self::search::{Proposal, Tuner};
pub use self::take::Take;
