//! The still world: dressed ground, the islets round it, and all that lies beyond. It is built a chunk at a time, as
//! the view comes near.

mod backdrop;
mod islets;
mod patchwork;
mod shore;
mod tops;
mod walls;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use self::backdrop::Backdrop;
pub(super) use self::patchwork::Patchwork;
pub(super) use self::shore::water_vertex;
use super::theme::Palette;
use crate::ground::{CHUNK, Cell, Ground, Span, cell_of};
use crate::level::{Level, Material, Stone};
use crate::math::{self, Bounds, Mat4, UP, Vec3};
use crate::model::Builder;
use crate::scene::{Cluster, Finish, Item, View, moved_bounds};

/// Metres from the lowest ground or prop down to the sea.
const FREEBOARD: f32 = 1.2;
/// Metres round the view's focus within which land is always built, and the most that ever is.
const NEAR: f32 = 130.0;
const FAR: f32 = 400.0;

/// What every part of the dressing looks at.
pub(super) struct Site {
    pub level: Arc<Level>,
    pub ground: Arc<Ground>,
    pub palette: Palette,
    /// The height of the sea.
    pub sea: f32,
    /// Cells that a machine lies on, through which no flower may poke.
    covered: BTreeSet<Cell>,
}

impl Site {
    /// Its sea is cloud, so it has no boats, beaches or reefs, and few islets.
    fn is_aloft(&self) -> bool {
        self.level.theme == crate::level::Theme::Highland
    }

    pub fn new(level: Arc<Level>, ground: Arc<Ground>) -> Self {
        let lowest = level.props.iter().map(|prop| prop.at.y).fold(ground.bounds().min.y, f32::min);
        let mut palette = Palette::of(level.theme);
        palette.light.to_sun = best_sun(&level, palette.light.to_sun);
        Self { palette, sea: lowest - FREEBOARD, covered: covered_cells(&level), level, ground }
    }

    /// A cell's lowest span, if cliffs carry it down to the sea. Wood stands on posts instead.
    fn rooted(&self, cell: Cell) -> Option<&Span> {
        self.ground.column(cell).first().filter(|span| span.material != Material::Wood)
    }

    /// The height of the ground under `point`, if it is within `reach` of it.
    pub fn floor_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        let floor = self.ground.floor(point + UP * 0.3)?;
        ((floor.height - point.y).abs() <= reach).then_some(floor.height)
    }
}

fn covered_cells(level: &Level) -> BTreeSet<Cell> {
    const WIDEST: f32 = 24.0;
    let floors =
        level.live_props().filter(|(_, prop)| prop.loose.is_none() && prop.blows.is_none() && prop.water.is_none());
    let cells = floors.flat_map(|(_, prop)| {
        let solid = level.prop_solid(prop);
        let half = solid.size.map(|side| side.min(WIDEST)) / 2.0;
        let bounds = moved_bounds(&Bounds { min: -half, max: half }, &solid.start.matrix());
        let (first, last) = (cell_of(bounds.min), cell_of(bounds.max));
        (first[0]..=last[0]).flat_map(move |x| (first[1]..=last[1]).map(move |z| [x, z]))
    });
    cells.collect()
}

/// A theme places its sun for a camera that looks toward -z. A level's camera stands behind each stone in turn, so the
/// sun is swung round to be as nearly over the camera's shoulder as it can for all of them.
fn best_sun(level: &Level, to_sun: Vec3) -> Vec3 {
    const TURNS: usize = 24;
    let behind = |stone: &Stone| Some(math::heading(stone.at - stone.target?.at));
    let shoulder = math::heading(to_sun);
    let miss = |turn: f32| {
        let angles = level.stones.iter().filter_map(behind).map(|camera| math::wrap(shoulder + turn - camera));
        angles.map(|angle| (angle.abs() - shoulder.abs()).powi(2) + 0.01 * (angle - shoulder).abs()).sum::<f32>()
    };
    let turns = (0..TURNS).map(|i| std::f32::consts::TAU * i as f32 / TURNS as f32);
    math::rotation(UP, turns.min_by(|&a, &b| miss(a).total_cmp(&miss(b))).unwrap_or(0.0)) * to_sun
}

