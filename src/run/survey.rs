//! What a tester wants to know of a run: what went wrong and where, and how the camera did.

use std::sync::Arc;

use serde::Serialize;

use crate::camera::{Pose, SAFE_EDGE};
use crate::level::Material;
use crate::math::{self, Placement, Vec3};
use crate::replay::{Reader, Recording, View};
use crate::sim::{Act, DT, Event, Frame, HZ, StoneState};

/// A stone is stuck when it has had hands on it for this long and has not moved this many metres or
/// turned this many radians.
const STUCK: (u32, f32, f32) = (3 * HZ, 0.15, 0.1);
/// Spells outside the safe region that are closer together than this are one incident.
const SAME_SPELL_TICKS: u32 = HZ / 2;

/// Events are listed until there are this many incidents, which only a forged recording has.
const MAX_INCIDENTS: usize = 1 << 20;

/// One tick's measurements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// From the eye to the active stone.
    pub distance: f32,
    pub margin: f32,
    pub stone_speed: f32,
}

/// One of a sample's measurements, as it is plotted.
#[derive(Clone, Copy)]
pub struct Series {
    pub name: &'static str,
    pub unit: &'static str,
    pub value: fn(&Sample) -> f32,
    /// What a plot always spans, so that a steady value does not look wild.
    least_range: (f32, f32),
}

impl Series {
    pub const ALL: [Self; 3] = [
        Self { name: "Distance", unit: "m", value: |sample| sample.distance, least_range: (10.0, 25.0) },
        Self { name: "Safe margin", unit: "", value: |sample| sample.margin, least_range: (-0.05, 0.3) },
        Self { name: "Stone speed", unit: "m/s", value: |sample| sample.stone_speed, least_range: (0.0, 4.0) },
    ];

    /// The bottom and top of a plot of these values.
    pub fn range(&self, values: impl Iterator<Item = f32>) -> (f32, f32) {
        values.fold(self.least_range, |(low, high), value| (low.min(value), high.max(value)))
    }
}

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum IncidentKind {
    OffScreen,
    StoneLost,
    Stuck,
    Fall,
    Unsafe,
    KnockBack,
    Back,
    Placement,
}

impl IncidentKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::OffScreen => "Someone off the screen",
            Self::StoneLost => "Stone lost",
            Self::Stuck => "Stone stuck",
            Self::Fall => "Fall",
            Self::Unsafe => "Outside the safe region",
            Self::KnockBack => "Knock-back",
            Self::Back => "Back to checkpoint",
            Self::Placement => "Stone set",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Incident {
    pub tick: u32,
    pub kind: IncidentKind,
    /// For a fall or a lost stone, the last place where it was on the ground.
    pub at: Vec3,
}

/// The camera's figures, over the ticks of play that no scripted shot had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    pub lost_percent: f32,
    pub unsafe_percent: f32,
    /// Metres from the eye to the stone.
    pub mean_distance: f32,
    /// The eye's root mean square, in m/s².
    pub acceleration: f32,
    /// Degrees a second.
    pub fastest_turn: f32,
}

impl Figures {
    /// Each figure's name, and its value with its unit.
    pub fn named(&self) -> [(&'static str, String); 5] {
        [
            ("off screen", format!("{:.2}%", self.lost_percent)),
            ("unsafe", format!("{:.2}%", self.unsafe_percent)),
            ("mean distance", format!("{:.1} m", self.mean_distance)),
            ("acceleration", format!("{:.1} m/s²", self.acceleration)),
            ("fastest turn", format!("{:.0}°/s", self.fastest_turn)),
        ]
    }
}

#[derive(Clone, Default)]
pub struct Survey {
    /// One for each tick from the first.
    pub samples: Vec<Sample>,
    /// In order of time.
    pub incidents: Vec<Incident>,
    sums: Sums,
    /// Up to two poses since the last cut, the latest last.
    poses: Vec<Pose>,
    stones: Vec<StoneWatch>,
    /// Where each person last stood.
    footing: Vec<Vec3>,
    /// The latest spell outside the safe region: its incident and its last tick.
    spell: Option<(usize, u32)>,
}

#[derive(Clone, Default)]
struct Sums {
    ticks: u32,
    lost: u32,
    outside: u32,
    distance: f64,
    accelerations: u32,
    acceleration_squared: f64,
    fastest_turn: f32,
}

#[derive(Clone, Default)]
struct StoneWatch {
    at: Vec3,
    footing: Vec3,
    /// Where it was when this push last made headway, and the ticks since.
    strain: (Placement, u32),
}

impl Survey {
    pub fn of(recording: &Arc<Recording>) -> Self {
        let mut survey = Self::default();
        survey.read_on(&mut Reader::new(recording), u32::MAX);
        survey
    }

    /// Takes in up to this many more of a recording's ticks. Returns whether any were left.
    pub(super) fn read_on(&mut self, reader: &mut Reader, ticks: u32) -> bool {
        let before = self.samples.len();
        for tick in reader.recording().ticks().skip(before).take(ticks as usize) {
            let seen = reader.seen(tick);
            self.add(&seen.frame, &seen.view);
        }
        self.samples.len() > before
    }

