//! Tests of `render`, and the helpers for any test that looks at pixels.

mod pictures;
mod work;

use std::sync::{Arc, LazyLock};

use image::RgbaImage;
use sarsen::math::{Mat4, Vec3};
use sarsen::model::{Builder, Colour};
use sarsen::render::{Canvas, Gpu, Settings};
use sarsen::scene::{Cluster, Finish, Item, Scene, View};

pub const SIZE: [u32; 2] = [384, 216];

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());

pub fn canvas() -> Canvas {
    Canvas::new(&GPU, SIZE, Settings::default()).unwrap()
}

/// How many pixels differ by more than backends and drivers do.
pub fn differing(a: &RgbaImage, b: &RgbaImage) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 20)).count()
}

/// The colour where a point of the world shows.
pub fn colour_at(picture: &RgbaImage, view: &View, point: Vec3) -> [u8; 3] {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let at = view.clip_from_world(width / height).transform_point(&point.into());
    let [r, g, b, _] = picture[(((at.x + 1.0) / 2.0 * width) as u32, ((1.0 - at.y) / 2.0 * height) as u32)].0;
    [r, g, b]
}

fn block(centre: [f32; 3], size: [f32; 3], rgb: u32, finish: Finish) -> Item {
    let mesh = Builder::default().cuboid(Vec3::zeros(), size.into(), 0.0, Colour::WHITE).share();
    Item::new(&mesh, Mat4::new_translation(&centre.into()), finish).tinted(Colour::hex(rgb))
}

/// A grey floor with a still post on it, and a red cube that can move.
fn yard() -> Scene {
    let floor = block([0.0, -0.5, 0.0], [30.0, 1.0, 30.0], 0xb0b0b0, Finish::Scenery);
    let post = block([-4.0, 2.0, 0.0], [1.0, 4.0, 1.0], 0xb0b0b0, Finish::Scenery);
    let cube = block([0.0, 1.0, 0.0], [2.0; 3], 0xff0000, Finish::Solid);
    Scene { still: Arc::new([Cluster::new(vec![floor, post])]), moving: vec![cube], ..Scene::default() }
}
