//! Turns items into as few instanced draw calls as their order allows.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::Gpu;
use super::meshes::{GpuMesh, Meshes, VERTEX_LAYOUT};
use super::parts::Stream;
use crate::math::Vec3;
use crate::model::Colour;
use crate::scene::{Cluster, Finish, Frustum, Item};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    rows: [[f32; 4]; 3],
    tint: Colour,
    /// Glow, and how much haze applies.
    style: [u8; 4],
}

pub(super) const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(VERTEX_LAYOUT),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Unorm8x4, 8 => Unorm8x4
        ],
    }),
];

impl Instance {
    fn of(item: &Item) -> Self {
        let m = &item.transform.data.0;
        let style = if item.finish == Finish::Sky { [255, 0, 0, 0] } else { [(item.glow * 255.0) as u8, 255, 0, 0] };
        Self { rows: [0, 1, 2].map(|row| [m[0][row], m[1][row], m[2][row], m[3][row]]), tint: item.tint, style }
    }
}

/// The items of `clusters` that may show.
pub(super) fn in_sight<'a>(clusters: &'a [Cluster], frustum: &'a Frustum) -> impl Iterator<Item = &'a Item> {
    let near = clusters.iter().filter(|cluster| frustum.may_show(&cluster.bounds));
    near.flat_map(|cluster| &cluster.items).filter(|item| frustum.may_show(&item.bounds()))
}

pub(super) struct Batch<Stage> {
    pub stage: Stage,
    pub mesh: Arc<GpuMesh>,
    /// Of its first item.
    pub centre: Vec3,
    instances: Range<u32>,
}

impl<Stage> Batch<Stage> {
    /// Returns how many triangles that was.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) -> usize {
        pass.set_vertex_buffer(0, self.mesh.vertices.slice(..));
        pass.set_index_buffer(self.mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.mesh.index_count, 0, self.instances.clone());
        self.mesh.index_count as usize / 3 * self.instances.len()
    }
}

pub(super) struct Batches<Stage> {
    pub list: Vec<Batch<Stage>>,
    instances: Stream,
}

impl<Stage: Copy + Ord> Batches<Stage> {
    pub fn new(gpu: &Gpu) -> Self {
        Self { list: Vec::new(), instances: Stream::new(gpu) }
    }

    /// Orders items by stage and then by mesh. Glass keeps the order that it came in.
    pub fn fill<'a>(&mut self, gpu: &Gpu, meshes: &mut Meshes, items: impl Iterator<Item = (Stage, &'a Item)>) {
        let mut sorted: Vec<_> = items.map(|(stage, item)| (stage, meshes.get(gpu, &item.mesh), item)).collect();
        sorted.retain(|(_, mesh, _)| mesh.index_count > 0);
        sorted.sort_by_key(|(stage, mesh, item)| (*stage, if item.finish == Finish::Glass { 0 } else { mesh.serial }));
        self.instances.fill(gpu, &sorted.iter().map(|(.., item)| Instance::of(item)).collect::<Vec<_>>());
        self.list.clear();
        let mut next = 0;
        for run in sorted.chunk_by(|a, b| a.0 == b.0 && a.1.serial == b.1.serial) {
            let instances = next..next + run.len() as u32;
            next = instances.end;
            self.list.push(Batch {
                stage: run[0].0,
                mesh: run[0].1.clone(),
                centre: run[0].2.bounds().centre(),
                instances,
            });
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(1, self.instances.slice());
    }
}
