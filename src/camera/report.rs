//! What each rule did in a step. The overlay, the reports and the tests all read this.

use super::pose::Region;
use super::subjects::Subjects;
use super::{Pose, SAFE_EDGE, Style};
use crate::math::{Vec2, Vec3};

/// How far in from the screen's edge a marker sits, as a share of the screen.
const MARKER_INSET: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Stone(u32),
    Person(u32),
}

/// A subject that is not wholly on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub who: Who,
    /// Where the subject is.
    pub at: Vec3,
    /// Where its marker goes, in the coordinates of [`Pose::project`].
    pub screen: Vec2,
}

/// Lengths are metres and angles are radians.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The pose does not follow on from the last one, so a display must not blend between them.
    pub cut: bool,
    /// A scripted shot has all or part of the camera.
    pub scripted: bool,
    /// The least [`Pose::margin`] of any subject.
    pub margin: f32,
    /// From the eye to the stone.
    pub range: f32,
    pub markers: Vec<Marker>,
    /// Bit `i` is set once someone has entered secret blocker `i`.
    pub open_blockers: u64,

    /// The last zone that holds the stone.
    pub zone: Option<usize>,
    pub style: Style,
    /// The designer's distance and angle, as the zones blend them.
    pub distance: f32,
    pub angle: f32,
    /// The point that the depth axis aims at.
    pub aim: Vec3,
    /// The stone is too near that point to give the axis a direction.
    pub axis_held: bool,
    /// How far the view has still to turn.
    pub axis_error: f32,
    pub approach_turn: f32,
    /// The point that the style wants in the middle of the screen.
    pub pivot: Vec3,
    /// Pitch added to see over the ground.
    pub rise: f32,
    /// Distance added to make room for the crew.
    pub pull_back: f32,
    /// How fast the eye backs away from the stone, in m/s.
    pub retreat_speed: f32,
    /// Acceleration added to keep everyone in the safe region, in m/s².
    pub safe_push: f32,
    /// How far the view is panned and tilted from the axis and the designer's angle.
    pub glance: Vec2,
    /// A wall or a blocker is holding the eye back.
    pub blocked: bool,
    /// Field of view added because the eye is blocked.
    pub widening: f32,
    /// The scripted shot in use, and its share of the pose.
    pub shot: Option<(usize, f32)>,
}

impl Report {
    /// Whether some part of a subject is outside the safe region.
    pub fn is_unsafe(&self) -> bool {
        self.margin < 0.0
    }

    /// Whether some part of a subject is off the screen.
    pub fn is_lost(&self) -> bool {
        self.margin < -SAFE_EDGE
    }

    /// Whether secret blocker number `index` has been entered.
    pub fn is_open(&self, index: usize) -> bool {
        super::solids::has_bit(self.open_blockers, index)
    }

    /// Each rule's name and what it is doing, in the order that they run.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let zone = self.zone.map_or("none".into(), |i| format!("number {}", i + 1));
        let axis = if self.axis_held { "held near the target" } else { "following" };
        let shot = self.shot.map_or("none".into(), |(i, share)| format!("number {}, {:.0}%", i + 1, share * 100.0));
        let glance = self.glance.map(f32::to_degrees);
        vec![
            ("zone", format!("{zone}: {:.1} m at {:.0}°", self.distance, self.angle.to_degrees())),
            ("axis", format!("{axis}, {:.0}° to go", self.axis_error.to_degrees().abs())),
            ("approach turn", format!("{:.0}°", self.approach_turn.to_degrees())),
            ("style", format!("{:?}", self.style)),
            ("rise", format!("{:.0}°", self.rise.to_degrees())),
            ("room", format!("{:.1} m back, range {:.1} m", self.pull_back, self.range)),
            ("safe region", format!("margin {:+.2}, push {:.1} m/s²", self.margin, self.safe_push)),
            ("retreat", format!("{:+.1} m/s", self.retreat_speed)),
            ("glance", format!("pan {:+.1}°, tilt {:+.1}°", glance.x, glance.y)),
            ("walls", if self.blocked { "in the way" } else { "clear" }.into()),
            ("lens", format!("{:.0}° wider", self.widening.to_degrees())),
            ("shot", shot),
        ]
    }

    /// Measures the pose that the player will see.
    pub(super) fn survey(&mut self, pose: &Pose, aspect: f32, subjects: &Subjects) {
        let (axes, region) = (pose.axes(), Region::new(pose.fov, aspect));
        self.range = (subjects.stone().at - pose.eye).norm();
        self.margin = f32::INFINITY;
        self.markers.clear();
        for subject in subjects.present() {
            let margin = region.margin(axes.local(subject.at - pose.eye), subject.radius);
            self.margin = self.margin.min(margin);
            if margin < -SAFE_EDGE && !self.scripted {
                let screen = pose.edge_point(subject.at, aspect, MARKER_INSET);
                self.markers.push(Marker { who: subject.who, at: subject.at, screen });
            }
        }
    }
}
