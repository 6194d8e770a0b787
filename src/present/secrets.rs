//! A secret blocker is a thicket, until someone walks into it.

use super::dice::Dice;
use super::kit;
use super::land::Site;
use crate::camera::Blocker;
use crate::math::{Bounds, Mat4, Vec3};
use crate::model::Builder;
use crate::scene::{Finish, Item};

const MOST_CLUMPS: f32 = 120.0;

/// Each thicket, with its blocker's number.
pub(super) struct Secrets(Vec<(u32, Item)>);

impl Secrets {
    pub fn new(site: &Site) -> Self {
        let secrets = (0..).zip(&site.level.camera.blocker).filter(|(_, blocker)| blocker.secret);
        Self(secrets.map(|(number, blocker)| (number, thicket(site, blocker))).collect())
    }

    pub fn draw(&self, open: u64, out: &mut Vec<Item>) {
        let closed = self.0.iter().filter(|(number, _)| open.unbounded_shr(*number) & 1 == 0);
        out.extend(closed.map(|(_, thicket)| thicket.clone()));
    }
}

fn thicket(site: &Site, blocker: &Blocker) -> Item {
    let bounds = Bounds::around([blocker.from, blocker.to].map(Vec3::from));
    let (size, leaf, mut dice) = (bounds.size(), site.palette.grass[0].scaled(0.78), Dice::near(bounds.centre()));
    let mut out = Builder::default();
    out.cuboid(bounds.centre(), size, 0.25, leaf.scaled(0.85));
    let area = size.x * size.z + 2.0 * size.y * (size.x + size.z);
    for _ in 0..(area * 0.9).min(MOST_CLUMPS) as usize {
        let mut offset = size.map(|side| dice.spread(side / 2.0 - 0.2));
        let (axis, side) = dice.pick(&[(0, -1.0), (0, 1.0), (1, 1.0), (1, 1.0), (2, -1.0), (2, 1.0)]);
        offset[axis] = side * (size[axis] / 2.0 - 0.25);
        let place = kit::placed(bounds.centre() + offset, dice.heading(), dice.between(0.5, 0.8));
        out.append(&kit::PUFF, &place, leaf.scaled(dice.between(0.9, 1.2)));
    }
    Item::new(&out.share(), Mat4::identity(), Finish::Solid)
}
