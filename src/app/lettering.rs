//! Draws egui's output over a picture.

use egui::{Context, FullOutput, TextureId};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use wgpu::{FilterMode, LoadOp, StoreOp, TextureView};

use crate::render::Gpu;
use crate::ui;

pub struct Lettering {
    pub ctx: Context,
    gpu: Gpu,
    renderer: egui_wgpu::Renderer,
    format: wgpu::TextureFormat,
    /// The textures that egui knows as `TextureId::User`, by that number.
    slots: Vec<Option<TextureView>>,
}

impl Lettering {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let ctx = Context::default();
        ui::install(&ctx);
        #[cfg(not(target_arch = "wasm32"))]
        ctx.add_font_provider(std::sync::Arc::new(super::fonts::find));
        let renderer =
            egui_wgpu::Renderer::new(&gpu.device, format, RendererOptions { dithering: false, ..Default::default() });
        Self { ctx, gpu: gpu.clone(), renderer, format, slots: Vec::new() }
    }

    /// The texture that egui knows as `TextureId::User(slot)`, at this size.
    pub fn slot(&mut self, slot: usize, size: [u32; 2]) -> TextureView {
        let fits = |view: &&TextureView| [view.texture().width(), view.texture().height()] == size;
        if let Some(view) = self.slots.get(slot).and_then(Option::as_ref).filter(fits) {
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
        // egui numbers them as they are registered.
        while self.slots.len() <= slot {
            self.renderer.register_native_texture(device, &view, FilterMode::Linear);
            self.slots.push(None);
        }
        self.renderer.update_egui_texture_from_wgpu_texture(
            device,
            &view,
            FilterMode::Linear,
            TextureId::User(slot as u64),
        );
        self.slots[slot] = Some(view.clone());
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
