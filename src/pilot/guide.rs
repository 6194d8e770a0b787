//! Click or touch to move: a group is sent to a point of the ground, or to push on a face of a stone.

use std::sync::Arc;

use super::path;
use super::shove::{Shove, Station, end_of};
use super::sight::{Id, Sight, Terrain};
use super::walker::Walker;
use crate::ground::Ground;
use crate::level::Level;
use crate::level::limits::GROUPS;
use crate::math::{self, UP, Vec3};
use crate::sim::{Event, Frame, GroupInput, HZ, Input, StoneState};

/// A group stops this many metres from where it was sent.
const THERE: f32 = 0.2;
/// A click within this share of the way from a face's middle to its end means the middle.
const MIDDLE: f32 = 0.45;

pub struct Guide {
    terrain: Terrain,
    errands: [Option<Errand>; GROUPS],
    last: Option<Frame>,
}

enum Errand {
    Walk { to: Vec3, walker: Walker, close_ticks: u32 },
    Push { load: Id, station: Station, shove: Box<Shove>, first_face: Vec3, helped: bool },
}

impl Guide {
    pub fn new(level: Arc<Level>, ground: Arc<Ground>) -> Self {
        Self { terrain: Terrain::new(level, ground), errands: Default::default(), last: None }
    }

    /// Sends a group to what a ray meets. Returns false, and changes nothing, if it meets nowhere that they can reach.
    pub fn point(&mut self, group: usize, eye: Vec3, direction: Vec3, frame: &Frame) -> bool {
        let sight = Sight { terrain: &self.terrain, frame, last: frame };
        let errand = errand_for(&sight, group, eye, direction);
        errand.map(|errand| self.errands[group] = Some(errand)).is_some()
    }

    /// Where a group is walking to.
    pub fn goal(&self, group: usize) -> Option<Vec3> {
        match self.errands.get(group)? {
            Some(Errand::Walk { to, .. }) => Some(*to),
            _ => None,
        }
    }

    /// Fills in the stick of each group that has an errand. A stick that is already tilted ends its group's errand.
    pub fn steer(&mut self, frame: &Frame, input: &mut Input) {
        if self.errands.iter().all(Option::is_none) {
            self.last = None;
            return;
        }
        let last = self.last.replace(frame.clone());
        let sight = Sight { terrain: &self.terrain, frame, last: last.as_ref().unwrap_or(frame) };
        let reset = frame.events.iter().any(|event| matches!(event, Event::Back | Event::StoneReturned { .. }));
        for (group, (errand, own)) in self.errands.iter_mut().zip(&mut input.groups).enumerate() {
            let steering =
                errand.as_mut().filter(|_| own.way == [0, 0] && !reset).and_then(|errand| errand.steer(&sight, group));
            match steering {
                Some(steering) => *own = GroupInput { way: steering.way, jump: own.jump || steering.jump, ..*own },
                None => *errand = None,
            }
        }
    }
}

fn errand_for(sight: &Sight, group: usize, eye: Vec3, direction: Vec3) -> Option<Errand> {
    let (seen, from) = (sight.look(eye, direction)?, sight.middle(group)?);
    let movable = |id: &Id| match *id {
        Id::Stone(stone) => sight.frame.stones[stone].state != StoneState::Set,
        Id::Prop(_) => sight.terrain.prop(sight.terrain.thing(*id)).is_some_and(|prop| prop.loose.is_some()),
    };
    // The top of a load that lies level with the ground is a bridge, and is walked on.
    let Some(load) = seen.id.filter(movable).filter(|_| seen.normal.y < 0.7 || seen.at.y > from.y + path::STEP) else {
        let to = seen.at + math::flat(seen.normal) * 0.6;
        let to = Vec3::new(to.x, sight.floor(to, 0.3, 4.0)?, to.z);
        return path::find(sight, from, to, 0.6).map(|_| Errand::Walk {
            to,
            walker: Walker::default(),
            close_ticks: 0,
        });
    };
    // A click on top means the face that is nearest to it, which is how one that is turned away can be chosen.
    let offset = seen.at - sight.place(load).at;
    let nearness = |out: &Vec3| offset.dot(out) - sight.extent(load, *out);
    let out =
        sight.faces(load, math::flat_unit(offset)?).into_iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b)))?;
    let (along, half) = (offset.dot(&UP.cross(&out)), sight.extent(load, UP.cross(&out)));
    let station = Station {
        out,
        offset: if along.abs() < half * MIDDLE { 0.0 } else { along.signum() * end_of(sight, group, load, out) },
    };
    Some(Errand::Push { load, station, shove: Box::default(), first_face: out, helped: false })
}

impl Errand {
    /// `None` when it is over.
    fn steer(&mut self, sight: &Sight, group: usize) -> Option<GroupInput> {
        match self {
            Self::Walk { to, walker, close_ticks } => {
                let (input, left) = walker.steer(sight, group, *to);
                *close_ticks += u32::from(left < 1.5);
                (left > THERE && *close_ticks < HZ && walker.lost_ticks < HZ).then_some(input)
            }
            Self::Push { load, station, shove, first_face, helped } => {
                station.follow(sight, *load, station.out);
                let left = still_to_do(sight, *load, station);
                *helped |= left.is_some_and(|left| left > 0.0);
                let ahead = sight.foot(*load) - station.out * (sight.extent(*load, station.out) * 0.5 + 0.5);
                let brink = sight.floor(ahead, 4.0, 6.0).is_none();
                let finished = (*helped && left.is_some_and(|left| left < 0.02)) || station.out.dot(first_face) < 0.0;
                let tilt = left.filter(|_| *helped).map_or(1.0, |left| (left * 0.6).clamp(0.1, 1.0));
                (!finished && !brink && !shove.is_lost()).then(|| shove.push_at(sight, group, *load, *station, tilt))
            }
        }
    }
}

/// How many more metres of this push bring a stone nearer to its target, or to lined up. A push that helps stops when
/// it no longer does, since a click cannot be let go of as a key can.
fn still_to_do(sight: &Sight, load: Id, station: &Station) -> Option<f32> {
    let Id::Stone(stone) = load else { return None };
    let fit = sight.terrain.judges[stone].as_ref()?.fit(&sight.place(load));
    Some(if station.offset == 0.0 { -fit.shift.dot(&station.out) } else { fit.turn * station.offset.signum() * 2.0 })
}
