//! What a player's progress has earned: levels that are open, and hats.

use super::progress::Progress;
use crate::level::{self, MONUMENTS};
use crate::present::{Hat, Hats};

/// Each monument opens this many stars after the one before: two levels done well, or all five done anyhow and one
/// done better. Working through the levels in order opens it in any case.
const STARS_A_MONUMENT: usize = 6;
const STAR_HATS: [(Hat, usize); 5] =
    [(Hat::Flowerpot, 5), (Hat::Topper, 15), (Hat::Propeller, 30), (Hat::Crown, 55), (Hat::Trilithon, 90)];
/// As in [`MONUMENTS`].
const SECRET_HATS: [Hat; MONUMENTS.len()] = [Hat::Antlers, Hat::Duck, Hat::Bucket, Hat::Crab, Hat::Bananas, Hat::Ears];

pub fn stars_to_open(monument: usize) -> usize {
    monument * STARS_A_MONUMENT
}

impl Progress {
    pub fn stars(&self, ids: &[&str]) -> usize {
        ids.iter().map(|id| usize::from(self.standing(id).stars)).sum()
    }

    pub fn all_stars(&self) -> usize {
        self.stars(&level::built_in_ids())
    }

    pub fn has_secret(&self, monument: usize) -> bool {
        MONUMENTS[monument].levels().iter().any(|id| self.standing(id).secret)
    }

    /// A level of the campaign is open once it or the one before has been won or skipped, or stars have opened the
    /// monument that it begins.
    pub fn is_open(&self, id: &str) -> bool {
        let before = level::built_in_ids().into_iter().take_while(|&own| own != id).last();
        let begins = MONUMENTS.iter().position(|monument| monument.levels().first() == Some(&id));
        before.into_iter().chain([id]).any(|id| self.standing(id).is_passed())
            || begins.is_some_and(|monument| self.all_stars() >= stars_to_open(monument))
    }

    /// The first level that has been neither won nor skipped; failing that, the first that has the fewest stars.
    pub fn next_level(&self) -> &'static str {
        let rank = |id: &&str| (self.standing(id).is_passed(), self.standing(id).stars);
        level::built_in_ids().into_iter().min_by_key(rank).expect("the campaign has levels")
    }

    pub fn hats(&self) -> Vec<Hat> {
        let stars = self.all_stars();
        let for_stars = STAR_HATS.into_iter().filter(|&(_, price)| stars >= price).map(|(hat, _)| hat);
        let for_secrets = (0..MONUMENTS.len()).filter(|&monument| self.has_secret(monument)).map(|it| SECRET_HATS[it]);
        Hats::default().0.into_iter().chain(for_stars).chain(for_secrets).collect()
    }

    /// How more hats are to be had.
    pub fn hats_to_come(&self) -> String {
        let stars = self.all_stars();
        let next = STAR_HATS.into_iter().find(|&(_, price)| stars < price);
        let next = next.map(|(_, price)| format!("The next hat comes at {price} stars; you have {stars}."));
        let hidden = (0..MONUMENTS.len()).any(|monument| !self.has_secret(monument));
        let lines: Vec<_> = next.into_iter().chain(hidden.then(|| "Each monument hides one.".to_owned())).collect();
        if lines.is_empty() { "You have every hat.".to_owned() } else { lines.join(" ") }
    }

    /// A line for each thing that this has earned and `before` had not.
    pub fn news_since(&self, before: &Self) -> Vec<String> {
        let is_open =
            |progress: &Self, monument: &level::Monument| monument.levels().iter().any(|id| progress.is_open(id));
        let opened = MONUMENTS.iter().filter(|monument| is_open(self, monument) && !is_open(before, monument));
        let had = before.hats();
        let hats = self.hats().into_iter().filter(|hat| !had.contains(hat));
        let hats = hats.map(|hat| format!("A new hat: {}", hat.name()));
        opened.map(|monument| format!("{} is open", monument.name)).chain(hats).collect()
    }
}
