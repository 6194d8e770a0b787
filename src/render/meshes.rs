//! Meshes and their pictures on the GPU: sent when first drawn, and dropped when their owner drops them.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use image::RgbaImage;
use wgpu::util::{BufferInitDescriptor, DeviceExt, TextureDataOrder};
use wgpu::{AddressMode, BindingResource, BufferUsages};

use super::{Gpu, Quality, parts};
use crate::model::{Mesh, Texture, Vertex, Wrap};

pub(super) const VERTEX_LAYOUT: wgpu::VertexBufferLayout = wgpu::VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Float32x2],
};

pub(super) struct GpuMesh {
    /// Counts up as meshes are sent. Sorting by it draws in the same order on every run, as addresses would not.
    pub serial: usize,
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
    pub picture: Option<wgpu::BindGroup>,
}

/// Values kept by the address of what they were made from. The `Weak` stops that address from being used again.
type ByAddress<K, V> = HashMap<usize, (Weak<K>, V)>;

pub(super) struct Meshes {
    pub picture_layout: wgpu::BindGroupLayout,
    /// Bound when a mesh has no picture.
    pub blank: wgpu::BindGroup,
    meshes: ByAddress<Mesh, Arc<GpuMesh>>,
    pictures: ByAddress<RgbaImage, wgpu::TextureView>,
    sent: usize,
    quality: Quality,
}

impl Meshes {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let picture_layout = parts::layout(gpu, &parts::FILTERED_PICTURE);
        let blank = bind_picture(gpu, &picture_layout, &send_picture(gpu, &RgbaImage::new(1, 1)), [Wrap::Clamp; 2]);
        Self { picture_layout, blank, meshes: HashMap::new(), pictures: HashMap::new(), sent: 0, quality }
    }

    pub fn forget_dropped(&mut self) {
        self.meshes.retain(|_, (source, _)| source.strong_count() > 0);
        self.pictures.retain(|_, (source, _)| source.strong_count() > 0);
    }

    pub fn get(&mut self, gpu: &Gpu, mesh: &Arc<Mesh>) -> Arc<GpuMesh> {
        let address = Arc::as_ptr(mesh).addr();
        if let Some((_, sent)) = self.meshes.get(&address) {
            return sent.clone();
        }
        #[allow(clippy::arc_with_non_send_sync, reason = "only in a browser are wgpu's buffers not Send")]
        let sent = Arc::new(self.send(gpu, mesh));
        self.meshes.insert(address, (Arc::downgrade(mesh), sent.clone()));
        sent
    }

    fn send(&mut self, gpu: &Gpu, mesh: &Mesh) -> GpuMesh {
        let front = if self.quality == Quality::Low { &mesh.indices[..mesh.essential] } else { &mesh.indices };
        let (mut vertices, mut indices) = (mesh.vertices.clone(), front.to_vec());
        if mesh.two_sided {
            indices.extend(front.iter().rev().map(|i| i + vertices.len() as u32));
            vertices.extend(mesh.vertices.iter().map(|v| Vertex { normal: v.normal.map(i8::saturating_neg), ..*v }));
        }
        let buffer =
            |contents, usage| gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
        self.sent += 1;
        GpuMesh {
            serial: self.sent,
            vertices: buffer(bytemuck::cast_slice(&vertices), BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&indices), BufferUsages::INDEX),
            index_count: indices.len() as u32,
            picture: mesh.texture.as_ref().map(|Texture { picture, wrap }| {
                let send = || (Arc::downgrade(picture), send_picture(gpu, picture));
                let (_, view) = self.pictures.entry(Arc::as_ptr(picture).addr()).or_insert_with(send);
                bind_picture(gpu, &self.picture_layout, view, *wrap)
            }),
        }
    }
}

fn send_picture(gpu: &Gpu, picture: &RgbaImage) -> wgpu::TextureView {
    let halved = |level: &RgbaImage| {
        let (width, height) = level.dimensions();
        (width.max(height) > 1).then(|| image::imageops::thumbnail(level, (width / 2).max(1), (height / 2).max(1)))
    };
    let levels: Vec<_> = std::iter::successors(Some(picture.clone()), halved).map(RgbaImage::into_raw).collect();
    let (format, usage) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
    let plain = parts::texture_descriptor(picture.dimensions().into(), format, usage);
    let descriptor = wgpu::TextureDescriptor { mip_level_count: levels.len() as u32, ..plain };
    let order = TextureDataOrder::MipMajor;
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, order, &levels.concat())
        .create_view(&Default::default())
}

fn bind_picture(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    view: &wgpu::TextureView,
    wrap: [Wrap; 2],
) -> wgpu::BindGroup {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    });
    let mipmap_filter = wgpu::MipmapFilterMode::Linear;
    let sampling = wgpu::SamplerDescriptor { address_mode_u, address_mode_v, mipmap_filter, ..parts::bilinear() };
    let sampler = gpu.device.create_sampler(&sampling);
    parts::bind(gpu, layout, [BindingResource::TextureView(view), BindingResource::Sampler(&sampler)])
}
