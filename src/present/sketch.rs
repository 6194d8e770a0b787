//! The picture of a level that is being edited. It needs no world, so a level that cannot be played still has one.

use std::sync::Arc;

use super::kit;
use super::land::{Patchwork, Site};
use super::moment::Moment;
use super::particles::{Kind, Particles, Spray};
use super::people::{self, Crew};
use super::props::{self, Props};
use super::stones::Stones;
use super::theme::CREAM;
use crate::ground::Ground;
use crate::level::{Block, Level, Material, difference, limits};
use crate::math::{self, Bounds, UP, Vec3};
use crate::model::Colour;
use crate::scene::{Finish, Item, Light, Scene, View};
use crate::sim::{self, DT, Frame, Person};

/// Metres between the people of a crew that waits to start.
const ELBOW_ROOM: f32 = 0.9;
/// Signs hang within this many metres of the eye. Through a lens longer than this, in radians, they would be huge.
const SIGN_RANGE: f32 = 2.0;
const LONG_LENS: f32 = 0.5;
const FLASH_SECONDS: f32 = 0.25;
const GHOST_OPACITY: f32 = 0.22;
/// How many places along a box a burst comes from.
const BURST_POINTS: usize = 6;

pub struct Sketch {
    site: Site,
    land: Patchwork,
    props: Props,
    stones: Stones,
    frame: Frame,
    particles: Particles,
    /// Each with its age in seconds.
    flashes: Vec<(Bounds, f32)>,
    seconds: f32,
}

impl Sketch {
    pub fn new(level: Arc<Level>) -> Self {
        let site = site_of(level);
        Self {
            land: Patchwork::new(&site),
            props: Props::live(&site),
            stones: Stones::new(&site),
            frame: opening_frame(&site.level),
            particles: Particles::default(),
            flashes: Vec::new(),
            seconds: 0.0,
            site,
        }
    }

    /// Takes the level as it is now. What differs is left for [`work`](Self::work).
    pub fn revise(&mut self, level: Arc<Level>) {
        let was = self.site.level.clone();
        let remodelled = |(name, model)| level.models.get(name).is_some_and(|now| !Arc::ptr_eq(model, now));
        let is_found = |name: &String| {
            !was.models.contains_key(name) && was.props.iter().any(|prop| prop.model.as_ref() == Some(name))
        };
        let is_lost = |name: &String| !level.models.contains_key(name);
        if was.models.iter().any(remodelled) || was.models.keys().any(is_lost) || level.models.keys().any(is_found) {
            return *self = Self { seconds: self.seconds, ..Self::new(level) };
        }
        let blocks: Vec<_> = difference(&was.blocks, &level.blocks).into_iter().map(Block::bounds).collect();
        let ground = if blocks.is_empty() {
            self.site.ground.clone()
        } else {
            self.site.ground.resketch(&level, &blocks).into()
        };
        let old = std::mem::replace(&mut self.site, Site::new(level, ground));
        let (site, level) = (&self.site, &self.site.level);
        self.land.revise(&old, site, &blocks, &difference(&was.props, &level.props));
        self.props.revise(&was, site);
        if was.stones != level.stones || was.theme != level.theme {
            self.stones = Stones::new(site);
        }
        self.frame = opening_frame(level);
    }

    /// Builds one piece that is in reach of the view. Returns whether there was any to build.
    pub fn work(&mut self, view: &View) -> bool {
        self.land.work(&self.site, view)
    }

    /// It has columns, and no collider.
    pub fn ground(&self) -> &Arc<Ground> {
        &self.site.ground
    }

    pub fn colour(&self, material: Material) -> Colour {
        self.site.palette.top(material)
    }

    /// A flash, and chips in a material's colours, for something that was put down or taken away.
    pub fn burst(&mut self, bounds: Bounds, material: Material) {
        self.flashes.push((bounds, 0.0));
        let colours = [self.colour(material), self.site.palette.cliff[0], self.colour(material).mix(CREAM, 0.5)];
        for (i, colour) in colours.into_iter().cycle().take(BURST_POINTS).enumerate() {
            let outward = math::toward(i as f32 * std::f32::consts::TAU / BURST_POINTS as f32) * 0.4 + UP * 0.5;
            let spray = Spray { kind: Kind::Chip, colour, count: 4, size: 0.26, seconds: 0.7, speed: [3.0, 6.0] };
            self.particles.spray(bounds.centre() + bounds.size().component_mul(&outward), spray);
        }
    }

