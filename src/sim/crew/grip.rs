//! When a group takes hold of a load, which face it has, and when it lets go.

use rapier3d::prelude::Ray;

use super::{LEG_LENGTH, Member, PERSON_HEIGHT, PERSON_RADIUS};
use crate::level::Form;
use crate::math::{self, UP, Vec3};
use crate::sim::load::Load;
use crate::sim::physics::{Physics, pose};
use crate::sim::{GroupInput, State, Tick};

/// Metres from a body to a load within which its owner minds it, takes hold by walking into it, and grabs it.
const NOTICE: f32 = 1.0;
const TOUCH: f32 = 0.15;
const GRAB: f32 = 0.7;
/// A group loses hold when all of it is this many metres from its places.
const LET_GO: f32 = 1.5;
/// Cosines of the angle from the stick to straight into the face. Past 50° a group walks along the face instead of
/// pushing, so every direction pushes some face of a box. With the stick held still it keeps a turning face to 70°.
pub const TAKE_HOLD: f32 = 0.643;
const KEEP_HOLD: f32 = 0.342;
/// A stick pushed less far than this asks for nothing.
pub const SLACK_STICK: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Near {
    pub load: usize,
    /// Horizontal, from the load toward the person.
    pub out: Vec3,
    pub gap: f32,
}

#[derive(Clone, Copy)]
pub struct Grip {
    pub load: usize,
    /// The face's outward normal in the load's own space.
    face: Vec3,
    /// The same in the world, made horizontal.
    pub out: Vec3,
    /// Metres along the face, from the load's centre to the middle of the group.
    pub offset: f32,
    /// 0 if all who are at this face are spread evenly about its middle; else the sign of the offset that they are at.
    pub end: f32,
    /// They have grabbed it and are not pushing: they pull, drag it aside, or hold it still.
    pub pulling: bool,
    /// The speed that they are trying for.
    pub pace: f32,
    /// Where the stick pointed last tick, as a unit vector or zero.
    pub way: Vec3,
}

impl Grip {
    pub fn along(&self) -> Vec3 {
        UP.cross(&self.out)
    }
}

pub fn update(state: &mut State, tick: &Tick) {
    for person in &mut state.people {
        person.near = nearest(&state.physics, &state.loads, person);
    }
    for (index, input) in tick.input.groups.iter().enumerate().take(state.groups.len()) {
        let group = &state.groups[index];
        let able = || state.people[group.members.clone()].iter().filter(|p| p.is_able() && p.support.is_some());
        let kept = group.grip.and_then(|grip| {
            let load = &state.loads[grip.load];
            let close = state.physics.bodies[load.body].is_dynamic()
                && load.lost == 0
                && able().any(|person| person.place.is_some_and(|place| (place.feet - person.feet).norm() < LET_GO));
            keep(grip, load, input).filter(|_| close)
        });
        let grip = kept.or_else(|| {
            let mut grip = able().find_map(|person| {
                take(&state.physics, &state.loads, person, input).or_else(|| join(state, person, input))
            })?;
            let centre = state.loads[grip.load].place.at;
            let by = || able().filter(|person| super::places::is_in_reach(person, &state.loads[grip.load]));
            grip.offset = by().map(|p| (p.feet - centre).dot(&grip.along())).sum::<f32>() / by().count().max(1) as f32;
            Some(grip)
        });
        state.groups[index].grip = grip;
    }
}

fn way_of(input: &GroupInput) -> Vec3 {
    input.way().try_normalize(SLACK_STICK).unwrap_or_default()
}

/// The point in the middle of a person's body that is most nearly level with a load's centre.
pub fn chest(feet: Vec3, load: &Load) -> Vec3 {
    feet + UP * (load.place.at.y - feet.y).clamp(LEG_LENGTH + PERSON_RADIUS, PERSON_HEIGHT - PERSON_RADIUS)
}

/// The height of the middle of a load's side. On a slope that is above or below its centre, and a level ray at the centre's
/// height would pass over the end of a thin load.
pub fn waist(load: &Load, out: Vec3) -> f32 {
    let up = load.place.rotation * UP;
    let leans = !load.form.rolls() && (0.8..0.998).contains(&up.y.abs());
    load.place.at.y - if leans { up.dot(&out) / up.y * load.extent(out) } else { 0.0 }
}

