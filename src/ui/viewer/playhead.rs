//! Where the viewer is in a recording, and how it is moving.

use std::ops::RangeInclusive;

use crate::sim::HZ;

const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 3;
/// A frame that took longer than this many seconds was a stall, and moves no farther.
const LONGEST_FRAME: f32 = 0.25;

pub struct Playhead {
    /// In ticks. An `f32` would be too coarse for slow motion in a long recording.
    at: f64,
    ticks: RangeInclusive<u32>,
    speed: usize,
    pub playing: bool,
    pub reverse: bool,
}

impl Playhead {
    /// It plays from the start, or stands at `paused_at`.
    pub fn new(ticks: RangeInclusive<u32>, paused_at: Option<u32>) -> Self {
        let mut playhead = Self { at: 0.0, ticks, speed: USUAL_SPEED, playing: paused_at.is_none(), reverse: false };
        playhead.seek(paused_at.unwrap_or(0));
        playhead
    }

    /// The later of the two ticks that it lies between.
    pub fn tick(&self) -> u32 {
        self.at.ceil() as u32
    }

    /// How far it is from the tick before.
    pub fn share(&self) -> f32 {
        (1.0 + self.at - self.at.ceil()) as f32
    }

    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub fn advance(&mut self, dt: f32) {
        if self.playing {
            let step = f64::from(dt.min(LONGEST_FRAME) * self.speed() * HZ as f32);
            self.go(self.at + if self.reverse { -step } else { step });
            self.playing = !self.is_at_goal();
        }
    }

    pub fn seek(&mut self, tick: u32) {
        self.go(tick.into());
    }

    /// Pauses, this many ticks on.
    pub fn step(&mut self, ticks: i32) {
        self.playing = false;
        self.seek(self.tick().saturating_add_signed(ticks));
    }

    /// Plays, from the far end if there is nothing left this way; or pauses, on a whole tick.
    pub fn toggle(&mut self) {
        self.playing ^= true;
        let far_end = if self.reverse { self.ticks.end() } else { self.ticks.start() };
        self.seek(if self.playing && self.is_at_goal() { *far_end } else { self.tick() });
    }

    fn is_at_goal(&self) -> bool {
        self.at == f64::from(*if self.reverse { self.ticks.start() } else { self.ticks.end() })
    }

    fn go(&mut self, at: f64) {
        self.at = at.clamp((*self.ticks.start()).into(), (*self.ticks.end()).into());
    }
}
