//! Islets in the sea round the course. They carry the theme's trees and buildings, where nobody can walk into them.

use std::f32::consts::TAU;

use super::{Site, shore, tops};
use crate::ground::{CHUNK, Cell, cell_of};
use crate::level::{Level, Material};
use crate::math::{self, Bounds, Mat4, UP, Vec3};
use crate::model::{Builder, Colour};
use crate::present::dice::Dice;
use crate::present::kit;
use crate::scene::{Finish, Item};

/// Metres from the course's bounds within which there are islets.
pub(super) const RANGE: f32 = 40.0;
/// Metres of open water between an islet and the course, so that it never looks like part of it.
const MOAT: f32 = 2.5;
const TRIES: usize = 10;

/// Everywhere that a prop can be.
pub(super) fn busy_places(level: &Level) -> Vec<Bounds> {
    let reach = |prop: &crate::level::Prop| {
        let path = prop.moves.iter().flat_map(|moves| moves.path.iter().copied());
        let landing = prop.launches.as_ref().and_then(|launches| launches.to);
        let swing = prop.swings.as_ref().map_or(0.0, |swings| swings.rope);
        Bounds::around(path.chain(landing).chain([prop.at])).grown(level.prop_unplaced(prop).radius() + swing)
    };
    level.props.iter().map(reach).collect()
}

pub(super) fn in_chunk(site: &Site, chunk: Cell, busy: &[Bounds]) -> Vec<Item> {
    let mut dice = Dice::at([chunk[0], site.level.theme as i32, chunk[1]]);
    let corner = Vec3::new(chunk[0] as f32, 0.0, chunk[1] as f32) * CHUNK as f32 + UP * site.sea;
    let remote = math::smoothstep(8.0, RANGE, distance_to(&site.ground.bounds(), corner + Vec3::new(8.0, 0.0, 8.0)));
    let (mut made, mut items) = (Vec::<(Vec3, f32)>::new(), Vec::new());
    let wanted = if dice.chance(if site.is_aloft() { 0.88 } else { remote * 0.75 }) {
        0
    } else {
        1 + usize::from(dice.chance(0.6 - remote * 2.0))
    };
    for attempt in 0..TRIES {
        // Large ones are tried first, and small ones fill the gaps. Each keeps within its own chunk.
        let radius = math::lerp(6.2, 1.2, attempt as f32 / TRIES as f32) * dice.between(0.75, 1.0);
        let mut inside = || dice.between(radius, CHUNK as f32 - radius);
        let centre = corner + Vec3::new(inside(), 0.0, inside());
        let is_apart = made.iter().all(|(other, size)| (other - centre).norm() > (radius + size) * 0.9);
        if made.len() < wanted && is_apart && is_open_sea(site, centre, radius + MOAT, busy) {
            made.push((centre, radius));
            items.extend(islet(site, centre, radius, &mut dice));
        }
    }
    items
}

fn distance_to(bounds: &Bounds, point: Vec3) -> f32 {
    (point.sup(&bounds.min).inf(&bounds.max) - point).xz().norm()
}

fn is_open_sea(site: &Site, centre: Vec3, radius: f32, busy: &[Bounds]) -> bool {
    let ([x, z], reach) = (cell_of(centre), radius.ceil() as i32);
    let square = (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dz| (dx, dz)));
    let mut disc = square.filter(|(dx, dz)| dx * dx + dz * dz <= reach * reach);
    (distance_to(&site.ground.bounds(), centre) > radius
        || disc.all(|(dx, dz)| site.ground.column([x + dx, z + dz]).is_empty()))
        && busy.iter().all(|bounds| distance_to(bounds, centre) > radius)
}

