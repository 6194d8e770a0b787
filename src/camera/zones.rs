//! The designer's handles at the stone's position, blended across the borders of zones.

use nalgebra::SVector;

use super::design::MAX_EACH;
use super::solids::has_bit;
use super::{Report, Style, Tick};
use crate::math::{Spring, Vec3};

/// How far outside a box the stone must go to leave it, in metres, so that rocking on a border changes nothing.
pub(super) const BORDER: f32 = 1.0;
/// A blend is 95% done in about three seconds.
const BLEND_RATE: f32 = 1.6;
/// For the judge, the camera comes in to these many metres plus these many of the stone's radii, and down to this angle.
const CLOSE_UP: (f32, f32) = (6.0, 2.0);
const CLOSE_UP_DEG: f32 = 28.0;

/// The handles in force. Angles are radians.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handles {
    pub distance: f32,
    pub pitch: f32,
    pub approach_turn: f32,
    pub down_screen: f32,
    /// Each style's share. What is left of 1 is `follow`.
    pub centred: f32,
    pub look_ahead: f32,
    pub smart: f32,
    /// A zone's point for the depth axis.
    pub aim: Option<Vec3>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Zones {
    /// A bit for each zone that holds the stone.
    inside: u64,
    blend: Spring<SVector<f32, 7>>,
}

impl Zones {
    pub fn step(&mut self, tick: &Tick, report: &mut Report) -> Handles {
        let design = tick.rig.design;
        let mut numbers = [design.distance, design.angle, design.approach_turn, design.down_screen];
        let (was_inside, mut aim) = (if tick.fresh { 0 } else { self.inside }, None);
        (self.inside, report.zone, report.style) = (0, None, design.style);
        for (i, zone) in design.zone.iter().take(MAX_EACH).enumerate() {
            let border = if has_bit(was_inside, i) { BORDER } else { 0.0 };
            if zone.bounds().grown(border).contains(tick.input.stone.at) {
                let overrides = [zone.distance, zone.angle, zone.approach_turn, zone.down_screen];
                numbers = std::array::from_fn(|k| overrides[k].unwrap_or(numbers[k]));
                aim = zone.aim.map(Vec3::from).or(aim);
                self.inside |= 1 << i;
                (report.zone, report.style) = (Some(i), zone.style.unwrap_or(report.style));
            }
        }

        if tick.input.phase == super::Phase::Judging && !tick.rig.settings.reduced_motion {
            numbers[0] = numbers[0].min(CLOSE_UP.0 + CLOSE_UP.1 * tick.input.stone.radius);
            numbers[1] = numbers[1].min(CLOSE_UP_DEG);
        }
        let styles = [Style::Centred, Style::LookAhead, Style::Smart].map(|style| f32::from(style == report.style));
        let goal = SVector::from_iterator(numbers.into_iter().chain(styles));
        if tick.fresh {
            self.blend = Spring::at_rest(goal);
        }
        let [distance, angle, turn, down_screen, centred, look_ahead, smart] =
            self.blend.step(goal, BLEND_RATE, tick.dt).into();
        let (pitch, approach_turn) = (angle.to_radians(), turn.to_radians());
        (report.distance, report.angle) = (distance, pitch);
        Handles { distance, pitch, approach_turn, down_screen, centred, look_ahead, smart, aim }
    }
}
