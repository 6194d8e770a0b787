//! The renderer does no more work than a frame needs.

use sarsen::math::{Mat4, Vec3};
use sarsen::model::{Builder, Colour};
use sarsen::render::{Canvas, Quality};
use sarsen::scene::{Cluster, Finish, Item, Scene};

use super::{GPU, SIZE, block, canvas, differing, yard};

#[test]
fn what_is_out_of_view_is_not_drawn() {
    let mut scene = yard();
    let alone = canvas().draw(&scene);
    let far = (0..200)
        .map(|i| Cluster::new(vec![block([0.0, 0.0, 300.0 + 30.0 * i as f32], [30.0, 1.0, 30.0], 0, Finish::Scenery)]));
    scene.still = scene.still.iter().cloned().chain(far).collect();
    assert_eq!(canvas().draw(&scene), alone);
}

#[test]
fn low_quality_leaves_out_garnish() {
    let [mut plain, mut garnish] = [Builder::default(), Builder::default()];
    plain.cuboid(Vec3::zeros(), Vec3::repeat(1.0), 0.0, Colour::WHITE);
    garnish.cuboid(Vec3::x(), Vec3::repeat(0.5), 0.0, Colour::WHITE);
    let meshes = [plain.garnished(garnish.clone()), Builder::default().garnished(garnish)];
    let scene = Scene {
        moving: meshes.map(|mesh| Item::new(&mesh, Mat4::identity(), Finish::Solid)).into(),
        ..Scene::default()
    };
    let triangles = |quality: Quality| Canvas::new(&GPU, SIZE, quality.into()).unwrap().draw(&scene).triangles;
    assert_eq!([Quality::Low, Quality::Default].map(triangles), [12, 36]);
}

#[test]
fn copies_of_a_mesh_are_one_draw_call() {
    let mut scene = yard();
    let (one, cube) = (canvas().draw(&scene), scene.moving[0].clone());
    let copy = |i: u8| Item { transform: Mat4::new_translation(&(Vec3::x() * f32::from(i) / 20.0)), ..cube.clone() };
    scene.moving.extend((0..100).map(copy));
    let many = canvas().draw(&scene);
    assert_eq!((many.draw_calls, many.triangles), (one.draw_calls, one.triangles + 1200));
}

#[test]
fn only_shadows_that_changed_are_drawn_again() {
    let (mut scene, mut canvas) = (yard(), canvas());
    scene.moving.push(block([9.0, 1.0, 0.0], [1.0; 3], 0, Finish::Solid));
    assert!(canvas.draw(&scene).redrew_still_shadows);

    scene.view.eye.x += 1.0;
    scene.view.focus.x += 1.0;
    assert_eq!(canvas.draw(&scene).shadow_triangles, 0);

    scene.moving[0].transform.append_translation_mut(&Vec3::x());
    let moved = canvas.draw(&scene);
    assert_eq!((moved.redrew_still_shadows, moved.shadow_triangles), (false, 12));

    scene.view.focus.z -= 30.0;
    assert!(canvas.draw(&scene).redrew_still_shadows);
}

#[test]
fn mended_shadows_look_the_same_as_fresh_ones() {
    let (mut scene, mut kept, mut dice) = (yard(), canvas(), fastrand::Rng::with_seed(3));
    scene.moving.extend([2.0, -3.0].map(|x| block([x, 1.0, 1.0], [1.5; 3], 0x0000ff, Finish::Solid)));
    for step in 0..12 {
        // One wanders through the others' shadows and the post's, and one is taken away.
        scene.moving[0].transform =
            Mat4::new_translation(&Vec3::new(dice.f32() * 8.0 - 5.0, 1.0, dice.f32() * 3.0 - 2.0));
        scene.moving.truncate(if step < 8 { 3 } else { 2 });
        kept.draw(&scene);
    }
    assert_eq!(differing(&kept.read().unwrap(), &canvas().picture(&scene).unwrap()), 0);
}

#[test]
fn a_lost_device_is_an_error_and_no_panic() {
    let gpu = sarsen::render::Gpu::headless().unwrap();
    let mut canvas = sarsen::render::Canvas::new(&gpu, [8, 8], Default::default()).unwrap();
    canvas.picture(&Default::default()).unwrap();
    gpu.device.destroy();
    assert!(gpu.wait().is_err());
    assert!(canvas.picture(&Default::default()).unwrap_err().to_string().contains("stopped answering"));
}
