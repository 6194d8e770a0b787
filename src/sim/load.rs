//! A load is what people can take hold of: a stone or a loose prop.

use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

use super::crew::HAND_FORCE;
use super::physics::{Body, placement};
use super::stage::Stage;
use super::{DT, Event, GRAVITY, Setup, State, Tick, machine, spots, support, ticks};
use crate::level::{Form, Material, Solid, limits};
use crate::math::{self, Placement, UP, Vec3};

/// A change of velocity within one tick, in m/s, that is heard.
const THUD: f32 = 1.2;
/// How far it must have dropped before anyone asks whether it is off the course.
const LONG_DROP: f32 = 2.0;
/// A load must have nothing under it for this long. As it lands, the ray that feels for a floor starts inside that floor.
const DOOMED_TICKS: u32 = 4;
/// A stone that rolls is slowed as if by this share of the friction that it would slide on. A boulder feels less.
pub const ROLLING_SHARE: f32 = 0.55;
const BOULDER_SHARE: f32 = 0.15;
/// How long it is gone.
pub const LOST_TICKS: u32 = ticks(1.0);

#[derive(Clone)]
pub struct Load {
    pub body: RigidBodyHandle,
    pub collider: ColliderHandle,
    /// The machine that it also is, if it is a prop.
    pub machine: Option<usize>,
    pub form: Form,
    pub half: Vec3,
    pub radius: f32,
    pub hands_needed: f32,
    /// Where it returns to.
    pub home: Placement,
    /// As of the last step.
    pub place: Placement,
    pub velocity: Vec3,
    pub on: Material,
    pub hands: u8,
    /// Ticks for which it has been off the course.
    pub lost: u32,
    /// Its height when it last touched something underneath.
    rested_at: f32,
    doomed_ticks: u32,
}

/// Friction takes 0.6 of a hand less than `hands`: one hand fewer cannot shift it, and these few speed it up slowly.
pub fn stone_mass(hands: u8) -> f32 {
    mass_held_by(f32::from(hands) - 0.6)
}

pub fn prop_mass(hands: f32) -> f32 {
    mass_held_by((hands - 0.6).max(hands * 0.4))
}

fn mass_held_by(hands: f32) -> f32 {
    hands * HAND_FORCE / (Material::default().friction() * GRAVITY)
}

pub fn friction(setup: &Setup, coefficient: f32) -> f32 {
    coefficient * (1.0 + f32::from(setup.friction_percent.max(-100)) / 100.0)
}

impl Load {
    pub fn new(handles: (RigidBodyHandle, ColliderHandle), solid: &Solid, hands: f32, machine: Option<usize>) -> Self {
        Self {
            body: handles.0,
            collider: handles.1,
            machine,
            form: solid.form,
            half: solid.size / 2.0,
            radius: solid.radius(),
            hands_needed: hands,
            home: solid.start,
            place: solid.start,
            velocity: Vec3::zeros(),
            on: Material::default(),
            hands: 0,
            lost: 0,
            doomed_ticks: 0,
            rested_at: solid.start.at.y,
        }
    }

    /// How far it reaches from its centre along a unit vector.
    pub fn extent(&self, way: Vec3) -> f32 {
        self.form.extent(self.half, self.place.rotation.inverse() * way)
    }

    /// The point under its centre that is level with its lowest.
    pub fn foot(&self) -> Vec3 {
        self.place.at - UP * self.extent(UP)
    }

    /// Whether a point is within `margin` of its box.
    pub fn holds(&self, point: Vec3, margin: f32) -> bool {
        self.place.local_from_world(point).abs() < self.half.add_scalar(margin)
    }

    /// In people, as plates and counterweights reckon it.
    pub fn weight(&self) -> f32 {
        machine::PEOPLE_PER_HAND * self.hands_needed
    }
}

/// Reads what the step did to each load, and readies it for the next.
pub fn observe(state: &mut State, tick: &mut Tick) {
    for index in 0..state.loads.len() {
        let load = &mut state.loads[index];
        let body = &mut state.physics.bodies[load.body];
        body.reset_forces(false);
        body.reset_torques(false);
        if body.is_sleeping() || !body.is_dynamic() || !body.is_enabled() {
            load.velocity = Vec3::zeros();
            continue;
        }
        let change = (body.velocity() - load.velocity).norm();
        (load.place, load.velocity) = (placement(body.position()), body.velocity());
        if change > THUD {
            tick.events.push(Event::Thud { at: load.foot(), speed: change, mass: body.mass() });
        }
        feel_surface(state, tick.stage, index);
        watch_for_loss(state, tick, index);
    }
}

