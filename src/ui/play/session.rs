//! One attempt at a level: its opening tour, its run, and the file that the run goes to.

use std::path::PathBuf;

use super::hints::{Hints, with_keys};

use crate::math::Vec3;
use crate::pilot::Guide;
use crate::replay::{Clock, Header, Origin, Recording};
use crate::run::{Course, Filming, Run};
use crate::sim::{DT, Event};
use crate::store::{self, Journal};
use crate::ui::progress::Standing;
use crate::ui::ticker::Ticker;
use crate::ui::{Control, Shared, Stage};

pub struct Session {
    pub run: Run,
    pub guide: Guide,
    pub hints: Hints,
    /// The tour's camera and the seconds that it has left. The run and its clock wait for it.
    tour: Option<(Filming, f32)>,
    ticker: Ticker,
    journal: Journal,
    /// The last write failed, and the player has been told.
    failing: bool,
}

impl Session {
    pub fn fresh(course: &Course, shared: &Shared) -> Self {
        let header =
            Header::new(Origin::Played, shared.preferences.settings.setup(&course.level.crew.groups), store::now_ms());
        Self::new(Run::new(course, header, shared.preferences.camera), shared)
    }

    pub fn new(run: Run, shared: &Shared) -> Self {
        let Course { level, ground } = run.course().clone();
        let journal = shared.home.journal(&level);
        Self {
            run,
            guide: Guide::new(level, ground),
            hints: Hints::default(),
            tour: None,
            ticker: Ticker::default(),
            journal,
            failing: false,
        }
    }

    pub fn with_tour(self) -> Self {
        let seconds = self.run.course().level.camera.opening_seconds();
        Self { tour: (seconds > 0.0).then(|| (Filming::new(self.run.course()), seconds)), ..self }
    }

    /// Puts its present tick on the stage, with nothing before it.
    pub fn enter(&mut self, stage: &mut Stage) {
        let view = match &mut self.tour {
            Some((filming, _)) => filming.tour(self.run.frame(), self.run.settings),
            None => *self.run.view(),
        };
        stage.clear();
        stage.push(self.run.frame(), &view);
    }

    pub fn advance(&mut self, dt: f32, stage: &mut Stage, shared: &mut Shared) {
        self.run.settings = shared.preferences.camera;
        if self.is_touring() && (shared.controls.take(Control::Set) || shared.controls.is_steering()) {
            self.tour = None;
            self.enter(stage);
        }
        let speed = 1.0 - f32::from(self.run.header().setup.slower_percent.min(90)) / 100.0;
        for _ in 0..self.ticker.due(dt * speed) {
            if let Some((filming, seconds)) = &mut self.tour {
                stage.push(self.run.frame(), &filming.tour(self.run.frame(), self.run.settings));
                *seconds -= DT;
                self.tour.take_if(|(_, seconds)| *seconds <= 0.0).inspect(|_| shared.controls.forget_presses());
            } else {
                self.tick(shared);
                stage.push(self.run.frame(), self.run.view());
                shared.heard.push(stage.hear());
                self.hints.follow(&self.run, shared);
            }
        }
        self.write(shared);
    }

    fn tick(&mut self, shared: &mut Shared) {
        let mut input = shared.controls.tick(self.run.view().pose.yaw);
        self.guide.steer(self.run.frame(), &mut input);
        let secrets = self.run.view().open_blockers;
        self.run.advance(&input);
        if self.run.view().open_blockers != secrets {
            shared.notices.tell("A secret!");
            self.earn(shared, |standing| standing.secret = true);
        }
        let events = &self.run.frame().events;
        for event in events {
            match event {
                Event::Refused => shared.notices.tell("Bring a stone to rest on its target first"),
                Event::Back => {
                    shared.notices.tell(with_keys("Press {back} again to go further back", &shared.controls))
                }
                Event::Checkpoint { .. } => shared.notices.tell("Checkpoint"),
                _ => {}
            }
        }
        // At once, since the player may quit or be cut off during the judging.
        if events.contains(&Event::Won) {
            self.keep_win(shared);
        }
    }

    /// Only the player's own run of a built-in level counts.
    fn earn(&self, shared: &mut Shared, change: impl Fn(&mut Standing)) {
        if let Some(id) = self.run.course().level.id().filter(|_| self.run.header().origin == Origin::Played) {
            shared.earn(|progress| change(progress.standing_mut(id)));
        }
    }

    fn keep_win(&mut self, shared: &mut Shared) {
        self.earn(shared, |standing| standing.win(&self.run));
        if let Ok(recording) = Recording::open(self.run.recorder().clone().finish())
            && let Err(error) = shared.home.offer_best(&recording)
        {
            shared.notices.warn(format_args!("This best run could not be kept: {error}"));
        }
    }

    /// Sends a group to what a ray meets.
    pub fn send(&mut self, group: usize, eye: Vec3, direction: Vec3) {
        self.guide.point(group, eye, direction, self.run.frame());
    }

    pub fn mark(&mut self, shared: &mut Shared) {
        match self.run.recorder().mark("") {
            true => shared.notices.tell(format_args!("Marked at {}", Clock(self.run.frame().tick))),
            false => shared.notices.tell("This recording can take no more markers"),
        }
        self.write(shared);
    }

    /// Brings the file up to date, and returns where it is. Play goes on if that fails.
    pub fn write(&mut self, shared: &mut Shared) -> Option<PathBuf> {
        let written = self.journal.catch_up(self.run.recorder().bytes());
        let was_failing = std::mem::replace(&mut self.failing, written.is_err());
        match &written {
            Err(error) if !was_failing => shared.notices.warn(format_args!("This run is not being recorded: {error}")),
            Ok(_) if was_failing => shared.notices.tell("This run is being recorded again, and nothing was lost"),
            _ => {}
        }
        written.ok().map(PathBuf::from)
    }

    pub fn close(&mut self, shared: &mut Shared) -> Option<PathBuf> {
        self.run.recorder().close();
        self.write(shared)
    }

    pub fn is_recorded(&self) -> bool {
        !self.failing
    }

    pub fn is_touring(&self) -> bool {
        self.tour.is_some()
    }

    pub fn filming(&self) -> &Filming {
        self.tour.as_ref().map_or(self.run.filming(), |(filming, _)| filming)
    }

    pub fn share(&self) -> f32 {
        self.ticker.share()
    }
}
