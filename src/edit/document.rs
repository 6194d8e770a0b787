//! A level that is open for editing, with its history.

use std::sync::Arc;

use toml::Value;
use toml_edit::Item;

use super::content::{Change, Content, model_of};
use super::layout::{self, joined, prefix, set_prefix};
use super::{Id, Kind, tree};
use crate::level::{Level, Problems};

/// Gives the bytes of a model's file, by a path that is relative to the level's folder.
pub type Files = Arc<dyn Fn(&str) -> Option<Vec<u8>> + Send + Sync>;

/// Why an edit was not made, and the remedy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// It may have problems, but it is always well typed and within the limits.
///
/// Edits gather into one step of the history until [`commit`](Self::commit). Keys are dotted paths within an object,
/// such as `target.at` or `points.0.eye`.
#[derive(Clone)]
pub struct Document {
    file: String,
    files: Files,
    content: Content,
    /// What undoes the edits since the last commit, the latest last.
    open: Vec<Change>,
    past: Vec<Step>,
    future: Vec<Step>,
    revision: u64,
}

#[derive(Clone)]
struct Step {
    changes: Vec<Change>,
    /// The revision at which it was first made.
    state: u64,
}

impl Document {
    /// For a level that uses only built-in models. `file` is what messages call it.
    pub fn parse(file: &str, text: &str) -> Result<Self, Problems> {
        Self::open(file, text, Arc::new(|_| None))
    }

    pub fn open(file: &str, text: &str, files: Files) -> Result<Self, Problems> {
        let content = Content::new(file, text, &files)?;
        Ok(Self { file: file.to_owned(), files, content, open: vec![], past: vec![], future: vec![], revision: 0 })
    }

    /// As it stands, for drawing and asking about. Its `source` is empty: [`checked`](Self::checked) gives one to play.
    pub fn level(&self) -> &Arc<Level> {
        &self.content.level
    }

    /// What loading its saved file would give.
    pub fn checked(&self) -> Result<Level, Problems> {
        Level::load(&self.file, &self.text(), &mut |path| (self.files)(path))
    }

    /// The file, in which only the lines that were edited differ from those that it came with.
    pub fn text(&self) -> String {
        self.content.layout.text()
    }

    /// Grows with every change, an undo too.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The same again whenever undo or redo comes back to the same point. It is 0 as the document opens.
    pub fn state(&self) -> u64 {
        if self.open.is_empty() { self.past.last().map_or(0, |step| step.state) } else { self.revision }
    }

    /// Each problem's dotted path and its message.
    pub fn problems(&self) -> Vec<(String, String)> {
        let (level, lost) = (self.level(), &self.content.lost_models);
        let missing = Kind::Stone.ids(level).chain(Kind::Prop.ids(level)).filter_map(|id| {
            let message = lost.get(model_of(level, id)?)?;
            Some((format!("{}.{}.model", id.kind.path(), id.index), message.clone()))
        });
        missing.chain(level.problems()).collect()
    }

    /// What the file says, with keys in lower case: `None` where it leaves a default. An empty key is the whole object.
    pub fn get(&self, id: Id, key: &str) -> Option<Value> {
        tree::read(tree::find(self.content.layout.item(id)?, key)?)
    }

    /// An empty key replaces the whole of an object in a list.
    pub fn set(&mut self, id: Id, key: &str, value: impl Into<Value>) -> Result<(), Refusal> {
        self.alter(id, |item| tree::set(item, key, &value.into()))
    }

    /// Leaves a key to its default.
    pub fn unset(&mut self, id: Id, key: &str) -> Result<(), Refusal> {
        self.alter(id, |item| {
            tree::unset(item, key);
            Some(())
        })
    }

    fn alter(&mut self, id: Id, edit: impl FnOnce(&mut Item) -> Option<()>) -> Result<(), Refusal> {
        let absent = || Refusal(format!("{id} has no such part"));
        let layout = &self.content.layout;
        if id.kind.is_list() {
            let old = layout.item(id).ok_or_else(absent)?;
            let mut item = old.clone();
            edit(&mut item).ok_or_else(absent)?;
            return if tree::read(old) == tree::read(&item) { Ok(()) } else { self.make(Change::Replace(id, item)) };
        }
        let mut skeleton = layout.skeleton.clone();
        edit(layout::table_in(skeleton.as_item_mut(), id.kind.path())).ok_or_else(absent)?;
        if skeleton.to_string() == layout.skeleton.to_string() { Ok(()) } else { self.make(Change::Skeleton(skeleton)) }
    }

    /// Puts a new object at the end of its list.
    pub fn add(&mut self, kind: Kind, table: toml::Table) -> Result<Id, Refusal> {
        self.insert(kind.at(kind.count(self.level())), table)
    }

