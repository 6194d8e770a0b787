//! The director's camera on a recording. A long run is filmed a reel at a time, as each is first needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Course, Subjects};
use crate::camera::{self, Pose, Settings};
use crate::math;
use crate::replay::{Reader, Recording};
use crate::sim::HZ;

const REEL_TICKS: u32 = 120 * HZ;
/// A reel is filmed with this much of its neighbours, so that the camera has settled by its start and can see past
/// its end.
const OVERLAP_TICKS: u32 = 10 * HZ;
/// One reel gives way to the next over this long.
const JOIN_TICKS: u32 = 3 * HZ;

pub struct Director {
    reader: Reader,
    course: Course,
    settings: Settings,
    /// By number: the first tick filmed, and the poses from there.
    reels: BTreeMap<u32, (u32, Vec<Pose>)>,
}

impl Director {
    pub fn new(recording: &Arc<Recording>, course: &Course, settings: Settings) -> Self {
        Self { reader: Reader::new(recording), course: course.clone(), settings, reels: BTreeMap::new() }
    }

    pub fn pose(&mut self, tick: u32) -> Pose {
        let recording = self.reader.recording();
        let tick = recording.nearest(tick);
        let since_first = tick - recording.first();
        let (reel, into) = (since_first / REEL_TICKS, since_first % REEL_TICKS);
        let pose = self.pose_on(reel, tick);
        if reel == 0 || into >= JOIN_TICKS {
            return pose;
        }
        self.pose_on(reel - 1, tick).blend(&pose, math::smoothstep(0.0, JOIN_TICKS as f32, into as f32))
    }

    fn pose_on(&mut self, reel: u32, tick: u32) -> Pose {
        let (first, poses) = self.reels.entry(reel).or_insert_with(|| {
            let recording = self.reader.recording();
            let start = recording.first() + reel * REEL_TICKS;
            let [first, last] = [start.saturating_sub(OVERLAP_TICKS), start + REEL_TICKS + OVERLAP_TICKS]
                .map(|tick| recording.nearest(tick));
            let mut subjects = Subjects::new(&self.course.level);
            let inputs = (first..=last).map(|tick| subjects.of(&self.reader.seen(tick).frame).clone());
            (first, camera::direct(&self.course.rig(self.settings), inputs))
        });
        poses[(tick - *first) as usize]
    }
}
