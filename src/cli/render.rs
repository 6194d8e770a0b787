//! `sarsen render`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use image::ImageFormat;
use indicatif::ProgressIterator;

use super::booth::Booth;
use super::options::{Quality, Size};
use super::output::{open_recording, progress, say};
use super::{Exit, clip, solve, soundtrack};
use crate::app::Studio;
use crate::camera::Settings;
use crate::replay::{self, Clock, Header, Origin, Reader, Recording};
use crate::run::{Course, Run};
use crate::sim::{HZ, Input, Setup};
use crate::store;
use crate::ui::{self, Ghost};

/// A GIF is held in memory until it is whole.
const MAX_GIF_PIXELS: u64 = 1 << 30;
/// Browsers slow down a GIF that is any faster.
const MAX_GIF_FPS: u32 = 50;

/// Write a picture, a contact sheet, a clip or its sound, with no window
///
/// A picture of a level shows it as it starts. A sheet or a clip of a level shows the autopilot's run.
#[derive(clap::Args)]
pub struct Render {
    /// A built-in id, a .toml file or a .sarsen file
    #[arg(value_name = "LEVEL-or-RECORDING")]
    subject: PathBuf,
    /// A .png, .gif, .mp4 or .wav file. An MP4 needs ffmpeg, and is silent
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The tick of a picture, or the first of a sheet or a clip. A second is 60 ticks
    #[arg(long, visible_alias = "from", value_name = "N")]
    tick: Option<u32>,
    /// The last tick of a sheet or a clip
    #[arg(long, value_name = "N")]
    to: Option<u32>,
    /// The size of the whole picture [default: the recorded window's shape, 720 high, or 270 for a GIF]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Make the PNG a contact sheet with this many columns and rows
    #[arg(long, value_name = "CxR", num_args = 0..=1, default_missing_value = "4x4")]
    sheet: Option<Size>,
    /// [default: recorded for a PNG, director for a clip]
    #[arg(long, value_enum)]
    camera: Option<Camera>,
    /// A clip's frames a second [default: 20 for a GIF, 30 for an MP4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=120))]
    fps: Option<u32>,
    /// How many times faster than life a clip runs, from 0.1 to 16
    #[arg(long, value_name = "TIMES", default_value_t = 1.0)]
    speed: f64,
    /// Draw the camera's overlay, as F3 does
    #[arg(long)]
    overlay: bool,
    /// Show a level's opening tour
    #[arg(long)]
    opening: bool,
    /// Show a second run of the level as a ghost
    #[arg(long, value_name = "RECORDING")]
    ghost: Option<PathBuf>,
    /// [default: high for a PNG, default for a clip]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Camera {
    Recorded,
    /// It knows what comes next
    Director,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Picture,
    Sheet([u32; 2]),
    Gif,
    Mp4,
}

impl Render {
    pub fn run(self) -> Result<Exit> {
        if store::has_extension(&self.output, &["wav"]) {
            let recording = self.recording(false)?;
            return soundtrack::write(&self.output, &recording, self.ticks(&recording)?);
        }
        let kind = self.kind()?;
        let recording = self.recording(kind == Kind::Picture)?;
        let ticks = self.ticks(&recording)?;
        let is_clip = matches!(kind, Kind::Gif | Kind::Mp4);
        let (size, each) = self.sizes(kind, Reader::new(&recording).seen(*ticks.start()).view.settings.aspect)?;
        let fps = self.fps.unwrap_or(if kind == Kind::Gif { 20 } else { 30 });
        let times = self.times(kind, &ticks, fps);
        let too_long = kind == Kind::Gif && times.len() as u64 * u64::from(size[0] * size[1]) > MAX_GIF_PIXELS;
        ensure!(!too_long, "that is too much for a GIF; choose a range with --from and --to, or write an .mp4");

        let mut booth = Booth::new(&recording);
        booth.ghost = self.ghost.as_deref().map(|path| Ghost::open(path, recording.level())).transpose()?;
        if self.camera.map_or(is_clip && !self.opening, |camera| camera == Camera::Director) {
            booth.direct(Size(each).aspect());
        }
        if self.overlay {
            booth.show_overlay();
        }
        let quality = self.quality.unwrap_or(if is_clip { Quality::Default } else { Quality::High });
        let mut studio = Studio::new(each, quality.into())?;
        let pictures = times.iter().progress_with(progress("rendering", times.len() as u64)).map(|&time| {
            booth.draw(&mut studio, time);
            if let Kind::Sheet(_) = kind {
                studio.letter(|painter, rect| {
                    ui::caption(painter, rect.min, &format!("{}  tick {time}", Clock(time as u32)))
                });
            }
            Ok(studio.read()?)
        });
        let save = |picture| anyhow::Ok(store::save(&self.output, &clip::encode(picture, ImageFormat::Png)?)?);
        match kind {
            Kind::Picture => save(clip::sheet(size, [1, 1], pictures)?)?,
            Kind::Sheet(grid) => save(clip::sheet(size, grid, pictures)?)?,
            Kind::Gif => clip::gif(&self.output, fps, pictures)?,
            Kind::Mp4 => clip::mp4(&self.output, size, fps, pictures)?,
        }
        Ok(Exit::Fine)
    }

