//! Small short-lived things. They shrink away and never fade, so nothing has to be sorted or blended.

use super::dice::Dice;
use super::kit::{self, placed};
use crate::math::{self, UP, Vec3};
use crate::model::Colour;
use crate::scene::{Finish, Item};
use crate::sim::DT;

const MOST: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Dust and smoke: it slows and drifts up.
    Puff,
    /// Rubble: it tumbles and falls.
    Chip,
    Drop,
    Star,
    Confetti,
    /// A level circle that widens to its size.
    Ring,
}

impl Kind {
    /// Downward acceleration in m/s², and drag per second.
    fn flight(self) -> (f32, f32) {
        match self {
            Self::Puff => (-1.2, 4.0),
            Self::Chip | Self::Drop => (16.0, 0.3),
            Self::Star => (4.0, 2.5),
            Self::Confetti => (4.5, 2.2),
            Self::Ring => (0.0, 0.0),
        }
    }
}

/// How to throw some particles. Each varies a little from it.
#[derive(Clone, Copy)]
pub(super) struct Spray {
    pub kind: Kind,
    pub colour: Colour,
    pub count: usize,
    /// Metres.
    pub size: f32,
    pub seconds: f32,
    /// Metres a second, outward and upward.
    pub speed: [f32; 2],
}

struct Particle {
    spray: Spray,
    at: Vec3,
    velocity: Vec3,
    age: f32,
    turn: f32,
}

#[derive(Default)]
pub(super) struct Particles(Vec<Particle>);

impl Particles {
    pub fn spray(&mut self, at: Vec3, spray: Spray) {
        let mut dice = Dice::near(at + UP * self.0.len() as f32);
        for _ in 0..spray.count.min(MOST - self.0.len()) {
            let ([outward, upward], turn) = (spray.speed, dice.heading());
            let velocity = math::toward(turn) * outward * dice.between(0.5, 1.0) + UP * upward * dice.between(0.5, 1.0);
            let vary = if spray.kind == Kind::Ring { 1.0 } else { dice.between(0.65, 1.2) };
            let spray = Spray { size: spray.size * vary, seconds: spray.seconds * vary, ..spray };
            self.0.push(Particle { spray, at, velocity, age: 0.0, turn });
        }
    }

    pub fn step(&mut self) {
        self.0.retain_mut(|particle| {
            let (fall, drag) = particle.spray.kind.flight();
            particle.velocity -= (UP * fall + particle.velocity * drag) * DT;
            particle.at += particle.velocity * DT;
            particle.age += DT;
            particle.age < particle.spray.seconds
        });
    }

    /// Draws them `share` of the way through the last step.
    pub fn draw(&self, share: f32, out: &mut Vec<Item>) {
        let rewind = (1.0 - share) * DT;
        for Particle { spray, at, velocity, age, turn } in &self.0 {
            let (at, age) = (at - velocity * rewind, (age - rewind).max(0.0));
            let life = age / spray.seconds;
            let size = spray.size * (0.3 + life * 6.0).min(1.0) * (1.0 - life * life);
            let tumbling = || placed(at, turn + age * 5.0, size) * kit::pitched(turn * 3.0 + age * 8.0);
            let lit = |mesh, place, glow| Item::new(mesh, place, Finish::Distant).tinted(spray.colour).glowing(glow);
            out.push(match spray.kind {
                Kind::Puff | Kind::Drop => lit(&kit::PUFF, placed(at, *turn, size), 0.75),
                Kind::Chip => lit(&kit::CUBE, tumbling(), 0.0),
                Kind::Star => lit(kit::mesh("star"), tumbling(), 0.9),
                Kind::Confetti => {
                    lit(&kit::CUBE, tumbling().prepend_nonuniform_scaling(&Vec3::new(1.0, 0.1, 0.6)), 0.8)
                }
                Kind::Ring => {
                    let radius = spray.size * (1.0 - 0.8 * (1.0 - life).powi(3));
                    kit::sign(&kit::RING, placed(at, 0.0, radius), spray.colour.with_opacity(0.9 * (1.0 - life)))
                }
            });
        }
    }
}