    /// Puts a new object at a place in its list, or at the end if the list is shorter.
    pub fn insert(&mut self, place: Id, table: toml::Table) -> Result<Id, Refusal> {
        let (kind, count) = (place.kind, place.kind.count(self.level()));
        if !kind.is_list() {
            return Err(Refusal(format!("a level has only one {}", place.to_string().to_lowercase())));
        }
        let (id, mut item) = (kind.at(place.index.min(count)), self.content.layout.fresh(kind, table));
        self.content.layout.seat(id, &mut item);
        // A comment after the last object of an inline list stays on that object's line.
        let mut comment = String::new();
        let skeleton = self.with_tail(kind, |tail| {
            let end = tail.rfind('\n').filter(|_| id.index == count && tail.contains('#'))?;
            comment = tail[..end].to_owned();
            Some(tail[end..].to_owned())
        });
        if skeleton.is_some() {
            let lead = joined(&comment, prefix(&item));
            set_prefix(&mut item, lead);
        }
        self.make(Change::Insert(id, item))?;
        skeleton.map_or(Ok(()), |skeleton| self.make(skeleton)).map(|()| id)
    }

    /// The comments before it pass to the next of its list, since they often head several.
    pub fn remove(&mut self, id: Id) -> Result<(), Refusal> {
        let item = self.content.layout.item(id).filter(|_| id.kind.is_list());
        let lead = prefix(item.ok_or_else(|| Refusal(format!("{id} cannot be removed")))?).to_owned();
        self.make(Change::Remove(id))?;
        if !lead.contains('#') {
            return Ok(());
        }
        let heir = self.content.layout.item(id).cloned().map(|mut next| {
            let lead = joined(&lead, prefix(&next));
            set_prefix(&mut next, lead);
            Change::Replace(id, next)
        });
        let heir = heir.or_else(|| self.with_tail(id.kind, |tail| Some(joined(&lead, tail))));
        heir.map_or(Ok(()), |change| self.make(change))
    }

    /// The change to what comes before an inline list's closing bracket.
    fn with_tail(&self, kind: Kind, edit: impl FnOnce(&str) -> Option<String>) -> Option<Change> {
        let mut skeleton = self.content.layout.skeleton.clone();
        let array = tree::find_mut(skeleton.as_item_mut(), kind.path())?.as_array_mut()?;
        let tail = edit(tree::text_of(Some(array.trailing())))?;
        array.set_trailing(tail);
        Some(Change::Skeleton(skeleton))
    }

    /// Moves an object, with its comments, to another place in its list.
    pub fn reorder(&mut self, id: Id, index: usize) -> Result<Id, Refusal> {
        let item = self.content.layout.item(id).filter(|_| id.kind.is_list());
        let mut item = item.ok_or_else(|| Refusal(format!("{id} is in no list")))?.clone();
        self.make(Change::Remove(id))?;
        let place = id.kind.at(index.min(id.kind.count(self.level())));
        self.content.layout.seat(place, &mut item);
        self.make(Change::Insert(place, item)).map(|()| place)
    }

    /// Takes other text for the whole level. This can be undone like any edit.
    pub fn replace(&mut self, text: &str) -> Result<(), Problems> {
        let content = Content::new(&self.file, text, &self.files)?;
        self.make(Change::Whole(Box::new(content))).expect("it has been checked");
        Ok(())
    }

    /// Reads its models again, from `files` if that is given. Returns whether any differs.
    pub fn reload_models(&mut self, files: Option<Files>) -> bool {
        self.files = files.unwrap_or(self.files.clone());
        let mut fresh = self.content.clone();
        fresh.load_models(&self.files);
        let differs = fresh.lost_models != self.content.lost_models
            || fresh.files.iter().any(|(name, bytes)| self.content.files.get(name) != Some(bytes));
        if differs {
            (self.content, self.revision) = (fresh, self.revision + 1);
        }
        differs
    }

    /// The files that its models came from, or should have, by their paths from the level's folder.
    pub fn model_files(&self) -> impl Iterator<Item = &String> {
        self.content.files.keys().chain(self.content.lost_models.keys())
    }

    fn make(&mut self, change: Change) -> Result<(), Refusal> {
        let may_grow = matches!(change, Change::Insert(..) | Change::Replace(..));
        let undo = self.content.apply(change, &self.files)?;
        if let Some((_, message)) = may_grow.then(|| self.content.excess()).flatten() {
            self.run(vec![undo]);
            return Err(Refusal(message));
        }
        self.open.push(undo);
        self.revision += 1;
        Ok(())
    }

    /// Applies changes, the last first, and returns those that undo them.
    fn run(&mut self, changes: Vec<Change>) -> Vec<Change> {
        self.revision += u64::from(!changes.is_empty());
        let apply = |change| self.content.apply(change, &self.files).expect("history holds only what was accepted");
        changes.into_iter().rev().map(apply).collect()
    }

    /// Ends a gesture: all edits since the last commit become one step.
    pub fn commit(&mut self) {
        if !self.open.is_empty() {
            self.past.push(Step { changes: std::mem::take(&mut self.open), state: self.revision });
            self.future.clear();
        }
    }

    /// Takes back all edits since the last commit. A drag does this each frame, and edits again from where it began.
    pub fn cancel(&mut self) {
        let open = std::mem::take(&mut self.open);
        self.run(open);
    }

    pub fn is_mid_gesture(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.is_mid_gesture()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        self.commit();
        let Some(step) = self.past.pop() else { return false };
        let changes = self.run(step.changes);
        self.future.push(Step { changes, ..step });
        true
    }

    pub fn redo(&mut self) -> bool {
        self.commit();
        let Some(step) = self.future.pop() else { return false };
        let changes = self.run(step.changes);
        self.past.push(Step { changes, ..step });
        true
    }
}