/// Gives a load the mean friction of what it lies on, so that it crosses from one surface to another by degrees.
fn feel_surface(state: &mut State, stage: &Stage, index: usize) {
    const CORNERS: [[f32; 2]; 4] = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]];
    let (load, physics) = (&mut state.loads[index], &mut state.physics);
    let (mut total, mut count, mut carried) = (0.0, 0.0, false);
    load.on = Material::Air;
    let mut on_ground = false;
    for (other, _) in physics.touching(load.collider).filter(|(_, push)| push.y > 0.5) {
        let tag = stage.tag(&physics.colliders[other]);
        on_ground |= tag.material.is_none() && !tag.person;
        if let Some(material) = tag.material {
            (load.on, total, count) = (material, total + material.friction(), count + 1.0);
        }
        if let Some(machine) = tag.machine {
            state.machines[machine].touched = true;
            carried |= machine::carries(stage.prop(machine));
        }
    }
    if on_ground {
        let lowest = load.foot().y;
        for [x, z] in CORNERS {
            let under = load.place.world_from_local(load.half.component_mul(&Vec3::new(x, 0.0, z)));
            if let Some(floor) = stage.ground.floor(under).filter(|floor| floor.height > lowest - 0.3) {
                (load.on, total, count) = (floor.material, total + floor.material.friction(), count + 1.0);
            }
        }
    }
    if on_ground || count > 0.0 {
        load.rested_at = load.place.at.y;
    }
    let collider = &mut physics.colliders[load.collider];
    if count > 0.0 {
        collider.set_friction(friction(&stage.setup, total / count));
    }
    if count > 0.0 && load.form.rolls() {
        // Friction then passes the loss of spin on to the whole mass: 3 times that of a drum's turning, 3.5 of a ball's.
        let (share, whole) =
            (load.machine.map_or(ROLLING_SHARE, |_| BOULDER_SHARE), if load.form == Form::Ball { 3.5 } else { 3.0 });
        let loss = collider.friction() * share * GRAVITY * whole / load.half.y * DT;
        let body = &mut physics.bodies[load.body];
        // A ball touches at one point, where nothing else would ever stop it spinning like a top.
        let top = if load.form == Form::Ball { UP * body.spin().y.clamp(-loss, loss) } else { Vec3::zeros() };
        body.set_angvel((body.spin() - math::capped(math::flat(body.spin()), loss) - top).into(), false);
    }
    if carried {
        physics.bodies[load.body].wake_up(true);
    }
}

fn watch_for_loss(state: &mut State, tick: &mut Tick, index: usize) {
    let (load, stage) = (&state.loads[index], tick.stage);
    let dropped = load.place.at.y < load.rested_at - LONG_DROP;
    let sunk = load.machine.is_none() && machine::depth_of_water(state, stage, load.place.at) > 0.0;
    let doomed = dropped && support::is_doomed(&state.physics, stage, load.foot() - UP * 0.4, load.velocity);
    if sunk && load.lost == 0 {
        tick.events.push(Event::Splash { at: load.place.at });
    }
    let doomed_ticks = if doomed { load.doomed_ticks + 1 } else { 0 };
    let lost = sunk
        || doomed_ticks >= DOOMED_TICKS
        || load.lost > 0
        || !(stage.abyss..=limits::NUMBER).contains(&load.place.at.y);
    state.loads[index].lost += u32::from(lost);
    state.loads[index].doomed_ticks = doomed_ticks;
}

/// Puts a load back at its home, or beside it if that is taken.
pub fn send_home(state: &mut State, stage: &Stage, index: usize) {
    let place = spots::for_load(state, stage, &state.loads[index], state.loads[index].home);
    let load = &mut state.loads[index];
    state.physics.bodies[load.body].teleport(&place);
    (load.place, load.velocity, load.lost, load.rested_at) = (place, Vec3::zeros(), 0, place.at.y);
    state.groups.iter_mut().for_each(|group| group.let_go_of(index));
}
