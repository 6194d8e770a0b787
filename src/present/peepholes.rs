//! Finds who is hidden from the eye, and eases a peephole open on them.

use super::land::Site;
use super::moment::Moment;
use crate::math::{Bounds, Placement, UP, Vec3};
use crate::scene::{MAX_PEEPHOLES, Peephole};
use crate::sim::{Act, PERSON_HEIGHT, StoneState};

/// Seconds that a peephole takes to open, and to close.
const OPENING: f32 = 0.15;
const CLOSING: f32 = 0.5;
/// Metres between the points at which a line of sight is tried against the ground.
const STEP: f32 = 0.3;
const PERSON_RADIUS: f32 = 1.1;

/// A box, by its placement and half its size.
type Obstacle = (Placement, Vec3);

pub(super) struct Peepholes {
    still_props: Vec<Obstacle>,
    /// Half the size of each live prop that can hide something, and of each stone.
    live_props: Vec<Option<Vec3>>,
    stones: Vec<Vec3>,
    /// For the active stone, then for each person.
    open: Vec<f32>,
    time: f32,
}

impl Peepholes {
    pub fn new(site: &Site) -> Self {
        let level = &site.level;
        let still = level.props.iter().filter(|prop| !prop.is_live()).map(|prop| level.prop_solid(prop));
        let half = |prop: &crate::level::Prop| prop.is_solid().then(|| level.prop_solid(prop).size / 2.0);
        Self {
            still_props: still.map(|solid| (solid.start, solid.size / 2.0)).collect(),
            live_props: level.live_props().map(|(_, prop)| half(prop)).collect(),
            stones: level.stones.iter().map(|stone| level.stone_solid(stone).size / 2.0).collect(),
            open: Vec::new(),
            time: f32::MIN,
        }
    }

    pub fn update(&mut self, site: &Site, islets: &[Bounds], now: &Moment, eye: Vec3, wanted: bool) -> Vec<Peephole> {
        // A seek or a paused view has no time to ease in, so it shows the end result.
        let elapsed = now.time - std::mem::replace(&mut self.time, now.time);
        let elapsed = if elapsed > 0.0 { elapsed } else { CLOSING };
        let subjects = self.subjects(now);
        let between = Bounds::around(subjects.iter().flatten().map(|hole| hole.centre).chain([eye]));
        let obstacles = self.obstacles(islets, now, &between);
        self.open.resize(subjects.len(), 0.0);

        let mut holes = Vec::new();
        for (open, subject) in self.open.iter_mut().zip(subjects) {
            let Some(hole) = subject else { continue };
            let aside = UP.cross(&(hole.centre - eye)).try_normalize(0.0).unwrap_or_default() * hole.radius * 0.3;
            let is_blocked = |point: Vec3| {
                obstacles.iter().any(|obstacle| crosses(obstacle, point, eye)) || crosses_ground(site, point, eye)
            };
            // A beam comes over the top first, and must be fading before it reaches the middle.
            let top = hole.centre + UP * (hole.centre.y - hole.floor);
            let is_hidden = wanted
                && [hole.centre - aside, hole.centre, hole.centre + aside, top].into_iter().enumerate().any(
                    |(i, point)| {
                        // A point to the side may be in a wall that the subject only stands against.
                        (i == 1 || !site.ground.is_solid(point)) && is_blocked(point)
                    },
                );
            *open = (*open + if is_hidden { elapsed / OPENING } else { -elapsed / CLOSING }).clamp(0.0, 1.0);
            holes.extend((*open > 0.0).then_some(Peephole { open: *open, ..hole }));
        }
        // Anyone left over still shows as a silhouette.
        holes.truncate(MAX_PEEPHOLES);
        holes
    }

    fn subjects(&self, now: &Moment) -> Vec<Option<Peephole>> {
        let stone = now.active_stone().filter(|stone| stone.state != StoneState::Lost);
        let stone = stone.zip(self.stones.get(usize::from(now.after.active))).map(|(stone, half)| {
            let height = half.dot(&(stone.place.rotation.inverse() * UP).abs());
            Peephole { centre: stone.place.at, radius: half.norm(), floor: stone.place.at.y - height, open: 0.0 }
        });
        let people = now.people().map(|(person, _)| {
            let centre = person.feet + UP * PERSON_HEIGHT * 0.55;
            (person.act != Act::Lost).then_some(Peephole {
                centre,
                radius: PERSON_RADIUS,
                floor: person.feet.y,
                open: 0.0,
            })
        });
        [stone].into_iter().chain(people).collect()
    }

    fn obstacles(&self, islets: &[Bounds], now: &Moment, between: &Bounds) -> Vec<Obstacle> {
        let props = now
            .props()
            .zip(&self.live_props)
            .filter_map(|(prop, half)| Some((prop.place, half.filter(|_| !prop.gone)?)));
        let stones = now.stones().zip(&self.stones).map(|((stone, _), &half)| (stone.place, half));
        let idle_stones =
            stones.enumerate().filter(|(i, _)| *i != usize::from(now.after.active)).map(|(_, stone)| stone);
        let islets =
            islets.iter().map(|islet| (Placement { at: islet.centre(), ..Placement::default() }, islet.size() / 2.0));
        let all = self.still_props.iter().copied().chain(props).chain(idle_stones).chain(islets);
        all.filter(|(place, half)| between.grown(half.norm()).contains(place.at)).collect()
    }
}

fn crosses((place, half): &Obstacle, from: Vec3, to: Vec3) -> bool {
    let (start, end) = (place.local_from_world(from), place.local_from_world(to));
    crate::scene::segment_meets(&Bounds { min: -half, max: *half }, start, end)
}

fn crosses_ground(site: &Site, from: Vec3, to: Vec3) -> bool {
    let (steps, top) = ((to - from).norm() / STEP, site.ground.bounds().max.y);
    let points = (1..steps as usize).map(|i| from + (to - from) * (i as f32 / steps));
    points.take_while(|point| point.y < top || to.y < top).any(|point| site.ground.is_solid(point))
}
