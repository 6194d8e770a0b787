//! A monument as the player has built it so far, crooked stones and all, for the camera to admire.

use std::path::Path;

use crate::camera::{Pose, Settings, ShotKind};
use crate::level::{Level, Monument};
use crate::math::{self, Bounds, UP, Vec3};
use crate::present::{Hats, Options};
use crate::run::{Course, Run};
use crate::scene::Scene;
use crate::sim::{DT, Frame, Input};
use crate::store;
use crate::ui::progress::{Crookedness, Progress};
use crate::ui::ticker::Ticker;
use crate::ui::{Error, Stage};

/// The camera looks down by this many radians, and swings this many to either side, at this many a second.
const PITCH: f32 = 0.4;
const SWING: (f32, f32) = (0.6, 0.22);
/// It stands at least this many metres away, and puts the monument this share of the way to the picture's right edge.
const NEAREST: f32 = 18.0;
const ASIDE: f32 = 0.4;

pub struct Showing {
    /// The last level that was won, in which the stones are set at once, so that what is wired to them runs.
    run: Run,
    is_won: bool,
    stage: Stage,
    ticker: Ticker,
    bounds: Bounds,
    /// The heading from the monument to where its designer shows it from.
    front: f32,
}

impl Showing {
    pub fn new(monument: &Monument, progress: &Progress) -> Result<Self, Error> {
        let ids = monument.levels();
        let won = ids.iter().rev().find(|id| progress.standing(id).stars > 0);
        let id = won.or(ids.first()).copied().unwrap_or_default();
        let mut level = store::load_level(Path::new(id))?;
        for stone in level.stones.iter_mut().filter(|_| won.is_some()) {
            let left = stone.name.as_ref().and_then(|name| progress.standing(id).stones.get(name));
            if let Some(target) = stone.target {
                (stone.at, stone.turn) = crooked(target.at, target.turn, left);
            }
        }
        // Whatever slept in a stone's place has been moved on.
        let placed: Vec<_> = level.stones.iter().filter(|_| won.is_some()).map(|stone| stone.at).collect();
        level.props.retain(|prop| prop.loose.is_none() || placed.iter().all(|at| (prop.at - at).norm() > 1.5));
        // The physics has the earlier stones true, or a crooked one could shove a later one away before it is set.
        let course = Course::new(level.clone());
        for prop in &mut level.props {
            let left = prop.laid_in().and_then(|(id, name)| progress.standing(id).stones.get(name));
            (prop.at, prop.turn) = crooked(prop.at, prop.turn, left);
        }
        let bounds = extent(&level);
        let finish = level.camera.shot.iter().find(|shot| shot.kind == ShotKind::Finish);
        let eye = finish.and_then(|shot| shot.points.last()).map_or(level.crew.at, |point| point.eye.into());
        let mut showing = Self {
            run: Run::unattended(&course),
            is_won: won.is_some(),
            stage: Stage::new(&Course { level: level.into(), ..course }),
            ticker: Ticker::default(),
            bounds,
            front: math::heading(eye - bounds.centre()),
        };
        showing.run.recorder().close();
        (0..2 * showing.run.frame().stones.len() + 1).for_each(|_| showing.tick());
        Ok(showing)
    }

    fn tick(&mut self) {
        let set = self.is_won && self.run.frame().tick.is_multiple_of(2);
        // With no events, since all this happened long ago.
        let frame = Frame { events: Vec::new(), ..self.run.advance(&Input { set, ..Input::IDLE }).clone() };
        self.stage.push(&frame, self.run.view());
    }

    pub fn scene(&mut self, dt: f32, lens: Settings, hats: Hats) -> Scene {
        (0..self.ticker.due(dt)).for_each(|_| self.tick());
        let (share, fov, size) = (self.ticker.share(), lens.fov_deg.to_radians(), self.bounds.size());
        let seconds = (self.run.frame().tick as f32 + share) * DT;
        let (half_high, half_wide) = (math::tan(fov / 2.0), math::tan(fov / 2.0) * lens.aspect);
        let radius = size.xz().max() / 2.0;
        let distance = (radius / (half_wide * (1.0 - ASIDE))).max(size.y * 0.75 / half_high) + radius;
        let way = math::toward(self.front + SWING.0 * math::sin(SWING.1 * seconds)) * math::cos(PITCH);
        let (centre, distance) = (self.bounds.centre(), distance.max(NEAREST));
        let mut pose = Pose::looking_at(centre + (way + UP * math::sin(PITCH)) * distance, centre, fov);
        pose.eye -= pose.right() * distance * half_wide * ASIDE;
        self.stage
            .scene(share, &pose, Options { hide_guides: true, admiring: true, hats, ..Options::default() })
            .clone()
    }
}

fn crooked(at: Vec3, turn: f32, left: Option<&Crookedness>) -> (Vec3, f32) {
    let [x, y, z, degrees] = left.copied().unwrap_or_default().map(f32::from);
    (at + Vec3::new(x, y, z) / 100.0, turn + degrees)
}

/// The box round a level's masonry and targets.
fn extent(level: &Level) -> Bounds {
    let masonry = level.props.iter().filter(|prop| prop.is_masonry()).map(|prop| level.prop_solid(prop));
    let masonry = masonry.map(|solid| (solid.start, solid.size));
    let stones = level.stones.iter().filter_map(|stone| Some((level.goal(stone)?, level.stone_solid(stone).size)));
    Bounds::around(
        masonry.chain(stones).flat_map(|(place, size)| [-0.5, 0.5].map(|end| place.world_from_local(size * end))),
    )
}
