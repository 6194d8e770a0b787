//! A target with no window, which can be read back as a picture.

use image::RgbaImage;
use wgpu::{BufferUsages, TextureUsages};

use super::{Error, Gpu, Renderer, Settings, Stats, parts};
use crate::scene::Scene;

pub struct Canvas {
    gpu: Gpu,
    renderer: Renderer,
    view: wgpu::TextureView,
    size: [u32; 2],
}

impl Canvas {
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
    /// A square picture of this side just fits the largest buffer that WebGL2 allows.
    const LARGEST_SIDE: u32 = 8192;

    pub fn new(gpu: &Gpu, size: [u32; 2], settings: Settings) -> Result<Self, Error> {
        let largest = gpu.largest_side().min(Self::LARGEST_SIDE);
        if !size.iter().all(|side| (1..=largest).contains(side)) {
            return Err(Error::Size { size, largest });
        }
        let view = parts::target(gpu, size, Self::FORMAT, 1, TextureUsages::COPY_SRC | TextureUsages::COPY_DST);
        Ok(Self { gpu: gpu.clone(), renderer: Renderer::new(gpu, Self::FORMAT, settings), view, size })
    }

    /// Submits a frame. [`Gpu::wait`] waits for it.
    pub fn draw(&mut self, scene: &Scene) -> Stats {
        self.renderer.draw(scene, &self.view, self.size)
    }

    /// For drawing something else over the scene before it is read.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Draws a frame and reads it.
    pub fn picture(&mut self, scene: &Scene) -> Result<RgbaImage, Error> {
        self.draw(scene);
        self.read()
    }

    /// Waits for what has been drawn, and returns it.
    pub fn read(&self) -> Result<RgbaImage, Error> {
        self.gpu.check()?;
        let ([width, height], texture) = (self.size, self.view.texture());
        let row = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = parts::buffer(&self.gpu, u64::from(row * height), BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.gpu.queue.submit([encoder.finish()]);
        // A failure to map shows below, as a buffer that is not mapped.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.gpu.wait()?;
        let bytes = buffer.get_mapped_range(..).map_err(|cause| Error::Lost(cause.to_string()))?;
        let mut picture = RgbaImage::new(width, height);
        for (to, from) in picture.chunks_exact_mut(width as usize * 4).zip(bytes.chunks_exact(row as usize)) {
            to.copy_from_slice(&from[..to.len()]);
        }
        Ok(picture)
    }
}
