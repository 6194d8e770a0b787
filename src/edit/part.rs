//! What can be selected, and where it is.

use super::{Id, Kind};
use crate::level::{Level, Solid};
use crate::math::{Bounds, Placement, UP, Vec3};

/// Half the size of the room that the crew takes, and of a checkpoint's height.
const CREW: Vec3 = Vec3::new(1.6, 0.9, 0.7);
const CHECKPOINT_HEIGHT: f32 = 0.1;

/// An object, or one point of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub id: Id,
    /// The point's key, such as `moves.path.0`. It is empty for the whole.
    pub key: String,
}

impl From<Id> for Part {
    fn from(id: Id) -> Self {
        Self { id, key: String::new() }
    }
}

/// A box, which may be turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub place: Placement,
    pub half: Vec3,
}

impl From<Bounds> for Body {
    fn from(bounds: Bounds) -> Self {
        Self { place: Placement { at: bounds.centre(), ..Placement::default() }, half: bounds.size() / 2.0 }
    }
}

impl From<Solid<'_>> for Body {
    fn from(solid: Solid) -> Self {
        Self { place: solid.start, half: solid.size.abs() / 2.0 }
    }
}

impl Body {
    /// Bit 0 of a corner's place is set on the side of +x, bit 1 of +y, and bit 2 of +z.
    pub fn corners(&self) -> [Vec3; 8] {
        let signs = |bits: usize| Vec3::from_fn(|axis, _| if bits >> axis & 1 == 1 { 1.0 } else { -1.0 });
        std::array::from_fn(|bits| self.place.world_from_local(self.half.component_mul(&signs(bits))))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners())
    }
}

impl Part {
    pub const TARGET: &str = "target.at";

    pub fn point(id: Id, key: impl Into<String>) -> Self {
        Self { id, key: key.into() }
    }

    pub fn is_whole(&self) -> bool {
        self.key.is_empty()
    }

    /// `None` for a mere point, and for what is not in the level.
    pub fn body(&self, level: &Level) -> Option<Body> {
        let index = self.id.index;
        Some(match (self.id.kind, self.key.as_str()) {
            (Kind::Stone, Self::TARGET) => {
                let stone = level.stones.get(index)?;
                Body { place: level.goal(stone)?, ..level.stone_solid(stone).into() }
            }
            _ if !self.is_whole() => return None,
            (Kind::Ground, _) => level.blocks.get(index)?.bounds().into(),
            (Kind::Stone, _) => level.stone_solid(level.stones.get(index)?).into(),
            (Kind::Prop, _) => level.prop_solid(level.props.get(index)?).into(),
            (Kind::Zone, _) => level.camera.zone.get(index)?.bounds().into(),
            (Kind::Blocker, _) => level.camera.blocker.get(index)?.bounds().into(),
            (Kind::Shot, _) => level.camera.shot.get(index)?.bounds()?.into(),
            (Kind::Crew, _) => standing(level.crew.at, CREW),
            (Kind::Checkpoint, _) => {
                let checkpoint = level.checkpoints.get(index)?;
                standing(checkpoint.at, Vec3::new(checkpoint.radius, CHECKPOINT_HEIGHT, checkpoint.radius).abs())
            }
            (Kind::Order | Kind::Level | Kind::Camera, _) => return None,
        })
    }

    /// The points that go with it when it is moved. A stone leaves its target and its route where they are.
    pub fn carried(&self, level: &Level) -> Vec<(String, Vec3)> {
        let stays = |key: &str| ["target.", "route.", "launches.", "aim"].iter().any(|start| key.starts_with(start));
        let mut all = points(level, self.id);
        all.retain(|(key, _)| if self.is_whole() { !stays(key) } else { *key == self.key });
        all
    }

    pub fn bounds(&self, level: &Level) -> Option<Bounds> {
        let round_points = || Bounds::around(self.carried(level).into_iter().map(|(_, point)| point));
        Some(self.body(level).map_or_else(round_points, |body| body.bounds())).filter(|all| *all != Bounds::EMPTY)
    }

    pub fn exists(&self, level: &Level) -> bool {
        self.id.exists(level) && (self.is_whole() || !self.carried(level).is_empty())
    }
}

