//! The crew: which posture each person is in, eased from one to the next, and what they wear.

mod figure;
mod hat;
mod posture;

use std::f32::consts::TAU;

pub(super) use self::figure::Figure;
pub use self::hat::{Hat, Hats};
pub(super) use self::posture::Posture;
use super::judging::Mood;
use super::kit::{self, placed};
use super::land::Site;
use super::moment::Moment;
use super::props::power_model;
use super::theme::{GOLD, GROUP_COLOURS};
use crate::level::Power;
use crate::math::{self, Mat4, UP, Vec3};
use crate::model::Colour;
use crate::scene::{Finish, Item};
use crate::sim::{Act, DT, Event, PERSON_HEIGHT, Person};

/// Seconds from one posture to the next.
const EASE: f32 = 0.13;
/// Seconds that a landing's squash lasts.
const RECOVERY: f32 = 0.25;
const GHOST_OPACITY: f32 = 0.4;

#[derive(Clone, Copy)]
struct Gesture {
    act: Act,
    /// When the act began, and the posture then.
    since: f32,
    from: Posture,
    landed: f32,
}

impl Gesture {
    fn settled(act: Act) -> Self {
        Self { act, since: f32::MIN, from: Posture::default(), landed: f32::MIN }
    }

    fn posture(&self, index: usize, time: f32, climb: f32) -> Posture {
        let goal = Posture::of(self.act, own_time(index, time), climb);
        let mut posture = self.from.blend(&goal, math::smoothstep(0.0, EASE, time - self.since));
        posture.squash += 0.3 * (1.0 - math::smoothstep(0.0, RECOVERY, time - self.landed));
        posture
    }
}

fn own_time(index: usize, time: f32) -> f32 {
    time + index as f32 * 3.71
}

#[derive(Default)]
pub(super) struct Crew(Vec<Gesture>);

impl Crew {
    pub fn observe(&mut self, tick: &Moment) {
        if self.0.len() != tick.after.people.len() {
            self.0 = tick.after.people.iter().map(|person| Gesture::settled(person.act)).collect();
        }
        let since = tick.time - DT;
        for (index, (gesture, (person, velocity))) in self.0.iter_mut().zip(tick.people()).enumerate() {
            if gesture.act != person.act {
                *gesture =
                    Gesture { act: person.act, since, from: gesture.posture(index, since, velocity.y), ..*gesture };
            }
            if tick
                .after
                .events
                .iter()
                .any(|e| matches!(e, Event::Landed { person, .. } if usize::from(*person) == index))
            {
                gesture.landed = since;
            }
        }
    }

    pub fn draw(&self, site: &Site, now: &Moment, mood: Option<Mood>, hats: Hats, out: &mut Vec<Item>) {
        for (index, (mut person, velocity)) in now.people().enumerate() {
            let known = self.0.get(index).copied().filter(|gesture| gesture.act == person.act);
            let mut posture = known.unwrap_or(Gesture::settled(person.act)).posture(index, now.time, velocity.y);
            if let Some(mood) = mood.filter(|_| person.act == Act::Cheer) {
                posture = mood.posture(&posture, own_time(index, now.time));
                person.heading += math::wrap(math::heading(mood.judge - person.feet) - person.heading) * mood.attention;
            }
            let torso = figure(&person, hats).draw(&posture, out);
            wear(&person, &torso, now.time, out);
            if matches!(person.act, Act::Jump | Act::Glide | Act::Flail) {
                landing_spot(site, person.feet, out);
            }
        }
    }
}

pub(super) fn draw_ghost_run(other: &Moment, hats: Hats, out: &mut Vec<Item>) {
    for (index, (person, velocity)) in other.people().enumerate() {
        let solid = figure(&person, hats);
        let tint = solid.tint.mix(Colour::WHITE, 0.5).with_opacity(GHOST_OPACITY);
        let posture = Gesture::settled(person.act).posture(index, other.time, velocity.y);
        Figure { tint, finish: Finish::Glass, ..solid }.draw(&posture, out);
    }
}

fn figure(person: &Person, hats: Hats) -> Figure {
    let group = usize::from(person.group) % GROUP_COLOURS.len();
    Figure {
        model: kit::prefab("person"),
        hat: hats.0[group] as usize,
        tint: GROUP_COLOURS[group],
        finish: Finish::Figure,
        stance: placed(person.feet, person.heading, 1.0),
        brawn: if person.powers & Power::Strength.bit() == 0 { 1.0 } else { 1.5 },
    }
}

/// Wings on the back, other powers in orbit, and stars round a dazed head.
fn wear(person: &Person, torso: &Mat4, time: f32, out: &mut Vec<Item>) {
    let orbit = |turns: f32, radius: f32, height: f32, scale: f32| {
        placed(person.feet + math::toward(TAU * turns) * radius + UP * height, TAU * turns, scale)
    };
    for power in Power::ALL.into_iter().filter(|power| person.powers & power.bit() != 0) {
        let place = match power {
            Power::Wings if person.act == Act::Glide => torso * placed(Vec3::new(0.0, 0.8, -0.26), 0.0, 1.7),
            Power::Wings => torso * placed(Vec3::new(0.0, 0.75, -0.27), 0.0, 0.8),
            _ => orbit(time * 0.6 + power as u8 as f32 / 4.0, 0.6, 0.8, 0.35),
        };
        out.push(kit::sign(power_model(power), place, Colour::WHITE));
    }
    if person.act == Act::Dazed {
        let star = |i| kit::sign(kit::mesh("star"), orbit(time * 1.3 + i as f32 / 3.0, 0.5, PERSON_HEIGHT, 0.35), GOLD);
        out.extend((0..3).map(star));
    }
}

/// The sun's shadow falls to one side, so it cannot show where a jump will end.
fn landing_spot(site: &Site, feet: Vec3, out: &mut Vec<Item>) {
    if let Some(floor) = site.ground.floor(feet).filter(|floor| floor.height < feet.y) {
        let at = Vec3::new(feet.x, floor.height + 0.04, feet.z);
        let along = Vec3::x().cross(&floor.normal).normalize();
        let place = kit::basis([floor.normal.cross(&along), floor.normal, along].map(|axis| axis * 0.36), at);
        out.push(kit::sign(&kit::DISC, place, Colour::hex(0x202040).with_opacity(0.3)));
    }
}
