//! Showing that a level can be won: by the autopilot, or by playing it inside the editor.

use egui::{Align2, Color32, Key, Modifiers, Ui};
use web_time::{Duration, Instant};

use super::commands::pressed;
use super::viewport::Viewport;
use super::work::Work;
use crate::edit::{Document, Id, Kind, Motion, Part, Refusal, Trial};
use crate::level::Level;
use crate::math::{self, Bounds, Vec3};
use crate::replay::{Clock, Header, Origin, Outcome};
use crate::run::{Course, Run};
use crate::sim::Frame;
use crate::store;
use crate::ui::look::{self, CREAM, DANGER, FADED_INK, INK, TEAL};
use crate::ui::play::Play;
use crate::ui::{Picture, Shared, Stage};

/// How long a frame may spend on the autopilot.
const SLICE: Duration = Duration::from_millis(25);
/// Metres behind the stone that the crew starts, when both are put somewhere.
const RUN_UP: f32 = 1.5;

#[derive(Default)]
pub struct Proving {
    /// With the document's state that it is of.
    trial: Option<(Trial, u64)>,
    /// With whether it is the whole level, from its own start.
    play: Option<(Box<Play>, bool)>,
    /// The state that was won, who won it and how.
    proof: Option<(u64, &'static str, Outcome)>,
}

fn playable(document: &Document) -> Result<Level, Refusal> {
    let refusal =
        |problems: crate::level::Problems| Refusal(format!("Fix the problems first: {}", problems.list[0].message));
    document.checked().map_err(refusal)
}

impl Proving {
    /// A run that won exactly this text before still proves it.
    pub fn new(document: &Document, shared: &Shared) -> Self {
        let best = document.checked().ok().and_then(|level| shared.home.best(&level));
        Self { proof: best.map(|best| (document.state(), "you", best.outcome())), ..Self::default() }
    }

    pub fn run_autopilot(&mut self, work: &mut Work) {
        work.document.commit();
        self.trial = work.report(playable(&work.document)).map(|level| (Trial::new(level), work.document.state()));
    }

    /// With a place, the crew starts there, and brings the selected stone if there is one.
    pub fn play(&mut self, work: &mut Work, from: Option<Vec3>, shared: &mut Shared) {
        work.document.commit();
        let stone = work.selection.iter().find(|part| part.id.kind == Kind::Stone).map(|part| part.id);
        let level = work.edit(|document| {
            from.map_or(Ok(()), |at| start_at(document, at, stone))?;
            playable(document)
        });
        work.document.cancel();
        let Some(course) = level.map(Course::new) else { return };
        let header =
            Header::new(Origin::Played, shared.preferences.settings.setup(&course.level.crew.groups), store::now_ms());
        let run = Run::new(&course, header, shared.preferences.camera);
        shared.controls.release_all();
        self.play = Some((Box::new(Play::take_over(run, Stage::new(&course), shared)), from.is_none()));
    }

    /// The play screen, while the designer is playing.
    pub fn show_play(&mut self, ui: &mut Ui, dt: f32, work: &Work, shared: &mut Shared) -> Option<Picture> {
        let (play, is_whole) = self.play.as_mut()?;
        let (picture, go) = play.show(ui, dt, shared);
        let run = play.run();
        if *is_whole && run.frame().won && run.header().can_set_records() {
            self.proof = Some((work.document.state(), "you", run.outcome()));
        }
        look::sign(ui.ctx(), "back to the editor", Align2::RIGHT_TOP, [-look::EDGE, 104.0], |ui| {
            look::pill(ui, if *is_whole { "F5 returns to the editor" } else { "P returns to the editor" }, CREAM, INK)
        });
        if go.is_some() || [Key::F5, Key::P].into_iter().any(|key| pressed(ui, Modifiers::NONE, key)) {
            self.stop_playing(shared);
        }
        Some(picture)
    }

    pub fn pause(&mut self, shared: &mut Shared) {
        self.play.iter_mut().for_each(|(play, _)| play.pause(shared));
    }

    pub fn stop_playing(&mut self, shared: &mut Shared) {
        self.play.take().into_iter().for_each(|(mut play, _)| play.close(shared));
    }

    /// Plays a slice of the autopilot's attempt. When it fails, the view goes there and its order is selected.
    pub fn work(&mut self, work: &mut Work) {
        self.trial.take_if(|(trial, state)| *state != work.document.state() && !matches!(trial.verdict, Some(Err(_))));
        let Some((trial, state)) = self.trial.as_mut().filter(|(trial, _)| trial.verdict.is_none()) else { return };
        let start = Instant::now();
        while trial.work() && start.elapsed() < SLICE {}
        match &trial.verdict {
            Some(Ok(outcome)) => self.proof = Some((*state, "the autopilot", *outcome)),
            Some(Err(failure)) => {
                work.eye.frame(&Bounds::around([failure.at]).grown(7.0));
                work.selection = vec![Kind::Order.at(failure.number - 1).into()];
            }
            None => {}
        }
    }

    /// The moment that the attempt has reached, or failed at.
    pub fn moment(&self, work: &Work) -> Option<&Frame> {
        let (trial, state) = self.trial.as_ref()?;
        (*state == work.document.state() && !trial.frame().won).then(|| trial.frame())
    }

    /// A failed attempt stays in view while the level is mended.
    pub fn draw(&self, view: &Viewport) {
        let Some((trial, _)) = &self.trial else { return };
        let failure = trial.verdict.as_ref().and_then(|verdict| verdict.as_ref().err());
        trial
            .trail
            .iter()
            .for_each(|&[from, to]| view.line(from, to, (3.0, if failure.is_some() { DANGER } else { CREAM })));
        if let Some(failure) = failure {
            view.dot(failure.at, 8.0, DANGER);
            let text = format!("Order {} ({}) failed here: {}", failure.number, failure.verb, failure.cause);
            view.label(failure.at, 38.0, &text, DANGER);
        }
    }

    pub fn forget_trial(&mut self) {
        self.trial = None;
    }

    pub fn status(&self, work: &Work) -> (String, Color32) {
        let state = work.document.state();
        let trial = self.trial.as_ref().filter(|(_, own)| *own == state).map(|(trial, _)| trial);
        match (trial, self.proof.filter(|(own, ..)| *own == state)) {
            (Some(trial @ Trial { verdict: None, .. }), _) => {
                (format!("The autopilot is at {}", Clock(trial.frame().tick)), INK)
            }
            (_, Some((_, who, outcome))) => (format!("Proven by {who}: {outcome}"), TEAL),
            (Some(_), None) => ("The autopilot failed".to_owned(), DANGER),
            (None, None) => ("Not proven yet".to_owned(), FADED_INK),
        }
    }
}

fn start_at(document: &mut Document, at: Vec3, stone: Option<Id>) -> Result<(), Refusal> {
    let level = document.level().clone();
    let mut crew = at;
    if let Some((id, stone)) = stone.map(|id| (id, &level.stones[id.index])) {
        document.transform(&[Part::from(id)], &Motion::shift(at - stone.at))?;
        let ahead = stone.target.and_then(|target| math::flat_unit(target.at - at)).unwrap_or(-Vec3::z());
        crew -= ahead * (level.stone_solid(stone).size.xz().norm() / 2.0 + RUN_UP);
    }
    document.set(Id::CREW, "at", crate::edit::point(crew))
}
