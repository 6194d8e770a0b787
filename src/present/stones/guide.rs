//! The ghost on a stone's target, the arrows that say which way to shift and turn, and the marks above a stone.

use std::sync::{Arc, LazyLock};

use super::Look;
use crate::math::{self, Mat4, Placement, UP, Vec3, flat};
use crate::model::{Builder, Colour, Mesh};
use crate::present::kit::{self, placed, sign};
use crate::present::theme::{CREAM, DANGER, GOLD, IRON};
use crate::scene::{Finish, Item, View};
use crate::sim::{Fit, Stone, TOLERANCES};

/// Metres from its target within which a stone is being lined up, and gets arrows and stars.
const LINING_UP: f32 = 4.5;
/// Signs grow once the eye is farther than this many metres, so that they stay legible.
const LEGIBLE_RANGE: f32 = 20.0;
/// Metres from the eye at which signs are really drawn.
const BOARD_RANGE: f32 = 1.0;
/// The ghost's colour for each number of stars.
const GHOST: [Colour; 4] = [Colour::hex(0x7ce8ff), Colour::hex(0xffb070), Colour::hex(0xffe45c), Colour::hex(0x8cff8a)];
const SHIFT_COLOUR: Colour = Colour::hex(0xff6f1e);
const TURN_COLOUR: Colour = Colour::hex(0xf2479b);

/// A metre long, pointing to +z.
static STRAIGHT_ARROW: LazyLock<Arc<Mesh>> =
    LazyLock::new(|| arrow(|along, aside| Vec3::new(aside, 0.0, along - 0.5), 1, 0.55, 1.0));
/// Arcs of radius 1: the first turns toward greater headings, and the second away.
static TURN_ARROWS: LazyLock<[Arc<Mesh>; 2]> = LazyLock::new(|| {
    [1.0, -1.0]
        .map(|way: f32| arrow(|along, aside| math::toward(way * (along - 0.5) * 1.7) * (1.0 + aside), 6, 0.75, 0.62))
});

/// A flat arrow with a white border. `point` maps a share of its length, and metres to the side, into space.
fn arrow(point: impl Fn(f32, f32) -> Vec3, segments: usize, neck: f32, girth: f32) -> Arc<Mesh> {
    let mut shape = Builder::default();
    for (border, height) in [(0.055, 0.0), (0.0, 0.02)] {
        let first = shape.vertices.len();
        let at = |along: f32, aside: f32| point(along, aside) + UP * height;
        let (shaft, head, margin) = (0.14 * girth + border, 0.36 * girth + border * 2.3, border * (1.0 - neck) / 0.45);
        for i in 0..segments {
            let [from, to] = [i, i + 1].map(|i| math::lerp(-margin, neck, i as f32 / segments as f32));
            shape.face_away(-UP, [at(from, -shaft), at(from, shaft), at(to, shaft), at(to, -shaft)], Colour::WHITE);
        }
        let tip = at(1.0 + margin * 1.7, 0.0);
        shape.face_away(-UP, [at(neck - margin, -head), at(neck - margin, head), tip], Colour::WHITE);
        shape.vertices[first..].iter_mut().for_each(|vertex| vertex.paint *= i8::from(border == 0.0));
    }
    shape.share()
}

/// Faces the eye, and looks as if it were at `at` with a unit of a metre, or more when far away. It is really a small
/// copy close to the eye, so that nothing hides it.
pub fn billboard(view: &View, at: Vec3) -> Mat4 {
    let ([right, up, forward], range) = (view.axes(), (at - view.eye).norm());
    let shrink = BOARD_RANGE / range.max(BOARD_RANGE);
    let size = (range / LEGIBLE_RANGE).max(1.0) * shrink;
    kit::basis([right, up, -forward].map(|axis| axis * size), math::lerp(view.eye, at, shrink))
}

/// Three stars on a billboard. `fullness` gives each one's size: 0 for one not earned, which leaves a small blank.
pub fn star_row(board: &Mat4, fullness: impl Fn(u8) -> f32, out: &mut Vec<Item>) {
    for star in 0..3 {
        let (slot, size) = (f32::from(star) - 1.0, fullness(star));
        let place = board
            * Mat4::new_translation(&Vec3::new(slot * 0.9, 0.2 - slot.abs() * 0.2, 0.0))
            * kit::rolled(-slot * 0.25);
        let (size, colour, rim) = if size > 0.0 { (size, GOLD, CREAM) } else { (0.55, IRON.scaled(1.3), CREAM) };
        badge(kit::mesh("star"), &place.prepend_scaling(size * 0.85), [colour, rim], out);
    }
}

/// A mesh on a billboard, with a rim so that it shows against anything.
fn badge(mesh: &Arc<Mesh>, place: &Mat4, [colour, rim]: [Colour; 2], out: &mut Vec<Item>) {
    out.push(sign(mesh, *place, colour).glowing(0.9));
    out.push(sign(mesh, place * kit::stretched(Vec3::z() * -0.05, Vec3::new(1.28, 1.24, 0.1)), rim).glowing(1.0));
}

