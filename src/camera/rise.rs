//! Rising: over ground that would hide the stone, and over whatever stands in the eye's way.

use super::solids::Solids;
use super::{EYE_RADIUS, Home, Report, Tick};
use crate::math::{self, Spring, UP, Vec3};

/// The pitches tried are this far apart, up to the steepest. Radians.
const RUNG: f32 = 0.17;
const STEEPEST: f32 = 1.48;
/// One pitch is tried this often, in seconds, which spreads the sweeps over the ticks.
const PROBE_SECONDS: f32 = 0.06;
/// How far ahead the rule looks, in seconds.
const FORESIGHT: f32 = 1.4;
/// The thickness of a line of sight, in metres.
const SIGHT_RADIUS: f32 = 0.3;
/// Anything narrower than about this is a pillar, in metres.
const SLIM: f32 = 2.2;
/// How far the eye clears the top of what it passes over, in metres.
const HEADROOM: f32 = 1.5;
/// A rise is kept this many seconds after it was last needed, so that a row of pillars is one rise.
const HOLD_SECONDS: f32 = 2.0;
const UP_RATE: f32 = 2.0;
const DOWN_RATE: f32 = 1.1;

/// A value that goes up when asked and waits before it comes down.
#[derive(Clone, Debug, Default)]
struct Ratchet {
    goal: f32,
    /// Seconds since all of the goal was needed.
    idle: f32,
    spring: Spring<f32>,
}

impl Ratchet {
    fn ask(&mut self, value: f32) {
        if value >= self.goal || self.idle > HOLD_SECONDS {
            (self.goal, self.idle) = (value, 0.0);
        }
    }

    fn step(&mut self, tick: &Tick) -> f32 {
        if tick.fresh {
            self.spring = Spring::at_rest(self.goal);
        }
        self.idle += tick.dt;
        self.spring.step(self.goal, if self.goal > self.spring.value { UP_RATE } else { DOWN_RATE }, tick.dt)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rise {
    /// The added pitch to try next.
    trying: f32,
    wait: f32,
    /// Whether no pitch gives a clear view, as in a tunnel.
    roofed: bool,
    /// Pitch added at the same distance.
    steeper: Ratchet,
    /// Metres added straight up.
    higher: Ratchet,
}

impl Rise {
    pub fn step(&mut self, tick: &Tick, eye: Vec3, home: &mut Home, report: &mut Report) {
        // The room rule runs later, so its pull-back is the last tick's.
        let reach =
            home.distance + if tick.fresh { 0.0 } else { report.pull_back + report.retreat_speed.max(0.0) * FORESIGHT };
        let designed = home.pitch;
        if tick.fresh {
            *self = Self::default();
        }
        self.wait -= tick.dt;
        let probing = self.wait <= 0.0 && tick.solids.top.is_finite();
        if probing {
            self.wait = PROBE_SECONDS;
            while !self.try_pitch(tick, Home { distance: reach, ..*home }) && tick.fresh {}
        }
        home.pitch += self.steeper.step(tick);
        if probing {
            self.higher.ask(self.height_needed(tick, eye, &Home { distance: reach, ..*home }));
        }
        let higher = self.higher.step(tick) * home.distance / reach;
        if higher > f32::EPSILON {
            let (out, up) = (home.distance * math::cos(home.pitch), home.distance * math::sin(home.pitch) + higher);
            (home.pitch, home.distance) = (math::atan2(up, out), (out * out + up * up).sqrt());
        }
        report.rise = home.pitch - designed;
    }

    /// Tries the next pitch up. True when that ends a search.
    fn try_pitch(&mut self, tick: &Tick, home: Home) -> bool {
        let (stone, solids) = (tick.subjects.stone(), &tick.solids);
        let boom = Home { pitch: home.pitch + self.trying, ..home }.eye() - stone.at;
        let way = stone.velocity * FORESIGHT;
        let ahead = std::iter::once_with(|| {
            stone.at + way * solids.sweep(stone.at, stone.at + way, 2.0 * SIGHT_RADIUS).map_or(1.0, |hit| hit.share)
        });
        let places = [stone.at].into_iter().chain(ahead.take(usize::from(way.norm() > SIGHT_RADIUS)));
        let (mut covered, mut hidden) =
            (false, places.filter(|&from| !solids.is_clear(from, from + boom, SIGHT_RADIUS)));
        let go_higher = hidden.any(|from| {
            covered = true;
            self.trying > 0.0 || is_bank(solids, from, boom)
        });
        if go_higher && home.pitch + self.trying < STEEPEST - f32::EPSILON {
            self.trying = (self.trying + RUNG).min(STEEPEST - home.pitch + f32::EPSILON);
            return false;
        }
        // Where no pitch helps, the camera stays as designed and the roof is left to fade.
        self.steeper.ask(if covered { 0.0 } else { self.trying });
        (self.roofed, self.trying) = (covered, 0.0);
        true
    }

    /// How far above its home the eye must fly to pass over what is ahead of it.
    fn height_needed(&self, tick: &Tick, eye: Vec3, home: &Home) -> f32 {
        let (solids, place) = (&tick.solids, home.eye());
        let ahead = place + math::flat(home.velocity) * 2.0 * FORESIGHT;
        let over = |point: Vec3| solids.skyline(point, EYE_RADIUS).map_or(0.0, |top| top + HEADROOM - place.y);
        let roof = if self.roofed { over(place).max(over(ahead)) } else { 0.0 };
        let from = Vec3::new(eye.x, eye.y.min(place.y), eye.z);
        let wall = if tick.fresh { None } else { solids.sweep(from, ahead, EYE_RADIUS) };
        // A wall at the camera's back is no reason to climb: the eye stays on the stone's side of it.
        let wall = wall.filter(|hit| hit.normal.dot(&math::flat(home.pivot - eye)) < 0.0);
        roof.max(wall.map_or(0.0, |hit| over(math::lerp(from, ahead, hit.share) - hit.normal * EYE_RADIUS)))
    }
}

/// Whether what hides a stone at `from` is worth rising over. A beam, a roof or a slim pillar is not: it fades, and the
/// view stays calm.
fn is_bank(solids: &Solids, from: Vec3, boom: Vec3) -> bool {
    let blocked = |from: Vec3, way: Vec3| solids.sweep(from, from + way, SIGHT_RADIUS).is_some();
    let aside = UP.cross(&boom).try_normalize(f32::EPSILON).unwrap_or_default() * SLIM;
    let is_broad = || blocked(from + aside, boom) || blocked(from - aside, boom);
    solids.is_in_blocker(from + boom, SIGHT_RADIUS) || (blocked(from, math::flat(boom)) && is_broad())
}
