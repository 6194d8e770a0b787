//! Inputs, frames and views as rows of whole numbers. Each reader here mirrors the writer above it.
//!
//! Whatever a row holds, what is read from it is finite and fits the level, so nothing downstream need check.

use nalgebra::Quaternion;
use serde::de::DeserializeOwned;

use super::View;
use crate::camera::{Pose, Settings};
use crate::level::Level;
use crate::level::limits::{GROUPS, SHOTS};
use crate::math::{Placement, Quat, Vec3};
use crate::sim::{Digest, Event, Frame, GroupInput, Input, Person, Prop, Stone};

/// Steps in a metre, and in a unit of a quaternion.
const BODY: (f32, f32) = (4096.0, 16384.0);
const PROP: (f32, f32) = (1024.0, 2048.0);
/// Steps in a radian.
const HEADING: f32 = 256.0;
/// Steps in a metre and in a radian. The camera's figures are second differences of these, so they are far finer.
const EYE: (f32, f32) = (65536.0, 1_048_576.0);
/// Steps across the screen.
const MARGIN: f32 = 4096.0;
/// Steps in a unit of aspect ratio and in a degree of the lens setting.
const SETTING: f32 = 65536.0;
const MAX_STARS: i32 = 3;

/// The lengths of a frame's lists, and of what they point into.
#[derive(Clone, Copy, Debug)]
pub struct Cast {
    people: usize,
    stones: usize,
    props: usize,
    checkpoints: usize,
}

impl Cast {
    pub fn new(level: &Level, people: usize) -> Self {
        Self {
            people,
            stones: level.stones.len(),
            props: level.live_props().count(),
            checkpoints: level.checkpoints.len(),
        }
    }

    /// Whether an event names only what there is, in numbers that can be drawn.
    pub fn admits(&self, event: &Event) -> bool {
        let sane = |numbers: &[f32]| numbers.iter().all(|number| number.abs() < 1e9);
        match *event {
            Event::Landed { person, speed } => usize::from(person) < self.people && sane(&[speed]),
            Event::Jumped { person }
            | Event::Knocked { person }
            | Event::Fell { person }
            | Event::Returned { person } => usize::from(person) < self.people,
            Event::StoneLost { stone } | Event::StoneReturned { stone } => usize::from(stone) < self.stones,
            Event::Set { stone, stars } => usize::from(stone) < self.stones && i32::from(stars) <= MAX_STARS,
            Event::Checkpoint { stone, checkpoint } => {
                usize::from(stone) < self.stones && usize::from(checkpoint) < self.checkpoints
            }
            Event::PickedUp { prop, group } => usize::from(prop) < self.props && usize::from(group) < GROUPS,
            Event::PropReturned { prop }
            | Event::Switched { prop, .. }
            | Event::Crumbled { prop }
            | Event::Launched { prop }
            | Event::Fired { prop } => usize::from(prop) < self.props,
            Event::Thud { at, speed, mass } => sane(at.as_slice()) && sane(&[speed, mass]),
            Event::Burst { at } | Event::Splash { at } => sane(at.as_slice()),
            Event::Refused | Event::Won | Event::Back => true,
        }
    }
}

/// As much of a digest as a recording keeps. A difference slips past one tick in 65,536 and is caught in the next.
pub fn kept(digest: Digest) -> Digest {
    Digest { parts: digest.parts.map(|part| part & 0xffff) }
}

pub fn put_step(input: &Input, digest: Digest, put: &mut impl FnMut(i32)) {
    put(flags([input.set, input.back, input.recall]));
    for GroupInput { way, raw, jump, action } in input.groups {
        [way[0].into(), way[1].into(), raw[0].into(), raw[1].into(), flags([jump, action])]
            .into_iter()
            .for_each(&mut *put);
    }
    kept(digest).parts.into_iter().for_each(|part| put(part as i32));
}

pub fn take_step(take: &mut impl FnMut() -> i32) -> (Input, Digest) {
    let [set, back, recall] = unflag(take());
    let groups = std::array::from_fn(|_| {
        let (way, raw) = ([take() as i8, take() as i8], [take() as i8, take() as i8]);
        let [jump, action] = unflag(take());
        GroupInput { way, raw, jump, action }
    });
    (Input { groups, set, back, recall }, Digest { parts: std::array::from_fn(|_| take() as u32) })
}

pub fn put_view(view: &View, put: &mut impl FnMut(i32)) {
    let View { pose, settings, cut, scripted, margin, open_blockers } = *view;
    put_point(pose.eye, EYE.0, put);
    [pose.yaw, pose.pitch, pose.fov].into_iter().for_each(|angle| put(whole(angle, EYE.1)));
    [settings.aspect, settings.fov_deg].into_iter().for_each(|setting| put(whole(setting, SETTING)));
    put(flags([settings.reduced_motion, cut, scripted]));
    put(open_blockers as i32);
    put((open_blockers >> 32) as i32);
    // Rounded down, so that a margin keeps its sign.
    put((margin * MARGIN) as i32 - i32::from(margin < 0.0));
}

