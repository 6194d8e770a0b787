//! What the camera can run into: the ground and the still, solid props, as convex volumes.
//!
//! A sphere is swept as a point against volumes that are grown by its radius. That squares off their corners, which
//! only keeps the eye a little farther from them, and takes a small part of the time of an exact shape cast.

use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use rapier3d::prelude::Ray;

use super::faces::{self, Patch};
use super::{CHUNK, Ground, Span};
use crate::camera::{self, Hit};
use crate::level::{Form, Level, Solid};
use crate::math::{Bounds, UP, Vec3};

/// Half the thickness given to a triangle of a mesh.
const SKIN: f32 = 0.01;

#[derive(Default)]
pub struct Obstacles {
    volumes: Vec<Volume>,
    tree: Bvh,
}

/// All that is behind each of its planes: an outward normal and its distance from the origin.
struct Volume {
    planes: Vec<(Vec3, f32)>,
    bounds: Bounds,
}

impl Obstacles {
    pub fn new(ground: &Ground, level: &Level) -> Self {
        let bare = |cell| ground.column(cell).iter().map(|span| span.bare()).collect();
        let slabs = ground.chunks().flat_map(|chunk| faces::patches(chunk, [CHUNK; 2], bare));
        let mut volumes: Vec<_> = slabs.map(|(patch, span)| Volume::slab(patch, &span)).collect();
        for prop in level.props.iter().filter(|prop| prop.is_solid() && !prop.is_live()) {
            volumes.extend(Volume::prop(&level.prop_solid(prop)));
        }
        let boxes: Vec<_> =
            volumes.iter().map(|Volume { bounds, .. }| Aabb::new(bounds.min.into(), bounds.max.into())).collect();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), volumes }
    }
}

impl Volume {
    /// The least volume that holds `points` and has faces square to each of `axes`, on both sides.
    fn around(points: &[Vec3], axes: impl IntoIterator<Item = Vec3>) -> Self {
        let plane = |normal: Vec3| (normal, points.iter().map(|point| point.dot(&normal)).fold(f32::MIN, f32::max));
        let planes = axes.into_iter().flat_map(|axis| [axis, -axis]).map(plane).collect();
        Self { planes, bounds: Bounds::around(points.iter().copied()) }
    }

    fn slab(patch: Patch, span: &Span) -> Self {
        let corners = [faces::corners(patch, |_, _| span.bottom), faces::corners(patch, |x, z| span.top(x, z))];
        let slope = Some(span.normal()).filter(|&normal| normal != UP);
        Self::around(corners.as_flattened(), [Vec3::x(), UP, Vec3::z()].into_iter().chain(slope))
    }

    fn prop(solid: &Solid) -> Vec<Self> {
        let (place, half) = (solid.start, solid.size / 2.0);
        if solid.form == Form::Mesh {
            let triangles = solid.triangles().into_iter().map(|corners| corners.map(|p| place.world_from_local(p)));
            return triangles.filter_map(Self::triangle).collect();
        }
        let signs = (0..8).map(|bits| Vec3::from_fn(|axis, _| if bits >> axis & 1 == 1 { 1.0 } else { -1.0 }));
        let signs = signs.filter(|sign| solid.form != Form::Wedge || sign.y < 0.0 || sign.z < 0.0);
        let corners: Vec<_> = signs.map(|sign| place.world_from_local(half.component_mul(&sign))).collect();
        let slope = (solid.form == Form::Wedge).then(|| Vec3::new(0.0, half.z, half.y).normalize());
        vec![Self::around(
            &corners,
            [Vec3::x(), UP, Vec3::z()].into_iter().chain(slope).map(|axis| place.rotation * axis),
        )]
    }

    fn triangle([a, b, c]: [Vec3; 3]) -> Option<Self> {
        let normal = (b - a).cross(&(c - a)).try_normalize(1e-6)?;
        let corners = [SKIN, -SKIN].map(|skin| [a, b, c].map(|corner| corner + normal * skin));
        let edges = [b - a, c - b, a - c].map(|edge| edge.cross(&normal).normalize());
        Some(Self::around(corners.as_flattened(), [normal, Vec3::x(), UP, Vec3::z()].into_iter().chain(edges)))
    }

    fn sweep(&self, from: Vec3, way: Vec3, radius: f32) -> Option<Hit> {
        let (mut entry, mut exit) = (Hit { share: f32::MIN, normal: UP }, 1.0_f32);
        let mut nearest = (f32::MIN, UP);
        for &(normal, distance) in &self.planes {
            let (gap, closing) = (from.dot(&normal) - distance - radius, -way.dot(&normal));
            if gap > 0.0 && closing < gap {
                return None;
            } else if closing > 0.0 && gap / closing > entry.share {
                entry = Hit { share: gap / closing, normal };
            } else if closing < 0.0 {
                exit = exit.min(gap / closing);
            }
            if gap > nearest.0 {
                nearest = (gap, normal);
            }
        }
        match nearest {
            // It starts in touch, and is stopped only if it heads farther in.
            (..=0.0, normal) => (way.dot(&normal) < 0.0).then_some(Hit { share: 0.0, normal }),
            _ => (entry.share <= exit).then_some(entry),
        }
    }
}

impl camera::Obstacles for Ground {
    fn sweep(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Hit> {
        let (Obstacles { volumes, tree }, way) = (&self.obstacles, to - from);
        let ray = Ray::new(from.into(), way.into());
        // A turned box that is grown by the radius reaches up to √3 times that along an axis of the world.
        let crosses = |node: &BvhNode| {
            let grown = node.aabb().loosened(radius * 1.75);
            grown.clip_line_parameters(ray.origin, ray.dir).is_some_and(|(entry, exit)| entry <= 1.0 && exit >= 0.0)
        };
        let hits = tree.leaves(crosses).filter_map(|index| volumes[index as usize].sweep(from, way, radius));
        hits.min_by(|a, b| a.share.total_cmp(&b.share))
    }

    fn bounds(&self) -> Bounds {
        let tree = &self.obstacles.tree;
        let root = tree.root_aabb();
        if tree.is_empty() { Bounds::EMPTY } else { Bounds { min: root.mins.into(), max: root.maxs.into() } }
    }
}
