//! The play screen.

mod hints;
mod hud;
mod markers;
mod menus;
mod session;

use std::path::{Path, PathBuf};

use egui::{Sense, Ui};

use self::menus::Choice;
use self::session::Session;
use super::reload::Reload;
use super::{Control, Error, Ghost, Go, Picture, Shared, Stage, Viewing, overlay, settings};
use crate::camera::Pose;
use crate::level::{self, Monument};
use crate::math;
use crate::present::Options;
use crate::replay::Outcome;
use crate::run::{Course, Run};
use crate::sim::Judge;
use crate::store;

pub struct Play {
    /// The id or file that the level came from. A run that was taken over has only the level in its recording.
    name: Option<PathBuf>,
    reload: Option<Reload>,
    stage: Stage,
    /// One for each stone that has a target.
    judges: Vec<Option<Judge>>,
    session: Session,
    /// The best run as this one began.
    best: Option<(Ghost, Outcome)>,
    /// A run that the player asked to race, in place of their best.
    rival: Option<Ghost>,
    paused: bool,
    /// Open over the pause menu.
    settings: Option<settings::Menu>,
    /// It has just been taken over, and stands still until the player does something.
    waiting: bool,
}

impl Play {
    pub fn open(name: &Path, rival: Option<&Path>, shared: &mut Shared) -> Result<Self, Error> {
        let course = Course::new(store::load_level(name)?);
        let rival = rival.map(|path| Ghost::open(path, &course.level)).transpose()?;
        let reload = Reload::new(name, &course.level, &mut shared.notices);
        let session = Session::fresh(&course, shared).with_tour();
        Ok(Self { name: Some(name.to_owned()), reload, rival, ..Self::new(session, Stage::new(&course), shared) })
    }

    pub fn take_over(run: Run, stage: Stage, shared: &Shared) -> Self {
        Self { waiting: true, ..Self::new(Session::new(run, shared), stage, shared) }
    }

    fn new(session: Session, stage: Stage, shared: &Shared) -> Self {
        let course = session.run.course();
        let judges = course.level.stones.iter().map(|stone| Judge::new(&course.level, stone)).collect();
        let mut play = Self {
            name: None,
            reload: None,
            stage,
            judges,
            session,
            best: None,
            rival: None,
            paused: false,
            settings: None,
            waiting: false,
        };
        play.begin(shared);
        play
    }

    fn begin(&mut self, shared: &Shared) {
        let level = &self.session.run.course().level;
        self.best = shared.home.best(level).and_then(|best| Some((Ghost::new(&best, level)?, best.outcome())));
        self.session.enter(&mut self.stage);
    }

    pub fn run(&self) -> &Run {
        &self.session.run
    }

    pub fn show(&mut self, ui: &mut Ui, dt: f32, shared: &mut Shared) -> (Picture, Option<Go>) {
        self.follow_file(shared);
        if self.settings.is_none() {
            self.obey_keys(shared);
        }
        shared.controls.groups = self.run().frame().people.last().map_or(0, |person| usize::from(person.group) + 1);
        shared.theme = Some(self.run().course().level.theme);
        self.waiting = self.waiting && !shared.controls.is_steering() && !shared.controls.take(Control::Set);
        if !self.paused && !self.waiting {
            self.session.advance(dt, &mut self.stage, shared);
        }
        let (rect, share) = (ui.max_rect(), self.session.share());
        let pose = self.stage.pose(share);
        let (mut choice, hats) = (None, shared.preferences.settings.hats);
        shared.steering = !self.paused && !self.run().frame().won;
        if let Some(menu) = self.settings {
            self.settings = menu.show(ui, shared);
            shared.controls.forget_presses();
        } else if self.paused {
            choice = menus::pause(ui, self, shared);
        } else if self.session.is_touring() {
            hud::opening(ui.ctx(), &self.run().course().level, &shared.controls);
        } else if self.run().frame().won {
            choice = menus::results(ui, self, shared);
        } else {
            self.obey_pointer(ui, &pose);
            markers::draw(ui.painter(), rect, &pose, &self.session, hats);
            let banner = match self.waiting {
                true => {
                    Some(hints::with_keys("Your turn: move, or press {set}, to play on from here", &shared.controls))
                }
                false => self.session.hints.line(self.run(), &shared.controls),
            };
            hud::show(ui.ctx(), self.run(), &self.judges, &shared.controls, hats, banner);
        }
        if shared.preferences.overlay {
            overlay::draw(ui.painter(), rect, &pose, self.session.filming());
        }
        self.reload.iter().for_each(|reload| reload.show_error(ui.ctx()));

        let tick = self.run().frame().tick;
        let best = self.best.as_mut().filter(|_| shared.preferences.race_best).map(|(ghost, _)| ghost);
        let ghost = self.rival.as_mut().or(best).map(|ghost| ghost.frames(tick));
        let scene = self.stage.scene(share, &pose, Options { ghost, hats, ..Options::default() }).clone();
        (Picture { scene, inset: None }, choice.and_then(|choice| self.choose(choice, shared)))
    }

