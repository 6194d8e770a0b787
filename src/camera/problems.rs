//! What can be wrong with a level's `[camera]` table, and how to put it right.

use std::ops::RangeInclusive;

use super::design::MAX_EACH;
use super::{Design, Pace, Shot, ShotKind};
use crate::math::{Bounds, Vec3};

pub(super) const DISTANCE: RangeInclusive<f32> = 2.0..=200.0;
pub(super) const ANGLE: RangeInclusive<f32> = 0.0..=90.0;
const APPROACH_TURN: RangeInclusive<f32> = -180.0..=180.0;
const DOWN_SCREEN: RangeInclusive<f32> = 0.0..=20.0;
const SECONDS: RangeInclusive<f32> = 0.1..=120.0;
/// The furthest that any point may lie from the origin along an axis, in metres.
pub(super) const REACH: f32 = 1e6;
/// An eye nearer than this to the point that it looks at has no clear direction, in metres.
const SHORTEST_LOOK: f32 = 0.1;

impl Design {
    /// Each problem as a dotted path under `camera`, such as `zone.0.distance`, and a message with the remedy.
    pub fn problems(&self) -> Vec<(String, String)> {
        let mut found = Found::default();
        found.handles("", [self.distance, self.angle, self.approach_turn, self.down_screen].map(Some));
        for (key, count) in [("zone", self.zone.len()), ("blocker", self.blocker.len()), ("shot", self.shot.len())] {
            if count > MAX_EACH {
                found.add(
                    format!("{key}.{MAX_EACH}"),
                    format!("a level has at most {MAX_EACH} camera {key}s; remove some"),
                );
            }
        }
        for (i, zone) in self.zone.iter().enumerate() {
            found.handles(&format!("zone.{i}."), [zone.distance, zone.angle, zone.approach_turn, zone.down_screen]);
            found.volume(format!("zone.{i}.to"), zone.bounds());
            if let Some(aim) = zone.aim {
                found.point(format!("zone.{i}.aim"), aim.into());
            }
        }
        for (i, blocker) in self.blocker.iter().enumerate() {
            found.volume(format!("blocker.{i}.to"), blocker.bounds());
        }
        for (i, shot) in self.shot.iter().enumerate() {
            found.shot(&format!("shot.{i}"), shot);
            if shot.kind != ShotKind::SetPiece
                && self.shot.iter().take(i.min(MAX_EACH)).any(|other| other.kind == shot.kind)
            {
                found.add(
                    format!("shot.{i}.kind"),
                    "a level has one opening shot and one finish shot; join their points",
                );
            }
        }
        found.0
    }
}

#[derive(Default)]
struct Found(Vec<(String, String)>);

impl Found {
    fn add(&mut self, path: String, message: impl Into<String>) {
        self.0.push((path, message.into()));
    }

    fn number(&mut self, prefix: &str, key: &str, value: Option<f32>, range: RangeInclusive<f32>, unit: &str) {
        if let Some(value) = value.filter(|value| !range.contains(value)) {
            let (low, high) = range.into_inner();
            self.add(format!("{prefix}{key}"), format!("`{key}` is {value}; use {low} to {high} {unit}"));
        }
    }

    fn handles(&mut self, prefix: &str, [distance, angle, approach_turn, down_screen]: [Option<f32>; 4]) {
        self.number(prefix, "distance", distance, DISTANCE, "metres");
        self.number(prefix, "angle", angle, ANGLE, "degrees");
        self.number(prefix, "approach_turn", approach_turn, APPROACH_TURN, "degrees");
        self.number(prefix, "down_screen", down_screen, DOWN_SCREEN, "metres");
    }

    fn point(&mut self, path: String, point: Vec3) {
        if !point.iter().all(|x| x.abs() <= REACH) {
            self.add(path, format!("this point is too far away; keep it within {REACH} metres of the origin"));
        }
    }

    fn volume(&mut self, path: String, bounds: Bounds) {
        if bounds.size().min() <= 0.0 {
            self.add(path, "the box is flat; make `from` and `to` differ in x, y and z");
        } else {
            self.point(path, bounds.min.abs().sup(&bounds.max.abs()));
        }
    }

    fn shot(&mut self, path: &str, shot: &Shot) {
        self.number(&format!("{path}."), "seconds", Some(shot.seconds), SECONDS, "seconds");
        if shot.points.is_empty() {
            self.add(format!("{path}.points"), "the shot has no points; add { eye = [x, y, z], look_at = [x, y, z] }");
        }
        for (i, point) in shot.points.iter().enumerate() {
            let (eye, look_at) = (Vec3::from(point.eye), Vec3::from(point.look_at));
            self.point(format!("{path}.points.{i}"), eye.abs().sup(&look_at.abs()));
            if (eye - look_at).norm() < SHORTEST_LOOK {
                self.add(format!("{path}.points.{i}"), "`eye` and `look_at` are the same point; move one of them");
            }
        }
        let kind = format!("{path}.kind");
        match (shot.kind, shot.bounds()) {
            (ShotKind::SetPiece, Some(bounds)) => self.volume(format!("{path}.to"), bounds),
            (ShotKind::SetPiece, None) => {
                self.add(kind, "a set piece needs a box for the stone to enter; add `from` and `to`")
            }
            _ if shot.from.or(shot.to).is_some() => {
                self.add(kind, "only a set piece has a box; remove `from` and `to`")
            }
            _ if shot.by == Pace::Progress => {
                self.add(format!("{path}.by"), "only a set piece can go by progress; use by = \"time\"");
            }
            _ => {}
        }
    }
}