pub(super) struct Guide<'a> {
    pub look: &'a Look,
    pub stone: Stone,
    pub is_active: bool,
    pub view: &'a View,
    pub time: f32,
}

impl Guide<'_> {
    pub fn draw(&self, out: &mut Vec<Item>) {
        let top = self.look.top(&self.stone.place);
        let mut nearness = 0.0;
        if let Some(judge) = &self.look.judge {
            let (fit, goal) = (judge.fit(&self.stone.place), judge.goal());
            if self.is_active {
                nearness = 1.0 - math::smoothstep(LINING_UP - 0.7, LINING_UP, flat(fit.shift).norm());
            }
            self.ghost(&goal, nearness, out);
            if nearness > 0.0 {
                self.arrows(top + UP * 0.1, &fit, nearness, out);
                // Beyond the stone's far edge, so that the stars never cover the arrows.
                let clearance = self.view.axes()[1] * (0.75 + self.look.half.xz().norm() * -self.view.axes()[2].y);
                let board = billboard(self.view, top + clearance + UP * 0.3).prepend_scaling(nearness);
                star_row(&board, |star| f32::from(star < self.stone.stars), out);
            }
        }
        if nearness < 1.0 {
            self.marks(&billboard(self.view, top + UP * 1.3).prepend_scaling(1.0 - nearness), out);
        }
    }

    fn ghost(&self, goal: &Placement, nearness: f32, out: &mut Vec<Item>) {
        let colour = GHOST[usize::from(self.stone.stars.min(3))];
        let pulse = (self.time * 3.0).sin();
        let opacity = if self.is_active { (0.62 + 0.08 * pulse) * (1.0 - 0.55 * nearness) } else { 0.16 };
        // A little large, so that it never fights with the faces of a stone that fills it.
        let place = goal.matrix().prepend_nonuniform_scaling(&self.look.half.map(|half| 1.0 + 0.02 / half));
        let glass = self.look.ghost.items(&place, Finish::Glass);
        out.extend(glass.map(|item| item.tinted(colour.with_opacity(opacity)).glowing(0.6)));
        let edges =
            if self.is_active { colour.mix(Colour::WHITE, 0.6 - 0.5 * nearness) } else { CREAM.with_opacity(0.55) };
        out.push(sign(&self.look.outline, place, edges).glowing(1.0));
    }

    /// Each arrow shows for as long as its error alone would cost a star.
    fn arrows(&self, at: Vec3, fit: &Fit, size: f32, out: &mut Vec<Item>) {
        let ((metres, degrees), off) = (TOLERANCES[2], flat(fit.shift).norm());
        let nudge = (self.time * 6.0).sin();
        if off > metres {
            let (way, length) = (math::heading(fit.shift), (1.2 + off * 0.6).min(2.0) * size);
            let place = placed(at + UP * 0.05 + math::toward(way) * 0.1 * nudge, way, length);
            out.push(sign(&STRAIGHT_ARROW, place, SHIFT_COLOUR).glowing(1.0));
        }
        if fit.turn.abs() > degrees.to_radians() {
            let (mesh, radius) = (&TURN_ARROWS[usize::from(fit.turn < 0.0)], self.look.half.xz().max().clamp(1.2, 1.6));
            for side in [-1.0, 1.0] {
                let place = placed(at, math::heading(self.view.axes()[0] * side) + 0.08 * nudge, radius * size);
                out.push(sign(mesh, place, TURN_COLOUR).glowing(1.0));
            }
        }
    }

    /// The active stone's pointer, and a figure for each hand that is needed, lit if it is there.
    fn marks(&self, board: &Mat4, out: &mut Vec<Item>) {
        const ROW: u8 = 8;
        let (needed, on) = (self.look.hands, self.stone.hands);
        let mut rows = 0;
        if needed > 2 || (1..needed).contains(&on) {
            rows = needed.div_ceil(ROW);
            for hand in 0..needed {
                let (row, across) = (hand / ROW, (needed - hand / ROW * ROW).min(ROW));
                let at =
                    Vec3::new(f32::from(hand % ROW) - f32::from(across - 1) / 2.0, f32::from(row) * 1.5, 0.0) * 0.52;
                let lit = if on >= needed { GHOST[3] } else { DANGER.mix(GOLD, 0.6) };
                let (size, colours) = if hand < on { (0.78, [lit, IRON]) } else { (0.58, [IRON.scaled(1.3), CREAM]) };
                badge(kit::mesh("helper"), &(board * placed(at, 0.0, size)), colours, out);
            }
        }
        if self.is_active {
            let height = f32::from(rows) * 0.8 + 0.25 + 0.12 * (self.time * 4.0).sin();
            badge(kit::mesh("pointer"), &(board * placed(UP * height, 0.0, 0.7)), [GOLD, CREAM], out);
        }
    }
}
