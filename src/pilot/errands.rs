//! The orders that move no load by hand: go, jump, wait and use.

use super::orders::Work;
use super::sight::{Id, Sight};
use super::walker::Walker;
use crate::level::limits::GROUPS;
use crate::level::{Order, Power, Prop, Verb};
use crate::math::{self, UP, Vec2, Vec3};
use crate::sim::{Act, DT, Event, GroupInput, HZ, Input, StoneState};

/// A group is at a point when its middle is within this many metres.
const THERE: f32 = 0.35;
/// Metres between the middles of groups that are sent to one point.
const APART: f32 = 1.7;
const NO_WAY: &str = "the crew can find no way there";

#[derive(Default)]
pub struct Errand {
    walkers: [Walker; GROUPS],
    /// Where each group goes, relative to the point that all were sent to.
    spread: Option<[Vec3; GROUPS]>,
    /// What is waited for has not yet been so, or a group has begun on what it was sent to do.
    begun: [bool; GROUPS],
    calm_ticks: u32,
}

impl Errand {
    pub fn work(&mut self, order: &Order, sight: &Sight, groups: &[usize], thing: Option<Id>, ticks: u32) -> Work {
        match (order.verb, thing, order.to) {
            (Verb::Go, _, Some(to)) => self.go(sight, groups, to),
            (Verb::Jump, _, Some(to)) => self.jump(sight, groups, to),
            (Verb::Use, Some(Id::Prop(prop)), _) => self.operate(order, sight, groups, prop),
            _ if self.has_waited(order, sight, thing, ticks) => Work::Done,
            _ => Work::Going(Input::default()),
        }
    }

    /// Side by side across the way that they come from, in the order in which they stand.
    fn spread(&mut self, sight: &Sight, groups: &[usize], to: Vec3) -> [Vec3; GROUPS] {
        *self.spread.get_or_insert_with(|| {
            let middle = |group: usize| sight.middle(group).unwrap_or(to);
            let from = groups.iter().map(|&group| middle(group)).sum::<Vec3>() / groups.len() as f32;
            let across = UP.cross(&math::flat_unit(to - from).unwrap_or(Vec3::z()));
            let mut spread = [Vec3::zeros(); GROUPS];
            for &group in groups {
                let key = |group: usize| (middle(group).dot(&across), group);
                let rank = groups.iter().filter(|&&other| key(other) < key(group)).count();
                let aside = across * APART * (rank as f32 - (groups.len() - 1) as f32 / 2.0);
                spread[group] = if sight.floor(to + aside * 1.5, 0.5, 0.5).is_some() { aside } else { aside / 2.0 };
            }
            spread
        })
    }

    fn go(&mut self, sight: &Sight, groups: &[usize], to: Vec3) -> Work {
        let (spread, mut input, mut farthest) = (self.spread(sight, groups, to), Input::default(), 0.0_f32);
        for &group in groups {
            let (steering, left) = self.walkers[group].steer(sight, group, to + spread[group]);
            (input.groups[group], farthest) = (steering, farthest.max(left));
        }
        // In a crowd, in wind or on ice, nearly there for a second is there.
        self.calm_ticks = if farthest < 4.0 * THERE { self.calm_ticks + 1 } else { 0 };
        match farthest < THERE * sight.leeway().min(1.5) || self.calm_ticks > HZ {
            true => Work::Done,
            false if self.walkers.iter().any(|walker| walker.lost_ticks > 8 * HZ) => Work::Stuck(NO_WAY),
            false => Work::Going(input),
        }
    }

