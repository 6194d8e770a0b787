//! Looks for better handles, one at a time, in large steps and then in small ones.

use std::sync::Arc;

use super::{Change, Film, Handle, Moment, Score, Take};
use crate::camera::Design;
use crate::ground::Ground;
use crate::sim::HZ;

/// How many ticks one call of [`Tuner::work`] films.
const SLICE_TICKS: usize = 20 * HZ as usize;
/// Each round tries every handle this many of its steps up and down.
const ROUNDS: [&[f32]; 4] = [&[4.0, 8.0, 16.0], &[4.0], &[2.0], &[1.0]];
/// What a step away from the designer's value costs, so that a handle moves only for a clear gain.
const A_STEP: f32 = 0.006;
/// Changing a handle at all costs this many steps more.
const A_CHANGE: f32 = 4.0;
/// The moments that are shown before and after are at most this many, and at least this many ticks apart.
const SHOWN: (usize, usize) = (3, 4 * HZ as usize);

/// The size of a step, and the values that make a good picture.
fn steps(handle: Handle) -> (f32, [f32; 2]) {
    match handle {
        Handle::Distance => (0.5, [8.0, 40.0]),
        Handle::Angle => (2.0, [20.0, 70.0]),
        Handle::ApproachTurn => (5.0, [-90.0, 90.0]),
        Handle::DownScreen => (0.25, [0.0, 5.0]),
    }
}

pub struct Proposal {
    /// Empty if nothing better was found.
    pub changes: Vec<Change>,
    /// One for each take, before and after.
    pub films: [Vec<Film>; 2],
    pub scores: [Score; 2],
    /// Where the change does most: a take, and a place in its ticks.
    pub shown: Vec<(usize, usize)>,
}

impl Proposal {
    /// Each figure's name, and its value before and after.
    pub fn figures(&self) -> Vec<[String; 3]> {
        let [before, after] = self.scores.map(|score| score.named());
        before.into_iter().zip(after).map(|((name, before), (_, after))| [name.to_owned(), before, after]).collect()
    }
}

/// Its work is done a little at a time.
pub struct Tuner {
    takes: Vec<Arc<Take>>,
    ground: Arc<Ground>,
    original: Design,
    /// The films under the original handles.
    before: Option<Vec<Film>>,
    best: (Design, f32, Vec<Film>),
    /// The handles being filmed, and their films so far.
    trial: (Design, Vec<Film>),
    /// Each a zone, a handle and a distance to move it from where the best had it, the next last.
    moves: Vec<(Option<usize>, Handle, f32)>,
    all_moves: usize,
}

impl Tuner {
    pub fn new(takes: Vec<Arc<Take>>, design: &Design, ground: Arc<Ground>) -> Self {
        let is_visited = |&zone: &usize| {
            let bounds = design.zone[zone].bounds();
            takes.iter().flat_map(|take| &take.ticks).any(|(input, _)| bounds.contains(input.stone.at))
        };
        let zones: Vec<_> = [None].into_iter().chain((0..design.zone.len()).filter(is_visited).map(Some)).collect();
        let mut moves = Vec::new();
        for sizes in ROUNDS {
            for (&zone, handle) in zones.iter().flat_map(|zone| Handle::ALL.map(|handle| (zone, handle))) {
                moves.extend(
                    sizes.iter().flat_map(|size| [1.0, -1.0].map(|sign| (zone, handle, sign * size * steps(handle).0))),
                );
            }
        }
        moves.reverse();
        let (best, trial) = ((design.clone(), f32::INFINITY, Vec::new()), (design.clone(), vec![Film::default()]));
        Self { takes, ground, original: design.clone(), before: None, best, trial, all_moves: moves.len(), moves }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.moves.len() as f32 / self.all_moves as f32
    }

    /// Films a little more. Gives the proposal when there is no more to try, and must then not be called again.
    pub fn work(&mut self) -> Option<Proposal> {
        let (design, films) = &mut self.trial;
        let last = films.len() - 1;
        if let Some(take) = self.takes.get(last) {
            if films[last].work(take, design, &*self.ground, None, SLICE_TICKS) {
                films.push(Film::default());
            }
            return None;
        }
        films.pop();
        let (design, films) = std::mem::replace(&mut self.trial, (Design::default(), vec![Film::default()]));
        let cost = self.cost(&design, &films);
        self.before.get_or_insert_with(|| films.clone());
        if cost < self.best.1 {
            self.best = (design, cost, films);
        }
        while let Some((zone, handle, distance)) = self.moves.pop() {
            let (now, [low, high]) = (handle.value(&self.best.0, zone), steps(handle).1);
            let value = ((now + distance).clamp(low.min(now), high.max(now)) * 100.0).round() / 100.0;
            if value != now {
                self.trial.0 = self.best.0.clone();
                handle.set(&mut self.trial.0, zone, value);
                return None;
            }
        }
        Some(self.proposal())
    }

    /// Every take counts the same, however long it is.
    fn cost(&self, design: &Design, films: &[Film]) -> f32 {
        let mean = |film: &Film| film.moments.iter().map(Moment::cost).sum::<f32>() / film.moments.len() as f32;
        let steps = self
            .changes(design)
            .into_iter()
            .map(|change| A_CHANGE + (change.to - change.from).abs() / steps(change.handle).0);
        films.iter().map(mean).sum::<f32>() / films.len().max(1) as f32 + A_STEP * steps.sum::<f32>()
    }

    fn changes(&self, design: &Design) -> Vec<Change> {
        let zones = [None].into_iter().chain((0..design.zone.len()).map(Some));
        let change = |(zone, handle): (_, Handle)| {
            let to = handle.own(design, zone).filter(|&to| Some(to) != handle.own(&self.original, zone))?;
            Some(Change { zone, handle, from: handle.value(&self.original, zone), to })
        };
        zones.flat_map(|zone| Handle::ALL.map(|handle| (zone, handle))).filter_map(change).collect()
    }

    fn proposal(&mut self) -> Proposal {
        let films = [self.before.take().unwrap_or_default(), std::mem::take(&mut self.best.2)];
        let mut gains = Vec::new();
        for (take, (before, after)) in films[0].iter().zip(&films[1]).enumerate() {
            let pairs = before.moments.iter().zip(&after.moments).enumerate();
            gains.extend(pairs.map(|(index, (before, after))| (before.cost() - after.cost(), take, index)));
        }
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut shown = Vec::<(usize, usize)>::new();
        for (_, take, index) in gains {
            if shown.len() < SHOWN.0 && shown.iter().all(|&(own, at)| own != take || at.abs_diff(index) >= SHOWN.1) {
                shown.push((take, index));
            }
        }
        Proposal { changes: self.changes(&self.best.0), scores: films.each_ref().map(Score::of), films, shown }
    }
}
