//! Makes a document as people type it into the one form that serde expects, keeping every position.

use std::borrow::Cow;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::limits;

/// Keys whose text is the designer's own. Other text is one of a few words, in any letter case.
const FREE_TEXT: [&str; 9] = ["name", "layer", "hint", "model", "stone", "prop", "when", "unless", "against"];
/// Keys that take a list of names, or one name by itself.
const NAME_LISTS: [&str; 2] = ["when", "unless"];

/// A byte offset in the text, and what is wrong there.
pub type Fault = (usize, String);

pub fn tidy(table: &mut DeTable, faults: &mut Vec<Fault>) {
    for (mut key, mut value) in std::mem::take(table) {
        if key.get_ref().len() > limits::CHARS {
            faults.push((key.span().start, "this key is far longer than any that there is; remove it".to_owned()));
            continue;
        }
        lower(key.get_mut());
        if NAME_LISTS.contains(&key.get_ref().as_ref()) && value.get_ref().is_str() {
            value = Spanned::new(value.span(), DeValue::Array([value].into_iter().collect()));
        }
        tidy_value(key.get_ref(), &mut value, faults);
        if table.contains_key(&key) {
            faults.push((key.span().start, format!("`{key}` is given twice, in different letter case; keep one")));
        }
        table.insert(key, value);
    }
}

fn tidy_value(key: &str, value: &mut Spanned<DeValue>, faults: &mut Vec<Fault>) {
    let start = value.span().start;
    let mut bound = |number: Option<f64>| {
        if !number.is_some_and(|number| number.abs() <= limits::NUMBER.into()) {
            let most = limits::NUMBER;
            faults.push((start, format!("`{key}` is not a usable number; write one from -{most} to {most}")));
        }
    };
    match value.get_mut() {
        DeValue::Table(table) => tidy(table, faults),
        DeValue::Array(items) => {
            // Here too, and not only on the typed level, since that takes far more memory than its text.
            if let Err(message) = limits::check_list(key, items.len()) {
                return faults.push((start, message));
            }
            // serde would read the first three and pass over the rest.
            if items.len() > 3
                && key != "groups"
                && items.iter().all(|item| item.get_ref().is_integer() || item.get_ref().is_float())
            {
                faults.push((start, format!("this has {} numbers; write three numbers, as in [x, y, z]", items.len())));
            }
            items.iter_mut().for_each(|item| tidy_value(key, item, faults));
        }
        DeValue::String(text) if text.chars().nth(limits::CHARS).is_some() => {
            faults.push((start, format!("`{key}` is over {} characters long; shorten it", limits::CHARS)));
        }
        DeValue::String(word) if !FREE_TEXT.contains(&key) => lower(word),
        DeValue::Integer(whole) => bound(i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64)),
        DeValue::Float(float) => {
            let number = float.as_str().parse::<f64>().ok();
            bound(number);
            // serde takes 12 for 12.0 by itself, but not the other way round.
            if let Some(whole) = number.filter(|number| number.fract() == 0.0).and_then(|n| integer(n as i64)) {
                *value.get_mut() = whole;
            }
        }
        _ => {}
    }
}

fn integer(number: i64) -> Option<DeValue<'static>> {
    // Parsing is the one way to make an integer, and its result borrows the text. So the texts are kept for good.
    static WHOLE: std::sync::LazyLock<Vec<String>> =
        std::sync::LazyLock::new(|| (0..=u8::MAX).map(|n| n.to_string()).collect());
    DeValue::parse(WHOLE.get(usize::try_from(number).ok()?)?).ok().map(Spanned::into_inner)
}

fn lower(text: &mut Cow<str>) {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_mut().make_ascii_lowercase();
    }
}
