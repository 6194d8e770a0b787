//! The still world of a level that is being edited. Only what an edit touched is built again, a piece at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::backdrop::Backdrop;
use super::{Site, chunk_of, chunks_in_reach, dress, islets};
use crate::ground::{CHUNK, Cell};
use crate::level::Prop;
use crate::math::Bounds;
use crate::present::props;
use crate::scene::{Cluster, Item, View};

/// Metres within which the ground's dressing, an islet and a machine's posts take notice of a change.
const DRESSING_REACH: f32 = 2.0;
const ISLET_REACH: f32 = 9.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Fixtures,
    Ground,
    Islets,
}

pub struct Patchwork {
    /// A stale piece stays until its successor is ready.
    built: BTreeMap<(Cell, Piece), Cluster>,
    stale: BTreeSet<(Cell, Piece)>,
    busy: Vec<Bounds>,
    backdrop: Backdrop,
    clusters: Option<Arc<[Cluster]>>,
}

impl Patchwork {
    pub fn new(site: &Site) -> Self {
        let (busy, backdrop) = (islets::busy_places(&site.level), Backdrop::new(site));
        let mut all = Self { built: BTreeMap::new(), stale: BTreeSet::new(), busy, backdrop, clusters: None };
        all.spoil_all(site);
        all
    }

    /// `blocks` and `props` are those that differ between the two sites.
    pub fn revise(&mut self, old: &Site, site: &Site, blocks: &[Bounds], props: &[&Prop]) {
        let setting = |site: &Site| (site.level.theme, site.sea, site.level.crew.at.y);
        let (resettled, regrown) = (setting(old) != setting(site), old.ground.bounds() != site.ground.bounds());
        if resettled || regrown || old.palette.light != site.palette.light {
            (self.backdrop, self.clusters) = (Backdrop::new(site), None);
        }
        if resettled {
            self.spoil_all(site);
        } else if regrown {
            self.spoil(&old.ground.bounds().union(&site.ground.bounds()), islets::RANGE, Piece::Islets);
        }
        for bounds in blocks {
            self.spoil(bounds, DRESSING_REACH, Piece::Ground);
            self.spoil(bounds, ISLET_REACH, Piece::Islets);
            let near = site.level.live_props().filter(|(_, prop)| bounds.grown(ISLET_REACH).contains(prop.at));
            self.stale.extend(near.map(|(_, prop)| (chunk_of(prop.at), Piece::Fixtures)));
        }
        for prop in props {
            self.stale.insert((chunk_of(prop.at), Piece::Fixtures));
            self.spoil(&Bounds::around([prop.at]), ISLET_REACH, Piece::Islets);
        }
        let covered = old.covered.symmetric_difference(&site.covered);
        self.stale.extend(covered.map(|cell| (cell.map(|at| at.div_euclid(CHUNK)), Piece::Ground)));
        if !props.is_empty() {
            self.busy = islets::busy_places(&site.level);
        }
    }

    fn spoil(&mut self, bounds: &Bounds, margin: f32, piece: Piece) {
        let [first, last] = [bounds.grown(margin).min, bounds.grown(margin).max].map(chunk_of);
        self.stale.extend((first[0]..=last[0]).flat_map(|x| (first[1]..=last[1]).map(move |z| ([x, z], piece))));
    }

    fn spoil_all(&mut self, site: &Site) {
        self.stale.extend(self.built.keys());
        self.stale.extend(site.ground.chunks().map(|chunk| (chunk, Piece::Ground)));
        self.stale.extend(site.level.props.iter().map(|prop| (chunk_of(prop.at), Piece::Fixtures)));
        self.spoil(&site.ground.bounds(), islets::RANGE, Piece::Islets);
    }

    /// Builds the stale piece that is nearest to the view, with the course before the islets. Returns whether there was one.
    pub fn work(&mut self, site: &Site, view: &View) -> bool {
        let (middle, reach) = (chunk_of(view.focus), chunks_in_reach(view));
        let away = |[x, z]: Cell| (x - middle[0]).abs().max((z - middle[1]).abs());
        let [first, last] = [(-reach, Piece::Fixtures), (reach, Piece::Islets)]
            .map(|(offset, piece)| (middle.map(|at| at + offset), piece));
        let near = self.stale.range(first..=last).filter(|(chunk, _)| away(*chunk) <= reach);
        let Some(&(chunk, piece)) = near.min_by_key(|(chunk, piece)| (*piece == Piece::Islets, away(*chunk))) else {
            return false;
        };
        self.stale.remove(&(chunk, piece));
        let mut items: Vec<Item> = match piece {
            Piece::Ground => dress(site, chunk),
            Piece::Islets => {
                let range = site.ground.bounds().grown(islets::RANGE);
                let [first, last] = [range.min, range.max].map(chunk_of);
                let is_in_range = (0..2).all(|axis| (first[axis]..=last[axis]).contains(&chunk[axis]));
                if is_in_range { islets::in_chunk(site, chunk, &self.busy) } else { Vec::new() }
            }
            Piece::Fixtures => {
                let here = site.level.props.iter().filter(|prop| chunk_of(prop.at) == chunk);
                props::fixtures(site, here)
            }
        };
        items.retain(|item| !item.mesh.indices.is_empty());
        if self.built.remove(&(chunk, piece)).is_some() || !items.is_empty() {
            self.clusters = None;
        }
        self.built.extend((!items.is_empty()).then(|| ((chunk, piece), Cluster::new(items))));
        true
    }

    /// Adds what follows the view, and returns what stands still.
    pub fn draw(&mut self, site: &Site, view: &View, time: f32, out: &mut Vec<Item>) -> Arc<[Cluster]> {
        self.backdrop.draw(site, view, time, out);
        self.clusters
            .get_or_insert_with(|| self.built.values().chain([&self.backdrop.skyline]).cloned().collect())
            .clone()
    }
}
