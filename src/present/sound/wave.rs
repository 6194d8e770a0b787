//! The few kinds of vibration that every sound is put together from.

use std::f32::consts::TAU;

/// Samples a second. Nothing here has much above 10 kHz.
pub const RATE: u32 = 24_000;
const STEP: f32 = 1.0 / RATE as f32;
/// Seconds over which every wave starts and ends, so that it does not click.
const EDGE: f32 = 0.003;

/// Mono samples.
#[derive(Clone, Default)]
pub struct Wave(pub Vec<f32>);

pub fn samples(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

/// The frequency of a MIDI note: 69 is 440 Hz, and each step is a semitone.
pub fn hertz(note: f32) -> f32 {
    440.0 * ((note - 69.0) / 12.0).exp2()
}

impl Wave {
    /// `sample` is given the time in seconds.
    fn of(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..samples(seconds)).map(|index| sample(index as f32 * STEP)).collect())
    }

    pub fn noise(seconds: f32, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self::of(seconds, |_| random.f32() * 2.0 - 1.0)
    }

    /// Sharp ticks at random, about this many a second.
    pub fn grit(seconds: f32, rate: f32, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self::of(seconds, |_| if random.f32() < rate * STEP { random.f32() * 2.0 - 1.0 } else { 0.0 })
    }

    /// `pitch` gives hertz at a time, and `shape` the height at a share of one cycle.
    fn cycle(seconds: f32, pitch: impl Fn(f32) -> f32, shape: impl Fn(f32) -> f32) -> Self {
        let mut phase = 0.0_f32;
        Self::of(seconds, |time| {
            phase = (phase + pitch(time) * STEP).fract();
            shape(phase)
        })
    }

    pub fn tone(seconds: f32, pitch: impl Fn(f32) -> f32) -> Self {
        Self::cycle(seconds, pitch, |phase| (TAU * phase).sin())
    }

    /// Rich in overtones, as a voice or a horn is before its resonances.
    pub fn buzz(seconds: f32, pitch: impl Fn(f32) -> f32) -> Self {
        Self::cycle(seconds, pitch, |phase| 1.0 - 2.0 * phase).low(3000.0)
    }

    /// A struck thing. Each mode is a multiple of `pitch`, its loudness, and its life as a share of `seconds`.
    pub fn struck(seconds: f32, pitch: f32, modes: &[(f32, f32, f32)]) -> Self {
        let mut wave = Self(vec![0.0; samples(seconds)]);
        for &(multiple, loudness, life) in modes.iter().filter(|mode| mode.0 * pitch < RATE as f32 * 0.45) {
            // A point that spirals in, which is a fading sine at two multiplications a sample.
            let (turn, fade) = (TAU * pitch * multiple * STEP, (-6.0 * STEP / (seconds * life)).exp());
            let (sin, cos, mut x, mut y) = (turn.sin() * fade, turn.cos() * fade, loudness, 0.0);
            for sample in &mut wave.0[..samples(seconds * life.min(1.0))] {
                (x, y) = (x * cos - y * sin, x * sin + y * cos);
                *sample += y;
            }
        }
        wave
    }

    pub fn low(mut self, cutoff: f32) -> Self {
        let (share, mut first, mut second) = (1.0 - (-TAU * cutoff * STEP).exp(), 0.0, 0.0);
        for sample in &mut self.0 {
            first += (*sample - first) * share;
            second += (first - second) * share;
            *sample = second;
        }
        self
    }

    /// Keeps a band round `centre`, which may move with time. The higher `sharpness`, the more it rings.
    pub fn band(mut self, centre: impl Fn(f32) -> f32, sharpness: f32) -> Self {
        let (mut low, mut band) = (0.0, 0.0);
        for (index, sample) in self.0.iter_mut().enumerate() {
            // This filter is stable only up to a sixth of the sample rate.
            let tuning = (TAU * centre(index as f32 * STEP) * STEP).min(1.0);
            low += tuning * band;
            band += tuning * (*sample - low - band / sharpness);
            *sample = band / sharpness;
        }
        self
    }

    /// `gain` is given the time in seconds.
    pub fn shaped(mut self, gain: impl Fn(f32) -> f32) -> Self {
        self.0.iter_mut().enumerate().for_each(|(index, sample)| *sample *= gain(index as f32 * STEP));
        self
    }

    fn seconds(&self) -> f32 {
        self.0.len() as f32 * STEP
    }

    /// Dies away over its length.
    pub fn fading(self) -> Self {
        let seconds = self.seconds();
        self.shaped(|time| (-5.0 * time / seconds).exp())
    }

    /// Rises and falls over these many seconds at its two ends.
    pub fn swelling(self, rise: f32, fall: f32) -> Self {
        let seconds = self.seconds();
        self.shaped(|time| (time / rise).min((seconds - STEP - time) / fall).clamp(0.0, 1.0))
    }

    /// Mixes another in from `start` seconds, scaled to that peak.
    pub fn with(mut self, start: f32, peak: f32, other: Self) -> Self {
        let (first, other) = (samples(start), other.swelling(EDGE, EDGE).peaking(peak));
        self.0.resize(self.0.len().max(first + other.0.len()), 0.0);
        self.0[first..].iter_mut().zip(other.0).for_each(|(sample, more)| *sample += more);
        self
    }

    pub fn peaking(self, peak: f32) -> Self {
        let own = self.0.iter().fold(1e-9_f32, |most, sample| most.max(sample.abs()));
        self.shaped(|_| peak / own)
    }

    /// Folds all that lies past `seconds` onto the start, so that it loops with no join.
    pub fn looped(mut self, seconds: f32) -> Self {
        let length = samples(seconds);
        self.0.resize(self.0.len().max(length), 0.0);
        for (index, sample) in self.0.split_off(length).into_iter().enumerate() {
            self.0[index % length] += sample;
        }
        self
    }
}
