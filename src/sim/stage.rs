//! What never changes during a run, and so is shared by a world and all its clones.

use std::sync::Arc;

use rapier3d::prelude::Collider;

use super::machine::Wiring;
use super::{Judge, Setup};
use crate::ground::Ground;
use crate::level::{self, Level, Material};
use crate::math::Vec3;

pub struct Stage {
    pub level: Arc<Level>,
    pub ground: Arc<Ground>,
    pub setup: Setup,
    /// One for each stone, if it has a target.
    pub judges: Vec<Option<Judge>>,
    /// One for each machine.
    pub wiring: Vec<Wiring>,
    /// One for each collider, whose `user_data` is its place here.
    pub tags: Vec<Tag>,
    /// The machines that are water.
    pub pools: Vec<usize>,
    /// Below this height nothing is on the course.
    pub abyss: f32,
}

/// What a collider is.
#[derive(Clone, Copy, Default)]
pub struct Tag {
    /// `None` for the ground, which has many, and for people.
    pub material: Option<Material>,
    pub machine: Option<usize>,
    /// Half the size of a load that slides on a flat underside.
    pub slider: Option<Vec3>,
    pub person: bool,
}

impl Stage {
    pub fn tag(&self, collider: &Collider) -> &Tag {
        &self.tags[collider.user_data as usize]
    }

    /// The prop that a machine is.
    pub fn prop(&self, machine: usize) -> &level::Prop {
        &self.level.props[self.wiring[machine].prop]
    }
}
