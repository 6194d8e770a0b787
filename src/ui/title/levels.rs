//! Lists of levels, with the player's stars and best times.

use std::path::{Path, PathBuf};

use egui::{Align2, Ui, vec2};

use crate::level::{self, Theme};
use crate::replay::Clock;
use crate::store;
use crate::ui::look::{self, FADED_INK, INK, TEAL};
use crate::ui::progress::Standing;
use crate::ui::{Go, Shared, icons};

pub struct Listing {
    /// A built-in id or a file.
    pub level: PathBuf,
    pub name: String,
    /// `None` if it does not load. Choosing it then says why.
    pub theme: Option<Theme>,
    pub par: Option<Clock>,
    pub standing: Standing,
    /// Why it cannot be played yet.
    pub lock: Option<String>,
}

impl Listing {
    pub fn of(level: &Path, shared: &Shared) -> Self {
        let loaded = store::load_level(level).ok();
        let best = || {
            let best = shared.home.best(loaded.as_ref()?)?.outcome();
            Some(Standing { stars: best.stars, ticks: best.won_at, ..Standing::default() })
        };
        let standing =
            level.to_str().and_then(|id| shared.progress.levels.get(id)).cloned().or_else(best).unwrap_or_default();
        let file = || level.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = look::one_line(&loaded.as_ref().map_or_else(file, |level| level.name.clone()));
        let (theme, par) = (loaded.as_ref().map(|level| level.theme), loaded.as_ref().and_then(Clock::par));
        Self { level: level.to_owned(), name, theme, par, standing, lock: None }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Go> {
        if let Some(lock) = &self.lock {
            ui.add_enabled_ui(false, |ui| look::menu_item(ui, &self.name, lock));
            return None;
        }
        let item = look::focus_first(look::menu_item(ui, &self.name, self.theme.map_or("Has a problem", |_| "")));
        let (painter, right) = (ui.painter(), item.rect.right_center() - vec2(16.0, 0.0));
        let best = self.standing.ticks.map(|ticks| (Clock(ticks).to_string(), 17.0, INK));
        let par = self.par.map(|par| match self.standing.ticks {
            Some(ticks) if ticks <= par.0 => ("under par".to_owned(), 14.0, TEAL),
            _ => (format!("par {}", par.whole()), 14.0, FADED_INK),
        });
        let lines: Vec<_> = best.into_iter().chain(par).collect();
        for (row, (text, size, ink)) in lines.iter().enumerate() {
            let down = 18.0 * (row as f32 - (lines.len() - 1) as f32 / 2.0);
            look::write(painter, right + vec2(0.0, down), Align2::RIGHT_CENTER, text, *size, *ink);
        }
        if self.theme.is_some() {
            icons::paint_stars(painter, right - vec2(114.0, 0.0), 10.0, self.standing.stars);
        }
        item.clicked().then(|| Go::play(&self.level))
    }
}

pub fn playgrounds(shared: &Shared) -> Vec<Listing> {
    level::playground_ids().into_iter().map(|id| Listing::of(Path::new(id), shared)).collect()
}

pub fn own(shared: &Shared) -> Vec<Listing> {
    shared.home.own_levels().iter().map(|path| Listing::of(path, shared)).collect()
}

pub fn show(ui: &mut Ui, listings: &[Listing]) -> Option<Go> {
    listings.iter().filter_map(|listing| listing.show(ui)).last()
}