    /// Takes in a run's next tick.
    pub fn add(&mut self, frame: &Frame, view: &View) {
        let active = usize::from(frame.active);
        let at = frame.stones[active].place.at;
        let moved = self.stones.get(active).filter(|_| !view.cut).map_or(0.0, |last| (at - last.at).norm());
        let sample = Sample { distance: (at - view.pose.eye).norm(), margin: view.margin, stone_speed: moved / DT };
        self.samples.push(sample);
        self.watch_bodies(frame);
        self.watch_events(frame);
        // After the win the camera is the judge's, whatever the handles say.
        let is_play = !view.scripted && !frame.won;
        if view.cut || !is_play {
            self.poses.clear();
        }
        if is_play {
            self.watch_camera(view.pose, &sample);
            self.watch_margin(frame.tick, view.margin, at);
        }
    }

    pub fn figures(&self) -> Figures {
        let sums = &self.sums;
        let mean = |sum: f64, count: u32| (sum / f64::from(count.max(1))) as f32;
        Figures {
            lost_percent: 100.0 * mean(sums.lost.into(), sums.ticks),
            unsafe_percent: 100.0 * mean(sums.outside.into(), sums.ticks),
            mean_distance: mean(sums.distance, sums.ticks),
            acceleration: mean(sums.acceleration_squared, sums.accelerations).sqrt(),
            fastest_turn: sums.fastest_turn.to_degrees(),
        }
    }

    pub fn count(&self, kind: IncidentKind) -> usize {
        self.incidents.iter().filter(|incident| incident.kind == kind).count()
    }

    fn watch_bodies(&mut self, frame: &Frame) {
        let first = self.footing.is_empty();
        self.footing.resize(frame.people.len(), Vec3::zeros());
        for (footing, person) in self.footing.iter_mut().zip(&frame.people) {
            if first || !matches!(person.act, Act::Jump | Act::Flail | Act::Glide | Act::Lost) {
                *footing = person.feet;
            }
        }
        self.stones.resize(frame.stones.len(), StoneWatch::default());
        for (watch, stone) in self.stones.iter_mut().zip(&frame.stones) {
            watch.at = stone.place.at;
            if first || (stone.on != Material::Air && stone.state != StoneState::Lost) {
                watch.footing = watch.at;
            }
            let straining = stone.hands > 0 && stone.stars == 0 && !has_moved(&watch.strain.0, &stone.place);
            watch.strain = if straining { (watch.strain.0, watch.strain.1 + 1) } else { (stone.place, 0) };
            if watch.strain.1 == STUCK.0 {
                self.incidents.push(Incident { tick: frame.tick, kind: IncidentKind::Stuck, at: watch.at });
            }
        }
    }

    fn watch_events(&mut self, frame: &Frame) {
        for event in frame.events.iter().take(MAX_INCIDENTS.saturating_sub(self.incidents.len())) {
            let (kind, at) = match *event {
                Event::Fell { person } => (IncidentKind::Fall, self.footing[usize::from(person)]),
                Event::Knocked { person } => (IncidentKind::KnockBack, frame.people[usize::from(person)].feet),
                Event::StoneLost { stone } => (IncidentKind::StoneLost, self.stones[usize::from(stone)].footing),
                Event::Set { stone, .. } => (IncidentKind::Placement, self.stones[usize::from(stone)].at),
                Event::Back => (IncidentKind::Back, self.stones[usize::from(frame.active)].at),
                _ => continue,
            };
            self.incidents.push(Incident { tick: frame.tick, kind, at });
        }
    }

    fn watch_camera(&mut self, pose: Pose, sample: &Sample) {
        let sums = &mut self.sums;
        sums.ticks += 1;
        sums.lost += u32::from(sample.margin < -SAFE_EDGE);
        sums.outside += u32::from(sample.margin < 0.0);
        sums.distance += f64::from(sample.distance);
        if let Some(last) = self.poses.last() {
            let (pan, tilt) = (math::wrap(pose.yaw - last.yaw) * math::cos(pose.pitch), pose.pitch - last.pitch);
            sums.fastest_turn = sums.fastest_turn.max((pan * pan + tilt * tilt).sqrt() / DT);
        }
        if let [older, last] = self.poses[..] {
            sums.accelerations += 1;
            sums.acceleration_squared +=
                f64::from((((pose.eye - last.eye) - (last.eye - older.eye)) / (DT * DT)).norm_squared());
            self.poses.remove(0);
        }
        self.poses.push(pose);
    }

    /// A spell's incident keeps its first tick, and becomes [`IncidentKind::OffScreen`] if it gets that bad.
    fn watch_margin(&mut self, tick: u32, margin: f32, at: Vec3) {
        if margin >= 0.0 {
            return;
        }
        let (index, _) = self.spell.filter(|&(_, last)| tick - last <= SAME_SPELL_TICKS).unwrap_or_else(|| {
            self.incidents.push(Incident { tick, kind: IncidentKind::Unsafe, at });
            (self.incidents.len() - 1, tick)
        });
        if margin < -SAFE_EDGE {
            self.incidents[index].kind = IncidentKind::OffScreen;
        }
        self.spell = Some((index, tick));
    }
}

fn has_moved(from: &Placement, to: &Placement) -> bool {
    // For a small turn, the imaginary part is half its angle long.
    (to.at - from.at).norm() > STUCK.1 || (to.rotation * from.rotation.inverse()).imag().norm() > STUCK.2 / 2.0
}
