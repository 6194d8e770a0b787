//! Primitives and the built-in models.

use sarsen::math::{Mat4, Vec3};
use sarsen::model::{self, Builder, Colour, Model};

use super::volume;

#[test]
fn a_bevel_trims_a_box_and_keeps_its_size() {
    let size = Vec3::new(3.0, 2.0, 1.0);
    let [plain, bevelled] =
        [0.0, 0.1].map(|bevel| Builder::default().cuboid(Vec3::zeros(), size, bevel, Colour::WHITE).finish());
    assert!((volume(plain.triangles()) - 6.0).abs() < 1e-4);
    assert!((5.8..5.95).contains(&volume(bevelled.triangles())));
    assert!((bevelled.bounds.size() - size).norm() < 1e-5);
}

#[test]
fn a_mirrored_copy_is_right_side_out() {
    let ball = Builder::default().ball(1.0, 24, |_, _| Colour::WHITE).finish();
    let mirror = Mat4::new_nonuniform_scaling(&Vec3::new(-2.0, 1.0, 1.0));
    let copy = Builder::default().append(&ball, &mirror, Colour::WHITE).finish();
    assert!((8.0..8.4).contains(&volume(copy.triangles())));
    assert!(copy.vertices.iter().all(|v| Vec3::from(v.normal.map(f32::from)).dot(&Vec3::from(v.at)) > 0.0));
}

#[test]
fn every_built_in_model_loads_alone_and_is_light() {
    assert!(model::built_in_names().any(|name| name == "person"));
    for name in model::built_in_names() {
        let model =
            Model::from_gltf(model::built_in(name).unwrap(), &mut |path| panic!("{name} reads {path}")).unwrap();
        // A person wears one hat at a time.
        let hats = model.parts().iter().filter(|part| part.name.starts_with("hat-"));
        let hats = hats.fold(std::collections::BTreeMap::new(), |mut hats, part| {
            *hats.entry(&part.name).or_insert(0) += part.mesh.triangles().count();
            hats
        });
        let spare = hats.values().sum::<usize>() - hats.values().max().unwrap_or(&0);
        assert!((1..1000).contains(&(model.triangles().len() - spare)), "{name}");
    }
    assert!(model::built_in("no such thing").is_none());
}
