//! What the player has achieved, and which hints they have had.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::replay::Outcome;
use crate::store::Keepsake;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub hints: BTreeSet<String>,
    /// By a built-in level's id, so that it outlasts changes to the level.
    pub levels: BTreeMap<String, Standing>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Standing {
    /// The most stars of any run, assisted or not.
    pub stars: u8,
    /// The time of the quickest win that could set a record.
    pub ticks: Option<u32>,
}

impl Keepsake for Progress {
    const NAME: &str = "progress";
    const VERSION: i64 = 1;
}

impl Progress {
    pub fn win(&mut self, id: &str, outcome: &Outcome, can_set_records: bool) {
        let standing = self.levels.entry(id.to_owned()).or_default();
        standing.stars = standing.stars.max(outcome.stars);
        standing.ticks = standing.ticks.into_iter().chain(outcome.won_at.filter(|_| can_set_records)).min();
    }
}
