//! Draws any tick of a recording with no window.

use std::sync::Arc;

use crate::app::Studio;
use crate::camera::Settings;
use crate::present::Options;
use crate::replay::{Reader, Recording};
use crate::run::{Course, Director, Refilm};
use crate::ui::{self, Ghost, Stage};

pub struct Booth {
    pub ghost: Option<Ghost>,
    course: Course,
    reader: Reader,
    stage: Stage,
    director: Option<Director>,
    overlay: Option<Refilm>,
}

impl Booth {
    /// Under the recorded camera.
    pub fn new(recording: &Arc<Recording>) -> Self {
        let course = Course::new(recording.level().clone());
        Self {
            ghost: None,
            stage: Stage::new(&course),
            course,
            reader: Reader::new(recording),
            director: None,
            overlay: None,
        }
    }

    /// Changes to the director's camera, framing for this shape of picture.
    pub fn direct(&mut self, aspect: f32) {
        let settings = Settings { aspect, ..self.reader.seen(0).view.settings };
        self.director = Some(Director::new(self.reader.recording(), &self.course, settings));
    }

    pub fn show_overlay(&mut self) {
        let mut refilm = Refilm::new(self.reader.recording(), &self.course);
        while refilm.work() {}
        self.overlay = Some(refilm);
    }

    /// `time` is in ticks, and may lie between two.
    pub fn draw(&mut self, studio: &mut Studio, time: f64) {
        let (tick, share) = (time.ceil() as u32, (1.0 + time - time.ceil()) as f32);
        self.stage.wind_to(&mut self.reader, tick);
        let pose = match &mut self.director {
            Some(director) => self.stage.blend(director.pose(tick.saturating_sub(1)), director.pose(tick), share),
            None => self.stage.pose(share),
        };
        let ghost = self.ghost.as_mut().map(|ghost| ghost.frames(tick));
        studio.draw(self.stage.scene(share, &pose, Options { ghost, ..Options::default() }));
        if let Some((filming, _)) = self.overlay.as_mut().and_then(|refilm| refilm.at(tick)) {
            studio.letter(|painter, rect| ui::draw_overlay(painter, rect, &pose, filming));
        }
    }
}
