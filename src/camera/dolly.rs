//! The dolly: the one place where the eye and the view are moved.
//!
//! The eye has momentum. A soft spring draws it home, the safe region and the walls set limits on its acceleration,
//! and it takes the acceleration nearest to the spring's that meets them. A small pan and tilt, the glance, takes a
//! share of the work.

use std::f32::consts::FRAC_PI_2;

use super::limits::{Limit, Push, braking, nearest};
use super::pose::{Axes, Region};
use super::safe::{self, View};
use super::zones::Handles;
use super::{Home, MAX_PULL_BACK, MAX_RETREAT_SPEED, Pose, Report, Tick};
use crate::math::{self, UP, Vec2, Vec3};

/// The eye keeps this many metres from anything solid.
pub const EYE_RADIUS: f32 = 0.5;
/// The play camera never turns faster than this, in degrees a second.
pub const MAX_TURN_DEG: f32 = 44.0;
/// Just short of straight down, so that the view's direction still tells its yaw.
const STEEPEST: f32 = FRAC_PI_2 - 1e-4;
/// Nor does its turning change faster than this, in radians a second².
const MAX_TURN_CHANGE: f32 = 1.9;

/// The eye heads home at a speed that would close its lag in these seconds: across the view, along it, and for the
/// styles that keep close.
const FOLLOW_SECONDS: f32 = 1.6;
const DEPTH_SECONDS: f32 = 1.5;
const CLOSE_SECONDS: f32 = 0.5;
/// That speed grows by this share for each designer's distance that the eye lags.
const TIGHTENING: f32 = 1.6;
/// On top of it the eye keeps pace with a share of the pivot's speed, across the view and along it, averaged over
/// these seconds.
const PACE: f32 = 0.48;
const DEPTH_PACE: f32 = 0.29;
const CRUISE_SECONDS: f32 = 1.2;
const SWING_PACE: f32 = 1.0;
/// The seconds in which the eye takes up the speed that it wants, and the most that this pulls, in m/s².
const RESPONSE_SECONDS: f32 = 0.14;
const DEPTH_RESPONSE: f32 = 0.16;
const STRONGEST_PULL: f32 = 24.0;
const RETREAT_DRAG: f32 = 8.8;
const DRIFT: f32 = 1.8;

/// A turn of the view counts as much as a move of the eye would, at this many designer's distances.
const GLANCE_LEVER: f32 = 0.79;
/// The spring that ends a glance.
const GLANCE_RATE: f32 = 2.2;
const GLANCE_DAMPING: f32 = 1.0;
/// The most that a glance pans or tilts, in radians, and the most that it accelerates.
const WIDEST_GLANCE: f32 = 0.14;
const GLANCE_ACCELERATION: f32 = 0.69;
/// The share of the eye's lag that the glance makes up for.
const GLANCE_AIM: f32 = 0.3;

/// The eye looks for walls this often and this far ahead, in seconds, and aims to stop this many metres short.
const FEEL_SECONDS: f32 = 0.05;
const WALL_SECONDS: f32 = 1.0;
const WALL_GAP: f32 = 0.3;
/// The least time in which a stop is planned, in seconds.
const STOP_SECONDS: f32 = 0.15;
/// Metres left between the eye and a surface that it slides along.
const SKIN: f32 = 0.01;
/// After this many seconds walled off from a stone that is leaving, the camera cuts.
const STUCK_SECONDS: f32 = 1.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Dolly {
    eye: Vec3,
    /// What rounding has dropped from `eye`. Far from the origin, slow moves would be lost without it.
    dropped: Vec3,
    velocity: Vec3,
    /// Yaw and pitch of the view and of home, and their rates.
    angles: Vec2,
    turning: Vec2,
    home_angles: Vec2,
    home_turning: Vec2,
    /// Where the eye would touch the wall ahead of it, and that wall's normal.
    wall: Option<(Vec3, Vec3)>,
    wait: f32,
    cruise: Vec3,
    stuck: f32,
}

impl Dolly {
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    pub fn is_stuck(&self) -> bool {
        self.stuck > STUCK_SECONDS
    }