fn nearest(physics: &Physics, loads: &[Load], person: &Member) -> Option<Near> {
    let close = loads.iter().enumerate().filter(|(_, load)| {
        let reach = load.radius + NOTICE + PERSON_HEIGHT;
        (load.place.at - person.feet).norm_squared() < reach * reach && load.lost == 0
    });
    let nears = close.filter_map(|(index, load)| {
        let (collider, chest) = (&physics.colliders[load.collider], chest(person.feet, load));
        let away = chest - Vec3::from(collider.shape().project_point(&pose(&load.place), chest.into(), true).point);
        let gap = away.norm() - PERSON_RADIUS;
        let body = &physics.bodies[load.body];
        // What is underfoot or overhead is not beside them.
        let beside = gap < NOTICE && away.y.abs() < away.xz().norm() && body.is_dynamic() && body.is_enabled();
        Some(Near { load: index, out: math::flat_unit(away).filter(|_| beside)?, gap })
    });
    nears.min_by(|a, b| a.gap.total_cmp(&b.gap))
}

fn take(physics: &Physics, loads: &[Load], person: &Member, input: &GroupInput) -> Option<Grip> {
    let near = person.near.filter(|near| near.gap < if input.action { GRAB } else { TOUCH })?;
    let (load, way) = (&loads[near.load], way_of(input));
    let reach = if input.action { -near.out } else { way };
    if reach.dot(&near.out) > -TAKE_HOLD {
        return None;
    }
    // The nearest point may be on a corner. A ray finds a face, and misses for someone who is only walking past.
    let mut from = chest(person.feet, load);
    from.y = from.y.min(waist(load, near.out).max(person.feet.y + 0.1));
    let ray = Ray::new(from.into(), reach.into());
    let hit = physics.colliders[load.collider].shape().cast_ray_and_get_normal(&pose(&load.place), &ray, 2.0, true)?;
    let out = math::flat_unit(hit.normal.into())?;
    let mut face = load.place.rotation.inverse() * Vec3::from(hit.normal);
    if load.form == Form::Hull {
        // A carving has many small facets. It is handled by the sides of its box, as a player would expect.
        let (way, local) = (load.place.rotation.inverse() * reach, load.place.local_from_world(from));
        let side = local.component_div(&load.half.add_scalar(PERSON_RADIUS)) - way;
        face = Vec3::ith(side.iamax(), side[side.iamax()].signum());
    }
    let grip =
        Grip { load: near.load, face, out, offset: 0.0, end: 0.0, pulling: false, pace: 0.0, way: Vec3::zeros() };
    keep(grip, load, input)
}

/// Walking into the back of someone who is pushing joins in.
fn join(state: &State, person: &Member, input: &GroupInput) -> Option<Grip> {
    let beside = |other: &&Member| {
        other.is_at_work()
            && other.group != person.group
            && (other.feet - person.feet).norm() < 2.0 * PERSON_RADIUS + 2.0 * TOUCH
    };
    let grip = state.groups[state.people.iter().find(beside)?.group].grip?;
    keep(Grip { pace: 0.0, way: Vec3::zeros(), ..grip }, &state.loads[grip.load], input)
}

fn keep(grip: Grip, load: &Load, input: &GroupInput) -> Option<Grip> {
    let way = way_of(input);
    let upright = (load.place.rotation * UP).y.abs() > 0.9;
    let out = match load.form {
        // A round load has no faces: they get behind it, whichever way they push.
        Form::Ball | Form::Cylinder if load.form == Form::Ball || upright => {
            if way.dot(&grip.out) < -KEEP_HOLD {
                -way
            } else {
                grip.out
            }
        }
        // A rolling one keeps its axis, and little else.
        Form::Log if grip.face.x.abs() < 0.7 => side_of(load.place.rotation * Vec3::x(), grip.out)?,
        Form::Cylinder if grip.face.y.abs() < 0.7 => side_of(load.place.rotation * UP, grip.out)?,
        _ => math::flat(load.place.rotation * grip.face).try_normalize(0.6)?,
    };
    let steady = way.dot(&grip.way) > 0.97;
    let pushing = -way.dot(&out) > if steady && !input.action { KEEP_HOLD } else { TAKE_HOLD };
    let pace = if way.dot(&grip.way) > 0.5 { grip.pace } else { 0.0 };
    (pushing || input.action).then_some(Grip { out, pulling: !pushing, pace, way, ..grip })
}

/// The horizontal direction across an axis that is on the same side as `like`.
fn side_of(axis: Vec3, like: Vec3) -> Option<Vec3> {
    math::flat_unit(axis.cross(&UP)).map(|across| across * across.dot(&like).signum())
}
