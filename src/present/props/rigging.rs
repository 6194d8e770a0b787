//! What machines hang from and run on: ropes, pulleys, gantries, axles and tracks.

use super::Shown;
use super::currents::fan_spots;
use crate::level::{Prop, Solid};
use crate::math::{self, Mat4, UP, Vec3};
use crate::model::Builder;
use crate::present::kit;
use crate::present::land::Site;
use crate::present::theme::{GOLD, IRON, ROPE, TIMBER};
use crate::scene::{Finish, Item};

/// Metres from a pan's top to the knot where its four ropes meet, which is over people's heads.
const BRIDLE: f32 = 3.2;
const ROPE_WIDTH: f32 = 0.08;

/// Where the rope of a pan, whose centre starts at `start`, goes over its pulley.
fn pulley(prop: &Prop, start: Vec3, size: Vec3) -> Option<Vec3> {
    Some(start + UP * (size.y / 2.0 + prop.hangs.as_ref()?.up + BRIDLE + 0.6))
}

/// The parts that stand still.
pub(super) fn frame(site: &Site, prop: &Prop, solid: &Solid) -> Option<Item> {
    let (start, size, mut out) = (solid.start, solid.size, Builder::default());
    let level = math::rotation(UP, prop.turn.to_radians());
    let post = |out: &mut Builder, head: Vec3| {
        let foot = site.ground.floor(head).map_or(site.sea, |floor| floor.height.min(head.y));
        out.beam(Vec3::new(head.x, foot - 0.2, head.z), head, 0.28, TIMBER).cuboid(
            head,
            Vec3::repeat(0.44),
            0.08,
            IRON,
        );
    };
    let gantry = |out: &mut Builder, middle: Vec3, reach: Vec3| {
        out.beam(middle - reach, middle + reach, 0.24, TIMBER);
        post(out, middle - reach);
        post(out, middle + reach);
    };
    if let Some(swings) = &prop.swings {
        // The gantry straddles the swing, since posts beside it would stand in the path.
        let (pivot, reach) = (start.at + UP * swings.rope, level * Vec3::z() * (size.z / 2.0 + 0.5));
        out.beam(pivot - reach, pivot + reach, 0.24, IRON);
        let span = level * Vec3::x() * (swings.rope * swings.angle.to_radians().sin() + size.x / 2.0 + 0.5);
        gantry(&mut out, pivot + UP * 0.2, span);
    }
    if prop.hinged.is_some() {
        gantry(&mut out, start.at - UP * size.y * 0.2, level * Vec3::x() * (size.x / 2.0 + 0.25));
    }
    if let Some(top) = pulley(prop, start.at, size) {
        gantry(&mut out, top + UP * 0.3, level * Vec3::x() * (size.x / 2.0 + 0.4));
        out.cuboid(top, Vec3::repeat(0.55), 0.16, GOLD);
        let partner = prop.hangs.as_ref().and_then(|hangs| site.level.prop_named(hangs.against.as_ref()?));
        let partner = partner.map(|index| &site.level.props[index]).map(|other| (other, site.level.prop_solid(other)));
        if let Some(far) = partner.and_then(|(other, solid)| pulley(other, solid.start.at, solid.size)) {
            out.beam(top, far, ROPE_WIDTH, ROPE);
        }
    }
    if let Some(moves) = &prop.moves {
        let stops: Vec<_> = [prop.at].into_iter().chain(moves.path.iter().copied()).collect();
        for leg in stops.windows(2) {
            // A cable to each side, clear of what rides on it.
            let way = leg[1] - leg[0];
            let across = UP
                .cross(&way)
                .try_normalize(0.1)
                .unwrap_or(level * Vec3::ith(if size.z > size.x { 2 } else { 0 }, 1.0));
            let reach = across * (solid.form.extent(size / 2.0, start.rotation.inverse() * across) + 0.15);
            for (from, to) in [reach, -reach].map(|aside| (leg[0] + aside, leg[1] + aside)) {
                out.beam(from, to, 0.12, IRON);
                for end in [from, to] {
                    out.cuboid(end, Vec3::repeat(0.34), 0.08, GOLD);
                }
            }
        }
    }
    if prop.blows.is_some() {
        for (at, _) in fan_spots(size) {
            post(&mut out, start.world_from_local(at - UP * size.y / 2.0 + Vec3::z() * 0.2));
        }
    }
    (!out.indices.is_empty()).then(|| Item::new(&out.share(), Mat4::identity(), Finish::Scenery))
}

pub(super) fn ropes(shown: &Shown, out: &mut Vec<Item>) {
    let (half, place) = (shown.look.size / 2.0, &shown.state.place);
    let mut rope = |from: Vec3, to: Vec3| out.push(kit::rod(from, to, ROPE_WIDTH, ROPE));
    if let Some(swings) = &shown.prop.swings {
        for (x, z) in [(-0.6, -0.6), (0.6, 0.6), (-0.6, 0.6), (0.6, -0.6)] {
            let (knot, hook) = (Vec3::new(half.x * x, 0.0, half.z * z), Vec3::new(0.0, swings.rope, half.z * z));
            rope(place.world_from_local(knot), place.world_from_local(hook));
        }
    }
    if let Some(top) = pulley(shown.prop, shown.look.start.at, shown.look.size) {
        let knot = place.at + UP * (half.y + BRIDLE);
        rope(knot, top);
        for (x, z) in [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)] {
            rope(place.world_from_local(half.component_mul(&Vec3::new(x, 1.0, z))), knot);
        }
    }
}
