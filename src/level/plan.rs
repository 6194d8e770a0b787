//! The autopilot's orders.

use serde::Deserialize;

use crate::math::Vec3;

/// One order. Which keys it needs depends on its verb; the validators hold that table.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    #[serde(rename = "do")]
    pub verb: Verb,
    pub stone: Option<String>,
    pub prop: Option<String>,
    pub to: Option<Vec3>,
    pub turn: Option<f32>,
    pub seconds: Option<f32>,
    /// The one group that carries it out, counted from 1. By default all do.
    pub group: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    /// Walk to `to`.
    Go,
    /// Run straight at `to`, and jump at the edge.
    Jump,
    /// Push `stone`, or a loose `prop`, to `to`.
    Push,
    /// Pull it to `to`.
    Pull,
    /// Turn `stone` where it stands, to `turn`.
    Turn,
    /// Push `stone` onto its target, line it up and set it.
    Place,
    /// Wait for `seconds`, for `stone` to come to rest, for `prop` to be on, or for `prop` to be at `to`.
    Wait,
    /// Walk to `prop` and press the action button. A cart is then driven to `to`, and left.
    Use,
}

impl Verb {
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
