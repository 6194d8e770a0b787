//! The automatic camera: subjects in, pose out, once a tick.
//!
//! [`Camera::step`] is a list of rules. The first ones settle a [`Home`], the place where the camera would like to
//! stand. The dolly then moves the eye toward it, as gently as the safe region and the walls allow.
//! docs/camera.md explains each rule.

mod axis;
mod body;
mod design;
mod director;
mod dolly;
mod follow;
mod head;
mod input;
mod lens;
mod limits;
mod path;
mod pose;
mod problems;
mod report;
mod rise;
mod room;
mod safe;
mod shots;
mod solids;
mod steering;
mod style;
mod subjects;
pub mod track;
mod zones;

pub use axis::HOLD_RADIUS;
pub use body::EYE_RADIUS;
pub use design::{Blocker, Design, Pace, Shot, ShotKind, ShotPoint, Style, Zone};
pub use director::direct;
pub use head::MAX_TURN_DEG;
pub use input::{Input, Person, Phase, Rig, Settings, Sphere};
pub use lens::MAX_WIDENING_DEG;
pub use pose::{Pose, SAFE_EDGE};
pub use report::{Marker, Report, Who};
pub use room::MAX_PULL_BACK;
pub use safe::MAX_RETREAT_SPEED;
pub use solids::{Hit, Obstacles, OpenAir};
pub use steering::Steering;

use crate::math::Vec3;
use pose::Axes;

/// Everything that the camera remembers. A clone carries on exactly as the original would.
#[derive(Clone, Debug, Default)]
pub struct Camera {
    subjects: subjects::Subjects,
    zones: zones::Zones,
    axis: axis::Axis,
    pivot: style::Pivot,
    room: room::Room,
    rise: rise::Rise,
    dolly: dolly::Dolly,
    lens: lens::Lens,
    shots: shots::Shots,
    /// Home before any room is made for the crew, which the director plans afresh.
    home: Home,
    pose: Pose,
    report: Report,
}

/// Where the camera would like to stand: `distance` from `pivot`, looking at it.
#[derive(Clone, Copy, Debug, Default)]
struct Home {
    pivot: Vec3,
    /// How fast the pivot travels.
    velocity: Vec3,
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Home {
    fn axes(&self) -> Axes {
        Axes::new(self.yaw, self.pitch)
    }

    fn eye(&self) -> Vec3 {
        self.pivot - self.axes().forward * self.distance
    }
}

/// What every rule may read during one step.
struct Tick<'a> {
    rig: &'a Rig<'a>,
    input: &'a Input,
    subjects: &'a subjects::Subjects,
    solids: solids::Solids<'a>,
    /// The safe region, through the lens that the player chose.
    region: pose::Region,
    /// Start again, already framed.
    fresh: bool,
    dt: f32,
}

impl Tick<'_> {
    /// The field of view that the player chose.
    fn fov(&self) -> f32 {
        self.rig.settings.fov_deg.to_radians()
    }
}

impl Camera {
    /// Films one tick. The first step, and any cut, starts already framed.
    pub fn step(&mut self, rig: &Rig, input: &Input) -> Pose {
        let fresh = input.cut || self.subjects.leapt(input, &self.pose, rig.settings.aspect) || self.dolly.is_stuck();
        self.subjects.watch(input, fresh, rig.dt);
        let report = &mut self.report;
        report.cut = fresh;
        report.open_blockers |= solids::entered(rig.design, &self.subjects);
        let tick = Tick {
            rig,
            input,
            subjects: &self.subjects,
            solids: solids::Solids::new(rig, report.open_blockers),
            region: pose::Region::new(rig.settings.fov_deg.to_radians(), rig.settings.aspect),
            fresh,
            dt: rig.dt,
        };

        let handles = self.zones.step(&tick, report);
        let mut home = Home { pitch: handles.pitch, distance: handles.distance, ..Home::default() };
        self.axis.step(&tick, &handles, &mut home, report);
        self.pivot.step(&tick, &handles, &mut home, report);
        self.rise.step(&tick, self.dolly.eye(), &mut home, report);
        self.home = home;
        self.room.step(&tick, &mut home, report);
        let fov = self.lens.step(&tick, report);
        let play = self.dolly.step(&tick, &handles, &home, fov, report);
        self.pose = self.shots.step(&tick, play, report);
        report.survey(&self.pose, rig.settings.aspect, &self.subjects);
        self.pose
    }

    /// The pose of the last step.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// What each rule did in the last step.
    pub fn report(&self) -> &Report {
        &self.report
    }
}
