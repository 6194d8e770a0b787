//! Values that several commands take.

use std::str::FromStr;

use crate::render;

const LARGEST_SIDE: u32 = 8192;

/// A width and a height, written as `1280x720`.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub [u32; 2]);

impl Size {
    /// Within what the camera can frame.
    pub fn aspect(self) -> f32 {
        (self.0[0] as f32 / self.0[1] as f32).clamp(0.1, 10.0)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
        let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
        sides.map(Self).ok_or_else(|| format!("write two numbers from 1 to {LARGEST_SIDE} with an x between them"))
    }
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Quality {
    Low,
    #[default]
    Default,
    High,
}

impl From<Quality> for render::Settings {
    fn from(quality: Quality) -> Self {
        Self::from(match quality {
            Quality::Low => render::Quality::Low,
            Quality::Default => render::Quality::Default,
            Quality::High => render::Quality::High,
        })
    }
}
