//! Shares out the places along a face among the groups that hold it.
//!
//! A group keeps its place as the load moves and turns, so nobody skates off. If those at a face stand roughly about
//! its middle they shuffle to stand exactly so, which is what makes an even push go straight.

use rapier3d::prelude::Ray;

use super::grip::{self, Grip};
use super::{Member, PERSON_RADIUS};
use crate::level::Form;
use crate::level::limits::{GROUPS, PEOPLE};
use crate::math::{self, UP, Vec3};
use crate::sim::State;
use crate::sim::load::Load;
use crate::sim::physics::pose;

/// Metres between shoulders' middles.
const SPACING: f32 = 2.0 * PERSON_RADIUS + 0.04;
/// How far a shoulder may stick out past the end of a face.
const OVERHANG: f32 = 0.2;
/// Metres from the middle that a group can always stand, even if some of it then has no face in front.
const LEAST_PLAY: f32 = 0.55;
/// Left between a body and the face, so that only hands press on it.
const ELBOW: f32 = 0.04;
/// Someone farther than this from a load does not come to help.
const REACH: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Place {
    pub feet: Vec3,
    /// They are there, with their hands on the load or on the back in front.
    pub taken: bool,
}

/// A group's stretch of a face.
#[derive(Clone, Copy, Default)]
struct Stretch {
    group: usize,
    people: usize,
    abreast: usize,
    middle: f32,
}

impl Stretch {
    fn half(&self) -> f32 {
        self.abreast as f32 * SPACING / 2.0
    }
}

pub fn is_in_reach(person: &Member, load: &Load) -> bool {
    let level = (-1.0..1.2).contains(&(load.foot().y - person.feet.y))
        || (load.foot().y..load.foot().y + 2.0 * load.extent(UP) - 0.4).contains(&person.feet.y);
    person.is_able() && level && (person.feet - load.place.at).xz().norm() < load.radius + REACH
}

pub fn share_out(state: &mut State) {
    state.people.iter_mut().for_each(|person| person.place = None);
    let mut done = [false; GROUPS];
    for first in 0..state.groups.len() {
        let Some(lead) = state.groups[first].grip.filter(|_| !done[first]) else { continue };
        let load = &state.loads[lead.load];
        let (mut stretches, mut count) = ([Stretch::default(); GROUPS], 0);
        for (index, group) in state.groups.iter().enumerate() {
            let shared = |grip: &Grip| !done[index] && grip.load == lead.load && grip.out.dot(&lead.out) > 0.8;
            if let Some(grip) = group.grip.filter(shared) {
                let people = state.people[group.members.clone()].iter().filter(|p| is_in_reach(p, load)).count().max(1);
                stretches[count] = Stretch { group: index, people, abreast: people, middle: grip.offset };
                (done[index], count) = (true, count + 1);
            }
        }
        let round = matches!(load.form, Form::Ball | Form::Cylinder);
        let half_width = load.extent(lead.along()) * if round { 0.7 } else { 1.0 };
        let end = arrange(&mut stretches[..count], half_width + OVERHANG, round);
        for stretch in &stretches[..count] {
            assign(state, stretch, end);
        }
    }
}

/// Fits the stretches side by side within `half_width` of the middle. Returns their [`Grip::end`].
fn arrange(stretches: &mut [Stretch], half_width: f32, always_even: bool) -> f32 {
    let people: usize = stretches.iter().map(|stretch| stretch.people).sum();
    let mean = |all: &[Stretch]| all.iter().map(|s| s.middle * s.people as f32).sum::<f32>() / people as f32;
    let room = (2.0 * half_width / SPACING) as usize;
    if people > room {
        stretches.iter_mut().for_each(|stretch| stretch.abreast = (room * stretch.people / people).max(1));
    }
    let play = half_width - stretches.iter().map(Stretch::half).sum::<f32>();
    let wanted = mean(stretches);
    // Groups that fill a face between them mean to go straight. One alone can always get far enough over to turn it.
    let filled = stretches.len() > 1 && play < LEAST_PLAY;
    let middle = (0.8 * play.max(LEAST_PLAY)).min(0.3 + 0.22 * half_width);
    let even = always_even || filled || wanted.abs() < middle;
    let half_width = half_width + (if even { 0.0 } else { LEAST_PLAY } - play).max(0.0);

    stretches.sort_by(|a, b| a.middle.total_cmp(&b.middle));
    // Each pass keeps the stretches apart and within one end of the face. Between them they are slid as a whole.
    for end in [1.0, -1.0] {
        let mut edge = -end * half_width;
        for stretch in stretches.iter_mut() {
            stretch.middle = end * (end * stretch.middle).max(end * edge + stretch.half());
            edge = stretch.middle + end * stretch.half();
        }
        let slide = if even { 0.0 } else { wanted } - mean(stretches);
        if end > 0.0 || even {
            stretches.iter_mut().for_each(|stretch| stretch.middle += slide);
        }
        stretches.reverse();
    }
    if even { 0.0 } else { wanted.signum() }
}

/// Gives each of a group its place, in the order in which they already stand, so that none has to cross another.
fn assign(state: &mut State, stretch: &Stretch, end: f32) {
    let group = &mut state.groups[stretch.group];
    let Some(grip) = &mut group.grip else { return };
    (grip.offset, grip.end) = (stretch.middle, end);
    let (load, out, along) = (&state.loads[grip.load], grip.out, grip.along());
    let shape = state.physics.colliders[load.collider].shape();
    let people = &mut state.people[group.members.clone()];

    let (mut order, mut count) = ([0; PEOPLE], 0);
    for (index, _) in people.iter().enumerate().filter(|(_, person)| is_in_reach(person, load)) {
        (order[count], count) = (index, count + 1);
    }
    let by = |people: &[Member], way: Vec3, a: usize, b: usize| {
        people[a].feet.dot(&way).total_cmp(&people[b].feet.dot(&way))
    };
    // The front row goes to whoever has least far to come. Someone who is round the side, or in another group's queue,
    // could not get past those who are already in line.
    let depth = |person: &Member| {
        let from = person.feet - load.place.at;
        let aside = (from.dot(&along) - stretch.middle).abs() - (stretch.half() - SPACING / 2.0);
        (from.dot(&out) - load.extent(out) - PERSON_RADIUS).abs() + aside.max(0.0)
    };
    if count > stretch.abreast {
        order[..count].sort_by(|&a, &b| depth(&people[a]).total_cmp(&depth(&people[b])));
    }
    for (row, line) in order[..count].chunks_mut(stretch.abreast).enumerate() {
        line.sort_by(|&a, &b| by(people, along, a, b));
        for (column, &index) in line.iter().enumerate() {
            let person = &mut people[index];
            let offset = stretch.middle + (column as f32 - (line.len() - 1) as f32 / 2.0) * SPACING;
            let mut start = load.place.at + along * offset + out * load.radius;
            start.y = grip::chest(person.feet, load).y.min(grip::waist(load, out));
            let hit = shape.cast_ray(&pose(&load.place), &Ray::new(start.into(), (-out).into()), load.radius, true);
            let face = hit.unwrap_or(load.radius - load.extent(out));
            let mut feet = start + out * (PERSON_RADIUS + ELBOW + row as f32 * SPACING - face);
            feet.y = person.feet.y;
            let off = math::flat(person.feet - feet);
            let taken = person.support.is_some() && off.dot(&out).abs() < 0.25 && off.dot(&along).abs() < SPACING;
            person.place = Some(Place { feet, taken });
        }
    }
}
