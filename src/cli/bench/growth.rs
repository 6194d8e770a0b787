//! How each job grows with a level: one that is large for the campaign, and one with ten times its ground and props.

use anyhow::Result;

use super::editing::{ready_to_draw, terraced_level};
use super::{Figure, figure, timed};
use crate::app::{Studio, USUAL_SIZE};
use crate::cli::booth::Booth;
use crate::edit::{Document, Kind, Motion};
use crate::level::Level;
use crate::math::Vec3;
use crate::pilot::Monkey;
use crate::present::Options;
use crate::render::Quality;
use crate::replay::{Reader, Recording};
use crate::run::{self, Course, Run};
use crate::sim::{HZ, Input};
use crate::ui::Stage;
use crate::ui::editor::Work;

/// Each with the cells along its side, and its props.
const SIZES: [(&str, i32, usize); 2] = [("usual", 100, 300), ("tenfold", 320, 3000)];
const TICKS: u32 = 10 * HZ;
const ROUNDS: usize = 7;

pub fn measure() -> Result<Vec<Figure>> {
    let mut figures = Vec::new();
    for (name, side, props) in SIZES {
        let text = terraced_level(side, props, &mut fastrand::Rng::with_seed(1))?;
        let jobs = playing(&text)?.into_iter().chain(editing(&text)?);
        figures.extend(jobs.map(|(job, ms, meaning)| figure(format!("{name}_{job}_ms"), ms, meaning)));
    }
    Ok(figures)
}

/// Its name, its milliseconds and what it covers.
type Job = (&'static str, f64, &'static str);

/// Milliseconds for the quickest of several rounds, which is the one that other programs disturbed least.
fn quickest<T>(mut work: impl FnMut() -> T) -> f64 {
    (0..ROUNDS).map(|_| timed(&mut work).1 * 1e3).fold(f64::INFINITY, f64::min)
}

fn playing(text: &str) -> Result<[Job; 6]> {
    let load = || Level::parse("growth", text).map(Course::new);
    let (course, mut monkey) = (load()?, Monkey::new(1));
    let mut run = Run::unattended(&course);
    let mut play = |ticks| (0..ticks).for_each(|_| _ = run.advance(&Input { back: false, ..monkey.input() }));
    play(TICKS);
    let tick = quickest(|| play(10)) / 10.0;
    let recording = Recording::open(run.finish())?;

    let (mut stage, mut reader) = (Stage::new(&course), Reader::new(&recording));
    let seek = quickest(|| {
        for tick in [0, TICKS] {
            stage.wind_to(&mut reader, tick);
            stage.scene(1.0, &stage.pose(1.0), Options::default());
        }
    });
    let (mut studio, mut booth) = (Studio::new(USUAL_SIZE, Quality::Default.into())?, Booth::new(&recording));
    let frame = quickest(|| {
        booth.draw(&mut studio, TICKS.into());
        studio.gpu().wait()
    });
    studio.gpu().check()?;
    let verify = quickest(|| run::verify(&recording, &course, |rapier: &mut dyn FnMut()| rapier()));
    Ok([
        ("load", quickest(load), "from the text to a course"),
        ("restart", quickest(|| Run::unattended(&course)), "from that to a run"),
        ("tick", tick, "with camera and recording"),
        ("frame", frame, "at 1280x720"),
        ("seek", seek, "to the start and to the end"),
        ("verify", verify, "eleven seconds of play"),
    ])
}

fn editing(text: &str) -> Result<[Job; 2]> {
    let mut work = Work::new(Document::parse("growth", text)?);
    let edit = quickest(|| {
        work.step(|document| document.transform(&[Kind::Prop.at(1).into()], &Motion::shift(Vec3::x())));
        ready_to_draw(&mut work);
    });
    Ok([
        ("edit", edit, "moving a prop, until it is ready to draw"),
        ("save", quickest(|| work.document.text()), "making the text"),
    ])
}
