//! The camera desk: the editor's Camera tab.

use egui::Ui;

use super::viewport::Viewport;
use super::work::Work;
use crate::edit::Id;
use crate::ui::Shared;

#[derive(Default)]
pub struct Desk {}

impl Desk {
    /// The side panel, while its tab is open. It scrolls, and is about 280 points wide.
    pub fn panel(&mut self, ui: &mut Ui, work: &mut Work, _shared: &mut Shared) {
        super::inspector::keys(ui, work, &[Id::CAMERA]);
    }

    /// Draws over the level, before the current tool has its turn. Returns whether it has the pointer this frame, in
    /// which case the tool sees no press. `Shared::aside` draws a second picture; slots 1 to 7 are the desk's.
    ///
    /// Edits go to `work.document`, and become one step once no button is down and no field is being typed in.
    pub fn viewport(
        &mut self,
        _ui: &mut Ui,
        _view: &Viewport,
        _work: &mut Work,
        _dt: f32,
        _shared: &mut Shared,
    ) -> bool {
        false
    }
}
