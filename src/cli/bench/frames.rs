//! What a picture costs, waiting for the graphics device to finish each.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Figure, figure, first_level, median, timed};
use crate::app::{Studio, USUAL_SIZE};
use crate::cli::booth::Booth;
use crate::cli::output::say;
use crate::cli::solve;
use crate::ground::Ground;
use crate::level::Level;
use crate::render::Quality;
use crate::replay::Recording;
use crate::run::{Course, Run};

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

/// The autopilot's run of the first level. The three kinds of frame take turns, a stretch at a time, so that a change in
/// the machine's load falls on them alike.
pub fn steady_frame() -> Result<Vec<Figure>> {
    let course = first_level()?;
    let (usual, wide) = (solved(&course)?, solved(&with_far_ground(&course.level)?)?);
    let mut shoots = Vec::new();
    for (recording, quality) in [(&usual, Quality::Default), (&usual, Quality::Low), (&wide, Quality::Default)] {
        shoots.push((Studio::new(USUAL_SIZE, quality.into())?, Booth::new(recording), Vec::new()));
    }
    say(format_args!("Drawing on {}", shoots[0].0.gpu().name()));
    for start in (0..STRETCHES).map(|stretch| stretch * usual.last() / STRETCHES) {
        for (studio, booth, times) in &mut shoots {
            for tick in (0..FRAMES).map(|frame| start + frame * TICKS_A_FRAME) {
                let ((), building) = timed(|| booth.draw(studio, tick.into()));
                let (finished, waiting) = timed(|| studio.gpu().wait());
                times.push(finished.map(|()| [building * 1e3, (building + waiting) * 1e3])?);
            }
        }
    }
    let typical = |shoot: usize, part: usize| median(shoots[shoot].2.iter().map(|times| times[part]));
    Ok(vec![
        figure("default_ms", typical(0, 1), "the median frame at 1280x720"),
        figure("low_ms", typical(1, 1), "the same at low quality"),
        figure("build_ms", typical(0, 0), "of a default frame, up to handing it to the device; the goal is under 1"),
        figure(
            "far_ground_ratio",
            typical(2, 1) / typical(0, 1),
            "with 100 times the ground, out of view; the goal is 1.2",
        ),
    ])
}

fn solved(course: &Course) -> Result<Arc<Recording>> {
    let mut run = Run::unattended(course);
    solve::autopilot(&mut run)?;
    Ok(Recording::open(run.finish())?)
}

/// The level, and a plain far to its side that has 100 times the area of its ground's bounds.
fn with_far_ground(level: &Level) -> Result<Course> {
    let bounds = Ground::new(level).bounds();
    let (side, near, low) = ((10.0 * bounds.size().xz().product().sqrt()).ceil(), bounds.max.x + 300.0, bounds.min.y);
    let (from, to, mut text) =
        (vec![near, low, 0.0], vec![near + side, 0.0, side], level.source.text.parse::<toml::Table>()?);
    let blocks = text.get_mut("ground").and_then(toml::Value::as_array_mut).context("the level has no ground")?;
    blocks.push(BTreeMap::from([("from", from), ("to", to)]).into());
    Ok(Course::new(Level::parse("wide", &text.to_string())?))
}
