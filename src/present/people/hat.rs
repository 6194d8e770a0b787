//! The hats that groups can wear. `scripts/models/hats.py` makes them, in this order.

use serde::{Deserialize, Serialize};

use crate::level::limits::GROUPS;
use crate::math::{Bounds, Vec2, Vec3};
use crate::model::Colour;
use crate::present::kit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hat {
    Cone,
    Brim,
    Horns,
    Crest,
    Flowerpot,
    Topper,
    Propeller,
    Crown,
    Trilithon,
    Antlers,
    Duck,
    Bucket,
    Crab,
    Bananas,
    Ears,
}

/// What each group wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hats(pub [Hat; GROUPS]);

impl Default for Hats {
    fn default() -> Self {
        Self([Hat::Cone, Hat::Brim, Hat::Horns, Hat::Crest])
    }
}

impl Hats {
    /// A group that had the hat takes this one's old one, since hats tell groups apart where colours cannot.
    pub fn wear(&mut self, group: usize, hat: Hat) {
        let other = self.0.iter().position(|&worn| worn == hat).unwrap_or(group);
        self.0.swap(group, other);
        self.0[group] = hat;
    }

    pub fn are_distinct(&self) -> bool {
        (1..GROUPS).all(|group| !self.0[..group].contains(&self.0[group]))
    }
}

impl Hat {
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    /// Its front, as flat triangles from the farthest to the nearest. The head is about 1 wide, with its brow at the
    /// origin, and y is up.
    pub fn portrait(self, tint: Colour) -> Vec<([Vec2; 3], Colour)> {
        const BROW: f32 = 1.36;
        const HEAD: f32 = 0.63;
        let mesh = &kit::prefab("person").joint(&format!("hat-{}", self as usize)).mesh;
        let mut faces = Vec::new();
        for (corners, indices) in mesh.triangles().zip(mesh.indices.chunks_exact(3)) {
            let normal = (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).normalize();
            let vertex = mesh.vertices[indices[0] as usize];
            let colour = if vertex.paint > 0 { vertex.colour.times(tint) } else { vertex.colour };
            let light = 0.88 + 0.16 * normal.dot(&Vec3::new(-0.5, 0.6, 0.6));
            let flat = corners.map(|corner| (corner.xy() - Vec2::y() * BROW) / HEAD);
            faces.extend((normal.z > 0.05).then(|| (Bounds::around(corners).max.z, flat, colour.scaled(light))));
        }
        faces.sort_by(|a, b| a.0.total_cmp(&b.0));
        faces.into_iter().map(|(_, corners, colour)| (corners, colour)).collect()
    }
}
