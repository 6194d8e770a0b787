//! What the player has achieved, and which hints they have had.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::run::Run;
use crate::sim::Judge;
use crate::store::Keepsake;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub hints: BTreeSet<String>,
    /// By a built-in level's id, so that it outlasts changes to the level.
    pub levels: BTreeMap<String, Standing>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// The most stars of any run, assisted or not.
    pub stars: u8,
    /// The time of the quickest win that could set a record.
    pub ticks: Option<u32>,
    pub skipped: bool,
    /// Someone has been in its secret place.
    pub secret: bool,
    /// How the latest win left each stone, by its name.
    pub stones: BTreeMap<String, Crookedness>,
}

/// How far a stone is from its target: centimetres in x, y and z, and degrees anticlockwise.
pub type Crookedness = [i8; 4];

impl Keepsake for Progress {
    const NAME: &str = "progress";
    const VERSION: i64 = 1;
}

impl Progress {
    pub fn standing(&self, id: &str) -> &Standing {
        static NONE: Standing =
            Standing { stars: 0, ticks: None, skipped: false, secret: false, stones: BTreeMap::new() };
        self.levels.get(id).unwrap_or(&NONE)
    }

    pub fn standing_mut(&mut self, id: &str) -> &mut Standing {
        self.levels.entry(id.to_owned()).or_default()
    }
}

impl Standing {
    pub fn is_passed(&self) -> bool {
        self.stars > 0 || self.skipped
    }

    pub fn win(&mut self, run: &Run) {
        let (level, outcome) = (&run.course().level, run.outcome());
        self.stars = self.stars.max(outcome.stars);
        self.ticks = self.ticks.into_iter().chain(outcome.won_at.filter(|_| run.header().can_set_records())).min();
        let stones = level.stones.iter().zip(&run.frame().stones).filter_map(|(stone, now)| {
            let fit = Judge::new(level, stone)?.fit(&now.place);
            let [x, y, z] = (-100.0 * fit.shift).into();
            Some((stone.name.clone()?, [x, y, z, -fit.turn.to_degrees()].map(|off| off.round() as i8)))
        });
        self.stones = stones.collect();
    }
}
