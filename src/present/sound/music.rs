//! A quiet loop for each theme: a tune over a broken chord, in the theme's own scale, pace and instruments.

use super::recipes::{BAR, BELL};
use super::wave::{Wave, hertz};
use crate::level::Theme;

const STRING: [(f32, f32, f32); 5] =
    [(1.0, 1.0, 1.0), (2.0, 0.5, 0.6), (3.0, 0.3, 0.4), (4.0, 0.14, 0.25), (5.0, 0.08, 0.15)];
const DRUM: [(f32, f32, f32); 3] = [(1.0, 1.0, 1.0), (1.59, 0.4, 0.6), (2.14, 0.2, 0.4)];

/// The tune plays its first phrase, its second, its first again and its third. Each is four bars.
const FORM: [usize; 4] = [0, 1, 0, 2];
const BARS: usize = 4;
/// In a phrase, a digit is a degree of the scale, `-` holds the last note and `.` rests. Each is half a beat.
const HOLD: u8 = b'-';

#[derive(Clone, Copy)]
enum Voice {
    Struck(&'static [(f32, f32, f32)]),
    Flute,
}

struct Piece {
    /// As a MIDI note, with the semitones above it of each degree.
    key: f32,
    scale: &'static [f32],
    half_beat_seconds: f32,
    tune: Voice,
    backing: Voice,
    phrases: [&'static str; 3],
    /// The degree that each bar of a phrase is built on, and the degrees above it that the backing plays in a bar.
    roots: [usize; BARS],
    figure: &'static str,
    /// `x` is a beat of the drum.
    drum: &'static str,
}

fn piece(theme: Theme) -> Piece {
    const MAJOR: [f32; 7] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0];
    let (string, bar, bell) = (Voice::Struck(&STRING), Voice::Struck(&BAR), Voice::Struck(&BELL));
    let (key, scale, half_beat_seconds, tune, backing): (_, &[f32], _, _, _) = match theme {
        Theme::Meadow => (67.0, &MAJOR, 0.3, Voice::Flute, string),
        Theme::Desert => (62.0, &[0.0, 1.0, 4.0, 5.0, 7.0, 8.0, 10.0], 0.3, string, string),
        Theme::Tuscan => (65.0, &MAJOR, 0.26, string, string),
        Theme::Island => (69.0, &[0.0, 2.0, 4.0, 7.0, 9.0], 0.27, bar, string),
        Theme::Jungle => (64.0, &[0.0, 2.0, 5.0, 7.0, 9.0], 0.32, bell, bar),
        Theme::Highland => (69.0, &[0.0, 3.0, 5.0, 7.0, 10.0], 0.31, Voice::Flute, string),
    };
    let (phrases, roots, figure, drum) = match theme {
        Theme::Meadow => (
            ["2-14-25-35--4-21-01---..", "4-57-65-37-54-24-21---..", "7-47-45-35--4-21-10---.."],
            [0, 3, 0, 4],
            "047247",
            "......",
        ),
        Theme::Desert => (
            [
                "0-12-1213-1-0-..1-34-3212---....",
                "4-45-4343-5-7-..6-54-3454---....",
                "7-65-4343-43-1..1-21-1210---....",
            ],
            [0, 3, 1, 0],
            "0..4..7.",
            "x..x..x.",
        ),
        Theme::Tuscan => (
            ["4-2-457-5-3-6-4-312---..", "2-4-787-5-7-8-6-544---..", "9-7-457-5-3-1-4-610---.."],
            [0, 3, 4, 0],
            "0.4.2.",
            "......",
        ),
        Theme::Island => (
            [
                "2.3.5-32.4-.2-..1.2.3-21.0-.....",
                "5.6.7-65.4-.5-..3.4.3-21.2-.....",
                "7.6.5-35.4-.2-..3.2.1-.1.0-.....",
            ],
            [0, 4, 3, 0],
            "0..3.23.",
            "x.....x.",
        ),
        Theme::Jungle => (
            [
                "3---2-0-1---2---3-4-3-2-0-------",
                "5---4-3-4---2---3-5-6-4-3-------",
                "5-6-5-3-4---2---3---1-2-0-------",
            ],
            [0, 2, 3, 0],
            "0.3.5.3.",
            "x.......",
        ),
        Theme::Highland => (
            [
                "3-35-4-32-23--..1-23-2-10---....",
                "5-56-5-44-45--..3-45-4-23---....",
                "6-56-5-34-32--..1-32-1-10---....",
            ],
            [0, 4, 1, 0],
            "0.330.33",
            "x...x...",
        ),
    };
    Piece { key, scale, half_beat_seconds, tune, backing, phrases, roots, figure, drum }
}

/// A loop of about half a minute, with a peak of 1.
pub fn music(theme: Theme) -> Vec<f32> {
    let piece = piece(theme);
    let bar_seconds = piece.figure.len() as f32 * piece.half_beat_seconds;
    let mut wave = Wave::default();
    for (turn, phrase) in FORM.into_iter().enumerate() {
        let start = (turn * BARS) as f32 * bar_seconds;
        wave = piece.play(wave, piece.phrases[phrase], start, piece.tune, 0, 0.0, 1.0);
        for (bar, root) in piece.roots.into_iter().enumerate() {
            let start = start + bar as f32 * bar_seconds;
            wave = piece.play(wave, piece.figure, start, piece.backing, root, -24.0, 0.55);
            for (beat, _) in piece.drum.match_indices('x') {
                wave = wave.with(start + beat as f32 * piece.half_beat_seconds, 0.4, Wave::struck(0.25, 92.0, &DRUM));
            }
        }
    }
    // Two echoes stand for the open air.
    let dry = wave.clone().low(2200.0);
    let wet = wave.peaking(1.0).with(0.19, 0.2, dry.clone()).with(0.43, 0.11, dry);
    wet.looped((FORM.len() * BARS) as f32 * bar_seconds).peaking(1.0).0
}

impl Piece {
    /// Adds a line of notes, raised by `root` degrees and `shift` semitones.
    #[expect(clippy::too_many_arguments, reason = "each is one thing about the line")]
    fn play(&self, mut wave: Wave, line: &str, start: f32, voice: Voice, root: usize, shift: f32, peak: f32) -> Wave {
        let line = line.as_bytes();
        for (index, digit) in line.iter().enumerate().filter(|(_, sign)| sign.is_ascii_digit()) {
            let degree = usize::from(digit - b'0') + root;
            let pitch = hertz(
                self.key + shift + self.scale[degree % self.scale.len()] + 12.0 * (degree / self.scale.len()) as f32,
            );
            let held = (1 + line[index + 1..].iter().take_while(|&&sign| sign == HOLD).count()) as f32
                * self.half_beat_seconds;
            let note = match voice {
                Voice::Struck(modes) => Wave::struck(held + 1.2, pitch, modes),
                Voice::Flute => {
                    Wave::tone(held, |time| pitch * (1.0 + 0.005 * (time * 3.0).min(1.0) * (time * 32.0).sin()))
                        .with(0.0, 0.16, Wave::tone(held, |_| 2.0 * pitch))
                        .with(0.0, 0.1, Wave::noise(held, 11).band(|_| 2.0 * pitch, 4.0).fading())
                        .swelling(0.05, 0.12)
                }
            };
            let blown = if matches!(voice, Voice::Flute) { 0.55 } else { 1.0 };
            wave = wave.with(start + index as f32 * self.half_beat_seconds, peak * blown, note);
        }
        wave
    }
}
