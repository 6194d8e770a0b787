//! Gives out names that nothing else has, in any letter case.

use std::collections::{BTreeMap, BTreeSet};

use crate::level::Level;

#[derive(Default)]
pub(super) struct Namer {
    taken: BTreeSet<String>,
    /// For each root, the last number that was tried.
    counts: BTreeMap<String, u32>,
}

impl Namer {
    pub fn of(level: &Level) -> Self {
        Self { taken: level.named().map(|(name, _)| name.to_lowercase()).collect(), counts: BTreeMap::new() }
    }

    /// `stem`, or else the first of `stem-2`, `stem-3` and so on that is free. It is taken from then on.
    pub fn claim(&mut self, stem: &str) -> String {
        let root = stem.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(stem, |(root, _)| root);
        let (mut name, count) = (stem.to_owned(), self.counts.entry(root.to_lowercase()).or_insert(1));
        while !self.taken.insert(name.to_lowercase()) {
            *count += 1;
            name = format!("{root}-{count}");
        }
        name
    }
}
