//! What every surface of one frame shares, laid out as `Globals` in shaders/surface.wgsl.

use bytemuck::{Pod, Zeroable};

use super::sun_view::SunView;
use crate::math::{self, Mat4, Vec3};
use crate::model::Colour;
use crate::scene::{MAX_PEEPHOLES, Scene};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Globals {
    clip_from_world: [[f32; 4]; 4],
    shadow_from_world: [[f32; 4]; 4],
    /// A vector and a number each.
    pairs: [[f32; 4]; 8],
    peepholes: [[[f32; 4]; 2]; MAX_PEEPHOLES],
}

impl Globals {
    pub fn new(scene: &Scene, clip_from_world: &Mat4, sun: &SunView, height: u32) -> Self {
        let (view, light) = (&scene.view, &scene.light);
        let vector = |v: Vec3, number: f32| [v.x, v.y, v.z, number];
        let colour = |colour: Colour, number: f32| vector(Vec3::from_row_slice(&colour.shares()[..3]), number);
        let mut peepholes = [[[0.0; 4]; 2]; MAX_PEEPHOLES];
        for (slot, hole) in peepholes.iter_mut().zip(&scene.peepholes) {
            let ray = hole.centre - view.eye;
            *slot = [vector(ray.normalize(), ray.norm()), [hole.radius, hole.floor, hole.open, 0.0]];
        }
        Self {
            clip_from_world: (*clip_from_world).into(),
            shadow_from_world: sun.map_from_world().into(),
            pairs: [
                vector(view.eye, scene.time),
                vector(light.to_sun, sun.texel_metres()),
                colour(light.sun, 1.0 / sun.side as f32),
                colour(light.sky, view.distance() * 1.3 + 8.0),
                colour(light.bounce, light.haze_distance),
                colour(light.haze, scene.peepholes.len().min(MAX_PEEPHOLES) as f32),
                colour(light.deep_water, 2.0 * math::tan(view.fov_y / 2.0) / height as f32),
                colour(light.shallow_water, 0.0),
            ],
            peepholes,
        }
    }
}
