//! Draws a [`Scene`] to a texture, within WebGL2's limits and quickly enough for a software rasteriser.
//!
//! A frame is three passes: `shadow`, `surface` and `resolve`. docs/look.md explains what keeps each cheap.

mod batch;
mod canvas;
mod globals;
mod gpu;
mod meshes;
mod parts;
mod resolve;
mod shadow;
mod sun_view;
mod surface;

use serde::{Deserialize, Serialize};

pub use self::canvas::Canvas;
pub use self::gpu::{Error, Gpu};
use self::meshes::Meshes;
use self::resolve::ResolvePass;
use self::shadow::ShadowPass;
use self::surface::SurfacePass;
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// Hard shadows, none on water, less scenery, and no smoothing of edges.
    Low,
    #[default]
    Default,
    /// Softer shadows and four samples a pixel, for a real GPU or a still picture.
    High,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub quality: Quality,
    /// The scene is drawn at this multiple of the target's size, from 0.25 to 2.
    pub scale: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Quality::Default.into()
    }
}

impl From<Quality> for Settings {
    fn from(quality: Quality) -> Self {
        Self { quality, scale: 1.0 }
    }
}

/// The work that one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Sent to the picture, after culling.
    pub triangles: usize,
    pub draw_calls: usize,
    /// Sent to the shadow maps.
    pub shadow_triangles: usize,
    pub redrew_still_shadows: bool,
}

/// Keeps meshes and shadows from one frame to the next, so give each view that is drawn every frame its own.
pub struct Renderer {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    settings: Settings,
    meshes: Meshes,
    shadow: ShadowPass,
    surface: SurfacePass,
    resolve: ResolvePass,
}

impl Renderer {
    /// `format` is that of the targets. One that is not sRGB is quicker, and gives the same picture.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, settings: Settings) -> Self {
        let meshes = Meshes::new(gpu, settings.quality);
        let shadow = ShadowPass::new(gpu, settings.quality);
        let resolve = ResolvePass::new(gpu, format, settings.quality);
        let surface = SurfacePass::new(gpu, resolve.source_format(), settings.quality, &shadow, &meshes);
        Self { gpu: gpu.clone(), format, settings, meshes, shadow, surface, resolve }
    }

    /// Costs nothing unless the quality changes.
    pub fn configure(&mut self, settings: Settings) {
        if settings.quality != self.settings.quality {
            *self = Self::new(&self.gpu, self.format, settings);
        }
        self.settings = settings;
    }

    /// Fills `target`, which is `size` pixels wide and high, and submits the work without waiting for it.
    pub fn draw(&mut self, scene: &Scene, target: &wgpu::TextureView, size: [u32; 2]) -> Stats {
        let (gpu, mut stats) = (&self.gpu, Stats::default());
        if gpu.check().is_err() {
            return stats;
        }
        let largest = gpu.largest_side() as f32 / size[0].max(size[1]) as f32;
        let scale = self.settings.scale.clamp(0.25, 2.0).min(largest);
        let drawn_size = size.map(|side| ((side as f32 * scale) as u32).max(1));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());

        self.meshes.forget_dropped();
        let sun = self.shadow.draw(gpu, &mut encoder, scene, &mut self.meshes, &mut stats);
        let source = self.resolve.source(gpu, drawn_size, size);
        self.surface.prepare(gpu, scene, &sun, drawn_size, &mut self.meshes);
        self.surface.draw(&mut encoder, scene, source.as_ref().unwrap_or(target), &mut stats);
        if source.is_some() {
            self.resolve.draw(&mut encoder, target);
        }
        gpu.queue.submit([encoder.finish()]);
        stats
    }
}
