//! `sarsen tune`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use image::ImageFormat;
use serde_json::json;

use super::output::{open_recording, print_json, print_lines, progress, say};
use super::{Exit, clip, solve};
use crate::app::Studio;
use crate::edit::Document;
use crate::edit::tune::{Proposal, Take, Tuner};
use crate::present::Options;
use crate::render::Quality;
use crate::replay::{Clock, Reader, Recording};
use crate::run::{Course, Run};
use crate::store::drafts::files_beside;
use crate::store::{self, Home};
use crate::ui::{self, Stage};

/// The height of each picture, in pixels.
const HEIGHT: u32 = 360;

/// Propose camera handles for a level, from the autopilot's run and from testers' recordings
///
/// It prints the figures before and after and draws both. The level changes only with --accept.
#[derive(clap::Args)]
pub struct Tune {
    /// A built-in id or a .toml file
    level: PathBuf,
    /// Runs of that level, or folders of them
    #[arg(value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// Write the proposed handles into the level's file
    #[arg(long)]
    accept: bool,
    /// Where the pictures go [default: tune.png, with the user's data]
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    /// Print `changes`, `before`, `after` and `pictures`
    #[arg(long)]
    json: bool,
}

impl Tune {
    pub fn run(self) -> Result<Exit> {
        let is_file = store::level_file(&self.level).is_some();
        let is_png = self.output.as_ref().is_none_or(|output| store::has_extension(output, &["png"]));
        ensure!(is_png, "the pictures are a PNG; give -o a .png file");
        let course = Course::new(store::load_level(&self.level)?);
        ensure!(is_file || !self.accept, "only a level's file can be changed; give a .toml file with --accept");
        let takes = self.takes(&course)?;

        let (mut tuner, bar) =
            (Tuner::new(takes.clone(), &course.level.camera, course.ground.clone()), progress("tuning", 100));
        let proposal = loop {
            bar.set_position((tuner.progress() * 100.0) as u64);
            if let Some(proposal) = tuner.work() {
                break proposal;
            }
        };
        drop(bar);
        let pictures = self.pictures(&takes, &proposal)?;
        if self.accept && !proposal.changes.is_empty() {
            self.accept(&course, &proposal)?;
        }
        if self.json {
            let [before, after] = proposal.scores;
            let (changes, runs) = (&proposal.changes, takes.len());
            let pictures = pictures.as_ref().map(|path| path.to_string_lossy());
            print_json(
                &json!({ "runs": runs, "changes": changes, "before": before, "after": after, "pictures": pictures }),
            )?;
        } else {
            print_lines(table(&proposal))?;
        }
        pictures.iter().for_each(|path| say(format_args!("pictures before and after: {}", path.display())));
        say(match (proposal.changes.is_empty(), self.accept) {
            (true, _) => "no better handles were found".to_owned(),
            (false, true) => format!("wrote the new handles to {}", self.level.display()),
            (false, false) => "nothing has changed; add --accept to write these handles".to_owned(),
        });
        Ok(Exit::Fine)
    }

    fn takes(&self, course: &Course) -> Result<Vec<Arc<Take>>> {
        let mut recordings = Vec::new();
        for path in store::find_recordings(&self.recordings)? {
            let recording = open_recording(&path)?;
            if Take::suits(&recording, &course.level) {
                recordings.push(recording);
            } else {
                // A folder may hold runs of every level.
                let is_named = self.recordings.contains(&path);
                ensure!(
                    !is_named,
                    "{} is a run of another level; give runs of {}",
                    path.display(),
                    self.level.display()
                );
            }
        }
        ensure!(
            self.recordings.is_empty() || !recordings.is_empty(),
            "none of those runs is of this level; give some that are"
        );
        let mut run = Run::unattended(course);
        match solve::autopilot(&mut run) {
            Ok(()) => recordings.push(Recording::open(run.finish())?),
            Err(failure) => {
                ensure!(!recordings.is_empty(), "the autopilot does not win ({failure}); give a recording of your own");
                say(format_args!("the autopilot does not win, so its run is left out: {failure}"));
            }
        }
        Ok(recordings.iter().map(|recording| Arc::new(Take::new(recording))).collect())
    }

    /// With no graphics device the figures are still worth having, unless the pictures were asked for.
    fn pictures(&self, takes: &[Arc<Take>], proposal: &Proposal) -> Result<Option<PathBuf>> {
        let path = self.output.clone().unwrap_or_else(|| Home::find().recordings_folder().with_file_name("tune.png"));
        if proposal.changes.is_empty() && self.output.is_none() {
            return Ok(None);
        }
        match draw(&path, takes, proposal) {
            Err(error) if self.output.is_none() => say(format_args!("there are no pictures: {error:#}")),
            result => return result.map(|()| Some(path)),
        }
        Ok(None)
    }

    fn accept(&self, course: &Course, proposal: &Proposal) -> Result<()> {
        let source = &course.level.source;
        let is_as_read = store::load_level(&self.level)?.source.text == source.text;
        ensure!(is_as_read, "{} changed while it was being tuned; run this again", self.level.display());
        let mut document = Document::open(&source.file, &source.text, files_beside(&self.level))?;
        proposal.changes.iter().try_for_each(|change| change.make(&mut document))?;
        Ok(store::save(&self.level, document.text().as_bytes())?)
    }
}

fn table(proposal: &Proposal) -> impl Iterator<Item = String> {
    let rows = [["", "before", "after"].map(String::from)]
        .into_iter()
        .chain(proposal.changes.iter().map(|change| change.named()));
    rows.chain(proposal.figures()).map(|[name, before, after]| format!("{name:<24}{before:>10}{after:>10}"))
}

/// A row for each moment, in the shape of the widest window that they were played in.
fn draw(path: &Path, takes: &[Arc<Take>], proposal: &Proposal) -> Result<()> {
    let aspect = proposal.shown.iter().map(|&(take, index)| takes[take].ticks[index].1.aspect).fold(0.5, f32::max);
    let each = [(HEIGHT as f32 * aspect.min(4.0)).round() as u32, HEIGHT];
    let mut studio = Studio::new(each, Quality::Default.into())?;
    let mut pictures = Vec::new();
    for &(take, index) in &proposal.shown {
        let (recording, tick) = (&takes[take].recording, takes[take].tick(index));
        let mut stage = Stage::new(&Course::new(recording.level().clone()));
        stage.wind_to(&mut Reader::new(recording), tick);
        for (films, side) in proposal.films.iter().zip(["before", "after"]) {
            let moment = &films[take].moments[index];
            let trouble = moment.worst().map_or(String::new(), |trouble| format!(": {}", trouble.name()));
            studio.draw(stage.scene(1.0, &moment.pose, Options::default()));
            studio.letter(|painter, rect| ui::caption(painter, rect.min, &format!("{}  {side}{trouble}", Clock(tick))));
            pictures.push(Ok(studio.read()?));
        }
    }
    let grid = [2, proposal.shown.len() as u32];
    let size = [0, 1].map(|axis| grid[axis] * (each[axis] + clip::SHEET_GAP) + clip::SHEET_GAP);
    Ok(store::save(path, &clip::encode(clip::sheet(size, grid, pictures.into_iter())?, ImageFormat::Png)?)?)
}
