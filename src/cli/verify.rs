//! `sarsen verify`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::Exit;
use super::output::{plain, print_json, print_lines, progress, say};
use crate::replay::{Ending, Outcome, Recording};
use crate::run::{self, Around, Course, Figures, Survey};
use crate::sim::{DT, World};
use crate::store;

/// Each recording has this many steps of the progress bar.
const BAR_STEPS: u64 = 100;

/// Simulate recordings again and compare them with what was recorded
///
/// Names the first tick and the part that differ. Exits with 1 if any differs or is damaged.
#[derive(clap::Args)]
pub struct Verify {
    /// Files, or folders to search for .sarsen files
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// Try the inputs on this level in place of their own, and tell what changed. A change of win, stars or time fails
    #[arg(long, value_name = "FILE", conflicts_with = "rewind")]
    level: Option<PathBuf>,
    /// Also restore and simulate again throughout, to catch state that a snapshot misses
    #[arg(long)]
    rewind: bool,
    /// Print a list with `matches`, `ticks`, `won` and `stars` for each
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Finding {
    file: String,
    matches: bool,
    /// As simulated now.
    #[serde(flatten)]
    now: Ended,
    labels: Vec<&'static str>,
    differs: Option<Difference>,
    /// With `--level`: as recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Ended>,
    /// It is cut short or damaged.
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip)]
    summary: String,
}

#[derive(Default, Serialize)]
struct Ended {
    ticks: u32,
    won: bool,
    stars: u8,
    /// Up to the win, if there is one.
    seconds: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<Figures>,
}

#[derive(Serialize)]
struct Difference {
    tick: u32,
    part: &'static str,
}

impl Ended {
    fn new(outcome: Outcome, camera: Option<Figures>) -> Self {
        let Outcome { ticks, won_at, stars } = outcome;
        Self { ticks, won: won_at.is_some(), stars, seconds: outcome.time().0 as f32 * DT, camera }
    }
}

impl Verify {
    pub fn run(self) -> anyhow::Result<Exit> {
        let edited = self.level.as_deref().map(store::load_level).transpose()?.map(Course::new);
        let paths = store::find_recordings(&self.recordings)?;
        let bar = progress("verifying", paths.len() as u64 * BAR_STEPS);
        let findings: Vec<_> =
            paths.par_iter().with_max_len(1).map(|path| self.examine(path, edited.as_ref(), &bar)).collect();
        drop(bar);

        for finding in &findings {
            finding.warning.iter().for_each(|warning| say(format_args!("{}: {warning}", finding.file)));
            finding.error.iter().for_each(|error| say(format_args!("error: {error}")));
        }
        if self.json {
            print_json(&findings)?;
        } else {
            let opened = findings.iter().filter(|finding| finding.error.is_none());
            print_lines(opened.map(|finding| plain(format_args!("{}: {}", finding.file, finding.summary))))?;
        }
        if findings.len() > 1 {
            say(format_args!(
                "{} of {} match",
                findings.iter().filter(|finding| finding.matches).count(),
                findings.len()
            ));
        }
        let exit = |finding: &Finding| match finding {
            Finding { error: Some(_), .. } => Exit::Unusable,
            Finding { matches: false, .. } => Exit::CheckFailed,
            _ => Exit::Fine,
        };
        Ok(findings.iter().map(exit).max().unwrap_or_default())
    }

    fn examine(&self, path: &Path, edited: Option<&Course>, bar: &ProgressBar) -> Finding {
        let file = path.display().to_string();
        let recording = match store::open_recording(path) {
            Ok(recording) => recording,
            Err(error) => {
                bar.inc(BAR_STEPS);
                return Finding { file, error: Some(error.to_string()), ..Finding::default() };
            }
        };
        let (total, mut done) = (u64::from(recording.last()), 0);
        let tick = |rapier: &mut dyn FnMut()| {
            rapier();
            let steps = (done + 1) * BAR_STEPS / total - done * BAR_STEPS / total;
            done += 1;
            if steps > 0 {
                bar.inc(steps);
            }
        };
        let mut finding = match edited {
            Some(course) => compare(&recording, course, tick),
            None => self.prove(&recording, tick),
        };
        if matches!(recording.ending(), Ending::Damaged(_)) {
            finding.matches = false;
            finding.summary = format!("DAMAGED; up to the damage: {}", finding.summary);
        }
        let labels = recording.header().labels();
        if !labels.is_empty() && edited.is_none() {
            finding.summary += &format!(" ({})", labels.join(", "));
        }
        Finding { file, labels, warning: recording.warning().map(|warning| warning.to_string()), ..finding }
    }

    fn prove(&self, recording: &Arc<Recording>, tick: impl Around) -> Finding {
        let course = Course::new(recording.level().clone());
        let verdict = match self.rewind {
            true => run::verify_rewinding(recording, &course, World::clone, tick),
            false => run::verify(recording, &course, tick),
        };
        let summary = match verdict.departure {
            None => format!("matches for {} ticks, {}", verdict.outcome.ticks, verdict.outcome),
            Some(departure) => {
                let (build, recorded) = (&recording.header().build, recording.outcome());
                format!("DIFFERS: {departure}; in build {build} it was {recorded}, and now it is {}", verdict.outcome)
            }
        };
        Finding { matches: verdict.departure.is_none(), summary, ..Finding::of(&verdict, None) }
    }
}

impl Finding {
    fn of(verdict: &run::Verdict, camera: Option<Figures>) -> Self {
        let differs = verdict.departure.map(|departure| Difference { tick: departure.tick, part: departure.part });
        Self { now: Ended::new(verdict.outcome, camera), differs, ..Self::default() }
    }
}

fn compare(recording: &Arc<Recording>, edited: &Course, tick: impl Around) -> Finding {
    let (verdict, survey) = run::try_on(recording, edited, tick);
    let (before, now) = (recording.outcome(), verdict.outcome);
    let (old, new) = (Survey::of(recording).figures(), survey.figures());
    let mut lines = vec![match before == now {
        true => format!("same result: {now}"),
        false => format!("CHANGED: it was {before}, and now it is {now}"),
    }];
    lines.extend(verdict.departure.map(|departure| departure.to_string()));
    let changes = old.named().into_iter().zip(new.named()).filter(|(old, new)| old != new);
    lines.extend(changes.map(|((name, old), (_, new))| format!("camera, {name}: {old}, now {new}")));
    let (summary, before_too) = (lines.join("\n  "), Some(Ended::new(before, Some(old))));
    Finding { matches: before == now, before: before_too, summary, ..Finding::of(&verdict, Some(new)) }
}
