//! The ground underfoot: a pattern for each material, shade baked into corners, and small things scattered on it.

use std::f32::consts::TAU;

use super::{Dressing, Site};
use crate::ground::{Face, cell_of};
use crate::level::{Material, Side};
use crate::math::{self, UP, Vec3};
use crate::model::{Builder, Colour, Vertex};
use crate::present::dice::{Dice, drift};
use crate::present::kit;

/// What the foot of a wall is multiplied by: darker, and cooler.
pub(super) const CORNER_SHADE: Colour = Colour::hex(0xa8b0c4);
/// Metres by which a stain lies above the ground.
const LIFT: f32 = 0.012;

pub(super) fn dress(site: &Site, face: &Face, out: &mut Dressing) {
    let top = Top { site, face, centre: face.corners.iter().sum::<Vec3>() / 4.0 };
    let [x, z] = cell_of(top.centre);
    let mut dice = Dice::near(top.centre);
    let is_dark_square = (x.div_euclid(2) + z.div_euclid(2)) % 2 == 0;
    let brightness = match face.material {
        Material::Wood => return top.planks(&mut out.solid),
        Material::Rock => 0.98 + dice.spread(0.035),
        Material::Grass | Material::Ice if is_dark_square => 0.955,
        Material::Sand if is_dark_square => 0.98,
        _ => 1.0,
    };
    // A flagstone is lighter at one corner than the other, which shows its joints at no cost in triangles.
    let relief = if face.material == Material::Rock { [0.045, 0.0, -0.045, 0.0] } else { [0.0; 4] };
    let corner =
        |(&at, relief): (&Vec3, f32)| top.vertex(at, colour(site, face.material, at).scaled(brightness + relief));
    out.solid.polygon(face.corners.iter().zip(relief).map(corner));
    if !site.covered.contains(&[x, z]) {
        let layer = if dice.chance(0.35) { &mut out.trim } else { &mut out.trim_garnish };
        top.scatter(&mut dice, layer);
    }
    if matches!(face.material, Material::Path | Material::Sand | Material::Mud) {
        top.fringe(&mut out.trim);
    }
}

/// The colour of a material at a point, which drifts so that no field is flat.
pub(super) fn colour(site: &Site, material: Material, at: Vec3) -> Colour {
    let [green, dry] = site.palette.grass;
    let own = match material {
        Material::Grass => green.mix(dry, drift(at, 7.0)),
        Material::Sand => {
            let dune = ((at.x * 0.45 + at.z + drift(at, 8.0) * 9.0) * 1.3).sin();
            site.palette.sand.mix(site.palette.cliff[0], 0.07 + 0.07 * dune)
        }
        _ => site.palette.top(material).scaled(0.95 + 0.09 * drift(at, 3.0)),
    };
    // Higher is lighter, so that a terrace stands out from the same ground below it.
    own.scaled(0.96 + 0.022 * (at.y - site.level.crew.at.y).clamp(-4.0, 5.0))
}

struct Top<'a> {
    site: &'a Site,
    face: &'a Face,
    centre: Vec3,
}

