//! Props that carry things along: conveyors, wind, water and launch pads. Each shows which way, and how fast.

use std::f32::consts::PI;

use super::Shown;
use crate::level::Launches;
use crate::math::{self, Mat4, UP, Vec3};
use crate::model::Colour;
use crate::present::dice::Dice;
use crate::present::kit::{self, placed, sign, stretched};
use crate::present::theme::{CREAM, DANGER, GOLD, IRON, TIMBER};
use crate::scene::{Finish, Item};

const MOST_MARKS: f32 = 40.0;

pub(super) fn draw(shown: &Shown, out: &mut Vec<Item>) {
    let (prop, size) = (shown.prop, shown.look.size);
    if let Some(conveys) = &prop.conveys {
        belt(shown, conveys.speed, out);
    }
    if let Some(blows) = &prop.blows {
        fans(shown, out);
        if shown.state.on {
            // Faster than it carries a person, or it would not look like wind.
            streaks(shown, blows.speed * 2.5, [-size.y / 2.0 + 0.2, size.y / 2.0], out);
        }
    }
    if let (Some(water), Some(pool)) = (&prop.water, &shown.look.pool) {
        out.push(Item::new(pool, shown.place, Finish::Water));
        let depths = shown.place * stretched(Vec3::zeros(), size.add_scalar(-0.04));
        out.push(Item::new(&kit::CUBE, depths, Finish::Sky).tinted(shown.site.palette.light.deep_water));
        if water.current != 0.0 && shown.state.on {
            streaks(shown, water.current, [size.y / 2.0; 2], out);
        }
    }
    if let Some(launches) = prop.launches.as_ref().filter(|_| !shown.won) {
        pad(shown, launches, out);
    }
}

/// Where a mark that started `phase` of the way along is on the prop's z, and its size: 0 at the ends, 1 between.
fn travelling(shown: &Shown, speed: f32, phase: f32) -> (f32, f32) {
    let length = shown.look.size.z;
    let share = (phase + if shown.state.on { shown.time * speed / length } else { 0.0 }).rem_euclid(1.0);
    ((0.5 - share) * length, (share.min(1.0 - share) * length / 0.6).min(1.0))
}

fn belt(shown: &Shown, speed: f32, out: &mut Vec<Item>) {
    let size = shown.look.size;
    let count = (size.z / 1.3).ceil().min(MOST_MARKS);
    let colour = if shown.state.on { GOLD } else { IRON.scaled(1.6) };
    for mark in 0..count as usize {
        let (z, fullness) = travelling(shown, speed, mark as f32 / count);
        let place = placed(Vec3::new(0.0, size.y / 2.0 + 0.015, z), if speed < 0.0 { PI } else { 0.0 }, 1.0);
        let place = place.prepend_nonuniform_scaling(&Vec3::new(size.x * 0.7, 1.0, 1.4 * fullness + 0.01));
        out.push(Item::new(&kit::CHEVRON, shown.place * place, Finish::Solid).tinted(colour).glowing(0.3).shadowless());
    }
}

fn streaks(shown: &Shown, speed: f32, [low, high]: [f32; 2], out: &mut Vec<Item>) {
    let size = shown.look.size;
    for streak in 0..(size.x * size.z / 2.5).clamp(5.0, MOST_MARKS) as i32 {
        let mut dice = Dice::at([streak, shown.look.index as i32, 0]);
        let (z, fullness) = travelling(shown, speed * dice.between(0.8, 1.2), dice.between(0.0, 1.0));
        let at = Vec3::new(dice.spread(size.x * 0.47), dice.between(low, high), z);
        let shape = Vec3::new(0.05, 0.05, dice.between(0.5, 1.0)) * (fullness + 0.01);
        out.push(sign(&kit::PUFF, shown.place * stretched(at, shape), Colour::WHITE.with_opacity(0.7)).glowing(1.0));
    }
}

/// A row along the upwind end of a box of wind: where each fan stands, from the middle of the underside, and its scale.
pub(super) fn fan_spots(size: Vec3) -> impl Iterator<Item = (Vec3, f32)> {
    let count = (size.x / 2.4).ceil().min(12.0);
    let spot = move |i: usize| Vec3::new(((i as f32 + 0.5) / count - 0.5) * size.x, 0.0, size.z / 2.0);
    (0..count as usize).map(move |i| (spot(i), (size.x / count).min(size.y) / 2.2))
}

fn fans(shown: &Shown, out: &mut Vec<Item>) {
    let fan = kit::prefab("fan");
    for (i, (at, scale)) in fan_spots(shown.look.size).enumerate() {
        let place = shown.base() * placed(at, 0.0, scale);
        let (blades, angle) = (fan.joint("blades"), if shown.state.on { shown.time * 9.0 } else { 0.0 } + i as f32);
        out.push(Item::new(&fan.joint("stand").mesh, place, Finish::Scenery));
        out.push(Item::new(&blades.mesh, place * blades.turned(kit::rolled(angle)), Finish::Scenery));
    }
}

/// A bull's-eye, and dots that fly along the throw to a ring where it ends.
fn pad(shown: &Shown, launches: &Launches, out: &mut Vec<Item>) {
    const DOTS: usize = 14;
    let size = shown.look.size;
    let (radius, bright) = (size.xz().min() * 0.46, if shown.state.on { DANGER } else { IRON }.mix(TIMBER, 0.35));
    let pale = CREAM.mix(TIMBER, 0.2);
    for (ring, colour) in [bright, pale, bright, pale].into_iter().enumerate() {
        let at = UP * (size.y / 2.0 + 0.012 * (ring + 1) as f32);
        let place = shown.place * placed(at, 0.0, radius * (1.0 - ring as f32 / 4.0));
        out.push(Item::new(&kit::DISC, place, Finish::Solid).tinted(colour).shadowless());
    }
    let Some(to) = launches.to.filter(|_| shown.state.on) else { return };
    let from = shown.state.place.at + UP * size.y / 2.0;
    let apex = from.y.max(to.y) + launches.height;
    let (rise, fall) = ((apex - from.y).sqrt(), (apex - to.y).sqrt());
    for dot in 0..DOTS {
        let share = (dot as f32 + (shown.time * 1.5).fract()) / DOTS as f32;
        let mut at = math::lerp(from, to, share);
        at.y = apex - (share * (rise + fall) - rise).powi(2);
        out.push(sign(&kit::PUFF, placed(at, 0.0, 0.11), CREAM));
    }
    out.push(sign(&kit::RING, Mat4::new_translation(&(to + UP * 0.06)).prepend_scaling(radius), CREAM));
}
