//! Short ways to make the wgpu objects that every pass needs.

use wgpu::{BindingResource, BindingType, BufferUsages, ShaderStages, TextureFormat, TextureUsages};

use super::Gpu;

pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(super) const UNIFORM: BindingType =
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
/// A picture, then the sampler that filters it.
pub(super) const FILTERED_PICTURE: [BindingType; 2] = [
    texture_binding(wgpu::TextureSampleType::Float { filterable: true }),
    BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
];

pub(super) const fn texture_binding(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

pub(super) fn texture_descriptor(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

/// A texture to draw to.
pub(super) fn target(
    gpu: &Gpu,
    size: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
    also: TextureUsages,
) -> wgpu::TextureView {
    let plain = texture_descriptor(size, format, TextureUsages::RENDER_ATTACHMENT | also);
    gpu.device.create_texture(&wgpu::TextureDescriptor { sample_count, ..plain }).create_view(&Default::default())
}

pub(super) fn size_of_view(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

pub(super) fn buffer(gpu: &Gpu, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

pub(super) fn bilinear() -> wgpu::SamplerDescriptor<'static> {
    let linear = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() }
}

/// Bindings are numbered in the order given, here and in [`bind`].
pub(super) fn layout(gpu: &Gpu, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub(super) fn bind<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(super) fn colour_attachment(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

pub(super) fn depth_attachment(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<f32>,
    store: wgpu::StoreOp,
) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    let depth_ops = Some(wgpu::Operations { load, store });
    Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None })
}

/// What differs between one pipeline and another.
#[derive(Default)]
pub(super) struct Pipeline<'a> {
    pub groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub constants: &'a [(&'a str, f64)],
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub targets: &'a [Option<wgpu::ColorTargetState>],
    pub topology: wgpu::PrimitiveTopology,
    pub cull_mode: Option<wgpu::Face>,
    /// The test, and whether depth is written.
    pub depth: Option<(wgpu::CompareFunction, bool)>,
    pub multisample: wgpu::MultisampleState,
}

impl Pipeline<'_> {
    pub fn build(self, gpu: &Gpu, module: &wgpu::ShaderModule) -> wgpu::RenderPipeline {
        let Self { groups, buffers, constants, vertex, fragment, targets, topology, cull_mode, .. } = self;
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: groups, ..Default::default() };
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: fragment.or(Some(vertex)),
            layout: Some(&gpu.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState { module, entry_point: Some(vertex), compilation_options: options(), buffers },
            fragment: fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: options(),
                targets,
            }),
            primitive: wgpu::PrimitiveState { topology, cull_mode, ..Default::default() },
            depth_stencil: self.depth.map(|(test, write)| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: self.multisample,
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A vertex buffer that is filled anew for a frame, and grows to fit.
pub(super) struct Stream(wgpu::Buffer);

impl Stream {
    pub fn new(gpu: &Gpu) -> Self {
        Self(buffer(gpu, 4096, BufferUsages::VERTEX))
    }

    pub fn fill<T: bytemuck::Pod>(&mut self, gpu: &Gpu, values: &[T]) {
        let size = size_of_val(values) as u64;
        if size > self.0.size() {
            self.0 = buffer(gpu, size.next_power_of_two(), BufferUsages::VERTEX);
        }
        if size > 0 {
            gpu.queue.write_buffer(&self.0, 0, bytemuck::cast_slice(values));
        }
    }

    pub fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.0.slice(..)
    }
}
