//! What the commands share in reading recordings and in writing to the terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::replay::Recording;
use crate::store;

/// Text from a stranger's file, with nothing left in it that a terminal would obey.
pub fn plain(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// A message on standard error. One that cannot be written is no reason to stop.
pub fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", plain(message));
}

pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
    out.flush()
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print_lines([serde_json::to_string_pretty(value)?])
}

pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(store::Error::Write { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// A bar on standard error, which shows only on a terminal and clears itself.
pub fn progress(doing: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left").expect("the template is fixed");
    ProgressBar::new(length).with_style(style).with_message(doing).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Opens a recording, and says so if it is cut short or damaged.
pub fn open_recording(path: &Path) -> Result<Arc<Recording>, store::Error> {
    let recording = store::open_recording(path)?;
    if let Some(warning) = recording.warning() {
        say(format_args!("{}: {warning}", path.display()));
    }
    Ok(recording)
}
