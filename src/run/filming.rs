//! From frames to the camera's subjects, and from those to views.

use super::Course;
use super::expectations::Expectations;
use crate::camera::{self, Camera, Phase, Report, Settings, Sphere};
use crate::level::Level;
use crate::math::{UP, Vec3};
use crate::replay::View;
use crate::sim::{Act, Event, Frame, HZ, PERSON_HEIGHT, StoneState};

/// The radius of the sphere that the camera keeps in view for a person.
pub const PERSON_SPHERE: f32 = PERSON_HEIGHT / 2.0;

/// The camera stays with the crew for the judge's scene, and only then turns to the monument.
const VERDICT_TICKS: u32 = 5 * HZ;
/// Once it is won, only those within this many metres of the last stone are watching, or filmed.
pub const AUDIENCE: f32 = 4.0;

/// Says who and what the camera must show.
#[derive(Clone)]
pub struct Subjects {
    /// Each stone's radius, and its centre when it is on its target.
    stones: Vec<(f32, Option<Vec3>)>,
    expectations: Expectations,
    won_ticks: u32,
    input: camera::Input,
}

impl Subjects {
    pub fn new(level: &Level) -> Self {
        let stones =
            level.stones.iter().map(|stone| (level.stone_solid(stone).radius(), level.goal(stone).map(|goal| goal.at)));
        Self {
            stones: stones.collect(),
            expectations: Expectations::default(),
            won_ticks: 0,
            input: camera::Input { stone_id: u32::MAX, ..Default::default() },
        }
    }

    /// Takes a run's frames in order.
    pub fn of(&mut self, frame: &Frame) -> &camera::Input {
        let (input, active) = (&mut self.input, usize::from(frame.active));
        let sphere = |index: usize| Sphere { at: frame.stones[index].place.at, radius: self.stones[index].0 };
        let on_course = |index: usize| frame.stones[index].state != StoneState::Lost;
        // The camera does not dive after a lost stone: it stays on the place where that left the course.
        if on_course(active) || input.stone_id != active as u32 {
            input.stone = sphere(active);
        }
        input.stone_id = active as u32;
        // A spare stone has no target, so the view stays on that of the next stone to be set.
        let unset = (0..frame.stones.len()).filter(|&index| frame.stones[index].state != StoneState::Set);
        input.target =
            [active].into_iter().chain(unset).find_map(|index| self.stones[index].1).unwrap_or(input.stone.at);

        input.people.clear();
        input.people.extend(
            (0..).zip(&frame.people).filter(|(_, person)| person.act != Act::Lost).map(|(id, person)| camera::Person {
                id,
                at: person.feet + UP * PERSON_SPHERE,
                radius: PERSON_SPHERE,
            }),
        );
        let pushed = (0..frame.stones.len())
            .filter(|&index| index != active && frame.stones[index].hands > 0 && on_course(index));
        input.other_stones.clear();
        input.other_stones.extend(pushed.map(|index| (index as u32, sphere(index))));
        let next = frame.marked(|stone| self.stones[stone].1.is_some());
        self.expectations.follow(frame, next, sphere, input);
        input.cut = frame
            .events
            .iter()
            .any(|&event| event == Event::Back || event == Event::StoneReturned { stone: frame.active });
        self.won_ticks = if frame.won { self.won_ticks + 1 } else { 0 };
        input.phase = match self.won_ticks {
            0 => Phase::Play,
            1..=VERDICT_TICKS => Phase::Judging,
            _ => Phase::Finished,
        };
        if frame.won {
            let stone = input.stone;
            input.people.retain(|person| (person.at - stone.at).norm() < stone.radius + AUDIENCE);
            input.expected.clear();
        }
        input
    }
}

/// The game's camera on a course.
#[derive(Clone)]
pub struct Filming {
    course: Course,
    subjects: Subjects,
    camera: Camera,
}

impl Filming {
    pub fn new(course: &Course) -> Self {
        Self { course: course.clone(), subjects: Subjects::new(&course.level), camera: Camera::default() }
    }

    /// Films a run's next frame.
    pub fn step(&mut self, frame: &Frame, settings: Settings) -> View {
        self.subjects.of(frame);
        // Nothing warns of where someone will come back, so if that is off the screen the camera can only cut.
        let (input, pose) = (&mut self.subjects.input, self.camera.pose());
        input.cut |= input.people.iter().any(|&camera::Person { id, at, radius }| {
            frame.events.contains(&Event::Returned { person: id as u8 })
                && pose.margin(Sphere { at, radius }, settings.aspect) < -camera::SAFE_EDGE
        });
        self.shoot(settings)
    }

    /// Films the next tick of the level's opening tour, during which the world stands still at `frame`.
    pub fn tour(&mut self, frame: &Frame, settings: Settings) -> View {
        self.subjects.of(frame);
        self.subjects.input.phase = Phase::Opening;
        self.shoot(settings)
    }

    fn shoot(&mut self, settings: Settings) -> View {
        let pose = self.camera.step(&self.course.rig(settings), &self.subjects.input);
        let &Report { cut, scripted, margin, open_blockers, .. } = self.camera.report();
        View { pose, settings, cut, scripted, margin, open_blockers }
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// What the camera was told in the last step.
    pub fn subjects(&self) -> &camera::Input {
        &self.subjects.input
    }
}
