//! Writing a model, and reading it back.

use std::sync::Arc;

use image::{Rgba, RgbaImage};
use sarsen::math::Vec3;
use sarsen::model::{self, Builder, Colour, Mesh, Model, Part, Texture, Wrap};

fn cube(name: &str, side: f32) -> Part {
    let mesh = Builder::default().cuboid(Vec3::zeros(), Vec3::repeat(side), 0.0, Colour::hex(0x3c8f07)).share();
    Part { name: name.to_owned(), pivot: Vec3::zeros(), mesh, unlit: false }
}

fn round_trip(parts: &[Part]) -> Model {
    Model::from_gltf(&model::to_glb(parts).unwrap(), &mut |_| None).unwrap()
}

#[test]
fn a_written_model_keeps_its_vertices_colours_and_picture() {
    let mut part = cube("", 2.0);
    let picture = Arc::new(RgbaImage::from_fn(3, 2, |x, y| Rgba([x as u8, y as u8, 9, 255 * y as u8])));
    let texture = Some(Texture { picture: picture.clone(), wrap: [Wrap::Mirror, Wrap::Clamp] });
    (part.mesh, part.unlit) = (Arc::new(Mesh { texture, ..Mesh::clone(&part.mesh) }), true);
    let model = round_trip(std::slice::from_ref(&part));
    let read = &model.parts()[0];
    assert_eq!((&read.mesh.vertices, &read.mesh.indices, read.unlit), (&part.mesh.vertices, &part.mesh.indices, true));
    let texture = read.mesh.texture.as_ref().unwrap();
    assert_eq!((&texture.picture, texture.wrap), (&picture, [Wrap::Mirror, Wrap::Clamp]));
}

#[test]
fn a_collider_is_not_drawn_and_is_all_that_is_solid() {
    let model = round_trip(&[cube("", 1.0), cube(model::COLLIDER, 2.0)]);
    assert_eq!((model.parts().len(), model.bounds().size()), (1, Vec3::repeat(2.0)));
    assert!((super::volume(model.triangles()) - 8.0).abs() < 1e-4);
}

#[test]
fn only_an_open_mesh_is_drawn_from_both_sides() {
    for (missing, is_two_sided) in [(0, false), (3, true)] {
        let mut part = cube("", 2.0);
        let mesh = Arc::make_mut(&mut part.mesh);
        mesh.two_sided = true;
        mesh.indices.drain(..missing);
        assert_eq!(round_trip(&[part]).parts()[0].mesh.two_sided, is_two_sided);
    }
}
