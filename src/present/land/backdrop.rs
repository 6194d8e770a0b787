//! What lies beyond the islets: the open sea, a skyline, clouds, the sky, and gulls.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::shore::{OPEN_SEA_DROP, SHALLOWS, water_vertex};
use super::{Site, islets};
use crate::math::{self, Mat4, UP, Vec3, flat};
use crate::model::{Builder, Colour, Mesh, Vertex};
use crate::present::dice::Dice;
use crate::present::kit;
use crate::scene::{Cluster, Finish, Item, View};

/// Metres from the eye to the edge of the sea and to the sky.
const HORIZON: f32 = 4000.0;
const HILLS: usize = 26;
const GULLS: i32 = 5;

pub(super) struct Backdrop {
    pub skyline: Cluster,
    sea: Arc<Mesh>,
    sky: Arc<Mesh>,
}

impl Backdrop {
    pub fn new(site: &Site) -> Self {
        Self { skyline: Cluster::new(skyline(site)), sea: sea(), sky: sky(site) }
    }

    pub fn draw(&self, site: &Site, view: &View, time: f32, out: &mut Vec<Item>) {
        let under_eye = flat(view.eye) + UP * (site.sea - OPEN_SEA_DROP);
        out.push(Item::new(&self.sea, Mat4::new_translation(&under_eye), Finish::Water));
        if view.axes()[2].y.asin() + view.fov_y / 2.0 > 0.0 {
            out.push(Item::new(&self.sky, Mat4::new_translation(&view.eye), Finish::Sky));
        }
        let bounds = site.ground.bounds();
        for gull in 0..GULLS {
            let mut dice = Dice::at([gull, 0, 0]);
            // Low over the water off the course's sides, where they never cross the play.
            let side = if gull % 2 == 0 { bounds.min.x - 9.0 } else { bounds.max.x + 9.0 };
            let hub = Vec3::new(side, site.sea + dice.between(4.0, 7.0), dice.between(bounds.min.z, bounds.max.z));
            let angle = dice.heading() + time * dice.between(0.3, 0.45);
            let flap = Vec3::new(1.0, 0.7 + 0.6 * (time * 6.0 + gull as f32).sin(), 1.0);
            let place = kit::placed(hub + math::toward(angle) * dice.between(4.0, 7.0), angle + TAU / 4.0, 0.8);
            out.push(kit::sign(
                kit::mesh("gull"),
                place * kit::rolled(-0.3).prepend_nonuniform_scaling(&flap),
                Colour::WHITE,
            ));
        }
    }
}

/// Rings that widen outward, since one huge triangle would lose the precision that waves need.
fn sea() -> Arc<Mesh> {
    let rings = [HORIZON, 600.0, 100.0, 0.0].map(|radius| (radius, 0.0));
    let mut sea = Builder::default();
    sea.lathe(&rings, 8, |_, _| Colour::WHITE);
    sea.vertices.iter_mut().for_each(|vertex| *vertex = water_vertex(vertex.at.into(), SHALLOWS));
    sea.share()
}

fn sky(site: &Site) -> Arc<Mesh> {
    let (light, zenith) = (&site.palette.light, site.palette.zenith);
    let rings = [(0.0, 1.0), (0.7, 0.7), (0.94, 0.35), (0.99, 0.16), (1.0, 0.05), (1.0, 0.0), (1.0, -0.2)];
    let mut dome = Builder::default();
    dome.lathe(&rings.map(|(radius, y)| (radius * HORIZON, y * HORIZON)), 16, |_, _| Colour::WHITE);
    for Vertex { at, colour, .. } in &mut dome.vertices {
        let way = Vec3::from(*at).normalize();
        let glare = way.dot(&light.to_sun).max(0.0).powi(3) * 0.5;
        *colour = light.haze.mix(zenith, (way.y.max(0.0) * 2.0).powf(0.7).min(1.0) * (1.0 - glare));
    }
    dome.share()
}

fn skyline(site: &Site) -> Vec<Item> {
    let (bounds, palette) = (site.ground.bounds(), &site.palette);
    let (centre, clear) = (flat(bounds.centre()) + UP * site.sea, bounds.size().xz().norm() / 2.0 + islets::RANGE);
    let mut dice = Dice::at([site.level.theme as i32, 0, 0]);
    let profile = [(1.12, -0.02), (0.97, 0.07), (0.78, 0.45), (0.42, 0.85), (0.0, 1.0)];
    let facet =
        |band: usize, side: usize| palette.hills.scaled(0.94 + Dice::at([band as i32, side as i32, 0]).spread(0.06));
    let shore = if site.is_aloft() { palette.light.shallow_water } else { palette.sand };
    let hill =
        Builder::default().lathe(&profile, 9, |band, side| if band == 0 { shore } else { facet(band, side) }).share();
    let mut items = Vec::new();
    for i in 0..HILLS {
        let spot = |dice: &mut Dice, near: f32, far: f32| {
            centre
                + math::toward(TAU * (i as f32 + dice.spread(0.5)) / HILLS as f32) * (clear + dice.between(near, far))
        };
        let (width, cover) = (dice.between(22.0, 42.0), Colour::WHITE.scaled(dice.between(0.85, 1.0)));
        let size = Vec3::new(width, width * dice.between(0.2, 0.38), width * 0.7);
        let place = kit::placed(spot(&mut dice, 50.0, 120.0), dice.heading(), 1.0).prepend_nonuniform_scaling(&size);
        items.extend(dice.chance(0.7).then(|| Item::new(&hill, place, Finish::Distant).tinted(cover)));
        if i % 3 == 0 {
            let peak = kit::mesh(palette.skyline);
            let scale = dice.between(26.0, 48.0) / peak.bounds.max.y;
            items.push(Item::new(
                peak,
                kit::placed(spot(&mut dice, 130.0, 200.0), dice.heading(), scale),
                Finish::Distant,
            ));
        }
        if i % 4 == 0 && !site.is_aloft() {
            let place = kit::placed(spot(&mut dice, 2.0, 14.0) - UP * 0.3, dice.heading(), 1.4);
            items.push(Item::new(kit::mesh("boat"), place, Finish::Distant));
        }
        let cloud = spot(&mut dice, 90.0, 260.0) + UP * dice.between(22.0, 70.0);
        let place = kit::placed(cloud, math::heading(cloud - centre), dice.between(2.0, 4.5));
        items.extend(dice.chance(0.7).then(|| Item::new(kit::mesh("cloud"), place, Finish::Sky)));
    }
    items
}
