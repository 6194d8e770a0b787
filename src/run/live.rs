//! A run that is being played, by anyone.

use super::{Course, Filming};
use crate::camera::Settings;
use crate::replay::{Header, Origin, Outcome, Recorder, Recording, View};
use crate::sim::{Frame, HZ, Input, Setup, World};

/// A recording goes on for this long after the win, to show the judging and the monument. The world goes on after that.
pub const AFTERMATH_TICKS: u32 = 12 * HZ;

#[derive(Clone)]
pub struct Run {
    /// The window's shape and the player's lens. They may change between any two ticks.
    pub settings: Settings,
    header: Header,
    world: World,
    filming: Filming,
    view: View,
    recorder: Recorder,
    outcome: Outcome,
}

impl Run {
    /// A run at tick 0.
    pub fn new(course: &Course, header: Header, settings: Settings) -> Self {
        let (world, mut filming) = (course.world(&header.setup), Filming::new(course));
        let view = filming.step(world.frame(), settings);
        let mut recorder = Recorder::new(&header, &course.level.source, world.frame().people.len());
        recorder.push(&Input::default(), world.digest(), world.frame(), &view);
        Self { settings, header, world, filming, view, recorder, outcome: Outcome::default() }
    }

    /// A run for a program to play, with the level's own crew and the usual window.
    pub fn unattended(course: &Course) -> Self {
        Self::new(course, Header::new(Origin::Autopilot, Setup::default(), 0), Settings::default())
    }

    /// The level's opening tour, as a run in which nobody does anything.
    pub fn tour(course: &Course, settings: Settings) -> Self {
        let mut run = Self { settings, ..Self::unattended(course) };
        run.filming = Filming::new(course);
        run.recorder = Recorder::new(&run.header, &course.level.source, run.frame().people.len());
        for _ in 0..=(course.level.camera.opening_seconds() * HZ as f32) as u32 {
            run.view = run.filming.tour(run.world.frame(), run.settings);
            run.recorder.push(&Input::IDLE, run.world.digest(), run.world.frame(), &run.view);
            run.outcome.follow(run.world.frame());
            run.world.step(&Input::IDLE);
        }
        run
    }

    /// Carries on from a recording. `world` and `filming` have reached the same tick of it, where the camera gave `view`.
    pub(super) fn take_over(from: &Recording, world: World, filming: Filming, view: View, started_ms: i64) -> Self {
        let (frame, mut outcome) = (world.frame(), Outcome::default());
        let fresh = Header::new(Origin::TakenOver(frame.tick), from.header().setup.clone(), started_ms);
        let header = Header { excerpt: from.header().excerpt, ..fresh };
        let recorder = Recorder::carry_on(from, from.first()..=frame.tick, &header);
        outcome.follow(frame);
        Self { settings: view.settings, header, world, filming, view, recorder, outcome }
    }

    pub fn advance(&mut self, input: &Input) -> &Frame {
        self.advance_around(input, |rapier| rapier())
    }

    /// See [`World::step_around`].
    pub fn advance_around(&mut self, input: &Input, around: impl FnOnce(&mut dyn FnMut())) -> &Frame {
        self.world.step_around(input, around);
        let frame = self.world.frame();
        self.view = self.filming.step(frame, self.settings);
        self.recorder.push(input, self.world.digest(), frame, &self.view);
        self.outcome.follow(frame);
        if self.outcome.won_at.is_some_and(|tick| frame.tick >= tick + AFTERMATH_TICKS) {
            self.recorder.close();
        }
        frame
    }

    /// Plays until the recording closes, asking `steer` for each input up to the win.
    pub fn play_out<E>(&mut self, mut steer: impl FnMut(&Self) -> Result<Input, E>) -> Result<(), E> {
        while !self.recorder.is_closed() {
            let input = if self.frame().won { Input::default() } else { steer(self)? };
            self.advance(&input);
        }
        Ok(())
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn course(&self) -> &Course {
        self.filming.course()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn frame(&self) -> &Frame {
        self.world.frame()
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// The camera, its report and its subjects.
    pub fn filming(&self) -> &Filming {
        &self.filming
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn recorder(&mut self) -> &mut Recorder {
        &mut self.recorder
    }

    /// The whole recording.
    pub fn finish(self) -> Vec<u8> {
        self.recorder.finish()
    }
}
