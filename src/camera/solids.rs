//! What the eye can run into: the level, through one sweep query, and the designer's blockers.

use super::design::MAX_EACH;
use super::subjects::Subjects;
use super::{Blocker, Design, Rig};
use crate::math::{Bounds, Vec3};

/// The first touch of a swept sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How much of the way the sphere got, from 0 to 1.
    pub share: f32,
    /// The unit normal of what it touched, pointing back at the sphere.
    pub normal: Vec3,
}

/// The still, solid parts of a level.
pub trait Obstacles {
    /// Moves a sphere in a straight line. A sphere that starts in touch with a surface is free to move away from it.
    fn sweep(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Hit>;

    /// A box round everything that [`sweep`](Self::sweep) can hit. Called every tick.
    fn bounds(&self) -> Bounds;
}

/// A world with nothing in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenAir;

impl Obstacles for OpenAir {
    fn sweep(&self, _: Vec3, _: Vec3, _: f32) -> Option<Hit> {
        None
    }

    fn bounds(&self) -> Bounds {
        Bounds::EMPTY
    }
}

/// The level and its closed blockers, as one thing to sweep.
pub(super) struct Solids<'a> {
    obstacles: &'a dyn Obstacles,
    blockers: &'a [Blocker],
    open: u64,
    /// The level alone.
    pub bounds: Bounds,
    /// The height above which nothing is solid.
    pub top: f32,
}

impl<'a> Solids<'a> {
    pub fn new(rig: &Rig<'a>, open: u64) -> Self {
        let (bounds, blockers) = (rig.obstacles.bounds(), &rig.design.blocker);
        let top = blockers.iter().fold(bounds.max.y, |top, blocker| top.max(blocker.from[1]).max(blocker.to[1]));
        Self { obstacles: rig.obstacles, blockers, open, bounds, top }
    }

    pub fn sweep(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Hit> {
        if from.y.min(to.y) - radius > self.top || from == to {
            return None;
        }
        let boxes = self.closed().filter_map(|bounds| enter(&bounds.grown(radius), from, to));
        boxes.chain(self.obstacles.sweep(from, to, radius)).min_by(|a, b| a.share.total_cmp(&b.share))
    }

    /// The height at which a sphere comes to rest when it is lowered from the sky toward `point`, if it meets anything.
    pub fn skyline(&self, point: Vec3, radius: f32) -> Option<f32> {
        let sky = Vec3::new(point.x, point.y.max(self.top + 2.0 * radius), point.z);
        self.sweep(sky, point, radius).map(|hit| sky.y + (point.y - sky.y) * hit.share)
    }

    /// Whether a sphere can go straight from `from` to `to` and end outside every blocker.
    pub fn is_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        !self.is_in_blocker(to, radius) && self.sweep(from, to, radius).is_none()
    }

    pub fn is_in_blocker(&self, point: Vec3, radius: f32) -> bool {
        self.closed().any(|bounds| bounds.grown(radius).contains(point))
    }

    fn closed(&self) -> impl Iterator<Item = Bounds> {
        self.blockers.iter().enumerate().filter(|(i, _)| !has_bit(self.open, *i)).map(|(_, blocker)| blocker.bounds())
    }
}

/// A bit for each secret blocker that has a subject in it.
pub(super) fn entered(design: &Design, subjects: &Subjects) -> u64 {
    let holds = |bounds: Bounds| subjects.present().any(|subject| bounds.contains(subject.at));
    let blockers = design.blocker.iter().take(MAX_EACH).enumerate();
    blockers.filter(|(_, blocker)| blocker.secret && holds(blocker.bounds())).fold(0, |bits, (i, _)| bits | 1 << i)
}

pub(super) fn has_bit(bits: u64, index: usize) -> bool {
    index < MAX_EACH && bits >> index & 1 == 1
}

/// Where a line goes into a box from outside.
fn enter(bounds: &Bounds, from: Vec3, to: Vec3) -> Option<Hit> {
    let way = to - from;
    let (mut hit, mut leave) = (Hit { share: f32::NEG_INFINITY, normal: Vec3::zeros() }, 1.0_f32);
    for axis in 0..3 {
        let (low, high) = (bounds.min[axis] - from[axis], bounds.max[axis] - from[axis]);
        if way[axis] == 0.0 {
            if low > 0.0 || high < 0.0 {
                return None;
            }
            continue;
        }
        let (a, b) = (low / way[axis], high / way[axis]);
        if a.min(b) > hit.share {
            hit = Hit { share: a.min(b), normal: Vec3::ith(axis, -way[axis].signum()) };
        }
        leave = leave.min(a.max(b));
    }
    (0.0..=leave).contains(&hit.share).then_some(hit)
}
