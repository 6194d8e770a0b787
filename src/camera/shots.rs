//! Scripted shots: the opening tour, the finished monument and set pieces, blended with the play camera.

use super::design::MAX_EACH;
use super::zones::BORDER;
use super::{EYE_RADIUS, Pace, Phase, Pose, Report, SAFE_EDGE, Shot, ShotKind, ShotPoint, Sphere, Tick};
use crate::math::{self, Vec2, Vec3};

/// How long a shot takes to gain or give up the camera.
pub(super) const BLEND_SECONDS: f32 = 1.5;
/// A blend takes longer if it would otherwise turn the view faster than this on average, in radians a second.
const BLEND_TURN: f32 = 0.45;
/// A set piece starts to give way when someone would leave the safe region within this many seconds.
const FORESIGHT: f32 = 0.6;
/// After giving way, a set piece waits until everyone has fitted for this many seconds.
const PATIENCE: f32 = 2.0;
/// The stone's progress is smoothed at this rate.
const PROGRESS_RATE: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Shots {
    current: Option<usize>,
    /// Seconds since the shot began.
    clock: f32,
    progress: math::Spring<f32>,
    /// The shot's share of the pose, before easing.
    share: f32,
    /// Seconds until a set piece that gave way may come back.
    wait: f32,
    /// The eye that was last shown.
    eye: Vec3,
}

impl Shots {
    pub fn step(&mut self, tick: &Tick, play: Pose, report: &mut Report) -> Pose {
        let (shots, wanted) = (&tick.rig.design.shot, self.wanted(tick));
        // An opening that is still showing when play begins has been skipped.
        let skipped = self.current.is_some_and(|i| shots.get(i).is_none_or(|shot| shot.kind == ShotKind::Opening));
        if tick.fresh || (wanted != self.current && (self.share == 0.0 || skipped)) {
            report.cut |= self.share > 2.0 * tick.dt / BLEND_SECONDS;
            let progress = math::Spring::at_rest(wanted.map_or(0.0, |i| progress(&shots[i], tick.input.stone.at)));
            *self = Self { current: wanted, progress, eye: self.eye, ..Self::default() };
        }
        let pose = match self.current.and_then(|i| shots.get(i)) {
            Some(shot) => self.film(tick, shot, wanted == self.current, play, report),
            None => play,
        };
        report.scripted = self.share > 0.0;
        report.shot = self.current.filter(|_| report.scripted).map(|i| (i, self.share));
        self.eye = pose.eye;
        pose
    }

    fn wanted(&self, tick: &Tick) -> Option<usize> {
        let mut shots = tick.rig.design.shot.iter().take(MAX_EACH).enumerate();
        shots.position(|(i, shot)| {
            let border = if self.current == Some(i) { BORDER } else { 0.0 };
            !shot.points.is_empty()
                && match tick.input.phase {
                    Phase::Opening => shot.kind == ShotKind::Opening,
                    Phase::Judging => false,
                    Phase::Finished => shot.kind == ShotKind::Finish,
                    Phase::Play => {
                        shot.kind == ShotKind::SetPiece
                            && !tick.rig.settings.reduced_motion
                            && shot.bounds().is_some_and(|bounds| bounds.grown(border).contains(tick.input.stone.at))
                    }
                }
        })
    }

