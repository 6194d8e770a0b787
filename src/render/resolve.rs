//! The last pass, which scales the picture to its target and smooths its edges.

use wgpu::BindingResource;

use super::parts::{self, Pipeline};
use super::{Gpu, Quality};

pub(super) struct ResolvePass {
    format: wgpu::TextureFormat,
    smooths_edges: bool,
    layout: wgpu::BindGroupLayout,
    /// With whether it scales.
    pipeline: Option<(bool, wgpu::RenderPipeline)>,
    source: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl ResolvePass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let layout = parts::layout(gpu, &parts::FILTERED_PICTURE);
        Self { format, smooths_edges: quality == Quality::Default, layout, pipeline: None, source: None }
    }

    fn build(&self, gpu: &Gpu, scales: bool) -> wgpu::RenderPipeline {
        let switches = [("SMOOTH_EDGES", self.smooths_edges), ("SCALED", scales), ("DECODE", self.format.is_srgb())];
        let pipeline = Pipeline {
            groups: &[Some(&self.layout)],
            constants: &switches.map(|(name, on)| (name, f64::from(on))),
            vertex: "cover",
            fragment: Some("resolve"),
            targets: &[Some(self.format.into())],
            ..Default::default()
        };
        pipeline.build(gpu, &gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/resolve.wgsl")))
    }

    /// The format that the scene is drawn in.
    pub fn source_format(&self) -> wgpu::TextureFormat {
        self.format.remove_srgb_suffix()
    }

    /// Where to draw the scene, or `None` if this pass has nothing to do and it can go straight to the target.
    pub fn source(&mut self, gpu: &Gpu, size: [u32; 2], target_size: [u32; 2]) -> Option<wgpu::TextureView> {
        let scales = size != target_size;
        if !scales && !self.smooths_edges && !self.format.is_srgb() {
            return None;
        }
        if self.pipeline.as_ref().is_none_or(|(scaled, _)| *scaled != scales) {
            self.pipeline = Some((scales, self.build(gpu, scales)));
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
        let (Some((_, group)), Some((_, pipeline))) = (&self.source, &self.pipeline) else { return };
        // Every pixel is written, so clearing first would be wasted.
        let color_attachments = &[Some(parts::colour_attachment(target, wgpu::LoadOp::Load))];
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, group, &[]);
        pass.draw(0..3, 0..1);
    }
}
