//! `sarsen trace`

use std::path::PathBuf;

use super::Exit;
use super::output::{open_recording, print_lines};
use crate::camera::track::{self, Header};
use crate::camera::{OpenAir, Rig};
use crate::replay::Reader;
use crate::run::{PERSON_SPHERE, Subjects};
use crate::sim::DT;

/// Print a recording as a camera track, in JSON Lines
///
/// After the header comes a line for each tick from 1, with the pose that the player saw under `camera`.
#[derive(clap::Args)]
pub struct Trace {
    /// A .sarsen file
    recording: PathBuf,
}

impl Trace {
    pub fn run(self) -> anyhow::Result<Exit> {
        let recording = open_recording(&self.recording)?;
        let (level, mut reader) = (recording.level(), Reader::new(&recording));
        let (mut subjects, start) = (Subjects::new(level), reader.seen(recording.first()));
        let rig = Rig { design: &level.camera, settings: start.view.settings, obstacles: &OpenAir, dt: DT };
        let header = Header::new(&rig, subjects.of(&start.frame).stone.radius, PERSON_SPHERE).line();
        let ticks = recording.ticks().skip(1).map(|tick| {
            let seen = reader.seen(tick);
            track::tick_line(subjects.of(&seen.frame), &seen.view.pose, seen.view.cut, seen.view.scripted)
        });
        print_lines([header].into_iter().chain(ticks))?;
        Ok(Exit::Fine)
    }
}
