//! Finds a way on foot: round barriers, away from edges, up ledges that can be jumped, and down drops that end well.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pathfinding::prelude::astar;

use super::sight::Sight;
use crate::math::Vec3;
use crate::sim::PERSON_RADIUS;

/// Metres between the points of the search's grid.
const PITCH: f32 = 0.5;
/// The highest ledge that is walked up and that is jumped up, and the deepest drop that is taken.
pub const STEP: f32 = 0.42;
const LEAP: f32 = 1.1;
const DROP: f32 = 6.0;
/// A group keeps this far from walls and edges where it can.
const COMFORT: f32 = 0.9;
/// Costs are in centimetres of plain walking. These are for a point that is cramped, for a jump or a drop, and for a
/// launch pad.
const CRAMPED: u32 = 90;
const LEDGE: u32 = 900;
const TRAP: u32 = 2000;
/// The search gives up after this many points, which is 5,000 square metres.
const MOST_POINTS: usize = 20_000;

/// x and z on the grid, and the floor's height in centimetres.
type Node = [i32; 3];

fn point([x, y, z]: Node) -> Vec3 {
    Vec3::new(x as f32 * PITCH, y as f32 / 100.0, z as f32 * PITCH)
}

fn node(point: Vec3) -> Node {
    [point.x / PITCH, point.y * 100.0, point.z / PITCH].map(|axis| axis.round() as i32)
}

/// The floor at a point, or on both sides of it where that is a crack which a foot bridges.
fn footing(sight: &Sight, point: Vec3) -> Option<f32> {
    let floor = sight.floor(point, LEAP, DROP);
    let beside = |way: f32| sight.floor(point + Vec3::new(way, 0.0, way), STEP, STEP);
    floor.filter(|&floor| floor > point.y - STEP).or_else(|| beside(0.1).and_then(|_| beside(-0.1))).or(floor)
}

/// The points from `from` to within `near` metres of `to`.
pub fn find(sight: &Sight, from: Vec3, to: Vec3, near: f32) -> Option<Vec<Vec3>> {
    let known = RefCell::new(BTreeMap::new());
    // What it costs to stand at a node, if anyone can.
    let toll = |node: Node| {
        *known.borrow_mut().entry(node).or_insert_with(|| {
            let feet = point(node);
            let sides = [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()];
            let brink = |reach: f32| sides.iter().any(|side| sight.floor(feet + side * reach, LEAP, 1.0).is_none());
            let cramped = u32::from(brink(COMFORT) || !sight.is_roomy(feet, COMFORT));
            let toll =
                cramped * CRAMPED * (1 + u32::from(cramped > 0 && brink(0.3))) + TRAP * u32::from(sight.is_trap(feet));
            // A wall that can be jumped is no obstacle to standing against.
            (sight.is_roomy(feet, PERSON_RADIUS * 0.9) || sight.is_roomy(feet + Vec3::y() * LEAP * 0.6, PERSON_RADIUS))
                .then_some(toll)
        })
    };
    let successors = |here: &Node| {
        let mut next = Vec::new();
        for [x, z] in [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]] {
            let mut there = point([here[0] + x, here[1], here[2] + z]);
            let Some(height) = footing(sight, there).filter(|_| known.borrow().len() < MOST_POINTS) else {
                continue;
            };
            let ledge = (height - there.y).abs() > STEP;
            let clear = height > there.y - STEP || sight.is_roomy(there, 0.05);
            there.y = height;
            // Landing close under a ledge is fine: they are still running as they fall.
            let toll = toll(node(there)).or((ledge && height < point(*here).y).then_some(CRAMPED));
            if let Some(toll) = toll.filter(|_| clear) {
                next.push((node(there), if x * z == 0 { 50 } else { 71 } + toll + LEDGE * u32::from(ledge)));
            }
        }
        next
    };
    let left = |node: &Node| (point(*node) - to).xz().norm();
    let arrived = |node: &Node| left(node) <= near && (point(*node).y - to.y).abs() < 1.2;
    let (nodes, _) = astar(&node(from), successors, |node| ((left(node) - near).max(0.0) * 100.0) as u32, arrived)?;
    Some(nodes.into_iter().map(point).collect())
}
