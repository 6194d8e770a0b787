//! The last pass, which scales the picture to its target and smooths its edges.

use wgpu::BindingResource;

use super::parts::{self, Pipeline};
use super::{Gpu, Quality};

pub(super) struct ResolvePass {
    format: wgpu::TextureFormat,
    smooths_edges: bool,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    source: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl ResolvePass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let smooths_edges = quality == Quality::Default;
        let layout = parts::layout(gpu, &parts::FILTERED_PICTURE);
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/resolve.wgsl"));
        let pipeline = Pipeline {
            groups: &[Some(&layout)],
            constants: &[("SMOOTH_EDGES", f64::from(smooths_edges)), ("DECODE", f64::from(format.is_srgb()))],
            vertex: "cover",
            fragment: Some("resolve"),
            targets: &[Some(format.into())],
            ..Default::default()
        };
        Self { format, smooths_edges, pipeline: pipeline.build(gpu, &module), layout, source: None }
    }

    /// The format that the scene is drawn in.
    pub fn source_format(&self) -> wgpu::TextureFormat {
        self.format.remove_srgb_suffix()
    }

    /// Where to draw the scene, or `None` if this pass has nothing to do and it can go straight to the target.
    pub fn source(&mut self, gpu: &Gpu, size: [u32; 2], target_size: [u32; 2]) -> Option<wgpu::TextureView> {
        if size == target_size && !self.smooths_edges && !self.format.is_srgb() {
            return None;
        }
        self.source.take_if(|(view, _)| parts::size_of_view(view) != size);
        let format = self.source_format();
        let (view, _) = self.source.get_or_insert_with(|| {
            let view = parts::target(gpu, size, format, 1, wgpu::TextureUsages::TEXTURE_BINDING);
            let sampler = gpu.device.create_sampler(&parts::bilinear());
            let resources = [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
            let group = parts::bind(gpu, &self.layout, resources);
            (view, group)
        });
        Some(view.clone())
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let Some((_, group)) = &self.source else { return };
        let color_attachments = &[Some(parts::colour_attachment(target, wgpu::Color::BLACK))];
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.draw(0..3, 0..1);
    }
}
