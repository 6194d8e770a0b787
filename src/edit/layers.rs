//! Layers: which objects are drawn, ghosted and selectable. Only an object's `layer` is in the file.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Document, Id, Kind, Refusal};
use crate::level::{Level, Solid, limits};

/// A layer by its name. `None` is the base layer, of all that names no other.
pub type Layer = Option<String>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layers {
    /// New objects go on this one.
    pub current: Layer,
    /// The other layers are ghosted, and cannot be selected.
    pub focused: bool,
    pub hidden: BTreeSet<Layer>,
    pub locked: BTreeSet<Layer>,
}

/// `None` for a kind that is on no layer.
fn layer_of(level: &Level, id: Id) -> Option<&Layer> {
    match id.kind {
        Kind::Ground => Some(&level.blocks.get(id.index)?.layer),
        Kind::Stone => Some(&level.stones.get(id.index)?.layer),
        Kind::Prop => Some(&level.props.get(id.index)?.layer),
        Kind::Checkpoint => Some(&level.checkpoints.get(id.index)?.layer),
        _ => None,
    }
}

impl Layers {
    /// Each layer with its objects, the base first. The current one is there even while it is empty.
    pub fn all(&self, level: &Level) -> Vec<(Layer, Vec<Id>)> {
        let mut all = std::collections::BTreeMap::from([(&None, Vec::new()), (&self.current, Vec::new())]);
        for id in Kind::LISTS.into_iter().flat_map(|kind| kind.ids(level)) {
            layer_of(level, id).into_iter().for_each(|layer| all.entry(layer).or_default().push(id));
        }
        all.into_iter().map(|(layer, ids)| (layer.clone(), ids)).collect()
    }

    fn is_solid(&self, layer: &Layer) -> bool {
        !self.hidden.contains(layer) && (!self.focused || *layer == self.current)
    }

    pub fn shows(&self, level: &Level, id: Id) -> bool {
        layer_of(level, id).is_none_or(|layer| self.is_solid(layer))
    }

    pub fn allows(&self, level: &Level, id: Id) -> bool {
        layer_of(level, id).is_none_or(|layer| self.is_solid(layer) && !self.locked.contains(layer))
    }

    /// Refuses while new objects would go where they cannot be seen or changed.
    pub fn writable(&self) -> Result<Layer, Refusal> {
        match self.hidden.contains(&self.current) || self.locked.contains(&self.current) {
            true => Err(Refusal("The current layer is hidden or locked. Choose another under Layers.".to_owned())),
            false => Ok(self.current.clone()),
        }
    }

    /// The level as it is drawn, and what is drawn as ghosts.
    pub fn split(&self, level: &Arc<Level>) -> (Arc<Level>, Option<Level>) {
        let is_whole = self.hidden.is_empty() && !self.focused;
        let all_drawable = level.props.iter().all(|prop| is_drawable(&level.prop_unplaced(prop)))
            && level.stones.iter().all(|stone| is_drawable(&level.stone_solid(stone)));
        let solid =
            if is_whole && all_drawable { level.clone() } else { only(level, |layer| self.is_solid(layer)).into() };
        (solid, self.focused.then(|| only(level, |layer| !self.is_solid(layer) && !self.hidden.contains(layer))))
    }
}

/// A size that is out of range is a problem in the list, and has no picture.
fn is_drawable(solid: &Solid) -> bool {
    solid.size.min() >= 0.0 && (f32::EPSILON..=limits::NUMBER).contains(&solid.size.max())
}

fn only(level: &Level, wanted: impl Fn(&Layer) -> bool) -> Level {
    let mut kept = level.clone();
    kept.blocks.retain(|block| wanted(&block.layer));
    kept.stones.retain(|stone| wanted(&stone.layer) && is_drawable(&level.stone_solid(stone)));
    kept.props.retain(|prop| wanted(&prop.layer) && is_drawable(&level.prop_unplaced(prop)));
    kept.checkpoints.retain(|checkpoint| wanted(&checkpoint.layer));
    kept
}

impl Document {
    pub fn move_to_layer(&mut self, ids: &[Id], layer: Option<&str>) -> Result<(), Refusal> {
        ids.iter().try_for_each(|&id| match (layer_of(self.level(), id), layer) {
            (None, _) => Ok(()),
            (_, Some(name)) => self.set(id, "layer", name),
            (_, None) => self.unset(id, "layer"),
        })
    }
}
