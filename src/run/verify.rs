//! Simulates a recording again: to prove it, to test snapshots, or to see what an edit to its level does.

use std::sync::Arc;

use super::{Course, Departure, Filming, Survey};
use crate::replay::{Outcome, Reader, Recording};
use crate::sim::World;

/// With rewinding, the world is restored this often. It is prime, so that restores fall on every phase of any cycle.
const REWIND_TICKS: u32 = 23;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// What the inputs lead to under this build's physics, whatever the recording shows.
    pub outcome: Outcome,
    pub departure: Option<Departure>,
}

/// Is handed Rapier's step at each tick, as in [`World::step_around`]: to count ticks, or to time them.
pub trait Around: FnMut(&mut dyn FnMut()) {}
impl<F: FnMut(&mut dyn FnMut())> Around for F {}

/// `course` must be that of the recording's level.
pub fn verify(recording: &Arc<Recording>, course: &Course, around: impl Around) -> Verdict {
    replay(recording, course, around, |_, _| None)
}

/// Also restores the world throughout and simulates each stretch twice, to catch state that `restore` misses.
pub fn verify_rewinding(
    recording: &Arc<Recording>,
    course: &Course,
    restore: impl Fn(&World) -> World,
    around: impl Around,
) -> Verdict {
    let mut restored: Option<World> = None;
    replay(recording, course, around, |world, reader| {
        let tick = world.frame().tick;
        let part = restored.as_mut().and_then(|twin| {
            let same_frame = twin.step(&reader.input(tick)) == world.frame();
            twin.digest().differs(&world.digest()).or((!same_frame).then_some("frames"))
        });
        if tick % REWIND_TICKS == 0 {
            restored = Some(restore(world));
        }
        part.map(|part| Departure { tick, part, on_rewind: true })
    })
}

/// Plays the inputs on another course, such as an edited level, and films and surveys what comes of them.
pub fn try_on(recording: &Arc<Recording>, course: &Course, around: impl Around) -> (Verdict, Survey) {
    let (mut filming, mut survey) = (Filming::new(course), Survey::default());
    let verdict = replay(recording, course, around, |world, reader| {
        let frame = world.frame();
        let view = filming.step(frame, reader.seen(frame.tick).view.settings);
        if frame.tick >= recording.first() {
            survey.add(frame, &view);
        }
        None
    });
    (verdict, survey)
}

/// `watch` sees the world at every tick from 0, and may find a departure of its own.
fn replay(
    recording: &Arc<Recording>,
    course: &Course,
    mut around: impl Around,
    mut watch: impl FnMut(&World, &mut Reader) -> Option<Departure>,
) -> Verdict {
    let (mut reader, mut world) = (Reader::new(recording), course.world(&recording.header().setup));
    let mut verdict = Verdict { outcome: Outcome::default(), departure: None };
    for tick in 0..=recording.last() {
        if tick > 0 {
            world.step_around(&reader.input(tick), &mut around);
        }
        verdict.outcome.follow(world.frame());
        let watched = watch(&world, &mut reader);
        verdict.departure = verdict.departure.or_else(|| Departure::of(&world, &mut reader)).or(watched);
    }
    verdict
}
