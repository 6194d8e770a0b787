//! Whoever falls off, sinks or is crushed comes back beside the stone.

use super::{Member, PERSON_HEIGHT, PERSON_RADIUS};
use crate::level::{Material, Power};
use crate::math::{self, Placement, UP, Vec3};
use crate::sim::physics::Body;
use crate::sim::stage::Stage;
use crate::sim::{Act, DT, Event, State, Tick, machine, spots, support, ticks};

const LOST_TICKS: u32 = ticks(1.1);
/// Metres below their last foothold at which someone with nothing under them is given up.
const LONG_DROP: f32 = 0.8;
const DROWNING_DEPTH: f32 = 1.0;
/// Pressed this many metres into something, for this long, is crushed.
const CRUSH: (f32, u32) = (0.12, ticks(0.25));
/// With nothing to stand on, and yet falling slower than this many m/s for this long, is wedged.
const WEDGE: (f32, u32) = (0.2, ticks(1.0));
/// People farther than this from a stone that comes back are brought along, since the way there may be one-way. So are
/// any who are more than a jump below it.
const LEFT_BEHIND: f32 = 6.0;
const LEFT_BELOW: f32 = 1.2;

pub fn rescue(state: &mut State, tick: &mut Tick) {
    for index in 0..state.people.len() {
        let person = &mut state.people[index];
        if person.act == Act::Ride {
            continue;
        }
        let was = std::mem::replace(&mut person.feet, state.physics.bodies[person.body].at());
        let hanging = person.support.is_none() && person.wind.y <= 0.0 && (person.feet - was).y.abs() < WEDGE.0 * DT;
        person.wedged_ticks = if hanging { person.wedged_ticks + 1 } else { 0 };
        let squeezed = state
            .physics
            .contact_pairs_with(person.collider)
            .any(|pair| pair.find_deepest_contact().is_some_and(|(_, point)| point.dist < -CRUSH.0));
        let buried = tick.stage.ground.is_solid(person.feet + UP * PERSON_HEIGHT / 2.0);
        person.squeezed_ticks = if squeezed || buried { person.squeezed_ticks + 1 } else { 0 };

        if person.lost_ticks > 0 {
            person.lost_ticks += 1;
        } else if is_lost(state, tick, index) {
            (state.people[index].lost_ticks, state.people[index].act) = (1, Act::Lost);
            tick.events.push(Event::Fell { person: index as u8 });
        }
        if state.people[index].lost_ticks >= LOST_TICKS {
            stand_near(state, tick, index, beside_stone(state, tick.stage, state.stones.active));
        }
    }
}

fn is_lost(state: &State, tick: &mut Tick, index: usize) -> bool {
    let (person, stage) = (&state.people[index], tick.stage);
    let depth = machine::depth_of_water(state, stage, person.feet);
    if depth > DROWNING_DEPTH {
        tick.events.push(Event::Splash { at: person.feet + UP * depth });
        return true;
    }
    let dropping = person.support.is_none() && person.feet.y < person.flight.from - LONG_DROP;
    // Someone with wings or a second jump may yet go a long way, so only the abyss is the end of them.
    let group = &state.groups[person.group];
    let hopeful = group.has(Power::Wings) || group.has(Power::DoubleJump);
    let doomed = dropping && !hopeful && support::is_doomed(&state.physics, stage, person.feet, person.velocity);
    doomed || person.feet.y < stage.abyss || person.squeezed_ticks >= CRUSH.1 || person.wedged_ticks >= WEDGE.1
}

/// Behind a stone, as seen from its target: where one would push from.
fn beside_stone(state: &State, stage: &Stage, stone: usize) -> Vec3 {
    let load = &state.loads[stone];
    let (centre, foot) =
        if load.lost > 0 { (load.home.at, load.home.at.y - load.half.y) } else { (load.place.at, load.foot().y) };
    let goal = stage.judges[stone].as_ref().map_or(stage.level.crew.at, |judge| judge.goal().at);
    let behind = math::flat_unit(centre - goal).unwrap_or(Vec3::z());
    math::flat(centre) + behind * (load.extent(behind) + 1.2) + UP * foot
}

/// Puts a person on their feet near a point; failing that by a fellow, as when the stone is in the air; failing that at the
/// stone's home; failing that where the crew began.
pub fn stand_near(state: &mut State, tick: &mut Tick, index: usize, wanted: Vec3) {
    let (stone, start) = (&state.loads[state.stones.active], tick.stage.level.crew.at);
    let fellows =
        state.people.iter().filter(|other| other.is_afoot() && other.support.is_some() && stone.on == Material::Air);
    let mut choices =
        [wanted].into_iter().chain(fellows.map(|other| other.feet)).chain([stone.home.at - UP * stone.half.y, start]);
    let feet = choices.find_map(|at| spots::for_person(state, tick.stage, at)).unwrap_or(start);
    let person = &mut state.people[index];
    *person = Member::new((person.body, person.collider), person.group, feet, math::heading(stone.place.at - feet));
    let body = &mut state.physics.bodies[person.body];
    body.set_enabled(true);
    body.teleport(&Placement { at: feet, ..Placement::default() });
    tick.events.push(Event::Returned { person: index as u8 });
}

/// A load has just come back. Moves whoever stands where it is, and with `gather` whoever is far from it.
pub fn make_way_for(state: &mut State, tick: &mut Tick, load: usize, gather: bool) {
    for index in 0..state.people.len() {
        let (person, arrival) = (&state.people[index], &state.loads[load]);
        let far = (person.feet - arrival.place.at).norm() > arrival.radius + LEFT_BEHIND
            || person.feet.y < arrival.foot().y - LEFT_BELOW;
        if person.act != Act::Ride && gather && far {
            stand_near(state, tick, index, beside_stone(state, tick.stage, load));
        } else if person.is_afoot() && arrival.holds(person.feet + UP * PERSON_HEIGHT / 2.0, PERSON_RADIUS) {
            stand_near(state, tick, index, person.feet);
        }
    }
}