    pub fn step(&mut self, tick: &Tick, handles: &Handles, home: &Home, fov: f32, report: &mut Report) -> Pose {
        if tick.fresh {
            self.start(tick, home);
        }
        let (stone, dt) = (tick.subjects.stone(), tick.dt);
        let view = View {
            eye: self.eye + self.velocity * dt,
            velocity: self.velocity,
            axes: Axes::new(self.angles.x, self.angles.y),
            turning: self.turning,
            region: if report.widening > 0.0 { Region::new(fov, tick.rig.settings.aspect) } else { tick.region },
            limit: handles.distance + MAX_PULL_BACK,
        };
        self.cruise = math::lerp(self.cruise, home.velocity, dt / CRUISE_SECONDS);
        let place = home.eye();
        let lag = view.axes.local(place - view.eye);
        let (swing, glance) = self.wished_turn(tick, home, lag);
        let wish = Push { eye: self.wished_move(handles, home, place, lag, &view), turn: swing + glance };

        let [right, left, top, bottom, retreat] = safe::limits(tick, &view);
        let [range, speed] = range_limits(tick, &view);
        let wall = self.wall_limit(tick, place, &view);
        let limits = [right, left, top, bottom, retreat, range, speed, wall];
        let turning = if tick.rig.settings.reduced_motion { 0.0 } else { (GLANCE_LEVER * handles.distance).powi(-2) };
        let turn = self.allowed_turn(swing, nearest(wish, &limits, turning).turn, dt);
        let push = nearest(Push { turn, ..wish }, &limits, 0.0);

        if !tick.fresh {
            self.turning += turn * dt;
            self.angles += self.turning * dt;
            self.angles.x = math::wrap(self.angles.x);
            self.velocity += view.axes.world(push.eye) * dt;
            self.travel(tick);
        }
        report.blocked = wall.along.eye.dot(&push.eye) < wall.least + SKIN;
        report.safe_push = (push.eye - wish.eye).norm();
        report.retreat_speed = (stone.velocity - self.velocity).dot(&view.axes.forward);
        report.glance = self.glance();
        let walled_off = report.blocked && lag.z > handles.distance / 2.0;
        self.stuck = if walled_off { self.stuck + dt } else { (self.stuck - dt).max(0.0) };
        Pose { eye: self.eye, yaw: self.angles.x, pitch: self.angles.y.min(STEEPEST), fov }
    }

    fn start(&mut self, tick: &Tick, home: &Home) {
        let (mut eye, angles) = (home.eye(), Vec2::new(home.yaw, home.pitch));
        // Only a clear line from the stone, or from the sky, proves that a point is outside everything.
        if !tick.solids.is_clear(tick.input.stone.at, eye, EYE_RADIUS) {
            eye.y = tick.solids.skyline(eye, EYE_RADIUS).map_or(eye.y, |top| top + WALL_GAP);
        }
        *self = Self { eye, angles, home_angles: angles, ..Self::default() };
    }

    fn glance(&self) -> Vec2 {
        (self.angles - self.home_angles).map(math::wrap)
    }

    /// The angular acceleration of home, and that of the spring that ends the glance.
    fn wished_turn(&mut self, tick: &Tick, home: &Home, lag: Vec3) -> (Vec2, Vec2) {
        let aim = if tick.rig.settings.reduced_motion { Vec2::zeros() } else { -lag.xy() * GLANCE_AIM / home.distance };
        let spring = (aim.cap_magnitude(WIDEST_GLANCE) - self.glance()) * GLANCE_RATE * GLANCE_RATE
            + (self.home_turning - self.turning) * 2.0 * GLANCE_DAMPING * GLANCE_RATE;
        let angles = Vec2::new(home.yaw, home.pitch);
        let turning = (angles - self.home_angles).map(math::wrap) / tick.dt;
        let swing = (turning - self.home_turning) / tick.dt;
        (self.home_angles, self.home_turning) = (angles, turning);
        (swing, spring)
    }

