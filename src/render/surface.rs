//! The pass that draws what the eye sees.

use std::collections::BTreeMap;

use wgpu::{BindingResource, CompareFunction, TextureUsages};

use super::batch::{self, Batches};
use super::globals::Globals;
use super::meshes::Meshes;
use super::parts::{self, Pipeline, Stream};
use super::shadow::ShadowPass;
use super::sun_view::SunView;
use super::{Gpu, Quality, Stats};
use crate::math::{UP, Vec3};
use crate::model::Vertex;
use crate::scene::{Finish, Frustum, Item, Peephole, Scene, segment_meets};

/// In the order drawn. What is near comes first, so that the depth test spares what it covers from being shaded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Solid,
    Cut,
    /// Before the figures, so that a figure never counts as hiding itself.
    Silhouette,
    Figure,
    Distant,
    Water,
    Sky,
    Veil,
    Glass,
    Lines,
}

impl Stage {
    /// The first stage that is drawn in just the same way.
    fn program(self) -> Self {
        match self {
            Self::Figure => Self::Solid,
            Self::Sky => Self::Distant,
            other => other,
        }
    }
}

pub(super) struct SurfacePass {
    format: wgpu::TextureFormat,
    quality: Quality,
    module: wgpu::ShaderModule,
    layouts: [wgpu::BindGroupLayout; 2],
    /// By program, and by whether the mesh has a picture. Each is built when first needed.
    pipelines: BTreeMap<(Stage, bool), wgpu::RenderPipeline>,
    globals: wgpu::Buffer,
    globals_group: wgpu::BindGroup,
    blank: wgpu::BindGroup,
    batches: Batches<Stage>,
    lines: Stream,
    depth: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
}

