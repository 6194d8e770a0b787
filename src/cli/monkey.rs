//! `sarsen monkey`

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use rayon::prelude::*;

use super::Exit;
use super::output::{plain, print_lines, progress};
use crate::camera::Pose;
use crate::pilot::{Monkey, Pilot};
use crate::replay::Recording;
use crate::run::{self, Course, Run};
use crate::sim::{Frame, HZ};
use crate::store::{self, Home};

const BOUT_TICKS: u32 = 5 * 60 * HZ;
/// Bouts start from points of the autopilot's run that are this far apart, so that they reach all of the level.
const SPACING_TICKS: u32 = 8 * HZ;

/// Play levels with random input, looking for a panic, a number that is not finite, or a run that does not verify
///
/// Exits with 1 if it finds one, and leaves that run among the recordings.
#[derive(clap::Args)]
pub struct Monkeys {
    /// Built-in ids or .toml files
    #[arg(required = true)]
    levels: Vec<PathBuf>,
    /// How many ticks of random input each level gets. A second is 60 ticks
    #[arg(long, value_name = "N", default_value_t = 2 * BOUT_TICKS)]
    ticks: u32,
    /// Another number gives other input
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Monkeys {
    pub fn run(self) -> anyhow::Result<Exit> {
        let levels = self.levels.iter().map(|path| store::load_level(path)).collect::<Result<Vec<_>, _>>()?;
        let bar = progress("playing", u64::from(self.ticks) * levels.len() as u64);
        let play = |level| self.play(&Course::new(level), |ticks| bar.inc(ticks.into()));
        let faults = levels.into_par_iter().with_max_len(1).map(play).collect::<Result<Vec<_>, _>>()?;
        drop(bar);
        let sound = format!("no fault in {} ticks", self.ticks);
        let lines = self.levels.iter().zip(&faults);
        print_lines(
            lines.map(|(path, fault)| plain(format_args!("{}: {}", path.display(), fault.as_ref().unwrap_or(&sound)))),
        )?;
        Ok(if faults.iter().any(Option::is_some) { Exit::CheckFailed } else { Exit::Fine })
    }

    /// The first fault. `played` is told of the ticks of each bout.
    fn play(&self, course: &Course, played: impl Fn(u32)) -> Result<Option<String>, store::Error> {
        let (starts, mut random, mut left) = (starts(course), fastrand::Rng::with_seed(self.seed), self.ticks);
        while left > 0 {
            let (mut run, seed) = (starts[random.usize(..starts.len())].clone(), random.u64(..));
            let (first, most) = (run.frame().tick, left.min(BOUT_TICKS));
            let verdict = panic::catch_unwind(AssertUnwindSafe(|| bout(&mut run, Monkey::new(seed), most)));
            let last = run.frame().tick;
            if let Err(fault) = verdict.unwrap_or_else(|_| Err(format!("a panic after tick {last}"))) {
                // Unclosed, as after a crash, so that it is never pruned.
                run.recorder().flush();
                let path = Home::find().journal(&course.level).write_whole(run.recorder().bytes())?;
                return Ok(Some(format!("FAULT: {fault}; see {}", path.display())));
            }
            left -= last - first;
            played(last - first);
        }
        Ok(None)
    }
}

/// The level's start, and points of the autopilot's run for as far as it gets.
fn starts(course: &Course) -> Vec<Run> {
    let (mut pilot, mut starts) = (Pilot::new(course.level.clone(), course.ground.clone()), Vec::new());
    _ = Run::unattended(course).play_out(|run| {
        starts.extend(run.frame().tick.is_multiple_of(SPACING_TICKS).then(|| run.clone()));
        pilot.steer(run.frame())
    });
    starts
}

/// Plays at least one tick. It ends early if the monkey happens to win.
fn bout(run: &mut Run, mut monkey: Monkey, ticks: u32) -> Result<(), String> {
    for _ in 0..ticks {
        run.advance(&monkey.input());
        if !is_finite(run.frame(), &run.view().pose) {
            return Err(format!("a number is not finite at tick {}", run.frame().tick));
        } else if run.frame().won {
            break;
        }
    }
    let recording = Recording::open(run.clone().finish()).map_err(|error| error.to_string())?;
    let verdict = run::verify(&recording, run.course(), |rapier: &mut dyn FnMut()| rapier());
    verdict.departure.map_or(Ok(()), |departure| Err(format!("when simulated again, {departure}")))
}

fn is_finite(frame: &Frame, pose: &Pose) -> bool {
    let places = frame.stones.iter().map(|stone| stone.place).chain(frame.props.iter().map(|prop| prop.place));
    let bodies = places.map(|place| place.at.sum() + place.rotation.coords.sum());
    let people = frame.people.iter().map(|person| person.feet.sum() + person.heading);
    let camera = pose.eye.sum() + pose.yaw + pose.pitch + pose.fov;
    bodies.chain(people).chain(frame.shots.iter().map(|shot| shot.sum())).chain([camera]).all(f32::is_finite)
}
