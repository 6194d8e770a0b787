//! Makes a world's first state from a level and a setup.

use std::sync::Arc;

use rapier3d::prelude::*;

use super::crew::{self, Group, Member};
use super::load::{self, Load};
use super::machine::{self, Machine, Wiring};
use super::physics::{Physics, pose};
use super::stage::{Stage, Tag};
use super::stones::Stones;
use super::{DT, GRAVITY, Judge, Setup, State, spots};
use crate::ground::{Ground, mass_of, shape_of};
use crate::level::{self, Level, Material, Solid, limits};
use crate::math::{self, UP, Vec3};

/// Slows a see-saw or a roller. Per second.
const HINGE_DRAG: f32 = 1.5;

pub fn world(level: Arc<Level>, ground: Arc<Ground>, setup: &Setup) -> (Stage, State) {
    let mut physics = Physics(PhysicsWorld::new());
    physics.gravity = Vector::NEG_Y * GRAVITY;
    physics.integration_parameters.dt = DT;
    let lowest_prop = level.props.iter().filter(|prop| prop.is_solid()).map(|prop| prop.at.y);
    let mut stage = Stage {
        judges: level.stones.iter().map(|stone| Judge::new(&level, stone)).collect(),
        wiring: Wiring::all(&level),
        tags: Vec::new(),
        pools: level.live_props().enumerate().filter_map(|(i, (_, prop))| prop.water.as_ref().map(|_| i)).collect(),
        abyss: lowest_prop.fold(ground.bounds().min.y, f32::min) - 2.0,
        setup: setup.clone(),
        level: level.clone(),
        ground: ground.clone(),
    };
    let mut state = State {
        physics,
        clock: 0,
        people: Vec::new(),
        groups: Vec::new(),
        loads: Vec::new(),
        stones: Stones::new(&level),
        machines: Vec::new(),
        shots: Vec::new(),
    };
    let nudge = Vec3::new(setup.nudge_cm[0].into(), 0.0, setup.nudge_cm[1].into()) / 100.0;
    let mut builder = Builder { stage: &mut stage, state: &mut state, level: &level, nudge };
    if let Some(shape) = ground.collider() {
        builder.add(RigidBodyBuilder::fixed(), ColliderBuilder::new(shape.clone()).friction(1.0), Tag::default());
    }
    level.stones.iter().for_each(|stone| builder.stone(stone));
    level.props.iter().for_each(|prop| builder.prop(prop));
    // The search for places to stand reads the broad phase, which is empty until a step has run. `detect_collisions`
    // would fill it too, but it takes the news of the bodies without waking them.
    builder.state.physics.step();
    builder.crew();
    (stage, state)
}

fn weighed(collider: ColliderBuilder, mass: f32) -> ColliderBuilder {
    let properties = mass_of(&collider.shape, mass);
    collider.mass_properties(properties)
}

struct Builder<'a> {
    stage: &'a mut Stage,
    state: &'a mut State,
    level: &'a Level,
    nudge: Vec3,
}

