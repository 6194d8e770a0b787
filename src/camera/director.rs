//! The director's camera, which knows the whole run and so starts to move before anything happens.
//!
//! It takes the live camera's home for each tick, takes the lag out of its angles, and then finds the smoothest
//! [`path`](super::path) for the eye that keeps everyone in the safe region. Wherever walls or a scripted shot have a
//! say, it hands over to the live camera.

use std::borrow::Borrow;
use std::ops::Range;

use super::path::{Station, smoothest};
use super::pose::{Axes, Region};
use super::room::within_reach;
use super::solids::Solids;
use super::{Camera, EYE_RADIUS, Home, Input, MAX_PULL_BACK, Pose, Rig, Sphere};
use crate::math::{self, Spring, Vec2};

/// Metres kept between a subject and the side of the safe region.
const GAP: f32 = 0.15;
/// A spring of this rate, run backward through time, cancels the lag of the live camera's swing.
const UNLAG_RATE: f32 = 1.3;
/// How long the hand-over to the live camera takes, in seconds.
const HAND_OVER_SECONDS: f32 = 1.5;

/// What the live camera made of one tick.
struct Take {
    live: Pose,
    home: Home,
    /// This tick's part of the list of every subject. The stone is first.
    subjects: Range<usize>,
    open_blockers: u64,
    cut: bool,
    must_be_live: bool,
}

/// Films a whole run with foresight: one pose for each input, in time linear in their number. It cuts where the live
/// camera does.
pub fn direct(rig: &Rig, inputs: impl IntoIterator<Item = impl Borrow<Input>>) -> Vec<Pose> {
    let region = Region::new(rig.settings.fov_deg.to_radians(), rig.settings.aspect);
    let (mut camera, mut spheres) = (Camera::default(), Vec::new());
    let takes = inputs.into_iter().map(|input| {
        let live = camera.step(rig, input.borrow());
        let (report, stone, axes, first) = (&camera.report, camera.subjects.stone(), live.axes(), spheres.len());
        spheres.extend(camera.subjects.all().iter().map(|subject| {
            let subject = within_reach(subject, stone, &axes, &region, report.distance + MAX_PULL_BACK);
            Sphere { at: subject.at, radius: subject.radius }
        }));
        let must_be_live = report.scripted || report.blocked;
        let (open_blockers, cut) = (report.open_blockers, report.cut);
        Take { live, home: camera.home, subjects: first..spheres.len(), open_blockers, cut, must_be_live }
    });
    let takes: Vec<Take> = takes.collect();
    takes.chunk_by(|_, next| !next.cut).flat_map(|scene| film(rig, &region, scene, &spheres)).collect()
}

/// Films the ticks between two cuts.
fn film(rig: &Rig, region: &Region, takes: &[Take], spheres: &[Sphere]) -> Vec<Pose> {
    let angles = unlagged(takes, rig.dt);
    let stations = takes.iter().zip(&angles).map(|(take, angles)| {
        let axes = Axes::new(angles.x, angles.y);
        let home = take.home.pivot - axes.forward * take.home.distance;
        let sides = region.sides.map(|side| axes.world(side));
        let subjects = &spheres[take.subjects.clone()];
        let past =
            sides.map(|side| subjects.iter().map(|s| side.dot(&(s.at - home)) + s.radius).fold(f32::MIN, f32::max));
        Station { home, sides, least: past.map(|past| past + GAP) }
    });
    let eyes = smoothest(&stations.collect::<Vec<_>>(), rig.dt);
    let fov = rig.settings.fov_deg.to_radians();
    let poses =
        eyes.into_iter().zip(angles).map(|(eye, angles)| Pose { eye, yaw: math::wrap(angles.x), pitch: angles.y, fov });
    hand_over(rig, takes, spheres, poses.collect())
}

/// Yaw and pitch for each tick. The yaw is not wrapped.
fn unlagged(takes: &[Take], dt: f32) -> Vec<Vec2> {
    let mut spring: Option<Spring<Vec2>> = None;
    let backward = takes.iter().rev().map(|Take { home, .. }| {
        let spring = spring.get_or_insert(Spring::at_rest(Vec2::new(home.yaw, home.pitch)));
        spring.value.x = math::wrap(spring.value.x);
        spring.step(Vec2::new(spring.value.x + math::wrap(home.yaw - spring.value.x), home.pitch), UNLAG_RATE, dt)
    });
    let mut angles: Vec<Vec2> = backward.collect();
    angles.reverse();
    angles
}

/// Blends into the live poses around each tick that needs them. The straight line between the two eyes is clear on
/// every other tick, so a blended eye is never inside anything.
fn hand_over(rig: &Rig, takes: &[Take], spheres: &[Sphere], poses: Vec<Pose>) -> Vec<Pose> {
    let needs_live = takes.iter().zip(&poses).map(|(take, pose)| {
        let (solids, stone) = (Solids::new(rig, take.open_blockers), spheres[take.subjects.start].at);
        let hidden = |eye| solids.sweep(stone, eye, EYE_RADIUS / 2.0).is_some();
        let walled = !solids.is_clear(take.live.eye, pose.eye, EYE_RADIUS);
        f32::from(take.must_be_live || walled || (hidden(pose.eye) && !hidden(take.live.eye)))
    });
    let mut shares: Vec<f32> = needs_live.collect();
    let spread = |last: f32, share: &mut f32| {
        *share = share.max(last - rig.dt / HAND_OVER_SECONDS);
        *share
    };
    shares.iter_mut().fold(0.0, spread);
    shares.iter_mut().rev().fold(0.0, spread);
    let blends = poses.iter().zip(takes).zip(shares);
    blends.map(|((pose, take), share)| take.live.blend(pose, math::smoothstep(1.0, 0.0, share))).collect()
}
