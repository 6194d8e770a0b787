//! Pictures with lettering on them, and no window.

use egui::{Painter, RawInput, Rect};
use image::RgbaImage;

use super::lettering::Lettering;
use crate::render::{Canvas, Error, Gpu, Settings};
use crate::scene::Scene;

pub struct Studio {
    gpu: Gpu,
    canvas: Canvas,
    size: [u32; 2],
    /// Made when a picture first has any.
    lettering: Option<Lettering>,
}

impl Studio {
    pub fn new(size: [u32; 2], settings: Settings) -> Result<Self, Error> {
        let gpu = Gpu::headless()?;
        Ok(Self { canvas: Canvas::new(&gpu, size, settings)?, gpu, size, lettering: None })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn draw(&mut self, scene: &Scene) {
        self.canvas.draw(scene);
    }

    /// Paints over what has been drawn. A point is a pixel.
    pub fn letter(&mut self, mut paint: impl FnMut(&Painter, Rect)) {
        let lettering = self.lettering.get_or_insert_with(|| Lettering::new(&self.gpu, Canvas::FORMAT));
        let rect = Rect::from_min_size(egui::Pos2::ZERO, self.size.map(|side| side as f32).into());
        let input = RawInput {
            screen_rect: Some(rect),
            max_texture_side: Some(self.gpu.largest_side() as usize),
            ..RawInput::default()
        };
        let output = lettering.ctx.run_ui(input, |ui| paint(ui.painter(), rect));
        lettering.draw(output, self.canvas.view(), self.size);
    }

    /// Waits for the picture and returns it.
    pub fn read(&self) -> Result<RgbaImage, Error> {
        self.canvas.read()
    }
}
