//! What every screen can reach.

use egui::TextureId;

use super::input::Pads;
use super::notices::Notices;
use super::progress::Progress;
use super::touch::Touch;
use super::{Aside, Controls, Settings};
use crate::camera;
use crate::level::Theme;
use crate::present::sound::Heard;
use crate::scene::Scene;
use crate::store::{Home, Keepsake};

/// The player's choices, saved and not.
pub struct Preferences {
    pub settings: Settings,
    /// From the settings and the window's shape.
    pub camera: camera::Settings,
    pub overlay: bool,
    /// The best run so far plays along as a ghost.
    pub race_best: bool,
}

pub struct Shared {
    pub(super) home: Home,
    pub(super) controls: Controls,
    pub(super) pads: Pads,
    pub(super) touch: Touch,
    pub(super) preferences: Preferences,
    pub(super) progress: Progress,
    pub(super) notices: Notices,
    /// The rest is what a screen gives back each frame.
    pub(super) asides: Vec<Aside>,
    pub(super) heard: Vec<Heard>,
    pub(super) theme: Option<Theme>,
    /// The crew is being steered, with no menu open.
    pub(super) steering: bool,
}

impl Shared {
    pub(super) fn load(home: Home, flags: impl FnOnce(&mut Settings), aspect: f32) -> Self {
        let ((settings, first), (progress, second)) = (home.kept::<Settings>().load(), home.kept().load());
        let (mut settings, mut notices) = (settings.tamed(), Notices::default());
        flags(&mut settings);
        first.into_iter().chain(second).for_each(|warning| notices.warn(warning));
        let preferences = Preferences { camera: settings.camera(aspect), settings, overlay: false, race_best: false };
        Self {
            home,
            controls: Controls::default(),
            pads: Pads::default(),
            touch: Touch::default(),
            preferences,
            progress,
            notices,
            asides: Vec::new(),
            heard: Vec::new(),
            theme: None,
            steering: false,
        }
    }

    pub(super) fn begin_frame(&mut self, aspect: f32) {
        self.asides.clear();
        self.heard.clear();
        self.steering = false;
        self.preferences.camera = self.preferences.settings.camera(aspect.clamp(0.1, 10.0));
        self.controls.follow(&self.preferences.settings);
        self.touch.hats = self.preferences.settings.hats;
        self.share_sticks();
    }

    /// Has a further picture drawn this frame, `size` pixels large. Its texture keeps it until that slot is drawn again.
    /// Slot 0 is the inset's; use low numbers, since every slot below the highest is registered too.
    pub(super) fn aside(&mut self, slot: usize, scene: Scene, size: [u32; 2]) -> TextureId {
        self.asides.push(Aside { slot, scene, size });
        TextureId::User(slot as u64)
    }

    pub(super) fn save_settings(&mut self) {
        let settings = self.preferences.settings.clone();
        self.keep(|saved| *saved = settings);
    }

    /// Adds to the player's progress, here and in its file.
    pub(super) fn achieve(&mut self, change: impl Fn(&mut Progress)) {
        change(&mut self.progress);
        self.keep(change);
    }

    /// Likewise, and tells them what that has unlocked.
    pub(super) fn earn(&mut self, change: impl Fn(&mut Progress)) {
        let before = self.progress.clone();
        self.achieve(change);
        self.progress.news_since(&before).iter().for_each(|news| self.notices.report(news));
    }

    fn keep<T: Keepsake>(&mut self, change: impl FnOnce(&mut T)) {
        if let Ok(Some(warning)) | Err(warning) = self.home.kept().update(change) {
            self.notices.warn(warning);
        }
    }
}
