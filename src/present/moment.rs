//! An instant between two frames.

use crate::math::{self, Vec3};
use crate::sim::{DT, Event, Frame, Person, Prop, Stone};

/// Metres in one tick. Whatever goes farther has been put there, and did not travel.
const LEAP: f32 = 2.0;

pub(super) struct Moment<'a> {
    pub before: &'a Frame,
    pub after: &'a Frame,
    share: f32,
    /// Seconds since the run began.
    pub time: f32,
}

impl<'a> Moment<'a> {
    pub fn new(before: &'a Frame, after: &'a Frame, share: f32) -> Self {
        let counts = |frame: &Frame| (frame.people.len(), frame.stones.len(), frame.props.len());
        let time = math::lerp(before.tick as f32, after.tick as f32, share) * DT;
        let is_cut = after.events.contains(&Event::Back) || counts(before) != counts(after);
        Self { before: if is_cut { after } else { before }, after, share, time }
    }

    /// The earlier of two states, unless the thing was put back or leapt between them.
    fn origin<T: Copy>(&self, [from, to]: [T; 2], place: impl Fn(&T) -> Vec3, returned: Event) -> T {
        if (place(&to) - place(&from)).norm() > LEAP || self.after.events.contains(&returned) { to } else { from }
    }

    /// Each person, with their velocity.
    pub fn people(&self) -> impl Iterator<Item = (Person, Vec3)> {
        (0..).zip(self.before.people.iter().zip(&self.after.people)).map(|(person, (&from, &to))| {
            let from = self.origin([from, to], |p| p.feet, Event::Returned { person });
            let heading = from.heading + math::wrap(to.heading - from.heading) * self.share;
            (Person { feet: math::lerp(from.feet, to.feet, self.share), heading, ..to }, (to.feet - from.feet) / DT)
        })
    }

    /// Each stone, with its velocity.
    pub fn stones(&self) -> impl Iterator<Item = (Stone, Vec3)> {
        (0..).zip(self.before.stones.iter().zip(&self.after.stones)).map(|(stone, (&from, &to))| {
            let from = self.origin([from, to], |s| s.place.at, Event::StoneReturned { stone }).place;
            let place = if from == to.place { from } else { from.blend(&to.place, self.share) };
            (Stone { place, ..to }, (to.place.at - from.at) / DT)
        })
    }

    pub fn active_stone(&self) -> Option<Stone> {
        self.stones().nth(usize::from(self.after.active)).map(|(stone, _)| stone)
    }

    pub fn props(&self) -> impl Iterator<Item = Prop> {
        (0..).zip(self.before.props.iter().zip(&self.after.props)).map(|(prop, (&from, &to))| {
            let from = self.origin([from, to], |p| p.place.at, Event::PropReturned { prop }).place;
            // Blending equal placements would jitter in the last bit, and have their shadows drawn again.
            Prop { place: if from == to.place { from } else { from.blend(&to.place, self.share) }, ..to }
        })
    }

    pub fn shots(&self) -> impl Iterator<Item = Vec3> {
        self.after.shots.iter().map(|&to| {
            let from = self.before.shots.iter().min_by(|a, b| (*a - to).norm().total_cmp(&(*b - to).norm()));
            from.filter(|from| (*from - to).norm() < LEAP / 2.0).map_or(to, |&from| math::lerp(from, to, self.share))
        })
    }
}
