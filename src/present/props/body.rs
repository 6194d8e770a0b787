//! A prop's own meshes: its model, or else its shape in the livery of what it does.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use crate::level::{Form, Material, Prop, Solid};
use crate::math::{Mat4, UP, Vec3};
use crate::model::{Builder, Colour, Mesh};
use crate::present::dice::Dice;
use crate::present::kit;
use crate::present::land::water_vertex;
use crate::present::stones::carve;
use crate::present::theme::{CREAM, DANGER, GOLD, IRON, Palette, TIMBER};
use crate::scene::{Finish, Item};

/// The most boards or tiles along one side of a prop.
const MOST_PIECES: f32 = 24.0;

pub struct Body {
    /// Each with whether it is unlit.
    meshes: Vec<(Arc<Mesh>, bool)>,
    /// From the meshes' space to the body's.
    pub fit: Mat4,
}

impl From<Arc<Mesh>> for Body {
    fn from(mesh: Arc<Mesh>) -> Self {
        Self { meshes: vec![(mesh, false)], fit: Mat4::identity() }
    }
}

impl Body {
    pub fn of_model(solid: &Solid) -> Option<Self> {
        let meshes = solid.model?.parts().iter().map(|part| (part.mesh.clone(), part.unlit)).collect();
        Some(Self { meshes, fit: solid.body_from_model() })
    }

    pub(super) fn of_prop(prop: &Prop, solid: &Solid, palette: &Palette) -> Self {
        let size = solid.size;
        let is_wooden_box = solid.form == Form::Box && prop.material == Material::Wood;
        let is_gate = prop.moves.is_some() && size.y > 1.2 && size.xz().min() < size.y * 0.4 && size.xz().max() > 1.5;
        let stock = match solid.form {
            _ if prop.sentry.is_some() => Some("sentry"),
            _ if prop.cart.is_some() => Some("cart"),
            Form::Box if is_wooden_box && is_gate => Some("gate"),
            Form::Box if is_wooden_box && prop.loose.is_some() && size.max() < size.min() * 1.6 => Some("crate"),
            Form::Box if is_wooden_box && prop.loose.is_some() && size.y < size.xz().min() * 0.3 => Some("raft"),
            _ => None,
        };
        Self::of_model(solid).unwrap_or_else(|| match stock {
            Some(name) => Self::stretched(kit::mesh(name), size, name == "gate" && size.z > size.x),
            None if prop.is_masonry() && matches!(solid.form, Form::Box | Form::Log | Form::Ball) => {
                let [bare, inlaid] = carve(solid, palette, 0);
                if prop.laid.is_some() { inlaid.into() } else { bare.into() }
            }
            None => shape(prop, solid, palette).into(),
        })
    }

    fn stretched(mesh: &Arc<Mesh>, size: Vec3, is_turned: bool) -> Self {
        let (size, heading) = if is_turned { (size.zyx(), FRAC_PI_2) } else { (size, 0.0) };
        let stretch = kit::stretched(Vec3::zeros(), size.component_div(&mesh.bounds.size()));
        let fit = kit::placed(Vec3::zeros(), heading, 1.0) * stretch.prepend_translation(&-mesh.bounds.centre());
        Self { fit, ..mesh.clone().into() }
    }

    /// The same shape in plain white, for a ghost.
    pub fn blank(&self) -> Self {
        let mut shape = Builder::default();
        for (mesh, _) in &self.meshes {
            shape.append(mesh, &Mat4::identity(), Colour::WHITE);
        }
        for vertex in &mut shape.vertices {
            (vertex.colour, vertex.paint) = (Colour::WHITE, i8::MAX);
        }
        Self { fit: self.fit, ..shape.share().into() }
    }

    pub fn items(&self, place: &Mat4, finish: Finish) -> impl Iterator<Item = Item> + use<'_> {
        let transform = place * self.fit;
        self.meshes.iter().map(move |(mesh, unlit)| Item::new(mesh, transform, finish).glowing(f32::from(*unlit)))
    }
}

