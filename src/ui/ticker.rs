//! Turns the uneven time between frames into whole ticks and a share of the next.

use crate::sim::DT;

/// After a stall, at most this many seconds are made up.
const LONGEST_FRAME: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ticker {
    share: f32,
}

impl Ticker {
    /// How many ticks are due after `dt` more seconds.
    pub fn due(&mut self, dt: f32) -> u32 {
        let ticks = self.share + dt.clamp(0.0, LONGEST_FRAME) / DT;
        self.share = ticks.fract();
        ticks as u32
    }

    /// How far the display is from the tick before last to the last.
    pub fn share(&self) -> f32 {
        self.share
    }
}
