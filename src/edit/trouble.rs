//! The editor's list of problems: each points at its object, and offers a fix where there is one.

use toml::Value;

use super::arrange::round_axes;
use super::naming::Namer;
use super::{Document, Id, Kind, Part, Refusal, as_point, number, point};
use crate::ground::Ground;
use crate::level::{Level, Prop, limits};
use crate::math::{UP, Vec3};

/// Metres from a stone to a target that a fix gives it, and by which a fix lifts a platform.
const STRIDE: f32 = 6.0;
const LIFT: f32 = 3.0;
/// Metres that a thing may be sunk in the ground without remark.
const BEDDING: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Trouble {
    pub part: Part,
    pub message: String,
    /// It stops the level from loading. Other trouble is only likely to be a mistake.
    pub is_error: bool,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub label: &'static str,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Set(String, Value),
    Unset(String),
    TakeOut(String, usize),
    Rename,
    Remove,
    Add(Kind, toml::Table),
}

impl Document {
    /// `ground` is that of all the level's blocks, if it is to hand.
    pub fn troubles(&self, ground: Option<&Ground>) -> Vec<Trouble> {
        let error = |(path, message): (String, String)| {
            let (id, key) = Id::of_path(&path);
            let fix = self.remedy(id, key).map(|(label, action)| Fix { label, action });
            Trouble { part: id.into(), message, is_error: true, fix }
        };
        let doubts = ground.into_iter().flat_map(|ground| footings(self.level(), ground));
        self.problems().into_iter().map(error).chain(doubts).collect()
    }

    pub fn fix(&mut self, id: Id, fix: &Fix) -> Result<(), Refusal> {
        match fix.action.clone() {
            Action::Set(key, value) => self.set(id, &key, value),
            Action::Unset(key) => self.unset(id, &key),
            Action::TakeOut(key, slot) => self.take_out(id, &key, slot),
            Action::Rename => {
                let free = Namer::of(self.level()).claim(id.name(self.level()).unwrap_or_default());
                self.set(id, "name", free)
            }
            Action::Remove => self.remove(id),
            Action::Add(kind, table) => self.add(kind, table).map(drop),
        }
    }

    fn remedy(&self, id: Id, key: &str) -> Option<(&'static str, Action)> {
        let level = self.level();
        let set = |key: &str, value: Value| Action::Set(key.to_owned(), value);
        let table =
            |pairs: &[(&str, Value)]| pairs.iter().map(|(key, value)| (key.to_string(), value.clone())).collect();
        let at = || as_point(&self.get(id, "at")?);
        let target = |from: Vec3| Value::Table(table(&[("at", point(from - Vec3::z() * STRIDE))]));
        Some(match (id.kind, key) {
            (Kind::Level, "ground") => {
                let (centre, half) = (level.crew.at.map(f32::round), Vec3::new(8.0, 0.0, 14.0));
                let keys = [("from", point(centre - half - UP * LIFT)), ("to", point(centre + half))];
                ("Add ground", Action::Add(Kind::Ground, table(&keys)))
            }
            (Kind::Level, "stone") => {
                let at = level.crew.at - Vec3::z() * 4.0;
                ("Add a stone", Action::Add(Kind::Stone, table(&[("at", point(at)), ("target", target(at))])))
            }
            (Kind::Level, "version") => ("Make it 1", set(key, 1.into())),
            (_, "name") => ("Rename it", Action::Rename),
            (Kind::Stone, "target") => ("Add a target", set(key, target(at()?))),
            (Kind::Stone, "hands") => {
                ("Bring it in range", set(key, number(level.stones[id.index].hands.clamp(1, limits::HANDS).into())))
            }
            (Kind::Stone | Kind::Prop, "size") => return self.resize(id),
            (Kind::Ground, "from" | "to") => match as_point(&self.get(id, key)?)? {
                corner if corner.x.fract() == 0.0 && corner.z.fract() == 0.0 => ("Remove it", Action::Remove),
                corner => ("Snap to the grid", set(key, point([corner.x.round(), corner.y, corner.z.round()]))),
            },
            (Kind::Prop, "moves") => ("Make it rise", set("moves.path", vec![point(at()? + UP * LIFT)].into())),
            (Kind::Prop, "launches") => ("Aim it ahead", set("launches.to", point(at()? - Vec3::z() * STRIDE))),
            (Kind::Prop, _) if key.starts_with("when.") || key.starts_with("unless.") => {
                let (list, slot) = key.split_once('.')?;
                ("Cut the wire", Action::TakeOut(list.to_owned(), slot.parse().ok()?))
            }
            (Kind::Order, "do" | "stone" | "prop") => ("Remove the order", Action::Remove),
            (_, "at" | "from" | "to" | "kind" | "points" | "hangs" | "") => return None,
            _ => ("Use the default", self.get(id, key).map(|_| Action::Unset(key.to_owned()))?),
        })
    }

    fn resize(&self, id: Id) -> Option<(&'static str, Action)> {
        let level = self.level();
        let (solid, scale) = match id.kind {
            Kind::Stone => (level.stone_solid(&level.stones[id.index]), 1.0),
            _ => (level.prop_solid(&level.props[id.index]), level.props[id.index].scale),
        };
        let (mut size, round) = (solid.size.map(|side| side.abs().clamp(0.1, 200.0)), round_axes(solid.form));
        round.iter().for_each(|&axis| size[axis] = size[round[0]]);
        Some(match scale == 1.0 {
            true => ("Correct the size", Action::Set("size".to_owned(), point(size))),
            false => ("Use the default scale", Action::Unset("scale".to_owned())),
        })
    }
}

/// The crew, stones and targets that are in the ground, or have nothing under them.
fn footings(level: &Level, ground: &Ground) -> Vec<Trouble> {
    let mut feet = vec![(Part::from(Id::CREW), "at", "the crew", level.crew.at)];
    for (id, stone) in Kind::Stone.ids(level).zip(&level.stones) {
        feet.push((id.into(), "at", "this stone", stone.at));
        feet.extend(stone.target.map(|target| (Part::point(id, Part::TARGET), Part::TARGET, "this target", target.at)));
    }
    let doubt = |(part, key, what, at): (Part, &str, &str, Vec3)| {
        let is_near = |prop: &Prop| (prop.at - at).xz().norm() < level.prop_solid(prop).radius();
        let is_raised = || key == Part::TARGET && level.stones.len() > 1;
        let (message, fix) = match ground.floor(at + UP * BEDDING) {
            Some(floor) if floor.height > at.y + BEDDING => {
                let action = Action::Set(key.to_owned(), point([at.x, floor.height, at.z]));
                (format!("{what} is in the ground"), Some(Fix { label: "Lift it out", action }))
            }
            None if !is_raised() && !level.props.iter().any(is_near) => (format!("{what} has nothing under it"), None),
            _ => return None,
        };
        Some(Trouble { part, message, is_error: false, fix })
    };
    feet.into_iter().filter_map(doubt).collect()
}