fn shape(prop: &Prop, solid: &Solid, palette: &Palette) -> Arc<Mesh> {
    let (half, mut out) = (solid.size / 2.0, Builder::default());
    let own = if prop.is_masonry() { palette.stone } else { palette.top(prop.material) };
    let knocks = prop.knocks.is_some();
    let stripe = |count: usize| if count.is_multiple_of(2) { DANGER } else { CREAM };
    // Round things are striped along their length, so that they can be seen to turn.
    let turned = |radius: f32, reach: f32| {
        let (edge, bands) = (radius.min(reach) * 0.15, if knocks { 5 } else { 1 });
        let side = (0..=bands).map(|i| (radius, (edge - reach) * (1.0 - 2.0 * i as f32 / bands as f32)));
        let cap = [(0.0, reach), (radius * 0.2, reach), (radius * 0.88 - edge, reach), (radius - edge, reach)];
        let profile: Vec<_> = cap.iter().map(|&(r, y)| (r, -y)).chain(side).chain(cap.into_iter().rev()).collect();
        let sides = if radius > 1.5 { 24 } else { 12 };
        let colour = |band: usize, side: usize| match band.min(profile.len() - 2 - band) {
            0 if prop.is_live() => IRON,
            1 if prop.spins.is_some() => own.mix(CREAM, (side / 2 % 2) as f32 * 0.55),
            2 | 3 if prop.is_driven() && !knocks => [GOLD, IRON][side % 2],
            0..=3 => own.scaled(1.08),
            _ if knocks => stripe(band),
            _ => own.scaled([0.72, 0.95][side % 2]),
        };
        Builder::default().lathe(&profile, sides, colour).finish()
    };
    match solid.form {
        Form::Ball if knocks => out.ball(half.y, 12, |band, _| stripe(band)),
        Form::Ball => {
            out.ball(half.y, 10, |band, side| own.scaled(0.95 + Dice::at([band as i32, side as i32, 0]).spread(0.1)))
        }
        Form::Cylinder => out.append(&turned(half.x, half.y), &Mat4::identity(), Colour::WHITE),
        Form::Log => out.append(&turned(half.y, half.x), &kit::rolled(FRAC_PI_2), Colour::WHITE),
        Form::Wedge => wedge(half, own, &mut out),
        _ => slab(prop, solid.size, own, &mut out),
    };
    out.share()
}

fn wedge(half: Vec3, colour: Colour, out: &mut Builder) -> &mut Builder {
    let point = |x: f32, y: f32, z: f32| half.component_mul(&Vec3::new(x, y, z));
    let (inside, dark) = (point(0.0, -0.5, -0.5), colour.scaled(0.82));
    let boards = (half.z * 4.0).ceil().min(MOST_PIECES) as i32;
    for i in 0..boards {
        let [low, high] = [i, i + 1].map(|i| 2.0 * i as f32 / boards as f32 - 1.0);
        let board = [point(-1.0, low, -low), point(1.0, low, -low), point(1.0, high, -high), point(-1.0, high, -high)];
        out.face_away(inside, board, colour.scaled([1.0, 0.92][i as usize % 2]));
    }
    for x in [-1.0, 1.0] {
        out.face_away(inside, [point(x, -1.0, 1.0), point(x, -1.0, -1.0), point(x, 1.0, -1.0)], dark);
    }
    for (y, z) in [(1.0, -1.0), (-1.0, 1.0)] {
        out.face_away(
            inside,
            [point(-1.0, -1.0, -1.0), point(1.0, -1.0, -1.0), point(1.0, y, z), point(-1.0, y, z)],
            dark,
        );
    }
    out
}

