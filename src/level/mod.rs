//! A level: the document, its TOML and its validators. docs/levels.md is the reference for the keys.
//!
//! The fields here are the file's keys, in the designer's units: metres, seconds and degrees. Every `at` is the
//! middle of a thing's underside, so that a thing at height 0 stands on ground whose top is 0.

mod block;
mod built_in;
mod bulk;
mod difference;
mod explain;
mod form;
pub mod limits;
mod load;
mod models;
mod names;
mod plan;
mod problem;
mod prop;
mod stone;
mod tidy;
mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

pub use self::block::{Block, Material, Side};
pub use self::built_in::{MONUMENTS, Monument, built_in, built_in_ids, playground_ids};
pub use self::bulk::Bulk;
pub use self::difference::difference;
pub use self::form::{Form, Solid};
pub use self::load::{Source, read_part};
pub use self::names::{Named, Names};
pub use self::plan::{Order, Verb};
pub use self::problem::{Problem, Problems};
pub use self::prop::*;
pub use self::stone::{Stone, StoneShape, Target};
use crate::camera;
use crate::math::Vec3;
use crate::model::Model;

/// The version of the level format that this build writes and the newest that it reads.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub version: u32,
    pub name: String,
    #[serde(default)]
    pub theme: Theme,
    /// One line for the player, shown as the level opens.
    pub hint: Option<String>,
    /// The seconds that a good run takes.
    pub par: Option<f32>,
    pub crew: Crew,
    #[serde(default)]
    pub camera: camera::Design,
    #[serde(default, rename = "ground")]
    pub blocks: Vec<Block>,
    #[serde(default, rename = "stone")]
    pub stones: Vec<Stone>,
    #[serde(default, rename = "prop")]
    pub props: Vec<Prop>,
    #[serde(default, rename = "checkpoint")]
    pub checkpoints: Vec<Checkpoint>,
    /// The autopilot's orders. With none, it takes each stone along its `route`.
    #[serde(default)]
    pub plan: Vec<Order>,
    /// The models that stones and props name, by that name.
    #[serde(skip)]
    pub models: BTreeMap<String, Arc<Model>>,
    /// All that the level was loaded from.
    #[serde(skip)]
    pub source: Arc<Source>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    Meadow,
    Desert,
    Tuscan,
    Island,
    Jungle,
    Highland,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crew {
    pub at: Vec3,
    /// How many people each group has.
    #[serde(default = "Crew::two_pairs")]
    pub groups: Vec<u8>,
}

impl Crew {
    fn two_pairs() -> Vec<u8> {
        vec![2, 2]
    }
}

/// A circle on the ground. A stone that slides into it returns there when lost.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    pub at: Vec3,
    #[serde(default = "Checkpoint::usual_radius")]
    pub radius: f32,
    /// The editor's layer that it is on. Play takes no notice.
    pub layer: Option<String>,
}

impl Checkpoint {
    fn usual_radius() -> f32 {
        3.0
    }
}

impl Level {
    /// The props that can move or change, with their places in [`Level::props`]. A frame lists them in this order.
    pub fn live_props(&self) -> impl Iterator<Item = (usize, &Prop)> {
        self.props.iter().enumerate().filter(|(_, prop)| prop.is_live())
    }
}
