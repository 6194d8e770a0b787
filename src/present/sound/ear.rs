//! Which sounds a tick makes, how loud, and from which side.

use super::{Sound, Surface};
use crate::camera::Pose;
use crate::ground::Ground;
use crate::math::{UP, Vec3};
use crate::present::VERDICT_SECONDS;
use crate::sim::{Act, DT, Event, Frame, Person, StoneState};

/// Metres between footfalls, and the mean ticks between one pusher's grunts.
const STRIDE: f32 = 1.5;
const GRUNT_TICKS: u32 = 170;
/// A sound is at its full loudness within this many metres of the eye, and falls off with distance beyond.
const NEAR: f32 = 18.0;
/// The speed in m/s at which grinding is at its loudest, and the impulse in N·s at which a thud is.
const FULL_GRIND: f32 = 4.0;
const FULL_THUD: f32 = 6000.0;
/// More of one sound than this in a tick is only louder, so the rest are dropped.
const MOST_ALIKE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub sound: Sound,
    /// From 0 to 1.
    pub gain: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    /// Multiplies its speed and pitch.
    pub pitch: f32,
}

/// How stones are sliding on one kind of surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rub {
    pub gain: f32,
    pub pan: f32,
    pub pitch: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heard {
    pub cues: Vec<Cue>,
    /// As in [`Surface::ALL`].
    pub rubs: [Rub; Surface::ALL.len()],
}

/// Listens to one run.
#[derive(Default)]
pub struct Ear {
    random: Option<fastrand::Rng>,
    /// Metres that each person has run since their last footfall.
    strides: Vec<f32>,
    won_at: Option<u32>,
}

struct Listener<'a> {
    pose: &'a Pose,
    heard: Heard,
    random: &'a mut fastrand::Rng,
}

impl Ear {
    /// What is heard from `pose` as one frame follows another.
    pub fn hear(&mut self, ground: &Ground, before: &Frame, now: &Frame, pose: &Pose) -> Heard {
        let random = self.random.get_or_insert_with(|| fastrand::Rng::with_seed(0));
        let mut listener = Listener { pose, heard: Heard::default(), random };
        now.events.iter().for_each(|event| listener.event(event, now));
        self.won_at = now.won.then(|| self.won_at.unwrap_or(now.tick));
        if self.won_at.is_some_and(|won| now.tick == won + (VERDICT_SECONDS / DT) as u32) {
            listener.announce(Sound::Verdict(now.stars()), 0.6);
        }
        if now.events.contains(&Event::Back) {
            return listener.heard;
        }
        self.strides.resize(now.people.len(), 0.0);
        for (index, (person, was)) in now.people.iter().zip(&before.people).enumerate() {
            listener.person(ground, index, person, was, &mut self.strides[index]);
        }
        listener.stones(before, now);
        listener.heard
    }
}

/// Everyone has a voice of their own, and the crew is small, so all of them are high.
fn voice(person: usize) -> f32 {
    0.95 + 0.07 * (person * 3 % 7) as f32
}

