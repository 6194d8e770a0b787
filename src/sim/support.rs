//! What there is to stand on.

use rapier3d::prelude::{Aabb, QueryFilter, Ray, RigidBodyHandle, Vector};

use super::physics::{Body, Physics};
use super::stage::Stage;
use crate::level::Material;
use crate::math::{self, UP, Vec3};

#[derive(Clone, Copy)]
pub struct Support {
    pub height: f32,
    pub normal: Vec3,
    pub material: Material,
    /// `None` for the ground.
    pub body: Option<RigidBodyHandle>,
    pub machine: Option<usize>,
}

/// The highest surface under `point`, from `above` metres over it to `below` under it. People do not count.
pub fn under(physics: &Physics, stage: &Stage, point: Vec3, above: f32, below: f32) -> Option<Support> {
    let start = point + UP * above;
    // The grid answers in a small part of the time that a ray through the ground's mesh takes.
    let floor = stage.ground.floor(start).filter(|floor| (point.y - below..=start.y).contains(&floor.height));
    let reach = floor.map_or(above + below, |floor| start.y - floor.height + 0.01);
    let ray = Ray::new(start.into(), Vector::NEG_Y);
    // An upright ray is a box, and boxes are quicker to test than rays.
    let line = Aabb::new(ray.point_at(reach), ray.origin);
    let near = physics.intersect_aabb_conservative(line, QueryFilter::new()).map(|(_, collider)| collider);
    let things = near.filter(|collider| stage.tag(collider).material.is_some() && collider.is_enabled());
    let hits = things
        .filter_map(|thing| Some((thing, thing.shape().cast_ray_and_get_normal(thing.position(), &ray, reach, true)?)));
    let hit = hits.min_by(|a, b| a.1.time_of_impact.total_cmp(&b.1.time_of_impact));
    let thing = hit.filter(|(_, hit)| hit.time_of_impact > 0.0).map(|(collider, hit)| {
        let tag = stage.tag(collider);
        let (height, material) = (start.y - hit.time_of_impact, tag.material.unwrap_or_default());
        Support { height, normal: hit.normal.into(), material, body: collider.parent(), machine: tag.machine }
    });
    thing.or(floor.map(|floor| Support {
        height: floor.height,
        normal: floor.normal,
        material: floor.material,
        body: None,
        machine: None,
    }))
}

impl Support {
    /// How fast the surface at a point is rising. A log that only rolls does not rise.
    pub fn rise(&self, physics: &Physics, point: Vec3) -> f32 {
        let Some(body) = self.body.map(|body| &physics.bodies[body]) else { return 0.0 };
        let rolling = body.velocity_at(point) - body.velocity();
        body.velocity().y + rolling.dot(&self.normal) / self.normal.y
    }
}

/// Whether something that falls from here has nothing to land on, now or along its way.
pub fn is_doomed(physics: &Physics, stage: &Stage, at: Vec3, velocity: Vec3) -> bool {
    const SECONDS_AHEAD: [f32; 5] = [0.0, 0.15, 0.3, 0.6, 1.0];
    let ahead = SECONDS_AHEAD.map(|seconds| at + math::flat(velocity) * seconds);
    velocity.y < 0.0 && ahead.iter().all(|&point| under(physics, stage, point, 0.3, at.y - stage.abyss).is_none())
}