pub(super) struct Land {
    chunks: BTreeMap<Cell, Cluster>,
    /// Still props, by chunk.
    fixtures: Vec<Cluster>,
    /// Where islets must not stand.
    busy: Vec<Bounds>,
    backdrop: Backdrop,
    /// The chunk that the view was over, and how many chunks round it were built.
    built_for: Option<(Cell, i32)>,
    pub clusters: Arc<[Cluster]>,
    /// Holds each islet with what grows on it.
    pub islets: Vec<Bounds>,
}

impl Land {
    pub fn new(site: &Site, fixtures: Vec<Item>) -> Self {
        let mut by_chunk = BTreeMap::<_, Vec<_>>::new();
        for item in fixtures {
            by_chunk.entry(chunk_of(item.bounds().centre())).or_default().push(item);
        }
        Self {
            chunks: BTreeMap::new(),
            fixtures: by_chunk.into_values().map(Cluster::new).collect(),
            busy: islets::busy_places(&site.level),
            backdrop: Backdrop::new(site),
            built_for: None,
            clusters: Arc::default(),
            islets: Vec::new(),
        }
    }

    /// Builds what has come within range, and adds what follows the view: sea, sky and birds.
    pub fn draw(&mut self, site: &Site, view: &View, time: f32, out: &mut Vec<Item>) {
        self.backdrop.draw(site, view, time, out);
        let reach = chunks_in_reach(view);
        let middle = chunk_of(view.focus);
        if self.built_for.replace((middle, reach)) == Some((middle, reach)) {
            return;
        }
        let all = site.ground.bounds().grown(islets::RANGE);
        let (first, last, known) = (chunk_of(all.min), chunk_of(all.max), self.chunks.len());
        let span = |axis: usize| (middle[axis] - reach).max(first[axis])..=(middle[axis] + reach).min(last[axis]);
        for chunk in span(0).flat_map(|x| span(1).map(move |z| [x, z])) {
            self.chunks.entry(chunk).or_insert_with(|| {
                let mut items = dress(site, chunk);
                let islets = islets::in_chunk(site, chunk, &self.busy);
                self.islets.extend(islets.iter().filter(|item| item.finish == Finish::Scenery).map(Item::bounds));
                items.extend(islets);
                items.retain(|item| !item.mesh.indices.is_empty());
                Cluster::new(items)
            });
        }
        if self.chunks.len() > known || self.clusters.is_empty() {
            let built = self.chunks.values().filter(|cluster| !cluster.items.is_empty());
            self.clusters = built.chain(&self.fixtures).chain([&self.backdrop.skyline]).cloned().collect();
        }
    }
}

fn chunks_in_reach(view: &View) -> i32 {
    ((NEAR + view.distance()).min(FAR) / CHUNK as f32) as i32
}

fn chunk_of(point: Vec3) -> Cell {
    cell_of(point).map(|at| at.div_euclid(CHUNK))
}

/// The meshes of one chunk.
#[derive(Default)]
struct Dressing {
    solid: Builder,
    /// Tufts, pebbles and stains, which are too small to cast a shadow worth its cost.
    trim: Builder,
    /// More of each, which low quality leaves out.
    solid_garnish: Builder,
    trim_garnish: Builder,
    water: Builder,
}

fn dress(site: &Site, chunk: Cell) -> Vec<Item> {
    let mut dressing = Dressing::default();
    for z in (0..CHUNK).map(|z| chunk[1] * CHUNK + z) {
        let row = (0..CHUNK).map(|x| [chunk[0] * CHUNK + x, z]);
        for cell in row.clone().filter(|&cell| !site.ground.column(cell).is_empty()) {
            for face in site.ground.faces(cell) {
                match face.normal.y {
                    0.0 => walls::dress(site, &face, &mut dressing),
                    0.0.. => tops::dress(site, &face, &mut dressing),
                    _ => walls::underside(site, cell, &face, &mut dressing),
                }
            }
            walls::roots(site, cell, &mut dressing);
            shore::round_cell(site, cell, &mut dressing.water);
        }
        walls::bedrock(site, &row.collect::<Vec<_>>(), &mut dressing.solid);
    }
    let item = |mesh, finish| Item::new(&mesh, Mat4::identity(), finish);
    vec![
        item(dressing.solid.garnished(dressing.solid_garnish), Finish::Scenery),
        item(dressing.trim.garnished(dressing.trim_garnish), Finish::Scenery).shadowless(),
        item(dressing.water.share(), Finish::Water),
    ]
}
