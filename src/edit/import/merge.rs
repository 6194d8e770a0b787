//! Brings into a level what has changed in the other program since the last import, and leaves all else alone.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use super::Error;
use super::draft::Entry;
use crate::edit::{Document, Id, Kind, Refusal, as_number, as_point};
use crate::math::Bounds;

/// Where both sides have changed one of these, the other program wins. For any other key the level does.
const GEOMETRY: [&str; 11] = ["at", "turn", "size", "shape", "model", "target", "from", "to", "radius", "ramp", "low"];
/// A box that was moved in the editor is still known while it shares this much of the box round both places.
const SAME_BOX: f32 = 0.3;
const KINDS: [Kind; 7] =
    [Kind::Crew, Kind::Stone, Kind::Checkpoint, Kind::Zone, Kind::Blocker, Kind::Prop, Kind::Ground];

/// An import's tables, by the path of their kind and then by id.
pub type Record = BTreeMap<String, BTreeMap<String, Table>>;

pub fn record(entries: &[Entry]) -> Record {
    let mut record = Record::new();
    for Entry { kind, id, keys } in entries {
        record.entry(kind.path().to_owned()).or_default().insert(id.clone(), keys.clone());
    }
    record
}

pub fn merge(document: &mut Document, entries: &[Entry], last: &Record, notes: &mut Vec<String>) -> Result<(), Error> {
    let nothing = BTreeMap::new();
    for kind in KINDS {
        let entries: Vec<_> = entries.iter().filter(|entry| entry.kind == kind).collect();
        let last = last.get(kind.path()).unwrap_or(&nothing);
        let blame = |id: &str, Refusal(cause)| Error::Problems(vec![format!("`{id}`: {cause}")]);
        let mut present = Present::new(document, kind);
        let found: Vec<_> = entries.iter().map(|entry| present.claim(last.get(&entry.id), Some(&entry.keys))).collect();
        let ids: BTreeSet<_> = entries.iter().map(|entry| &entry.id).collect();
        let gone = last.iter().filter(|(id, _)| kind.is_list() && !ids.contains(id));
        let mut gone: Vec<_> = gone.filter_map(|(id, was)| Some((present.claim(Some(was), None)?, id))).collect();

        let (mut new, mut dropped) = (Vec::new(), 0);
        for (entry, found) in entries.into_iter().zip(found) {
            let was = last.get(&entry.id);
            match found.or_else(|| present.claim_near(was?)) {
                Some(id) => update(document, id, entry, was, notes).map_err(|cause| blame(&entry.id, cause))?,
                None if was == Some(&entry.keys) && !entry.keys.contains_key("name") => dropped += 1,
                None => new.push(entry),
            }
        }
        if dropped > 0 {
            notes.push(format!(
                "{}: {dropped} moved or removed in the level since the last import, and left so",
                kind.path()
            ));
        }
        gone.sort();
        for (id, name) in gone.into_iter().rev() {
            document.remove(id).map_err(|cause| blame(name, cause))?;
            notes.extend((kind != Kind::Ground).then(|| format!("`{name}` is no longer there, so it is removed")));
        }
        for (count, entry) in new.into_iter().enumerate() {
            // Later blocks replace earlier ones, so the designer's own stay last.
            let place = kind.at(if kind == Kind::Ground { count } else { usize::MAX });
            document.insert(place, entry.keys.clone()).map_err(|cause| blame(&entry.id, cause))?;
        }
    }
    Ok(())
}

fn update(
    document: &mut Document,
    id: Id,
    entry: &Entry,
    was: Option<&Table>,
    notes: &mut Vec<String>,
) -> Result<(), Refusal> {
    let keys: BTreeSet<_> = entry.keys.keys().chain(was.into_iter().flat_map(Table::keys)).collect();
    for key in keys {
        let (now, was, own) = (entry.keys.get(key), was.and_then(|was| was.get(key)), document.get(id, key));
        if same(now, was) || same(now, own.as_ref()) {
            continue;
        }
        match now {
            _ if own.is_some() && !same(own.as_ref(), was) && !GEOMETRY.contains(&key.as_str()) => {
                notes.push(format!("`{}`: `{key}` was also changed in the level, whose value is kept", entry.id));
            }
            Some(value) => document.set(id, key, value.clone())?,
            None => document.unset(id, key)?,
        }
    }
    Ok(())
}

/// `12` is the same as `12.0`.
fn same(a: Option<&Value>, b: Option<&Value>) -> bool {
    match (a, b) {
        (Some(Value::Array(a)), Some(Value::Array(b))) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(Some(a), Some(b)))
        }
        (Some(Value::Table(a)), Some(Value::Table(b))) => {
            a.len() == b.len() && a.iter().all(|(key, a)| same(Some(a), b.get(key)))
        }
        _ => a == b || a.and_then(as_number).is_some_and(|a| b.and_then(as_number) == Some(a)),
    }
}

/// The level's tables of one kind that no entry has yet been matched with.
struct Present {
    kind: Kind,
    free: BTreeMap<usize, Table>,
    by_sign: BTreeMap<String, Vec<usize>>,
}

/// What a table is known by: its name, and failing that its place.
fn signs(keys: &Table) -> impl Iterator<Item = String> + use<> {
    let name = keys.get("name").and_then(Value::as_str).map(|name| format!("name {}", name.to_lowercase()));
    let place = ["at", "from", "to"].map(|key| keys.get(key).and_then(as_point));
    name.into_iter().chain([format!("place {place:?} {:?}", keys.get("model"))])
}

fn bounds(keys: &Table) -> Option<Bounds> {
    Some(Bounds::around([as_point(keys.get("from")?)?, as_point(keys.get("to")?)?]))
}

impl Present {
    fn new(document: &Document, kind: Kind) -> Self {
        let table = |id: Id| Some((id.index, document.get(id, "")?.as_table()?.clone()));
        let free: BTreeMap<_, _> = kind.ids(document.level()).filter_map(table).collect();
        let mut by_sign = BTreeMap::<_, Vec<_>>::new();
        for (&index, keys) in &free {
            signs(keys).for_each(|sign| by_sign.entry(sign).or_default().push(index));
        }
        Self { kind, free, by_sign }
    }

    fn claim(&mut self, was: Option<&Table>, now: Option<&Table>) -> Option<Id> {
        if !self.kind.is_list() {
            return Some(self.kind.at(0));
        }
        let signs = was.into_iter().flat_map(signs).chain(now.into_iter().flat_map(|now| signs(now).take(1)));
        let mut matches = signs.filter_map(|sign| self.by_sign.get(&sign)).flatten();
        matches.find(|index| self.free.remove(index).is_some()).map(|&index| self.kind.at(index))
    }

    fn claim_near(&mut self, was: &Table) -> Option<Id> {
        let was = bounds(was).filter(|_| self.kind != Kind::Ground)?;
        let overlap = |own: Bounds| {
            let shared = (own.max.inf(&was.max) - own.min.sup(&was.min)).map(|side| side.max(0.0));
            shared.product() / own.union(&was).size().product()
        };
        let near = self.free.iter().filter_map(|(&index, keys)| Some((index, overlap(bounds(keys)?))));
        let (index, _) = near.filter(|&(_, share)| share >= SAME_BOX).max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.free.remove(&index).map(|_| self.kind.at(index))
    }
}
