//! A stone is thrown with no friction over floors of separate objects, so whatever it loses, a seam took.

use std::sync::Arc;

use sarsen::edit::import::Format;
use sarsen::ground::Ground;
use sarsen::math::{self, Vec3};
use sarsen::model::Part;
use sarsen::sim::{Input, Setup, World};

use super::{Folder, bevelled, cuboid, scene};

/// The worst share of speed lost, hop and sideways drift in 28 m.
fn faults(floor: &[Part], shape: &str) -> [f32; 3] {
    let mut folder = Folder::default();
    let marks = [("Stone", 0.0), ("Target", -19.0), ("Crew", 19.0)]
        .map(|(name, x)| cuboid(name, [x - 1.0, 0.0, 18.0], [x + 1.0, 2.0, 20.0]));
    let bytes = scene(&[floor, &marks].concat());
    folder.import(Format::Gltf, &bytes).unwrap();
    folder.edit(|text| text.replace("[[stone]]\n", &format!("[[stone]]\nshape = '{shape}'\n")));
    let mut level = folder.import(Format::Gltf, &bytes).unwrap();
    let (ground, mut worst) = (Arc::new(Ground::new(&level)), [0.0_f32; 3]);
    for speed in [0.5, 1.0, 3.0, 6.0] {
        for (heading, turn) in [(0.0_f32, 0.0), (90.0, 0.0), (45.0, 30.0), (200.0, 45.0), (313.0, 77.0)] {
            let way = math::toward(heading.to_radians());
            (level.stones[0].at, level.stones[0].turn) = (-way * 14.0, turn);
            let setup = Setup { friction_percent: -100, ..Setup::default() };
            let mut world = World::new(Arc::new(level.clone()), ground.clone(), &setup);
            (0..18).for_each(|_| _ = world.step(&Input::default()));
            world.throw_stone(0, way * speed);
            let path: Vec<_> =
                (0..(28.0 / speed * 60.0) as usize).map(|_| world.step(&Input::default()).stones[0].place.at).collect();
            for step in path.windows(2) {
                let (lost, gone) = (1.0 - (step[1] - step[0]).norm() * 60.0 / speed, step[1] - path[0]);
                let found = [lost, gone.y.abs(), gone.dot(&way.cross(&Vec3::y())).abs()];
                worst = [0, 1, 2].map(|i| worst[i].max(found[i]));
            }
        }
    }
    println!("{shape}: {worst:?}");
    worst
}

/// Rows of tiles that do not line up, as in a brick wall.
fn tiles(suffix: &str, bevel: f32, overlap: f32) -> Vec<Part> {
    let corners = (-6..6)
        .flat_map(|row: i32| (-6..6).map(move |x| (x as f32 * 4.0 + row.rem_euclid(3) as f32, row as f32 * 4.0)));
    let tile = |(i, (x, z))| {
        let far = 4.0 + overlap;
        bevelled(&format!("Tile{suffix}.{i:03}"), [x, -1.0 - (i % 3) as f32, z], [x + far, 0.0, z + far], bevel)
    };
    corners.enumerate().map(tile).collect()
}

#[test]
fn no_stone_catches_between_tiles_that_meet_overlap_or_are_bevelled() {
    for (bevel, overlap, shape) in [(0.0, 0.0, "block"), (0.0, 0.3, "block"), (0.03, 0.0, "block"), (0.0, 0.0, "ball")]
    {
        let [lost, hop, drift] = faults(&tiles("-col", bevel, overlap), shape);
        assert!(lost < 0.01 && hop < 0.002 && drift < 0.02, "{bevel} {overlap} {shape}: {lost} {hop} {drift}");
    }
}

#[test]
fn no_stone_catches_between_convex_tiles() {
    let [lost, hop, drift] = faults(&tiles("-convcol", 0.0, 0.0), "block");
    assert!(lost < 0.01 && hop < 0.002 && drift < 0.02, "{lost} {hop} {drift}");
}
