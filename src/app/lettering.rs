//! Draws egui's output over a picture.

use egui::{Context, FullOutput};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use wgpu::{FilterMode, LoadOp, StoreOp, TextureView};

use crate::render::Gpu;
use crate::ui::{self, INSET_TEXTURE};

pub struct Lettering {
    pub ctx: Context,
    gpu: Gpu,
    renderer: egui_wgpu::Renderer,
    format: wgpu::TextureFormat,
    inset: Option<([u32; 2], TextureView)>,
}

impl Lettering {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let ctx = Context::default();
        ui::install(&ctx);
        // A second pass over a frame would step the game twice.
        ctx.options_mut(|options| options.max_passes = std::num::NonZeroUsize::MIN);
        let renderer =
            egui_wgpu::Renderer::new(&gpu.device, format, RendererOptions { dithering: false, ..Default::default() });
        Self { ctx, gpu: gpu.clone(), renderer, format, inset: None }
    }

    /// The texture that egui knows as [`INSET_TEXTURE`], at this size.
    pub fn inset(&mut self, size: [u32; 2]) -> TextureView {
        if let Some((_, view)) = self.inset.as_ref().filter(|(own, _)| *own == size) {
            return view.clone();
        }
        let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("inset"),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let (device, view) = (&self.gpu.device, texture.create_view(&Default::default()));
        match self.inset.replace((size, view.clone())) {
            None => {
                assert_eq!(self.renderer.register_native_texture(device, &view, FilterMode::Nearest), INSET_TEXTURE)
            }
            Some(_) => {
                self.renderer.update_egui_texture_from_wgpu_texture(device, &view, FilterMode::Nearest, INSET_TEXTURE)
            }
        }
        view
    }

    pub fn draw(&mut self, mut output: FullOutput, target: &TextureView, size: [u32; 2]) {
        let Gpu { device, queue, .. } = &self.gpu;
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(device, queue, id, delta));
        }
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point: output.pixels_per_point };
        let meshes = self.ctx.tessellate(output.shapes, output.pixels_per_point);
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        let ops = wgpu::Operations { load: LoadOp::Load, store: StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
        self.renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
    }
}
