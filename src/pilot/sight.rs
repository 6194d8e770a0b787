//! What a pilot can tell about a level from one frame: where the floors and obstacles are, and how things are moving.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::ground::{Cell, Ground, Probe, cell_of};
use crate::level::{Form, Level, Material, Prop, Solid};
use crate::math::{self, Bounds, Placement, UP, Vec3};
use crate::sim::{Act, DT, Frame, Judge, PERSON_HEIGHT, PERSON_RADIUS, Person, ROLLING_SHARE};

/// Metres along a side of the squares that still props are sorted into.
const BUCKET: f32 = 8.0;
const KEYS_LEEWAY: f32 = 2.5;

/// A stone or a prop, by its place in a frame's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Id {
    Stone(usize),
    Prop(usize),
}

pub struct Thing {
    probe: Probe,
    pub form: Form,
    pub half: Vec3,
    pub radius: f32,
    start: Placement,
    /// `None` if it never moves.
    pub id: Option<Id>,
    /// Its place in `Level::props`.
    prop: Option<usize>,
}

impl Thing {
    fn is_within(&self, reach: f32, place: &Placement, point: Vec3) -> bool {
        // Its box is far quicker to ask than a hull. A round thing may be wider than the box that it was given.
        let is_near = self.form != Form::Hull || (place.local_from_world(point).abs() - self.half).max() < reach;
        is_near && self.probe.distance(place, point) < reach
    }
}

pub struct Terrain {
    pub level: Arc<Level>,
    pub ground: Arc<Ground>,
    pub judges: Vec<Option<Judge>>,
    /// The pilot has keys and no stick, so it cannot push gently and must be content with less.
    pub by_keys: bool,
    /// The stones, and then the live props.
    live: Vec<Thing>,
    still: Vec<Thing>,
    buckets: BTreeMap<Cell, Vec<usize>>,
}

impl Terrain {
    pub fn new(level: Arc<Level>, ground: Arc<Ground>) -> Self {
        let thing = |solid: Solid, id, prop| {
            let Solid { form, size, start, .. } = solid;
            Thing { probe: Probe::of(&solid), form, half: size / 2.0, radius: solid.radius(), start, id, prop }
        };
        let stones =
            level.stones.iter().enumerate().map(|(i, stone)| thing(level.stone_solid(stone), Some(Id::Stone(i)), None));
        let props = level
            .live_props()
            .enumerate()
            .map(|(i, (at, prop))| thing(level.prop_solid(prop), Some(Id::Prop(i)), Some(at)));
        let live = stones.chain(props).collect();
        let still = level.props.iter().enumerate().filter(|(_, prop)| prop.is_solid() && !prop.is_live());
        let still: Vec<_> = still.map(|(at, prop)| thing(level.prop_solid(prop), None, Some(at))).collect();
        let mut buckets = BTreeMap::<Cell, Vec<usize>>::new();
        for (index, thing) in still.iter().enumerate() {
            let Bounds { min, max } = Bounds::around([thing.start.at]).grown(thing.radius + 1.0);
            let [[x0, z0], [x1, z1]] = [min, max].map(|corner| cell_of(corner / BUCKET));
            (x0..=x1)
                .flat_map(|x| (z0..=z1).map(move |z| [x, z]))
                .for_each(|cell| buckets.entry(cell).or_default().push(index));
        }
        let judges = level.stones.iter().map(|stone| Judge::new(&level, stone)).collect();
        Self { level, ground, judges, by_keys: false, live, still, buckets }
    }

    pub fn thing(&self, id: Id) -> &Thing {
        match id {
            Id::Stone(index) => &self.live[index],
            Id::Prop(index) => &self.live[self.level.stones.len() + index],
        }
    }

    pub fn prop(&self, thing: &Thing) -> Option<&Prop> {
        thing.prop.map(|index| &self.level.props[index])
    }

    /// A live prop's place in a frame's list.
    pub fn prop_named(&self, name: &str) -> Option<usize> {
        let named = self.level.prop_named(name)?;
        self.level.live_props().position(|(index, _)| index == named)
    }
}

#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub terrain: &'a Terrain,
    pub frame: &'a Frame,
    /// The frame before, from which velocities are told.
    pub last: &'a Frame,
}

/// Where a ray meets something.
pub struct Seen {
    pub at: Vec3,
    pub normal: Vec3,
    pub id: Option<Id>,
}