    fn jump(&mut self, sight: &Sight, groups: &[usize], to: Vec3) -> Work {
        let (spread, mut input, mut done) = (self.spread(sight, groups, to), Input::default(), true);
        for &group in groups {
            let Some(middle) = sight.middle(group) else { continue };
            let gap = math::flat(to + spread[group] - middle);
            let way = math::flat_unit(gap).unwrap_or_default();
            let has = |power: Power| sight.members(group).any(|person| person.powers & power.bit() != 0);
            let flying = sight.members(group).any(|person| matches!(person.act, Act::Jump | Act::Glide | Act::Flail));
            let edge_within =
                |reach: f32| sight.members(group).any(|p| sight.floor(p.feet + way * reach, 0.4, 0.6).is_none());
            let wall_within = |reach: f32| {
                !sight.is_roomy(middle + way * reach, 0.3)
                    || sight.floor(middle + way * reach, 0.4, 99.0).is_none()
                        && sight.floor(middle + way * reach, 3.0, 0.0).is_some()
            };
            let mut pairs =
                sight.frame.people.iter().zip(&sight.last.people).filter(|(now, _)| usize::from(now.group) == group);
            let sinking = pairs.any(|(now, last)| (now.feet.y - last.feet.y) / DT < -1.0);
            let landed = !flying && gap.norm() < 3.0 * THERE && (middle.y - to.y).abs() < 0.5;
            done &= landed;
            let jump = match flying {
                // Let go on the way up, so that the press on the way down is a new one.
                true => sinking && (has(Power::DoubleJump) || has(Power::Wings)) && gap.norm() > 0.5,
                false => !landed && (edge_within(0.1) || wall_within(1.3)),
            };
            let action = !flying && has(Power::Slide) && edge_within(2.5);
            input.groups[group] = GroupInput { jump, action, ..GroupInput::toward(math::capped(gap * 0.8, 1.0)) };
        }
        if done { Work::Done } else { Work::Going(input) }
    }

    fn has_waited(&mut self, order: &Order, sight: &Sight, thing: Option<Id>, ticks: u32) -> bool {
        let met = match thing {
            Some(Id::Stone(stone)) => match order.to {
                Some(to) => (sight.foot(Id::Stone(stone)) - to).norm() < 0.5,
                None => ticks > HZ / 4 && sight.frame.stones[stone].state == StoneState::Resting,
            },
            Some(id @ Id::Prop(index)) => {
                let prop = sight.terrain.prop(sight.terrain.thing(id));
                let near = if prop.is_some_and(Prop::is_driven) { 0.03 + sight.velocity(id).norm() * DT } else { 0.3 };
                // With keys it goes by a guess along a straight line, which a swing leaves.
                let guessed = sight.terrain.by_keys && prop.is_some_and(|prop| prop.swings.is_some());
                let near = near + if guessed { 0.5 } else { 0.0 };
                let at = order.to.map(|to| (sight.foot(id) - to).norm() < near);
                let facing = math::heading(sight.place(id).rotation * Vec3::z());
                let turned = order.turn.map(|turn| math::wrap(facing - turn.to_radians()).abs() < 0.03);
                let met = at.or(turned).unwrap_or(sight.frame.props[index].on);
                // What comes and goes by itself may be about to go, so it must be seen to come.
                let cycles =
                    prop.is_some_and(|prop| prop.timer.is_some() || (prop.is_driven() && prop.when.is_empty()));
                self.begun[0] |= !met || !cycles || sight.frame.tick < HZ / 2;
                met && self.begun[0]
            }
            None => true,
        };
        // The seconds count from when the rest came true.
        self.calm_ticks += u32::from(met || self.calm_ticks > 0);
        self.calm_ticks as f32 * DT > order.seconds.unwrap_or(0.0)
    }