fn slab<'a>(prop: &Prop, size: Vec3, own: Colour, out: &'a mut Builder) -> &'a mut Builder {
    let long = size.imax();
    if prop.conveys.is_some() {
        out.cuboid(Vec3::zeros(), size - Vec3::x() * 0.2, 0.1, IRON);
        for side in [-0.5, 0.5] {
            out.cuboid(
                Vec3::x() * side * (size.x - 0.2),
                Vec3::new(0.2, size.y + 0.02, size.z),
                0.04,
                GOLD.scaled(0.9),
            );
        }
    } else if prop.crumbles.is_some() {
        pieces(size, Vec3::new(0.9, f32::MAX, 0.9), |dice, centre, piece| {
            let askew = kit::placed(centre - UP * dice.between(0.0, 0.04), dice.spread(0.09), 1.0);
            let tile = Builder::default()
                .cuboid(Vec3::zeros(), piece - Vec3::new(0.12, 0.0, 0.12), 0.0, Colour::WHITE)
                .finish();
            out.append(&tile, &askew, own.scaled(dice.between(0.72, 1.02)));
        });
    } else if prop.knocks.is_some() {
        let mut colours = [DANGER, CREAM].into_iter().cycle();
        pieces(
            size,
            Vec3::repeat(f32::MAX).map_with_location(|i, _, whole| if i == long { 0.6 } else { whole }),
            |_, centre, piece| {
                out.cuboid(centre, piece, 0.04, colours.next().unwrap_or(DANGER));
            },
        );
    } else if prop.material == Material::Wood {
        let across = if size.z >= size.x { 2 } else { 0 };
        out.cuboid(Vec3::zeros(), size.add_scalar(-0.06), 0.0, TIMBER.scaled(0.7));
        pieces(
            size,
            Vec3::repeat(f32::MAX).map_with_location(|i, _, whole| if i == across { 0.55 } else { whole }),
            |dice, centre, piece| {
                out.cuboid(centre, piece - Vec3::ith(across, 0.04), 0.0, own.scaled(1.0 + dice.spread(0.07)));
            },
        );
    } else {
        out.cuboid(Vec3::zeros(), size, 0.1, own);
    }
    if prop.is_driven() && prop.knocks.is_none() || prop.hangs.is_some() || prop.hinged.is_some() {
        hazard_trim(size, out);
    }
    out
}

/// Cuts a box into pieces of about `wanted` size, and gives each one's centre and size.
fn pieces(size: Vec3, wanted: Vec3, mut each: impl FnMut(&mut Dice, Vec3, Vec3)) {
    let counts = size.zip_map(&wanted, |size, wanted| (size / wanted).round().clamp(1.0, MOST_PIECES));
    let (piece, [nx, ny, nz]) = (size.component_div(&counts), counts.map(|count| count as i32).into());
    for index in (0..nx).flat_map(|x| (0..ny).flat_map(move |y| (0..nz).map(move |z| [x, y, z]))) {
        let centre = Vec3::from(index.map(|i| i as f32 + 0.5)).component_mul(&piece) - size / 2.0;
        each(&mut Dice::at(index), centre, piece);
    }
}

/// Gold and iron round the top edge: the livery of ground that moves.
fn hazard_trim(size: Vec3, out: &mut Builder) {
    const WIDTH: f32 = 0.2;
    for (along, across, side) in [(0, 2, -0.5), (0, 2, 0.5), (2, 0, -0.5), (2, 0, 0.5)] {
        let length = size[along] + if along == 0 { 0.02 } else { 0.02 - 2.0 * WIDTH };
        let rail = Vec3::ith(along, length) + Vec3::ith(across, WIDTH) + UP * size.y.min(WIDTH);
        let middle = Vec3::ith(across, side * (size[across] - WIDTH + 0.02)) + UP * ((size.y - rail.y) / 2.0 + 0.012);
        let mut colours = [GOLD, IRON].into_iter().cycle();
        pieces(rail, Vec3::repeat(0.6), |_, centre, piece| {
            _ = out.cuboid(middle + centre, piece, 0.0, colours.next().unwrap_or(GOLD))
        });
    }
}

/// The top of a box of water, which knows how far each point is from its sides.
pub(super) fn pool(size: Vec3) -> Arc<Mesh> {
    let (half, mut out) = (size / 2.0, Builder::default());
    let inset = half.xz().min();
    let corner = |(x, z): (f32, f32), inset: f32| {
        water_vertex(Vec3::new(x * (half.x - inset), half.y, z * (half.z - inset)), inset)
    };
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
    for pair in corners.windows(2) {
        out.polygon([corner(pair[0], 0.0), corner(pair[1], 0.0), corner(pair[1], inset), corner(pair[0], inset)]);
    }
    out.share()
}
