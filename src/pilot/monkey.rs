//! Random input, for finding what breaks.

use crate::math::{self, Vec2};
use crate::sim::{GroupInput, Input};

/// Holds each stick and button for a while, as a person would, so that things really get pushed and jumped off.
pub struct Monkey {
    random: fastrand::Rng,
    held: Input,
}

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self { random: fastrand::Rng::with_seed(seed), held: Input::default() }
    }

    pub fn input(&mut self) -> Input {
        let random = &mut self.random;
        for group in &mut self.held.groups {
            if random.u32(..40) == 0 {
                // Courses mostly run toward -z, so it leans that way.
                let way = math::toward(random.f32() * std::f32::consts::TAU) - math::toward(0.0) * random.f32();
                let moving = GroupInput::new(way * f32::from(random.u32(..6) > 0), Vec2::new(way.x, -way.z));
                *group = GroupInput { way: moving.way, raw: moving.raw, ..*group };
            }
            group.jump = random.u32(..if group.jump { 2 } else { 70 }) == 0;
            group.action ^= random.u32(..if group.action { 30 } else { 120 }) == 0;
        }
        let mut rarely = |ticks: u32| random.u32(..ticks) == 0;
        Input { set: rarely(200), back: rarely(1500), recall: rarely(1200), ..self.held }
    }
}