impl SurfacePass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality, shadow: &ShadowPass, meshes: &Meshes) -> Self {
        let depth_map = parts::texture_binding(wgpu::TextureSampleType::Depth);
        let comparing = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let layout = parts::layout(gpu, &[parts::UNIFORM, depth_map, comparing]);
        let globals = parts::buffer(gpu, size_of::<Globals>() as u64, wgpu::BufferUsages::UNIFORM);
        let compare = Some(CompareFunction::LessEqual);
        let filter = if quality == Quality::Low { Default::default() } else { parts::bilinear() };
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..filter });
        let (map, sampler) = (BindingResource::TextureView(&shadow.map), BindingResource::Sampler(&sampler));
        Self {
            format,
            quality,
            module: gpu.device.create_shader_module(wgpu::include_wgsl!("../../shaders/surface.wgsl")),
            globals_group: parts::bind(gpu, &layout, [globals.as_entire_binding(), map, sampler]),
            layouts: [layout, meshes.picture_layout.clone()],
            pipelines: BTreeMap::new(),
            globals,
            blank: meshes.blank.clone(),
            batches: Batches::new(gpu),
            lines: Stream::new(gpu),
            depth: parts::target(gpu, [1, 1], parts::DEPTH, 1, TextureUsages::empty()),
            multisampled: None,
        }
    }

    fn samples(&self) -> u32 {
        if self.quality == Quality::High { 4 } else { 1 }
    }

    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene, sun: &SunView, size: [u32; 2], meshes: &mut Meshes) {
        let samples = self.samples();
        if parts::size_of_view(&self.depth) != size || self.depth.texture().sample_count() != samples {
            let target = |format| parts::target(gpu, size, format, samples, TextureUsages::empty());
            self.depth = target(parts::DEPTH);
            self.multisampled = (samples > 1).then(|| target(self.format));
        }
        let clip_from_world = scene.view.clip_from_world(size[0] as f32 / size[1] as f32);
        let globals = Globals::new(scene, &clip_from_world, sun, size[1]);
        gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&globals));

        let frustum = Frustum::new(&clip_from_world);
        let moving = scene.moving.iter().filter(|item| frustum.may_show(&item.bounds()));
        let items = batch::in_sight(&scene.still, &frustum).chain(moving);
        self.batches.fill(
            gpu,
            meshes,
            items.flat_map(|item| stages(item, scene).iter().map(move |&stage| (stage, item))),
        );
        let range = |stage, centre: Vec3| if stage < Stage::Sky { (centre - scene.view.eye).norm() as u32 } else { 0 };
        self.batches.list.sort_by_key(|batch| (batch.stage, range(batch.stage, batch.centre)));
        let ends = scene.lines.iter().flat_map(|line| [line.from, line.to].map(|at| Vertex::new(at, UP, line.colour)));
        self.lines.fill(gpu, &ends.collect::<Vec<_>>());

        let needed = self.batches.list.iter().map(|batch| (batch.stage.program(), batch.mesh.picture.is_some()));
        for key in needed.chain((!scene.lines.is_empty()).then_some((Stage::Lines, false))) {
            if !self.pipelines.contains_key(&key) {
                self.pipelines.insert(key, self.pipeline(gpu, key.0, key.1));
            }
        }
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene,
        target: &wgpu::TextureView,
        stats: &mut Stats,
    ) {
        let [r, g, b, _] = scene.light.haze.shares().map(f64::from);
        let view = self.multisampled.as_ref().unwrap_or(target);
        let mut colour = parts::colour_attachment(view, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }));
        colour.resolve_target = self.multisampled.is_some().then_some(target);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: parts::depth_attachment(
                &self.depth,
                wgpu::LoadOp::Clear(0.0),
                wgpu::StoreOp::Store,
            ),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.globals_group, &[]);
        pass.set_bind_group(1, &self.blank, &[]);
        self.batches.bind(&mut pass);
        for batch in &self.batches.list {
            pass.set_pipeline(&self.pipelines[&(batch.stage.program(), batch.mesh.picture.is_some())]);
            pass.set_bind_group(1, batch.mesh.picture.as_ref().unwrap_or(&self.blank), &[]);
            stats.triangles += batch.draw(&mut pass);
        }
        stats.draw_calls = self.batches.list.len();
        if !scene.lines.is_empty() {
            pass.set_pipeline(&self.pipelines[&(Stage::Lines, false)]);
            pass.set_vertex_buffer(0, self.lines.slice());
            pass.draw(0..scene.lines.len() as u32 * 2, 0..1);
        }
    }

    fn pipeline(&self, gpu: &Gpu, stage: Stage, textured: bool) -> wgpu::RenderPipeline {
        use CompareFunction::{Always, Greater, Less};
        let (vertex, fragment, depth) = match stage {
            Stage::Solid | Stage::Figure | Stage::Distant | Stage::Sky => ("surface", "plain", (Greater, true)),
            Stage::Cut => ("surface", "cut", (Greater, true)),
            Stage::Silhouette => ("silhouette", "unlit", (Less, false)),
            Stage::Water => ("water_corner", "water", (Greater, true)),
            Stage::Veil => ("surface", "veil", (Greater, false)),
            Stage::Glass => ("surface", "plain", (Greater, false)),
            Stage::Lines => ("line_end", "unlit", (Always, false)),
        };
        let shadow_taps = match (stage, self.quality) {
            (Stage::Distant | Stage::Glass, _) | (Stage::Water, Quality::Low) => 0.0,
            (_, Quality::High) => 4.0,
            _ => 1.0,
        };
        let blend = (stage >= Stage::Veil).then_some(wgpu::BlendState::ALPHA_BLENDING);
        let is_lines = stage == Stage::Lines;
        let pipeline = Pipeline {
            groups: &self.layouts.each_ref().map(Some),
            buffers: if is_lines { &batch::BUFFERS[..1] } else { &batch::BUFFERS },
            constants: &[("SHADOW_TAPS", shadow_taps), ("TEXTURED", f64::from(textured))],
            vertex,
            fragment: Some(fragment),
            targets: &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })],
            topology: if is_lines { wgpu::PrimitiveTopology::LineList } else { Default::default() },
            cull_mode: (stage != Stage::Cut).then_some(wgpu::Face::Back),
            depth: Some(depth),
            multisample: wgpu::MultisampleState { count: self.samples(), ..Default::default() },
        };
        pipeline.build(gpu, &self.module)
    }
}

fn stages(item: &Item, scene: &Scene) -> &'static [Stage] {
    match item.finish {
        Finish::Scenery if scene.peepholes.iter().any(|hole| may_fade(item, hole, scene.view.eye)) => {
            &[Stage::Cut, Stage::Veil]
        }
        Finish::Solid | Finish::Scenery => &[Stage::Solid],
        Finish::Figure => &[Stage::Silhouette, Stage::Figure],
        Finish::Distant => &[Stage::Distant],
        Finish::Water => &[Stage::Water],
        Finish::Sky => &[Stage::Sky],
        Finish::Glass => &[Stage::Glass],
    }
}

/// Whether the item may touch the cone from the eye to a peephole, or show its inside through it.
fn may_fade(item: &Item, hole: &Peephole, eye: Vec3) -> bool {
    // The shader's soft rim ends at 1.5 radii.
    segment_meets(&item.bounds().grown(hole.radius * 1.5), eye, eye + (hole.centre - eye) * 1.2)
}
