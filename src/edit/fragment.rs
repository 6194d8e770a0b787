//! Objects apart from any level: what is copied, a prefab, or an entry of the palette.
//!
//! Its text is a level's lists and nothing else, with every point measured from where it will be put down.

use std::collections::BTreeMap;

use toml::{Table, Value};

use super::links::naming_keys;
use super::naming::Namer;
use super::{Document, Id, Kind, Motion, Part, Refusal, bounds_of, foot, points};
use crate::level::Level;
use crate::math::Vec3;

/// The least that is a level, for a fragment to be read in.
const HEADING: &str = "version = 1\nname = \"\"\ncrew = { at = [0, 0, 0] }\n";

#[derive(Clone)]
pub struct Fragment(Document);

impl Fragment {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let whole = format!("{HEADING}{}", text.trim_start_matches('\u{feff}'));
        let document = Document::parse("", &whole).map_err(|mut problems| Refusal(problems.list.remove(0).message))?;
        Some(Self(document)).filter(|own| !own.ids().is_empty()).ok_or(Refusal("it holds no objects".to_owned()))
    }

    /// A copy of some objects, and the point of the level that its own are measured from.
    pub fn of(document: &Document, ids: &[Id]) -> Result<(Self, Vec3), Refusal> {
        let mut copy = Document::parse("", HEADING).expect("the heading is a level");
        let ids: Vec<_> = ids.iter().copied().filter(|id| id.kind.is_list()).collect();
        if ids.is_empty() {
            return Err(Refusal("Select something to copy first.".to_owned()));
        }
        let origin = origin(document.level(), &ids);
        let copies = copy.adopt(document, &ids)?;
        copy.transform(&all_parts(copy.level(), &copies), &Motion::shift(-origin))?;
        Ok((Self(copy), origin))
    }

    pub fn text(&self) -> String {
        self.0.text()[HEADING.len()..].trim_start().to_owned()
    }

    /// A level that holds only this, to draw it from.
    pub fn level(&self) -> &std::sync::Arc<Level> {
        self.0.level()
    }

    fn ids(&self) -> Vec<Id> {
        Kind::LISTS.into_iter().flat_map(|kind| kind.ids(self.level())).collect()
    }

    pub fn parts(&self) -> Vec<Part> {
        all_parts(self.level(), &self.ids())
    }

    /// Ground goes down only on the grid.
    pub fn has_ground(&self) -> bool {
        !self.level().blocks.is_empty()
    }
}

/// What is copied is held by the middle of where it stands. Land that rises from the sea is held by its top.
fn origin(level: &Level, ids: &[Id]) -> Vec3 {
    let parts = |of_ground: bool| -> Vec<Part> {
        ids.iter().filter(|id| (id.kind == Kind::Ground) == of_ground).map(|&id| id.into()).collect()
    };
    let things = bounds_of(level, &parts(false)).map(|all| foot(&all));
    let Some(land) = bounds_of(level, &parts(true)) else { return things.unwrap_or_default() };
    let is_bedrock = level.blocks.iter().all(|block| block.bounds().min.y >= land.min.y);
    let height = things.map_or(if is_bedrock { land.max.y } else { land.min.y }, |things| things.y);
    Vec3::new(land.centre().x.round(), height, land.centre().z.round())
}

/// Some objects, with each point of theirs that would stay behind if only they were moved.
fn all_parts(level: &Level, ids: &[Id]) -> Vec<Part> {
    let of = |&id: &Id| {
        let carried = Part::from(id).carried(level);
        let left = points(level, id).into_iter().filter(move |point| !carried.contains(point));
        [id.into()].into_iter().chain(left.map(move |(key, _)| Part { id, key }))
    };
    ids.iter().flat_map(of).collect()
}

impl Document {
    /// Puts a fragment down, on a layer if one is given. Returns all of its parts.
    pub fn paste(
        &mut self,
        fragment: &Fragment,
        at: Vec3,
        turn_deg: f32,
        layer: Option<&str>,
    ) -> Result<Vec<Part>, Refusal> {
        let ids = self.adopt(&fragment.0, &fragment.ids())?;
        let parts = all_parts(self.level(), &ids);
        self.transform(&parts, &Motion { turn_deg, ..Motion::shift(at) })?;
        self.move_to_layer(&ids, layer).map(|()| parts)
    }

    /// Copies objects where they stand. Returns all parts of the copies.
    pub fn duplicate(&mut self, ids: &[Id]) -> Result<Vec<Part>, Refusal> {
        let tables = tables_of(self, ids);
        let ids = self.add_renamed(tables)?;
        Ok(all_parts(self.level(), &ids))
    }

    fn adopt(&mut self, from: &Document, ids: &[Id]) -> Result<Vec<Id>, Refusal> {
        self.add_renamed(tables_of(from, ids))
    }

    /// Names that are taken are changed, and the wires among the newcomers follow them.
    fn add_renamed(&mut self, mut tables: Vec<(Kind, Table)>) -> Result<Vec<Id>, Refusal> {
        let (mut namer, mut renamed) = (Namer::of(self.level()), BTreeMap::new());
        for (_, table) in &mut tables {
            if let Some(Value::String(name)) = table.get_mut("name") {
                let old = name.to_lowercase();
                *name = namer.claim(name);
                renamed.insert(old, name.clone());
            }
        }
        let add = |(kind, mut table): (Kind, Table)| {
            for key in naming_keys(kind) {
                let (outer, inner) = key.split_once('.').map_or((*key, None), |(outer, inner)| (outer, Some(inner)));
                let names = table.get_mut(outer).into_iter();
                for names in
                    names.filter_map(|value| if let Some(inner) = inner { value.get_mut(inner) } else { Some(value) })
                {
                    follow(names, &renamed);
                }
            }
            self.add(kind, table)
        };
        tables.into_iter().map(add).collect()
    }
}

/// `renamed` is by the old name in lower case.
fn follow(names: &mut Value, renamed: &BTreeMap<String, String>) {
    match names {
        Value::String(name) => renamed.get(&name.to_lowercase()).into_iter().for_each(|new| name.clone_from(new)),
        Value::Array(names) => names.iter_mut().for_each(|name| follow(name, renamed)),
        _ => {}
    }
}

fn tables_of(document: &Document, ids: &[Id]) -> Vec<(Kind, Table)> {
    let table = |id: &Id| Some((id.kind, document.get(*id, "")?.as_table()?.clone()));
    ids.iter().filter(|id| id.kind.is_list()).filter_map(table).collect()
}
