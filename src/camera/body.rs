//! The eye as a small ball with momentum, which brakes for walls and never passes into one.

use super::Tick;
use super::limits::{Limit, braking};
use super::pose::Axes;
use crate::math::{self, Vec3};

/// The eye keeps this many metres from anything solid.
pub const EYE_RADIUS: f32 = 0.5;
/// The eye feels for walls this often, in seconds.
const FEEL_SECONDS: f32 = 0.05;
/// It plans a stop between these many seconds ahead, and aims to end this many metres short.
const SOONEST: f32 = 0.3;
const LATEST: f32 = 1.0;
const GAP: f32 = 0.3;
/// The speed at which it leaves a surface that it has touched, in m/s, so that rounding cannot sink it in.
const REBOUND: f32 = 0.01;
/// Three surfaces make a corner, so more slides than that would not get anywhere.
const SLIDES: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Body {
    pub eye: Vec3,
    pub velocity: Vec3,
    /// What rounding has dropped from `eye`. Far from the origin, slow moves would be lost without it.
    dropped: Vec3,
    /// Where the eye would touch the wall ahead of it, and that wall's normal.
    wall: Option<(Vec3, Vec3)>,
    /// Seconds until it next feels for a wall.
    wait: f32,
}

impl Body {
    /// At rest at `eye`, or on top of whatever is there.
    pub fn at(tick: &Tick, mut eye: Vec3) -> Self {
        // Only a clear line from the stone, or from the sky, proves that a point is outside everything.
        if !tick.solids.is_clear(tick.input.stone.at, eye, EYE_RADIUS) {
            eye.y = tick.solids.skyline(eye, EYE_RADIUS).map_or(eye.y, |top| top + GAP);
        }
        Self { eye, ..Self::default() }
    }

    /// What it takes to stop short of the wall that the eye is heading for on its way to `home`, or is resting against.
    pub fn wall_limit(&mut self, tick: &Tick, home: Vec3, axes: &Axes) -> Limit {
        self.wait -= tick.dt;
        if self.wait <= 0.0 {
            self.wait = FEEL_SECONDS;
            let ahead = self.velocity * LATEST + math::capped(home - self.eye, 2.0 * GAP);
            let known = self.wall.map(|(at, normal)| normal * (normal.dot(&(at - self.eye)) - GAP));
            self.wall = [ahead].into_iter().chain(known).find_map(|way| {
                let hit = tick.solids.sweep(self.eye, self.eye + way, EYE_RADIUS)?;
                Some((self.eye + way * hit.share, hit.normal))
            });
        }
        self.wall.map_or(Limit::NONE, |(at, normal)| {
            let gap = normal.dot(&(self.eye - at)) - GAP;
            Limit::on_eye(axes.local(normal), braking(gap, -normal.dot(&self.velocity), SOONEST, LATEST))
        })
    }

    /// Moves for one tick, sliding along whatever it touches.
    pub fn travel(&mut self, tick: &Tick, acceleration: Vec3) {
        self.velocity += acceleration * tick.dt;
        for _ in 0..SLIDES {
            let way = self.velocity * tick.dt + self.dropped;
            let to = self.eye + way;
            let Some(hit) = tick.solids.sweep(self.eye, to, EYE_RADIUS) else {
                (self.dropped, self.eye) = (way - (to - self.eye), to);
                return;
            };
            self.velocity += hit.normal * ((-hit.normal.dot(&self.velocity)).max(0.0) + REBOUND);
        }
        self.velocity = Vec3::zeros();
    }
}
