//! What a recording of the first level costs to keep, prove and watch.

use anyhow::{Context, Result, ensure};

use super::{Figure, Split, figure, first_level, median, timed};
use crate::pilot::{Monkey, Pilot};
use crate::present::Options;
use crate::run::{self, Course, Playback, Run};
use crate::sim::{DT, HZ, Input, StoneState};
use crate::store::{self, Draft};
use crate::ui::Stage;

const SEEKS: usize = 200;
const TAKE_OVERS: usize = 20;
/// Verifying is repeated until it has covered about this many minutes.
const VERIFIED_MINUTES: u32 = 7;

pub fn measure(name: &str, minutes: u32) -> Result<Vec<Figure>> {
    let (course, ticks) = (first_level()?, minutes * 60 * HZ);
    let (bytes, file) = (record(&course, ticks), Draft::scratch()?);
    let kilobytes = (bytes.len() - Run::unattended(&course).finish().len()) as f64 / 1e3;
    store::save(file.path(), &bytes)?;
    drop(bytes);

    let show = |stage: &mut Stage, playback: &mut Playback, tick| {
        stage.wind_to(&mut playback.reader, tick);
        stage.scene(1.0, &stage.pose(1.0), Options::default()).moving.len()
    };
    let (opened, open) = timed(|| {
        let recording = store::open_recording(file.path())?;
        let mut playback = Playback::new(&recording);
        let mut stage = Stage::new(&playback.course);
        show(&mut stage, &mut playback, 0);
        anyhow::Ok((recording.outcome(), recording, playback, stage))
    });
    let (_, recording, mut playback, mut stage) = opened?;

    let mut random = fastrand::Rng::with_seed(1);
    let seeks: Vec<_> = (0..SEEKS).map(|_| timed(|| show(&mut stage, &mut playback, random.u32(..=ticks))).1).collect();
    let verify = Split::typical((0..VERIFIED_MINUTES.div_ceil(minutes)).map(|_| {
        let mut rapier = 0.0;
        let whole = timed(|| run::verify(&recording, &course, |step: &mut dyn FnMut()| rapier += timed(step).1)).1;
        Split { whole, rapier }
    }));
    while playback.work() {}
    ensure!(playback.resim.departure().is_none(), "the benchmark's own recording does not verify");
    let take_overs = (0..TAKE_OVERS).map(|_| {
        let (run, seconds) = timed(|| playback.take_over(random.u32(..=ticks), 0));
        run.map(|_| seconds).context("a proven tick could not be taken over")
    });
    let take_overs = take_overs.collect::<Result<Vec<_>>>()?;

    let worst = |seconds: &[f64]| seconds.iter().copied().fold(0.0, f64::max) * 1e3;
    let key = |what: &str| format!("{name}_{what}");
    let mut figures = vec![
        figure(
            key("kb_a_minute"),
            kilobytes / f64::from(minutes),
            "the file, without its level; the goal is at most 200",
        ),
        figure(key("verify_ratio"), verify.ratio(), "verifying, over Rapier's bare steps; the goal is at most 1.3"),
        figure(
            key("verify_realtime"),
            f64::from(ticks as f32 * DT) / verify.whole,
            "times real time; the goal is at least 150",
        ),
        figure(key("open_ms"), open * 1e3, "from the file to the first scene; the goal is under 200"),
        figure(key("seek_ms"), median(seeks.iter().copied()) * 1e3, "from a random tick to its scene, the median"),
        figure(key("seek_worst_ms"), worst(&seeks), "the worst of 200; the goal is under 16"),
        figure(key("take_over_worst_ms"), worst(&take_overs), "the worst of 20; the goal is under 100"),
    ];
    let memory = store::peak_memory_bytes().map(|bytes| bytes as f64 / 1e6);
    figures.extend(
        memory.map(|megabytes| figure(key("memory_mb"), megabytes, "this process's peak; the goal is under 300")),
    );
    Ok(figures)
}

/// The autopilot plays until it would win, and random input fills the rest of the time.
fn record(course: &Course, ticks: u32) -> Vec<u8> {
    let (mut run, mut monkey) = (Run::unattended(course), Monkey::new(1));
    let mut pilot = Some(Pilot::new(course.level.clone(), course.ground.clone()));
    for _ in 0..ticks {
        let stones = run.frame().stones.iter().zip(&course.level.stones);
        let left = stones.filter(|(stone, own)| own.target.is_some() && stone.state != StoneState::Set).count();
        let steered =
            pilot.as_mut().and_then(|pilot| pilot.steer(run.frame()).ok()).filter(|input| !input.set || left > 1);
        pilot.take_if(|_| steered.is_none());
        run.advance(&steered.unwrap_or_else(|| Input { set: false, ..monkey.input() }));
    }
    run.finish()
}
