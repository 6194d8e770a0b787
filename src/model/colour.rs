//! Colours, as an artist writes them.

use bytemuck::{Pod, Zeroable};

use crate::math::lerp;

/// sRGB red, green and blue, then opacity.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, u8::MAX])
    }

    /// From linear light, as glTF holds it.
    pub fn from_linear([r, g, b, a]: [f32; 4]) -> Self {
        let encode = |c: f32| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * libm::powf(c, 1.0 / 2.4) - 0.055 };
        Self([encode(r), encode(g), encode(b), a].map(byte))
    }

    /// Red, green and blue in linear light.
    pub fn linear(self) -> [f32; 3] {
        let [r, g, b, _] = self.shares();
        [r, g, b].map(|c| if c <= 0.040_45 { c / 12.92 } else { libm::powf((c + 0.055) / 1.055, 2.4) })
    }

    /// Each channel from 0 to 1, still in sRGB.
    pub fn shares(self) -> [f32; 4] {
        self.0.map(|c| f32::from(c) / 255.0)
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.shares(), other.shares());
        Self(std::array::from_fn(|i| byte(lerp(from[i], to[i], share))))
    }

    /// Darker below 1 and lighter above it.
    pub fn scaled(self, brightness: f32) -> Self {
        let [r, g, b, a] = self.shares();
        Self([r * brightness, g * brightness, b * brightness, a].map(byte))
    }

    /// This colour seen through `filter`.
    pub fn times(self, filter: Self) -> Self {
        let (a, b) = (self.shares(), filter.shares());
        Self(std::array::from_fn(|i| byte(a[i] * b[i])))
    }

    pub fn with_opacity(self, opacity: f32) -> Self {
        let [r, g, b, _] = self.0;
        Self([r, g, b, byte(opacity)])
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
