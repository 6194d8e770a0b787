//! A checkpoint is a dashed circle, with a pennant that is run up its pole once a stone has passed.

use std::f32::consts::TAU;

use crate::math::{self, UP, Vec3};
use crate::present::kit::{self, placed};
use crate::present::land::Site;
use crate::present::moment::Moment;
use crate::present::theme::{CREAM, GOLD};
use crate::scene::{Finish, Item};

pub(super) fn draw(site: &Site, now: &Moment, out: &mut Vec<Item>) {
    let subject = now.active_stone().map_or(site.level.crew.at, |stone| stone.place.at);
    let near =
        site.level.checkpoints.iter().enumerate().filter(|(_, checkpoint)| (checkpoint.at - subject).norm() < 100.0);
    for (index, checkpoint) in near {
        let is_reached = now.after.stones.iter().any(|stone| stone.checkpoint.map(usize::from) == Some(index));
        let colour = if is_reached { GOLD } else { CREAM };
        let dashes = (checkpoint.radius * 6.0).clamp(8.0, 48.0) as usize;
        let mut pole = None;
        for heading in (0..dashes).map(|i| TAU * (0.25 + i as f32 / dashes as f32)) {
            let mut at = checkpoint.at + math::toward(heading) * checkpoint.radius;
            let Some(height) = site.floor_near(at, 0.3) else { continue };
            at.y = height;
            pole.get_or_insert(at);
            let dash = placed(at, heading, 1.0).prepend_nonuniform_scaling(&Vec3::new(0.55, 0.06, 0.14));
            out.push(Item::new(&kit::CUBE, dash, Finish::Solid).tinted(colour).glowing(0.3).shadowless());
        }
        let Some(foot) = pole else { continue };
        let flag = kit::prefab("pennant");
        out.push(Item::new(&flag.joint("pole").mesh, placed(foot, 0.0, 1.0), Finish::Solid));
        let (hoist, size) = if is_reached { (1.75, 1.0) } else { (0.75, 0.65) };
        let cloth = placed(foot + UP * hoist, 0.3 * (now.time * 3.0 + index as f32).sin(), size);
        out.push(Item::new(&flag.joint("cloth").mesh, cloth, Finish::Solid).tinted(colour).glowing(0.4));
    }
}
