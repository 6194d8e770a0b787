//! How the objects of a level are referred to.

use std::fmt;

use crate::level::{Level, Named};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Ground,
    Stone,
    Prop,
    Checkpoint,
    Order,
    Zone,
    Blocker,
    Shot,
    /// The keys at the top of the file. There is one of this kind, and of each after it.
    Level,
    Crew,
    Camera,
}

impl Kind {
    pub const LISTS: [Self; 8] =
        [Self::Ground, Self::Stone, Self::Prop, Self::Checkpoint, Self::Order, Self::Zone, Self::Blocker, Self::Shot];

    /// The dotted path of its list or table in the file.
    pub fn path(self) -> &'static str {
        match self {
            Self::Ground => "ground",
            Self::Stone => "stone",
            Self::Prop => "prop",
            Self::Checkpoint => "checkpoint",
            Self::Order => "plan",
            Self::Zone => "camera.zone",
            Self::Blocker => "camera.blocker",
            Self::Shot => "camera.shot",
            Self::Level => "",
            Self::Crew => "crew",
            Self::Camera => "camera",
        }
    }

    pub fn is_list(self) -> bool {
        self < Self::Level
    }

    pub fn count(self, level: &Level) -> usize {
        match self {
            Self::Ground => level.blocks.len(),
            Self::Stone => level.stones.len(),
            Self::Prop => level.props.len(),
            Self::Checkpoint => level.checkpoints.len(),
            Self::Order => level.plan.len(),
            Self::Zone => level.camera.zone.len(),
            Self::Blocker => level.camera.blocker.len(),
            Self::Shot => level.camera.shot.len(),
            Self::Level | Self::Crew | Self::Camera => 1,
        }
    }

    pub const fn at(self, index: usize) -> Id {
        Id { kind: self, index }
    }

    pub fn ids(self, level: &Level) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (0..self.count(level)).map(move |index| self.at(index))
    }
}

/// An object, by its place in its list. Removing an earlier one changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub kind: Kind,
    pub index: usize,
}

impl Id {
    pub const LEVEL: Self = Kind::Level.at(0);
    pub const CREW: Self = Kind::Crew.at(0);
    pub const CAMERA: Self = Kind::Camera.at(0);

    /// Splits a problem's path, such as `stone.0.target`, into its object and the key within that.
    pub fn of_path(path: &str) -> (Self, &str) {
        let under = |kind: Kind| path.strip_prefix(kind.path())?.strip_prefix('.');
        let listed = Kind::LISTS.into_iter().find_map(|kind| {
            let rest = under(kind)?;
            let (index, key) = rest.split_once('.').unwrap_or((rest, ""));
            Some((kind.at(index.parse().ok()?), key))
        });
        let single = || [Self::CREW, Self::CAMERA].into_iter().find_map(|id| Some((id, under(id.kind)?)));
        listed.or_else(single).unwrap_or((Self::LEVEL, path))
    }

    pub fn exists(self, level: &Level) -> bool {
        self.index < self.kind.count(level)
    }

    /// What wires and orders call it.
    pub fn name(self, level: &Level) -> Option<&str> {
        match self.kind {
            Kind::Stone => level.stones.get(self.index)?.name.as_deref(),
            Kind::Prop => level.props.get(self.index)?.name.as_deref(),
            _ => None,
        }
    }
}

impl From<Named> for Id {
    fn from(named: Named) -> Self {
        match named {
            Named::Stone(index) => Kind::Stone.at(index),
            Named::Prop(index) => Kind::Prop.at(index),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.kind.is_list() {
            true => write!(f, "{:?} {}", self.kind, self.index + 1),
            false => write!(f, "{:?}", self.kind),
        }
    }
}
