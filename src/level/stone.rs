//! Stones and their targets.

use serde::Deserialize;

use crate::math::Vec3;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stone {
    pub name: Option<String>,
    #[serde(default)]
    pub shape: StoneShape,
    /// A glTF file or a built-in model. Its convex hull takes the place of `shape`.
    pub model: Option<String>,
    /// Width, height and depth before it is turned.
    pub size: Option<Vec3>,
    pub at: Vec3,
    #[serde(default)]
    pub turn: f32,
    /// How many people it takes to move it on level, ordinary ground.
    #[serde(default = "Stone::usual_hands")]
    pub hands: u8,
    pub target: Option<Target>,
    /// It has no target on purpose: it is a weight or a bridge.
    #[serde(default)]
    pub spare: bool,
    /// Where the autopilot takes it on the way to its target.
    #[serde(default)]
    pub route: Vec<Vec3>,
    /// The editor's layer that it is on. Play takes no notice.
    pub layer: Option<String>,
}

impl Stone {
    fn usual_hands() -> u8 {
        2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    pub at: Vec3,
    #[serde(default)]
    pub turn: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoneShape {
    #[default]
    Block,
    Slab,
    Lintel,
    Pillar,
    /// A cylinder that lies along its own x.
    Drum,
    Ball,
}

impl StoneShape {
    pub fn usual_size(self) -> Vec3 {
        match self {
            Self::Block => Vec3::new(3.0, 2.0, 2.0),
            Self::Slab => Vec3::new(3.0, 0.8, 3.0),
            Self::Lintel => Vec3::new(6.0, 1.0, 1.4),
            Self::Pillar => Vec3::new(1.4, 4.5, 1.4),
            Self::Drum => Vec3::new(3.0, 2.0, 2.0),
            Self::Ball => Vec3::new(2.2, 2.2, 2.2),
        }
    }
}
