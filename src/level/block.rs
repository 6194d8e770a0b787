//! The boxes and ramps that ground is built from, and what surfaces are made of.

use serde::Deserialize;

use crate::math::{Bounds, Vec3};

/// A box between two corners, on the metre grid in x and z. It replaces whatever earlier blocks put in that box.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    pub from: Vec3,
    pub to: Vec3,
    #[serde(default)]
    pub material: Material,
    /// Makes the top a slope that rises toward this side.
    pub ramp: Option<Side>,
    /// The height of a ramp's low end: by default the bottom of the box.
    pub low: Option<f32>,
    /// The editor's layer that it is on. Play takes no notice.
    pub layer: Option<String>,
}

impl Block {
    pub fn bounds(&self) -> Bounds {
        Bounds::around([self.from, self.to])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Side {
    #[serde(rename = "+x", alias = "x")]
    PlusX,
    #[serde(rename = "-x")]
    MinusX,
    #[serde(rename = "+z", alias = "z")]
    PlusZ,
    #[serde(rename = "-z")]
    MinusZ,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::PlusX, Self::MinusX, Self::PlusZ, Self::MinusZ];

    /// One cell this way, as x and z.
    pub fn step(self) -> [i32; 2] {
        match self {
            Self::PlusX => [1, 0],
            Self::MinusX => [-1, 0],
            Self::PlusZ => [0, 1],
            Self::MinusZ => [0, -1],
        }
    }

    pub fn normal(self) -> Vec3 {
        let [x, z] = self.step();
        Vec3::new(x as f32, 0.0, z as f32)
    }
}

/// What a surface is made of. The theme gives each its colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    #[default]
    Grass,
    Path,
    Sand,
    Rock,
    Wood,
    Ice,
    Mud,
    /// Nothing: a block of it cuts a hole. No span or face of ground has it.
    Air,
}

impl Material {
    /// The coefficient of friction under a stone. Ordinary surfaces share one, so that decoration never changes play.
    pub fn friction(self) -> f32 {
        match self {
            Self::Ice => 0.03,
            Self::Mud => 0.5,
            _ => 0.25,
        }
    }
}
