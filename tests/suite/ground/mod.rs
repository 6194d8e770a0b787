//! Blocks as columns, faces and obstacles.

mod hull;

use sarsen::camera::Obstacles;
use sarsen::ground::{Face, Ground};
use sarsen::level::Material;
use sarsen::math::{UP, Vec3};

use crate::sim::yard::{self, EAST, STONE_ASIDE, assert_near};

fn ground(blocks: &str, props: &str) -> Ground {
    let (blocks, props) = (format!("ground = [{blocks}]"), format!("prop = [{props}]"));
    Ground::new(&yard::level(&["crew = { at = [0, 0, 0] }", STONE_ASIDE, &blocks, &props]))
}

fn faces(ground: &Ground) -> Vec<Face> {
    (-12..12).flat_map(|x| (-12..12).flat_map(move |z| ground.faces([x, z]))).collect()
}

/// The normal times the area, by the winding.
fn area(face: &Face) -> Vec3 {
    let first = face.corners[0];
    face.corners[1..].windows(2).map(|edge| (edge[0] - first).cross(&(edge[1] - first)) / 2.0).sum()
}

#[test]
fn a_later_block_replaces_what_is_in_its_box_and_air_cuts_a_tunnel() {
    let ground = ground(
        "{ from = [0, 0, 0], to = [4, 9, 4], material = 'rock' }, { from = [1, 2, 0], to = [2, 5, 4], material = 'air' },
        { to = [0, 8, 0], from = [4, 9, 4], material = 'ice' }",
        "",
    );
    let floor = |y| ground.floor(Vec3::new(1.5, y, 1.5)).map(|floor| (floor.height, floor.material));
    assert_eq!([floor(-1.0), floor(3.0), floor(20.0)], [None, Some((2.0, Material::Rock)), Some((9.0, Material::Ice))]);
    assert!(ground.is_solid(Vec3::new(1.5, 6.0, 1.5)) && !ground.is_solid(Vec3::new(1.5, 4.0, 1.5)));
}

#[test]
fn a_ramp_rises_toward_its_side_from_its_low_end() {
    for (side, uphill) in [("+x", EAST), ("-x", -EAST), ("+z", Vec3::z()), ("-z", -Vec3::z())] {
        let ground = ground(&format!("{{ from = [2, -3, 2], to = [10, 5, 10], ramp = '{side}', low = 1 }}"), "");
        assert_near(ground.floor(Vec3::new(6.0, 9.0, 6.0) + uphill * 3.0).unwrap().height, 4.5, 1e-5);
    }
}

#[test]
fn any_pile_of_blocks_has_a_closed_skin_with_air_outside_and_ground_inside() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut block = || {
            let [x, y, z] = [(); 3].map(|()| random.i32(-6..4));
            let [wide, tall, deep] = [(); 3].map(|()| random.i32(1..7));
            let kind =
                ["", ", material = 'air'", ", ramp = '+x'", ", ramp = '-z'", ", material = 'ice'"][random.usize(..5)];
            format!("{{ from = [{x}, {y}, {z}], to = [{}, {}, {}]{kind} }}", x + wide, y + tall, z + deep)
        };
        let ground = ground(&[(); 9].map(|()| block()).join(","), "");
        let faces = faces(&ground);
        assert!(faces.iter().map(area).sum::<Vec3>().norm() < 0.01, "seed {seed} has a hole");
        for face in faces.iter().filter(|face| area(face).norm() > 0.05) {
            let middle = face.corners.iter().sum::<Vec3>() / face.corners.len() as f32;
            assert!(area(face).normalize().dot(&face.normal) > 0.999, "seed {seed}: {face:?}");
            let [outside, inside] = [0.004, -0.004].map(|step| ground.is_solid(middle + face.normal * step));
            assert!(inside && !outside, "seed {seed}: {face:?}");
        }
    }
}

#[test]
fn a_swept_sphere_stops_its_radius_short_of_ground_ramps_and_still_props() {
    let ground = ground(
        "{ from = [-9, -1, -9], to = [9, 0, 9] }, { from = [4, 0, -9], to = [8, 4, -5], ramp = '+x' }",
        "{ size = [2, 6, 2], at = [-5, 0, 5], turn = 45 }, { size = [2, 6, 2], at = [5, 0, 5], spins = {} }",
    );
    let stop =
        |from: Vec3, way: Vec3| ground.sweep(from, from + way * 20.0, 0.5).map(|hit| (hit.share * 20.0, hit.normal));
    assert_eq!(stop(UP * 5.0, -UP), Some((4.5, UP)));
    assert_near(stop(Vec3::new(6.0, 9.0, -7.0), -UP).unwrap().0, 7.0 - 0.5 * 2.0_f32.sqrt(), 1e-4);
    assert_near(
        stop(Vec3::new(0.0, 3.0, 0.0), Vec3::new(-1.0, 0.0, 1.0).normalize()).unwrap().0,
        50.0_f32.sqrt() - 1.5,
        1e-4,
    );
    assert_eq!(stop(Vec3::new(0.0, 3.0, 5.0), EAST), None, "what moves is not an obstacle");
    assert_eq!(stop(UP * 0.4, UP), None, "it may leave what it touches");
    assert_eq!(stop(UP * 0.4, -UP), Some((0.0, UP)));
}
