//! The player's settings, as they are in their file.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::camera::Settings as Lens;
use crate::present::Hats;
use crate::render::{self, Quality};
use crate::sim::Setup;
use crate::store::Keepsake;
use crate::ui::input::{Bindings, Sticks};

/// The values of a setting that is a whole number, and the step between them in its menu.
pub struct Scale(pub RangeInclusive<u8>, pub u8);

pub const RENDER_SCALE: Scale = Scale(50..=200, 25);
pub const INTERFACE_SCALE: Scale = Scale(75..=130, 5);
pub const FIELD_OF_VIEW: Scale = Scale(35..=75, 5);
pub const VOLUME: Scale = Scale(0..=100, 10);
pub const GAME_SPEED: Scale = Scale(50..=100, 10);
pub const PLAYERS: Scale = Scale(1..=4, 1);

/// Scales, volumes and the speed are in per cent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub full_screen: bool,
    pub vsync: bool,
    pub quality: Quality,
    pub render_scale: u8,
    pub interface_scale: u8,
    pub field_of_view: u8,
    pub reduced_motion: bool,
    pub music: u8,
    pub effects: u8,
    pub game_speed: u8,
    pub lighter_stones: bool,
    pub snap: bool,
    pub players: u8,
    pub sticks: Sticks,
    pub hats: Hats,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            full_screen: false,
            vsync: true,
            quality: Quality::default(),
            render_scale: 100,
            interface_scale: 100,
            field_of_view: Lens::default().fov_deg as u8,
            reduced_motion: false,
            music: 80,
            effects: 100,
            game_speed: 100,
            lighter_stones: false,
            snap: false,
            players: 1,
            sticks: Sticks::default(),
            hats: Hats::default(),
            bindings: Bindings::default(),
        }
    }
}

impl Keepsake for Settings {
    const NAME: &str = "settings";
    const VERSION: i64 = 1;
}

impl Settings {
    /// With every number in its range, whatever the file said.
    pub fn tamed(mut self) -> Self {
        for (value, Scale(range, _)) in [
            (&mut self.render_scale, RENDER_SCALE),
            (&mut self.interface_scale, INTERFACE_SCALE),
            (&mut self.field_of_view, FIELD_OF_VIEW),
            (&mut self.music, VOLUME),
            (&mut self.effects, VOLUME),
            (&mut self.game_speed, GAME_SPEED),
            (&mut self.players, PLAYERS),
        ] {
            *value = (*value).clamp(*range.start(), *range.end());
        }
        if !self.hats.are_distinct() {
            self.hats = Hats::default();
        }
        self
    }

    pub fn picture(&self) -> render::Settings {
        render::Settings { quality: self.quality, scale: f32::from(self.render_scale) / 100.0 }
    }

    pub fn camera(&self, aspect: f32) -> Lens {
        Lens { aspect, fov_deg: self.field_of_view.into(), reduced_motion: self.reduced_motion }
    }

    /// For a level whose crew has groups of these sizes. If it has too few for the players, it is shared out afresh.
    pub fn setup(&self, groups: &[u8]) -> Setup {
        let people: u8 = groups.iter().sum();
        let shares = (0..self.players).map(|player| ((people + self.players - 1 - player) / self.players).max(1));
        Setup {
            groups: if groups.len() < self.players.into() { shares.collect() } else { Vec::new() },
            lighter_stones: self.lighter_stones,
            snap: self.snap,
            slower_percent: 100 - self.game_speed,
            ..Default::default()
        }
    }
}
