//! The shadow pass. It keeps two maps: one of still things alone, and the one that surfaces read. A frame mends the
//! second from the first only where something has moved, so a fragment needs one look-up and a quiet frame no work.

use std::sync::Arc;

use wgpu::{BindingResource, CompareFunction, LoadOp, TextureUsages};

use super::batch::{self, Batches};
use super::meshes::Meshes;
use super::parts::{self, Pipeline, Stream};
use super::sun_view::SunView;
use super::{Gpu, Quality, Stats};
use crate::math::Mat4;
use crate::scene::{Cluster, Frustum, Item, Scene, moved_bounds};

/// Left, bottom, right and top, in the sun's clip space.
type Rectangle = [f32; 4];

pub(super) struct ShadowPass {
    pub map: wgpu::TextureView,
    still_map: wgpu::TextureView,
    matrix: wgpu::Buffer,
    groups: [wgpu::BindGroup; 2],
    cast: wgpu::RenderPipeline,
    restore: wgpu::RenderPipeline,
    still: Batches<()>,
    moving: Batches<()>,
    rectangles: Stream,
    /// What the still map shows.
    kept: Option<(SunView, Arc<[Cluster]>)>,
    /// The moving things that the map shows.
    casters: Vec<(Item, Rectangle)>,
}

impl ShadowPass {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let side = match quality {
            Quality::Low | Quality::Default => 2048,
            Quality::High => gpu.largest_side().min(3072),
        };
        let [map, still_map] =
            [(); 2].map(|()| parts::target(gpu, [side; 2], parts::DEPTH, 1, TextureUsages::TEXTURE_BINDING));
        let matrix = parts::buffer(gpu, size_of::<Mat4>() as u64, wgpu::BufferUsages::UNIFORM);
        let depth_as_numbers = parts::texture_binding(wgpu::TextureSampleType::Float { filterable: false });
        let layouts = [parts::UNIFORM, depth_as_numbers].map(|binding| parts::layout(gpu, &[binding]));
        let groups = [
            parts::bind(gpu, &layouts[0], [matrix.as_entire_binding()]),
            parts::bind(gpu, &layouts[1], [BindingResource::TextureView(&still_map)]),
        ];
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/shadow.wgsl"));
        let cast = Pipeline {
            groups: &[Some(&layouts[0])],
            buffers: &batch::BUFFERS,
            vertex: "caster",
            cull_mode: Some(wgpu::Face::Back),
            depth: Some((CompareFunction::Less, true)),
            ..Default::default()
        };
        let restore = Pipeline {
            groups: &layouts.each_ref().map(Some),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Rectangle>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4],
            })],
            vertex: "rectangle",
            fragment: Some("restore"),
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            depth: Some((CompareFunction::Always, true)),
            ..Default::default()
        };
        Self {
            cast: cast.build(gpu, &module),
            restore: restore.build(gpu, &module),
            map,
            still_map,
            matrix,
            groups,
            still: Batches::new(gpu),
            moving: Batches::new(gpu),
            rectangles: Stream::new(gpu),
            kept: None,
            casters: Vec::new(),
        }
    }

    /// Brings the map up to date, and returns what it covers.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        meshes: &mut Meshes,
        stats: &mut Stats,
    ) -> SunView {
        let ideal = SunView::over(&scene.view, scene.light.to_sun, self.map.texture().width());
        let sun = match &self.kept {
            Some((sun, still)) if sun.serves_for(&ideal) && Arc::ptr_eq(still, &scene.still) => *sun,
            _ => {
                stats.shadow_triangles += self.draw_still(gpu, encoder, scene, &ideal, meshes);
                stats.redrew_still_shadows = true;
                ideal
            }
        };
        stats.shadow_triangles += self.draw_moving(gpu, encoder, scene, &sun, meshes);
        sun
    }

    fn draw_still(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        sun: &SunView,
        meshes: &mut Meshes,
    ) -> usize {
        let clip_from_world = sun.clip_from_world();
        gpu.queue.write_buffer(&self.matrix, 0, bytemuck::cast_slice(clip_from_world.as_slice()));
        let frustum = Frustum::new(&clip_from_world);
        let casters = batch::in_sight(&scene.still, &frustum).filter(|item| item.casts_shadow);
        self.still.fill(gpu, meshes, casters.map(|item| ((), item)));
        self.kept = Some((*sun, scene.still.clone()));
        self.casters.clear();
        // WebGL2 cannot copy a depth texture, so both maps are drawn.
        let draw = |map| self.cast(&mut self.begin(encoder, map, LoadOp::Clear(1.0)), &self.still);
        [&self.still_map, &self.map].map(draw).iter().sum()
    }

    fn draw_moving(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        sun: &SunView,
        meshes: &mut Meshes,
    ) -> usize {
        let clip_from_world = sun.clip_from_world();
        let placed = |item: &Item| {
            let seen =
                moved_bounds(&item.mesh.bounds, &(clip_from_world * item.transform)).grown(2.0 / sun.side as f32);
            (item.clone(), [seen.min.x, seen.min.y, seen.max.x, seen.max.y])
        };
        let casters = scene.moving.iter().filter(|item| item.casts_shadow).map(placed);
        let casters: Vec<_> = casters.filter(|(_, place)| overlap(place, &[-1.0, -1.0, 1.0, 1.0])).collect();
        let before = std::mem::replace(&mut self.casters, casters);
        let stale = changed(&before, &self.casters);
        if stale.is_empty() {
            return 0;
        }
        let touched = self.casters.iter().filter(|(_, place)| stale.iter().any(|other| overlap(place, other)));
        self.moving.fill(gpu, meshes, touched.map(|(item, _)| ((), item)));
        self.rectangles.fill(gpu, &stale);

        let mut pass = self.begin(encoder, &self.map, LoadOp::Load);
        pass.set_pipeline(&self.restore);
        pass.set_bind_group(1, &self.groups[1], &[]);
        pass.set_vertex_buffer(0, self.rectangles.slice());
        pass.draw(0..4, 0..stale.len() as u32);
        self.cast(&mut pass, &self.moving)
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        map: &wgpu::TextureView,
        load: LoadOp<f32>,
    ) -> wgpu::RenderPass<'a> {
        let depth_stencil_attachment = parts::depth_attachment(map, load, wgpu::StoreOp::Store);
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { depth_stencil_attachment, ..Default::default() });
        // The rim stays clear, so whatever lies outside the map is in the sun.
        let inside = map.texture().width() - 2;
        pass.set_scissor_rect(1, 1, inside, inside);
        pass.set_bind_group(0, &self.groups[0], &[]);
        pass
    }

    fn cast(&self, pass: &mut wgpu::RenderPass, batches: &Batches<()>) -> usize {
        pass.set_pipeline(&self.cast);
        batches.bind(pass);
        batches.list.iter().map(|batch| batch.draw(pass)).sum()
    }
}

/// Where the casters that differ between two frames were and are.
fn changed(before: &[(Item, Rectangle)], after: &[(Item, Rectangle)]) -> Vec<Rectangle> {
    let mut places = Vec::new();
    for i in 0..before.len().max(after.len()) {
        match (before.get(i), after.get(i)) {
            (Some((a, _)), Some((b, _))) if Arc::ptr_eq(&a.mesh, &b.mesh) && a.transform == b.transform => {}
            (Some((_, a)), Some((_, b))) if overlap(a, b) => {
                places.push([a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
            }
            (a, b) => places.extend(a.into_iter().chain(b).map(|(_, place)| place)),
        }
    }
    places
}

fn overlap(a: &Rectangle, b: &Rectangle) -> bool {
    a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3]
}
