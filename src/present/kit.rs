//! The built-in models and a few plain shapes, made once, and short ways to place them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::math::{Mat4, UP, Vec3};
use crate::model::{self, Builder, Colour, Mesh, Model, Vertex};
use crate::scene::{Finish, Item};

/// A model with one mesh for each node.
pub(super) struct Prefab {
    pub whole: Arc<Mesh>,
    pub joints: Vec<Joint>,
}

pub(super) struct Joint {
    pub name: String,
    pub pivot: Vec3,
    pub mesh: Arc<Mesh>,
}

impl Joint {
    /// Applies `turn` about the pivot.
    pub fn turned(&self, turn: Mat4) -> Mat4 {
        turn.prepend_translation(&-self.pivot).append_translation(&self.pivot)
    }
}

impl Prefab {
    pub fn joint(&self, name: &str) -> &Joint {
        self.joints.iter().find(|joint| joint.name == name).expect("scripts/models names every joint that is used")
    }
}

static PREFABS: LazyLock<BTreeMap<&str, Prefab>> = LazyLock::new(|| {
    let merged = |parts: &[model::Part]| {
        let mut all = Builder::default();
        for part in parts {
            all.append(&part.mesh, &Mat4::identity(), Colour::WHITE);
        }
        all.share()
    };
    let load = |name| {
        let model = Model::from_gltf(model::built_in(name)?, &mut |_| None).ok()?;
        let nodes = model.parts().chunk_by(|a, b| a.name == b.name && a.pivot == b.pivot);
        let joints =
            nodes.map(|parts| Joint { name: parts[0].name.clone(), pivot: parts[0].pivot, mesh: merged(parts) });
        Some((name, Prefab { whole: merged(model.parts()), joints: joints.collect() }))
    };
    model::built_in_names().filter_map(load).collect()
});

pub(super) fn prefab(name: &str) -> &'static Prefab {
    &PREFABS[name]
}

pub(super) fn mesh(name: &str) -> &'static Arc<Mesh> {
    &prefab(name).whole
}

type Shape = LazyLock<Arc<Mesh>>;

/// Of radius 1.
pub(super) static BALL: Shape = Shape::new(|| rounded(14));
/// A rougher ball, for what is small or many.
pub(super) static PUFF: Shape = Shape::new(|| rounded(8));
/// Of side 1.
pub(super) static CUBE: Shape =
    Shape::new(|| Builder::default().cuboid(Vec3::zeros(), Vec3::repeat(1.0), 0.0, Colour::WHITE).share());
/// Flat and of radius 1, as is [`RING`].
pub(super) static DISC: Shape = Shape::new(|| ring(0.0, 14));
pub(super) static RING: Shape = Shape::new(|| ring(0.88, 32));
/// A flat V, a metre wide, that points to -z.
pub(super) static CHEVRON: Shape = Shape::new(|| {
    let mut shape = Builder::default();
    for side in [-0.5, 0.5] {
        let corners = [(0.0, -0.3), (side, 0.08), (side, 0.3), (0.0, -0.08)];
        shape.face_away(-UP, corners.map(|(x, z)| Vec3::new(x, 0.0, z)), Colour::WHITE);
    }
    shape.share()
});
static ROD: Shape = Shape::new(|| Builder::default().beam(Vec3::zeros(), Vec3::z(), 1.0, Colour::WHITE).share());

fn rounded(sides: usize) -> Arc<Mesh> {
    let mut ball = Builder::default();
    ball.ball(1.0, sides, |_, _| Colour::WHITE);
    ball.vertices
        .iter_mut()
        .for_each(|vertex| *vertex = Vertex::new(vertex.at.into(), vertex.at.into(), vertex.colour));
    ball.share()
}

fn ring(inner: f32, sides: usize) -> Arc<Mesh> {
    Builder::default().lathe(&[(1.0, 0.0), (inner, 0.0)], sides, |_, _| Colour::WHITE).share()
}

pub(super) fn rod(from: Vec3, to: Vec3, width: f32, colour: Colour) -> Item {
    let along = to - from;
    let across = UP.cross(&along).try_normalize(1e-5).unwrap_or(Vec3::x());
    let over = along.cross(&across).try_normalize(0.0).unwrap_or(UP);
    Item::new(&ROD, basis([across * width, over * width, along], from), Finish::Distant).tinted(colour)
}

/// A sign: bright in any light, with no shadow, and never the cause of a silhouette.
pub(super) fn sign(mesh: &Arc<Mesh>, transform: Mat4, colour: Colour) -> Item {
    let finish = if colour.0[3] < u8::MAX { Finish::Glass } else { Finish::Distant };
    Item::new(mesh, transform, finish).tinted(colour).glowing(0.8)
}

pub(super) fn basis([x, y, z]: [Vec3; 3], origin: Vec3) -> Mat4 {
    Mat4::from_columns(&[x.push(0.0), y.push(0.0), z.push(0.0), origin.push(1.0)])
}

pub(super) fn placed(at: Vec3, heading: f32, scale: f32) -> Mat4 {
    let (sin, cos) = heading.sin_cos();
    basis([Vec3::new(cos, 0.0, -sin) * scale, UP * scale, Vec3::new(sin, 0.0, cos) * scale], at)
}

pub(super) fn stretched(at: Vec3, size: Vec3) -> Mat4 {
    Mat4::new_nonuniform_scaling(&size).append_translation(&at)
}

/// A positive angle tips the top toward +z.
pub(super) fn pitched(angle: f32) -> Mat4 {
    let (sin, cos) = angle.sin_cos();
    basis([Vec3::x(), Vec3::new(0.0, cos, sin), Vec3::new(0.0, -sin, cos)], Vec3::zeros())
}

/// A positive angle tips the top toward -x.
pub(super) fn rolled(angle: f32) -> Mat4 {
    let (sin, cos) = angle.sin_cos();
    basis([Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::z()], Vec3::zeros())
}
