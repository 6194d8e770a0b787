//! A machine is a prop with behaviours. Each behaviour reads its own keys and keeps its own part of the state, so any
//! of them can be combined.

mod cart;
mod counterweight;
mod fields;
mod hazards;
mod motion;
mod pickups;
mod sentry;
mod surfaces;
mod switches;

use rapier3d::prelude::{ColliderHandle, RigidBodyHandle};

pub use self::cart::CART_MASS;
pub use self::fields::depth_of_water;
pub use self::sentry::Shot;
pub use self::switches::Wiring;
use super::physics::placement;
use super::{GRAVITY, State, Tick, frame};
use crate::level::{Prop, Solid};
use crate::math::{self, Placement, UP, Vec3};

/// How many people a load weighs as, for each hand that it needs.
pub const PEOPLE_PER_HAND: f32 = 4.0;

#[derive(Clone)]
pub struct Machine {
    /// `None` if it is not solid.
    pub handles: Option<(RigidBodyHandle, ColliderHandle)>,
    start: Placement,
    half: Vec3,
    pub shown: frame::Prop,
    /// Its wires let it run.
    powered: bool,
    /// Someone or something was on it during the last tick.
    pub touched: bool,
    /// The velocity of its conveyor's surface.
    pub belt: Vec3,
    switch: switches::Switch,
    motion: motion::Motion,
    sinking: counterweight::Sinking,
    aim: sentry::Aim,
    /// Ticks since it was first trodden on, until it can be picked up again, and since it was last put back.
    worn_ticks: u32,
    taken_ticks: u32,
    loose_ticks: u32,
}

impl Machine {
    pub fn new(handles: Option<(RigidBodyHandle, ColliderHandle)>, solid: &Solid) -> Self {
        Self {
            handles,
            start: solid.start,
            half: solid.size / 2.0,
            shown: frame::Prop { place: solid.start, ..Default::default() },
            powered: false,
            touched: false,
            belt: Vec3::zeros(),
            switch: Default::default(),
            motion: Default::default(),
            sinking: Default::default(),
            aim: Default::default(),
            worn_ticks: 0,
            taken_ticks: 0,
            loose_ticks: 0,
        }
    }

    pub fn body(&self) -> Option<RigidBodyHandle> {
        self.handles.map(|(body, _)| body)
    }

    /// For the digest.
    pub fn summary(&self) -> [f32; 7] {
        let frame::Prop { place, on, gone, charge } = self.shown;
        [place.at.x, place.at.y, place.at.z, place.rotation.j, on.into(), gone.into(), charge.into()]
    }

    /// The way that its own -z points.
    fn forward(&self) -> Vec3 {
        self.shown.place.rotation * -Vec3::z()
    }

    /// Whether a point is in its box, grown by `margin`.
    fn holds(&self, point: Vec3, margin: Vec3) -> bool {
        let (offset, reach) = (point - self.shown.place.at, self.half + margin);
        offset.norm_squared() < reach.norm_squared() && (self.shown.place.rotation.inverse() * offset).abs() < reach
    }

    /// Whether something whose underside is at `foot` stands on it, or in it if it is not solid.
    fn bears(&self, foot: Vec3) -> bool {
        self.holds(foot, Vec3::new(0.1, 0.15, 0.1))
    }

    fn set_charge(&mut self, share: f32) {
        self.shown.charge = (share.clamp(0.0, 1.0) * f32::from(u8::MAX)) as u8;
    }
}

/// It moves or drops what lies on it, which must therefore never sleep.
pub fn carries(prop: &Prop) -> bool {
    prop.is_driven() || prop.conveys.is_some() || prop.hangs.is_some() || prop.crumbles.is_some()
}

/// Nobody should be put down on it.
pub fn is_treacherous(prop: &Prop) -> bool {
    prop.crumbles.is_some() || prop.launches.is_some() || prop.knocks.is_some() || prop.cart.is_some()
}

/// What stands on a machine, in people. A load counts where its centre is.
fn weight_on(state: &State, index: usize) -> f32 {
    let machine = &state.machines[index];
    let people = state.people.iter().filter(|person| person.support.is_some() && machine.bears(person.feet));
    let loads = state.loads.iter().filter(|load| load.machine != Some(index) && machine.bears(load.foot()));
    people.count() as f32 + loads.map(|load| load.weight()).sum::<f32>()
}

/// Runs every machine for a tick, before the physics.
pub fn run(state: &mut State, tick: &mut Tick) {
    state.people.iter_mut().for_each(|person| person.wind = Vec3::zeros());
    for index in 0..state.machines.len() {
        let prop = tick.stage.prop(index);
        switches::run(state, tick, index, prop);
        motion::run(state, index, prop);
        counterweight::run(state, tick, index, prop);
        surfaces::run(state, tick, index, prop);
        fields::run(state, index, prop);
        hazards::run(state, tick, index, prop);
        sentry::run(state, tick, index, prop);
        cart::run(state, tick, index, prop);
        pickups::run(state, tick, index, prop);
        state.machines[index].touched = false;
    }
    sentry::fly(state, tick);
}

/// Reads where the physics left the machines that forces move.
pub fn observe(state: &mut State, tick: &Tick) {
    for index in 0..state.machines.len() {
        let machine = &mut state.machines[index];
        if let Some(body) = machine.body().map(|body| &state.physics.bodies[body]).filter(|body| body.is_dynamic()) {
            machine.shown.place = placement(body.position());
        }
        if tick.stage.prop(index).cart.is_some() {
            cart::seat_riders(state, index);
        }
    }
}

/// The velocity that takes something from one point to another, over an arc `height` above the higher.
fn lob(from: Vec3, to: Vec3, height: f32) -> Vec3 {
    let top = from.y.max(to.y) + height;
    let [rising, falling] = [from.y, to.y].map(|end| (2.0 * (top - end) / GRAVITY).sqrt());
    math::flat(to - from) / (rising + falling) + UP * GRAVITY * rising
}