impl Sight<'_> {
    /// Multiplies the distances and angles within which a thing counts as done.
    pub fn leeway(&self) -> f32 {
        if self.terrain.by_keys { KEYS_LEEWAY } else { 1.0 }
    }

    pub fn place(&self, id: Id) -> Placement {
        place_in(self.frame, id)
    }

    pub fn velocity(&self, id: Id) -> Vec3 {
        (self.place(id).at - place_in(self.last, id).at) / DT
    }

    /// Radians a second about the vertical.
    pub fn spin(&self, id: Id) -> f32 {
        let turn = self.place(id).rotation * place_in(self.last, id).rotation.inverse();
        2.0 * turn.j * turn.w.signum() / DT
    }

    /// How far a thing reaches from its centre along a unit vector.
    pub fn extent(&self, id: Id, way: Vec3) -> f32 {
        let thing = self.terrain.thing(id);
        thing.form.extent(thing.half, self.place(id).rotation.inverse() * way)
    }

    pub fn foot(&self, id: Id) -> Vec3 {
        self.place(id).at - UP * self.extent(id, UP)
    }

    /// A group's people, less any who have fallen off.
    pub fn members(&self, group: usize) -> impl Iterator<Item = &Person> {
        self.frame.people.iter().filter(move |person| usize::from(person.group) == group && person.act != Act::Lost)
    }

    pub fn middle(&self, group: usize) -> Option<Vec3> {
        let count = self.members(group).count();
        (count > 0).then(|| self.members(group).map(|person| person.feet).sum::<Vec3>() / count as f32)
    }

    pub fn group_count(&self) -> usize {
        self.frame.people.last().map_or(0, |person| usize::from(person.group) + 1)
    }

    /// The things that are within a metre of a vertical line, with their places.
    fn things_by(&self, point: Vec3) -> impl Iterator<Item = (&Thing, Placement)> {
        let still =
            self.terrain.buckets.get(&cell_of(point / BUCKET)).into_iter().flatten().map(|&i| &self.terrain.still[i]);
        let things = self.present(still.chain(&self.terrain.live));
        things.filter(move |(thing, place)| {
            (place.at - point).xz().norm_squared() < (thing.radius + 1.0) * (thing.radius + 1.0)
        })
    }

    fn present<'t>(&self, things: impl Iterator<Item = &'t Thing>) -> impl Iterator<Item = (&'t Thing, Placement)> {
        let things = things.filter(|thing| !matches!(thing.id, Some(Id::Prop(index)) if self.frame.props[index].gone));
        things.map(|thing| (thing, thing.id.map_or(thing.start, |id| self.place(id))))
    }

    fn is_solid(&self, thing: &Thing) -> bool {
        self.terrain.prop(thing).is_none_or(Prop::is_solid)
    }

    /// The height of the highest floor from `above` metres over a point to `below` under it, if that floor is dry.
    pub fn floor(&self, point: Vec3, above: f32, below: f32) -> Option<f32> {
        let start = point + UP * above;
        let mut best = self.terrain.ground.floor(start).map(|floor| floor.height);
        let mut water = f32::MIN;
        for (thing, place) in self.things_by(point) {
            let Some((depth, normal)) = thing.probe.cast(&place, start, -UP, above + below) else { continue };
            if self.terrain.prop(thing).is_some_and(|prop| prop.water.is_some()) {
                water = water.max(place.at.y + thing.half.y);
            } else if self.is_solid(thing) && (normal.y > 0.7 || depth == 0.0) {
                let top = if depth == 0.0 { f32::MAX } else { start.y - depth };
                best = Some(best.map_or(top, |best| best.max(top)));
            }
        }
        best.filter(|&height| (point.y - below..=start.y).contains(&height) && height > water - 0.7)
    }

    /// Whether a body `radius` wide fits with its feet at a point.
    pub fn is_roomy(&self, feet: Vec3, radius: f32) -> bool {
        let heights = [0.75, PERSON_HEIGHT - PERSON_RADIUS].map(|height| feet + UP * height);
        let sides = [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()];
        let walled = heights.iter().any(|at| sides.iter().any(|side| self.terrain.ground.is_solid(at + side * radius)));
        let mut things = self.things_by(feet).filter(|(thing, _)| self.is_solid(thing));
        !walled && !things.any(|(thing, place)| heights.iter().any(|&at| thing.is_within(radius.min(0.7), &place, at)))
    }

    /// Whether standing at a point sets off a launch pad.
    pub fn is_trap(&self, feet: Vec3) -> bool {
        let mut pads = self
            .things_by(feet)
            .filter(|(thing, _)| self.terrain.prop(thing).is_some_and(|prop| prop.launches.is_some()));
        pads.any(|(thing, place)| thing.is_within(0.8, &place, feet))
    }

    /// The friction under a load, at its least along the next few metres.
    pub fn friction(&self, id: Id, way: Vec3) -> f32 {
        let under = |ahead: f32| self.terrain.ground.floor(self.place(id).at + way * ahead).map(|floor| floor.material);
        [0.0, 1.5].map(|ahead| under(ahead).unwrap_or(Material::Wood).friction()).into_iter().fold(1.0, f32::min)
            * if self.terrain.thing(id).form.rolls() { ROLLING_SHARE } else { 1.0 }
    }

    /// The first solid thing along a ray.
    pub fn look(&self, eye: Vec3, way: Vec3) -> Option<Seen> {
        const REACH: f32 = 500.0;
        let way = way.try_normalize(1e-6)?;
        let ground = Probe::of_ground(&self.terrain.ground)
            .and_then(|ground| ground.cast(&Placement::default(), eye, way, REACH));
        let things =
            self.present(self.terrain.live.iter().chain(&self.terrain.still)).filter(|(thing, _)| self.is_solid(thing));
        let hits = things.filter_map(|(thing, place)| Some((thing.probe.cast(&place, eye, way, REACH)?, thing.id)));
        let ((far, normal), id) = hits.chain(ground.map(|hit| (hit, None))).min_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
        Some(Seen { at: eye + way * far, normal, id })
    }

    /// The outward normals of the faces that a load can be pushed on. A round one is pushed from wherever is `wanted`.
    pub fn faces(&self, id: Id, wanted: Vec3) -> Vec<Vec3> {
        let rotation = self.place(id).rotation;
        let pair = |axis: Vec3| [axis, -axis];
        match self.terrain.thing(id).form {
            Form::Ball | Form::Cylinder => pair(wanted).to_vec(),
            Form::Log => math::flat_unit(rotation * Vec3::x())
                .into_iter()
                .flat_map(|x| [x, x.cross(&UP)])
                .flat_map(pair)
                .collect(),
            _ => [Vec3::x(), UP, Vec3::z()]
                .iter()
                .filter_map(|axis| math::flat(rotation * axis).try_normalize(0.7))
                .flat_map(pair)
                .collect(),
        }
    }
}

fn place_in(frame: &Frame, id: Id) -> Placement {
    match id {
        Id::Stone(index) => frame.stones[index].place,
        Id::Prop(index) => frame.props[index].place,
    }
}
