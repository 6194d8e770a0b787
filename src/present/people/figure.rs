//! Poses a jointed model.

use super::Posture;
use crate::math::{Mat4, UP, Vec3};
use crate::model::Colour;
use crate::present::kit::{self, Prefab, pitched, placed, rolled};
use crate::scene::{Finish, Item};

#[derive(Clone, Copy)]
pub struct Figure {
    pub model: &'static Prefab,
    pub hat: usize,
    pub tint: Colour,
    pub finish: Finish,
    /// From the model's space to the world, before it is posed.
    pub stance: Mat4,
    /// Multiplies the size of the arms.
    pub brawn: f32,
}

impl Figure {
    /// Returns the transform of the torso, for what is worn on it.
    pub fn draw(&self, posture: &Posture, out: &mut Vec<Item>) -> Mat4 {
        let girth = 1.0 + posture.squash / 2.0;
        let torso = self.stance
            * placed(Vec3::new(0.0, posture.lift, posture.shift), posture.spin, 1.0)
            * pitched(posture.lean)
            * rolled(posture.sway)
            * kit::stretched(Vec3::zeros(), Vec3::new(girth, 1.0 - posture.squash, girth));
        let head = placed(Vec3::zeros(), posture.glance, 1.0) * pitched(posture.nod);
        let arm = |side: usize, outward: f32| {
            pitched(-posture.arms[side]) * rolled(posture.spread[side] * outward) * Mat4::new_scaling(self.brawn)
        };
        for joint in &self.model.joints {
            let turn = match joint.name.as_str() {
                "head" => head,
                "arm-left" => arm(0, 1.0),
                "arm-right" | "staff" => arm(1, -1.0),
                "leg-left" => pitched(-posture.legs[0]),
                "leg-right" => pitched(-posture.legs[1]),
                name => match name.strip_prefix("hat-") {
                    Some(number) if number.parse() != Ok(self.hat) => continue,
                    Some(_) => head.append_translation(&(UP * posture.hat)),
                    None => Mat4::identity(),
                },
            };
            // A little glow keeps people the brightest things in the picture, even in shadow.
            out.push(Item::new(&joint.mesh, torso * joint.turned(turn), self.finish).tinted(self.tint).glowing(0.4));
        }
        torso
    }
}
