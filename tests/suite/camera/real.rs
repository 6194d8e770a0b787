//! Real runs: the physics, the autopilot and the game's own ground.

use sarsen::camera::Settings;
use sarsen::level::{self, Level};
use sarsen::math;
use sarsen::pilot::Pilot;
use sarsen::run::{Course, Filming, Run, Survey};
use sarsen::sim::{Frame, GroupInput, HZ, Input};

use super::studio::ASPECTS;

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

fn courses() -> impl Iterator<Item = (&'static str, Course)> {
    let built_in = level::built_in_ids().into_iter().map(|id| (id, level::built_in(id).unwrap()));
    built_in.chain(AWKWARD).map(|(name, text)| (name, load(name, text)))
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

/// The groups run opposite ways for seven seconds, over any edge that they meet, and then back.
fn parted(course: &Course, heading: f32) -> Vec<Frame> {
    let mut run = Run::unattended(course);
    let frames = (0..12 * HZ).map(|tick| {
        let (mut input, way) = (Input::default(), math::toward(heading) * if tick < 7 * HZ { 1.0 } else { -1.0 });
        (input.groups[0], input.groups[1]) = (GroupInput::toward(way), GroupInput::toward(-way));
        run.advance(&input).clone()
    });
    frames.collect()
}

/// What is wrong with the film of a run, at each window shape.
fn faults(name: &str, course: &Course, frames: &[Frame]) -> Vec<String> {
    let at_shape = |aspect: f32| {
        let (mut survey, mut filming) = (Survey::default(), Filming::new(course));
        for frame in frames {
            let view = filming.step(frame, Settings { aspect, ..Settings::default() });
            assert!(!course.ground.is_solid(view.pose.eye), "{name}: the eye is in the ground at tick {}", frame.tick);
            survey.add(frame, &view);
        }
        let figures = survey.figures();
        let line = format!("{name} at {aspect:.2}: {figures:.2?}");
        println!("{line}");
        (figures.lost_percent > 0.0 || figures.unsafe_percent > 0.5 || figures.fastest_turn > 45.0).then_some(line)
    };
    ASPECTS.into_iter().filter_map(at_shape).collect()
}

#[test]
fn nobody_is_lost_in_the_autopilots_runs() {
    let faults: Vec<_> = courses().flat_map(|(name, course)| faults(name, &course, &solved(&course))).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn nobody_is_lost_when_the_groups_run_opposite_ways() {
    let runs = courses().flat_map(|(name, course)| {
        [0.0, 0.5, 1.0, 1.6, 2.1, 2.6, 3.1, 4.7]
            .map(|heading| faults(&format!("{name}, heading {heading},"), &course, &parted(&course, heading)))
    });
    let faults: Vec<_> = runs.flatten().collect();
    assert!(faults.is_empty(), "{faults:#?}");
}
