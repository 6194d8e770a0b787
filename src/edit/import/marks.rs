//! What an object's name and custom properties say that it is, and the table that it becomes. Both readers share this.

use toml::{Table, Value};

use super::Error;
use super::draft::{self, Draft, table};
use crate::edit::naming::Namer;
use crate::edit::{Kind, number, point};
use crate::math::{Bounds, Vec3};

/// Properties whose value is the object's role.
const ROLE_KEYS: [&str; 3] = ["sarsen", "role", "type"];
const SEPARATORS: [char; 5] = ['_', '-', ' ', '.', ':'];
/// Keys whose text is never read as a number or a table.
const TEXT_KEYS: [&str; 4] = ["name", "model", "stone", "against"];
/// Keys for which Blender's 0 and 1 mean no and yes.
const FLAG_KEYS: [&str; 4] = ["solid", "spare", "secret", "shuttle"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Target,
    Is(Kind),
}

const ROLES: [(&str, Role); 11] = [
    ("stone", Role::Is(Kind::Stone)),
    ("target", Role::Target),
    ("crew", Role::Is(Kind::Crew)),
    ("checkpoint", Role::Is(Kind::Checkpoint)),
    ("zone", Role::Is(Kind::Zone)),
    ("camerazone", Role::Is(Kind::Zone)),
    ("camera_zone", Role::Is(Kind::Zone)),
    ("camera-zone", Role::Is(Kind::Zone)),
    ("camera zone", Role::Is(Kind::Zone)),
    ("blocker", Role::Is(Kind::Blocker)),
    ("prop", Role::Is(Kind::Prop)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suffix {
    Collides { convex: bool, drawn: bool },
    NoImport,
}

const SUFFIXES: [(&str, Suffix); 5] = [
    ("-col", Suffix::Collides { convex: false, drawn: true }),
    ("-colonly", Suffix::Collides { convex: false, drawn: false }),
    ("-convcol", Suffix::Collides { convex: true, drawn: true }),
    ("-convcolonly", Suffix::Collides { convex: true, drawn: false }),
    ("-noimp", Suffix::NoImport),
];

/// A name without its suffix, and the suffix. Blender numbers a copy by adding `.001` after it.
pub fn split_suffix(name: &str) -> (String, Option<Suffix>) {
    let name = name.trim();
    let copy = name.rfind('.').filter(|&dot| name[dot + 1..].parse::<u32>().is_ok());
    let (stem, copy) = name.split_at(copy.unwrap_or(name.len()));
    let lower = stem.to_ascii_lowercase();
    match SUFFIXES.iter().find(|(text, _)| lower.ends_with(text)) {
        Some(&(text, suffix)) => (format!("{}{copy}", &stem[..stem.len() - text.len()]), Some(suffix)),
        None => (name.to_owned(), None),
    }
}

pub fn is_wanted(name: &str) -> bool {
    split_suffix(name).1 != Some(Suffix::NoImport)
}

/// The role that a name starts with, and the rest of the name in lower case.
fn split_role(name: &str) -> Option<(Role, String)> {
    let name = name.trim().to_lowercase();
    ROLES.iter().find_map(|&(word, role)| {
        let rest = name.strip_prefix(word).filter(|rest| !rest.starts_with(char::is_alphabetic))?;
        Some((role, rest.trim_start_matches(SEPARATORS).to_owned()))
    })
}

/// An object's name and properties, read.
#[derive(Clone, Debug)]
pub struct Mark {
    /// The name without its suffix.
    pub name: String,
    pub suffix: Option<Suffix>,
    pub role: Option<Role>,
    /// What follows the role in the name. A stone and its target share it.
    label: String,
    /// The other properties, with keys in lower case.
    pub properties: Table,
}

impl Mark {
    pub fn new(name: &str, properties: impl IntoIterator<Item = (String, Value)>) -> Result<Self, Error> {
        let (name, suffix) = split_suffix(name);
        let mut properties = tidy(properties);
        // `Stone wall-col` is a wall.
        let named = split_role(&name).filter(|(_, label)| suffix.is_none() || !label.contains(char::is_alphabetic));
        let mut role = None;
        for key in ROLE_KEYS {
            let Some(value) = properties.get(key) else { continue };
            match value.as_str().and_then(split_role).filter(|(_, rest)| rest.is_empty()) {
                Some((own, _)) => role = role.or(properties.remove(key).and(Some(own))),
                None if key == ROLE_KEYS[0] => {
                    return Err(Error::Original(format!(
                        "`{name}` has {key} = {value}; use stone, target, crew, checkpoint, zone, blocker or prop"
                    )));
                }
                None => {}
            }
        }
        for (word, own) in ROLES {
            if properties.get(word).and_then(flag) == Some(true) {
                role = role.or(properties.remove(word).and(Some(own)));
            }
        }
        let role = role.or(named.as_ref().map(|&(role, _)| role));
        let label = named.map_or_else(|| name.to_lowercase(), |(_, label)| label);
        Ok(Self { name, suffix, role, label, properties })
    }
}

fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or(value.as_integer().filter(|n| (0..=1).contains(n)).map(|n| n == 1))
}

/// Properties as the level format would have them. `moves.speed` is a key of the table `moves`, and text that is
/// TOML, such as `{ speed = 2 }`, is read as that.
pub fn tidy(properties: impl IntoIterator<Item = (String, Value)>) -> Table {
    let mut tidied = Table::new();
    for (key, value) in properties {
        let key = key.trim().to_lowercase();
        let (outer, key) = key.split_once('.').map_or((None, key.as_str()), |(outer, key)| (Some(outer), key));
        let value = match value {
            Value::String(text) if !TEXT_KEYS.contains(&key) => text.trim().parse().unwrap_or(Value::String(text)),
            other => other,
        };
        let value = match plain(value) {
            value if FLAG_KEYS.contains(&key) => flag(&value).map_or(value, Value::Boolean),
            other => other,
        };
        match outer.map(|outer| tidied.entry(outer).or_insert(Table::new().into())) {
            Some(Value::Table(inner)) => _ = inner.insert(key.to_owned(), value),
            Some(other) => *other = table([(key, value)]).into(),
            None => _ = tidied.entry(key).or_insert(value),
        }
    }
    tidied
}

/// Without the noise of `f32`.
fn plain(value: Value) -> Value {
    match value {
        Value::Float(float) => number(float as f32),
        Value::Array(items) => Value::Array(items.into_iter().map(plain).collect()),
        Value::Table(inner) => tidy(inner).into(),
        other => other,
    }
}

/// An object with a role, and where it is.
pub struct Thing {
    pub mark: Mark,
    pub role: Role,
    /// The middle of its underside.
    pub at: Vec3,
    pub turn_deg: f32,
    /// The box round it, in the level's axes.
    pub bounds: Bounds,
    /// A stone's or a prop's `size`, `shape` and `model`.
    pub body: Table,
}

impl Thing {
    fn stance(&self) -> Table {
        let mut keys = table([("at", point(self.at))]);
        let turn = number((self.turn_deg * 100.0).round() / 100.0);
        keys.extend((turn != Value::Integer(0)).then(|| ("turn".to_owned(), turn)));
        keys
    }

    fn is_spare(&self) -> bool {
        self.mark.properties.get("spare") == Some(&Value::Boolean(true))
    }

    fn is_target_of(&self, stone: &Thing) -> bool {
        let own_name = stone.mark.properties.get("name").and_then(Value::as_str).unwrap_or(&stone.mark.name);
        match self.mark.properties.get("stone").and_then(Value::as_str) {
            Some(name) => [own_name, &stone.mark.label].iter().any(|own| own.to_lowercase() == name.to_lowercase()),
            None => self.mark.label == stone.mark.label,
        }
    }
}

/// Adds the things' tables to a draft.
pub fn write(mut things: Vec<Thing>, draft: &mut Draft) -> Result<(), Error> {
    things.sort_by_key(|thing| thing.mark.name.to_lowercase());
    let (mut targets, things): (Vec<_>, Vec<_>) = things.into_iter().partition(|thing| thing.role == Role::Target);
    let needs_target = |thing: &Thing| thing.role == Role::Is(Kind::Stone) && !thing.is_spare();
    let mut claim = |stone: &Thing| {
        let index = needs_target(stone).then(|| targets.iter().position(|target| target.is_target_of(stone)))??;
        Some(targets.remove(index))
    };
    let mut claimed: Vec<_> = things.iter().map(&mut claim).collect();
    // One stone and one target belong together whatever they are called.
    if let [lonely] =
        (0..things.len()).filter(|&i| needs_target(&things[i]) && claimed[i].is_none()).collect::<Vec<_>>()[..]
        && targets.len() == 1
    {
        claimed[lonely] = targets.pop();
    }
    if let Some(target) = targets.first() {
        let name = &target.mark.name;
        let remedy = "name the pair as in `Stone_cap` and `Target_cap`, or give the target a `stone` property";
        return Err(Error::Original(format!("the target `{name}` has no stone; {remedy}")));
    }
    if let [_, second, ..] = things.iter().filter(|thing| thing.role == Role::Is(Kind::Crew)).collect::<Vec<_>>()[..] {
        return Err(Error::Original(format!("`{}` is a second crew; keep one", second.mark.name)));
    }
    let mut namer = Namer::default();
    for (thing, target) in things.iter().zip(claimed) {
        let Role::Is(kind) = thing.role else { continue };
        let id = namer.claim(&thing.mark.name);
        let mut keys = geometry(thing, kind, &id);
        keys.extend(target.map(|target| ("target".to_owned(), target.stance().into())));
        take_properties(&thing.mark, kind, &mut keys, &mut draft.notes);
        draft.add(kind, &id, keys);
    }
    Ok(())
}

fn geometry(thing: &Thing, kind: Kind, id: &str) -> Table {
    let Bounds { min, max } = thing.bounds;
    let radius = (max - min).xz().max() / 2.0;
    match kind {
        Kind::Checkpoint if radius > 0.0 => table([("at", point(thing.at)), ("radius", number(radius))]),
        Kind::Crew | Kind::Checkpoint => table([("at", point(thing.at))]),
        Kind::Stone | Kind::Prop => {
            [table([("name", id.into())]), thing.stance(), thing.body.clone()].into_iter().flatten().collect()
        }
        _ => table([("from", point(min)), ("to", point(max))]),
    }
}

/// Those that are keys of the table are copied. The designer hears of the rest, since one may be a slip.
pub fn take_properties(mark: &Mark, kind: Kind, keys: &mut Table, notes: &mut Vec<String>) {
    // In the format's order, a prop's behaviours come after its wires.
    let behaviours = draft::keys(kind).split(|&key| key == "unless").nth(1).unwrap_or_default();
    for (key, value) in &mark.properties {
        match flag(value).filter(|_| behaviours.contains(&key.as_str())) {
            Some(true) => _ = keys.insert(key.clone(), Table::new().into()),
            Some(false) => {}
            None if draft::keys(kind).contains(&key.as_str()) => _ = keys.insert(key.clone(), value.clone()),
            None => notes.push(format!("`{}`: a {} has no key `{key}`, so it is left out", mark.name, kind.path())),
        }
    }
}
