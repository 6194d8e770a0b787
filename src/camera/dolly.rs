//! The dolly: the one place where the eye and the view are moved.
//!
//! Following home gives a wished acceleration. The safe region and the walls set limits on it. The dolly takes the
//! acceleration nearest to the wish that meets them, shared between the eye and the head.

use super::body::Body;
use super::follow::Follow;
use super::head::Head;
use super::limits::{Push, nearest};
use super::pose::{Axes, Region};
use super::safe::{self, View};
use super::zones::Handles;
use super::{Home, MAX_PULL_BACK, MAX_WIDENING_DEG, Pose, Report, Tick};
use crate::math::{self, Vec3};

/// After this many seconds walled off from a stone that is leaving, the camera cuts.
const STUCK_SECONDS: f32 = 1.5;
/// A cornered camera keeps those whom it could show from this share of its range.
const CORNERED_REACH: f32 = 0.75;

#[derive(Clone, Debug, Default)]
pub(super) struct Dolly {
    body: Body,
    head: Head,
    follow: Follow,
    stuck: f32,
}

impl Dolly {
    pub fn eye(&self) -> Vec3 {
        self.body.eye
    }

    pub fn is_stuck(&self) -> bool {
        self.stuck > STUCK_SECONDS
    }

    pub fn step(&mut self, tick: &Tick, handles: &Handles, home: &Home, fov: f32, report: &mut Report) -> Pose {
        let (place, dt) = (home.eye(), tick.dt);
        if tick.fresh {
            *self = Self { body: Body::at(tick, place), head: Head::at(home), ..Self::default() };
        }
        let Self { body, head, follow, .. } = self;
        let limit = handles.distance + MAX_PULL_BACK;
        // A lens near its limit means that the eye is cornered. It then gives up people before it gives up the stone.
        let cornered = math::smoothstep(0.5 * MAX_WIDENING_DEG, MAX_WIDENING_DEG, report.widening.to_degrees());
        let view = View {
            // The subjects have already moved this tick.
            eye: body.eye + body.velocity * dt,
            velocity: body.velocity,
            axes: Axes::new(head.angles.x, head.angles.y),
            turning: head.turning,
            region: if fov > tick.fov() { Region::new(fov, tick.rig.settings.aspect) } else { tick.region },
            limit,
            reach: math::lerp(limit, report.range * CORNERED_REACH, cornered),
        };
        let lag = view.axes.local(place - view.eye);
        let turn = head.wish(tick, home, lag);
        let wish = Push { eye: follow.step(handles, home, head.swing, lag, &view, dt), turn };

        let [right, left, top, bottom, retreat] = safe::limits(tick, &view);
        let [range, speed] = safe::caps(tick, &view);
        let wall = body.wall_limit(tick, place, &view.axes);
        let limits = [right, left, top, bottom, retreat, range, speed, wall];
        // The head does what it may, and the eye does the rest.
        let turn = head.allowed(nearest(wish, &limits, Head::freedom(tick, handles.distance)).turn, dt);
        let push = nearest(Push { turn, ..wish }, &limits, 0.0);
        if !tick.fresh {
            head.turn(turn, dt);
            body.travel(tick, view.axes.world(push.eye));
        }

        report.blocked = wall.binds(&push);
        report.safe_push = (push.eye - wish.eye).norm();
        report.retreat_speed = (tick.subjects.stone().velocity - body.velocity).dot(&view.axes.forward);
        report.glance = head.glance();
        let walled_off = report.blocked && lag.z > handles.distance / 2.0;
        self.stuck = if walled_off { self.stuck + dt } else { (self.stuck - dt).max(0.0) };
        Pose { eye: body.eye, yaw: head.angles.x, pitch: head.angles.y, fov }
    }
}
