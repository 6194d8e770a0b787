//! Gives an imported level whatever it lacks to be played, and says what has nothing to stand on.

use super::draft::table;
use crate::camera::Obstacles;
use crate::edit::{Document, Id, Kind, Refusal, point};
use crate::ground::Ground;
use crate::level::Level;
use crate::math::{self, UP, Vec3};

/// Metres of level floor that a stand-in needs to each side, and from the stone back to the crew.
const ROOM: f32 = 2.5;
/// Floor is looked for at about this many places along each side of the level.
const SAMPLES: usize = 64;
/// Metres below a thing within which it has a floor.
const DROP: f32 = 3.0;
/// The camera's volumes are this much thicker than a mesh.
const SKIN: f32 = 0.01;

pub fn complete(document: &mut Document, needs_crew: bool, notes: &mut Vec<String>) -> Result<(), Refusal> {
    if document.level().blocks.is_empty() {
        // A level must have a block. One of air adds nothing to the course.
        let corners = [("from", point([0.0; 3])), ("to", point([1.0; 3])), ("material", "air".into())];
        document.add(Kind::Ground, table(corners))?;
    }
    // Sizes that the validators would refuse are no ground to build on.
    if document.problems().iter().any(|(path, _)| path.starts_with("ground") || path.starts_with("prop")) {
        return Ok(());
    }
    let ground = Ground::new(document.level());
    let places = || level_places(&ground);
    if document.level().stones.is_empty()
        && let Some(at) = places().into_iter().max_by(|a, b| a.z.total_cmp(&b.z))
    {
        document.add(Kind::Stone, table([("at", point(at))]))?;
        notes.push("nothing is marked as a stone, so there is a stand-in; mark one, or move this in the editor".into());
    }
    for id in Kind::Stone.ids(document.level()) {
        let stone = document.level().stones[id.index].clone();
        let reach = |at: &Vec3| (at - stone.at).norm() - if (at.y - stone.at.y).abs() > 0.1 { 1e4 } else { 0.0 };
        if stone.target.is_none()
            && !stone.spare
            && let Some(at) = places().into_iter().max_by(|a, b| reach(a).total_cmp(&reach(b)))
        {
            document.set(id, "target.at", point(at))?;
            notes.push(format!("{} has no target marked, so there is a stand-in", called(document.level(), id)));
        }
    }
    if let Some(stone) = document.level().stones.first().filter(|_| needs_crew) {
        let away = stone.target.and_then(|target| math::flat_unit(stone.at - target.at)).unwrap_or(Vec3::z());
        let at = stone.at + away * ROOM;
        document.set(Id::CREW, "at", point(at))?;
        notes.push("nothing is marked as the crew, so it starts behind the first stone".into());
    }
    let level = document.level();
    let stones = Kind::Stone.ids(level).map(|id| (called(level, id), level.stones[id.index].at));
    for (name, at) in stones.chain([("the crew".to_owned(), level.crew.at)]) {
        if ground.sweep(at + UP * 0.5, at - UP * DROP, 0.0).is_none() {
            notes.push(format!("{name} has no fixed floor under it; if it falls, make the floor solid"));
        }
    }
    Ok(())
}

fn called(level: &Level, id: Id) -> String {
    id.name(level).map_or(id.to_string().to_lowercase(), |name| format!("`{name}`"))
}

/// Points of open, level floor, those nearest the middle in x last.
fn level_places(ground: &Ground) -> Vec<Vec3> {
    let bounds = Obstacles::bounds(ground).grown(1.0);
    let floor = |at: Vec3| {
        let [sky, sea] = [bounds.max.y, bounds.min.y].map(|y| Vec3::new(at.x, y, at.z));
        let found = math::lerp(sky, sea, ground.sweep(sky, sea, 0.0)?.share);
        Some(found - UP * ground.floor(found + UP * SKIN).map_or(SKIN, |_| 0.0))
    };
    let shares = (0..=SAMPLES).flat_map(|x| (0..=SAMPLES).map(move |z| Vec3::new(x as f32, 0.0, z as f32)));
    let grid = shares.map(|share| (bounds.min + bounds.size().component_mul(&share) / SAMPLES as f32).map(f32::round));
    let is_open = |at: &Vec3| {
        let around = [Vec3::x(), -Vec3::x(), Vec3::z() * 1.5, -Vec3::z()].map(|way| floor(at + way * ROOM));
        around.iter().all(|other| other.is_some_and(|other| (other.y - at.y).abs() < 0.02))
    };
    let mut places: Vec<_> = grid.filter_map(floor).filter(is_open).collect();
    places.sort_by(|a, b| (b.x - bounds.centre().x).abs().total_cmp(&(a.x - bounds.centre().x).abs()));
    places
}
