//! Props. Each behaviour adds its own parts to the picture, so any mix of them looks like what it does.

mod body;
mod currents;
mod rigging;
mod switches;
mod wires;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub(super) use self::body::Body;
use self::wires::Wires;
use super::kit::{self, pitched, placed, sign};
use super::land::Site;
use super::moment::Moment;
use super::theme::{CREAM, DANGER, GOLD, IRON, SET_INLAY};
use crate::level::{self, Power};
use crate::math::{Mat4, Placement, UP, Vec3};
use crate::model::{Colour, Mesh};
use crate::scene::{Finish, Item};
use crate::sim;

struct Look {
    /// Its place in `Level::props`.
    index: usize,
    body: Body,
    size: Vec3,
    start: Placement,
    pool: Option<Arc<Mesh>>,
}

/// A live prop at one instant.
struct Shown<'a> {
    site: &'a Site,
    prop: &'a level::Prop,
    look: &'a Look,
    state: sim::Prop,
    /// From the body's space to the world.
    place: Mat4,
    time: f32,
    /// Signs that only help play are put away.
    won: bool,
}

pub(super) struct Props {
    live: Vec<Look>,
    wires: Wires,
}

impl Props {
    /// Also returns all that never moves: still props, and the frames that machines hang from.
    pub fn new(site: &Site) -> (Self, Vec<Item>) {
        (Self::live(site), fixtures(site, &site.level.props))
    }

    pub fn live(site: &Site) -> Self {
        let live = site.level.live_props().map(|(index, _)| Look::new(site, index)).collect();
        Self { live, wires: Wires::new(site) }
    }

    /// Follows an edit of the level `was`, keeping the meshes of the props that are as they were.
    pub fn revise(&mut self, was: &level::Level, site: &Site) {
        let mut old = VecDeque::from(std::mem::take(&mut self.live));
        old.retain(|_| was.theme == site.level.theme);
        let look = |(index, prop): (usize, &level::Prop)| {
            let kept = old.iter().position(|look| was.props[look.index] == *prop).and_then(|place| old.remove(place));
            kept.map_or_else(|| Look::new(site, index), |look| Look { index, ..look })
        };
        *self = Self { live: site.level.live_props().map(look).collect(), wires: Wires::new(site) };
    }

    pub fn draw(&self, site: &Site, now: &Moment, out: &mut Vec<Item>) {
        for (look, state) in self.live.iter().zip(now.props()) {
            let prop = &site.level.props[look.index];
            let shown =
                Shown { site, prop, look, state, place: state.place.matrix(), time: now.time, won: now.after.won };
            shown.body(out);
            shown.pick_up(out);
            currents::draw(&shown, out);
            rigging::ropes(&shown, out);
            switches::draw(&shown, self.wires.colour(look.index), out);
        }
        if !now.after.won {
            self.wires.draw(now, out);
        }
        for at in now.shots() {
            out.push(Item::new(&kit::BALL, placed(at, 0.0, 0.3), Finish::Solid).tinted(IRON));
            if let Some(floor) = site.ground.floor(at) {
                out.push(sign(&kit::RING, placed(Vec3::new(at.x, floor.height + 0.06, at.z), 0.0, 0.7), DANGER));
            }
        }
    }
}

impl Look {
    fn new(site: &Site, index: usize) -> Self {
        let prop = &site.level.props[index];
        let solid = site.level.prop_solid(prop);
        let pool = prop.water.as_ref().map(|_| body::pool(solid.size));
        Self { index, body: Body::of_prop(prop, &solid, &site.palette), size: solid.size, start: solid.start, pool }
    }
}

/// All that never moves of some props.
pub(super) fn fixtures<'a>(site: &Site, props: impl IntoIterator<Item = &'a level::Prop>) -> Vec<Item> {
    let (mut fixtures, mut still_bodies) = (Vec::new(), BTreeMap::new());
    for prop in props {
        let solid = site.level.prop_solid(prop);
        if prop.is_live() {
            fixtures.extend(rigging::frame(site, prop, &solid));
        } else {
            // Props that are alike share a body, so that they are drawn in one call.
            let size = <[u32; 3]>::from(solid.size.map(f32::to_bits));
            let kind = (&prop.model, solid.form as u8, prop.material, prop.masonry, prop.laid.is_some(), size);
            let body = still_bodies.entry(kind).or_insert_with(|| Body::of_prop(prop, &solid, &site.palette));
            let tint = paint(site, prop);
            fixtures.extend(body.items(&solid.start.matrix(), Finish::Scenery).map(|item| item.tinted(tint)));
        }
    }
    fixtures
}

