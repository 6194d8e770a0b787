//! The autopilot as a person at a keyboard: late, unsteady, and with eight directions to choose from.

use std::collections::VecDeque;
use std::sync::Arc;

use super::fingers::Fingers;
use super::sight::{Id, Sight};
use super::{Failure, Pilot};
use crate::ground::Ground;
use crate::level::Level;
use crate::level::limits::GROUPS;
use crate::math::{self, UP, Vec3};
use crate::sim::{Act, DT, Event, Frame, Input, PERSON_RADIUS, RUN_SPEED, TRACTION};

/// Ticks from seeing a frame to the keys that answer it: 200 ms.
pub const LATE_TICKS: usize = 12;
/// When it is stuck it goes back to the checkpoint, as a player would, but only this many times.
pub const SECOND_CHANCES: u32 = 3;

pub struct Clumsy {
    pilot: Pilot,
    random: fastrand::Rng,
    fingers: [Fingers; GROUPS],
    /// What it has decided and the world has not yet had, the earliest first.
    coming: VecDeque<Input>,
    /// How fast each group's own legs are taking it in the frame that it sees.
    strides: [Vec3; GROUPS],
    last: Option<Frame>,
    /// The order to take up after going back.
    saved: usize,
    going_back: bool,
    pub times_back: u32,
}

impl Clumsy {
    pub fn new(level: Arc<Level>, ground: Arc<Ground>, seed: u64) -> Self {
        let mut pilot = Pilot::new(level, ground);
        pilot.terrain.by_keys = true;
        Self {
            pilot,
            random: fastrand::Rng::with_seed(seed),
            fingers: Default::default(),
            coming: [Input::IDLE; LATE_TICKS].into(),
            strides: Default::default(),
            last: None,
            saved: 0,
            going_back: false,
            times_back: 0,
        }
    }

    /// The input for the tick after `frame`, which it decided [`LATE_TICKS`] ago. `yaw` is the camera's.
    pub fn steer(&mut self, frame: &Frame, yaw: f32) -> Result<Input, Failure> {
        let mut input = self.wish(frame)?;
        for (group, (fingers, wish)) in self.fingers.iter_mut().zip(&mut input.groups).enumerate() {
            let pusher = frame.people.iter().find(|one| usize::from(one.group) == group && one.act == Act::Push);
            *wish = fingers.press(wish, pusher.map(|person| math::toward(person.heading)), yaw, &mut self.random);
        }
        self.coming.push_back(input);
        let input = self.coming.pop_front().unwrap_or_default();
        self.strides = std::array::from_fn(|group| stride(self.strides[group], &input, group));
        Ok(input)
    }

    fn wish(&mut self, frame: &Frame) -> Result<Input, Failure> {
        let last = self.last.replace(frame.clone()).filter(|_| !frame.events.iter().any(is_leap));
        for event in &frame.events {
            match event {
                Event::Checkpoint { .. } | Event::Set { .. } if !self.going_back => self.saved = self.pilot.current,
                Event::Back => (self.going_back, self.pilot.current, self.pilot.task) = (false, self.saved, None),
                _ => {}
            }
        }
        if self.going_back {
            return Ok(Input::IDLE);
        }
        let [before, after] = self.expected(frame, last.as_ref().unwrap_or(frame));
        match self.pilot.steer_between(&before, &after) {
            Err(_) if self.times_back < SECOND_CHANCES => {
                (self.going_back, self.pilot.losses) = (true, 0);
                self.times_back += 1;
                Ok(Input { back: true, ..Input::IDLE })
            }
            result => result,
        }
    }

    /// The two frames as it guesses that they will be when its keys come down. Things keep their speed, and people
    /// follow the keys that are on their way. It knows no more of the physics than that.
    fn expected(&self, frame: &Frame, last: &Frame) -> [Frame; 2] {
        let (terrain, seconds) = (&self.pilot.terrain, LATE_TICKS as f32 * DT);
        let seen = Sight { terrain, frame, last };
        let mut frames = [last.clone(), frame.clone()];
        for guess in &mut frames {
            let stones = guess.stones.iter_mut().enumerate().map(|(i, stone)| (Id::Stone(i), &mut stone.place));
            let props = guess.props.iter_mut().enumerate().map(|(i, prop)| (Id::Prop(i), &mut prop.place));
            for (id, place) in stones.chain(props) {
                place.at += seen.velocity(id) * seconds;
                place.rotation = math::rotation(UP, seen.spin(id) * seconds) * place.rotation;
            }
        }
        let ahead = Sight { terrain, frame: &frames[1], last: &frames[0] };
        let walk = |person: &crate::sim::Person| {
            let (group, start) = (usize::from(person.group), person.feet);
            let under = seen.look(start + UP * 0.3, -UP).filter(|under| start.y - under.at.y < 0.2);
            let carried = under.and_then(|under| under.id).map_or(Vec3::zeros(), |id| seen.velocity(id));
            let (mut feet, mut pace) = (start + carried * seconds, self.strides[group]);
            for input in &self.coming {
                pace = stride(pace, input, group);
                if pace != Vec3::zeros() && ahead.is_roomy(feet + pace * DT, PERSON_RADIUS * 0.7) {
                    feet += pace * DT;
                }
            }
            if !matches!(person.act, Act::Jump | Act::Glide | Act::Flail) {
                feet.y = ahead.floor(feet, 0.5, 0.5).unwrap_or(feet.y);
            }
            feet - start
        };
        let shifts: Vec<_> = frame.people.iter().map(walk).collect();
        for guess in &mut frames {
            guess.people.iter_mut().zip(&shifts).for_each(|(person, shift)| person.feet += shift);
        }
        frames
    }
}

fn stride(pace: Vec3, input: &Input, group: usize) -> Vec3 {
    pace + math::capped(input.groups[group].way() * RUN_SPEED - pace, TRACTION * DT)
}

/// Something is in a new place without having travelled there.
fn is_leap(event: &Event) -> bool {
    matches!(event, Event::Back | Event::StoneReturned { .. } | Event::PropReturned { .. })
}
