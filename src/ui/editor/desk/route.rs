//! The stone's route, painted where the camera has trouble.

use egui::Color32;

use super::preview::Preview;
use crate::edit::tune::{Moment, Trouble};
use crate::ui::editor::viewport::Viewport;
use crate::ui::look::{DANGER, INK};

/// Metres between the route's points, and the most that a stone goes in a tick without having been put back.
const PACE: f32 = 0.5;
const LEAP: f32 = 2.0;

pub fn colour(trouble: Option<Trouble>) -> Color32 {
    match trouble {
        None => Color32::WHITE,
        Some(Trouble::Unsafe) => DANGER,
        Some(Trouble::Hidden) => Color32::from_rgb(0x8e, 0x3f, 0xd0),
        Some(Trouble::FarBack) => Color32::from_rgb(0x1f, 0x6f, 0xe0),
        Some(Trouble::TurningFast) => Color32::from_rgb(0xf5, 0x8a, 0x14),
    }
}

pub fn worst(moments: &[Moment]) -> Option<Trouble> {
    moments.iter().filter_map(Moment::worst).min()
}

pub fn draw(view: &Viewport, preview: &Preview) {
    let mut pieces = Vec::new();
    for stretch in preview.film.moments.chunk_by(|a, b| (a.stone - b.stone).norm() < LEAP) {
        let mut first = 0;
        for (last, moment) in stretch.iter().enumerate() {
            if (moment.stone - stretch[first].stone).norm() > PACE || last + 1 == stretch.len() {
                pieces.push((stretch[first].stone, moment.stone, worst(&stretch[first..=last])));
                first = last;
            }
        }
    }
    pieces.iter().for_each(|&(from, to, _)| view.line(from, to, (5.0, INK.gamma_multiply(0.5))));
    pieces.iter().for_each(|&(from, to, _)| view.line(from, to, (2.5, colour(None))));
    // A stone that stands still through its trouble leaves no line, so each piece has a spot too.
    for (from, to, trouble) in pieces.into_iter().filter(|(.., trouble)| trouble.is_some()) {
        view.line(from, to, (9.0, colour(trouble)));
        view.project(from).into_iter().for_each(|at| _ = view.painter.circle_filled(at, 4.5, colour(trouble)));
    }
}
