//! Makes what keys it can of a stick's tilt: eight directions, all or nothing, and no quicker than a finger.

use std::f32::consts::FRAC_PI_4;
use std::ops::RangeInclusive;

use super::clumsy::LATE_TICKS;
use crate::camera::Steering;
use crate::math::{self, Vec2, Vec3};
use crate::sim::{GroupInput, TAKE_HOLD};

/// Keys stay as they are for at least this many ticks, drawn afresh at each change.
const DWELL_TICKS: RangeInclusive<u32> = 4..=8;
/// It misjudges its heading by up to this many radians, likewise.
const MISJUDGED: f32 = 0.1;
/// The share of what it is off course by that it still minds a tick later.
const MEMORY: f32 = 0.95;
/// It picks the keys that leave it least off course after this many ticks, and changes them only to gain this many
/// ticks' travel.
const HORIZON: f32 = 6.0;
const WORTHWHILE: f32 = 0.7;
/// Having pressed the action key, it waits this long to see what that did before it presses again.
const PATIENCE_TICKS: u32 = 2 * LATE_TICKS as u32;

/// The hand that steers one group.
#[derive(Default)]
pub struct Fingers {
    steering: Steering,
    stick: Vec2,
    dwell_ticks: u32,
    misjudged: f32,
    /// What was wished less what was pressed, in ticks of full tilt.
    owed: Vec3,
    action: bool,
    action_ticks: u32,
}

impl Fingers {
    /// `pushing` is the way into the face that the group has hold of.
    pub fn press(
        &mut self,
        wish: &GroupInput,
        pushing: Option<Vec3>,
        yaw: f32,
        random: &mut fastrand::Rng,
    ) -> GroupInput {
        // A cart is steered by the stick itself, which is up the screen to a camera with no yaw.
        let driving = wish.raw != [0, 0];
        let wished = if driving { Vec3::new(wish.stick().x, 0.0, -wish.stick().y) } else { wish.way() };
        let wanted = math::rotation(math::UP, self.misjudged) * wished;
        let way = |stick: Vec2| match driving {
            true => Vec3::new(stick.x, 0.0, -stick.y),
            false => self.steering.clone().direction(stick, yaw),
        };
        // Of two keys that are near enough, it takes the one that does not let go.
        let face = pushing.filter(|face| !wish.action && face.dot(&wished) > TAKE_HOLD);
        let cost = |stick: &Vec2| {
            let slips = face.is_some_and(|face| face.dot(&way(*stick)) < TAKE_HOLD + 0.03);
            let miss = (self.owed + (wanted - way(*stick)) * HORIZON).norm();
            miss + WORTHWHILE * f32::from(*stick != self.stick) + 100.0 * f32::from(slips)
        };
        let directions = (0..8).map(|eighth| math::toward(eighth as f32 * FRAC_PI_4).xz().map(f32::round));
        let best = directions.chain([Vec2::zeros()]).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let best = best.filter(|_| wished != Vec3::zeros()).unwrap_or_default();
        let stick = if self.dwell_ticks == 0 { best } else { self.stick };
        self.owed = if wished == Vec3::zeros() { wished } else { self.owed * MEMORY + wanted - way(stick) };
        self.dwell_ticks = self.dwell_ticks.saturating_sub(1);
        if stick != self.stick {
            (self.stick, self.dwell_ticks) = (stick, random.u32(DWELL_TICKS) - 1);
            self.misjudged = (2.0 * random.f32() - 1.0) * MISJUDGED;
        }

        self.action_ticks = self.action_ticks.saturating_sub(1);
        let fresh = wish.action && !self.action && self.action_ticks == 0;
        self.action = wish.action && (self.action || fresh);
        if fresh {
            self.action_ticks = PATIENCE_TICKS;
        }
        let keys = GroupInput::new(self.steering.direction(stick, yaw), stick);
        GroupInput { jump: wish.jump, action: self.action, ..keys }
    }
}
