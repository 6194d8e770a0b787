//! The lens widens only when a wall stops the camera from making room in any other way.

use super::{Report, Tick};
use crate::math::Spring;

/// The most that the field of view grows, in degrees.
pub const MAX_WIDENING_DEG: f32 = 25.0;
/// A blocked camera widens while the safe margin is below the first share of the screen, and any camera narrows again
/// while it is above the second.
const TIGHT: f32 = 0.01;
const ROOMY: f32 = 0.05;
/// Radians a second.
const WIDENING_SPEED: f32 = 0.7;
const NARROWING_SPEED: f32 = 0.08;
const RATE: f32 = 8.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Lens {
    goal: f32,
    widening: Spring<f32>,
}

impl Lens {
    /// The field of view. `report` still holds the last tick's margin.
    pub fn step(&mut self, tick: &Tick, report: &mut Report) -> f32 {
        if tick.fresh {
            *self = Self::default();
        } else if report.blocked && report.margin < TIGHT && !report.scripted {
            self.goal = (self.goal + WIDENING_SPEED * tick.dt).min(MAX_WIDENING_DEG.to_radians());
        } else if report.margin > ROOMY || !report.blocked {
            self.goal = (self.goal - NARROWING_SPEED * tick.dt).max(0.0);
        }
        report.widening = self.widening.step(self.goal, RATE, tick.dt);
        tick.fov() + report.widening
    }
}
