//! Real runs: the physics, the autopilot and the game's own ground.

use sarsen::level::Level;
use sarsen::pilot::Pilot;
use sarsen::run::{Course, Proof, Run};
use sarsen::sim::Frame;

/// Courses that get between the camera and the stone.
pub const AWKWARD: [(&str, &str); 4] = [
    ("colonnade", include_str!("levels/colonnade.toml")),
    ("trench", include_str!("levels/trench.toml")),
    ("tunnel", include_str!("levels/tunnel.toml")),
    ("back-wall", include_str!("levels/back-wall.toml")),
];

pub fn load(name: &str, text: &str) -> Course {
    Course::new(Level::parse(name, text).unwrap())
}

/// The autopilot's frames, up to the win.
pub fn solved(course: &Course) -> Vec<Frame> {
    let (mut run, mut pilot) = (Run::unattended(course), Pilot::new(course.level.clone(), course.ground.clone()));
    let mut frames = vec![run.frame().clone()];
    while !run.frame().won {
        let input = pilot.steer(run.frame()).unwrap();
        frames.push(run.advance(&input).clone());
    }
    frames
}

/// The campaign's tests hold its levels to the same.
#[test]
fn nobody_is_lost_on_an_awkward_course() {
    for (name, text) in AWKWARD {
        let faults: Vec<_> = Proof::of(&load(name, text)).camera_faults().cloned().collect();
        assert!(faults.is_empty(), "{name}: {faults:#?}");
    }
}
