//! Stones, and the signs that tell the player what to do with them.

mod carving;
mod checkpoints;
mod guide;

use std::sync::Arc;

pub(super) use self::carving::carve;
pub(super) use self::guide::{billboard, star_row};
use super::land::Site;
use super::moment::Moment;
use super::props::Body;
use super::theme::SET_INLAY;
use crate::level::Form;
use crate::math::{Placement, UP, Vec3};
use crate::model::{Colour, Mesh};
use crate::scene::{Finish, Item, View};
use crate::sim::{Judge, StoneState};

struct Look {
    body: Body,
    /// The same shape, all of which takes the tint.
    ghost: Body,
    outline: Arc<Mesh>,
    judge: Option<Judge>,
    form: Form,
    half: Vec3,
    hands: u8,
}

impl Look {
    /// The point above its centre that is level with its highest.
    fn top(&self, place: &Placement) -> Vec3 {
        place.at + UP * self.form.extent(self.half, place.rotation.inverse() * UP)
    }
}

pub(super) struct Stones(Vec<Look>);

impl Stones {
    pub fn new(site: &Site) -> Self {
        let look = |(number, stone)| {
            let solid = site.level.stone_solid(stone);
            let (ghost, body) = match Body::of_model(&solid) {
                Some(body) => (body.blank(), body),
                None => {
                    let [bare, carved] = carve(&solid, &site.palette, number).map(Body::from);
                    (bare.blank(), carved)
                }
            };
            Look {
                body,
                ghost,
                outline: carving::outline(&solid),
                judge: Judge::new(&site.level, stone),
                form: solid.form,
                half: solid.size / 2.0,
                hands: stone.hands,
            }
        };
        Self(site.level.stones.iter().enumerate().map(look).collect())
    }

    fn marked(&self, now: &Moment) -> usize {
        now.after.marked(|stone| self.0[stone].judge.is_some())
    }

    pub fn draw(&self, site: &Site, now: &Moment, out: &mut Vec<Item>) {
        let palette = &site.palette;
        for (index, (look, (stone, _))) in self.0.iter().zip(now.stones()).enumerate() {
            let is_active = index == self.marked(now);
            let inlay = match stone.state {
                StoneState::Set => SET_INLAY,
                _ if is_active => palette.inlay,
                _ => palette.inlay.mix(palette.stone.scaled(0.7), 0.7),
            };
            // Scenery fades where it hides the filmed stone, but what rides on that is part of the sight.
            let over = stone.place.at - now.active_stone().unwrap_or_default().place.at;
            let rides =
                over.y > look.half.y && over.xz().norm() < self.0[usize::from(now.after.active)].half.xz().max();
            let finish = if is_active || rides { Finish::Solid } else { Finish::Scenery };
            let glow = if is_active { 0.2 } else { 0.05 };
            let tint = if look.form == Form::Hull { palette.stone } else { inlay };
            out.extend(look.body.items(&stone.place.matrix(), finish).map(|item| {
                let glow = item.glow.max(glow);
                item.tinted(tint).glowing(glow)
            }));
        }
        if !now.after.won {
            checkpoints::draw(site, now, out);
        }
    }

    pub fn draw_guides(&self, now: &Moment, view: &View, out: &mut Vec<Item>) {
        for (index, (look, (stone, _))) in self.0.iter().zip(now.stones()).enumerate() {
            if stone.state != StoneState::Set && !now.after.won {
                let is_active = index == self.marked(now);
                guide::Guide { look, stone, is_active, view, time: now.time }.draw(out);
            }
        }
    }

    pub fn draw_ghost_run(&self, other: &Moment, out: &mut Vec<Item>) {
        let tint = Colour::WHITE.with_opacity(0.35);
        for (look, (stone, _)) in self.0.iter().zip(other.stones()) {
            // A little small, so that it hides inside the real stone when the two runs agree.
            let place = stone.place.matrix().prepend_scaling(0.98);
            out.extend(look.ghost.items(&place, Finish::Glass).map(|item| item.tinted(tint)));
        }
    }
}
