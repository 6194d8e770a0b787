//! `sarsen report`: one page that needs nothing beside it, for one run or hundreds.

mod entry;
mod map;
mod moments;
mod page;
mod plot;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::entry::Entry;
use super::Exit;
use super::output::{open_recording, progress, say};
use crate::store;

/// Write one HTML page on any number of runs
///
/// It has outcomes and times, a map of paths, falls and stuck stones, the camera's figures and plots, and the worst
/// moments as pictures. A file that cannot be opened is listed on the page, and the exit is then 2.
#[derive(clap::Args)]
pub struct Report {
    /// Files, or folders to search for .sarsen files
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// Where the page goes
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
}

impl Report {
    pub fn run(self) -> Result<Exit> {
        let is_page = store::has_extension(&self.output, &["html", "htm"]) || self.output == Path::new(store::STANDARD);
        ensure!(is_page, "a report is a web page; give -o a name that ends with .html");
        let paths = store::find_recordings(&self.recordings)?;
        let (mut entries, mut failures) = (Vec::new(), Vec::new());
        for result in survey(&paths, &progress("reading", paths.len() as u64)) {
            match result {
                Ok(entry) => entries.push(entry),
                Err(error) => failures.push(error.to_string()),
            }
        }
        failures.iter().for_each(|failure| say(format_args!("error: {failure}")));
        if entries.is_empty() {
            return Ok(Exit::Unusable);
        }
        let page = page::whole(&entries, &moments::worst(&entries), &failures);
        store::save(&self.output, page.into_string().as_bytes())?;
        Ok(if failures.is_empty() { Exit::Fine } else { Exit::Unusable })
    }
}

fn survey(paths: &[PathBuf], bar: &ProgressBar) -> Vec<Result<Entry, store::Error>> {
    let levels = Mutex::new(BTreeMap::new());
    let entry = |(index, path): (usize, &PathBuf)| {
        let recording = open_recording(path)?;
        let (own, version) = (recording.level(), recording.level().source.fingerprint());
        let level = levels.lock().expect("nothing panics under it").entry(version).or_insert(own.clone()).clone();
        Ok(Entry::new(index + 1, path, &recording, level, paths.len()))
    };
    paths.par_iter().enumerate().map(entry).inspect(|_| bar.inc(1)).collect()
}