impl Listener<'_> {
    /// The share of a sound's loudness that arrives from a point, and from which side.
    fn from(&self, at: Vec3) -> (f32, f32) {
        let (way, right) = (at - self.pose.eye, self.pose.right());
        let distance = way.norm().max(1.0);
        ((NEAR / distance).min(1.0), (1.3 * way.dot(&right) / distance).clamp(-0.8, 0.8))
    }

    fn play(&mut self, sound: Sound, at: Vec3, gain: f32, pitch: f32) {
        let (share, pan) = self.from(at);
        // No two are quite the same, or footsteps would sound like a clock.
        let pitch = pitch * (0.95 + 0.1 * self.random.f32());
        if self.heard.cues.iter().filter(|cue| cue.sound == sound).count() < MOST_ALIKE {
            self.heard.cues.push(Cue { sound, gain: gain * share, pan, pitch });
        }
    }

    /// A sound that comes from nowhere, and is in tune.
    fn announce(&mut self, sound: Sound, gain: f32) {
        self.heard.cues.push(Cue { sound, gain, pan: 0.0, pitch: 1.0 });
    }

    fn event(&mut self, event: &Event, frame: &Frame) {
        let mut say = |sound, person: u8, gain| {
            if let Some(who) = frame.people.get(usize::from(person)) {
                self.play(sound, who.feet, gain, voice(person.into()));
            }
        };
        let prop = |prop: u16| frame.props.get(usize::from(prop)).map_or(Vec3::zeros(), |prop| prop.place.at);
        match *event {
            Event::Jumped { person } => say(Sound::Hup, person, 0.16),
            Event::Landed { person, speed } => say(Sound::Step(Surface::Earth), person, (speed * 0.03).min(0.4)),
            Event::Knocked { person } => say(Sound::Oof, person, 0.4),
            Event::Fell { person } => say(Sound::Wail, person, 0.35),
            Event::Returned { person } => say(Sound::Pop, person, 0.22),
            Event::Thud { at, speed, mass } => {
                self.play(
                    Sound::Thud,
                    at,
                    0.8 * (speed * mass / FULL_THUD).sqrt().min(1.0),
                    (900.0 / mass).powf(0.25).clamp(0.7, 2.0),
                );
            }
            Event::Splash { at } => self.play(Sound::Splash, at, 0.45, 1.0),
            Event::Burst { at } => self.play(Sound::Whump, at, 0.6, 0.75),
            Event::Fired { prop: index } => self.play(Sound::Whump, prop(index), 0.4, 1.4),
            Event::Switched { prop: index, on } => {
                self.play(Sound::Click, prop(index), 0.35, if on { 1.15 } else { 0.85 })
            }
            Event::Crumbled { prop: index } => self.play(Sound::Crumble, prop(index), 0.55, 1.0),
            Event::Launched { prop: index } => self.play(Sound::Boing, prop(index), 0.45, 1.0),
            Event::PropReturned { prop: index } => self.play(Sound::Pop, prop(index), 0.15, 0.7),
            Event::StoneReturned { .. } | Event::Back => self.announce(Sound::Rewind, 0.3),
            Event::StoneLost { .. } | Event::Refused => self.announce(Sound::Refusal, 0.35),
            Event::Checkpoint { .. } | Event::PickedUp { .. } => self.announce(Sound::Chime, 0.3),
            Event::Set { .. } => self.announce(Sound::Seat, 0.65),
            Event::Won => self.announce(Sound::Cheer, 0.35),
        }
    }

    fn person(&mut self, ground: &Ground, index: usize, person: &Person, was: &Person, stride: &mut f32) {
        let straining = |act| matches!(act, Act::Push | Act::Pull);
        if straining(person.act) && self.random.u32(..if straining(was.act) { GRUNT_TICKS } else { 2 }) == 0 {
            self.play(Sound::Grunt, person.feet, 0.2, voice(index));
        }
        if person.act == Act::Run || straining(person.act) {
            *stride += (person.feet - was.feet).xz().norm().min(STRIDE);
        }
        // Strides differ a little, so that a group does not march.
        if *stride >= STRIDE * voice(index) / 1.15 {
            *stride = 0.0;
            let floor = ground.floor(person.feet + UP * 0.1).filter(|floor| floor.height > person.feet.y - 0.02);
            let surface = floor.and_then(|floor| Surface::of(floor.material)).unwrap_or(Surface::Wood);
            self.play(Sound::Step(surface), person.feet, 0.09, 1.0);
        }
    }

    fn stones(&mut self, before: &Frame, now: &Frame) {
        for (stone, was) in now.stones.iter().zip(&before.stones).filter(|(_, was)| was.state == StoneState::Moving) {
            let Some(surface) = Surface::of(stone.on) else { continue };
            // One that moves just as a prop does is riding, not sliding.
            let step = stone.place.at - was.place.at;
            let mut props = now.props.iter().zip(&before.props);
            if props.any(|(prop, then)| {
                prop.place != then.place && (prop.place.at - then.place.at - step).norm() < 0.1 * step.norm()
            }) {
                continue;
            }
            let turn = 2.0 * (stone.place.rotation * was.place.rotation.inverse()).j.abs();
            let pace = ((step.norm() + 1.2 * turn) / DT / FULL_GRIND).min(1.0);
            let (share, pan) = self.from(stone.place.at);
            let (rub, gain) = (&mut self.heard.rubs[surface as usize], 0.55 * pace.sqrt() * share);
            if gain > rub.gain {
                *rub = Rub { gain, pan, pitch: 0.7 + 0.6 * pace };
            }
        }
    }
}