/// What a model's `paint` material is drawn with.
fn paint(site: &Site, prop: &level::Prop) -> Colour {
    match &prop.model {
        Some(_) if prop.is_masonry() => site.palette.stone,
        Some(_) => site.palette.boulder(),
        None if prop.laid.is_some() => SET_INLAY,
        None => Colour::WHITE,
    }
}

pub(super) fn power_model(power: Power) -> &'static Arc<Mesh> {
    kit::mesh(match power {
        Power::Strength => "power-strength",
        Power::Speed => "power-speed",
        Power::Slide => "power-slide",
        Power::DoubleJump => "power-double-jump",
        Power::Wings => "power-wings",
    })
}

impl Shown<'_> {
    fn charge(&self) -> f32 {
        f32::from(self.state.charge) / f32::from(u8::MAX)
    }

    /// The body's space, with its origin in the middle of its underside.
    fn base(&self) -> Mat4 {
        self.place.prepend_translation(&(UP * -self.look.size.y / 2.0))
    }

    fn body(&self, out: &mut Vec<Item>) {
        let (prop, body) = (self.prop, &self.look.body);
        let is_only_its_parts =
            prop.is_switch() || prop.blows.is_some() || prop.water.is_some() || prop.grants.is_some();
        if is_only_its_parts && !prop.is_solid() && prop.model.is_none() {
            return;
        }
        if self.state.gone {
            let faint = CREAM.with_opacity(0.14);
            out.extend(
                body.items(&self.place, Finish::Glass)
                    .filter(|_| prop.crumbles.is_some())
                    .map(|item| item.tinted(faint)),
            );
            return;
        }
        let (mut place, mut tint) = (self.place, paint(self.site, prop));
        if prop.crumbles.is_some() && self.state.charge > 0 {
            let shake = Vec3::new((self.time * 61.0).sin(), (self.time * 47.0).sin() - 1.0, (self.time * 53.0).sin());
            place.append_translation_mut(&(shake * (0.015 + 0.04 * self.charge())));
            tint = tint.mix(DANGER, self.charge() * 0.4);
        }
        if prop.sentry.is_some() {
            // It swells as it gets ready to fire.
            let swell = self.charge().powi(4);
            place *= kit::stretched(Vec3::zeros(), Vec3::new(1.0 + 0.2 * swell, 1.0, 1.0 + 0.2 * swell));
        }
        if prop.cart.is_some() && prop.model.is_none() {
            return self.cart(&(place * body.fit), out);
        }
        out.extend(body.items(&place, Finish::Scenery).map(|item| item.tinted(tint)));
    }

    fn cart(&self, place: &Mat4, out: &mut Vec<Item>) {
        // Exact on a straight run, and close enough in a turn.
        let rolled = (self.state.place.at - self.look.start.at).dot(&(self.state.place.rotation * Vec3::z()));
        for joint in &kit::prefab("cart").joints {
            let angle = if joint.name == "wheel" { rolled / joint.pivot.y } else { 0.0 };
            out.push(Item::new(&joint.mesh, place * joint.turned(pitched(angle)), Finish::Scenery));
        }
    }

    fn pick_up(&self, out: &mut Vec<Item>) {
        let Some(grants) = &self.prop.grants else { return };
        let base = self.base();
        out.push(sign(&kit::RING, base * placed(UP * 0.05, 0.0, 0.7), if self.state.gone { CREAM } else { GOLD }));
        if !self.state.gone {
            let hover = UP * (1.0 + 0.12 * (self.time * 2.5).sin());
            let icon = base * placed(hover, self.time * 2.0, 1.05);
            out.push(Item::new(power_model(grants.power), icon, Finish::Solid).glowing(0.6));
            out.push(sign(&kit::BALL, base * placed(hover, 0.0, 0.78), CREAM.with_opacity(0.25)));
        }
    }
}
