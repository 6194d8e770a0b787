//! The viewer's background pass: simulates a recording in slices and keeps worlds along the way, so that the live
//! world of any tick is quick to have.

use std::fmt;
use std::sync::Arc;

use super::Course;
use crate::replay::{Clock, Reader, Recording};
use crate::sim::World;

/// What the kept worlds may take in all, and a generous guess at one: a fixed part and a part for each body.
const BUDGET_BYTES: usize = 160 << 20;
const WORLD_BYTES: (usize, usize) = (150_000, 4000);
/// Worlds are kept no closer together than this.
const CLOSEST_TICKS: u32 = 60;

/// Where a simulation first leaves a recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Departure {
    pub tick: u32,
    /// One of `Digest::PARTS`, or `frames` if the world is right and what was shown of it is not.
    pub part: &'static str,
    /// It is a restored world that differs, from one that ran straight through.
    pub on_rewind: bool,
}

impl Departure {
    pub(super) fn of(world: &World, reader: &mut Reader) -> Option<Self> {
        let part = reader.differs(world.frame(), world.digest())?;
        Some(Self { tick: world.frame().tick, part, on_rewind: false })
    }
}

impl fmt::Display for Departure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rewind = if self.on_rewind { " after a rewind" } else { "" };
        write!(f, "the {} differ{rewind} at tick {} ({})", self.part, self.tick, Clock(self.tick))
    }
}

pub struct Resim {
    reader: Reader,
    /// The farthest that the pass has come.
    front: World,
    /// Every `spacing` ticks from 0.
    kept: Vec<World>,
    spacing: u32,
    /// The last world asked for. The next is usually a tick or two later.
    asked: World,
    departure: Option<Departure>,
}

impl Resim {
    pub fn new(recording: &Arc<Recording>, course: &Course) -> Self {
        let (mut reader, front) = (Reader::new(recording), course.world(&recording.header().setup));
        let bodies = course.level.props.len() + course.level.stones.len() + front.frame().people.len();
        let affordable = (BUDGET_BYTES / (WORLD_BYTES.0 + WORLD_BYTES.1 * bodies)).max(1);
        let spacing = recording.last().div_ceil(affordable as u32).max(CLOSEST_TICKS);
        let departure = Departure::of(&front, &mut reader);
        Self { reader, kept: vec![front.clone()], asked: front.clone(), front, spacing, departure }
    }

    /// Simulates up to this many more ticks. Returns whether any were left.
    pub fn work(&mut self, ticks: u32) -> bool {
        let (start, last) = (self.front.frame().tick, self.reader.recording().last());
        for tick in start + 1..=last.min(start.saturating_add(ticks)) {
            if self.departure.is_some() {
                break;
            }
            self.front.step(&self.reader.input(tick));
            self.departure = Departure::of(&self.front, &mut self.reader);
            if tick % self.spacing == 0 {
                self.kept.push(self.front.clone());
            }
        }
        self.front.frame().tick > start
    }

    /// The last tick that is known to come out as it was recorded.
    pub fn proven(&self) -> Option<u32> {
        self.departure.map_or(Some(self.front.frame().tick), |departure| departure.tick.checked_sub(1))
    }

    pub fn departure(&self) -> Option<Departure> {
        self.departure
    }

    /// The world at a tick that has been proven.
    pub fn world(&mut self, tick: u32) -> Option<&World> {
        self.proven().filter(|&proven| tick <= proven)?;
        let kept = &self.kept[(tick / self.spacing) as usize];
        if !(kept.frame().tick..=tick).contains(&self.asked.frame().tick) {
            self.asked = kept.clone();
        }
        for next in self.asked.frame().tick + 1..=tick {
            self.asked.step(&self.reader.input(next));
        }
        Some(&self.asked)
    }
}
