//! From frames to the camera's subjects, and from those to views.

use super::Course;
use crate::camera::{self, Camera, Phase, Report, Settings, Sphere};
use crate::level::Level;
use crate::math::{self, UP, Vec3};
use crate::replay::View;
use crate::sim::{Act, DT, Event, Frame, PERSON_HEIGHT, StoneState};

/// The radius of the sphere that the camera keeps in view for a person.
pub const PERSON_SPHERE: f32 = PERSON_HEIGHT / 2.0;

/// As someone walks up to a stone, a subject goes ahead of them and grows into it, so that the view has room for it by the
/// time that it is pushed. These are the metres from the stone at which the subject sets out and arrives: for the stone
/// that is marked next, and for any other. It takes at least these many seconds, so that it never leaps out of view.
const TO_NEXT: (f32, f32) = (16.0, 4.0);
const TO_OTHER: (f32, f32) = (5.0, 0.5);
const GROWING_SECONDS: f32 = 1.0;
/// Riders hop off a cart in one tick, so these many metres round them are kept in view.
const ALIGHTING: f32 = 2.2;

/// Says who and what the camera must show.
#[derive(Clone)]
pub struct Subjects {
    /// Each stone's radius, and its centre when it is on its target.
    stones: Vec<(f32, Option<Vec3>)>,
    /// From 0 to 1: how much of each stone is kept in view.
    shares: Vec<f32>,
    /// Likewise for the room round each person who rides a cart.
    riding: Vec<f32>,
    input: camera::Input,
}

impl Subjects {
    pub fn new(level: &Level) -> Self {
        let stones =
            level.stones.iter().map(|stone| (level.stone_solid(stone).radius(), level.goal(stone).map(|goal| goal.at)));
        Self {
            stones: stones.collect(),
            shares: vec![0.0; level.stones.len()],
            riding: Vec::new(),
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

        self.riding.resize(frame.people.len(), 0.0);
        for (share, person) in self.riding.iter_mut().zip(&frame.people) {
            *share = f32::from(person.act == Act::Ride).min(*share + DT / GROWING_SECONDS);
        }
        input.people.clear();
        input.people.extend((0..).zip(&frame.people).filter(|(_, person)| person.act != Act::Lost).map(
            |(id, person)| camera::Person {
                id,
                at: person.feet + UP * PERSON_SPHERE,
                radius: PERSON_SPHERE + ALIGHTING * self.riding[id as usize],
            },
        ));
        let next = frame.marked(|stone| self.stones[stone].1.is_some());
        input.other_stones.clear();
        for (index, share) in self.shares.iter_mut().enumerate() {
            let (stone, free) = (sphere(index), on_course(index) && frame.stones[index].state != StoneState::Set);
            let gap = |person: &camera::Person| (person.at - stone.at).norm() - stone.radius;
            let nearest = input.people.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let Some(nearest) = nearest.filter(|_| free && index != active) else {
                *share = f32::from(free);
                continue;
            };
            let (sets_out, arrives) = if index == next { TO_NEXT } else { TO_OTHER };
            let wanted =
                math::smoothstep(sets_out, arrives, gap(nearest)).max(f32::from(frame.stones[index].hands > 0));
            *share = wanted.min(*share + DT / GROWING_SECONDS);
            if *share > 0.0 {
                let (at, radius) =
                    (math::lerp(nearest.at, stone.at, *share), math::lerp(nearest.radius, stone.radius, *share));
                input.other_stones.push((index as u32, Sphere { at, radius }));
            }
        }
        input.cut = frame
            .events
            .iter()
            .any(|&event| event == Event::Back || event == Event::StoneReturned { stone: frame.active });
        input.phase = if frame.won { Phase::Finished } else { Phase::Play };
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