    fn follow_file(&mut self, shared: &mut Shared) {
        let Some(level) = self.reload.as_mut().and_then(|reload| reload.poll(&self.session.run.course().level)) else {
            return;
        };
        self.close(shared);
        let rival = self.rival.take().and_then(|rival| Ghost::new(rival.recording(), &level));
        let course = Course::new(level);
        let fresh = Self::new(Session::fresh(&course, shared), Stage::new(&course), shared);
        *self = Self { name: self.name.take(), reload: self.reload.take(), rival, ..fresh };
        shared.notices.tell("Level reloaded");
    }

    fn obey_keys(&mut self, shared: &mut Shared) {
        if shared.controls.take(Control::Restart) {
            self.restart(shared);
        }
        if shared.controls.take(Control::Mark) {
            self.session.mark(shared);
        }
        if shared.controls.take(Control::Pause) {
            if self.paused { self.resume(shared) } else { self.pause(shared) }
        }
    }

    /// The left button or a touch sends the first group, and the right button the second.
    fn obey_pointer(&mut self, ui: &Ui, pose: &Pose) {
        let rect = ui.max_rect();
        let ground = ui.interact(rect, ui.scope_id().with("ground"), Sense::CLICK);
        let group = [ground.clicked(), ground.secondary_clicked()].into_iter().position(|clicked| clicked);
        if let Some((group, at)) = group.zip(ground.interact_pointer_pos()) {
            self.waiting = false;
            let slope = (at - rect.center()) / (rect.height() / 2.0) * math::tan(pose.fov / 2.0);
            self.session.send(
                group,
                pose.eye,
                (pose.forward() + pose.right() * slope.x - pose.up() * slope.y).normalize(),
            );
        }
    }

    fn choose(&mut self, choice: Choice, shared: &mut Shared) -> Option<Go> {
        match choice {
            Choice::Resume => self.resume(shared),
            Choice::Restart => self.restart(shared),
            Choice::Race => {
                shared.preferences.race_best = true;
                self.restart(shared);
            }
            Choice::Next(id) => return Some(Go::play(id)),
            Choice::Skip(id) => {
                shared.earn(|progress| progress.standing_mut(id).skipped = true);
                return self.next_level().map(Go::play).or(self.finishes().map(Go::Monument));
            }
            Choice::Admire(monument) => return Some(Go::Monument(monument)),
            Choice::Watch => return self.session.close(shared).map(|path| Go::Watch(Viewing::of(&path))),
            Choice::Settings => self.settings = Some(settings::Menu::default()),
            Choice::Title => return Some(Go::Title),
        }
        None
    }

    /// Its id, if it is a level of the campaign.
    fn campaign_id(&self) -> Option<&'static str> {
        self.run().course().level.id().filter(|id| self.name.is_some() && Monument::of(id).is_some())
    }

    fn next_level(&self) -> Option<&'static str> {
        let id = self.campaign_id()?;
        level::built_in_ids().into_iter().skip_while(|&own| own != id).nth(1)
    }

    /// The monument whose last level this is.
    fn finishes(&self) -> Option<usize> {
        let monument = Monument::of(self.campaign_id()?);
        monument.filter(|_| self.next_level().and_then(Monument::of) != monument)
    }

    fn restart(&mut self, shared: &mut Shared) {
        self.close(shared);
        self.session = Session::fresh(self.run().course(), shared);
        self.begin(shared);
        self.resume(shared);
    }

    /// Once it is won there is nothing to hold still, and the results have their own menu.
    pub fn pause(&mut self, shared: &mut Shared) {
        self.paused = !self.run().frame().won;
        self.session.run.recorder().flush();
        self.session.write(shared);
    }

    /// Brings the recording's file up to date, and returns where it is.
    pub fn write(&mut self, shared: &mut Shared) -> Option<PathBuf> {
        self.session.write(shared)
    }

    fn resume(&mut self, shared: &mut Shared) {
        (self.paused, self.waiting) = (false, false);
        shared.controls.forget_presses();
    }

    pub fn close(&mut self, shared: &mut Shared) {
        self.session.close(shared);
    }
}