    fn kind(&self) -> Result<Kind> {
        let is = |extension| store::has_extension(&self.output, &[extension]);
        let kind = match self.sheet {
            sheet if is("png") || self.output == Path::new(store::STANDARD) => {
                sheet.map_or(Kind::Picture, |grid| Kind::Sheet(grid.0))
            }
            Some(_) => bail!("a contact sheet is a PNG; give -o a .png file"),
            None if is("gif") => Kind::Gif,
            None if is("mp4") => Kind::Mp4,
            None => bail!(
                "cannot tell what {} should be; end its name with .png, .gif, .mp4 or .wav",
                self.output.display()
            ),
        };
        ensure!(
            kind != Kind::Picture || self.to.is_none(),
            "--to is for a clip or a sheet; add --sheet, or leave it out"
        );
        ensure!((0.1..=16.0).contains(&self.speed), "--speed is {}; use 0.1 to 16", self.speed);
        ensure!(
            kind != Kind::Gif || self.fps <= Some(MAX_GIF_FPS),
            "a GIF can have {MAX_GIF_FPS} frames a second; use fewer"
        );
        Ok(kind)
    }

    /// A level is played first: by the autopilot, or if `idle` by nobody.
    fn recording(&self, idle: bool) -> Result<Arc<Recording>> {
        if store::has_extension(&self.subject, &[replay::EXTENSION]) {
            ensure!(!self.opening, "a recording has no opening tour; give --opening a level");
            return Ok(open_recording(&self.subject)?);
        }
        let course = Course::new(store::load_level(&self.subject)?);
        let settings =
            Settings { aspect: self.size.map_or(Settings::default().aspect, Size::aspect), ..Settings::default() };
        let mut run = Run::new(&course, Header::new(Origin::Autopilot, Setup::default(), 0), settings);
        if self.opening {
            run = Run::tour(&course, settings);
        } else if idle {
            let ticks = self.tick.unwrap_or(0);
            ensure!(ticks <= replay::MAX_TICKS, "there is no tick {ticks}; use 0 to {}", replay::MAX_TICKS);
            (0..ticks).for_each(|_| _ = run.advance(&Input::default()));
        } else if let Err(failure) = solve::autopilot(&mut run) {
            say(format_args!("the autopilot does not win: {failure}"));
        }
        Ok(Recording::open(run.finish())?)
    }

    fn ticks(&self, recording: &Recording) -> Result<RangeInclusive<u32>> {
        let (first, last) = (self.tick.unwrap_or(recording.first()), self.to.unwrap_or(recording.last()));
        for tick in [first, last] {
            ensure!(
                recording.ticks().contains(&tick),
                "there is no tick {tick}; use {} to {}",
                recording.first(),
                recording.last()
            );
        }
        ensure!(first <= last, "--to is before --from; swap them");
        Ok(first..=last)
    }

    /// That of the whole, and that of each picture in it.
    fn sizes(&self, kind: Kind, aspect: f32) -> Result<([u32; 2], [u32; 2])> {
        let shaped = |height: u32| [(height as f32 * aspect).round() as u32, height];
        let Kind::Sheet(grid) = kind else {
            let size = self.size.map_or(shaped(if kind == Kind::Gif { 270 } else { 720 }), |size| size.0);
            return Ok((size, size));
        };
        const SIDES: RangeInclusive<u32> = 1..=16;
        ensure!(
            grid.iter().all(|side| SIDES.contains(side)),
            "a sheet can have {} columns and rows; use fewer",
            SIDES.end()
        );
        let gap = clip::SHEET_GAP;
        let size = self.size.map_or([0, 1].map(|axis| grid[axis] * (shaped(270)[axis] + gap) + gap), |size| size.0);
        Ok((size, [0, 1].map(|axis| (size[axis].saturating_sub(gap) / grid[axis]).saturating_sub(gap))))
    }

    /// The time of each picture, in ticks.
    fn times(&self, kind: Kind, ticks: &RangeInclusive<u32>, fps: u32) -> Vec<f64> {
        let (first, span) = (f64::from(*ticks.start()), f64::from(ticks.end() - ticks.start()));
        match kind {
            Kind::Picture => vec![first],
            Kind::Sheet([columns, rows]) => {
                let gaps = f64::from((columns * rows - 1).max(1));
                (0..columns * rows).map(|index| first + (span * f64::from(index) / gaps).round()).collect()
            }
            Kind::Gif | Kind::Mp4 => {
                let step = self.speed * f64::from(HZ) / f64::from(fps);
                (0..=(span / step) as u32).map(|index| first + step * f64::from(index)).collect()
            }
        }
    }
}
