//! The head: which way the view looks. It turns with home, plus a small pan and tilt called the glance.

use std::f32::consts::FRAC_PI_2;

use super::limits::braking;
use super::{Home, Tick};
use crate::math::{self, Vec2, Vec3};

/// The play camera never turns faster than this, in degrees a second.
pub const MAX_TURN_DEG: f32 = 44.0;
/// Nor does its turning change faster than this, in radians a second².
const MAX_TURN_CHANGE: f32 = 1.9;
/// Just short of straight down, so that the view's direction still tells its yaw.
const STEEPEST: f32 = FRAC_PI_2 - 1e-4;
/// A radian of glance counts as much as moving the eye by this many designer's distances.
const GLANCE_LEVER: f32 = 0.66;
/// The rate and damping ratio of the spring that ends a glance.
const GLANCE_RATE: f32 = 1.9;
const GLANCE_DAMPING: f32 = 0.88;
/// The most that a glance pans or tilts, in radians, and the most that it accelerates, in radians a second².
const WIDEST_GLANCE: f32 = 0.14;
const GLANCE_ACCELERATION: f32 = 0.64;
/// The share of the eye's lag that the glance makes up for.
const GLANCE_AIM: f32 = 0.33;
/// The least time in which a glance is brought to a stop, in seconds.
const STOP_SECONDS: f32 = 0.15;

/// Each pair is yaw and pitch.
#[derive(Clone, Debug, Default)]
pub(super) struct Head {
    pub angles: Vec2,
    pub turning: Vec2,
    home: Vec2,
    /// How fast home turns, and how fast that changes.
    pub swing: Vec2,
    swing_change: Vec2,
}

impl Head {
    pub fn at(home: &Home) -> Self {
        let angles = Vec2::new(home.yaw, home.pitch.min(STEEPEST));
        Self { angles, home: angles, ..Self::default() }
    }

    pub fn glance(&self) -> Vec2 {
        (self.angles - self.home).map(math::wrap)
    }

    /// How freely the view turns in place of the eye moving, for [`nearest`](super::limits::nearest).
    pub fn freedom(tick: &Tick, distance: f32) -> f32 {
        let lever = GLANCE_LEVER * distance;
        if tick.rig.settings.reduced_motion { 0.0 } else { 1.0 / (lever * lever) }
    }

    /// The angular acceleration that keeps up with home and ends the glance. `lag` is in the view's coordinates.
    pub fn wish(&mut self, tick: &Tick, home: &Home, lag: Vec3) -> Vec2 {
        let aim = if tick.rig.settings.reduced_motion { Vec2::zeros() } else { -lag.xy() * GLANCE_AIM / home.distance };
        let spring = (aim.cap_magnitude(WIDEST_GLANCE) - self.glance()) * GLANCE_RATE * GLANCE_RATE
            + (self.swing - self.turning) * 2.0 * GLANCE_DAMPING * GLANCE_RATE;
        let angles = Self::at(home).angles;
        let swing = (angles - self.home).map(math::wrap) / tick.dt;
        (self.home, self.swing, self.swing_change) = (angles, swing, (swing - self.swing) / tick.dt);
        self.swing_change + spring
    }

    /// As much of the angular acceleration `turn` as keeps the glance small and the view slow and steady.
    pub fn allowed(&self, turn: Vec2, dt: f32) -> Vec2 {
        let (glance, rate, own) = (self.glance(), self.turning - self.swing, turn - self.swing_change);
        let widest = Vec2::new(WIDEST_GLANCE, WIDEST_GLANCE.min(STEEPEST - self.home.y));
        let stop = |gap: f32, speed: f32| braking(gap, speed, STOP_SECONDS, 1.0 / GLANCE_RATE);
        let own = Vec2::from_fn(|i, _| {
            own[i].max(stop(WIDEST_GLANCE + glance[i], -rate[i])).min(-stop(widest[i] - glance[i], rate[i]))
        });
        let turn = (self.swing_change + own.cap_magnitude(GLANCE_ACCELERATION)).cap_magnitude(MAX_TURN_CHANGE);
        ((self.turning + turn * dt).cap_magnitude(MAX_TURN_DEG.to_radians()) - self.turning) / dt
    }

    pub fn turn(&mut self, turn: Vec2, dt: f32) {
        self.turning += turn * dt;
        let angles = self.angles + self.turning * dt;
        self.angles = Vec2::new(math::wrap(angles.x), angles.y.min(STEEPEST));
    }
}