    fn operate(&mut self, order: &Order, sight: &Sight, groups: &[usize], index: usize) -> Work {
        let (id, thing) = (Id::Prop(index), sight.terrain.thing(Id::Prop(index)));
        let Some(prop) = sight.terrain.prop(thing) else { return Work::Done };
        let top = sight.place(id).at + UP * if prop.is_solid() { thing.half.y } else { -thing.half.y };
        if prop.launches.is_some() {
            return self.take_off(sight, groups, top);
        }
        if let Some(grants) = &prop.grants {
            let lacks = |group: &&usize| sight.members(**group).any(|person| person.powers & grants.power.bit() == 0);
            let Some(&group) = groups.iter().find(lacks) else { return Work::Done };
            return self.approach(sight, group, sight.foot(id), false);
        }
        if prop.lever.is_none() && prop.cart.is_none() {
            return self.go(sight, groups, top);
        }

        let group = groups[0];
        let switched = |event: &Event| matches!(*event, Event::Switched { prop, .. } if usize::from(prop) == index);
        if sight.members(group).any(|person| person.act == Act::Ride) {
            self.begun[group] = true;
            let mut input = Input::default();
            input.groups[group] = drive(sight, id, order.to.unwrap_or(top));
            return Work::Going(input);
        }
        let rewound = self.calm_ticks > 0 && sight.frame.props[index].on;
        if self.begun[group] || rewound || sight.frame.events.iter().any(switched) && self.calm_ticks > 0 {
            return Work::Done;
        }
        let Some(from) = sight.middle(group) else { return Work::Going(Input::default()) };
        let out =
            sight.faces(id, Vec3::z()).into_iter().max_by(|a, b| a.dot(&(from - top)).total_cmp(&b.dot(&(from - top))));
        let beside = sight.foot(id) + out.map_or(Vec3::zeros(), |out| out * (sight.extent(id, out) + 0.7));
        self.approach(sight, group, beside, true)
    }

    /// Walks one group to a point, and with `press` presses its action button there.
    fn approach(&mut self, sight: &Sight, group: usize, to: Vec3, press: bool) -> Work {
        let mut input = Input::default();
        let (steering, left) = self.walkers[group].steer(sight, group, to);
        let action = press && left < 0.6 && sight.frame.tick.is_multiple_of(2);
        self.calm_ticks = u32::from(action);
        input.groups[group] = GroupInput { action, ..steering };
        if self.walkers[group].lost_ticks > 8 * HZ { Work::Stuck(NO_WAY) } else { Work::Going(input) }
    }

    /// Walks each group onto a launch pad, and is done when all have come down.
    fn take_off(&mut self, sight: &Sight, groups: &[usize], pad: Vec3) -> Work {
        let (mut input, mut done) = (Input::default(), true);
        for &group in groups {
            let flying = sight.members(group).any(|person| person.act == Act::Flail);
            self.begun[group] |= flying;
            let behind =
                sight.members(group).find(|person| person.act != Act::Flail && (person.feet - pad).norm() < 3.0);
            input.groups[group] = match behind {
                Some(person) if self.begun[group] => {
                    GroupInput::toward(math::flat_unit(pad - person.feet).unwrap_or_default())
                }
                _ if self.begun[group] => GroupInput::default(),
                _ => self.walkers[group].steer(sight, group, pad).0,
            };
            done &= self.begun[group] && !flying && behind.is_none();
        }
        if done { Work::Done } else { Work::Going(input) }
    }
}

/// Steers a cart to a point, backing up if that is close behind it, and gets off there.
fn drive(sight: &Sight, cart: Id, to: Vec3) -> GroupInput {
    let (place, speed) = (sight.place(cart), sight.velocity(cart).norm());
    let gap = math::flat(to - place.at);
    if gap.norm() < 0.5 {
        return GroupInput { action: speed < 0.3 && sight.frame.tick.is_multiple_of(2), ..GroupInput::default() };
    }
    let off = math::wrap(math::heading(gap) - math::heading(place.rotation * -Vec3::z()));
    let backing = off.abs() > 2.5 && gap.norm() < 8.0;
    let off = if backing { math::wrap(off + std::f32::consts::PI) } else { off };
    let throttle = if off.abs() < 0.3 { (gap.norm() * 0.3).clamp(0.12, 1.0) } else { 0.0 };
    GroupInput::new(Vec3::zeros(), Vec2::new(-off * 3.0, if backing { -throttle } else { throttle }))
}