    fn film(&mut self, tick: &Tick, shot: &Shot, wanted: bool, play: Pose, report: &mut Report) -> Pose {
        let (still, before) = (tick.rig.settings.reduced_motion, self.share);
        let along = match shot.by {
            _ if still => f32::from(shot.kind == ShotKind::Finish),
            Pace::Time => math::smoothstep(0.0, shot.seconds, self.clock),
            Pace::Progress => self.progress.step(progress(shot, tick.input.stone.at), PROGRESS_RATE, tick.dt),
        };
        let (eye, look_at) = (path(shot, along, |point| point.eye), path(shot, along, |point| point.look_at));
        let scripted = Pose::looking_at(eye, look_at, tick.fov());
        let in_play = tick.input.phase == Phase::Play;
        self.wait =
            if in_play && least_margin(tick, &scripted, FORESIGHT) < 0.0 { PATIENCE } else { self.wait - tick.dt };
        let over = shot.kind == ShotKind::Opening && self.clock >= shot.seconds;
        let goal = f32::from(wanted && !over && self.wait <= 0.0);

        let step = tick.dt / BLEND_SECONDS;
        let apart = Vec2::new(math::wrap(scripted.yaw - play.yaw), scripted.pitch - play.pitch).norm();
        // Only the opening has a time to keep, and only giving way is urgent.
        let pace = if over || self.wait > 0.0 { step } else { step.min(BLEND_TURN * tick.dt / apart) };
        self.share += (goal - self.share).clamp(-pace, pace);
        let blended = |share: f32| blend(&play, &scripted, look_at, tick.input.stone.at, share);
        let jumps = still || tick.fresh || (shot.kind == ShotKind::Opening && self.clock == 0.0);
        // A blend that would pass through a wall becomes a cut.
        let walled =
            self.share != before && tick.solids.sweep(self.eye, blended(self.share).eye, EYE_RADIUS / 2.0).is_some();
        if jumps || walled {
            report.cut |= goal != before;
            self.share = goal;
        }
        // The blend hurries if it must, so that nobody is ever lost to a shot.
        while in_play && self.share > 0.0 && least_margin(tick, &blended(self.share), 0.0) < -SAFE_EDGE / 2.0 {
            (self.share, self.wait) = ((self.share - step).max(0.0), PATIENCE);
        }
        self.clock += tick.dt;
        if self.share > 0.0 { blended(self.share) } else { play }
    }
}

/// Swings round the point between what the two poses look at, so that neither's subject leaves the view on the way.
fn blend(play: &Pose, scripted: &Pose, look_at: Vec3, stone: Vec3, share: f32) -> Pose {
    let share = math::smoothstep(0.0, 1.0, share);
    let ranges = ((stone - play.eye).norm(), (look_at - scripted.eye).norm());
    let (pivot, pose) = (math::lerp(play.eye + play.forward() * ranges.0, look_at, share), play.blend(scripted, share));
    Pose { eye: pivot - pose.forward() * math::lerp(ranges.0, ranges.1, share), ..pose }
}

/// The least safe margin of any subject, now or `seconds` from now.
fn least_margin(tick: &Tick, pose: &Pose, seconds: f32) -> f32 {
    let spheres = tick.subjects.present().flat_map(|subject| {
        [subject.at, subject.at + subject.velocity * seconds].map(|at| Sphere { at, radius: subject.radius })
    });
    let axes = pose.axes();
    spheres.map(|sphere| tick.region.margin(axes.local(sphere.at - pose.eye), sphere.radius)).fold(1.0, f32::min)
}

/// How far a point is from a set piece's `from` to its `to`, along the box's longer level side.
fn progress(shot: &Shot, at: Vec3) -> f32 {
    let (Some(from), Some(to)) = (shot.from, shot.to) else { return 0.0 };
    let axis = if (to[0] - from[0]).abs() > (to[2] - from[2]).abs() { 0 } else { 2 };
    ((at[axis] - from[axis]) / (to[axis] - from[axis])).clamp(0.0, 1.0)
}

/// A Catmull-Rom curve through one part of a shot's points, evenly spaced from 0 to 1.
fn path(shot: &Shot, along: f32, part: fn(&ShotPoint) -> [f32; 3]) -> Vec3 {
    let last = shot.points.len().saturating_sub(1);
    let place = along.clamp(0.0, 1.0) * last as f32;
    let (i, t) = (place as usize, place.fract());
    let [a, b, c, d] = [i.saturating_sub(1), i, i + 1, i + 2].map(|i| Vec3::from(part(&shot.points[i.min(last)])));
    b + ((c - a) + ((a * 2.0 - b * 5.0 + c * 4.0 - d) + ((b - c) * 3.0 + d - a) * t) * t) * (t / 2.0)
}
