//! Our hulls and their inertia, against Parry's.

use rapier3d::prelude::{SharedShape, Vector};
use sarsen::ground::{hull, mass_of};

/// Of every built-in model, stretched unevenly.
fn clouds() -> Vec<(String, Vec<Vector>)> {
    let files =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")).unwrap().map(|file| file.unwrap().path());
    let cloud = |path: std::path::PathBuf| {
        let corners = sarsen::store::load_model(&path).unwrap().triangles().into_flattened();
        (path.display().to_string(), corners.iter().map(|p| Vector::new(p.x * 1.3, p.y, p.z * 0.7)).collect())
    };
    files.filter(|path| path.extension().is_some_and(|own| own == "glb")).map(cloud).collect()
}

#[test]
fn every_models_hull_holds_it_and_has_parrys_volume_and_inertia() {
    for (name, points) in clouds() {
        let (ours, parrys) = (hull(&points).expect(&name), SharedShape::convex_hull(&points).expect(&name));
        let (solid, size) = (ours.as_convex_polyhedron().unwrap(), ours.compute_local_aabb().extents().length());
        for face in solid.faces() {
            let corner = solid.points()[solid.vertices_adj_to_face()[face.first_vertex_or_edge as usize] as usize];
            // Parry joins faces that are within 1.5 degrees of each other.
            assert!(points.iter().all(|point| (point - corner).dot(face.normal) < 0.02 * size), "{name}");
        }
        let volumes = [&ours, &parrys].map(|shape| shape.mass_properties(1.0).mass());
        // So it changes the volume of something thin by more than a share of that.
        assert!((volumes[0] - volumes[1]).abs() < 0.01 * volumes[1].max((size / 2.0).powi(3)), "{name}: {volumes:?}");
        let [got, wanted] =
            [mass_of(&ours, volumes[0]), ours.mass_properties(1.0)].map(|of| of.reconstruct_inertia_matrix());
        let trace = wanted.x_axis.x + wanted.y_axis.y + wanted.z_axis.z;
        assert!(got.abs_diff_eq(wanted, 0.001 * trace), "{name}: {got} {wanted}");
    }
}

#[test]
fn a_lattice_has_eight_corners_a_plane_no_hull_and_a_fine_ball_a_close_one() {
    let step = |index: i32| (index % 7 - 3) as f32 * 0.37;
    let lattice: Vec<_> = (0..343).map(|index| Vector::new(step(index), step(index / 7), step(index / 49))).collect();
    let turn = rapier3d::prelude::Rotation::from_rotation_y(0.4);
    let cube = hull(&lattice.iter().map(|&point| turn * point).collect::<Vec<_>>()).unwrap();
    let cube = cube.as_convex_polyhedron().unwrap();
    assert_eq!((cube.points().len(), cube.faces().len()), (8, 6));
    assert!([&lattice[..49], &lattice[..7], &[Vector::ZERO], &[]].iter().all(|flat| hull(flat).is_none()));

    let mut dice = fastrand::Rng::with_seed(1);
    let ball: Vec<_> = (0..5000).map(|_| (Vector::from([(); 3].map(|()| dice.f32())) - 0.5).normalize()).collect();
    let volume = hull(&ball).unwrap().mass_properties(1.0).mass();
    assert!((4.0..4.19).contains(&volume), "{volume}");
}
