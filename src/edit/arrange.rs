//! Moving, turning, sizing and deleting what is selected.

use super::{Body, Document, Id, Kind, Part, Refusal, number, point};
use crate::level::{Form, Level, Side};
use crate::math::{self, Bounds, UP, Vec3};

/// The thinnest that sizing makes anything, in metres.
const THINNEST: f32 = 0.1;

/// A change of scale and a turn, both about `pivot`, and then a shift.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub pivot: Vec3,
    pub scale: f32,
    pub turn_deg: f32,
    pub shift: Vec3,
}

impl Motion {
    pub fn shift(shift: Vec3) -> Self {
        Self { pivot: Vec3::zeros(), scale: 1.0, turn_deg: 0.0, shift }
    }

    pub fn turn(pivot: Vec3, turn_deg: f32) -> Self {
        Self { pivot, turn_deg, ..Self::shift(Vec3::zeros()) }
    }

    pub fn scale(pivot: Vec3, scale: f32) -> Self {
        Self { pivot, scale, ..Self::shift(Vec3::zeros()) }
    }

    fn apply(&self, point: Vec3) -> Vec3 {
        self.pivot + math::rotation(UP, self.turn_deg.to_radians()) * (point - self.pivot) * self.scale + self.shift
    }

    /// Boxes lie along the axes, so they take only whole quarter turns.
    fn squared(&self) -> Self {
        Self { turn_deg: (self.turn_deg / 90.0).round() * 90.0, ..*self }
    }
}

/// The middle of the underside of a box.
pub fn foot(bounds: &Bounds) -> Vec3 {
    bounds.centre() - UP * bounds.size().y / 2.0
}

impl Document {
    pub fn transform(&mut self, parts: &[Part], motion: &Motion) -> Result<(), Refusal> {
        // All is read before anything is written, so a point that is selected twice over moves once.
        let level = self.level().clone();
        parts.iter().try_for_each(|part| self.transform_one(&level, part, motion))
    }

    fn transform_one(&mut self, level: &Level, part: &Part, motion: &Motion) -> Result<(), Refusal> {
        let (id, mut points) = (part.id, part.carried(level));
        if let [(first, from), (_, to), ..] = &points[..]
            && first == "from"
        {
            let [from, to] = [from, to].map(|&corner| motion.squared().apply(corner));
            self.set_box(id, from, to)?;
            points.drain(..2);
        }
        points.into_iter().try_for_each(|(key, at)| self.set(id, &key, point(motion.apply(at))))?;
        let (turn, size) = match (id.kind, part.key.as_str()) {
            _ if !id.exists(level) => return Ok(()),
            (Kind::Ground, _) => return self.carry_ramp(level, id, motion),
            (Kind::Checkpoint, _) => return self.scale_key(id, "radius", level.checkpoints[id.index].radius, motion),
            (Kind::Stone, Part::TARGET) => (level.stones[id.index].target.map(|own| ("target.turn", own.turn)), None),
            (Kind::Stone, "") => (Some(("turn", level.stones[id.index].turn)), part.body(level)),
            (Kind::Prop, "") => {
                self.scale_key(id, "scale", level.props[id.index].scale, motion)?;
                (Some(("turn", level.props[id.index].turn)), None)
            }
            _ => (None, None),
        };
        if let Some((key, turn)) = turn.filter(|_| motion.turn_deg != 0.0) {
            self.set(id, key, number(180.0 - (180.0 - turn - motion.turn_deg).rem_euclid(360.0)))?;
        }
        match size.filter(|_| motion.scale != 1.0) {
            Some(body) => self.set(id, "size", point(body.half * 2.0 * motion.scale)),
            None => Ok(()),
        }
    }

    fn scale_key(&mut self, id: Id, key: &str, was: f32, motion: &Motion) -> Result<(), Refusal> {
        if motion.scale == 1.0 { Ok(()) } else { self.set(id, key, number(was * motion.scale)) }
    }

    /// Ground is kept on the grid, and at least a cell wide.
    fn set_box(&mut self, id: Id, mut from: Vec3, mut to: Vec3) -> Result<(), Refusal> {
        for axis in [0, 2].into_iter().filter(|_| id.kind == Kind::Ground) {
            // The nudge keeps a corner that falls on a half from going either way by rounding error.
            let (start, side) = ((from[axis] + 0.01).round(), to[axis] - from[axis]);
            (from[axis], to[axis]) = (start, start + side.abs().round().max(1.0).copysign(side));
        }
        self.set(id, "from", point(from))?;
        self.set(id, "to", point(to))
    }

