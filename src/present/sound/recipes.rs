//! How each sound is made.

use super::wave::{Wave, hertz};
use crate::level::Material;

/// Modes of struck things: a multiple of the pitch, its loudness, and its share of the ring.
pub const BELL: [(f32, f32, f32); 4] = [(1.0, 1.0, 1.0), (2.0, 0.45, 0.7), (2.76, 0.3, 0.45), (5.4, 0.12, 0.2)];
pub const BAR: [(f32, f32, f32); 3] = [(1.0, 1.0, 1.0), (3.93, 0.25, 0.3), (9.2, 0.06, 0.1)];
const PLANK: [(f32, f32, f32); 3] = [(1.0, 1.0, 1.0), (2.3, 0.6, 0.6), (4.1, 0.4, 0.3)];
/// The two lowest resonances of a mouth, in hertz.
const UH: [f32; 2] = [620.0, 1150.0];
const OH: [f32; 2] = [450.0, 820.0];
const AH: [f32; 2] = [800.0, 1300.0];
const EH: [f32; 2] = [540.0, 1900.0];

/// What surfaces sound like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    Earth,
    Rock,
    Wood,
    Ice,
    Mud,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Step(Surface),
    Grunt,
    Hup,
    Oof,
    Wail,
    Cheer,
    Pop,
    Thud,
    Splash,
    Crumble,
    Click,
    Boing,
    Whump,
    Chime,
    Seat,
    Refusal,
    Rewind,
    /// The judge's, for this many stars.
    Verdict(u8),
}

impl Surface {
    pub const ALL: [Self; 5] = [Self::Earth, Self::Rock, Self::Wood, Self::Ice, Self::Mud];

    pub fn of(material: Material) -> Option<Self> {
        Some(match material {
            Material::Grass | Material::Path | Material::Sand => Self::Earth,
            Material::Rock => Self::Rock,
            Material::Wood => Self::Wood,
            Material::Ice => Self::Ice,
            Material::Mud => Self::Mud,
            Material::Air => return None,
        })
    }

    /// A loop of a stone sliding on it.
    pub fn grinding(self) -> Vec<f32> {
        const SECONDS: f32 = 2.3;
        const OVERLAP: f32 = 0.3;
        // The rumble's cutoff; the scrape's pitch, sharpness and loudness; and grains a second.
        let (rumble, scrape, sharpness, loudness, grains) = match self {
            Self::Earth => (140.0, 700.0, 0.9, 0.5, 260.0),
            Self::Rock => (170.0, 1300.0, 1.8, 0.9, 420.0),
            Self::Wood => (200.0, 330.0, 6.0, 0.9, 70.0),
            Self::Ice => (90.0, 3300.0, 1.5, 0.8, 2500.0),
            Self::Mud => (110.0, 380.0, 4.0, 0.7, 22.0),
        };
        let length = SECONDS + OVERLAP;
        let wave = Wave::default().with(0.0, 1.0, Wave::noise(length, 1).low(rumble)).with(
            0.0,
            loudness,
            Wave::grit(length, grains, 2).band(|time| scrape * (1.0 + 0.15 * (time * 8.2).sin()), sharpness),
        );
        // Noise keeps its loudness through a join if the powers of the two sides add up to one.
        wave.shaped(|time| (time.min(length - time) / OVERLAP).clamp(0.0, 1.0).sqrt()).looped(SECONDS).peaking(0.9).0
    }
}

