//! What a picture costs, waiting for the graphics device to finish each.

use anyhow::Result;

use super::{Figure, figure, first_level, median, timed};
use crate::app::{Studio, USUAL_SIZE};
use crate::cli::booth::Booth;
use crate::cli::output::say;
use crate::cli::solve;
use crate::render::Quality;
use crate::replay::Recording;
use crate::run::Run;

/// The run is sampled in this many stretches, of this many frames, this many ticks apart.
const STRETCHES: u32 = 8;
const FRAMES: u32 = 30;
const TICKS_A_FRAME: u32 = 2;

pub fn first_frame() -> Result<Vec<Figure>> {
    let (result, seconds) = timed(|| {
        let recording = Recording::open(Run::unattended(&first_level()?).finish())?;
        let mut studio = Studio::new(USUAL_SIZE, Quality::Default.into())?;
        Booth::new(&recording).draw(&mut studio, 0.0);
        anyhow::Ok(studio.gpu().wait()?)
    });
    let meaning = "loading a level, starting the device and drawing, with no window; the goal is under 1000";
    result.map(|()| vec![figure("first_frame_ms", seconds * 1e3, meaning)])
}

/// The autopilot's run of the first level.
pub fn steady_frame() -> Result<Vec<Figure>> {
    let mut run = Run::unattended(&first_level()?);
    solve::autopilot(&mut run)?;
    let recording = Recording::open(run.finish())?;
    let mut figures = Vec::new();
    for (key, quality) in [("default_ms", Quality::Default), ("low_ms", Quality::Low)] {
        let (mut studio, mut booth) = (Studio::new(USUAL_SIZE, quality.into())?, Booth::new(&recording));
        if quality == Quality::Default {
            say(format_args!("Drawing on {}", studio.gpu().name()));
        }
        let starts = (0..STRETCHES).map(|stretch| stretch * recording.last() / STRETCHES);
        let frames = starts.flat_map(|start| (0..FRAMES).map(move |frame| start + frame * TICKS_A_FRAME)).map(|tick| {
            let (finished, seconds) = timed(|| {
                booth.draw(&mut studio, tick.into());
                studio.gpu().wait()
            });
            finished.map(|()| seconds * 1e3)
        });
        figures.push(figure(key, median(frames.collect::<Result<Vec<_>, _>>()?), "the median frame at 1280x720"));
    }
    Ok(figures)
}
