//! Each theme's palette, light and scenery.

use crate::level::{Material, Theme};
use crate::math::Vec3;
use crate::model::Colour;
use crate::scene::Light;

const fn c(rgb: u32) -> Colour {
    Colour::hex(rgb)
}

/// Red, blue, yellow and violet. Each group has a hat of its own too: a cone, a wide brim, horns and a crest.
pub const GROUP_COLOURS: [Colour; 4] = [c(0xff4d3d), c(0x2f7dff), c(0xffc81e), c(0xc057f5)];

pub(super) const GOLD: Colour = c(0xffd23a);
/// The inlay of a stone that has been set.
pub(super) const SET_INLAY: Colour = c(0xe3a21c);
pub(super) const CREAM: Colour = c(0xfff6e2);
pub(super) const DANGER: Colour = c(0xe8453c);
pub(super) const IRON: Colour = c(0x4b4660);
pub(super) const TIMBER: Colour = c(0x8a5a3c);
pub(super) const ROPE: Colour = c(0xe6c88a);

#[derive(Clone, Debug)]
pub(super) struct Palette {
    pub light: Light,
    pub zenith: Colour,
    /// Two greens that drift into each other.
    pub grass: [Colour; 2],
    pub path: Colour,
    pub sand: Colour,
    pub paving: Colour,
    /// The strata of cliffs.
    pub cliff: [Colour; 2],
    pub stone: Colour,
    /// What is carved into stones.
    pub inlay: Colour,
    pub flowers: [Colour; 2],
    /// Built-in models for the islets round the course. A name given twice is twice as common.
    pub trees: &'static [&'static str],
    pub landmarks: &'static [&'static str],
    pub clutter: &'static [&'static str],
    /// What stands on the horizon, between hills.
    pub skyline: &'static str,
    pub hills: Colour,
    /// What covers islets.
    pub cover: Material,
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        match theme {
            Theme::Meadow => meadow(),
            Theme::Desert => desert(),
            Theme::Tuscan => tuscan(),
            Theme::Island => island(),
            Theme::Jungle => jungle(),
            Theme::Highland => highland(),
        }
    }

    pub fn boulder(&self) -> Colour {
        self.cliff[1].mix(self.paving, 0.55).scaled(0.92)
    }

    pub fn top(&self, material: Material) -> Colour {
        match material {
            Material::Grass | Material::Air => self.grass[0],
            Material::Path => self.path,
            Material::Sand => self.sand,
            Material::Rock => self.paving,
            Material::Wood => c(0xcf9558),
            Material::Ice => c(0xb5e6f7),
            Material::Mud => c(0x7a5238),
        }
    }
}

fn meadow() -> Palette {
    Palette {
        light: Light::default(),
        zenith: c(0x4a9fe8),
        grass: [c(0x6cb356), c(0x9bc655)],
        path: c(0xddb97f),
        sand: c(0xecd7a0),
        paving: c(0xc9bca0),
        cliff: [c(0xc99562), c(0xb07a55)],
        stone: c(0xe9e3d8),
        inlay: c(0x3f8fc9),
        flowers: [c(0xffffff), c(0xffd84a)],
        trees: &["oak", "oak", "oak", "blossom"],
        landmarks: &["cottage", "windmill", "cottage", "menhir"],
        clutter: &["sheep", "sheep", "bush", "haystack"],
        skyline: "mountain",
        hills: c(0x6cb060),
        cover: Material::Grass,
    }
}

fn desert() -> Palette {
    Palette {
        light: Light {
            to_sun: Vec3::new(0.6, 0.7, 0.4).normalize(),
            sun: c(0x625830),
            sky: c(0xaca8d4),
            bounce: c(0xb8948c),
            haze: c(0xfde6c2),
            deep_water: c(0x1a9aa8),
            shallow_water: c(0x6fe0c4),
            ..Light::default()
        },
        zenith: c(0x52aee0),
        grass: [c(0x7cb058), c(0xaac060)],
        path: c(0xd6a06a),
        sand: c(0xe6c07c),
        paving: c(0xd6a67c),
        cliff: [c(0xdb8a52), c(0xc26a45)],
        stone: c(0xeadfc8),
        inlay: c(0x1f6fc9),
        flowers: [c(0xff7fa8), c(0xffffff)],
        trees: &["palm"],
        landmarks: &["obelisk", "tent"],
        clutter: &["urn", "fern", "rock"],
        skyline: "mesa",
        hills: c(0xe0b070),
        cover: Material::Sand,
    }
}

