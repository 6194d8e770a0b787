//! The editor's screen.

use std::path::PathBuf;

use egui::Ui;

use super::{Error, Go, Picture, Shared};

pub struct Editor;

impl Editor {
    pub fn open(_level: Option<PathBuf>, _shared: &mut Shared) -> Result<Self, Error> {
        Ok(Self)
    }

    /// A second picture comes from `Shared::aside`.
    pub fn show(&mut self, _ui: &mut Ui, _dt: f32, shared: &mut Shared) -> (Picture, Option<Go>) {
        shared.aside(1, Default::default(), [1, 1]);
        (Picture { scene: Default::default(), inset: None }, Some(Go::Title))
    }

    pub fn lose_focus(&mut self, _shared: &mut Shared) {}

    pub fn close(&mut self, _shared: &mut Shared) {}

    pub fn title(&self) -> String {
        "Editor - Sarsen".to_owned()
    }
}
