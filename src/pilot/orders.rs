//! Carries out one order. Those about a load are here; the rest are in `errands`.

use super::errands::Errand;
use super::shove::Shove;
use super::sight::{Id, Sight};
use crate::level::{Form, Order, Verb};
use crate::math::{self, Placement, Vec3};
use crate::sim::{Event, HZ, Input, StoneState, TOLERANCES};

/// A load has reached a point when it is within this many metres: one that it stops at, and one that it only passes.
const ARRIVED: f32 = 0.15;
const PASSED: f32 = 0.7;
/// A turn is made to within this many radians, and a placing to this share of the three-star tolerance.
const SQUARE: f32 = 0.02;
const FINESSE: f32 = 0.6;
/// A stone is lined up when it comes within this many metres of its target, while there is still room to turn it.
const LINE_UP: f32 = 4.0;
/// A load that is shoved for this long without moving is stuck.
const STALLED_TICKS: u32 = 12 * HZ;

/// With keys, any star will do once the stone has had one for this long.
const FIDDLING_TICKS: u32 = 4 * HZ;

pub enum Work {
    Going(Input),
    Done,
    Stuck(&'static str),
}

pub struct Task {
    pub ticks: u32,
    groups: Vec<usize>,
    load: Option<Id>,
    /// The next order pushes the same stone on, so this one need not stop it.
    passing: bool,
    /// Where the load was at the start, and when it last made headway.
    start: Vec3,
    headway: (Placement, u32),
    turning: bool,
    fiddling_ticks: u32,
    shove: Shove,
    errand: Errand,
}

impl Task {
    pub fn new(order: &Order, stone: Option<usize>, passing: bool, sight: &Sight) -> Self {
        let prop = order.prop.as_ref().and_then(|name| sight.terrain.prop_named(name));
        let load = stone.map(Id::Stone).or(prop.map(Id::Prop));
        let chosen = order.group.map(|group| usize::from(group - 1).min(sight.group_count() - 1));
        let place = load.map(|load| sight.place(load)).unwrap_or_default();
        Self {
            ticks: 0,
            groups: chosen.map_or_else(|| (0..sight.group_count()).collect(), |group| vec![group]),
            load,
            passing,
            start: place.at,
            headway: (place, 0),
            turning: false,
            fiddling_ticks: 0,
            shove: Shove::default(),
            errand: Errand::default(),
        }
    }

    /// Takes over the stations of the task before, so that a push goes on through a point of its route.
    pub fn after(mut self, before: Option<Self>) -> Self {
        if let Some(before) = before.filter(|before| before.passing && before.groups == self.groups) {
            self.shove = before.shove;
        }
        self
    }

    pub fn work(&mut self, order: &Order, sight: &Sight) -> Work {
        self.ticks += 1;
        match (order.verb, self.load, order.to) {
            (Verb::Push | Verb::Pull, Some(load), Some(to)) => self.bring(sight, load, to, order.verb == Verb::Pull),
            (Verb::Turn, Some(load), _) => self.turn(sight, load, order.turn.unwrap_or(0.0).to_radians()),
            (Verb::Place, Some(Id::Stone(stone)), _) => self.place(sight, stone),
            _ => self.errand.work(order, sight, &self.groups, self.load, self.ticks),
        }
    }

    fn bring(&mut self, sight: &Sight, load: Id, to: Vec3, pull: bool) -> Work {
        let (gap, velocity) = (math::flat(to - sight.place(load).at), sight.velocity(load));
        let beyond = gap.dot(&(to - self.start)) < 0.0;
        let thrown = velocity.y > 3.0 && sight.frame.events.iter().any(|event| matches!(event, Event::Launched { .. }));
        // A stone that is going on anyway, over an edge or down a slope, is not fetched back.
        let passed = (self.passing || velocity.y < -1.0) && (gap.norm() < PASSED || beyond);
        if passed || thrown || gap.norm() < ARRIVED * sight.leeway() {
            return Work::Done;
        }
        let input = self.shove.move_to(sight, &self.groups, load, to, pull, self.passing);
        self.watch(sight, load, input)
    }

    fn turn(&mut self, sight: &Sight, load: Id, heading: f32) -> Work {
        // By its own x, which a drum keeps as it rolls. Half a turn leaves a plain shape looking the same.
        let off = heading + std::f32::consts::FRAC_PI_2 - math::heading(sight.place(load).rotation * Vec3::x());
        let angle =
            if sight.terrain.thing(load).form == Form::Hull { math::wrap(off) } else { math::wrap(2.0 * off) / 2.0 };
        if angle.abs() < SQUARE * sight.leeway() {
            return Work::Done;
        }
        let input = self.shove.turn_by(sight, &self.groups, load, angle);
        self.watch(sight, load, input)
    }

    fn place(&mut self, sight: &Sight, index: usize) -> Work {
        let (stone, load) = (&sight.frame.stones[index], Id::Stone(index));
        let Some(judge) = sight.terrain.judges[index].as_ref().filter(|_| stone.state != StoneState::Set) else {
            return Work::Done;
        };
        let (fit, (metres, degrees)) = (judge.fit(&stone.place), TOLERANCES[2]);
        let distance = fit.shift.xz().norm();
        // Once it has tried for a good while, whatever earns three stars will do, and then whatever earns any.
        self.fiddling_ticks += u32::from(stone.stars > 0);
        let good_enough = match sight.terrain.by_keys {
            true => stone.stars > 0 && self.fiddling_ticks > FIDDLING_TICKS,
            false => {
                stone.stars >= if self.ticks > 45 * HZ { 1 } else { 3 } && (self.ticks > 20 * HZ || self.is_stalling())
            }
        };
        let (finesse, square) = (FINESSE * sight.leeway(), SQUARE * sight.leeway());
        let askew = fit.turn.abs() > degrees.to_radians() * finesse;
        self.turning = if self.turning { fit.turn.abs() > square } else { askew && distance < LINE_UP };
        let input = if good_enough || (!self.turning && distance < metres * finesse) {
            if stone.stars == 0 && stone.state == StoneState::Resting {
                return Work::Stuck("the stone is at its target's place, but tilted or at the wrong height");
            }
            Some(Input { set: stone.state == StoneState::Resting && self.ticks.is_multiple_of(2), ..Input::default() })
        } else if self.turning {
            self.shove.turn_by(sight, &self.groups, load, fit.turn)
        } else {
            self.shove.move_to(sight, &self.groups, load, judge.goal().at, false, false)
        };
        self.watch(sight, load, input)
    }

    fn is_stalling(&self) -> bool {
        self.headway.1 > STALLED_TICKS / 4
    }

    /// Passes an input on, unless the work is getting nowhere.
    fn watch(&mut self, sight: &Sight, load: Id, input: Option<Input>) -> Work {
        let (place, (was, since)) = (sight.place(load), &mut self.headway);
        let crew_near =
            self.groups.iter().filter_map(|&group| sight.middle(group)).all(|at| (at - place.at).norm() < 6.0);
        *since += u32::from(crew_near || input.is_none());
        if (place.at - was.at).norm() > 0.1 || place.rotation.dot(&was.rotation).abs() < 0.9999 {
            (*was, *since) = (place, 0);
        }
        match input {
            _ if self.shove.is_lost() => Work::Stuck("the crew can find no way to the side that it needs"),
            None if *since > STALLED_TICKS => Work::Stuck("there is no room to stand at any side that would serve"),
            Some(_) if *since > STALLED_TICKS => Work::Stuck("it does not move: it is blocked, or needs more hands"),
            _ => Work::Going(input.unwrap_or_default()),
        }
    }
}
