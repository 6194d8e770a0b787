//! What the palette offers: every stone, mechanic and built-in model, each as the text of a fragment.

use crate::level::Power;
use crate::model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Stones,
    Machines,
    Shapes,
    Scenery,
    Prefabs,
}

pub struct Entry {
    pub shelf: Shelf,
    pub name: String,
    pub text: String,
}

const STONES: [&str; 6] = ["block", "slab", "lintel", "pillar", "drum", "ball"];

/// Each is a name and a prop's keys. What lies flat is sunk, so that stones slide onto it.
const MACHINES: [(&str, &str); 21] = [
    ("lift", "size = [4, 0.5, 4], at = [0, -0.48, 0], moves = { path = [[0, 2.5, 0]] }"),
    ("ferry", "size = [5, 0.5, 5], at = [0, -0.48, 0], moves = { path = [[0, -0.48, -10]] }"),
    ("gate", "size = [6, 2.4, 0.5], at = [0, 0, 0], moves = { path = [[0, -2.45, 0]] }"),
    ("plate", "size = [3, 0.1, 3], at = [0, 0, 0], plate = {}"),
    ("lever", "size = [0.5, 1.2, 0.5], at = [0, 0, 0], lever = {}"),
    ("timer", "at = [0, 0, 0], timer = {}"),
    ("turntable", "shape = 'cylinder', size = [7, 0.5, 7], at = [0, -0.48, 0], spins = {}"),
    ("conveyor", "size = [4, 0.5, 8], at = [0, -0.48, 0], conveys = {}"),
    ("launch pad", "size = [3, 0.3, 3], at = [0, -0.28, 0], launches = { to = [0, 0, -12] }"),
    ("swing", "shape = 'log', size = [2.5, 0.8, 0.8], at = [0, 0.6, 0], swings = {}, knocks = {}"),
    ("spinner", "size = [7, 0.5, 0.5], at = [0, 0.2, 0], spins = { speed = 60 }, knocks = {}"),
    ("see-saw", "size = [4, 0.3, 10], at = [0, 0.6, 0], tilt = 8, hinged = { limit = 8 }"),
    ("roller", "shape = 'log', size = [4, 0.8, 0.8], at = [0, 0.05, 0], hinged = {}"),
    ("pan", "size = [4, 0.5, 4], at = [0, -0.48, 0], hangs = {}"),
    ("loose crate", "size = [1.2, 1.2, 1.2], at = [0, 0, 0], loose = {}"),
    (
        "rolling rock",
        "shape = 'ball', size = [1.8, 1.8, 1.8], at = [0, 0, 0], material = 'rock', loose = { every = 8 }, knocks = {}",
    ),
    ("crumbling", "size = [4, 0.4, 4], at = [0, -0.38, 0], material = 'rock', crumbles = {}"),
    ("wind", "size = [6, 4, 10], at = [0, 0, 0], blows = {}"),
    ("water", "size = [8, 2.5, 8], at = [0, -2.8, 0], water = {}"),
    ("cannon", "size = [1.4, 1.4, 1.4], at = [0, 0, 0], sentry = {}"),
    ("ram cart", "size = [2, 0.9, 3], at = [0, 0, 0], cart = {}"),
];

const SHAPES: [(&str, &str); 6] = [
    ("box", "size = [2, 2, 2], at = [0, 0, 0]"),
    ("wall", "size = [6, 1.5, 0.6], at = [0, 0, 0], material = 'rock'"),
    ("wedge", "shape = 'wedge', size = [3, 1, 5], at = [0, 0, 0]"),
    ("cylinder", "shape = 'cylinder', size = [1.5, 3, 1.5], at = [0, 0, 0], material = 'rock'"),
    ("log", "shape = 'log', size = [4, 1, 1], at = [0, 0, 0]"),
    ("sphere", "shape = 'ball', size = [2, 2, 2], at = [0, 0, 0], material = 'rock'"),
];

/// Built-in models that are parts of people, signs and the far view, which nobody would place.
const UNLISTED: [&str; 10] =
    ["cloud", "gull", "helper", "judge", "mountain", "pennant", "person", "pointer", "star", "volcano"];
/// Models whose box would be an unseen wall.
const SOFT: [&str; 16] = [
    "banner",
    "blossom",
    "bush",
    "cypress",
    "fern",
    "flower",
    "kapok",
    "mushroom",
    "oak",
    "palm",
    "pine",
    "rowan",
    "sheep",
    "stone-pine",
    "tuft",
    "trilithon",
];

pub fn entries() -> Vec<Entry> {
    let entry = |shelf, name: &str, list: &str, keys: &str| Entry {
        shelf,
        name: name.to_owned(),
        text: format!("{list} = [{{ {keys} }}]\n"),
    };
    let stone = |name, keys: &str| entry(Shelf::Stones, name, "stone", &format!("{keys}, at = [0, 0, 0]"));
    let aimed = |shape| stone(shape, &format!("shape = '{shape}', target = {{ at = [0, 0, -8] }}"));
    let mut all: Vec<_> = STONES.map(aimed).into();
    all.push(stone("idol", "model = 'head', target = { at = [0, 0, -8] }"));
    all.push(stone("spare stone", "shape = 'slab', spare = true"));
    all.push(entry(Shelf::Stones, "checkpoint", "checkpoint", "at = [0, 0, 0]"));
    all.extend(MACHINES.map(|(name, keys)| entry(Shelf::Machines, name, "prop", keys)));
    all.extend(Power::ALL.map(super::word).map(|power| {
        let keys = format!("at = [0, 0, 0], grants = {{ power = '{power}' }}");
        entry(Shelf::Machines, &power.replace('_', " "), "prop", &keys)
    }));
    all.extend(SHAPES.map(|(name, keys)| entry(Shelf::Shapes, name, "prop", keys)));
    all.push(entry(Shelf::Shapes, "zone", "camera.zone", "from = [-4, -1, -4], to = [4, 5, 4]"));
    all.push(entry(Shelf::Shapes, "blocker", "camera.blocker", "from = [-2, 0, -2], to = [2, 6, 2]"));
    let models = model::built_in_names().filter(|name| !UNLISTED.contains(name) && !name.starts_with("power-"));
    all.extend(models.map(|name| {
        let solid = if SOFT.contains(&name) { ", solid = false" } else { "" };
        entry(Shelf::Scenery, name, "prop", &format!("model = '{name}', at = [0, 0, 0]{solid}"))
    }));
    all
}
