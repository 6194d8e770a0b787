//! What a tick costs.

use anyhow::Result;

use super::{Figure, Split, figure, first_level, median, timed};
use crate::camera::{self, Camera, Design, OpenAir, Person, Rig, Settings, Sphere};
use crate::cli::solve;
use crate::edit::tune::{Film, Take};
use crate::math::{self, Vec3};
use crate::pilot::{self, Monkey};
use crate::replay::{Reader, Recording};
use crate::run::{Course, PERSON_SPHERE, Run};
use crate::sim::{DT, HZ, Input};

const ROUNDS: usize = 7;
const BUSY_TICKS: u32 = 30 * HZ;
const CAMERA_TICKS: u32 = 60 * HZ;

/// The autopilot's run of the first level, and random input on the busy one. Inputs are worked out beforehand.
pub fn whole_tick() -> Result<Vec<Figure>> {
    let first = first_level()?;
    let mut run = Run::unattended(&first);
    solve::autopilot(&mut run)?;
    let ticks = run.outcome().time().0;
    let mut reader = Reader::new(&Recording::open(run.finish())?);
    let solved: Vec<_> = (1..=ticks).map(|tick| reader.input(tick)).collect();
    let mut monkey = Monkey::new(1);
    let random: Vec<_> = (0..BUSY_TICKS).map(|_| Input { back: false, ..monkey.input() }).collect();

    let figures =
        [("first", first, solved), ("busy", Course::new(pilot::busy_level()), random)].map(|(name, course, inputs)| {
            let split = Split::typical((0..ROUNDS).map(|_| play(&course, &inputs)));
            let micros = |seconds: f64| seconds * 1e6 / inputs.len() as f64;
            [
                figure(format!("{name}_rapier_us"), micros(split.rapier), "Rapier's bare step"),
                figure(format!("{name}_tick_us"), micros(split.whole), "the whole tick, with camera and recording"),
                figure(format!("{name}_tick_ratio"), split.ratio(), "the one over the other; the goal is at most 1.5"),
            ]
        });
    Ok(figures.into_iter().flatten().collect())
}

fn play(course: &Course, inputs: &[Input]) -> Split {
    let (mut run, mut rapier) = (Run::unattended(course), 0.0);
    let ((), whole) =
        timed(|| inputs.iter().for_each(|input| _ = run.advance_around(input, |step| rapier += timed(step).1)));
    Split { whole, rapier }
}

/// Milliseconds for the camera desk to film a minute of the first level again.
fn refilm() -> Result<f64> {
    let course = first_level()?;
    let mut run = Run::unattended(&course);
    solve::autopilot(&mut run)?;
    let minutes = f64::from(run.outcome().time().0) / f64::from(60 * HZ);
    let take = Take::new(&Recording::open(run.finish())?);
    let film = || Film::default().work(&take, &course.level.camera, &*course.ground, None, usize::MAX);
    Ok(median((0..ROUNDS).map(|_| timed(film).1 * 1e3 / minutes)))
}

pub fn camera_step() -> Result<Vec<Figure>> {
    let design = Design::default();
    let rig = Rig { design: &design, settings: Settings::default(), obstacles: &OpenAir, dt: DT };
    let cost = |subjects: u32| {
        let inputs: Vec<_> = (0..CAMERA_TICKS).map(|tick| milling(tick as f32 * DT, subjects - 1)).collect();
        median((0..ROUNDS).map(|_| {
            let mut camera = Camera::default();
            timed(|| inputs.iter().map(|input| camera.step(&rig, input).yaw).sum::<f32>()).1 * 1e6 / inputs.len() as f64
        }))
    };
    Ok(vec![
        figure("camera_9_us", cost(9), "a step with 9 subjects in the open; the goal is under 5"),
        figure("camera_64_us", cost(64), "the same with 64"),
        figure("camera_refilm_ms", refilm()?, "filming a minute of a real run again; the goal is under 50"),
    ])
}

/// A stone on a winding course, with people who swing out far enough to work the safe-region rule.
fn milling(seconds: f32, people: u32) -> camera::Input {
    let stone = Vec3::new(8.0 * math::sin(seconds / 5.0), 1.0, -1.5 * seconds);
    let person = |id: u32| {
        let (phase, reach) = (id as f32 * 2.4, 7.0 + 5.0 * math::sin(seconds * 0.7 + id as f32));
        Person { id, at: stone + math::toward(phase + seconds * 0.3) * reach, radius: PERSON_SPHERE }
    };
    let (stone, target) = (Sphere { at: stone, radius: 2.0 }, Vec3::new(0.0, 1.0, -120.0));
    camera::Input { target, stone, people: (0..people).map(person).collect(), ..Default::default() }
}
