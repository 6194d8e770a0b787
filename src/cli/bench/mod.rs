//! `sarsen bench`: the figures in docs/performance.md, measured again.

mod editing;
mod frames;
mod growth;
mod replays;
mod ticks;

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use super::Exit;
use super::output::{print_json, print_lines, say};
use crate::level;
use crate::run::Course;
use crate::store;

/// Measure the game's speed on this machine
///
/// Everything runs on one core, apart from a software rasteriser's own threads. Use a release build.
#[derive(clap::Args)]
pub struct Bench {
    /// Only this group of figures
    #[arg(value_enum)]
    name: Option<Group>,
    /// Print one object, with a key for each figure
    #[arg(long)]
    json: bool,
}

/// Those that measure memory come before those that load a graphics driver.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Group {
    /// A whole tick beside Rapier's bare step, on the first level and a busy one
    Tick,
    /// The camera's step, with 9 and 64 subjects
    Camera,
    /// Verifying, opening, seeking and taking over a one-minute recording, and its size
    #[value(alias = "replay", alias = "verify", alias = "seek")]
    Minute,
    /// The same for a one-hour recording
    Hour,
    /// Opening, editing and undoing in a level of a million cells and 5,000 props
    Edit,
    /// From nothing to a level's first picture
    FirstFrame,
    /// A frame at 1280x720, at default and low quality
    Frame,
    /// Loading, playing, drawing, editing and more, in a level of the usual size and in one ten times as large
    Growth,
}

struct Figure {
    /// It ends with the unit.
    key: String,
    value: f64,
    meaning: &'static str,
}

fn figure(key: impl ToString, value: f64, meaning: &'static str) -> Figure {
    Figure { key: key.to_string(), value, meaning }
}

impl Bench {
    pub fn run(self) -> Result<Exit> {
        if env!("PROFILE") == "debug" {
            say("This is a debug build, so these are not the game's figures. Use `cargo run --release`.");
        }
        let groups = self.name.as_ref().map_or(<Group as clap::ValueEnum>::value_variants(), std::slice::from_ref);
        let mut all = serde_json::Map::new();
        for group in groups {
            let figures = match group {
                Group::Tick => ticks::whole_tick()?,
                Group::Camera => ticks::camera_step()?,
                Group::Minute => replays::measure("minute", 1)?,
                Group::Hour => replays::measure("hour", 60)?,
                Group::Edit => editing::measure()?,
                Group::FirstFrame => frames::first_frame()?,
                Group::Growth => growth::measure()?,
                Group::Frame => frames::steady_frame()?,
            };
            if !self.json {
                print_lines(
                    figures.iter().map(|Figure { key, value, meaning }| format!("{key:<26}{value:>10.2}  {meaning}")),
                )?;
            }
            all.extend(figures.into_iter().map(|figure| (figure.key, ((figure.value * 1e3).round() / 1e3).into())));
        }
        if self.json {
            print_json(&all)?;
        }
        Ok(Exit::Fine)
    }
}

fn first_level() -> Result<Course> {
    Ok(Course::new(store::load_level(Path::new(level::built_in_ids()[0]))?))
}

/// What some work gives, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (std::hint::black_box(work()), start.elapsed().as_secs_f64())
}

/// Seconds for some work, and for Rapier's steps within it.
#[derive(Clone, Copy, Default)]
struct Split {
    whole: f64,
    rapier: f64,
}

impl Split {
    fn ratio(&self) -> f64 {
        self.whole / self.rapier
    }

    /// The round whose ratio is the median.
    fn typical(rounds: impl Iterator<Item = Self>) -> Self {
        let mut rounds: Vec<_> = rounds.collect();
        rounds.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
        rounds[rounds.len() / 2]
    }
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