fn islet(site: &Site, centre: Vec3, radius: f32, dice: &mut Dice) -> [Item; 2] {
    let (mut land, mut water) = (Builder::default(), Builder::default());
    let sides = 6 + radius as usize;
    let rays: Vec<_> = (0..sides)
        .map(|i| math::toward(TAU * (i as f32 + dice.spread(0.25)) / sides as f32) * radius * dice.between(0.85, 1.05))
        .collect();
    shore::round_outline(site, centre, &rays.iter().map(|ray| centre + ray).collect::<Vec<_>>(), &mut water);

    let palette = &site.palette;
    let (cover, [light, dark]) = (tops::colour(site, palette.cover, centre), palette.cliff);
    let is_beach = dice.chance(if palette.cover == Material::Sand { 0.6 } else { 0.25 }) && !site.is_aloft();
    let height = if is_beach { 0.9 } else { dice.between(1.6, 3.4) };
    // Each ring is a share of the radius, a height, and the colour of the band under it.
    let rings = if is_beach {
        let green = tops::colour(site, Material::Grass, centre);
        let wet = palette.sand.scaled(0.9);
        [(1.04, -0.1, wet), (0.95, 0.15, wet), (0.76, 0.55, palette.sand), (0.74, 0.75, green), (0.66, height, green)]
    } else {
        let (foot, waist) = (dark.times(tops::CORNER_SHADE), height * 0.45);
        [
            (1.0, -0.2, foot),
            (0.9, waist, dark),
            (0.87, height - 0.5, light),
            (0.92, height - 0.2, cover.scaled(0.9)),
            (0.84, height, cover),
        ]
    };
    let point = |(share, y, _): (f32, f32, Colour), side: usize| centre + rays[side % sides] * share + UP * y;
    for side in 0..sides {
        for pair in rings.windows(2) {
            let corners =
                [point(pair[0], side), point(pair[0], side + 1), point(pair[1], side + 1), point(pair[1], side)];
            land.face(corners, pair[1].2.scaled(1.0 + dice.spread(0.025)));
        }
        land.face([point(rings[4], side), point(rings[4], side + 1), centre + UP * (height + 0.12)], rings[4].2);
    }
    let garnish = plant(site, centre + UP * height, radius * rings[4].0 * 0.85, dice, &mut land);
    [(land.garnished(garnish), Finish::Scenery), (water.share(), Finish::Water)]
        .map(|(mesh, finish)| Item::new(&mesh, Mat4::identity(), finish))
}

/// Fills a level circle with a landmark, trees and clutter, as far as they fit. The first goes in `out`, and the rest
/// are returned as garnish.
fn plant(site: &Site, centre: Vec3, radius: f32, dice: &mut Dice, out: &mut Builder) -> Builder {
    let palette = &site.palette;
    let (mut taken, mut garnish) = (Vec::<(Vec3, f32)>::new(), Builder::default());
    if radius > 2.6 && dice.chance(0.55) {
        let mesh = kit::mesh(dice.pick(palette.landmarks));
        let half = mesh.bounds.size().xz().norm() / 2.0;
        let (scale, at) =
            ((radius * 0.95 / half).min(1.0), centre + math::toward(dice.heading()) * (radius - half).max(0.0) / 2.0);
        out.append(mesh, &kit::placed(at, dice.spread(1.0), scale), Colour::WHITE);
        taken.push((at, half * scale * 0.85));
    }
    for (names, room, most) in
        [(palette.trees, 1.05, (radius * 0.7 + 0.3) as usize), (palette.clutter, 0.55, (radius * 0.5) as usize + 1)]
    {
        let full = taken.len() + most;
        for _ in 0..TRIES {
            let at = centre + math::toward(dice.heading()) * (radius - 0.4).max(0.0) * dice.between(0.0, 1.0).sqrt();
            if taken.len() < full && taken.iter().all(|(other, size)| (other - at).norm() > size + room) {
                let place = kit::placed(at, dice.heading(), dice.between(0.75, 1.1));
                let layer = if taken.is_empty() { &mut *out } else { &mut garnish };
                layer.append(kit::mesh(dice.pick(names)), &place, palette.boulder());
                taken.push((at, room));
            }
        }
    }
    garnish
}
