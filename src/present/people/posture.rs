//! How a figure holds itself for each thing that it does.

use std::f32::consts::TAU;

use crate::math::lerp;
use crate::sim::Act;

/// Angles are radians. Pairs are left, then right.
#[derive(Clone, Copy, Debug, Default)]
pub struct Posture {
    /// The whole figure tips forward about its feet.
    pub lean: f32,
    pub sway: f32,
    pub spin: f32,
    /// Metres up, and metres forward.
    pub lift: f32,
    pub shift: f32,
    /// Above 0 it is shorter and fatter.
    pub squash: f32,
    /// The head looks down, and to its left.
    pub nod: f32,
    pub glance: f32,
    /// Metres that the hat leaves the head.
    pub hat: f32,
    /// Forward and up from hanging.
    pub arms: [f32; 2],
    /// Out to the side.
    pub spread: [f32; 2],
    pub legs: [f32; 2],
}

impl Posture {
    pub fn blend(&self, to: &Self, share: f32) -> Self {
        let one = |part: fn(&Self) -> f32| lerp(part(self), part(to), share);
        let two = |part: fn(&Self) -> [f32; 2]| [0, 1].map(|side| lerp(part(self)[side], part(to)[side], share));
        Self {
            lean: one(|p| p.lean),
            sway: one(|p| p.sway),
            spin: one(|p| p.spin),
            lift: one(|p| p.lift),
            shift: one(|p| p.shift),
            squash: one(|p| p.squash),
            nod: one(|p| p.nod),
            glance: one(|p| p.glance),
            hat: one(|p| p.hat),
            arms: two(|p| p.arms),
            spread: two(|p| p.spread),
            legs: two(|p| p.legs),
        }
    }

    /// `time` is in seconds, and differs between people so that a crew is never in step. `climb` is m/s upward.
    pub fn of(act: Act, time: f32, climb: f32) -> Self {
        let beat = |hertz: f32| (TAU * hertz * time).sin();
        let stride = |hertz: f32, reach: f32| [beat(hertz) * reach, -beat(hertz) * reach];
        let rest = Self { spread: [0.22; 2], ..Self::default() };
        match act {
            Act::Idle => {
                let glance = (beat(0.13) * 4.0).clamp(-1.0, 1.0) * (beat(0.047) * 2.0).clamp(0.0, 0.9);
                Self { squash: 0.02 * beat(0.6), sway: 0.03 * beat(0.3), glance, nod: 0.05, ..rest }
            }
            Act::Run => Self {
                lean: 0.25,
                sway: 0.08 * beat(2.8),
                lift: 0.13 * beat(2.8).abs(),
                nod: -0.25,
                hat: 0.05 * (1.0 - beat(2.8).abs()),
                arms: stride(2.8, -1.2),
                spread: [0.4; 2],
                legs: stride(2.8, 1.05),
                ..rest
            },
            // Set back, so that it is the hands and not the head that meet the stone.
            Act::Push => Self {
                // A heave, and a tremble on top of it. The feet slip back as the body tips, so the hands stay put.
                lean: 0.66 + 0.12 * beat(0.85) + 0.015 * beat(11.0),
                sway: 0.13 * beat(1.7),
                shift: -0.66 - 0.1 * beat(0.85),
                lift: 0.05 * beat(1.7).abs(),
                squash: -0.06 * beat(0.85),
                nod: -0.6,
                hat: 0.07 * beat(0.85).max(0.0),
                arms: [2.4; 2],
                spread: [0.45; 2],
                legs: stride(1.7, 0.85).map(|leg| leg + 0.1),
                ..rest
            },
            Act::Pull => Self {
                lean: -0.42 + 0.05 * beat(3.0),
                sway: 0.06 * beat(1.5),
                shift: 0.24,
                nod: -0.1,
                arms: [1.1; 2],
                spread: [0.0; 2],
                legs: stride(1.5, 0.45),
                ..rest
            },
            Act::Jump => {
                let rise = (climb / 6.0).clamp(-1.0, 1.0);
                let (squash, hat) = (-0.12 * rise.abs(), 0.2 * (-rise).max(0.0));
                Self { squash, hat, spread: [1.7 - 0.7 * rise; 2], legs: [0.9, -0.5], nod: -0.2 * rise, ..rest }
            }
            Act::Flail | Act::Lost => Self {
                lean: -0.5 + 0.35 * beat(1.3),
                sway: 0.4 * beat(0.9),
                hat: 0.45 + 0.1 * beat(3.0),
                glance: 0.5 * beat(4.0),
                arms: stride(5.0, 1.0),
                spread: stride(4.1, 0.6).map(|arm| arm + 1.9),
                legs: stride(5.5, 1.1),
                ..rest
            },
            Act::Dazed => {
                let (sway, lean) = (TAU * 1.2 * time).sin_cos();
                let (sway, lean, glance) = (0.2 * sway, 0.2 * lean - 0.2, 0.5 * sway);
                Self { sway, lean, glance, lift: -0.3, nod: 0.2, spread: [0.7; 2], legs: [1.3, 1.45], ..rest }
            }
            Act::Slide => Self { lean: 1.45, shift: -0.8, lift: 0.22, nod: -1.1, arms: [2.9; 2], ..rest },
            Act::Glide => {
                let spread = [1.5 + 0.2 * beat(3.0); 2];
                Self { lean: 0.8, shift: -0.5, lift: 0.3, nod: -0.7, spread, legs: stride(1.5, 0.25), ..rest }
            }
            Act::Ride => {
                Self { lean: 0.15, squash: 0.08 + 0.03 * beat(4.0), arms: [1.2, 2.8 + 0.3 * beat(2.0)], ..rest }
            }
            Act::Cheer => {
                let hop = beat(1.1).abs();
                let spread = stride(2.2, 0.3).map(|arm| arm + 2.3);
                Self { lift: 0.5 * hop, squash: 0.14 - 0.26 * hop, hat: 0.3 * hop.powi(3), nod: -0.35, spread, ..rest }
            }
        }
    }

    /// Hands to the mouth and knees knocking, while the judge makes up his mind.
    pub fn anxious(time: f32) -> Self {
        let shiver = (TAU * 7.0 * time).sin();
        Self { sway: 0.025 * shiver, squash: 0.07, lean: 0.1, arms: [2.1; 2], spread: [-0.4; 2], ..Self::default() }
    }

    /// Looking anywhere else, and scuffing a foot.
    pub fn sheepish(time: f32) -> Self {
        let scuff = (TAU * 0.9 * time).sin();
        let (arms, legs) = ([-0.5, 2.7 + 0.15 * (time * 14.0).sin()], [0.35 * scuff, 0.0]);
        Self { nod: 0.45, glance: 0.6, spin: 0.15 * scuff, arms, spread: [0.0, 0.25], legs, ..Self::default() }
    }
}
