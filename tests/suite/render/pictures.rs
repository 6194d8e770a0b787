//! What the renderer's pictures show.

use std::sync::Arc;

use image::{Rgba, RgbaImage};
use sarsen::math::{Mat4, UP, Vec3};
use sarsen::model::{Builder, Colour, Texture, Vertex, Wrap};
use sarsen::render::{Canvas, Error, Gpu, Quality, Renderer, Settings};
use sarsen::scene::{Finish, Item, Line, Peephole, Scene};

use super::{GPU, SIZE, block, canvas, colour_at, differing, yard};

const PIXELS: usize = (SIZE[0] * SIZE[1]) as usize;

fn picture(scene: &Scene, settings: impl Into<Settings>) -> RgbaImage {
    Canvas::new(&GPU, SIZE, settings.into()).unwrap().picture(scene).unwrap()
}

fn is_red([r, g, b]: [u8; 3]) -> bool {
    r > 120 && g < r / 2 && b < r / 2
}

fn walled(mut scene: Scene) -> Scene {
    scene.moving.push(block([0.0, 3.0, 4.0], [12.0, 6.0, 1.0], 0x00ff00, Finish::Scenery));
    scene
}

#[test]
fn still_and_moving_things_cast_shadows_at_every_quality() {
    let scene = yard();
    let shadow_of = |point: Vec3| point - scene.light.to_sun * point.y / scene.light.to_sun.y;
    for quality in [Quality::Low, Quality::Default, Quality::High] {
        let picture = picture(&scene, quality);
        let red = |point| colour_at(&picture, &scene.view, point)[0];
        let sunlit = red(Vec3::new(4.0, 0.0, 4.0));
        for caster in [Vec3::new(-4.0, 3.0, 0.0), Vec3::new(0.7, 1.8, 0.0)] {
            assert!(red(shadow_of(caster)) + 40 < sunlit, "{quality:?}, {caster}");
        }
    }
}

#[test]
fn default_quality_smooths_edges() {
    let mut scene = Scene::default();
    scene.light.haze = Colour::hex(0);
    let white = block([0.0; 3], [6.0; 3], 0xffffff, Finish::Sky);
    scene.moving.push(Item { transform: Mat4::from_euler_angles(0.3, 0.4, 0.2), ..white });
    let greys = |quality| picture(&scene, quality).pixels().filter(|pixel| (20..235).contains(&pixel[0])).count();
    assert_eq!(greys(Quality::Low), 0);
    assert!(greys(Quality::Default) > 200 && greys(Quality::High) > 100);
}

#[test]
fn a_render_scale_keeps_the_picture() {
    let whole = picture(&yard(), Quality::Default);
    for scale in [0.5, 2.0] {
        let changed = differing(&whole, &picture(&yard(), Settings { scale, ..Settings::default() }));
        assert!((1..PIXELS / 25).contains(&changed), "{changed} at {scale}");
    }
}

#[test]
fn an_srgb_target_gets_the_same_picture() {
    let (scene, mut canvas) = (yard(), canvas());
    let plain = canvas.picture(&scene).unwrap();
    let (format, to) = (wgpu::TextureFormat::Rgba8UnormSrgb, canvas.view().texture());
    let target = GPU.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: to.size(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: to.dimension(),
        format,
        usage: to.usage(),
        view_formats: &[],
    });
    Renderer::new(&GPU, format, Settings::default()).draw(&scene, &target.create_view(&Default::default()), SIZE);
    canvas.draw(&Scene::default());
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_texture(target.as_image_copy(), canvas.view().texture().as_image_copy(), target.size());
    GPU.queue.submit([encoder.finish()]);
    assert_eq!(differing(&canvas.read().unwrap(), &plain), 0);
}

