//! Who is being filmed, and how each of them is moving.

use super::{Input, Pose, Sphere, Who};
use crate::math::{self, Vec3};

/// Seconds over which velocity and acceleration are averaged, to drown the solver's noise.
const VELOCITY_SECONDS: f32 = 0.015;
const ACCELERATION_SECONDS: f32 = 0.1;
/// Anything faster than this, in m/s, was put in its new place and did not travel there.
const FASTEST: f32 = 60.0;
/// A stone that moves further than this in one tick, in metres, has taken play elsewhere.
const LEAP: f32 = 25.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Subject {
    pub who: Who,
    pub at: Vec3,
    pub radius: f32,
    pub velocity: Vec3,
    /// Downward acceleration, in m/s². Unlike any other, it is sure to go on.
    pub falling: f32,
    /// It is only expected, and this is how fast its radius grows, in m/s.
    pub swelling: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Subjects {
    /// The filmed stone comes first.
    now: Vec<Subject>,
    before: Vec<Subject>,
}

impl Subjects {
    pub fn all(&self) -> &[Subject] {
        &self.now
    }

    /// Those that are there, and not only expected.
    pub fn present(&self) -> impl Iterator<Item = &Subject> {
        self.now.iter().filter(|subject| subject.swelling.is_none())
    }

    pub fn stone(&self) -> &Subject {
        &self.now[0]
    }

    /// Whether this tick's stone has leapt, or is another stone that is outside `pose`'s safe region with nobody at it.
    /// True on the first tick.
    pub fn leapt(&self, input: &Input, pose: &Pose, aspect: f32) -> bool {
        let Sphere { at, radius } = input.stone;
        let attended = || input.people.iter().any(|person| (person.at - at).norm() < radius + 2.0 * person.radius);
        let unseen = || pose.margin(input.stone, aspect) < 0.0 && !attended();
        self.now.first().is_none_or(|last| {
            if last.who == Who::Stone(input.stone_id) { (last.at - input.stone.at).norm() > LEAP } else { unseen() }
        })
    }

    pub fn watch(&mut self, input: &Input, fresh: bool, dt: f32) {
        std::mem::swap(&mut self.now, &mut self.before);
        self.now.clear();
        if fresh {
            self.before.clear();
        }
        let filmed = [(input.stone_id, input.stone)];
        let stones = filmed.iter().chain(&input.other_stones).map(|&(id, sphere)| (Who::Stone(id), sphere));
        let people = input.people.iter().map(|p| (Who::Person(p.id), Sphere { at: p.at, radius: p.radius }));
        let [quick, slow] = [VELOCITY_SECONDS, ACCELERATION_SECONDS].map(|seconds| 1.0 - math::exp(-dt / seconds));
        let expected = input.expected.iter().map(|&subject| (subject, Some(0.0)));
        let all = stones.chain(people).map(|subject| (subject, None)).chain(expected);
        for (i, ((who, Sphere { at, radius }), swelling)) in all.enumerate() {
            let mut subject = Subject { who, at, radius, velocity: Vec3::zeros(), falling: 0.0, swelling };
            // The order seldom changes, so looking in the same place first keeps this linear in the crew.
            let last = self
                .before
                .get(i)
                .into_iter()
                .chain(&self.before)
                .find(|last| last.who == who && last.swelling.is_some() == swelling.is_some());
            if let Some(last) = last.filter(|last| (at - last.at).norm() < FASTEST * dt) {
                subject.velocity = math::lerp(last.velocity, (at - last.at) / dt, quick);
                subject.swelling = swelling.map(|_| ((radius - last.radius) / dt).max(0.0));
                subject.falling = math::lerp(last.falling, (last.velocity.y - subject.velocity.y) / dt, slow);
            }
            self.now.push(subject);
        }
    }
}
