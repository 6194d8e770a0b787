//! Tests of `model`.

mod gltf;
mod meshopt;
mod shapes;
mod write;

use sarsen::math::Vec3;

/// Positive if the triangles enclose a space and face outward.
fn volume(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> f32 {
    triangles.into_iter().map(|[a, b, c]| a.dot(&b.cross(&c)) / 6.0).sum()
}
