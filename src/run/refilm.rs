//! A recording's frames under a live camera: for the camera's report, or to try other handles. It needs no physics.

use std::sync::Arc;

use super::{Course, Filming};
use crate::replay::{Reader, Recording, View};

/// The camera is kept this often, so a seek films at most this many ticks.
const SPACING: u32 = 240;

#[derive(Clone)]
struct Take {
    /// The tick that it has just filmed.
    tick: u32,
    filming: Filming,
    view: View,
}

impl Take {
    fn film(&mut self, tick: u32, reader: &mut Reader) {
        let seen = reader.seen(tick);
        (self.tick, self.view) = (tick, self.filming.step(&seen.frame, seen.view.settings));
    }

    fn film_until(&mut self, tick: u32, reader: &mut Reader) {
        (self.tick + 1..=tick).for_each(|next| self.film(next, reader));
    }
}

pub struct Refilm {
    reader: Reader,
    /// Every [`SPACING`] ticks from the recording's first.
    kept: Vec<Take>,
    asked: Take,
}

impl Refilm {
    pub fn new(recording: &Arc<Recording>, course: &Course) -> Self {
        let mut reader = Reader::new(recording);
        let mut first = Take { tick: 0, filming: Filming::new(course), view: View::default() };
        first.film(recording.first(), &mut reader);
        Self { reader, kept: vec![first.clone()], asked: first }
    }

    /// Films one more stretch. Returns whether there was one.
    pub fn work(&mut self) -> bool {
        let front = &self.kept[self.kept.len() - 1];
        let next = front.tick + SPACING;
        let more = next <= self.reader.recording().last();
        if more {
            let mut take = front.clone();
            take.film_until(next, &mut self.reader);
            self.kept.push(take);
        }
        more
    }

    /// The camera at a tick, once [`work`](Self::work) has come near it.
    pub fn at(&mut self, tick: u32) -> Option<(&Filming, View)> {
        let recording = self.reader.recording();
        let tick = recording.nearest(tick);
        let kept = self.kept.get(((tick - recording.first()) / SPACING) as usize)?;
        if !(kept.tick..=tick).contains(&self.asked.tick) {
            self.asked = kept.clone();
        }
        self.asked.film_until(tick, &mut self.reader);
        Some((&self.asked.filming, self.asked.view))
    }
}
