//! The level in hand: its document, what is selected, and all that is worked out from them.

use std::sync::Arc;

use web_time::{Duration, Instant};

use super::eye::Eye;
use crate::edit::{self, Document, Hit, Id, Kind, Layers, Part, Ray, Refusal, Trouble};
use crate::ground::Ground;
use crate::level::{Level, Material};
use crate::math::{Bounds, Vec3};
use crate::present::{self, Sketch};
use crate::scene::{Item, Scene};
use crate::sim::Frame;

/// How long a frame may spend on building the picture, and how long opening a level may.
const SLICE: Duration = Duration::from_millis(14);
const OPENING: Duration = Duration::from_millis(700);
/// The most metres of a level that are in view as it opens.
const FIRST_VIEW: f32 = 45.0;
/// The most things of one edit that throw sparks.
const MOST_BURSTS: usize = 8;

pub struct Work {
    pub document: Document,
    pub selection: Vec<Part>,
    pub layers: Layers,
    pub eye: Eye,
    /// Metres that moves and sizes keep to. At 0 nothing snaps.
    pub snap: f32,
    /// The height at which the pointer meets the open sea: that of the last ground that it was over.
    pub height: f32,
    /// Drawn into the next picture, and then dropped.
    pub items: Vec<Item>,
    pub troubles: Vec<Trouble>,
    /// Why the last edit was not made, until the designer has been told.
    pub refusal: Option<Refusal>,
    pub sketch: Sketch,
    ghosts: Option<(Level, Vec<Item>)>,
    /// The revision and layers that the sketch shows, and the revision that the troubles are of.
    drawn: (u64, Layers),
    checked: Option<u64>,
}

impl Work {
    pub fn new(document: Document) -> Self {
        let (level, layers) = (document.level().clone(), Layers::default());
        let sketch = Sketch::new(layers.split(&level).0);
        let (all, near) = (sketch.ground().bounds(), Bounds::around([level.crew.at]).grown(FIRST_VIEW));
        let eye = Eye::on(&Bounds::around([all.min.sup(&near.min), all.max.inf(&near.max)]));
        let mut work = Self {
            drawn: (document.revision(), layers.clone()),
            selection: Vec::new(),
            snap: 0.5,
            height: level.crew.at.y,
            items: Vec::new(),
            troubles: Vec::new(),
            refusal: None,
            ghosts: None,
            checked: None,
            document,
            layers,
            eye,
            sketch,
        };
        work.catch_up();
        work.build_for(OPENING);
        work
    }

    pub fn level(&self) -> &Arc<Level> {
        self.document.level()
    }

    /// The ground that is drawn. It has no collider, and stops no camera.
    pub fn ground(&self) -> &Arc<Ground> {
        self.sketch.ground()
    }

    /// Gives what an edit gave, or else has the designer told why it was refused.
    pub fn report<T>(&mut self, result: Result<T, Refusal>) -> Option<T> {
        result.map_err(|refusal| self.refusal = Some(refusal)).ok()
    }

