//! Steers one group to a point.

use super::path;
use super::sight::Sight;
use crate::math::{self, Vec3};
use crate::sim::{Act, GroupInput, HZ, PERSON_RADIUS};

/// A path is looked over this often, since gates shut and stones move. After no path was found it waits longer.
const REPLAN_TICKS: u32 = HZ / 2;
const RETRY_TICKS: u32 = HZ;
const BRUSH_TICKS: u32 = HZ / 6;
/// It heads for the point this many grid steps ahead.
const LOOK_AHEAD: usize = 2;
/// Within this many metres it leaves the path, which only comes that close, and walks straight.
const LAST_STRETCH: f32 = 0.8;
/// The stick's tilt for each metre left.
const EASING: f32 = 1.3;
/// A group that is more spread out than this is steered for the sake of whoever has farthest to go.
const SCATTERED: f32 = 3.0;

#[derive(Default)]
pub struct Walker {
    path: Vec<Vec3>,
    goal: Vec3,
    wait_ticks: u32,
    /// Where the group was when the path was last looked over.
    looked_from: Vec3,
    /// The way into a load that it walked into, and for how much longer it keeps from going that way.
    brushed: Vec3,
    brushed_ticks: u32,
    /// Ticks for which it has had no way to go.
    pub lost_ticks: u32,
}

impl Walker {
    /// The stick that takes a group to `goal`, and how many metres it has left.
    pub fn steer(&mut self, sight: &Sight, group: usize, goal: Vec3) -> (GroupInput, f32) {
        let (mut input, left) = self.follow_path(sight, group, goal);
        // Someone has walked into a load and taken hold. Going along its face lets go.
        if let Some(person) = sight.members(group).find(|person| person.act == Act::Push) {
            (self.brushed, self.brushed_ticks) = (math::toward(person.heading), BRUSH_TICKS);
        }
        if self.brushed_ticks > 0 {
            self.brushed_ticks -= 1;
            input.way =
                GroupInput::toward(input.way() - self.brushed * (input.way().dot(&self.brushed).max(0.0) + 0.1)).way;
        }
        (input, left)
    }

    /// Searching is most of a pilot's work, so a path is kept while they are on it, making headway, and it is clear.
    fn still_serves(&mut self, sight: &Sight, lead: Vec3, goal: Vec3) -> bool {
        let headway = (lead - std::mem::replace(&mut self.looked_from, lead)).norm() > 1.0;
        let mut rest = self.path.iter().skip_while(|point| (*point - lead).norm() > 0.6).peekable();
        let is_clear = |point: &Vec3| sight.floor(*point, 0.1, 0.1).is_some() && sight.is_roomy(*point, PERSON_RADIUS);
        headway && (goal - self.goal).norm() < 0.3 && rest.peek().is_some() && rest.all(is_clear)
    }

    fn follow_path(&mut self, sight: &Sight, group: usize, goal: Vec3) -> (GroupInput, f32) {
        let Some(middle) = sight.middle(group) else { return (GroupInput::default(), f32::MAX) };
        let feet = || sight.members(group).map(|person| person.feet);
        let left = |feet: Vec3| (feet - goal).xz().norm().max((feet.y - goal.y).abs() - 1.0);
        let scatter = SCATTERED.max(0.4 * feet().count() as f32);
        let whole = feet().all(|feet| (feet - middle).norm() < scatter / 2.0 + 0.5 && (feet.y - middle.y).abs() < 0.45);
        let lead = match whole && sight.floor(middle, 0.5, 1.5).is_some() {
            true => middle,
            false => feet().max_by(|a, b| left(*a).total_cmp(&left(*b))).unwrap_or(middle),
        };
        let tilt = (left(lead) * EASING).min(1.0);
        if left(lead) < LAST_STRETCH {
            self.lost_ticks = 0;
            return (GroupInput::toward(math::flat_unit(goal - lead).unwrap_or_default() * tilt), left(lead));
        }

        let airborne = sight.members(group).any(|person| matches!(person.act, Act::Jump | Act::Flail));
        let stale = self.wait_ticks == 0 || (!self.path.is_empty() && (goal - self.goal).norm() > 1.5);
        if stale && !airborne && self.still_serves(sight, lead, goal) {
            self.wait_ticks = REPLAN_TICKS;
        } else if stale && !airborne {
            let found = path::find(sight, lead, goal, LAST_STRETCH * 0.7);
            self.wait_ticks = if found.is_some() { REPLAN_TICKS } else { RETRY_TICKS };
            (self.path, self.goal) = (found.unwrap_or_default(), goal);
        }
        self.wait_ticks = self.wait_ticks.saturating_sub(1);
        let nearest =
            (0..self.path.len()).min_by(|&a, &b| (self.path[a] - lead).norm().total_cmp(&(self.path[b] - lead).norm()));
        let Some(nearest) = nearest else {
            self.lost_ticks += 1;
            return (GroupInput::default(), left(lead));
        };
        self.lost_ticks = 0;
        let ahead = self.path.get(nearest + LOOK_AHEAD).unwrap_or(&goal);
        let mut input = GroupInput::toward(math::flat_unit(ahead - lead).unwrap_or_default() * tilt);
        let ledge = self.path[nearest..].windows(2).take(LOOK_AHEAD + 1).any(|step| step[1].y - step[0].y > path::STEP);
        // Pressed afresh every few ticks, so that it is buffered for whoever is still coming down.
        input.jump = ledge && sight.frame.tick % 8 < 4;
        (input, left(lead))
    }
}
