//! All that the page needs of one run. It is small, so that hundreds fit in memory and on the page.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use maud::Markup;

use super::plot;
use crate::level::Level;
use crate::math::Vec3;
use crate::replay::{Header, Note, Outcome, Reader, Recording};
use crate::run::{Figures, Incident, IncidentKind, Series, Survey};
use crate::sim::{Act, StoneState};

/// The map has room for about this many instants of all runs, and takes at most one in this many ticks.
const MAP_INSTANTS: usize = 30_000;
const CLOSEST_TICKS: usize = 10;
/// Whatever goes farther than this many metres in a tick was put there.
const LEAP: f32 = 1.0;

pub struct Entry {
    /// From 1, in the order given.
    pub number: usize,
    pub path: PathBuf,
    /// Runs of one version of a level share it.
    pub level: Arc<Level>,
    pub header: Header,
    pub outcome: Outcome,
    pub warning: Option<String>,
    pub notes: Vec<Note>,
    pub figures: Figures,
    pub incidents: Vec<Incident>,
    /// The tick with the least safe margin, and that margin.
    pub tightest: Option<(u32, f32)>,
    pub plots: [Markup; 3],
    /// The first person of each group, and then each stone.
    pub trails: Vec<Trail>,
}

pub struct Trail {
    /// `None` for a stone.
    pub group: Option<u8>,
    /// Each is unbroken.
    pub stretches: Vec<Vec<Vec3>>,
    last: Option<Vec3>,
}

impl Entry {
    pub fn new(number: usize, path: &Path, recording: &Arc<Recording>, level: Arc<Level>, runs: usize) -> Self {
        let (mut reader, mut survey) = (Reader::new(recording), Survey::default());
        let start = &reader.seen(0).frame;
        let mut leaders: Vec<_> = start.people.iter().map(|person| person.group).enumerate().collect();
        leaders.dedup_by_key(|(_, group)| *group);
        let owners = leaders.iter().map(|&(_, group)| Some(group)).chain(start.stones.iter().map(|_| None));
        let mut trails: Vec<_> = owners.map(|group| Trail { group, stretches: Vec::new(), last: None }).collect();
        let stride = (recording.ticks().count() * runs / MAP_INSTANTS).max(CLOSEST_TICKS) as u32;
        let mut tightest: Option<(u32, f32)> = None;

        for tick in recording.ticks() {
            let seen = reader.seen(tick);
            survey.add(&seen.frame, &seen.view);
            if !seen.view.scripted && tightest.is_none_or(|(_, least)| seen.view.margin < least) {
                tightest = Some((tick, seen.view.margin));
            }
            let people = leaders
                .iter()
                .map(|&(index, _)| seen.frame.people[index])
                .map(|person| (person.act != Act::Lost).then_some(person.feet));
            let stones =
                seen.frame.stones.iter().map(|stone| (stone.state != StoneState::Lost).then_some(stone.place.at));
            trails.iter_mut().zip(people.chain(stones)).for_each(|(trail, at)| trail.follow(at, tick % stride == 0));
        }
        Self {
            number,
            path: path.to_owned(),
            level,
            header: recording.header().clone(),
            outcome: recording.outcome(),
            warning: recording.warning().map(|warning| warning.to_string()),
            notes: recording.notes().to_vec(),
            figures: survey.figures(),
            plots: Series::ALL.map(|series| plot::draw(series, &survey.samples, recording.ticks())),
            incidents: survey.incidents,
            tightest,
            trails,
        }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn count(&self, kind: IncidentKind) -> usize {
        self.incidents.iter().filter(|incident| incident.kind == kind).count()
    }

    /// What to type in a POSIX shell to see a tick of this run.
    pub fn command(&self, tick: Option<u32>) -> String {
        let path = self.path.to_string_lossy();
        let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
        let is_plain = path.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
        let word = if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) };
        format!("sarsen replay {word}{}", tick.map(|tick| format!(" --tick {tick}")).unwrap_or_default())
    }
}

impl Trail {
    fn follow(&mut self, at: Option<Vec3>, is_kept: bool) {
        let last = std::mem::replace(&mut self.last, at);
        let Some(at) = at else { return };
        match self.stretches.last_mut().filter(|_| last.is_some_and(|last| (at - last).norm() < LEAP)) {
            Some(stretch) => {
                stretch.extend(Some(at).filter(|at| is_kept && (at - stretch[stretch.len() - 1]).norm() > 0.1))
            }
            None => self.stretches.push(vec![at]),
        }
    }
}
