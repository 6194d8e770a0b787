//! Names, and the wires, paths and orders that join things up.

use toml::Value;

use super::naming::Namer;
use super::{Document, Id, Kind, Part, Refusal, point};
use crate::level::Verb;
use crate::math::Vec3;

/// The keys that hold names, for each kind that has any.
pub(super) fn naming_keys(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Prop => &["when", "unless", "hangs.against"],
        Kind::Order => &["stone", "prop"],
        _ => &[],
    }
}

fn is_name(value: &Value, name: &str) -> bool {
    value.as_str().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
}

impl Document {
    /// A stone's or a prop's name. One that has none is given one.
    pub fn name(&mut self, id: Id) -> Result<String, Refusal> {
        if let Some(name) = id.name(self.level()) {
            return Ok(name.to_owned());
        }
        let name = Namer::of(self.level()).claim(&self.describe(id).replace(' ', "-"));
        self.set(id, "name", name.as_str()).map(|()| name)
    }

    /// What it is, in a word or two.
    pub fn describe(&self, id: Id) -> String {
        let word = |key| Some(self.get(id, key)?.as_str()?.to_lowercase());
        let behaviour = || super::schema::BEHAVIOURS.iter().find(|field| self.get(id, field.key).is_some());
        let what = match id.kind {
            Kind::Prop => behaviour().map(|field| field.noun.to_owned()).or(word("model")).or(word("shape")),
            Kind::Ground if word("ramp").is_some() => Some("ramp".to_owned()),
            Kind::Ground => Some(word("material").unwrap_or("grass".to_owned())),
            Kind::Order => word("do"),
            _ => None,
        };
        what.unwrap_or_else(|| super::word(id.kind))
    }

    /// Wires and orders follow it to its new name.
    pub fn rename(&mut self, id: Id, name: &str) -> Result<(), Refusal> {
        let level = self.level().clone();
        if name.is_empty() {
            return self.unset(id, "name");
        }
        self.set(id, "name", name)?;
        let is_own = |old: &&str| level.names().get(old).map(Id::from) == Some(id);
        let Some(old) = id.name(&level).filter(is_own) else { return Ok(()) };
        let wired = level.props.iter().enumerate().filter(|(_, prop)| prop.is_live() || !prop.when.is_empty());
        let mut users = wired.map(|(index, _)| Kind::Prop.at(index)).chain(Kind::Order.ids(&level));
        users.try_for_each(|user| self.redirect(user, old, name))
    }

    fn redirect(&mut self, user: Id, old: &str, new: &str) -> Result<(), Refusal> {
        for key in naming_keys(user.kind) {
            let is_list = self.get(user, key).is_some_and(|value| value.is_array());
            for (slot, _) in self.list(user, key).iter().enumerate().filter(|(_, name)| is_name(name, old)) {
                self.set(user, &if is_list { format!("{key}.{slot}") } else { key.to_string() }, new)?;
            }
        }
        Ok(())
    }

    /// Joins a switch or a stone to a machine, or two pans to each other, or parts them if they are joined. `key` is
    /// `when` or `unless`. Returns whether they are joined now.
    pub fn wire(&mut self, from: Id, to: Id, key: &str) -> Result<bool, Refusal> {
        let level = self.level().clone();
        let prop = |id: Id| level.props.get(id.index).filter(|_| id.kind == Kind::Prop);
        let signals = |id: Id| id.kind == Kind::Stone || prop(id).is_some_and(|prop| prop.is_switch());
        let hangs = |id: Id| prop(id).is_some_and(|prop| prop.hangs.is_some());
        let (from, to) = if signals(to) && !signals(from) { (to, from) } else { (from, to) };
        let key = if hangs(from) && hangs(to) { "hangs.against" } else { key };
        if from == to || !(signals(from) || key == "hangs.against") || !prop(to).is_some_and(|prop| prop.is_live()) {
            return Err(Refusal(
                "A wire runs from a plate, lever, timer or stone to a machine, or joins two pans.".into(),
            ));
        }
        let name = self.name(from)?;
        match self.list(to, key).iter().position(|own| is_name(own, &name)) {
            Some(slot) => self.take_out(to, key, slot).map(|()| false),
            None if key == "hangs.against" => self.set(to, key, name).map(|()| true),
            None => self.append(to, key, name).map(|_| true),
        }
    }

    /// Adds a point to a stone's route or a shot, aims a launch pad or a zone, or sends a prop there. Returns the point.
    pub fn extend_path(&mut self, id: Id, at: Vec3, eye: Vec3) -> Result<Part, Refusal> {
        let shot_point = [("eye".to_owned(), point(eye)), ("look_at".to_owned(), point(at))];
        let key = match id.kind {
            Kind::Stone => format!("route.{}", self.append(id, "route", point(at))?),
            Kind::Shot => format!("points.{}.eye", self.append(id, "points", toml::Table::from_iter(shot_point))?),
            Kind::Zone => self.set(id, "aim", point(at)).map(|()| "aim".to_owned())?,
            Kind::Prop if self.get(id, "launches").is_some() => {
                self.set(id, "launches.to", point(at)).map(|()| "launches.to".to_owned())?
            }
            Kind::Prop => format!("moves.path.{}", self.append(id, "moves.path", point(at))?),
            _ => return Err(Refusal("Select a stone, a prop, a zone or a shot first.".to_owned())),
        };
        Ok(Part::point(id, key))
    }

    /// Puts an order at a place in the plan. `about` is its stone or prop.
    pub fn order(&mut self, index: usize, verb: Verb, about: Option<Id>, to: Option<Vec3>) -> Result<Id, Refusal> {
        let mut table = toml::Table::from_iter([("do".to_owned(), verb.word().into())]);
        if let Some(id) = about {
            table.insert(id.kind.path().to_owned(), self.name(id)?.into());
        }
        table.extend(to.map(|to| ("to".to_owned(), point(to))));
        self.insert(Kind::Order.at(index), table)
    }
}