    fn carry_ramp(&mut self, level: &Level, id: Id, motion: &Motion) -> Result<(), Refusal> {
        let block = &level.blocks[id.index];
        if let Some(low) = block.low {
            self.set(id, "low", number(motion.apply(UP * low).y))?;
        }
        let turned =
            |side: Side| side_toward(math::rotation(UP, motion.squared().turn_deg.to_radians()) * side.normal());
        match block.ramp.map(turned).filter(|&side| Some(side) != block.ramp) {
            Some(side) => self.set(id, "ramp", side_word(side)),
            None => Ok(()),
        }
    }

    /// Moves one face of a body outward by `metres`, and leaves the opposite face where it is.
    pub fn stretch(&mut self, id: Id, axis: usize, side: f32, metres: f32) -> Result<(), Refusal> {
        let level = self.level().clone();
        let Some(Body { place, half }) = Part::from(id).body(&level) else { return Ok(()) };
        let least = if id.kind == Kind::Ground && axis != 1 { 1.0 } else { THINNEST };
        let mut size = half * 2.0;
        size[axis] = (size[axis] + metres).max(least);
        let centre = place.world_from_local(Vec3::ith(axis, side * (size[axis] / 2.0 - half[axis])));
        let (solid, scale) = match id.kind {
            Kind::Stone => (level.stone_solid(&level.stones[id.index]), 1.0),
            Kind::Prop => (level.prop_solid(&level.props[id.index]), level.props[id.index].scale),
            Kind::Checkpoint => return self.set(id, "radius", number((half.x + metres).max(least))),
            Kind::Crew => return Ok(()),
            _ => {
                self.set_box(id, centre - size / 2.0, centre + size / 2.0)?;
                let low = level.blocks.get(id.index).filter(|_| id.kind == Kind::Ground).and_then(|block| block.low);
                let within = |low: f32| number(low.clamp(centre.y - size.y / 2.0, centre.y + size.y / 2.0));
                return low.map_or(Ok(()), |low| self.set(id, "low", within(low)));
            }
        };
        let round = round_axes(solid.form);
        if solid.model.is_none() && round.contains(&axis) {
            round.iter().for_each(|&other| size[other] = size[axis]);
        }
        let sunk = if axis == 1 { size.y / 2.0 } else { half.y };
        self.set(id, "size", point(size / scale))?;
        self.set(id, "at", point(centre - UP * sunk))
    }

    /// A point is taken out of its list. What a level cannot do without is left.
    pub fn delete(&mut self, parts: &[Part]) -> Result<(), Refusal> {
        // The last first, so that those still to go keep their numbers.
        let slot = |part: &Part| part.key.split('.').find_map(|step| step.parse::<usize>().ok());
        let mut doomed: Vec<_> = parts.iter().filter(|part| part.id.kind.is_list()).collect();
        doomed.sort_by_key(|part| std::cmp::Reverse((part.id, !part.is_whole(), slot(part))));
        doomed.dedup_by_key(|part| (part.id, slot(part).ok_or(part.key.clone())));
        doomed.into_iter().try_for_each(|part| match (part.key.as_str(), slot(part)) {
            ("", _) => self.remove(part.id),
            (Part::TARGET, _) => self.unset(part.id, "target").and_then(|()| self.set(part.id, "spare", true)),
            (key, Some(slot)) => self.take_out(part.id, &key[..key.find(&format!(".{slot}")).unwrap_or(0)], slot),
            (key, None) => self.unset(part.id, key),
        })
    }

    /// The items of a key that holds a list, or a single name in place of one.
    pub fn list(&self, id: Id, key: &str) -> Vec<toml::Value> {
        match self.get(id, key) {
            Some(toml::Value::Array(items)) => items,
            other => other.into_iter().collect(),
        }
    }

    /// Returns the new item's place.
    pub fn append(&mut self, id: Id, key: &str, item: impl Into<toml::Value>) -> Result<usize, Refusal> {
        let mut items = self.list(id, key);
        let slot = items.len();
        items.push(item.into());
        self.set(id, key, items).map(|()| slot)
    }

    pub fn take_out(&mut self, id: Id, key: &str, slot: usize) -> Result<(), Refusal> {
        let rest = self.list(id, key).into_iter().enumerate().filter(|(own, _)| *own != slot);
        match rest.map(|(_, item)| item).collect::<Vec<_>>() {
            rest if rest.is_empty() && key != "points" => self.unset(id, key),
            rest => self.set(id, key, rest),
        }
    }
}

/// The sides of a round shape that have to be equal.
pub(super) fn round_axes(form: Form) -> &'static [usize] {
    match form {
        Form::Cylinder => &[0, 2],
        Form::Log => &[1, 2],
        Form::Ball => &[0, 1, 2],
        _ => &[],
    }
}

pub fn side_toward(way: Vec3) -> Side {
    Side::ALL.into_iter().max_by(|a, b| a.normal().dot(&way).total_cmp(&b.normal().dot(&way))).unwrap_or(Side::MinusZ)
}

pub(super) fn side_word(side: Side) -> &'static str {
    ["+x", "-x", "+z", "-z"][side as usize]
}
