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

/// `progress` is called once a tick.
pub fn verify(recording: &Arc<Recording>, course: &Course, mut progress: impl FnMut()) -> Verdict {
    replay(recording, course, |_, _| {
        progress();
        None
    })
}

/// Also restores the world throughout and simulates each stretch twice, to catch state that `restore` misses.
pub fn verify_rewinding(
    recording: &Arc<Recording>,
    course: &Course,
    restore: impl Fn(&World) -> World,
    mut progress: impl FnMut(),
) -> Verdict {
    let mut restored: Option<World> = None;
    replay(recording, course, |world, reader| {
        progress();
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
pub fn try_on(recording: &Arc<Recording>, course: &Course, mut progress: impl FnMut()) -> (Verdict, Survey) {
    let (mut filming, mut survey) = (Filming::new(course), Survey::default());
    let verdict = replay(recording, course, |world, reader| {
        progress();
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
    mut watch: impl FnMut(&World, &mut Reader) -> Option<Departure>,
) -> Verdict {
    let (mut reader, mut world) = (Reader::new(recording), course.world(&recording.header().setup));
    let mut verdict = Verdict { outcome: Outcome::default(), departure: None };
    for tick in 0..=recording.last() {
        if tick > 0 {
            world.step(&reader.input(tick));
        }
        verdict.outcome.follow(world.frame());
        let watched = watch(&world, &mut reader);
        verdict.departure = verdict.departure.or_else(|| Departure::of(&world, &mut reader)).or(watched);
    }
    verdict
}
