//! The gentlest acceleration that meets a few limits at once.

use crate::math::{Vec2, Vec3};

/// The most passes over the limits. Each tick starts again, so what little is left over is made up on the next.
const PASSES: usize = 24;
/// A change smaller than this, in m/s², is not worth another pass.
const TOLERANCE: f32 = 1e-3;

/// An acceleration of the eye in the view's coordinates, and of the view's pan and tilt.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Push {
    pub eye: Vec3,
    pub turn: Vec2,
}

/// Asks that a push, measured along `along`, is at least `least`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub along: Push,
    pub least: f32,
}

impl Limit {
    pub const NONE: Self = Self::on_eye(Vec3::new(1.0, 0.0, 0.0), f32::NEG_INFINITY);

    pub const fn on_eye(along: Vec3, least: f32) -> Self {
        Self { along: Push { eye: along, turn: Vec2::new(0.0, 0.0) }, least }
    }

    /// Whether `push` only just meets this limit, or fails to.
    pub fn binds(&self, push: &Push) -> bool {
        self.shortfall(push) > -10.0 * TOLERANCE
    }

    fn shortfall(&self, push: &Push) -> f32 {
        self.least - self.along.eye.dot(&push.eye) - self.along.turn.dot(&push.turn)
    }
}

/// The push nearest to `wish` that meets every limit, by Hildreth's method. Where they conflict, later limits win.
/// `turning` is how freely the view turns in place of the eye moving, in 1/m²; at 0 the wished turn is kept.
pub(super) fn nearest<const N: usize>(wish: Push, limits: &[Limit; N], turning: f32) -> Push {
    let (mut push, mut shares) = (wish, [0.0_f32; N]);
    for _ in 0..PASSES {
        let mut moved = 0.0_f32;
        for (limit, share) in limits.iter().zip(&mut shares) {
            let shortfall = limit.shortfall(&push);
            if shortfall > 0.0 || *share > 0.0 {
                let change = (shortfall / (1.0 + turning * limit.along.turn.norm_squared())).max(-*share);
                *share += change;
                push.eye += limit.along.eye * change;
                push.turn += limit.along.turn * (change * turning);
                moved = moved.max(change.abs());
            }
        }
        if moved < TOLERANCE {
            break;
        }
    }
    push
}

/// The least steady acceleration that stops a `gap` closing at `speed` from being gone at any time between `soonest`
/// and `latest` seconds from now. It is negative when there is gap to spare.
pub(super) fn braking(gap: f32, speed: f32, soonest: f32, latest: f32) -> f32 {
    let by = |seconds: f32| 2.0 * (speed * seconds - gap) / (seconds * seconds);
    if gap <= 0.0 {
        by(soonest).max(by(latest))
    } else if speed * latest > 2.0 * gap {
        by((2.0 * gap / speed).max(soonest))
    } else {
        by(latest)
    }
}
