//! Path-finding and the autopilot. Everything here sees only the level and its frames, and gives ordinary `Input`.

mod apart;
mod clumsy;
mod errands;
mod fingers;
mod guide;
mod monkey;
mod orders;
mod path;
mod shove;
mod sight;
mod walker;

use std::sync::Arc;

pub use self::apart::apart;
pub use self::clumsy::{Clumsy, LATE_TICKS};
pub use self::guide::Guide;
pub use self::monkey::Monkey;
use self::orders::{Task, Work};
use self::sight::{Sight, Terrain};
use crate::ground::Ground;
use crate::level::{self, Level, Order, Verb};
use crate::math::Vec3;
use crate::sim::{Event, Frame, HZ, Input};

/// An order that takes longer than this, besides any wait that it asks for, has failed.
const PATIENCE_SECONDS: u32 = 75;
/// It tries again from the checkpoint this many times when it loses a stone.
const RETRIES: u32 = 2;

/// Carries out a level's plan, correcting as it goes by what each frame shows.
pub struct Pilot {
    terrain: Terrain,
    orders: Vec<Order>,
    /// The stone that each order is about. A route's stone may have no name.
    stones: Vec<Option<usize>>,
    current: usize,
    task: Option<Task>,
    /// For each stone, the order to take up again if it is lost.
    resume: Vec<Option<usize>>,
    losses: u32,
    last: Option<Frame>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("order {number} ({verb}) failed at tick {tick}, near [{:.1}, {:.1}, {:.1}]: {cause}", at.x, at.y, at.z)]
pub struct Failure {
    /// Counted from 1, in the plan or else along the stones' routes.
    pub number: usize,
    pub verb: String,
    pub tick: u32,
    pub at: Vec3,
    pub cause: &'static str,
}

impl Pilot {
    pub fn new(level: Arc<Level>, ground: Arc<Ground>) -> Self {
        let named = |order: &Order| order.stone.as_ref().and_then(|name| level.stone_named(name));
        let (orders, stones) = match level.plan.is_empty() {
            true => routes(&level).unzip(),
            false => (level.plan.clone(), level.plan.iter().map(named).collect()),
        };
        Self::with_orders(level, ground, orders, stones)
    }

    /// It ignores the plan, takes one stone straight to its target, and gives up if that falls off.
    pub fn straight(level: Arc<Level>, ground: Arc<Ground>, stone: usize) -> Self {
        Self { losses: RETRIES, ..Self::with_orders(level, ground, vec![order(Verb::Place, None)], vec![Some(stone)]) }
    }

    fn with_orders(level: Arc<Level>, ground: Arc<Ground>, orders: Vec<Order>, stones: Vec<Option<usize>>) -> Self {
        let resume = vec![None; level.stones.len()];
        Self {
            terrain: Terrain::new(level, ground),
            orders,
            stones,
            current: 0,
            task: None,
            resume,
            losses: 0,
            last: None,
        }
    }

    /// The input for the tick after `frame`. Called each tick, it ends in a win or a failure.
    pub fn steer(&mut self, frame: &Frame) -> Result<Input, Failure> {
        let last = self.last.replace(frame.clone());
        self.steer_between(last.as_ref().unwrap_or(frame), frame)
    }

    fn steer_between(&mut self, last: &Frame, frame: &Frame) -> Result<Input, Failure> {
        if frame.won {
            return Ok(Input::default());
        }
        for event in &frame.events {
            self.note(event).map_err(|cause| self.failure(frame, cause))?;
        }
        let sight = Sight { terrain: &self.terrain, frame, last };
        let mut finished = None;
        while let Some(order) = self.orders.get(self.current) {
            let stone = self.stones[self.current];
            if let Some(stone) = stone {
                self.resume[stone].get_or_insert(self.current);
            }
            let next = self.orders.get(self.current + 1).filter(|next| matches!(next.verb, Verb::Push | Verb::Place));
            let passing = next.is_some() && stone.is_some() && self.stones[self.current + 1] == stone;
            let task = self.task.get_or_insert_with(|| Task::new(order, stone, passing, &sight).after(finished.take()));
            let allowed = PATIENCE_SECONDS + order.seconds.unwrap_or(0.0) as u32;
            match task.work(order, &sight) {
                _ if task.ticks > allowed * HZ => return Err(self.failure(frame, "it took too long")),
                Work::Going(input) => return Ok(input),
                Work::Stuck(cause) => return Err(self.failure(frame, cause)),
                Work::Done => (self.current, finished) = (self.current + 1, self.task.take()),
            }
        }
        Err(self.failure(frame, "the plan ended with a stone not set; add a `place` order for it"))
    }

    fn note(&mut self, event: &Event) -> Result<(), &'static str> {
        match *event {
            Event::Checkpoint { stone, .. } => self.resume[usize::from(stone)] = Some(self.current),
            Event::StoneLost { .. } if self.losses == RETRIES => return Err("the stone keeps falling off the course"),
            Event::StoneReturned { stone } => {
                self.losses += 1;
                (self.current, self.task) = (self.resume[usize::from(stone)].unwrap_or(self.current), None);
            }
            _ => {}
        }
        Ok(())
    }

    fn failure(&self, frame: &Frame, cause: &'static str) -> Failure {
        let index = self.current.min(self.orders.len().saturating_sub(1));
        let stone = self.stones.get(index).copied().flatten();
        let group = self.orders.get(index).and_then(|order| order.group).unwrap_or(1) - 1;
        let person = frame.people.iter().find(|person| person.group == group);
        Failure {
            number: index + 1,
            verb: self.orders.get(index).map(|order| order.verb.word()).unwrap_or_default(),
            tick: frame.tick,
            at: stone
                .map(|stone| frame.stones[stone].place.at)
                .or(person.map(|person| person.feet))
                .unwrap_or_default(),
            cause,
        }
    }
}

fn order(verb: Verb, to: Option<Vec3>) -> Order {
    Order { verb, to, stone: None, prop: None, turn: None, seconds: None, group: None }
}

/// The plan of a level that has none: each stone along its route, and then onto its target.
fn routes(level: &Level) -> impl Iterator<Item = (Order, Option<usize>)> {
    level.stones.iter().enumerate().flat_map(move |(index, stone)| {
        let pushes = stone.route.iter().map(move |&to| order(Verb::Push, Some(to)));
        pushes.chain(stone.target.map(|_| order(Verb::Place, None))).map(move |order| (order, Some(index)))
    })
}

/// The built-in level that stands for heavy use: 16 people, 40 loose pieces and 10 machines.
pub fn busy_level() -> Level {
    Level::parse("busy", level::built_in("busy").expect("it is embedded"))
        .expect("built-in levels are checked by tests")
}