impl Top<'_> {
    /// A point on the surface, by its offset from the middle of the cell.
    fn point(&self, offset: Vec3) -> Vec3 {
        self.centre + offset - UP * offset.dot(&self.face.normal) / self.face.normal.y
    }

    fn vertex(&self, at: Vec3, colour: Colour) -> Vertex {
        let beside = [(-0.1, -0.1), (0.1, -0.1), (0.1, 0.1), (-0.1, 0.1)].map(|(x, z)| at + Vec3::new(x, 0.3, z));
        let walls = beside.iter().filter(|&&point| self.site.ground.is_solid(point)).count();
        let shade = [0.0, 0.7, 0.85, 1.0, 1.0][walls];
        Vertex::new(at, self.face.normal, colour.mix(colour.times(CORNER_SHADE), shade))
    }

    /// Boards lie across the narrower way of the deck.
    fn planks(&self, out: &mut Builder) {
        let is_deck =
            |at: Vec3| self.site.ground.column(cell_of(at)).iter().any(|span| span.material == Material::Wood);
        let run = |way: Vec3| (1..40).take_while(|&i| is_deck(self.centre + way * i as f32)).count();
        let width = |way: Vec3| run(way) + run(-way);
        let along = if width(Vec3::x()) <= width(Vec3::z()) { Vec3::x() } else { Vec3::z() };
        let across = along.cross(&UP);
        for edge in [-0.5, 0.0] {
            let row = ((self.centre.dot(&across) + edge) * 2.0).round() as i32;
            let board = self.site.palette.top(Material::Wood).scaled(1.0 + Dice::at([row, 0, 0]).spread(0.07));
            for (from, to, colour) in [(edge, edge + 0.45, board), (edge + 0.45, edge + 0.5, board.scaled(0.68))] {
                let corners = [(-0.5, from), (-0.5, to), (0.5, to), (0.5, from)];
                out.polygon(corners.map(|(u, v)| self.vertex(self.point(along * u + across * v), colour)));
            }
        }
    }

    /// Grass creeps over the edge of bare earth, which hides the grid.
    fn fringe(&self, out: &mut Builder) {
        for outward in Side::ALL.map(Side::normal) {
            let edge = self.point(outward * 0.5);
            let beyond = self.site.ground.floor(edge + outward * 0.02 + UP * 0.1);
            if !beyond.is_some_and(|floor| floor.material == Material::Grass && (floor.height - edge.y).abs() < 0.05) {
                continue;
            }
            let (along, mut dice) = (UP.cross(&outward), Dice::near(edge));
            let mut corner = |u: f32, most: f32| (u + dice.spread(most / 3.0), dice.between(0.3 * most, most));
            let outline = [(-0.5, 0.0), (0.5, 0.0), corner(0.25, 0.26), corner(-0.25, 0.26)];
            out.polygon(outline.map(|(u, inward)| {
                let at = self.point(along * u + outward * (0.5 - inward));
                self.vertex(
                    at + UP * LIFT * inward.min(0.1) * 10.0,
                    colour(self.site, Material::Grass, at).scaled(0.98),
                )
            }));
        }
    }

    fn scatter(&self, dice: &mut Dice, out: &mut Builder) {
        let own = colour(self.site, self.face.material, self.centre);
        let spot = |dice: &mut Dice, most: f32| Vec3::new(dice.spread(most), 0.0, dice.spread(most));
        let lush = math::smoothstep(0.55, 0.9, drift(self.centre, 4.0));
        match self.face.material {
            Material::Grass if dice.chance(0.01 + 0.2 * lush) => {
                let petals = self.site.palette.flowers[usize::from(drift(self.centre, 9.0) > 0.5)];
                for _ in 0..2 {
                    let place = kit::placed(self.point(spot(dice, 0.4)), dice.heading(), dice.between(0.7, 1.05));
                    out.append(kit::mesh("flower"), &place, petals);
                }
            }
            Material::Grass if dice.chance(0.06 + 0.4 * lush) => {
                let first = out.vertices.len();
                let place = kit::placed(self.point(spot(dice, 0.35)), dice.heading(), dice.between(0.9, 1.4));
                out.append(kit::mesh("tuft"), &place, own.scaled(dice.pick(&[0.86, 0.9, 1.1])));
                // Lit as the ground is, a tuft reads as grass and not as a spike.
                out.vertices[first..].iter_mut().for_each(|vertex| vertex.normal = [0, i8::MAX, 0]);
            }
            Material::Path | Material::Sand if dice.chance(0.012 + 0.03 * lush) => {
                let size = Vec3::new(1.0, 0.5, 1.3) * dice.between(0.09, 0.17);
                let place =
                    kit::placed(self.point(spot(dice, 0.3)), dice.heading(), 1.0).prepend_nonuniform_scaling(&size);
                out.append(kit::mesh("rock"), &place, own.mix(self.site.palette.stone, 0.5));
            }
            Material::Path if dice.chance(0.3) => {
                let (radius, shade) = (dice.between(0.1, 0.24), dice.pick(&[0.9, 1.07]));
                self.stain(spot(dice, 0.22), [radius, radius * 0.75], dice.heading(), own.scaled(shade), out);
            }
            Material::Sand if dice.chance(0.28) => {
                let (turn, shade) = (1.1 + drift(self.centre, 6.0), dice.pick(&[0.91, 1.06]));
                self.stain(spot(dice, 0.12), [dice.between(0.3, 0.42), 0.05], turn, own.scaled(shade), out);
            }
            Material::Ice if dice.chance(0.35) => {
                let size = [dice.between(0.25, 0.5), dice.between(0.025, 0.06)];
                self.stain(spot(dice, 0.12), size, 0.8, own.mix(Colour::WHITE, 0.8), out);
            }
            Material::Mud if dice.chance(0.6) => {
                let (middle, radius, turn) = (spot(dice, 0.14), dice.between(0.2, 0.36), dice.heading());
                self.stain(middle, [radius, radius * 0.7], turn, own.scaled(dice.pick(&[0.75, 0.8, 1.2])), out);
            }
            Material::Rock if dice.chance(0.06) => {
                let moss = own.mix(self.site.palette.grass[0], 0.45);
                self.stain(spot(dice, 0.25), [0.24, 0.15], dice.heading(), moss, out);
            }
            _ => {}
        }
    }

    /// A flat oval, with its first radius along `heading`.
    fn stain(&self, offset: Vec3, [long, wide]: [f32; 2], heading: f32, colour: Colour, out: &mut Builder) {
        let (along, across) = (math::toward(heading), math::toward(heading + TAU / 4.0));
        out.polygon((0..6).map(|i| {
            let (sin, cos) = (TAU * i as f32 / 6.0).sin_cos();
            let at = self.point(offset + along * long * cos + across * wide * sin);
            Vertex::new(at + UP * LIFT / 2.0, self.face.normal, colour)
        }));
    }
}
