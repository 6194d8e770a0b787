//! A run's sound as a WAV file, mixed exactly as the game mixes it at full volume.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::Exit;
use super::output::say;
use crate::app::audio::{Audio, Tape};
use crate::ground::Ground;
use crate::present::sound::Ear;
use crate::replay::{Reader, Recording};
use crate::store::Draft;

pub fn write(path: &Path, recording: &Arc<Recording>, ticks: RangeInclusive<u32>) -> Result<Exit> {
    let (draft, ground) = (Draft::beside(path)?, Ground::new(recording.level()));
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: Tape::RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = hound::WavWriter::create(draft.path(), format)?;
    let (mut audio, mut ear, mut reader) = (Audio::on_tape(), Ear::default(), Reader::new(recording));
    audio.play_music(recording.level().theme);
    let mut before = reader.seen(*ticks.start()).frame.clone();
    let (mut peak, mut power) = (0.0_f32, 0.0_f64);
    for tick in ticks {
        let seen = reader.seen(tick);
        audio.hear(&ear.hear(&ground, &before, &seen.frame, &seen.view.pose));
        before.clone_from(&seen.frame);
        for sample in audio.record_tick() {
            (peak, power) = (peak.max(sample.abs()), power + f64::from(sample * sample));
            file.write_sample((sample * f32::from(i16::MAX)) as i16)?;
        }
    }
    let mean = power / f64::from(file.len());
    file.finalize()?;
    draft.keep()?;
    say(format_args!("peak {:.1} dB, mean {:.1} dB, of full scale", 20.0 * peak.log10(), 10.0 * mean.log10()));
    Ok(Exit::Fine)
}
