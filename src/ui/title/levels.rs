//! Lists of levels, with the player's stars and best times.

use std::path::{Path, PathBuf};

use egui::{Align, Layout, Ui, vec2};

use crate::level::{self, Theme};
use crate::replay::Clock;
use crate::store;
use crate::ui::look::{self, FADED_INK, INK};
use crate::ui::progress::Standing;
use crate::ui::{Go, Shared, icons};

pub struct Listing {
    /// A built-in id or a file.
    pub level: PathBuf,
    pub name: String,
    /// `None` if it does not load. Choosing it then says why.
    theme: Option<Theme>,
    pub standing: Standing,
}

impl Listing {
    fn of(level: &Path, shared: &Shared) -> Self {
        let loaded = store::load_level(level).ok();
        let best = || {
            let best = shared.home.best(loaded.as_ref()?)?.outcome();
            Some(Standing { stars: best.stars, ticks: best.won_at })
        };
        let standing =
            level.to_str().and_then(|id| shared.progress.levels.get(id)).copied().or_else(best).unwrap_or_default();
        let file = || level.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = look::one_line(&loaded.as_ref().map_or_else(file, |level| level.name.clone()));
        Self { level: level.to_owned(), name, theme: loaded.map(|level| level.theme), standing }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Go> {
        let remark = match (self.theme, self.standing.ticks) {
            (None, _) => "Has a problem".to_owned(),
            (_, Some(ticks)) => Clock(ticks).to_string(),
            (_, None) => String::new(),
        };
        let item = look::focus_first(look::menu_item(ui, &self.name, &remark));
        if self.theme.is_some() {
            let stars = item.rect.right_center() - vec2(if remark.is_empty() { 48.0 } else { 122.0 }, 0.0);
            icons::paint_stars(ui.painter(), stars, 10.0, self.standing.stars);
        }
        item.clicked().then(|| Go::play(&self.level))
    }
}

pub fn campaign(shared: &Shared) -> Vec<Listing> {
    level::built_in_ids().into_iter().map(|id| Listing::of(Path::new(id), shared)).collect()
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

/// Each monument has a theme of its own, so its levels are those of that theme.
pub fn show_monuments(ui: &mut Ui, listings: &[Listing]) -> Option<Go> {
    let monument = |levels: &[Listing]| {
        let stars: usize = levels.iter().map(|level| usize::from(level.standing.stars)).sum();
        ui.horizontal(|ui| {
            look::heavy(ui, monument_of(levels[0].theme.unwrap_or_default()), 26.0, INK);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                look::heavy(
                    ui,
                    &format!("{stars} of {} stars", levels.len() * usize::from(icons::MOST_STARS)),
                    17.0,
                    FADED_INK,
                );
            });
        });
        show(ui, levels)
    };
    listings.chunk_by(|a, b| a.theme == b.theme).filter_map(monument).last()
}

fn monument_of(theme: Theme) -> &'static str {
    match theme {
        Theme::Meadow => "Stonehenge",
        Theme::Desert => "Giza",
        Theme::Tuscan => "The Aqueduct",
        Theme::Island => "Rapa Nui",
        Theme::Jungle => "Angkor",
        Theme::Highland => "Machu Picchu",
    }
}
