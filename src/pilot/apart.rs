//! The hardest thing that a player can do to the camera without trying.

use crate::math;
use crate::sim::{GroupInput, HZ, Input};

/// The first two groups run opposite ways for seven seconds, over any edge that they meet, and then back for five.
pub fn apart(turn_deg: f32) -> impl Iterator<Item = Input> {
    (0..12 * HZ).map(move |tick| {
        let mut input = Input::IDLE;
        let way = math::toward(turn_deg.to_radians()) * if tick < 7 * HZ { 1.0 } else { -1.0 };
        (input.groups[0], input.groups[1]) = (GroupInput::toward(way), GroupInput::toward(-way));
        input
    })
}
