//! The camera's four numbers, which a level has and each of its zones may override.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::camera::{Design, Zone};
use crate::edit::{Document, Id, Kind, Refusal, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Handle {
    Distance,
    Angle,
    ApproachTurn,
    DownScreen,
}

impl Handle {
    pub const ALL: [Self; 4] = [Self::Distance, Self::Angle, Self::ApproachTurn, Self::DownScreen];

    pub fn key(self) -> &'static str {
        ["distance", "angle", "approach_turn", "down_screen"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Distance", "Angle", "Approach turn", "Down-screen"][self as usize]
    }

    pub fn unit(self) -> &'static str {
        [" m", "°", "°", " m"][self as usize]
    }

    /// What a level may say.
    pub fn range(self) -> RangeInclusive<f32> {
        [2.0..=200.0, 0.0..=90.0, -180.0..=180.0, 0.0..=20.0][self as usize].clone()
    }

    /// The level's own, or a zone's if it has one.
    pub fn own(self, design: &Design, zone: Option<usize>) -> Option<f32> {
        match zone.and_then(|zone| design.zone.get(zone)) {
            Some(zone) => [zone.distance, zone.angle, zone.approach_turn, zone.down_screen][self as usize],
            None => Some([design.distance, design.angle, design.approach_turn, design.down_screen][self as usize]),
        }
    }

    /// A zone's, or else the level's.
    pub fn value(self, design: &Design, zone: Option<usize>) -> f32 {
        self.own(design, zone).or(self.own(design, None)).unwrap_or_default()
    }

    pub(super) fn set(self, design: &mut Design, zone: Option<usize>, value: f32) {
        let Design { distance, angle, approach_turn, down_screen, zone: zones, .. } = design;
        match zone.map(|zone| &mut zones[zone]) {
            Some(zone) => {
                let Zone { distance, angle, approach_turn, down_screen, .. } = zone;
                *[distance, angle, approach_turn, down_screen][self as usize] = Some(value);
            }
            None => *[distance, angle, approach_turn, down_screen][self as usize] = value,
        }
    }

    /// The table that holds it.
    pub fn owner(zone: Option<usize>) -> Id {
        zone.map_or(Id::CAMERA, |zone| Kind::Zone.at(zone))
    }
}

/// A new value for one handle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Change {
    /// Counted from 0. `None` for the level's own handle.
    pub zone: Option<usize>,
    pub handle: Handle,
    pub from: f32,
    pub to: f32,
}

impl Change {
    pub fn make(&self, document: &mut Document) -> Result<(), Refusal> {
        document.set(Handle::owner(self.zone), self.handle.key(), number(self.to))
    }

    /// Its name, and its two values with their unit.
    pub fn named(&self) -> [String; 3] {
        let (name, unit) = (self.handle.name().to_lowercase(), self.handle.unit());
        let name = self.zone.map_or(name.clone(), |zone| format!("zone {} {name}", zone + 1));
        [name, format!("{}{unit}", self.from), format!("{}{unit}", self.to)]
    }
}