impl Sound {
    /// Its samples, with a peak of 1.
    pub fn wave(self) -> Vec<f32> {
        let start = Wave::default();
        let wave = match self {
            Self::Step(surface) => step(surface),
            Self::Grunt => start.with(0.0, 1.0, voice(0.32, UH, |time| 150.0 + 110.0 * (time * 7.0).sin() * 0.4)),
            Self::Hup => start.with(0.0, 1.0, voice(0.13, UH, |time| 230.0 + 900.0 * time)),
            Self::Oof => {
                start.with(0.0, 1.0, voice(0.26, OH, |time| 290.0 - 520.0 * time)).with(0.0, 0.7, thud(0.12, 130.0))
            }
            Self::Wail => {
                start.with(0.0, 1.0, voice(0.95, AH, |time| 520.0 - 290.0 * time + 14.0 * (time * 42.0).sin()).fading())
            }
            Self::Cheer => [(0.0, 250.0), (0.06, 318.0), (0.11, 372.0), (0.19, 283.0)]
                .into_iter()
                .fold(start, |all, (at, pitch)| {
                    all.with(at, 1.0, voice(0.75, EH, |time| pitch * (1.0 + 0.3 * (time * 3.6).sin())))
                }),
            Self::Pop => start.with(0.0, 1.0, Wave::tone(0.09, |time| 380.0 + 7000.0 * time).fading()),
            Self::Thud => start.with(0.0, 1.0, thud(0.45, 95.0)).with(0.0, 0.45, rubble(0.3, 3)),
            Self::Splash => {
                let spray = Wave::noise(0.8, 4).band(|time| 2400.0 - 1900.0 * time, 1.2).fading();
                start.with(0.0, 0.8, Wave::tone(0.18, |time| 170.0 + 1500.0 * time).fading()).with(0.02, 1.0, spray)
            }
            Self::Crumble => start.with(0.0, 1.0, rubble(1.0, 5)).with(0.0, 0.7, Wave::struck(0.3, 140.0, &PLANK)),
            Self::Click => start.with(0.0, 0.7, Wave::struck(0.07, 820.0, &PLANK)).with(
                0.07,
                1.0,
                Wave::struck(0.14, 410.0, &PLANK),
            ),
            Self::Boing => {
                start.with(0.0, 1.0, Wave::tone(0.6, |time| 130.0 + 420.0 * time + 38.0 * (time * 95.0).sin()).fading())
            }
            Self::Whump => {
                start.with(0.0, 1.0, thud(0.3, 170.0)).with(0.0, 0.6, Wave::noise(0.35, 6).low(900.0).fading())
            }
            Self::Chime => run(&[76.0, 83.0], 0.09, 0.7, &BELL),
            Self::Seat => run(&[55.0, 67.0, 74.0], 0.05, 2.0, &BELL).with(0.0, 1.4, thud(0.5, 80.0)),
            Self::Refusal => run(&[53.0, 50.0], 0.11, 0.2, &BAR),
            Self::Rewind => {
                start.with(0.0, 1.0, Wave::noise(0.35, 7).band(|time| 400.0 + 7000.0 * time, 3.0).swelling(0.28, 0.05))
            }
            Self::Verdict(3..) => horn(&[(60.0, 0.14), (64.0, 0.14), (67.0, 0.14), (72.0, 0.8)]).with(
                0.42,
                0.6,
                run(&[84.0, 88.0, 91.0], 0.08, 1.3, &BELL),
            ),
            Self::Verdict(2) => horn(&[(60.0, 0.18), (64.0, 0.18), (67.0, 0.6)]),
            Self::Verdict(_) => horn(&[(55.0, 0.3), (54.0, 0.3), (53.0, 0.3), (52.0, 0.85)]),
        };
        wave.peaking(1.0).0
    }
}

fn step(surface: Surface) -> Wave {
    let scuff = |pitch: f32, seconds| Wave::noise(seconds, 8).band(|_| pitch, 1.3).fading();
    let (main, under) = match surface {
        Surface::Earth => (scuff(750.0, 0.08), 0.6),
        Surface::Rock => (scuff(1900.0, 0.04), 0.5),
        Surface::Wood => (Wave::struck(0.1, 240.0, &PLANK), 0.3),
        Surface::Ice => (scuff(3400.0, 0.05), 0.2),
        Surface::Mud => (Wave::noise(0.16, 9).band(|time| 300.0 + 5000.0 * time, 7.0).fading(), 0.4),
    };
    Wave::default().with(0.0, 1.0, main).with(0.0, under, thud(0.06, 190.0))
}

fn thud(seconds: f32, pitch: f32) -> Wave {
    Wave::tone(seconds, |time| pitch * (0.5 + 0.8 * (-9.0 * time / seconds).exp())).fading()
}

fn rubble(seconds: f32, seed: u64) -> Wave {
    Wave::grit(seconds, 160.0, seed).band(|_| 600.0, 2.0).fading()
}

fn voice(seconds: f32, vowel: [f32; 2], pitch: impl Fn(f32) -> f32) -> Wave {
    let throat = Wave::buzz(seconds, pitch).with(0.0, 0.12, Wave::noise(seconds, 10));
    let [low, high] = vowel.map(|resonance| throat.clone().band(|_| resonance, 5.0));
    Wave::default().with(0.0, 1.0, low).with(0.0, 0.5, high).swelling(0.025, seconds * 0.4)
}

/// Notes struck one after another.
fn run(notes: &[f32], gap: f32, ring: f32, modes: &[(f32, f32, f32)]) -> Wave {
    let strike = |all: Wave, (index, &note): (usize, &f32)| {
        all.with(index as f32 * gap, 1.0, Wave::struck(ring, hertz(note), modes))
    };
    notes.iter().enumerate().fold(Wave::default(), strike)
}

/// Each note and its seconds, on a horn that opens as it is blown and wavers when it is held.
fn horn(notes: &[(f32, f32)]) -> Wave {
    let blow = |(all, at): (Wave, f32), &(note, seconds): &(f32, f32)| {
        let lips = Wave::buzz(seconds, |time| hertz(note + 0.6 * (time - 0.25).max(0.0) * (time * 36.0).sin()));
        let bell = lips.band(|time| hertz(note) * (1.5 + 2.0 * (time * 9.0).min(1.0)), 1.2);
        (all.with(at, 1.0, bell.swelling(0.02, seconds * 0.3)), at + seconds)
    };
    notes.iter().fold((Wave::default(), 0.0), blow).0
}
