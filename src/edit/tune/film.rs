//! A take under some handles: where the camera stood at each tick, and what trouble it had.

use serde::Serialize;

use super::Take;
use crate::camera::{Camera, Design, Input, Obstacles, Phase, Pose, Rig, Settings};
use crate::math::{UP, Vec3};
use crate::sim::DT;

/// The camera is far back at this many times the designer's distance.
const FAR: f32 = 1.5;
/// Degrees a second.
const FAST_TURN: f32 = 30.0;
/// Lines of sight cost more than all the rest, so they are tried only this often.
const SIGHT_TICKS: usize = 6;

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    /// Part of the stone or of someone is outside the safe region.
    Unsafe,
    /// Ground or a still prop is in front of the stone's middle, or of someone's head.
    Hidden,
    FarBack,
    TurningFast,
}

impl Trouble {
    pub const ALL: [Self; 4] = [Self::Unsafe, Self::Hidden, Self::FarBack, Self::TurningFast];

    pub fn name(self) -> &'static str {
        ["unsafe", "hidden", "far back", "turning fast"][self as usize]
    }
}

/// One filmed tick.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub pose: Pose,
    pub stone: Vec3,
    /// In the order of [`Trouble::ALL`]. An opening or a finish has none.
    pub troubles: [bool; 4],
    /// Metres beyond the designer's distance.
    beyond: f32,
}

impl Moment {
    pub fn worst(&self) -> Option<Trouble> {
        Trouble::ALL.into_iter().find(|&trouble| self.troubles[trouble as usize])
    }

    /// What tuning makes as small as it can. Being hidden for a tenth of a run costs as much as standing 30 m too far
    /// back for all of it.
    pub(super) fn cost(&self) -> f32 {
        const TROUBLES: [f32; 4] = [10.0, 6.0, 1.0, 1.0];
        const A_METRE_BEYOND: f32 = 0.02;
        /// Past this many metres people are small, whatever the designer asked for.
        const COMFORTABLE: f32 = 20.0;
        const A_METRE_SMALL: f32 = 0.015;
        let troubles: f32 = TROUBLES.iter().zip(self.troubles).map(|(cost, has)| cost * f32::from(has)).sum();
        let small = ((self.stone - self.pose.eye).norm() - COMFORTABLE).max(0.0);
        troubles + A_METRE_BEYOND * self.beyond + A_METRE_SMALL * small
    }
}

/// It can be made a stretch at a time.
#[derive(Clone, Default)]
pub struct Film {
    camera: Camera,
    pub moments: Vec<Moment>,
}

impl Film {
    /// Films up to this many more ticks, in windows of shape `aspect` or else as they were played. Returns whether the
    /// film is whole.
    pub fn work(
        &mut self,
        take: &Take,
        design: &Design,
        level: &dyn Obstacles,
        aspect: Option<f32>,
        ticks: usize,
    ) -> bool {
        for (input, settings) in take.ticks.iter().skip(self.moments.len()).take(ticks) {
            let settings = Settings { aspect: aspect.unwrap_or(settings.aspect), ..*settings };
            self.add(&Rig { design, settings, obstacles: level, dt: DT }, input);
        }
        self.moments.len() == take.ticks.len()
    }

    /// Films one more tick.
    pub fn add(&mut self, rig: &Rig, input: &Input) -> Moment {
        let pose = self.camera.step(rig, input);
        let (report, last) = (self.camera.report(), self.moments.last());
        let last = last.filter(|_| !report.cut);
        let hidden = match last {
            Some(last) if !self.moments.len().is_multiple_of(SIGHT_TICKS) => last.troubles[Trouble::Hidden as usize],
            _ => {
                let heads = input.people.iter().map(|person| person.at + UP * person.radius * 0.7);
                heads.chain([input.stone.at]).any(|point| rig.obstacles.sweep(pose.eye, point, 0.0).is_some())
            }
        };
        let turn = last.map_or(0.0, |last| (pose.forward() - last.pose.forward()).norm().to_degrees() / DT);
        // A set piece may stand and turn as its designer likes, but must still show everyone.
        let (is_play, is_free) = (input.phase == Phase::Play, !report.scripted);
        let is_far = report.range > FAR * report.distance;
        let troubles = [report.is_unsafe(), hidden, is_free && is_far, is_free && turn > FAST_TURN];
        let moment = Moment {
            pose,
            stone: input.stone.at,
            troubles: troubles.map(|has| has && is_play),
            beyond: if is_free { (report.range - report.distance).max(0.0) } else { 0.0 },
        };
        self.moments.push(moment);
        moment
    }
}

/// The figures of some films.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    pub unsafe_percent: f32,
    pub hidden_percent: f32,
    pub far_back_percent: f32,
    pub turning_fast_percent: f32,
    /// Metres from the eye to the stone.
    pub mean_distance: f32,
}

impl Score {
    pub fn of<'a>(films: impl IntoIterator<Item = &'a Film>) -> Self {
        let (mut ticks, mut troubles, mut distance) = (0_u32, [0_u32; 4], 0.0);
        for moment in films.into_iter().flat_map(|film| &film.moments) {
            ticks += 1;
            troubles.iter_mut().zip(moment.troubles).for_each(|(count, has)| *count += u32::from(has));
            distance += f64::from((moment.stone - moment.pose.eye).norm());
        }
        let mean = |sum: f64| (sum / f64::from(ticks.max(1))) as f32;
        let [unsafe_percent, hidden_percent, far_back_percent, turning_fast_percent] =
            troubles.map(|count| 100.0 * mean(count.into()));
        Self { unsafe_percent, hidden_percent, far_back_percent, turning_fast_percent, mean_distance: mean(distance) }
    }

    /// Each figure's name and its value with its unit: those of [`Trouble::ALL`], then the distance.
    pub fn named(&self) -> Vec<(&'static str, String)> {
        let shares = [self.unsafe_percent, self.hidden_percent, self.far_back_percent, self.turning_fast_percent];
        let troubles = Trouble::ALL.iter().zip(shares).map(|(trouble, share)| (trouble.name(), format!("{share:.1}%")));
        troubles.chain([("mean distance", format!("{:.1} m", self.mean_distance))]).collect()
    }
}
