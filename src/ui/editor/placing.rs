//! Putting down what was taken from the palette.

use super::viewport::Viewport;
use super::work::Work;
use crate::edit::{self, Fragment, Part};
use crate::level::Level;
use crate::math::{self, UP, Vec3};
use crate::present;
use crate::scene::Item;
use crate::ui::look::GOLD;

/// A fragment in the hand.
pub struct Stamp {
    pub name: String,
    pub turn_deg: f32,
    fragment: Fragment,
    items: Vec<Item>,
}

impl Stamp {
    pub fn new(name: &str, fragment: Fragment, level: &Level) -> Self {
        let items = present::specimen(&Level { theme: level.theme, ..Level::clone(fragment.level()) }).0;
        Self { name: name.to_owned(), turn_deg: 0.0, fragment, items }
    }

    pub fn turn(&mut self, degrees: f32) {
        self.turn_deg += if self.fragment.has_ground() { 90.0 } else { degrees };
    }

    /// Returns whether it was put down.
    pub fn tool(&self, view: &Viewport, work: &mut Work) -> bool {
        let snap = if view.modifiers.command { 0.0 } else { work.snap };
        let Some(at) = view.pressed.or(view.hover()).and_then(|at| spot_for(&self.fragment, view, work, at, snap))
        else {
            return false;
        };
        if view.pressed.is_some() {
            return put_down(&self.fragment, work, at, self.turn_deg);
        }
        let place = math::Placement { at, rotation: math::rotation(UP, self.turn_deg.to_radians()) };
        let moved = self.items.iter().map(|item| Item { transform: place.matrix() * item.transform, ..item.clone() });
        work.items.extend(moved);
        for mut body in self.fragment.parts().iter().filter_map(|part| part.body(self.fragment.level())).take(40) {
            body.place.at = place.world_from_local(body.place.at);
            body.place.rotation = place.rotation * body.place.rotation;
            view.outline(&body, (1.5, GOLD));
        }
        false
    }
}

pub fn spot_for(fragment: &Fragment, view: &Viewport, work: &Work, at: egui::Pos2, snap: f32) -> Option<Vec3> {
    work.spot(&view.ray(at), if fragment.has_ground() { 1.0 } else { snap })
}

/// Adds a fragment to the current layer and selects it. Returns whether it could.
pub fn put_down(fragment: &Fragment, work: &mut Work, at: Vec3, turn_deg: f32) -> bool {
    let layer = work.layers.writable();
    let Some(parts) = work.step(|document| document.paste(fragment, at, turn_deg, layer?.as_deref())) else {
        return false;
    };
    work.burst(&parts);
    // One object is selected without its target or its path, as a click would select it.
    work.selection = if let [only] = edit::owners(&parts)[..] { vec![Part::from(only)] } else { parts };
    true
}
