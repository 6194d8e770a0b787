//! Convex hulls and their inertia, the same on every machine.
//!
//! Parry has both, but each finds eigenvectors with the platform's `acos` and `cos`, even under `enhanced-determinism`.

use std::collections::{BTreeSet, VecDeque};

use nalgebra::{Matrix3, Rotation3, UnitQuaternion, Vector3};
use rapier3d::parry::mass_properties::details::tetrahedron_unit_inertia_tensor_wrt_point as unit_inertia;
use rapier3d::prelude::{MassProperties, Matrix, SharedShape, Vector};

/// Points are put on a grid with this many steps each way, where it is exact which side of a face one is on.
const STEPS: f32 = (1 << 18) as f32;
/// In steps, how far apart two heights can be and still count as level.
const LEVEL: f64 = 8.0;
/// A finely rounded model gets a hull of about this many corners, just inside it.
const MOST_CORNERS: usize = 1024;

type Point = Vector3<i64>;
/// Indices of points, anticlockwise from outside.
type Triangle = [usize; 3];

/// `None` if the points lie in one plane.
pub fn hull(points: &[Vector]) -> Option<SharedShape> {
    let reach = points.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
    let on_grid = |point: Vector| (point / reach * STEPS).round().to_array().map(|part| part as i64);
    let mut pairs: Vec<_> = points.iter().map(|&point| (on_grid(point), point)).collect();
    pairs.sort_by_key(|pair| pair.0);
    pairs.dedup_by_key(|pair| pair.0);
    let triangles = wrap(&pairs.iter().map(|pair| Point::from(pair.0)).collect::<Vec<_>>())?;
    let used = Vec::from_iter(BTreeSet::from_iter(triangles.iter().flatten().copied()));
    let renumbered = |triangle: &Triangle| triangle.map(|old| used.partition_point(|&other| other < old) as u32);
    let indices: Vec<_> = triangles.iter().map(renumbered).collect();
    SharedShape::convex_mesh(used.iter().map(|&index| pairs[index].1).collect(), &indices)
}

/// Starts from both sides of one triangle, and raises each face to the highest point over it until none has one.
fn wrap(points: &[Point]) -> Option<Vec<Triangle>> {
    let length = |way: Point| way.cast::<f64>().norm();
    let (a, _) = highest(points, length)?;
    let (b, span) = highest(points, |point| length(point - points[a]))?;
    let (c, _) = highest(points, |point| length((point - points[a]).cross(&(points[b] - points[a]))) / span)?;
    let face = |[a, b, c]: Triangle| ([a, b, c], (points[b] - points[a]).cross(&(points[c] - points[a])));
    let (mut open, mut done) = (VecDeque::from([[a, b, c], [a, c, b]].map(face)), Vec::new());
    while open.len() + done.len() < 2 * MOST_CORNERS
        && let Some(&(triangle, normal)) = open.front()
    {
        let (base, scale) = (points[triangle[0]], length(normal).recip());
        let Some((top, _)) = highest(points, |point| (point - base).dot(&normal) as f64 * scale) else {
            done.extend(open.pop_front());
            continue;
        };
        let mut edges = BTreeSet::new();
        let mut is_hidden = |&([a, b, c], normal): &(Triangle, Point)| {
            let is_seen = (points[top] - points[a]).dot(&normal) > 0;
            edges.extend([(a, b), (b, c), (c, a)].into_iter().filter(|_| is_seen));
            !is_seen
        };
        open.retain(&mut is_hidden);
        done.retain(&mut is_hidden);
        let rim = edges.iter().filter(|&&(from, to)| !edges.contains(&(to, from)));
        open.extend(rim.map(|&(from, to)| face([from, to, top])));
    }
    Some(done.into_iter().chain(open).map(|face| face.0).collect()).filter(|faces: &Vec<_>| faces.len() > 2)
}

/// The index and the height, unless none stands clear of 0. Of several that are level it is the farthest out, which is
/// a corner: the middle of an edge would leave slivers.
fn highest(points: &[Point], height: impl Fn(Point) -> f64) -> Option<(usize, f64)> {
    let most =
        Some(points.iter().map(|&point| height(point)).fold(0.0, f64::max)).filter(|&most| most > 2.0 * LEVEL)?;
    let level = (0..points.len()).filter(|&index| height(points[index]) >= most - LEVEL);
    level.max_by_key(|&index| points[index].dot(&points[index])).map(|index| (index, most))
}

/// What a body of this shape and mass has, if it is evenly dense.
pub fn mass_of(shape: &SharedShape, mass: f32) -> MassProperties {
    // Parry's mass and centre are portable, and so is all that it gives for a box, a ball or a cylinder.
    let mut properties = match shape.as_compound().map(|compound| compound.shapes()) {
        Some([(pose, only)]) => only.mass_properties(1.0).transform_by(pose),
        _ => shape.mass_properties(1.0),
    };
    let (centre, triangles) = (properties.local_com, triangles_of(shape));
    if !triangles.is_empty() {
        let volume = |[a, b, c]: &[Vector; 3]| (a - centre).dot((b - centre).cross(c - centre)) / 6.0;
        let part = |corners @ &[a, b, c]: &[Vector; 3]| unit_inertia(centre, centre, a, b, c) * volume(corners);
        let inertia = triangles.iter().map(part).fold(Matrix::ZERO, |sum, part| sum + part);
        let mut eigen = Matrix3::from(inertia.to_cols_array_2d()).symmetric_eigen();
        eigen.eigenvectors *= eigen.eigenvectors.determinant().signum();
        let axes = UnitQuaternion::from(Rotation3::from_matrix_unchecked(eigen.eigenvectors));
        // A mesh that is inside out has all three negative.
        let moments = eigen.eigenvalues.abs().into();
        properties = MassProperties::with_principal_inertia_frame(centre, properties.mass(), moments, axes.into());
    }
    properties.set_mass(mass, true);
    properties
}

/// Of a mesh, a hull, or several hulls that are all at the origin.
fn triangles_of(shape: &SharedShape) -> Vec<[Vector; 3]> {
    if let Some(compound) = shape.as_compound() {
        compound.shapes().iter().flat_map(|(_, part)| triangles_of(part)).collect()
    } else if let Some(hull) = shape.as_convex_polyhedron() {
        let (corners, indices) = hull.to_trimesh();
        indices.iter().map(|triangle| triangle.map(|index| corners[index as usize])).collect()
    } else {
        shape.as_trimesh().into_iter().flat_map(|mesh| mesh.triangles()).map(|one| [one.a, one.b, one.c]).collect()
    }
}
