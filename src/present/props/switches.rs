//! Plates, levers and timers. Each shows by its shape, and not by colour alone, whether it is on.

use std::f32::consts::TAU;

use super::Shown;
use crate::math::{self, Mat4, UP, Vec3};
use crate::model::Colour;
use crate::present::kit::{self, placed, stretched};
use crate::present::theme::{CREAM, IRON};
use crate::scene::{Finish, Item};

/// `colour` is that of the switch's wire.
pub(super) fn draw(shown: &Shown, colour: Colour, out: &mut Vec<Item>) {
    let (prop, size, on, base) = (shown.prop, shown.look.size, shown.state.on, shown.base());
    let glow = if on { 0.9 } else { 0.1 };
    let own = if on { colour.mix(Colour::WHITE, 0.25) } else { colour.scaled(0.85) };
    if let Some(plate) = &prop.plate {
        let height = if on { 0.06 } else { 0.14 - 0.05 * shown.charge() };
        let slab = |inset: f32, height: f32| {
            let place =
                stretched(UP * height / 2.0, Vec3::new((size.x - inset).max(0.1), height, (size.z - inset).max(0.1)));
            Item::new(&kit::CUBE, base * place, Finish::Solid)
        };
        let paving = shown.site.palette.boulder();
        out.extend([
            slab(0.0, 0.04).tinted(paving.scaled(0.7)),
            slab(0.25, height - 0.006).tinted(own).glowing(glow),
            slab(0.25 + size.xz().min() * 0.14, height)
                .tinted(own.mix(paving, if on { 0.3 } else { 0.6 }))
                .glowing(glow / 2.0),
        ]);
        // A stud for each person's worth of weight that it needs.
        let studs = plate.weight.ceil().clamp(1.0, 24.0) as usize;
        let radius = size.xz().min() * 0.28;
        let face = base.prepend_translation(&(UP * (height + 0.012)));
        dial(
            &face,
            studs,
            if studs > 1 { radius } else { 0.0 },
            (radius * 2.2 / studs as f32).min(radius * 0.4),
            shown.charge(),
            out,
        );
    }
    if let Some(lever) = &prop.lever {
        let (model, place) = (kit::prefab("lever"), base.prepend_scaling(1.2));
        let (handle, lean) = (model.joint("handle"), if on { -0.7 } else { 0.7 });
        out.push(Item::new(&model.joint("base").mesh, place, Finish::Solid));
        out.push(
            Item::new(&handle.mesh, place * handle.turned(kit::rolled(lean)), Finish::Solid)
                .tinted(own)
                .glowing(glow / 2.0),
        );
        if lever.seconds.is_some() {
            dial(
                &base.prepend_translation(&(UP * 0.03)),
                12,
                0.95,
                0.13,
                if on { 1.0 - shown.charge() } else { 0.0 },
                out,
            );
        }
    }
    if prop.timer.is_some() {
        let radius = size.xz().min() / 2.0;
        let drum = base * stretched(Vec3::zeros(), Vec3::new(radius, if on { 0.5 } else { 0.3 }, radius));
        out.push(Item::new(kit::mesh("dial"), drum, Finish::Solid).tinted(own).glowing(glow / 2.0));
        let face = base.prepend_translation(&(UP * if on { 0.515 } else { 0.315 }));
        dial(&face, 12, radius * 0.66, radius * 0.13, 1.0 - shown.charge(), out);
        let hand = placed(Vec3::zeros(), TAU * (0.5 - shown.charge()), radius)
            * stretched(Vec3::z() * 0.2, Vec3::new(0.12, 0.05, 0.55));
        out.push(kit::sign(&kit::CUBE, face * hand, CREAM));
    }
}

/// A circle of dots, of which the share `lit` are large and bright.
fn dial(face: &Mat4, dots: usize, radius: f32, dot_radius: f32, lit: f32, out: &mut Vec<Item>) {
    for dot in 0..dots {
        let (size, colour) = if (dot as f32 + 0.5) / dots as f32 <= lit { (1.0, CREAM) } else { (0.7, IRON) };
        let at = math::toward(TAU * (0.5 + (dot as f32 + 0.5) / dots as f32)) * radius;
        out.push(kit::sign(&kit::DISC, face * placed(at, 0.0, dot_radius * size), colour));
    }
}
