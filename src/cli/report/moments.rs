//! The worst moments of all the runs, each with a picture.

use std::collections::BTreeMap;

use anyhow::Result;
use base64::Engine;
use image::ImageFormat;

use super::entry::Entry;
use crate::app::Studio;
use crate::cli::booth::Booth;
use crate::cli::clip;
use crate::cli::output::say;
use crate::render::Quality;
use crate::run::IncidentKind;
use crate::sim::HZ;
use crate::store;

const MOST: usize = 12;
const SIZE: [u32; 2] = [640, 360];
/// A fall is known only once it is over, so it is shown this many ticks earlier.
const FALL_TICKS: u32 = HZ * 2 / 3;
/// Incidents of one kind in one run that are closer than this are one moment.
const APART_TICKS: u32 = 2 * HZ;

pub struct Moment<'a> {
    pub run: &'a Entry,
    pub tick: u32,
    pub what: String,
    /// A `data:` address.
    pub picture: Option<String>,
}

/// Every kind of trouble and every run gets a turn before any gets another. The camera's tightest moment comes last.
pub fn worst(runs: &[Entry]) -> Vec<Moment<'_>> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for run in runs {
        let mut latest = BTreeMap::new();
        for incident in run.incidents.iter().filter(|incident| incident.kind < IncidentKind::Back) {
            let (count, tick) = latest.entry(incident.kind).or_insert((0, None));
            if tick.replace(incident.tick).is_none_or(|last| incident.tick - last > APART_TICKS) {
                by_kind.entry(incident.kind).or_default().push((*count, run, incident.tick));
                *count += 1;
            }
        }
    }
    let mut turns = Vec::new();
    for (kind, mut found) in by_kind {
        found.sort_by_key(|&(count, ..)| count);
        turns.extend(found.into_iter().take(MOST).enumerate().map(|(turn, (_, run, tick))| (turn, kind, run, tick)));
    }
    turns.sort_by_key(|&(turn, kind, ..)| (turn, kind));
    turns.truncate(MOST - 1);
    turns.sort_by_key(|&(_, kind, ..)| kind);

    let moments = turns.into_iter().map(|(_, kind, run, tick)| {
        let early = if matches!(kind, IncidentKind::Fall | IncidentKind::StoneLost) { FALL_TICKS } else { 0 };
        Moment { run, tick: tick.saturating_sub(early), what: kind.name().to_owned(), picture: None }
    });
    let tightest =
        runs.iter().filter_map(|run| Some((run, run.tightest?))).min_by(|(_, a), (_, b)| a.1.total_cmp(&b.1));
    let tightest = tightest.map(|(run, (tick, margin))| Moment {
        run,
        tick,
        what: format!("Least safe margin, {margin:.2}"),
        picture: None,
    });
    let mut moments: Vec<_> = moments.chain(tightest).collect();
    if let Err(error) = illustrate(&mut moments) {
        say(format_args!("the report lacks pictures: {error}"));
    }
    moments
}

fn illustrate(moments: &mut [Moment]) -> Result<()> {
    let mut studio = Studio::new(SIZE, Quality::High.into())?;
    for moment in moments {
        Booth::new(&store::open_recording(&moment.run.path)?).draw(&mut studio, moment.tick.into());
        let jpeg = clip::encode(studio.read()?, ImageFormat::Jpeg)?;
        moment.picture = Some(format!("data:image/jpeg;base64,{}", base64::prelude::BASE64_STANDARD.encode(jpeg)));
    }
    Ok(())
}