pub fn take_view(take: &mut impl FnMut() -> i32) -> View {
    let eye = take_point(EYE.0, take);
    let [yaw, pitch, fov] = std::array::from_fn(|_| take() as f32 / EYE.1);
    let [aspect, fov_deg] = std::array::from_fn(|_| take() as f32 / SETTING);
    let [reduced_motion, cut, scripted] = unflag(take());
    let open_blockers = u64::from(take() as u32) | u64::from(take() as u32) << 32;
    let pose = Pose { eye, yaw, pitch, fov: fov.clamp(0.05, 3.0) };
    let settings = Settings { aspect: aspect.clamp(0.1, 10.0), fov_deg: fov_deg.clamp(5.0, 140.0), reduced_motion };
    View { pose, settings, cut, scripted, open_blockers, margin: (take() as f32 / MARGIN).clamp(-1.0, 1.0) }
}

/// All but its tick and its events.
pub fn put_frame(frame: &Frame, put: &mut impl FnMut(i32)) {
    put(frame.active.into());
    put(frame.won.into());
    for &Person { feet, heading, group, act, powers } in &frame.people {
        put_point(feet, BODY.0, put);
        [whole(heading, HEADING), group.into(), act as i32, powers.into()].into_iter().for_each(&mut *put);
    }
    for &Stone { place, state, stars, hands, checkpoint, on } in &frame.stones {
        put_place(&place, BODY, put);
        [state as i32, stars.into(), hands.into(), checkpoint.map_or(-1, i32::from), on as i32]
            .into_iter()
            .for_each(&mut *put);
    }
    for &Prop { place, on, gone, charge } in &frame.props {
        put_place(&place, PROP, put);
        put(flags([on, gone]));
        put(charge.into());
    }
    put(frame.shots.len() as i32);
    frame.shots.iter().for_each(|&shot| put_point(shot, PROP.0, put));
}

pub fn take_frame(frame: &mut Frame, cast: &Cast, take: &mut impl FnMut() -> i32) {
    fn refill<T>(list: &mut Vec<T>, count: usize, item: impl FnMut() -> T) {
        list.clear();
        list.resize_with(count, item);
    }
    let below = |value: i32, count: usize| u8::try_from(value).ok().filter(|&index| usize::from(index) < count);
    frame.active = below(take(), cast.stones).unwrap_or(0);
    frame.won = take() != 0;
    refill(&mut frame.people, cast.people, || Person {
        feet: take_point(BODY.0, take),
        heading: take() as f32 / HEADING,
        group: below(take(), GROUPS).unwrap_or(0),
        act: variant(take()),
        powers: take() as u8,
    });
    refill(&mut frame.stones, cast.stones, || Stone {
        place: take_place(BODY, take),
        state: variant(take()),
        stars: take().clamp(0, MAX_STARS) as u8,
        hands: take() as u8,
        checkpoint: below(take(), cast.checkpoints),
        on: variant(take()),
    });
    refill(&mut frame.props, cast.props, || {
        let (place, [on, gone]) = (take_place(PROP, take), unflag(take()));
        Prop { place, on, gone, charge: take() as u8 }
    });
    refill(&mut frame.shots, take().clamp(0, SHOTS as i32) as usize, || take_point(PROP.0, take));
}

fn put_place(place: &Placement, (metre, unit): (f32, f32), put: &mut impl FnMut(i32)) {
    put_point(place.at, metre, put);
    let turn = place.rotation.quaternion();
    [turn.w, turn.i, turn.j, turn.k].into_iter().for_each(|part| put(whole(part, unit)));
}

fn take_place((metre, _): (f32, f32), take: &mut impl FnMut() -> i32) -> Placement {
    let at = take_point(metre, take);
    let [w, i, j, k] = std::array::from_fn(|_| take() as f32);
    Placement { at, rotation: Quat::try_new(Quaternion::new(w, i, j, k), 0.5).unwrap_or_default() }
}

fn put_point(point: Vec3, metre: f32, put: &mut impl FnMut(i32)) {
    [point.x, point.y, point.z].into_iter().for_each(|part| put(whole(part, metre)));
}

fn take_point(metre: f32, take: &mut impl FnMut() -> i32) -> Vec3 {
    Vec3::new(take() as f32, take() as f32, take() as f32) / metre
}

/// The nearest number of steps. `f32::round` is a library call on x86-64, and several times slower.
fn whole(value: f32, steps: f32) -> i32 {
    (value * steps + 0.5_f32.copysign(value)) as i32
}

fn flags<const N: usize>(flags: [bool; N]) -> i32 {
    flags.into_iter().enumerate().map(|(bit, set)| i32::from(set) << bit).sum()
}

fn unflag<const N: usize>(bits: i32) -> [bool; N] {
    std::array::from_fn(|bit| bits >> bit & 1 == 1)
}

/// An enum's variant by its place in the declaration, which is therefore part of the format.
fn variant<T: DeserializeOwned + Default>(index: i32) -> T {
    postcard::from_bytes(&[index as u8]).unwrap_or_default()
}
