//! A level's text in pieces: each object of each list by itself, and the skeleton that is left without them.
//!
//! An edit copies and reads only its own piece, however long the file is.

use toml::Value;
use toml_edit::{Array, ArrayOfTables, Decor, DocumentMut, Item, Table};

use super::tree::{self, text_of};
use super::{Id, Kind};

const BYTE_ORDER_MARK: &str = "\u{feff}";
/// Where the sections of a list that the file did not have go: after all others.
const LAST: isize = 1 << 30;

#[derive(Clone)]
pub(super) struct Layout {
    /// Each list in it is empty, and shows by its type whether it is written inline or as sections.
    pub skeleton: DocumentMut,
    /// In the order of [`Kind::LISTS`].
    pub lists: [Vec<Item>; Kind::LISTS.len()],
    /// The file as it came, and as toml_edit prints it. They differ in line ends and in a few rare spellings.
    first: [String; 2],
}

impl Layout {
    pub fn new(text: &str) -> Result<Self, toml_edit::TomlError> {
        let mut skeleton: DocumentMut = text.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n").parse()?;
        let first = [text.to_owned(), skeleton.to_string()];
        let lists = Kind::LISTS.map(|kind| match tree::find_mut(skeleton.as_item_mut(), kind.path()) {
            Some(Item::ArrayOfTables(sections)) => std::mem::take(sections).into_iter().map(Item::Table).collect(),
            Some(Item::Value(toml_edit::Value::Array(array))) => {
                let items = array.iter().cloned().map(Item::Value).collect();
                array.clear();
                items
            }
            _ => Vec::new(),
        });
        Ok(Self { skeleton, lists, first })
    }

    pub fn text(&self) -> String {
        let mut whole = self.skeleton.clone();
        for (kind, items) in Kind::LISTS.into_iter().zip(&self.lists).filter(|(_, items)| !items.is_empty()) {
            match list_in(whole.as_item_mut(), kind) {
                Item::ArrayOfTables(sections) => sections.extend(items.iter().filter_map(Item::as_table).cloned()),
                list => {
                    let array = list.as_array_mut().expect("a list is sections or an array");
                    items.iter().filter_map(Item::as_value).for_each(|item| array.push_formatted(item.clone()));
                }
            }
        }
        let ([original, printed], mut text) = (&self.first, whole.to_string());
        if text == *printed {
            return original.clone();
        }
        if !original.ends_with('\n') && printed.ends_with('\n') && text.ends_with('\n') {
            text.pop();
        }
        if original.contains("\r\n") {
            text = with_endings_of(original.trim_start_matches(BYTE_ORDER_MARK), &text);
        }
        if original.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.to_owned() + &text } else { text }
    }

    pub fn item(&self, id: Id) -> Option<&Item> {
        match id.kind.is_list() {
            true => self.lists[id.kind as usize].get(id.index),
            false => tree::find(self.skeleton.as_item(), id.kind.path()),
        }
    }

    /// A new object in the style of its list.
    pub fn fresh(&self, kind: Kind, table: toml::Table) -> Item {
        let mut value = tree::inline(&Value::Table(table));
        if list_in(self.skeleton.clone().as_item_mut(), kind).is_array_of_tables() {
            return Item::Value(value).into_table().map(Item::Table).expect("it was made from a table");
        }
        let lead = self.lists[kind as usize].last().map(prefix).and_then(|lead| Some(&lead[lead.rfind('\n')?..]));
        value.decor_mut().set_prefix(lead.unwrap_or(" "));
        Item::Value(value)
    }

    /// Gives a section the place in the file that it needs to be at this place in its list.
    pub fn seat(&self, id: Id, item: &mut Item) {
        let list = &self.lists[id.kind as usize];
        let next = list.get(id.index).and_then(|next| next.as_table()?.position());
        let after_last = || {
            let mut latest = None;
            each_section(&mut list.last()?.clone(), &mut |table| latest = latest.max(table.position()));
            latest
        };
        let position = next.or_else(after_last).unwrap_or(LAST + id.kind as isize);
        each_section(item, &mut |table| table.set_position(Some(position)));
    }
}

/// Each line of `text` that `original` has too, or that replaces one, ends as it did there. Others take its commoner ending.
fn with_endings_of(original: &str, text: &str) -> String {
    let is_windows: Vec<_> = original.split_inclusive('\n').map(|line| line.ends_with("\r\n")).collect();
    let (windows, all) = (is_windows.iter().filter(|&&is| is).count(), original.matches('\n').count());
    if windows == all {
        return text.replace('\n', "\r\n");
    }
    let [old, new] = [original, text].map(|text| text.lines().collect::<Vec<_>>());
    let mut endings = vec![2 * windows > all; new.len()];
    for stretch in similar::capture_diff_slices(similar::Algorithm::Patience, &old, &new) {
        stretch.old_range().zip(stretch.new_range()).for_each(|(was, now)| endings[now] = is_windows[was]);
    }
    let lines = text.split_inclusive('\n').zip(endings);
    lines.map(|(line, is_windows)| if is_windows { line.replace('\n', "\r\n") } else { line.to_owned() }).collect()
}

/// A list's place in a document, which is made if there is none.
fn list_in(root: &mut Item, kind: Kind) -> &mut Item {
    if tree::find(root, kind.path()).is_none() {
        let (parent, key) = kind.path().rsplit_once('.').unwrap_or(("", kind.path()));
        let parent = table_in(root, parent);
        parent[key] = if parent.is_table() { ArrayOfTables::new().into() } else { Array::new().into() };
    }
    tree::find_mut(root, kind.path()).expect("it has just been made")
}

/// A table at the top of a document, which is made if there is none. It has no heading until it has a key.
pub(super) fn table_in<'a>(root: &'a mut Item, key: &str) -> &'a mut Item {
    if tree::find(root, key).is_none() {
        let mut table = Table::new();
        table.set_implicit(true);
        table.set_position(Some(LAST + Kind::Order as isize));
        root[key] = table.into();
    }
    tree::find_mut(root, key).expect("it has just been made")
}

fn each_section(item: &mut Item, visit: &mut dyn FnMut(&mut Table)) {
    let tables: Vec<&mut Table> = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        _ => Vec::new(),
    };
    for table in tables {
        visit(table);
        table.iter_mut().for_each(|(_, inner)| each_section(inner, visit));
    }
}

/// The blank lines and comments before an object.
pub(super) fn prefix(item: &Item) -> &str {
    text_of(item.as_table().map(Table::decor).or(item.as_value().map(toml_edit::Value::decor)).and_then(Decor::prefix))
}

pub(super) fn set_prefix(item: &mut Item, prefix: String) {
    match item {
        Item::Table(table) => table.decor_mut().set_prefix(prefix),
        Item::Value(value) => value.decor_mut().set_prefix(prefix),
        _ => {}
    }
}

/// The comments of one gap followed by another gap, with no blank line added between them.
pub(super) fn joined(comments: &str, gap: &str) -> String {
    format!("{}\n{}", comments.trim_end(), gap.strip_prefix('\n').unwrap_or(gap))
}