    /// The acceleration of the spring that draws the eye home, in the view's coordinates.
    fn wished_move(&self, handles: &Handles, home: &Home, place: Vec3, lag: Vec3, view: &View) -> Vec3 {
        let close = (handles.centred + handles.look_ahead + handles.smart).clamp(0.0, 1.0);
        let boom = place - home.pivot;
        let swing = UP.cross(&boom) * self.home_turning.x - view.axes.right.cross(&boom) * self.home_turning.y;
        let cruise = view.axes.local(self.cruise).component_mul(&Vec3::new(PACE, PACE, DEPTH_PACE));
        let pace = math::lerp(cruise, view.axes.local(home.velocity), close)
            + view.axes.local(swing * SWING_PACE - self.velocity);
        let seconds =
            math::lerp(Vec3::new(FOLLOW_SECONDS, FOLLOW_SECONDS, DEPTH_SECONDS), Vec3::repeat(CLOSE_SECONDS), close);
        let homing = lag.component_div(&seconds) * (1.0 + TIGHTENING * (lag.xy().norm() / handles.distance).min(1.0));
        let mut pull = (pace + homing).component_div(&Vec3::new(RESPONSE_SECONDS, RESPONSE_SECONDS, DEPTH_RESPONSE));
        pull.z += RETREAT_DRAG * (pace.z - DRIFT).max(0.0);
        math::capped(pull, STRONGEST_PULL)
    }

    /// As much of `turn` as keeps the glance small and the view slow and steady.
    fn allowed_turn(&self, swing: Vec2, turn: Vec2, dt: f32) -> Vec2 {
        let (glance, rate) = (self.glance(), self.turning - self.home_turning);
        let widest = Vec2::new(WIDEST_GLANCE, WIDEST_GLANCE.min(STEEPEST - self.home_angles.y));
        let own = Vec2::from_fn(|i, _| {
            let stop = |gap: f32, speed: f32| braking(gap, speed, STOP_SECONDS, 1.0 / GLANCE_RATE);
            (turn[i] - swing[i]).max(stop(WIDEST_GLANCE + glance[i], -rate[i])).min(-stop(widest[i] - glance[i], rate[i]))
        });
        let turn = (swing + own.cap_magnitude(GLANCE_ACCELERATION)).cap_magnitude(MAX_TURN_CHANGE);
        ((self.turning + turn * dt).cap_magnitude(MAX_TURN_DEG.to_radians()) - self.turning) / dt
    }

    fn wall_limit(&mut self, tick: &Tick, place: Vec3, view: &View) -> Limit {
        self.wait -= tick.dt;
        if self.wait <= 0.0 {
            self.wait = FEEL_SECONDS;
            let known =
                self.wall.map_or(Vec3::zeros(), |(at, normal)| normal * (normal.dot(&(at - self.eye)) - WALL_GAP));
            let ways = [self.velocity * WALL_SECONDS + math::capped(place - self.eye, 2.0 * WALL_GAP), known];
            self.wall = ways.into_iter().find_map(|way| {
                let hit = tick.solids.sweep(self.eye, self.eye + way, EYE_RADIUS)?;
                Some((self.eye + way * hit.share, hit.normal))
            });
        }
        self.wall.map_or(Limit::NONE, |(at, normal)| {
            let gap = normal.dot(&(self.eye - at)) - WALL_GAP;
            let least = braking(gap, -normal.dot(&self.velocity), 2.0 * STOP_SECONDS, WALL_SECONDS);
            Limit::on_eye(view.axes.local(normal), least)
        })
    }

    /// Moves the eye for one tick, sliding along whatever it touches.
    fn travel(&mut self, tick: &Tick) {
        for _ in 0..3 {
            let way = self.velocity * tick.dt + self.dropped;
            let to = self.eye + way;
            let Some(hit) = tick.solids.sweep(self.eye, to, EYE_RADIUS) else {
                (self.dropped, self.eye) = (way - (to - self.eye), to);
                return;
            };
            self.velocity += hit.normal * ((-hit.normal.dot(&self.velocity)).max(0.0) + SKIN);
        }
        self.velocity = Vec3::zeros();
    }
}

/// The limits on how far and how fast the eye backs away from the stone.
fn range_limits(tick: &Tick, view: &View) -> [Limit; 2] {
    let stone = tick.subjects.stone();
    let (depth, speed) =
        (view.axes.forward.dot(&(stone.at - view.eye)), view.axes.forward.dot(&(stone.velocity - view.velocity)));
    let stop = braking(view.limit - depth, speed, STOP_SECONDS, WALL_SECONDS / 2.0);
    [stop, (speed - MAX_RETREAT_SPEED) / STOP_SECONDS].map(|least| Limit::on_eye(Vec3::z(), least))
}
