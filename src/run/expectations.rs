//! Tells the camera of what is about to need room, so that nothing joins its subjects from off the screen.

use crate::camera::{self, Sphere, Who};
use crate::math;
use crate::sim::{Act, DT, Frame, StoneState};

/// As someone walks up to a stone, a sphere goes ahead of them and grows into it. These are the metres from the stone at
/// which it sets out and arrives: for the stone that is marked next, and for any other.
const TO_NEXT: (f32, f32) = (16.0, 4.0);
const TO_OTHER: (f32, f32) = (6.0, 1.0);
/// Growing takes at least these many seconds, so that the camera never has to leap.
const GROWING_SECONDS: f32 = 0.9;
/// Riders hop off a cart in one tick, to about this many metres from their seats.
const ALIGHTING: f32 = 2.4;

/// From 0 to 1, how far each stone's and each person's sphere has grown.
#[derive(Clone, Default)]
pub struct Expectations {
    stones: Vec<f32>,
    riders: Vec<f32>,
}

impl Expectations {
    /// Refills `input.expected`. Its people must be those of `frame`.
    pub fn follow(&mut self, frame: &Frame, next: usize, sphere: impl Fn(usize) -> Sphere, input: &mut camera::Input) {
        let grow = |share: &mut f32, wanted: f32| {
            *share = wanted.min(*share + DT / GROWING_SECONDS);
            Some(*share).filter(|&share| share > 0.0)
        };
        input.expected.clear();
        self.stones.resize(frame.stones.len(), 0.0);
        for (index, share) in self.stones.iter_mut().enumerate() {
            let stone = sphere(index);
            let is_free = matches!(frame.stones[index].state, StoneState::Resting | StoneState::Moving);
            let gap = |person: &camera::Person| (person.at - stone.at).norm() - stone.radius;
            let nearest = input.people.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let Some(from) = nearest.filter(|_| is_free && index != usize::from(frame.active)) else {
                *share = f32::from(is_free);
                continue;
            };
            let (sets_out, arrives) = if index == next { TO_NEXT } else { TO_OTHER };
            input.expected.extend(grow(share, math::smoothstep(sets_out, arrives, gap(from))).map(|share| {
                let (at, radius) = (math::lerp(from.at, stone.at, share), math::lerp(from.radius, stone.radius, share));
                (Who::Stone(index as u32), Sphere { at, radius })
            }));
        }
        self.riders.resize(frame.people.len(), 0.0);
        for &camera::Person { id, at, radius } in &input.people {
            let share = grow(&mut self.riders[id as usize], f32::from(frame.people[id as usize].act == Act::Ride));
            input
                .expected
                .extend(share.map(|share| (Who::Person(id), Sphere { at, radius: radius + ALIGHTING * share })));
        }
    }
}