impl Builder<'_> {
    /// Of two frictions the lesser holds. The ground's is high, so that a load's own can follow the surface under it.
    fn add(
        &mut self,
        body: RigidBodyBuilder,
        collider: ColliderBuilder,
        tag: Tag,
    ) -> (RigidBodyHandle, ColliderHandle) {
        let collider =
            collider.friction_combine_rule(CoefficientCombineRule::Min).user_data(self.stage.tags.len() as u128);
        self.stage.tags.push(tag);
        self.state.physics.insert(body, collider)
    }

    fn stone(&mut self, stone: &level::Stone) {
        let mut solid = self.level.stone_solid(stone);
        solid.start.at += self.nudge;
        let mass = load::stone_mass(stone.hands) / if self.stage.setup.lighter_stones { 2.0 } else { 1.0 };
        self.load(&solid, stone.hands.into(), mass, Tag { material: Some(Material::Rock), ..Tag::default() });
    }

    fn load(&mut self, solid: &Solid, hands: f32, mass: f32, tag: Tag) -> (RigidBodyHandle, ColliderHandle) {
        let body = RigidBodyBuilder::dynamic().pose(pose(&solid.start));
        let collider =
            weighed(ColliderBuilder::new(shape_of(solid)), mass).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let tag = Tag { slider: (!solid.form.rolls()).then_some(solid.size / 2.0), ..tag };
        let handles = self.add(body, collider, tag);
        let friction = load::friction(&self.stage.setup, Material::default().friction());
        self.state.physics.colliders[handles.1].set_friction(friction);
        self.state.loads.push(Load::new(handles, solid, hands, tag.machine));
        handles
    }

    fn prop(&mut self, prop: &level::Prop) {
        let solid = self.level.prop_solid(prop);
        let tag = Tag {
            material: Some(prop.material),
            machine: prop.is_live().then_some(self.state.machines.len()),
            ..Tag::default()
        };
        let handles = match &prop.loose {
            Some(loose) => Some(self.load(&solid, loose.hands, load::prop_mass(loose.hands), tag)),
            None => prop.is_solid().then(|| self.fixture(prop, &solid, tag)),
        };
        if prop.is_live() {
            self.state.machines.push(Machine::new(handles, &solid));
        }
    }

    /// A solid prop that people cannot take hold of.
    fn fixture(&mut self, prop: &level::Prop, solid: &Solid, mut tag: Tag) -> (RigidBodyHandle, ColliderHandle) {
        let mut collider = ColliderBuilder::new(shape_of(solid)).friction(1.0);
        if prop.conveys.is_some() || prop.cart.is_some() {
            collider = collider.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        }
        let body = if let Some(hinged) = &prop.hinged {
            collider = weighed(collider, load::prop_mass(hinged.hands));
            RigidBodyBuilder::dynamic().angular_damping(HINGE_DRAG)
        } else if prop.cart.is_some() {
            tag.slider = Some(solid.size / 2.0);
            collider = weighed(collider, machine::CART_MASS).friction(0.0);
            RigidBodyBuilder::dynamic()
        } else if prop.is_driven() || prop.hangs.is_some() {
            RigidBodyBuilder::kinematic_position_based()
        } else {
            RigidBodyBuilder::fixed()
        };
        let handles = self.add(body.pose(pose(&solid.start)), collider, tag);
        if let Some(hinged) = &prop.hinged {
            let level = solid.standing(prop.at, prop.turn);
            let axle = self.state.physics.insert_body(RigidBodyBuilder::fixed().pose(pose(&level)));
            let mut joint = RevoluteJointBuilder::new(Vector::X);
            if let Some(limit) = hinged.limit {
                joint = joint.limits([-limit, limit].map(f32::to_radians));
            }
            self.state.physics.insert_impulse_joint(axle, handles.0, joint);
        }
        handles
    }

    /// The groups stand side by side, facing the first stone, the first on the left as the camera sees them.
    fn crew(&mut self) {
        let sizes = group_sizes(self.level, &self.stage.setup);
        let stone = self.state.stones.active;
        let goal = self.level.stones[stone].target.map_or(self.level.crew.at, |target| target.at);
        let ahead = math::flat_unit(goal - self.level.stones[stone].at).unwrap_or(-Vec3::z());
        let right = ahead.cross(&UP);
        let widths: Vec<_> = sizes.iter().map(|&size| size.min(2) as f32 * crew::STANDING_ROOM).collect();
        let mut left = -widths.iter().sum::<f32>() / 2.0;
        for (group, (size, width)) in sizes.into_iter().zip(widths).enumerate() {
            let first = self.state.people.len();
            for member in 0..size {
                let [across, back] = [(member % 2) as f32 + 0.5, (member / 2) as f32].map(|n| n * crew::STANDING_ROOM);
                let wanted = self.level.crew.at + self.nudge + right * (left + across) - ahead * back;
                let feet = spots::for_person(self.state, self.stage, wanted).unwrap_or(wanted);
                // People carry themselves on their legs and fall by their own rule, so Rapier adds no gravity.
                let body = RigidBodyBuilder::dynamic().lock_rotations().gravity_scale(0.0).can_sleep(false);
                let collider = ColliderBuilder::new(crew::shape()).mass(crew::PERSON_MASS).friction(0.0);
                let handles = self.add(body.translation(feet.into()), collider, Tag { person: true, ..Tag::default() });
                self.state.people.push(Member::new(handles, group, feet, math::heading(ahead)));
            }
            self.state.groups.push(Group::new(first..first + size));
            left += width;
        }
    }
}

fn group_sizes(level: &Level, setup: &Setup) -> Vec<usize> {
    let mut room = limits::PEOPLE;
    let wanted = if setup.groups.iter().any(|&size| size > 0) { &setup.groups } else { &level.crew.groups };
    let sizes = wanted.iter().map(|&size| {
        let size = usize::from(size).min(room);
        room -= size;
        size
    });
    sizes.filter(|&size| size > 0).take(limits::GROUPS).collect()
}
