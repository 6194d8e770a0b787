//! Reads and writes keys in TOML as it was typed: in any letter case, and leaving spacing and comments alone.

use toml::Value;
use toml_edit::{InlineTable, Item, RawString, TableLike};

/// A number as a designer would write it: to the millimetre, and whole if it can be.
pub fn number(number: f32) -> Value {
    let rounded = (f64::from(number) * 1000.0).round() / 1000.0;
    if rounded.fract() == 0.0 { Value::Integer(rounded as i64) } else { Value::Float(rounded) }
}

pub fn point(point: impl Into<[f32; 3]>) -> Value {
    Value::Array(point.into().map(number).into())
}

pub fn as_number(value: &Value) -> Option<f32> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).map(|number| number as f32)
}

pub fn as_point(value: &Value) -> Option<crate::math::Vec3> {
    let [x, y, z] = value.as_array()?.as_slice() else { return None };
    Some([as_number(x)?, as_number(y)?, as_number(z)?].into())
}

/// The key as the table spells it.
fn spelling(table: &dyn TableLike, key: &str) -> Option<String> {
    table.iter().map(|(own, _)| own).find(|own| own.eq_ignore_ascii_case(key)).map(str::to_owned)
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|step| !step.is_empty())
}

pub(super) fn find<'a>(item: &'a Item, path: &str) -> Option<&'a Item> {
    steps(path).try_fold(item, |item, step| match item.as_table_like() {
        Some(table) => table.get(&spelling(table, step)?),
        None => item.get(step.parse::<usize>().ok()?),
    })
}

pub(super) fn find_mut<'a>(item: &'a mut Item, path: &str) -> Option<&'a mut Item> {
    steps(path).try_fold(item, |item, step| match item.as_table_like().map(|table| spelling(table, step)) {
        Some(key) => item.as_table_like_mut()?.get_mut(&key?),
        None => item.get_mut(step.parse::<usize>().ok()?),
    })
}

/// Plain data, with keys in lower case.
pub(super) fn read(item: &Item) -> Option<Value> {
    use toml_edit::Value as Typed;
    if let Some(table) = item.as_table_like() {
        let pairs = table.iter().filter_map(|(key, item)| Some((key.to_ascii_lowercase(), read(item)?)));
        return Some(Value::Table(pairs.collect()));
    }
    Some(match item {
        Item::Value(Typed::String(text)) => text.value().as_str().into(),
        Item::Value(Typed::Integer(whole)) => (*whole.value()).into(),
        Item::Value(Typed::Float(float)) => (*float.value()).into(),
        Item::Value(Typed::Boolean(flag)) => (*flag.value()).into(),
        _ => Value::Array((0..).map_while(|index: usize| read(item.get(index)?)).collect()),
    })
}

pub(super) fn inline(value: &Value) -> toml_edit::Value {
    match value {
        // A line break is written as an escape, since a real one would take on the file's line ending.
        Value::String(text) if text.contains('\n') => {
            serde_json::Value::from(text.as_str()).to_string().parse().unwrap_or_else(|_| text.into())
        }
        Value::String(text) => text.into(),
        Value::Integer(whole) => (*whole).into(),
        Value::Float(float) => (*float).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::Datetime(time) => time.to_string().into(),
        Value::Array(items) => items.iter().map(inline).collect(),
        Value::Table(table) => {
            let mut pairs: Vec<_> = table.iter().collect();
            pairs.sort_by_key(|(key, _)| rank(key));
            pairs.into_iter().map(|(key, value)| (key.as_str(), inline(value))).collect::<InlineTable>().into()
        }
    }
}

/// New tables list what a thing is, then where it is, then the rest by the alphabet.
fn rank(key: &str) -> usize {
    const FIRST: [&str; 13] =
        ["name", "do", "kind", "stone", "prop", "shape", "model", "size", "at", "from", "to", "turn", "eye"];
    FIRST.iter().position(|first| *first == key).unwrap_or(FIRST.len())
}

/// Makes any tables on the way. `None` if the path leads through something else.
pub(super) fn set(item: &mut Item, path: &str, value: &Value) -> Option<()> {
    if let Some(old) = find_mut(item, path) {
        overwrite(old, value);
        return Some(());
    }
    let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
    match find_mut(item, parent) {
        Some(parent) => add(parent, key, value),
        None => set(item, parent, &Value::Table([(key.to_owned(), value.clone())].into_iter().collect())),
    }
}

fn add(parent: &mut Item, key: &str, value: &Value) -> Option<()> {
    let mut value = inline(value);
    // The space before a closing brace belongs to the last value.
    if let Some((_, last)) = parent.as_inline_table_mut().and_then(|table| table.iter_mut().last())
        && let Some(space) = last.decor().suffix().cloned()
    {
        last.decor_mut().set_suffix("");
        value.decor_mut().set_suffix(space);
    }
    parent.as_table_like_mut()?.insert(key, Item::Value(value));
    Some(())
}

/// Whatever already means the same keeps its spelling.
fn overwrite(old: &mut Item, new: &Value) {
    match (read(old), new) {
        (Some(was), _) if was == *new || as_number(&was).is_some_and(|was| Some(was) == as_number(new)) => {}
        (Some(Value::Array(was)), Value::Array(items)) if was.len() == items.len() => {
            items.iter().enumerate().for_each(|(index, item)| overwrite(&mut old[index], item));
        }
        (Some(Value::Table(was)), Value::Table(table)) => {
            was.keys().filter(|key| !table.contains_key(*key)).for_each(|key| unset(old, key));
            table.iter().for_each(|(key, value)| _ = set(old, key, value));
        }
        _ => {
            let mut value = inline(new);
            *value.decor_mut() = old.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *old = Item::Value(value);
        }
    }
}

pub(super) fn unset(item: &mut Item, path: &str) {
    let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
    let Some(parent) = find_mut(item, parent) else { return };
    let Some(key) = parent.as_table_like().and_then(|table| spelling(table, key)) else { return };
    let was_last = parent.as_table_like().and_then(|table| table.iter().last()).is_some_and(|(last, _)| last == key);
    let removed = parent.as_table_like_mut().and_then(|table| table.remove(&key));
    if let Some((_, last)) = parent.as_inline_table_mut().and_then(|table| table.iter_mut().last())
        && let Some(Item::Value(removed)) = removed.filter(|_| was_last)
    {
        last.decor_mut().set_suffix(text_of(removed.decor().suffix()));
    }
}

pub(super) fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// A variant of one of the format's choices, as a file spells it.
pub fn word(choice: impl std::fmt::Debug) -> String {
    let spelt = |(at, letter): (usize, char)| match at > 0 && letter.is_uppercase() {
        true => format!("_{letter}"),
        false => letter.to_string(),
    };
    format!("{choice:?}").char_indices().map(spelt).collect::<String>().to_lowercase()
}
