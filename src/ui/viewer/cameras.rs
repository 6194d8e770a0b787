//! The viewer's four cameras.

use std::f32::consts::FRAC_PI_2;
use std::path::Path;

use egui::{Context, Response};

use crate::camera::Pose;
use crate::level::{self, Level};
use crate::math::{self, Vec2, Vec3};
use crate::run::{Director, Filming, Playback, Refilm};
use crate::store;
use crate::ui::notices::Notices;
use crate::ui::orbit::Orbit;
use crate::ui::reload::Reload;
use crate::ui::{Error, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lens {
    Recorded,
    Director,
    Free,
    Refilmed,
}

pub struct Cameras {
    pub lens: Lens,
    director: Option<Director>,
    /// The run under a level's present handles.
    refilm: Option<Refilm>,
    handles: Option<(Reload, Level)>,
    /// The free camera. Its focus is measured from the active stone.
    orbit: Option<Orbit>,
}

impl Cameras {
    /// With no level given, a run of a built-in level can be filmed with this build's handles for it.
    pub fn new(playback: &Playback, handles: Option<&Path>, notices: &mut Notices) -> Result<Self, Error> {
        let mut cameras = Self { lens: Lens::Recorded, director: None, refilm: None, handles: None, orbit: None };
        let id = &playback.course.level.source.file;
        match handles {
            Some(path) => cameras.borrow_handles(playback, path, notices)?,
            None => {
                cameras.refilm = level::built_in(id)
                    .and_then(|text| Level::parse(id, text).ok())
                    .map(|level| refilm(playback, &level))
            }
        }
        Ok(cameras)
    }

    pub fn borrow_handles(&mut self, playback: &Playback, path: &Path, notices: &mut Notices) -> Result<(), Error> {
        let level = store::load_level(path)?;
        (self.lens, self.refilm) = (Lens::Refilmed, Some(refilm(playback, &level)));
        self.handles = Reload::new(path, &level, notices).map(|reload| (reload, level));
        Ok(())
    }

    pub fn offers(&self, lens: Lens) -> bool {
        lens != Lens::Refilmed || self.refilm.is_some()
    }

    /// Does a slice of filming. Returns whether there was any to do.
    pub fn work(&mut self, playback: &Playback) -> bool {
        if let Some((reload, level)) = &mut self.handles
            && let Some(edited) = reload.poll(level)
        {
            self.refilm = Some(refilm(playback, &edited));
            *level = edited;
        }
        self.lens == Lens::Refilmed && self.refilm.as_mut().is_some_and(Refilm::work)
    }

    /// Dragging the picture frees the camera and turns it, the wheel moves it in and out, and `slide` moves it across.
    pub fn steer(&mut self, picture: &Response, slide: Vec2, stage: &Stage) {
        if picture.drag_delta() != egui::Vec2::ZERO {
            self.lens = Lens::Free;
        }
        if self.lens != Lens::Free {
            self.orbit = None;
            return;
        }
        // It starts behind the recorded camera and to one side, where that one's frustum is in sight.
        let (recorded, stone) = (stage.pose(1.0), stage.active_stone(1.0));
        let distance = (recorded.eye - stone).norm() * 2.0;
        let behind = Orbit { focus: Vec3::zeros(), yaw: recorded.yaw + 0.5, pitch: recorded.pitch, distance };
        let orbit = self.orbit.get_or_insert(behind);
        orbit.turn(picture, -0.2..=FRAC_PI_2);
        orbit.distance = orbit.wheeled(picture);
        orbit.focus +=
            (math::toward(orbit.yaw + FRAC_PI_2) * slide.x - math::toward(orbit.yaw) * slide.y) * orbit.distance;
    }

    pub fn pose(&mut self, playback: &Playback, stage: &Stage, share: f32) -> Pose {
        let (recorded, tick) = (stage.pose(share), stage.latest().frame.tick);
        let pose = match self.lens {
            Lens::Recorded => None,
            Lens::Director => {
                let settings = stage.latest().view.settings;
                let director = self
                    .director
                    .get_or_insert_with(|| Director::new(playback.recording(), &playback.course, settings));
                Some(stage.blend(director.pose(tick.saturating_sub(1)), director.pose(tick), share))
            }
            Lens::Free => self.orbit.map(|orbit| {
                Orbit { focus: stage.active_stone(share) + orbit.focus, ..orbit }.pose(Pose::default().fov)
            }),
            Lens::Refilmed => self.refilm.as_mut().and_then(|refilm| {
                let (before, after) = (refilm.at(tick.saturating_sub(1))?.1, refilm.at(tick)?.1);
                Some(if after.cut { after.pose } else { before.pose.blend(&after.pose, share) })
            }),
        };
        pose.unwrap_or(recorded)
    }

    /// The live camera whose rules the overlay shows.
    pub fn filming<'a>(&'a mut self, playback: &'a mut Playback, tick: u32) -> Option<&'a Filming> {
        let refilm = self.refilm.as_mut().filter(|_| self.lens == Lens::Refilmed).unwrap_or(&mut playback.refilm);
        refilm.at(tick).map(|(filming, _)| filming)
    }

    pub fn show_error(&self, ctx: &Context) {
        self.handles.iter().for_each(|(reload, _)| reload.show_error(ctx));
    }
}

fn refilm(playback: &Playback, level: &Level) -> Refilm {
    Refilm::new(playback.recording(), &playback.course.with_camera(level.camera.clone()))
}
