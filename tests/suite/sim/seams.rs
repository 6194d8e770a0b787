//! Nothing catches on a seam. A stone is thrown along the ground with no friction, so whatever it loses, a seam took.

use sarsen::math::{self, Vec3};
use sarsen::sim::{GRAVITY, Input, Setup};

use super::yard::{self, NORTH, Yard, assert_near, sticks};

const SPEEDS: [f32; 4] = [0.5, 1.0, 3.0, 6.0];
/// The share of its speed that a stone may lose and the metres that it may drift in 28 m. Props are not welded to the
/// ground, so they are held only to not catching.
const ON_GROUND: (f32, f32) = (0.01, 0.02);
const OVER_PROPS: (f32, f32) = (0.02, 0.1);

/// Slides a stone from `from` at a heading and speed, turned by `turn`, and returns where it was at each tick.
fn slide(scene: &str, from: Vec3, turn: f32, velocity: Vec3, metres: f32) -> Vec<Vec3> {
    let stone = format!(
        "stone = [{{ at = [{}, {}, {}], turn = {turn}, target = {{ at = [0, 0, 0] }} }}]",
        from.x, from.y, from.z
    );
    let level = yard::level(&["crew = { at = [38, 0, 38], groups = [1] }", &stone, scene]);
    let mut yard = Yard::of(level, &Setup { friction_percent: -100, ..Setup::default() });
    yard.rest(0.3);
    yard.world.throw_stone(0, velocity);
    let ticks = (metres / velocity.norm() * 60.0) as usize;
    (0..ticks).map(|_| yard.world.step(&Input::default()).stones[0].place.at).collect()
}

/// The worst share of speed lost, hop and sideways drift.
fn faults(path: &[Vec3], velocity: Vec3) -> (f32, f32, f32) {
    let side = velocity.normalize().cross(&Vec3::y());
    let worst = |of: &dyn Fn(&[Vec3]) -> f32| path.windows(2).map(of).fold(0.0, f32::max);
    (
        worst(&|step| 1.0 - (step[1] - step[0]).norm() * 60.0 / velocity.norm()),
        worst(&|step| (step[1].y - path[0].y).abs()),
        worst(&|step| (step[1] - path[0]).dot(&side).abs()),
    )
}

fn assert_clean(scene: &str, headings: &[f32], (loss, drift): (f32, f32)) {
    for speed in SPEEDS {
        for (&heading, turn) in headings.iter().zip([0.0, 0.0, 30.0, 45.0, 77.0].into_iter().cycle()) {
            let way = math::toward(heading.to_radians());
            let found = faults(&slide(scene, -way * 14.0, turn, way * speed, 28.0), way * speed);
            assert!(found.0 < loss && found.1 < 0.002 && found.2 < drift, "{speed} m/s at {heading}°: {found:?}");
        }
    }
}

#[test]
fn flat_ground_across_chunk_borders_costs_nothing() {
    assert_clean("ground = [{ from = [-40, -2, -40], to = [40, 0, 40] }]", &[0.0, 90.0, 45.0, 200.0, 313.0], ON_GROUND);
}

#[test]
fn a_patchwork_of_materials_and_depths_costs_nothing() {
    let mut random = fastrand::Rng::with_seed(4);
    let patches: Vec<_> = (0..300)
        .map(|index| {
            let (x, z, material) =
                (random.i32(-20..20), random.i32(-20..20), ["path", "ice", "mud", "rock"][index % 4]);
            format!(
                "{{ from = [{x}, -{}, {z}], to = [{}, 0, {}], material = '{material}' }}",
                random.u8(1..5),
                x + 2,
                z + 3
            )
        })
        .collect();
    // Holes beside the way cut the merged faces into strips, which leaves joins in a T.
    let holes = (-20..20)
        .step_by(3)
        .map(|at| format!("{{ from = [{at}, -9, 24], to = [{}, 0, 25], material = 'air' }}", at + 1));
    let blocks = patches.into_iter().chain(holes).collect::<Vec<_>>().join(",\n");
    assert_clean(
        &format!("ground = [{{ from = [-40, -2, -40], to = [40, 0, 40] }}, {blocks}]"),
        &[0.0, 270.0, 135.0, 20.0],
        ON_GROUND,
    );
}

#[test]
fn crossing_onto_a_prop_and_off_it_never_catches() {
    let scene = "ground = [{ from = [-40, -2, -40], to = [40, 0, 40] }, { from = [-9, -1, -4], to = [9, 0, 4], material = 'air' }]
        prop = [{ size = [18, 1, 4], at = [0, -1, -2], spins = { speed = 0 } }, { size = [18, 1, 4], at = [0, -1, 2] }]";
    assert_clean(scene, &[0.0, 180.0, 20.0], OVER_PROPS);
}

