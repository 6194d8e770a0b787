//! A level as text and as types, side by side, and the few changes that keep the two in step.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml_edit::{DocumentMut, Item};

use super::layout::Layout;
use super::{Files, Id, Kind, Refusal};
use crate::camera::Design;
use crate::level::{self, Bulk, Level, Problem, Problems};

#[derive(Clone)]
pub(super) struct Content {
    pub layout: Layout,
    pub level: Arc<Level>,
    /// Why each model that could not be had could not.
    pub lost_models: BTreeMap<String, String>,
    /// The files that its models came from.
    pub files: Arc<BTreeMap<String, Vec<u8>>>,
    bulk: Bulk,
}

#[derive(Clone)]
pub(super) enum Change {
    Skeleton(DocumentMut),
    Replace(Id, Item),
    Insert(Id, Item),
    Remove(Id),
    Whole(Box<Content>),
}

impl Content {
    pub fn new(file: &str, text: &str, files: &Files) -> Result<Self, Problems> {
        let refuse = |path, message| Problems { file: file.to_owned(), list: vec![Problem { line: 1, path, message }] };
        let level = Level::unchecked(file, text)?;
        let layout = Layout::new(text).map_err(|error| refuse(String::new(), error.message().to_owned()))?;
        let (lost_models, model_files, bulk) = Default::default();
        let mut content = Self { layout, level: Arc::new(level), lost_models, files: model_files, bulk };
        content.load_models(files);
        content.excess().map_or(Ok(content), |(path, message)| Err(refuse(path, message)))
    }

    pub fn excess(&self) -> Option<(String, String)> {
        self.level.excess(self.bulk)
    }

    /// Returns the change that undoes it. If it is refused, nothing has changed.
    pub fn apply(&mut self, change: Change, files: &Files) -> Result<Change, Refusal> {
        Ok(match change {
            Change::Whole(other) => Change::Whole(Box::new(std::mem::replace(self, *other))),
            Change::Skeleton(skeleton) => {
                let heading = Level::unchecked("", &skeleton.to_string());
                let heading = heading.map_err(|mut problems| Refusal(problems.list.remove(0).message))?;
                adopt_heading(Arc::make_mut(&mut self.level), heading);
                Change::Skeleton(std::mem::replace(&mut self.layout.skeleton, skeleton))
            }
            Change::Replace(id, item) => {
                self.retype(id, true, Some(&item), files)?;
                Change::Replace(id, std::mem::replace(&mut self.layout.lists[id.kind as usize][id.index], item))
            }
            Change::Insert(id, item) => {
                self.retype(id, false, Some(&item), files)?;
                self.layout.lists[id.kind as usize].insert(id.index, item);
                Change::Remove(id)
            }
            Change::Remove(id) => {
                self.retype(id, true, None, files)?;
                Change::Insert(id, self.layout.lists[id.kind as usize].remove(id.index))
            }
        })
    }

    /// Makes the typed level follow a change to one object.
    fn retype(&mut self, id: Id, removes: bool, item: Option<&Item>, files: &Files) -> Result<(), Refusal> {
        let gone = if removes { bulk_of(&self.level, id) } else { Bulk::default() };
        splice(Arc::make_mut(&mut self.level), id, removes.into(), item)?;
        self.bulk = self.bulk - gone;
        if item.is_some() {
            self.load_model(id, files);
            self.bulk = self.bulk + bulk_of(&self.level, id);
        }
        Ok(())
    }

    /// Forgets the models that it has, and reads them afresh.
    pub fn load_models(&mut self, files: &Files) {
        let last_good = std::mem::take(&mut Arc::make_mut(&mut self.level).models);
        (self.lost_models, self.files) = Default::default();
        for id in Kind::Stone.ids(&self.level).chain(Kind::Prop.ids(&self.level)) {
            self.load_model(id, files);
        }
        // One that has broken is still drawn as it was, beside its problem.
        let broken = last_good.into_iter().filter(|(name, _)| self.lost_models.contains_key(name));
        Arc::make_mut(&mut self.level).models.extend(broken);
        self.bulk = self.level.bulk();
    }

    fn load_model(&mut self, id: Id, files: &Files) {
        let is_new = |name: &&String| !self.level.models.contains_key(*name) && !self.lost_models.contains_key(*name);
        let Some(name) = model_of(&self.level, id).filter(is_new).cloned() else { return };
        let (level, taken) = (Arc::make_mut(&mut self.level), Arc::make_mut(&mut self.files));
        if let Err(message) = level.add_model(&name, taken, &mut |path| files(path)) {
            self.lost_models.insert(name, message);
        }
    }
}

fn bulk_of(level: &Level, id: Id) -> Bulk {
    match id.kind {
        Kind::Ground => Bulk::of_block(&level.blocks[id.index]),
        Kind::Stone => Bulk::of_stone(level, &level.stones[id.index]),
        Kind::Prop => Bulk::of_prop(level, &level.props[id.index]),
        _ => Bulk::default(),
    }
}

pub(super) fn model_of(level: &Level, id: Id) -> Option<&String> {
    match id.kind {
        Kind::Stone => level.stones[id.index].model.as_ref(),
        Kind::Prop => level.props[id.index].model.as_ref(),
        _ => None,
    }
}

/// Takes all but the lists from `heading`.
fn adopt_heading(level: &mut Level, heading: Level) {
    let Design { zone, blocker, shot, .. } = std::mem::take(&mut level.camera);
    level.camera = Design { zone, blocker, shot, ..heading.camera };
    (level.version, level.name, level.theme) = (heading.version, heading.name, heading.theme);
    (level.hint, level.par, level.crew) = (heading.hint, heading.par, heading.crew);
}

/// Puts `item`, read as the loader would read it, in place of `count` objects from `id` on.
fn splice(level: &mut Level, id: Id, count: usize, item: Option<&Item>) -> Result<(), Refusal> {
    #[derive(serde::Deserialize)]
    struct Wrapped<T> {
        object: T,
    }
    fn into<T: serde::de::DeserializeOwned>(
        list: &mut Vec<T>,
        range: std::ops::Range<usize>,
        text: Option<String>,
    ) -> Result<(), Refusal> {
        let typed = text.map(|text| level::read_part::<Wrapped<T>>(&text)).transpose().map_err(Refusal)?;
        list.splice(range, typed.map(|wrapped| wrapped.object));
        Ok(())
    }
    let text = item.and_then(|item| item.clone().into_value().ok());
    let (range, text) = (id.index..id.index + count, text.map(|value| format!("object = {}", value.decorated("", ""))));
    match id.kind {
        Kind::Ground => into(&mut level.blocks, range, text),
        Kind::Stone => into(&mut level.stones, range, text),
        Kind::Prop => into(&mut level.props, range, text),
        Kind::Checkpoint => into(&mut level.checkpoints, range, text),
        Kind::Order => into(&mut level.plan, range, text),
        Kind::Zone => into(&mut level.camera.zone, range, text),
        Kind::Blocker => into(&mut level.camera.blocker, range, text),
        Kind::Shot => into(&mut level.camera.shot, range, text),
        Kind::Level | Kind::Crew | Kind::Camera => unreachable!("these are in the skeleton"),
    }
}
