//! What the inset looks at, and the game's camera on it under the handles as they now are.

use std::sync::Arc;

use web_time::Instant;

use super::runs::Runs;
use super::{SLICE, selected};
use crate::camera::{Design, Input, Phase, Rig, Settings, ShotKind};
use crate::edit::Kind;
use crate::edit::tune::{Film, Moment, Score, Take};
use crate::math::{self, UP, Vec3};
use crate::run::Subjects;
use crate::sim::{DT, Frame, HZ, StoneState};
use crate::ui::editor::work::Work;

/// Each shape of window, with its width over its height.
pub const SHAPES: [(&str, f32); 5] =
    [("16:9", 16.0 / 9.0), ("21:9", 21.0 / 9.0), ("4:3", 4.0 / 3.0), ("1:1", 1.0), ("9:16", 9.0 / 16.0)];
/// A dragged stone is filmed for this long, by when the camera is at rest.
const SETTLING_TICKS: usize = 2 * HZ as usize;
/// Metres from a dragged stone's side to its crew, and between them.
const CREW_GAP: f32 = 0.9;

/// A moment that no run has: a stone that was dragged, or the start or the finish for a scripted shot.
#[derive(Clone, PartialEq)]
struct Staging {
    frame: Frame,
    phase: Phase,
    ticks: usize,
}

#[derive(Default)]
pub struct Preview {
    /// A place in [`SHAPES`].
    pub shape: usize,
    /// A place in the list of takes.
    pub run: usize,
    /// Ticks into the film that is shown.
    pub time: f32,
    pub playing: bool,
    /// Where the stone's underside has been dragged to. The inset shows that in place of the run.
    pub dragged: Option<Vec3>,
    pub take: Option<Arc<Take>>,
    /// Of the take, once all of it is filmed. It stays while the next is made.
    pub film: Film,
    pub score: Score,
    next: Option<Film>,
    staged: Option<(Staging, Film)>,
    /// The handles, shape and edition of the course that the films are of.
    under: Option<(Design, usize, u64)>,
    /// What the camera is told at the moment that is shown.
    pub subject: Option<Input>,
}

impl Preview {
    pub fn aspect(&self) -> f32 {
        SHAPES[self.shape].1
    }

    /// The film that the timeline runs through. A dragged stone leaves it on the run's.
    pub fn reel(&self) -> &Film {
        self.staged.as_ref().filter(|(staging, _)| staging.phase != Phase::Play).map_or(&self.film, |(_, film)| film)
    }

    pub fn index(&self) -> usize {
        (self.time as usize).min(self.reel().moments.len().saturating_sub(1))
    }

    /// What the inset shows, if that is not the take.
    pub fn staged(&self) -> Option<(&Frame, Phase)> {
        self.staged.as_ref().map(|(staging, _)| (&staging.frame, staging.phase))
    }

    pub fn moment(&self) -> Option<&Moment> {
        match &self.staged {
            Some((staging, film)) if staging.phase == Phase::Play => film.moments.last(),
            _ => self.reel().moments.get(self.index()),
        }
    }

    pub fn update(&mut self, runs: &Runs, work: &Work, dt: f32) {
        let design = &work.level().camera;
        let take = runs.takes.get(self.run).or(runs.takes.first()).map(|(_, take)| take.clone());
        let is_other_take = take.as_ref().map(Arc::as_ptr) != self.take.as_ref().map(Arc::as_ptr);
        // The camera is never given handles that the validators would refuse.
        let usable = if design.problems().is_empty() { design } else { &runs.course.level.camera };
        let under = Some((usable.clone(), self.shape, runs.edition));
        if is_other_take {
            (self.take, self.film) = (take, Film::default());
        }
        if is_other_take || under != self.under {
            (self.under, self.next, self.staged) = (under, Some(Film::default()), None);
        }
        self.film_take(usable, runs);

        let staging = self.staging(runs, work);
        let input = staging.as_ref().map(|staging| Subjects::new(&runs.course.level).of(&staging.frame).clone());
        if staging.as_ref() != self.staged.as_ref().map(|(staging, _)| staging) {
            let settings = Settings { aspect: self.aspect(), ..Settings::default() };
            let rig = Rig { design: usable, settings, obstacles: &*runs.course.ground, dt: DT };
            self.staged = staging.zip(input.clone()).map(|(staging, mut input)| {
                let mut film = Film::default();
                input.phase = staging.phase;
                (0..staging.ticks).for_each(|_| _ = film.add(&rig, &input));
                (staging, film)
            });
        }
        if self.playing {
            self.time = (self.time + dt / DT) % self.reel().moments.len().max(1) as f32;
        }
        let input = input.as_ref().or_else(|| Some(&self.take.as_ref()?.ticks.get(self.index())?.0));
        self.subject = input.cloned();
    }

    fn film_take(&mut self, design: &Design, runs: &Runs) {
        let (start, aspect) = (Instant::now(), self.aspect());
        while let (Some(take), Some(next)) = (&self.take, &mut self.next) {
            if next.work(take, design, &*runs.course.ground, Some(aspect), 60 * HZ as usize) {
                self.film = self.next.take().unwrap_or_default();
                self.score = Score::of([&self.film]);
            } else if start.elapsed() > SLICE {
                break;
            }
        }
    }

    fn staging(&self, runs: &Runs, work: &Work) -> Option<Staging> {
        let (level, mut frame) = (&runs.course.level, runs.start.clone());
        let shot = selected(work, Kind::Shot).map(|index| &work.level().camera.shot[index]);
        let ticks = shot.map_or(0, |shot| (shot.seconds.clamp(0.1, 120.0) * HZ as f32) as usize) + SETTLING_TICKS;
        let (phase, ticks) = match shot.map(|shot| shot.kind) {
            Some(ShotKind::Opening) => (Phase::Opening, ticks),
            Some(ShotKind::Finish) => (Phase::Finished, ticks),
            _ if self.dragged.is_some() || self.film.moments.is_empty() => (Phase::Play, SETTLING_TICKS),
            _ => return None,
        };
        // The stone is the one that the run has in hand at the timeline's place.
        let in_hand = self.take.as_ref().and_then(|take| take.ticks.get(self.time as usize));
        let active = in_hand.filter(|_| phase == Phase::Play).map_or(frame.active, |(input, _)| input.stone_id as u8);
        let (stone, solid) =
            (&level.stones[usize::from(active)], level.stone_solid(&level.stones[usize::from(active)]));
        let foot = match phase {
            Phase::Judging | Phase::Finished => stone.target.map(|target| target.at),
            Phase::Play => self.dragged,
            Phase::Opening => None,
        };
        if let Some(foot) = foot {
            let behind = stone.target.and_then(|target| math::flat_unit(foot - target.at)).unwrap_or(Vec3::z());
            let middle = (frame.people.len() - 1) as f32 / 2.0;
            for (place, person) in frame.people.iter_mut().enumerate() {
                let aside = behind.cross(&UP) * (place as f32 - middle) * CREW_GAP;
                person.feet = foot + behind * (solid.size.xz().max() / 2.0 + CREW_GAP) + aside;
                person.heading = math::heading(-behind);
            }
            (frame.active, frame.stones[usize::from(active)].place.at) = (active, foot + UP * solid.size.y / 2.0);
        }
        for (own, stone) in frame.stones.iter_mut().zip(&level.stones).filter(|_| phase == Phase::Finished) {
            level.goal(stone).into_iter().for_each(|goal| (own.place, own.state) = (goal, StoneState::Set));
        }
        Some(Staging { frame, phase, ticks })
    }
}