    /// Makes an edit whole or not at all. It takes the place of any edits since the last commit.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Document) -> Result<T, Refusal>) -> Option<T> {
        self.document.cancel();
        let result = edit(&mut self.document);
        if result.is_err() {
            self.document.cancel();
        }
        self.report(result)
    }

    /// Makes an edit that is a step of its own.
    pub fn step<T>(&mut self, edit: impl FnOnce(&mut Document) -> Result<T, Refusal>) -> Option<T> {
        self.document.commit();
        let result = self.edit(edit);
        self.document.commit();
        result
    }

    /// The ground that a ray meets, or else the level of the last ground that one met.
    pub fn surface(&self, ray: &Ray) -> Option<Hit> {
        ray.ground(self.ground()).or_else(|| ray.level_with(self.height))
    }

    /// The nearest part that can be selected.
    pub fn pick(&self, ray: &Ray) -> Option<(Part, Hit)> {
        ray.part(self.level(), self.ground(), |part| self.layers.allows(self.level(), part.id))
    }

    /// Where a ray would put something down, snapped: on the ground, or on top of a stone or a solid prop.
    pub fn spot(&self, ray: &Ray, snap: f32) -> Option<Vec3> {
        let level = self.level();
        let bears = |part: &Part| match part.id.kind {
            Kind::Stone => part.is_whole(),
            Kind::Prop => level.props[part.id.index].is_solid(),
            _ => false,
        };
        let on_top = ray.part(level, self.ground(), |part| bears(part) && self.layers.shows(level, part.id));
        let on_top = on_top.map(|(_, hit)| hit).filter(Hit::is_top);
        let hit = on_top.or_else(|| self.surface(ray))?;
        let mut at = Vec3::new(snapped(hit.at.x, snap), hit.at.y, snapped(hit.at.z, snap));
        // Snapping has moved it along a slope, or it was on a wall.
        let floor = self.ground().floor(Vec3::new(at.x, at.y + 0.1, at.z) + hit.normal * 0.01);
        if let Some(floor) =
            floor.filter(|floor| on_top.is_none() && (!hit.is_top() || (floor.height - at.y).abs() < 0.5))
        {
            at.y = floor.height;
        }
        Some(at)
    }

    pub fn selected(&self) -> Vec<Id> {
        edit::owners(&self.selection)
    }

    pub fn frame_selection(&mut self) {
        self.eye.frame(&edit::bounds_of(self.level(), &self.selection).unwrap_or(self.ground().bounds()));
    }

    /// A flash and a burst at each part, as it comes or goes.
    pub fn burst(&mut self, parts: &[Part]) {
        let level = self.level().clone();
        for part in parts.iter().filter(|part| part.is_whole()).take(MOST_BURSTS) {
            let Some(bounds) = part.bounds(&level) else { continue };
            let material = match part.id.kind {
                Kind::Ground => level.blocks[part.id.index].material,
                Kind::Prop => level.props[part.id.index].material,
                _ => Material::Rock,
            };
            self.sketch.burst(bounds, material);
        }
    }

    /// Brings the sketch, the selection and the troubles up to date with the document.
    pub fn catch_up(&mut self) {
        let (revision, level) = (self.document.revision(), self.level().clone());
        if (revision, &self.layers) != (self.drawn.0, &self.drawn.1) {
            self.drawn = (revision, self.layers.clone());
            let (solid, ghosts) = self.layers.split(&level);
            self.sketch.revise(solid);
            let is_same = |a: &Level, b: &Level| (&a.blocks, &a.props, &a.stones) == (&b.blocks, &b.props, &b.stones);
            let known = self.ghosts.take().filter(|(was, _)| ghosts.as_ref().is_some_and(|now| is_same(was, now)));
            let drawn = |ghosts: Level| {
                let items = present::specimen(&ghosts).0.into_iter().map(present::ghosted).collect();
                (ghosts, items)
            };
            self.ghosts = known.or_else(|| ghosts.map(drawn));
        }
        self.selection.retain(|part| part.exists(&level) && self.layers.allows(&level, part.id));
        if !self.document.is_mid_gesture() && self.checked.replace(revision) != Some(revision) {
            let is_whole = self.layers.hidden.is_empty() && !self.layers.focused;
            self.troubles = self.document.troubles(Some(&**self.ground()).filter(|_| is_whole));
        }
    }

    /// Returns whether all that is in reach has been built.
    pub fn build_for(&mut self, time: Duration) -> bool {
        let (start, view) = (Instant::now(), self.eye.view());
        while self.sketch.work(&view) {
            if start.elapsed() > time {
                return false;
            }
        }
        true
    }

    /// `run` is a moment of the autopilot's attempt.
    pub fn scene(&mut self, dt: f32, run: Option<&Frame>) -> Scene {
        self.catch_up();
        self.build_for(SLICE);
        let stone = self.selection.iter().find(|part| part.id.kind == Kind::Stone).map_or(0, |part| part.id.index);
        let mut scene = self.sketch.scene(self.eye.view(), dt, stone, run);
        scene.moving.extend(self.ghosts.iter().flat_map(|(_, items)| items).cloned());
        scene.moving.append(&mut self.items);
        scene
    }
}

pub fn snapped(value: f32, step: f32) -> f32 {
    if step > 0.0 { (value / step).round() * step } else { value }
}
