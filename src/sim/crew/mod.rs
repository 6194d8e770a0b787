//! The people, and the groups that they are steered in.

mod formation;
mod grip;
mod hands;
mod legs;
mod places;
mod rescue;

use std::ops::Range;

use rapier3d::prelude::{ColliderHandle, RigidBodyHandle, SharedShape, Vector};

pub use self::grip::TAKE_HOLD;
pub use self::hands::HAND_FORCE;
pub use self::legs::{RUN_SPEED, TRACTION};
pub use self::rescue::{make_way_for, rescue, stand_near};
use super::support::Support;
use super::{Act, Event, State, Tick, frame, ticks};
use crate::level::Power;
use crate::math::{self, Vec3};

pub const PERSON_HEIGHT: f32 = 1.6;
pub const PERSON_RADIUS: f32 = 0.35;
pub const PERSON_MASS: f32 = 120.0;
/// Metres between people who stand together at ease.
pub const STANDING_ROOM: f32 = 0.95;
/// The body starts this far above the feet, so anything lower is stepped over.
const LEG_LENGTH: f32 = 0.35;
/// A knock of this many m/s or more dazes.
const HARD_HIT: f32 = 7.0;
const DAZE_TICKS: u32 = ticks(0.7);

/// A person's body, with its origin at the feet.
pub fn shape() -> SharedShape {
    let [low, high] = [LEG_LENGTH + PERSON_RADIUS, PERSON_HEIGHT - PERSON_RADIUS].map(|y| Vector::Y * y);
    SharedShape::capsule(low, high, PERSON_RADIUS)
}

#[derive(Clone)]
pub struct Member {
    pub body: RigidBodyHandle,
    collider: ColliderHandle,
    pub group: usize,
    /// As of the last step.
    pub feet: Vec3,
    pub heading: f32,
    pub act: Act,
    /// `None` in the air.
    pub support: Option<Support>,
    /// The wind on them this tick.
    pub wind: Vec3,
    /// The velocity that they were given before the last step. Its horizontal part is their own, `knock` and `carried`.
    velocity: Vec3,
    knock: Vec3,
    /// What moving ground and wind add.
    carried: Vec3,
    /// Their own velocity as they would like it this tick.
    wish: Vec3,
    /// The nearest load, if one is close.
    near: Option<grip::Near>,
    /// Their place at a load, if their group has hold of one.
    place: Option<places::Place>,
    flight: legs::Flight,
    dazed_ticks: u32,
    squeezed_ticks: u32,
    wedged_ticks: u32,
    lost_ticks: u32,
}

#[derive(Clone)]
pub struct Group {
    pub members: Range<usize>,
    /// The machine that they ride.
    pub cart: Option<usize>,
    /// Ticks left of each power.
    pub power_ticks: [u32; Power::ALL.len()],
    grip: Option<grip::Grip>,
    /// Ticks left of a slide, and of the rest after it.
    slide_ticks: u32,
}

impl Member {
    pub fn new((body, collider): (RigidBodyHandle, ColliderHandle), group: usize, feet: Vec3, heading: f32) -> Self {
        Self {
            body,
            collider,
            group,
            feet,
            heading,
            act: Act::Idle,
            support: None,
            wind: Vec3::zeros(),
            velocity: Vec3::zeros(),
            knock: Vec3::zeros(),
            carried: Vec3::zeros(),
            wish: Vec3::zeros(),
            near: None,
            place: None,
            flight: legs::Flight::from(feet.y),
            dazed_ticks: 0,
            squeezed_ticks: 0,
            wedged_ticks: 0,
            lost_ticks: 0,
        }
    }

    pub fn describe(&self, state: &State) -> frame::Person {
        let powers = state.groups[self.group].powers();
        frame::Person { feet: self.feet, heading: self.heading, group: self.group as u8, act: self.act, powers }
    }

    /// They are on the course, and not in a cart.
    pub fn is_afoot(&self) -> bool {
        self.lost_ticks == 0 && self.act != Act::Ride
    }

    /// Their hands are on a load, or on the back of someone whose are.
    fn is_at_work(&self) -> bool {
        self.place.is_some_and(|place| place.taken)
    }

    /// They answer the controls.
    fn is_able(&self) -> bool {
        self.is_afoot() && self.dazed_ticks == 0 && !self.flight.thrown
    }

    pub fn ride(&mut self) {
        *self = Self { act: Act::Ride, ..Self::new((self.body, self.collider), self.group, self.feet, self.heading) };
    }

    /// Sends them flying at just this velocity, with no say in it until they land.
    pub fn launch(&mut self, velocity: Vec3) {
        (self.knock, self.carried) = (Vec3::zeros(), Vec3::zeros());
        self.flight.throw(velocity, true);
        self.support = None;
    }
}

impl Group {
    pub fn new(members: Range<usize>) -> Self {
        Self { members, cart: None, power_ticks: [0; Power::ALL.len()], grip: None, slide_ticks: 0 }
    }

    pub fn has(&self, power: Power) -> bool {
        self.power_ticks[power as usize] > 0
    }

    pub fn powers(&self) -> u8 {
        Power::ALL.into_iter().filter(|&power| self.has(power)).map(Power::bit).sum()
    }

    pub fn let_go_of(&mut self, load: usize) {
        self.grip.take_if(|grip| grip.load == load);
    }
}

/// Throws a person back. The horizontal part is a velocity of its own, which fades and is added to theirs.
pub fn knock(state: &mut State, tick: &mut Tick, index: usize, velocity: Vec3) {
    let person = &mut state.people[index];
    // One blow at a time: a swinging log touches its victim for many ticks.
    if !person.is_afoot() || person.knock.norm() > math::flat(velocity).norm() / 2.0 {
        return;
    }
    person.flight.throw(math::flat(velocity) - person.knock + math::UP * velocity.y, false);
    (person.knock, person.support) = (math::flat(velocity), None);
    if person.knock.norm() >= HARD_HIT {
        person.dazed_ticks = DAZE_TICKS;
    }
    tick.events.push(Event::Knocked { person: index as u8 });
}

/// Turns this tick's input into forces on people and on what they hold.
pub fn drive(state: &mut State, tick: &mut Tick) {
    grip::update(state, tick);
    state.groups.iter_mut().zip(&tick.pressed.groups).for_each(|(group, pressed)| legs::keep_time(group, pressed));
    places::share_out(state);
    hands::push(state, tick);
    formation::wish(state, tick);
    for index in 0..state.people.len() {
        legs::carry(state, tick, index);
    }
}
