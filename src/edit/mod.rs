//! Editing operations and history on a level, with no UI.

mod arrange;
pub mod catalogue;
mod content;
mod document;
mod fragment;
mod id;
pub mod import;
mod layers;
mod layout;
mod links;
mod naming;
mod part;
mod pick;
pub mod schema;
pub mod terrain;
mod tree;
mod trial;
mod trouble;
pub mod tune;

pub use self::arrange::{Motion, foot, side_toward};
pub use self::document::{Document, Files, Refusal};
pub use self::fragment::Fragment;
pub use self::id::{Id, Kind};
pub use self::layers::{Layer, Layers};
pub use self::part::{Body, Part, bodies, bounds_of, dots, owners, points};
pub use self::pick::{Hit, Ray};
pub use self::tree::{as_number, as_point, number, point, word};
pub use self::trial::Trial;
pub use self::trouble::{Fix, Trouble};

/// What a new level starts as: the least that can be won.
pub const STARTER: &str = include_str!("starter.toml");
