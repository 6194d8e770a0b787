//! Editing operations and history on a level, with no UI.

mod content;
mod document;
mod id;
pub mod import;
mod layout;
mod tree;
pub mod tune;

pub use self::document::{Document, Files, Refusal};
pub use self::id::{Id, Kind};
pub use self::tree::{as_number, as_point, number, point};
