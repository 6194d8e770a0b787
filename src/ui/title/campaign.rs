//! The campaign's page: one monument at a time, with its levels.

use std::path::Path;

use egui::{Align, Layout, Ui};

use super::levels::Listing;
use super::monument::Showing;
use crate::level::MONUMENTS;
use crate::ui::look::{self, FADED_INK, TEAL};
use crate::ui::{Error, Go, Shared, icons, settings, unlocks};

pub struct Campaign {
    /// As in [`MONUMENTS`].
    monument: usize,
    listings: Vec<Listing>,
    pub showing: Showing,
}

impl Campaign {
    pub fn new(monument: usize, shared: &Shared) -> Result<Self, Error> {
        let listing = |(number, id): (usize, &str)| {
            let stars = unlocks::stars_to_open(monument);
            let lock = if number == 0 { format!("Opens at {stars} stars") } else { "Locked".to_owned() };
            Listing { lock: (!shared.progress.is_open(id)).then_some(lock), ..Listing::of(Path::new(id), shared) }
        };
        let listings = MONUMENTS[monument].levels().into_iter().enumerate().map(listing).collect();
        Ok(Self { monument, listings, showing: Showing::new(&MONUMENTS[monument], &shared.progress)? })
    }

    pub fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let (mut chosen, progress) = (self.monument, &shared.progress);
        let names: Vec<_> = MONUMENTS.iter().map(|monument| monument.name).enumerate().collect();
        settings::choice(ui, "Monument", &mut chosen, &names);
        let ids = MONUMENTS[self.monument].levels();
        let stars = format!("{} of {} stars", progress.stars(&ids), ids.len() * usize::from(icons::MOST_STARS));
        ui.horizontal(|ui| {
            look::heavy(ui, MONUMENTS[self.monument].origin, 16.0, FADED_INK);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                look::heavy(ui, &stars, 16.0, FADED_INK);
                if progress.has_secret(self.monument) {
                    look::heavy(ui, "Secret found", 16.0, TEAL);
                }
            });
        });
        let go = super::levels::show(ui, &self.listings);
        if chosen != self.monument {
            Self::new(chosen, shared).map_or_else(|error| shared.notices.warn(error), |next| *self = next);
        }
        go
    }

    pub fn theme(&self) -> Option<crate::level::Theme> {
        self.listings.first()?.theme
    }
}
