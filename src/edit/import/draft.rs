//! What a reader makes of its file: tables of the level, the models that they name, and remarks.

use std::collections::BTreeMap;

use serde::de::{self, DeserializeOwned, Visitor};
use toml::{Table, Value};

use crate::camera::{Blocker, Zone};
use crate::edit::Kind;
use crate::edit::naming::Namer;
use crate::level::{Checkpoint, Crew, Prop, Stone};

/// The keys that the level format gives a kind of table, in their usual order.
pub fn keys(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Crew => keys_of::<Crew>(),
        Kind::Stone => keys_of::<Stone>(),
        Kind::Checkpoint => keys_of::<Checkpoint>(),
        Kind::Zone => keys_of::<Zone>(),
        Kind::Blocker => keys_of::<Blocker>(),
        Kind::Prop => keys_of::<Prop>(),
        _ => &[],
    }
}

/// Asks serde, so that a key that is added to the format can be imported at once.
fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    struct Listener<'a>(&'a mut &'static [&'static str]);
    impl<'de> de::Deserializer<'de> for Listener<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("only the keys are wanted"))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &'static str,
            keys: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = keys;
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }
    let mut keys: &[_] = &[];
    _ = T::deserialize(Listener(&mut keys));
    keys
}

/// One table of the level.
pub struct Entry {
    pub kind: Kind,
    /// What the other program calls it. No two entries of a kind share one.
    pub id: String,
    pub keys: Table,
}

pub struct Draft {
    pub entries: Vec<Entry>,
    pub files: BTreeMap<String, Vec<u8>>,
    pub notes: Vec<String>,
    /// Where generated files go, from the level's folder.
    pub folder: String,
    file_names: Namer,
}

impl Draft {
    pub fn new(stem: &str) -> Self {
        let folder = format!("{}.import", stem.replace([':', '\\', '/'], "_"));
        Self { entries: Vec::new(), files: BTreeMap::new(), notes: Vec::new(), folder, file_names: Namer::default() }
    }

    /// `id` must not be that of an earlier entry of the kind.
    pub fn add(&mut self, kind: Kind, id: &str, keys: Table) {
        self.entries.push(Entry { kind, id: id.to_owned(), keys });
    }

    /// Keeps a model, and returns the path that the level calls it by.
    pub fn add_model(&mut self, name: &str, glb: Vec<u8>) -> String {
        let plain = |c: char| if c.is_alphanumeric() { c } else { '-' };
        let name: String = name.to_lowercase().chars().map(plain).take(48).collect();
        // Copies of one object share a model.
        if let Some((known, _)) = self.files.iter().find(|(_, known)| **known == glb) {
            return known.clone();
        }
        let path = format!("{}/{}.glb", self.folder, self.file_names.claim(&name));
        self.files.insert(path.clone(), glb);
        path
    }
}

pub fn table<const N: usize>(pairs: [(&str, Value); N]) -> Table {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}
