//! The sounds, and the mix that kira makes of them.

use sarsen::app::audio::Audio;
use sarsen::camera::Pose;
use sarsen::level::Theme;
use sarsen::math::Vec3;
use sarsen::pilot::Pilot;
use sarsen::present::sound::{self, Cue, Ear, Heard, RATE, Sound, Surface};
use sarsen::sim::{Event, Input, Setup};

use crate::sim::yard::{self, FLAT, NORTH, Yard};

const THEMES: [Theme; 6] = [Theme::Meadow, Theme::Desert, Theme::Tuscan, Theme::Island, Theme::Jungle, Theme::Highland];

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, sample| sample.abs().max(most))
}

fn loudness_db(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).log10()
}

/// From behind a stone, looking north.
fn behind(stone: Vec3) -> Pose {
    Pose { eye: stone + Vec3::new(0.0, 9.0, 12.0), yaw: 0.0, pitch: 0.6, fov: 0.9 }
}

fn hear_all(yard: &Yard) -> Vec<Heard> {
    let mut ear = Ear::default();
    let hear = |pair: &[sarsen::sim::Frame]| {
        ear.hear(yard.world.ground(), &pair[0], &pair[1], &behind(pair[1].stones[usize::from(pair[1].active)].place.at))
    };
    yard.frames.windows(2).map(hear).collect()
}

fn played(id: &str) -> Yard {
    let mut yard = Yard::of(yard::built_in(id), &Setup::default());
    let mut pilot = Pilot::new(yard.world.level().clone(), yard.world.ground().clone());
    while !yard.now().won {
        yard.step(pilot.steer(yard.now()).unwrap());
    }
    yard.rest(8.0);
    yard
}

fn mix(heard: &[Heard], music: f32, effects: f32) -> Vec<f32> {
    let mut audio = Audio::on_tape();
    audio.set_volumes(music, effects);
    audio.play_music(Theme::Meadow);
    let ticks = heard.iter().flat_map(|tick| {
        audio.hear(tick);
        audio.record_tick()
    });
    ticks.collect()
}

#[test]
fn a_whole_run_is_well_heard_and_never_clips_and_its_music_is_the_quieter_part() {
    let heard = hear_all(&played("first-stones"));
    let (all, music, effects) = (mix(&heard, 1.0, 1.0), mix(&heard, 1.0, 0.0), mix(&heard, 0.0, 1.0));
    assert!((0.3..0.9).contains(&peak(&all)), "{}", peak(&all));
    assert!((-30.0..-16.0).contains(&loudness_db(&all)), "{}", loudness_db(&all));
    assert!(loudness_db(&music) < loudness_db(&effects) - 2.0, "{} {}", loudness_db(&music), loudness_db(&effects));
    assert_eq!(peak(&mix(&heard[..600], 0.0, 0.0)[9600..]), 0.0);
    let count = |sound| heard.iter().flat_map(|tick| &tick.cues).filter(|cue| cue.sound == sound).count();
    assert_eq!((count(Sound::Seat), count(Sound::Verdict(3))), (3, 1));
    assert!(
        count(Sound::Grunt) > 10 && count(Sound::Step(Surface::Earth)) > 100 && count(Sound::Step(Surface::Wood)) > 5
    );
}

#[test]
fn a_pile_up_of_the_loudest_sounds_does_not_clip() {
    let cues = [Sound::Thud, Sound::Seat, Sound::Whump, Sound::Splash].map(|sound| Cue {
        sound,
        gain: 1.0,
        pan: 0.8,
        pitch: 1.0,
    });
    let heard = vec![Heard { cues: cues.repeat(4), ..Heard::default() }; 60];
    assert!(peak(&mix(&heard, 1.0, 1.0)) < 0.95, "{}", peak(&mix(&heard, 1.0, 1.0)));
}

#[test]
fn grinding_follows_speed_and_surface_and_stops_with_the_stone() {
    for (material, surface) in [("grass", Surface::Earth), ("rock", Surface::Rock), ("mud", Surface::Mud)] {
        let ground = FLAT.replace(" }", &format!(", material = '{material}' }}"));
        let mut yard = Yard::new(&[
            &ground,
            "crew = { at = [9, 0, 9] }",
            "stone = [{ at = [0, 0, 0], target = { at = [0, 0, -9] } }]",
        ]);
        yard.world.throw_stone(0, NORTH * 4.0);
        yard.rest(1.5);
        let heard = hear_all(&yard);
        let [early, late, last] = [5, 20, 80].map(|tick| heard[tick].rubs[surface as usize]);
        assert!(
            early.gain > late.gain && early.pitch > late.pitch && late.gain > 0.0 && last.gain == 0.0,
            "{material}"
        );
        assert_eq!(heard[5].rubs.iter().filter(|rub| rub.gain > 0.0).count(), 1);
    }
}

#[test]
fn a_thud_is_louder_for_a_greater_impulse_and_comes_from_its_side() {
    let yard = Yard::of(yard::built_in("ice"), &Setup::default());
    let thud = |x: f32, speed| {
        let now = sarsen::sim::Frame {
            events: vec![Event::Thud { at: Vec3::x() * x, speed, mass: 900.0 }],
            ..yard.now().clone()
        };
        Ear::default().hear(yard.world.ground(), yard.now(), &now, &behind(Vec3::zeros())).cues[0]
    };
    assert!(thud(0.0, 6.0).gain > 1.9 * thud(0.0, 1.5).gain);
    assert!(thud(6.0, 3.0).pan > 0.3 && thud(-6.0, 3.0).pan < -0.3);
}

#[test]
fn a_stone_that_rides_a_ferry_does_not_grind() {
    let ferry = "prop = [{ size = [8, 1, 6], at = [0, 0, 0], moves = { path = [[0, 0, -20]], pause = 0.5 } }]";
    let mut yard = Yard::new(&[
        FLAT,
        ferry,
        "crew = { at = [9, 0, 9] }",
        "stone = [{ at = [0, 1, 0], target = { at = [0, 0, -9] } }]",
    ]);
    yard.until(Input::default(), |yard| yard.stone().z < -5.0);
    assert_eq!(hear_all(&yard).last().unwrap().rubs, Heard::default().rubs);
}

#[test]
fn each_theme_has_a_tune_of_its_own_and_every_loop_joins_without_a_click() {
    let tunes = THEMES.map(sound::music);
    for (index, tune) in tunes.iter().enumerate() {
        assert!((20..50).contains(&(tune.len() / RATE as usize)) && !tunes[..index].contains(tune));
    }
    for wave in tunes.into_iter().chain(Surface::ALL.map(Surface::grinding)) {
        let steps: Vec<_> = wave.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!((wave[0] - wave[wave.len() - 1]).abs() < 0.5 * peak(&steps));
    }
}
