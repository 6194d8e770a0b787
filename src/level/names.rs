//! Finds stones and props by their names, in any letter case.

use std::collections::BTreeMap;

use super::Level;

/// A place in [`Level::stones`] or in [`Level::props`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Stone(usize),
    Prop(usize),
}

/// An index, for looking up many names. Of two things with one name it has the first, and stones come before props.
pub struct Names(BTreeMap<String, Named>);

impl Names {
    pub fn get(&self, name: &str) -> Option<Named> {
        self.0.get(&name.to_lowercase()).copied()
    }

    pub fn stone(&self, name: &str) -> Option<usize> {
        if let Named::Stone(index) = self.get(name)? { Some(index) } else { None }
    }

    pub fn prop(&self, name: &str) -> Option<usize> {
        if let Named::Prop(index) = self.get(name)? { Some(index) } else { None }
    }
}

impl Level {
    /// Each stone and prop that has a name.
    pub fn named(&self) -> impl DoubleEndedIterator<Item = (&str, Named)> {
        let stones = self.stones.iter().enumerate().map(|(index, stone)| (&stone.name, Named::Stone(index)));
        let props = self.props.iter().enumerate().map(|(index, prop)| (&prop.name, Named::Prop(index)));
        stones.chain(props).filter_map(|(name, named)| Some((name.as_deref()?, named)))
    }

    pub fn names(&self) -> Names {
        let mut index = BTreeMap::new();
        index.extend(self.named().rev().map(|(name, named)| (name.to_lowercase(), named)));
        Names(index)
    }

    pub fn stone_named(&self, name: &str) -> Option<usize> {
        position(self.stones.iter().map(|stone| &stone.name), name)
    }

    /// For one name. It searches every prop.
    pub fn prop_named(&self, name: &str) -> Option<usize> {
        position(self.props.iter().map(|prop| &prop.name), name)
    }
}

fn position<'a>(mut names: impl Iterator<Item = &'a Option<String>>, name: &str) -> Option<usize> {
    let name = name.to_lowercase();
    names.position(|own| own.as_ref().is_some_and(|own| own.to_lowercase() == name))
}
