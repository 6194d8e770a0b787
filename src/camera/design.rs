//! A level's `[camera]` table, in the designer's units: metres, degrees and seconds.

use serde::{Deserialize, Serialize};

use crate::math::{Bounds, Vec3};

/// The most zones, blockers or shots in a level: the camera keeps a bit for each.
pub(super) const MAX_EACH: usize = u64::BITS as usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Design {
    /// From the eye to the stone, at rest.
    pub distance: f32,
    /// How far the view looks down: 0 is level and 90 is straight down.
    pub angle: f32,
    /// How far the camera goes round as the stone nears its target. Positive is to the camera's right.
    pub approach_turn: f32,
    /// Extra room below the stone, in metres.
    pub down_screen: f32,
    pub style: Style,
    pub zone: Vec<Zone>,
    pub blocker: Vec<Blocker>,
    pub shot: Vec<Shot>,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            distance: 15.0,
            angle: 35.0,
            approach_turn: 0.0,
            down_screen: 0.0,
            style: Style::Follow,
            zone: Vec::new(),
            blocker: Vec::new(),
            shot: Vec::new(),
        }
    }
}

impl Design {
    /// How long [`Phase::Opening`](super::Phase::Opening) should last: 0 for a level with no opening tour.
    pub fn opening_seconds(&self) -> f32 {
        let opening = self.shot.iter().find(|shot| shot.kind == ShotKind::Opening);
        opening.map_or(0.0, |shot| shot.seconds + super::shots::BLEND_SECONDS)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    #[default]
    Follow,
    #[serde(alias = "centered")]
    Centred,
    #[serde(alias = "look-ahead")]
    LookAhead,
    Smart,
}

/// Other handles for while the stone is in a box. Where zones overlap, the later one wins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub distance: Option<f32>,
    pub angle: Option<f32>,
    pub approach_turn: Option<f32>,
    pub down_screen: Option<f32>,
    pub style: Option<Style>,
    /// A point for the depth axis to aim at, in place of the target.
    pub aim: Option<[f32; 3]>,
}

/// A box that the eye stays out of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blocker {
    pub from: [f32; 3],
    pub to: [f32; 3],
    /// The box hides what is in it, and opens for good when someone enters.
    #[serde(default)]
    pub secret: bool,
}

/// A path for the camera through the designer's points. One point is a fixed camera.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub kind: ShotKind,
    pub points: Vec<ShotPoint>,
    #[serde(default)]
    pub by: Pace,
    /// How long the path takes, by time.
    #[serde(default = "default_seconds")]
    pub seconds: f32,
    /// The box in which the stone sets off a set piece. Progress runs from `from` to `to`, along its longer side.
    pub from: Option<[f32; 3]>,
    pub to: Option<[f32; 3]>,
}

fn default_seconds() -> f32 {
    4.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ShotKind {
    Opening,
    Finish,
    #[serde(alias = "set-piece")]
    SetPiece,
}

/// What moves a shot along its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Time,
    /// The stone's way through a set piece's box.
    Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShotPoint {
    pub eye: [f32; 3],
    pub look_at: [f32; 3],
}

impl Zone {
    pub fn bounds(&self) -> Bounds {
        between(self.from, self.to)
    }
}

impl Blocker {
    pub fn bounds(&self) -> Bounds {
        between(self.from, self.to)
    }
}

impl Shot {
    /// A set piece's box.
    pub fn bounds(&self) -> Option<Bounds> {
        Some(between(self.from?, self.to?))
    }
}

fn between(from: [f32; 3], to: [f32; 3]) -> Bounds {
    Bounds::around([Vec3::from(from), Vec3::from(to)])
}