fn tuscan() -> Palette {
    Palette {
        light: Light {
            to_sun: Vec3::new(-0.7, 0.55, 0.42).normalize(),
            sun: c(0x80662c),
            sky: c(0xa6aad8),
            bounce: c(0xa88c8c),
            haze: c(0xffdfc0),
            deep_water: c(0x3f86b0),
            shallow_water: c(0x86d2c8),
            ..Light::default()
        },
        zenith: c(0x6f9be0),
        grass: [c(0x7fad58), c(0xadbd60)],
        path: c(0xe0bd8c),
        sand: c(0xe8d0a0),
        paving: c(0xcf8c68),
        cliff: [c(0xe0bc8c), c(0xc79a70)],
        stone: c(0xe6dfd2),
        inlay: c(0xc2483a),
        flowers: [c(0xf04438), c(0xb48cf0)],
        trees: &["cypress", "cypress", "stone-pine"],
        landmarks: &["villa", "campanile", "villa", "column"],
        clutter: &["urn", "bush", "haystack", "barrel"],
        skyline: "mountain",
        hills: c(0x8fa858),
        cover: Material::Grass,
    }
}

fn island() -> Palette {
    Palette {
        light: Light {
            to_sun: Vec3::new(0.5, 0.78, 0.38).normalize(),
            sun: c(0x685430),
            sky: c(0xa2b4dc),
            haze: c(0xd2f4f6),
            deep_water: c(0x1c9ccc),
            shallow_water: c(0x7cf5dc),
            ..Light::default()
        },
        zenith: c(0x2c9cf0),
        grass: [c(0x52ac68), c(0x8cc462)],
        path: c(0xe6b57c),
        sand: c(0xe8cf94),
        paving: c(0x8f8694),
        cliff: [c(0xa07e78), c(0x84666c)],
        stone: c(0xead6c2),
        inlay: c(0xe8543f),
        flowers: [c(0xff5c8a), c(0xffe14a)],
        trees: &["palm"],
        landmarks: &["head", "hut", "head"],
        clutter: &["fern", "rock", "bush", "barrel"],
        skyline: "volcano",
        hills: c(0x48a868),
        cover: Material::Sand,
    }
}

fn jungle() -> Palette {
    Palette {
        light: Light {
            to_sun: Vec3::new(-0.45, 0.78, 0.44).normalize(),
            sun: c(0x745a28),
            sky: c(0x94b0cc),
            bounce: c(0x989c9c),
            haze: c(0xd0ecc8),
            haze_distance: 75.0,
            deep_water: c(0x1c8078),
            shallow_water: c(0x62cfa0),
        },
        zenith: c(0x5cbcc8),
        grass: [c(0x449858), c(0x6cb544)],
        path: c(0xc48a58),
        sand: c(0xdcc48a),
        paving: c(0x9ca688),
        cliff: [c(0xa87050), c(0x8a5a48)],
        stone: c(0xe6d6b6),
        inlay: c(0x16a085),
        flowers: [c(0xff6a3c), c(0xf78fe0)],
        trees: &["kapok", "kapok", "palm"],
        landmarks: &["temple", "temple", "hut"],
        clutter: &["fern", "fern", "mushroom", "bush"],
        skyline: "volcano",
        hills: c(0x2f8858),
        cover: Material::Grass,
    }
}

fn highland() -> Palette {
    Palette {
        light: Light {
            to_sun: Vec3::new(0.66, 0.58, 0.46).normalize(),
            sun: c(0x84692e),
            sky: c(0xa4b0d8),
            bounce: c(0xa8a0b4),
            haze: c(0xf0ecf6),
            haze_distance: 100.0,
            // Its sea is cloud.
            deep_water: c(0xc8d2ee),
            shallow_water: c(0xf0f0fa),
        },
        zenith: c(0x6c86d8),
        grass: [c(0x62a870), c(0x9cbc62)],
        path: c(0xbfa888),
        sand: c(0xd8ccb4),
        paving: c(0xa6a6b2),
        cliff: [c(0xaaa09c), c(0x88828c)],
        stone: c(0xe0dbdc),
        inlay: c(0x8a4cd0),
        flowers: [c(0xc77fe8), c(0xffffff)],
        trees: &["quenua"],
        landmarks: &["inca-house"],
        clutter: &["llama", "rock", "llama", "bush"],
        skyline: "sugarloaf",
        hills: c(0x5c9470),
        cover: Material::Grass,
    }
}
