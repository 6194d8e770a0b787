//! Where each person would like to go: with the stick, to their place, back to their group, and round one another.

use super::grip::SLACK_STICK;
use super::{Member, PERSON_RADIUS, STANDING_ROOM, legs};
use crate::level::limits::PEOPLE;
use crate::math::{self, UP, Vec3};
use crate::sim::physics::Body;
use crate::sim::{State, Tick, support};

/// Per second: how briskly a person closes on their place, on their group, and out of another's room.
const TO_PLACE: f32 = 9.0;
const TO_GROUP: f32 = 2.5;
const APART: f32 = 7.0;
/// The most of their speed that someone gives to rejoining their group.
const STRAGGLER_SHARE: f32 = 0.45;
/// People who are closing in start to step aside this far apart, in metres.
const NOTICE: f32 = 1.8;

pub fn wish(state: &mut State, tick: &Tick) {
    let (mut aims, ways) = ([Vec3::zeros(); PEOPLE], tick.input.groups.map(|group| group.way()));
    for (aim, person) in aims.iter_mut().zip(&state.people) {
        let group = &state.groups[person.group];
        *aim = match (person.place, group.grip) {
            (Some(place), Some(grip)) => {
                state.physics.bodies[state.loads[grip.load].body].drift_at(place.feet) - person.carried
            }
            _ => ways[person.group] * legs::top_speed(group, person),
        };
    }
    for index in 0..state.people.len() {
        let person = &state.people[index];
        let mut drift = match person.place {
            Some(place) => math::flat(place.feet - person.feet) * TO_PLACE,
            None => rejoin(state, person, ways[person.group]),
        };
        if !person.is_at_work() {
            drift += make_room(&state.people, &aims, index);
        }
        // The player may walk a group off a cliff. The group must never do that by itself.
        let top = legs::top_speed(&state.groups[person.group], person);
        if person.support.is_some() && drift.norm() > 0.2 {
            let ahead = person.feet + drift.normalize() * PERSON_RADIUS;
            if support::under(&state.physics, tick.stage, ahead, 1.0, 1.0).is_none() {
                drift = Vec3::zeros();
            }
        }
        state.people[index].wish = math::capped(aims[index] + drift, top);
    }
}

/// Only a group on the move draws together: one that is told to stand, stands.
fn rejoin(state: &State, person: &Member, stick: Vec3) -> Vec3 {
    let Some(way) = stick.try_normalize(SLACK_STICK) else { return Vec3::zeros() };
    let group = &state.people[state.groups[person.group].members.clone()];
    let fellows = || group.iter().filter(|other| other.is_afoot()).map(|other| math::flat(other.feet - person.feet));
    let count = fellows().count().max(1) as f32;
    let (to_middle, room) = (fellows().sum::<Vec3>() / count, 0.4 * STANDING_ROOM * count.sqrt());
    let most = STRAGGLER_SHARE * legs::RUN_SPEED * stick.norm();
    let drift = math::capped(to_middle - math::capped(to_middle, room), most / TO_GROUP) * TO_GROUP;
    // Whoever is held up gets in line with the leader, who has found a way past.
    match fellows().max_by(|a, b| a.dot(&way).total_cmp(&b.dot(&way))) {
        Some(leader) if leader.dot(&way) > 3.0 * room => {
            way * drift.dot(&way) + math::capped((leader - way * leader.dot(&way)) * TO_PLACE, most)
        }
        _ => drift,
    }
}

fn make_room(people: &[Member], aims: &[Vec3], index: usize) -> Vec3 {
    let mut drift = Vec3::zeros();
    for (other_index, other) in people.iter().enumerate() {
        let from_other = people[index].feet - other.feet;
        if other_index == index || from_other.norm_squared() > NOTICE * NOTICE || !other.is_afoot() {
            continue;
        }
        // Two who both have places are put in order by them; two who both stand still may stay close.
        let (placed, moving) =
            (people[index].place.is_some(), aims[index] != Vec3::zeros() || aims[other_index] != Vec3::zeros());
        if !moving && other.place.is_some() == placed {
            continue;
        }
        let (distance, away) = (from_other.xz().norm(), math::flat_unit(from_other).unwrap_or(Vec3::x()));
        let coming = aims[other_index] - aims[index];
        if other.place.is_some() != placed || !placed {
            drift += away * (STANDING_ROOM * 0.9 - distance).max(0.0) * APART;
        }
        if let Some(line) = coming.try_normalize(1.0).filter(|line| line.dot(&away) > 0.0) {
            // Dead ahead, both step to their own right.
            let right = UP.cross(&line);
            let miss = from_other.dot(&right);
            let side = if miss.abs() < 0.05 { 1.0 } else { miss.signum() };
            drift += right * side * (2.3 * PERSON_RADIUS - miss.abs()).max(0.0) * coming.norm().min(6.0);
        }
    }
    drift
}
