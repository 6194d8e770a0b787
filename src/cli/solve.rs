//! `sarsen solve`

use std::path::PathBuf;

use anyhow::ensure;

use super::Exit;
use super::output::say;
use crate::camera::Settings;
use crate::pilot::{self, Clumsy, Failure, Pilot};
use crate::replay::{Header, Origin};
use crate::run::{Course, Run};
use crate::sim::Setup;
use crate::store;

/// Have the autopilot play a level, and record it
///
/// Exits with 1 if it does not win, and says which order failed and where. The recording is written either way.
#[derive(clap::Args)]
pub struct Solve {
    /// A built-in id or a .toml file
    level: PathBuf,
    /// Where the recording goes. Without this, it only tells how the run went
    #[arg(short, long, value_name = "FILE.sarsen")]
    output: Option<PathBuf>,
    /// Add this many per cent to all friction, to test the level's plan
    #[arg(long, value_name = "PERCENT", default_value_t = 0, allow_negative_numbers = true)]
    friction: i8,
    /// Move the crew's and the stones' starts by these many centimetres, likewise
    #[arg(long, num_args = 2, value_names = ["X", "Z"], default_values_t = [0, 0], allow_negative_numbers = true, action = clap::ArgAction::Set)]
    nudge: Vec<i8>,
    /// Play as a person at a keyboard does: 200 ms late, in eight directions, with slips drawn from this seed
    #[arg(long, value_name = "SEED")]
    clumsy: Option<u64>,
    /// Do not try to win, but send the groups opposite ways at this turn, to test the camera
    #[arg(long, value_name = "DEGREES", conflicts_with = "clumsy", allow_negative_numbers = true)]
    apart: Option<i16>,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<Exit> {
        let course = Course::new(store::load_level(&self.level)?);
        let overwrites = self.output.as_ref().is_some_and(|output| store::is_same_file(output, &self.level));
        ensure!(!overwrites, "the recording would replace the level; give -o a .sarsen file");
        let setup =
            Setup { friction_percent: self.friction, nudge_cm: [self.nudge[0], self.nudge[1]], ..Setup::default() };
        let mut run = Run::new(&course, Header::new(Origin::Autopilot, setup, 0), Settings::default());
        let result = match (self.clumsy, self.apart) {
            (Some(seed), _) => {
                let mut clumsy = Clumsy::new(course.level.clone(), course.ground.clone(), seed);
                run.play_out(|run| clumsy.steer(run.frame(), run.view().pose.yaw))
            }
            (_, Some(turn_deg)) => {
                pilot::apart(turn_deg.into()).for_each(|input| _ = run.advance(&input));
                Ok(())
            }
            _ => autopilot(&mut run),
        };
        say(format_args!("{}: {}", self.level.display(), run.outcome()));
        if let Some(output) = &self.output {
            store::save(output, &run.finish())?;
        }
        Ok(result.map_err(say).map_or(Exit::CheckFailed, |()| Exit::Fine))
    }
}

pub fn autopilot(run: &mut Run) -> Result<(), Failure> {
    let mut pilot = Pilot::new(run.course().level.clone(), run.course().ground.clone());
    run.play_out(|run| pilot.steer(run.frame()))
}