    /// Moves on by `dt` seconds. `stone` has the brightest target, and `ghost` is a moment of a run.
    pub fn scene(&mut self, view: View, dt: f32, stone: usize, ghost: Option<&Frame>) -> Scene {
        self.seconds += dt;
        let tick = (self.seconds / DT) as u32;
        (self.frame.tick..tick).take(sim::HZ as usize).for_each(|_| self.particles.step());
        (self.frame.tick, self.frame.active) = (tick, stone as u8);
        let (site, now, mut moving) = (&self.site, Moment::new(&self.frame, &self.frame, 1.0), Vec::new());
        self.props.draw(site, &now, &mut moving);
        self.stones.draw(site, &now, &mut moving);
        Crew::default().draw(site, &now, None, super::Hats::default(), &mut moving);
        self.particles.draw(1.0, &mut moving);
        let still = self.land.draw(site, &view, now.time, &mut moving);
        let mut guides = Vec::new();
        self.stones.draw_guides(&now, &view, &mut guides);
        guides.retain(|item| view.fov_y > LONG_LENS || (item.bounds().centre() - view.eye).norm() > SIGN_RANGE);
        moving.extend(guides);
        if let Some(run) = ghost.map(|frame| Moment::new(frame, frame, 1.0)) {
            self.stones.draw_ghost_run(&run, &mut moving);
            people::draw_ghost_run(&run, super::Hats::default(), &mut moving);
        }
        self.flashes.retain_mut(|(bounds, age)| {
            let life = *age / FLASH_SECONDS;
            moving.push(glass_box(&bounds.grown(0.04 + 0.2 * life), Colour::WHITE.with_opacity(0.6 * (1.0 - life))));
            *age += dt;
            *age < FLASH_SECONDS
        });
        Scene { view, light: site.palette.light, time: now.time, still, moving, ..Scene::default() }
    }
}

fn site_of(level: Arc<Level>) -> Site {
    let ground = Arc::new(Ground::sketch(&level));
    Site::new(level, ground)
}

/// Everything where the level puts it, with the crew in a row that faces the first stone.
fn opening_frame(level: &Level) -> Frame {
    let first = level.stones.iter().find_map(|stone| math::flat_unit(stone.target?.at - stone.at));
    let ahead = first.unwrap_or(-Vec3::z());
    let groups = (0..).zip(&level.crew.groups).take(limits::GROUPS);
    let members: Vec<u8> = groups.flat_map(|(group, &size)| vec![group; size.into()]).take(limits::PEOPLE).collect();
    let person = |(place, &group): (usize, &u8)| {
        let aside = ahead.cross(&UP) * (place as f32 - (members.len() - 1) as f32 / 2.0) * ELBOW_ROOM;
        Person { feet: level.crew.at + aside, heading: math::heading(ahead), group, ..Person::default() }
    };
    let stone = |stone| sim::Stone { place: level.stone_solid(stone).start, ..sim::Stone::default() };
    let prop = |(_, prop)| sim::Prop { place: level.prop_solid(prop).start, ..sim::Prop::default() };
    Frame {
        people: members.iter().enumerate().map(person).collect(),
        stones: level.stones.iter().map(stone).collect(),
        props: level.live_props().map(prop).collect(),
        ..Frame::default()
    }
}

pub fn glass_box(bounds: &Bounds, colour: Colour) -> Item {
    Item::new(&kit::CUBE, kit::stretched(bounds.centre(), bounds.size()), Finish::Glass).tinted(colour).glowing(0.5)
}

/// A level's objects with nothing round them, and its blocks as plain boxes: for a thumbnail, or a thing in the hand.
pub fn specimen(level: &Level) -> (Vec<Item>, Light) {
    // A checkpoint is drawn only where there is ground to draw it on.
    let under = |at: Vec3, radius: f32| {
        let reach = Vec3::new(radius + 1.0, 0.0, radius + 1.0);
        Block { from: at - reach - UP, to: at + reach, material: Material::Grass, ramp: None, low: None, layer: None }
    };
    let blocks = level.checkpoints.iter().take(1).map(|own| under(own.at, own.radius.min(CHECKPOINT_GROUND))).collect();
    let site = site_of(Arc::new(Level { blocks, ..level.clone() }));
    let frame = opening_frame(level);
    let now = Moment::new(&frame, &frame, 1.0);
    let mut items = props::fixtures(&site, &level.props);
    Props::live(&site).draw(&site, &now, &mut items);
    Stones::new(&site).draw(&site, &now, &mut items);
    let solid = level.blocks.iter().filter(|block| block.material != Material::Air);
    let cube = |block: &Block| kit::stretched(block.bounds().centre(), block.bounds().size());
    items.extend(
        solid.map(|block| Item::new(&kit::CUBE, cube(block), Finish::Solid).tinted(site.palette.top(block.material))),
    );
    (items, site.palette.light)
}

/// The most metres round a specimen's checkpoint that are given ground.
const CHECKPOINT_GROUND: f32 = 20.0;

/// The same thing, seen through.
pub fn ghosted(item: Item) -> Item {
    Item { tint: item.tint.with_opacity(GHOST_OPACITY), finish: Finish::Glass, casts_shadow: false, ..item }
}
