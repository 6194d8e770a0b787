//! Editing operations and history on a level, with no UI.

pub mod import;
pub mod tune;
