//! Plays cues and music through kira: to the sound device, or into memory, so that a mix can be measured.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::time::Duration;

use kira::backend::{Backend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Frame, Tween};

use crate::level::Theme;
use crate::present::sound::{self, Cue, Heard, RATE, Sound, Surface};
use crate::sim::HZ;
use crate::ui::Game;

/// The music's peak at full volume. It sits well under the effects.
const MUSIC_GAIN: f32 = 0.2;
/// Above this many decibels the mix is held down, so that no pile-up of sounds clips.
const LIMIT_DB: f64 = -7.0;
const GLIDE: Duration = Duration::from_millis(60);
const CROSS_FADE: Duration = Duration::from_millis(900);

pub struct Audio<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    effects: TrackHandle,
    music: TrackHandle,
    /// Each is made when it is first wanted.
    sounds: BTreeMap<Sound, StaticSoundData>,
    rubs: [Option<StaticSoundHandle>; Surface::ALL.len()],
    playing: Option<(Theme, StaticSoundHandle)>,
}

/// The sound device, playing what the game's screens ask for.
pub struct Speakers {
    audio: Audio,
    /// Seconds since a tick was heard. A fast display has frames with none, so only a longer gap is a pause.
    unheard: f32,
}

impl Speakers {
    pub fn open() -> Option<Self> {
        // With no device, ALSA would print a screenful. This sends what it says on this thread to a buffer.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        Some(Self { audio: Audio::start(Default::default())?, unheard: 0.0 })
    }

    pub fn follow(&mut self, game: &Game, dt: f32) {
        const PAUSE: f32 = 0.12;
        let ((theme, heard), settings) = (game.sound(), game.settings());
        self.audio.set_volumes(f32::from(settings.music) / 100.0, f32::from(settings.effects) / 100.0);
        theme.into_iter().for_each(|theme| self.audio.play_music(theme));
        heard.iter().for_each(|tick| self.audio.hear(tick));
        self.unheard = if heard.is_empty() { self.unheard + dt } else { 0.0 };
        if self.unheard > PAUSE {
            self.audio.hear(&Heard::default());
        }
    }
}

impl<B: Backend> Audio<B> {
    fn start(backend_settings: B::Settings) -> Option<Self> {
        let limiter =
            CompressorBuilder::new().threshold(LIMIT_DB).ratio(20.0).attack_duration(Duration::from_micros(50));
        let mut manager = AudioManager::<B>::new(AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder: MainTrackBuilder::new().with_effect(limiter),
            internal_buffer_size: 128,
            backend_settings,
        })
        .ok()?;
        let (effects, music) =
            (manager.add_sub_track(TrackBuilder::new()).ok()?, manager.add_sub_track(TrackBuilder::new()).ok()?);
        Some(Self { manager, effects, music, sounds: BTreeMap::new(), rubs: Default::default(), playing: None })
    }

    /// Each is a slider's position from 0 to 1. It is squared, so that half way sounds about half as loud.
    pub fn set_volumes(&mut self, music: f32, effects: f32) {
        self.music.set_volume(decibels(music * music), over(GLIDE));
        self.effects.set_volume(decibels(effects * effects), over(GLIDE));
    }

    /// Fades to a theme's music, unless that is playing already.
    pub fn play_music(&mut self, theme: Theme) {
        if self.playing.as_ref().is_some_and(|(playing, _)| *playing == theme) {
            return;
        }
        if let Some((_, mut old)) = self.playing.take() {
            old.stop(over(CROSS_FADE));
        }
        let piece =
            data(sound::music(theme)).loop_region(..).volume(decibels(MUSIC_GAIN)).fade_in_tween(over(CROSS_FADE));
        self.playing = self.music.play(piece).ok().map(|handle| (theme, handle));
    }

    /// Plays a tick's sounds. Grinding goes on until the next call, so a pause must hear `Heard::default()`.
    pub fn hear(&mut self, heard: &Heard) {
        heard.cues.iter().for_each(|cue| self.play(cue));
        for ((surface, rub), handle) in Surface::ALL.into_iter().zip(&heard.rubs).zip(&mut self.rubs) {
            if handle.is_none() && rub.gain > 0.0 {
                *handle = self.effects.play(data(surface.grinding()).loop_region(..).volume(Decibels::SILENCE)).ok();
            }
            if let Some(handle) = handle {
                handle.set_volume(decibels(rub.gain), over(GLIDE));
                if rub.gain > 0.0 {
                    handle.set_playback_rate(f64::from(rub.pitch), over(GLIDE));
                    handle.set_panning(rub.pan, over(GLIDE));
                }
            }
        }
    }

    fn play(&mut self, cue: &Cue) {
        let sound = self.sounds.entry(cue.sound).or_insert_with(|| data(cue.sound.wave()));
        // The only failure is that 128 sounds are playing, when one more would not be heard.
        _ = self.effects.play(sound.volume(decibels(cue.gain)).panning(cue.pan).playback_rate(f64::from(cue.pitch)));
    }
}

/// A backend with no device, whose samples are asked for.
pub struct Tape(Option<Renderer>);

impl Tape {
    /// Samples a second, of each of two channels.
    pub const RATE: u32 = 48_000;
}

impl Backend for Tape {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), Self::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Audio<Tape> {
    pub fn on_tape() -> Self {
        Self::start(()).expect("a tape needs no device")
    }

    /// The next tick of the mix, left and right by turns.
    pub fn record_tick(&mut self) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * (Tape::RATE / HZ) as usize];
        if let Some(renderer) = &mut self.manager.backend_mut().0 {
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
        }
        samples
    }
}

fn data(samples: Vec<f32>) -> StaticSoundData {
    let frames = samples.into_iter().map(Frame::from_mono).collect();
    StaticSoundData { sample_rate: RATE, frames, settings: Default::default(), slice: None }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}