#[test]
fn a_hidden_figure_shows_as_a_silhouette_and_a_hidden_solid_does_not() {
    for (finish, shows) in [(Finish::Figure, true), (Finish::Solid, false)] {
        let mut scene = walled(yard());
        scene.moving[0].finish = finish;
        assert_eq!(is_red(colour_at(&picture(&scene, Quality::Default), &scene.view, UP)), shows, "{finish:?}");
    }
}

#[test]
fn a_peephole_fades_only_what_is_in_the_way() {
    let mut scene = walled(yard());
    scene.peepholes.push(Peephole { centre: UP, radius: 1.7, floor: 0.0, open: 1.0 });
    let picture = picture(&scene, Quality::Default);
    assert!(is_red(colour_at(&picture, &scene.view, UP)));
    assert!(colour_at(&picture, &scene.view, Vec3::new(5.0, 3.0, 4.5))[0] < 20, "the wall's end stays");
}

#[test]
fn lines_show_through_everything() {
    let mut scene = walled(yard());
    scene.lines.push(Line { from: -Vec3::x(), to: Vec3::x(), colour: Colour::hex(0x0000ff) });
    assert!(picture(&scene, Quality::Low).pixels().filter(|pixel| pixel.0 == [0, 0, 255, 255]).count() > 20);
}

/// It faces away from the eye, and has a red half and a hole.
fn poster() -> Item {
    let corner = |(u, v): (f32, f32)| Vertex {
        uv: [u, v],
        ..Vertex::new(Vec3::new(u * 8.0 - 4.0, 2.0 + v * 4.0, 5.0), UP, Colour::WHITE)
    };
    let mut mesh = Builder::default().polygon([(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)].map(corner)).finish();
    let picture = RgbaImage::from_fn(8, 8, |x, _| Rgba([255, 0, 0, if x < 4 { 255 } else { 0 }]));
    (mesh.texture, mesh.two_sided) = (Some(Texture { picture: Arc::new(picture), wrap: [Wrap::Clamp; 2] }), true);
    Item::new(&Arc::new(mesh), Mat4::identity(), Finish::Solid)
}

#[test]
fn a_two_sided_texture_shows_from_behind_with_its_holes() {
    let scene = Scene { moving: vec![poster()], ..yard() };
    let picture = picture(&scene, Quality::Default);
    assert_eq!([-2.0, 2.0].map(|x| is_red(colour_at(&picture, &scene.view, Vec3::new(x, 4.0, 5.0)))), [true, false]);
}

#[test]
fn opengl_draws_the_same_picture() {
    let gl = Gpu::headless_on(wgpu::Backends::GL).expect("install libegl1 and libgl1-mesa-dri");
    let mut scene = yard();
    scene.moving.extend([poster(), block([0.0, 1.0, -3.0], [1.0; 3], 0x0000ff, Finish::Figure)]);
    scene.moving.push(block([4.0, 1.0, 3.0], [2.0; 3], 0x00ffff, Finish::Water));
    scene.peepholes.push(Peephole { centre: Vec3::new(-4.5, 1.0, -2.0), radius: 1.0, floor: 0.0, open: 1.0 });
    for quality in [Quality::Low, Quality::Default, Quality::High] {
        let (mut scene, mut canvas) = (scene.clone(), Canvas::new(&gl, SIZE, quality.into()).unwrap());
        canvas.draw(&scene);
        // So that the shadow map has to be mended too.
        scene.moving[0].transform.append_translation_mut(&-Vec3::x());
        let changed = differing(&canvas.picture(&scene).unwrap(), &picture(&scene, quality));
        assert!(changed < PIXELS / 200, "{changed} at {quality:?}");
    }
}

#[test]
fn an_empty_scene_is_haze_and_an_impossible_size_is_refused() {
    let scene = Scene::default();
    assert!(canvas().picture(&scene).unwrap().pixels().all(|pixel| pixel.0 == scene.light.haze.0));
    for size in [[0, 10], [10, 1 << 20]] {
        assert!(matches!(Canvas::new(&GPU, size, Settings::default()), Err(Error::Size { .. })));
    }
}
