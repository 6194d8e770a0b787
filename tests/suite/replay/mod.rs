//! Recordings, the runs that make and replay them, and the folder that keeps them.

mod damage;
mod filming;
mod format;
mod home;
mod playback;
mod verify;

use std::sync::Arc;

use sarsen::camera::Settings;
use sarsen::level::Level;
use sarsen::pilot::{Monkey, Pilot};
use sarsen::replay::{Header, Origin, Reader, Recording, Seen};
use sarsen::run::{Course, Run};
use sarsen::sim::Setup;

/// One stone, six metres from its target, on ground that is easy to fall off.
pub const YARD: &str = include_str!("formats/version-1.toml");

pub fn course(text: &str) -> Course {
    Course::new(Level::parse("yard.toml", text).unwrap())
}

pub fn played(course: &Course, started_ms: i64) -> Run {
    Run::new(course, Header::new(Origin::Played, Setup::default(), started_ms), Settings::default())
}

pub fn solve(mut run: Run) -> Run {
    let mut pilot = Pilot::new(run.course().level.clone(), run.course().ground.clone());
    run.play_out(|run| pilot.steer(run.frame())).unwrap();
    run
}

/// Random input in the yard, with every tick as it was live.
pub fn romp(seed: u64, ticks: u32) -> (Run, Vec<Seen>) {
    let (mut run, mut monkey) = (played(&course(YARD), seed as i64), Monkey::new(seed));
    let mut live = vec![Seen { frame: run.frame().clone(), view: *run.view() }];
    for _ in 0..ticks {
        run.advance(&sarsen::sim::Input { set: false, ..monkey.input() });
        live.push(Seen { frame: run.frame().clone(), view: *run.view() });
    }
    (run, live)
}

pub fn open(run: Run) -> Arc<Recording> {
    Recording::open(run.finish()).unwrap()
}

pub fn all_seen(recording: &Arc<Recording>) -> Vec<Seen> {
    let mut reader = Reader::new(recording);
    recording.ticks().map(|tick| reader.seen(tick).clone()).collect()
}