#[test]
fn scraping_along_a_wall_costs_nothing() {
    let stripes = (-20..20_i32)
        .map(|z| format!("{{ from = [0, 0, {z}], to = [2, {}, {}], material = 'rock' }}", 2 + z.rem_euclid(3), z + 1));
    let scene =
        format!("ground = [{{ from = [-40, -2, -40], to = [40, 0, 40] }}, {}]", stripes.collect::<Vec<_>>().join(","));
    for speed in SPEEDS {
        for (heading, z) in [(1.0_f32, -14.0), (10.0, -14.0), (175.0, 14.0), (150.0, 14.0)] {
            let velocity = math::toward(heading.to_radians()) * speed;
            let path = slide(&scene, Vec3::new(-1.55, 0.0, z), 0.0, velocity, 28.0);
            let along = (path[path.len() - 1].z - path[path.len() - 2].z) * 60.0;
            assert!(along / velocity.z > 0.99, "{speed} m/s at {heading}°: {along} of {}", velocity.z);
            assert_near(path.iter().map(|at| (at.y - path[0].y).abs()).fold(0.0, f32::max), 0.0, 0.005);
            assert!(path.iter().all(|at| at.x < -1.44), "it stays out of the wall");
        }
    }
}

#[test]
fn a_stone_with_a_many_cornered_base_lies_level_on_finely_cut_ground() {
    // A hair's difference in height keeps the cells' tops from being merged.
    let cell = |x: i32, z: i32| {
        format!("{{ from = [{x}, -1, {z}], to = [{}, 0.000{}, {}] }}", x + 1, (x + 2 * z).rem_euclid(5), z + 1)
    };
    let ground =
        format!("ground = [{}]", (-6..6).flat_map(|x| (-6..6).map(move |z| cell(x, z))).collect::<Vec<_>>().join(","));
    let stone = "stone = [{ model = 'barrel', size = [5, 1.5, 5], at = [0.3, 0, 0.4], turn = 10, target = { at = [0, 0, -3] } }]";
    let mut yard = Yard::new(&[&ground, "crew = { at = [4, 0, 5], groups = [1] }", stone]);
    yard.rest(2.0);
    assert!((yard.now().stones[0].place.rotation * Vec3::y()).y > 0.9999);
    assert_near(yard.stone().y, 0.75, 0.01);
}

const RAMPS: &str = "ground = [
    { from = [-40, -2, 0], to = [40, 0, 40] },
    { from = [-40, -2, -10], to = [40, 0, 0], ramp = '+z', low = -1 },
    { from = [-40, -2, -20], to = [40, -1, -10] },
    { from = [-40, -2, -28], to = [40, -0.4, -20], ramp = '-z', low = -1 },
    { from = [-40, -2, -90], to = [40, -0.4, -28] },
]";

/// A rigid block slaps down at a bend, as a real one does, so a bend is not free as a level seam is.
#[test]
fn no_tick_at_a_ramps_joins_costs_three_per_cent_of_a_slides_energy() {
    for speed in SPEEDS {
        for (heading, turn) in [(180.0_f32, 0.0), (165.0, 0.0), (200.0, 40.0)] {
            let path =
                slide(RAMPS, Vec3::new(0.0, 0.0, 2.0), turn, math::toward(heading.to_radians()) * speed, 14.0 * speed);
            let beyond = path.iter().position(|at| at.z < -33.0).expect("it crosses all four joins");
            let energy = |at: usize| (path[at + 1] - path[at]).norm_squared() * 1800.0 + GRAVITY * path[at].y;
            let most = speed * speed / 2.0 + GRAVITY;
            assert!((0..beyond).all(|at| energy(at) - energy(at + 1) < 0.03 * most), "{speed} m/s at {heading}°");
        }
    }
}

#[test]
fn a_slow_push_never_sticks_at_a_ramps_joins() {
    for heading in [180.0_f32, 160.0, 215.0] {
        let mut yard = Yard::new(&[
            RAMPS,
            "crew = { at = [0, 0, 4.5] }",
            "stone = [{ at = [0, 0, 3], target = { at = [0, 0, -80] } }]",
        ]);
        let creep = sticks(&[math::toward(heading.to_radians()) * 0.15; 2]);
        yard.hold(sticks(&[NORTH * 0.15; 2]), 2.0);
        while yard.stone().z > -31.0 {
            yard.step(creep);
            assert!(yard.stone_speed() > 0.35, "{heading}°: {} m/s at {}", yard.stone_speed(), yard.stone().z);
        }
    }
}