fn standing(at: Vec3, half: Vec3) -> Body {
    Body { place: Placement { at: at + UP * half.y, ..Placement::default() }, half }
}

/// Every point of an object, with its key.
pub fn points(level: &Level, id: Id) -> Vec<(String, Vec3)> {
    let mut all = Vec::new();
    if !id.exists(level) {
        return all;
    }
    let mut add = |key: &str, point: Option<Vec3>| all.extend(point.map(|point| (key.to_owned(), point)));
    let (index, camera) = (id.index, &level.camera);
    let corners = match id.kind {
        Kind::Ground => Some([level.blocks[index].from, level.blocks[index].to]),
        Kind::Zone => Some([camera.zone[index].from, camera.zone[index].to].map(Vec3::from)),
        Kind::Blocker => Some([camera.blocker[index].from, camera.blocker[index].to].map(Vec3::from)),
        Kind::Shot => camera.shot[index].from.zip(camera.shot[index].to).map(|(from, to)| [from.into(), to.into()]),
        _ => None,
    };
    add("from", corners.map(|[from, _]| from));
    add("to", corners.map(|[_, to]| to));
    match id.kind {
        Kind::Stone => {
            let stone = &level.stones[index];
            add("at", Some(stone.at));
            stone.route.iter().enumerate().for_each(|(i, &point)| add(&format!("route.{i}"), Some(point)));
            add(Part::TARGET, stone.target.map(|target| target.at));
        }
        Kind::Prop => {
            let prop = &level.props[index];
            add("at", Some(prop.at));
            let path = prop.moves.iter().flat_map(|moves| &moves.path);
            path.enumerate().for_each(|(i, &point)| add(&format!("moves.path.{i}"), Some(point)));
            add("launches.to", prop.launches.as_ref().and_then(|launches| launches.to));
        }
        Kind::Checkpoint => add("at", Some(level.checkpoints[index].at)),
        Kind::Crew => add("at", Some(level.crew.at)),
        Kind::Order => add("to", level.plan[index].to),
        Kind::Zone => add("aim", camera.zone[index].aim.map(Vec3::from)),
        Kind::Shot => {
            for (i, point) in camera.shot[index].points.iter().enumerate() {
                add(&format!("points.{i}.eye"), Some(point.eye.into()));
                add(&format!("points.{i}.look_at"), Some(point.look_at.into()));
            }
        }
        Kind::Ground | Kind::Blocker | Kind::Level | Kind::Camera => {}
    }
    all
}

/// Each point that is dragged by a dot of its own, since it is no part of a body.
pub fn dots(level: &Level) -> Vec<(Part, Vec3)> {
    let live = level.live_props().map(|(index, _)| Kind::Prop.at(index));
    let others = [Kind::Stone, Kind::Order, Kind::Zone, Kind::Shot].into_iter().flat_map(|kind| kind.ids(level));
    let of = |id: Id| {
        points(level, id).into_iter().filter_map(move |(key, point)| match key.as_str() {
            "to" if id.kind == Kind::Order => Some((id.into(), point)),
            "at" | "from" | "to" | Part::TARGET => None,
            _ => Some((Part { id, key }, point)),
        })
    };
    live.chain(others).flat_map(of).collect()
}

/// Each part that has a body.
pub fn bodies(level: &Level) -> impl Iterator<Item = (Part, Body)> {
    let wholes = Kind::LISTS.into_iter().chain([Kind::Crew]).flat_map(|kind| kind.ids(level)).map(Part::from);
    let targets = Kind::Stone.ids(level).map(|id| Part::point(id, Part::TARGET));
    wholes.chain(targets).filter_map(|part| part.body(level).map(|body| (part, body)))
}

pub fn bounds_of(level: &Level, parts: &[Part]) -> Option<Bounds> {
    parts.iter().filter_map(|part| part.bounds(level)).reduce(|all, own| all.union(&own))
}

/// The objects that some parts are of, each once, in the file's order.
pub fn owners(parts: &[Part]) -> Vec<Id> {
    let ids: std::collections::BTreeSet<_> = parts.iter().map(|part| part.id).collect();
    ids.into_iter().collect()
}
