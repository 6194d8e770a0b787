//! The tools: their buttons, their settings, and which of them has the pointer.

use egui::{Align2, DragValue, Key, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};

use super::gizmo::Purpose;
use super::linking::Linker;
use super::placing::Stamp;
use super::select::{self, Drag};
use super::shaping::Shaper;
use super::viewport::Viewport;
use super::work::Work;
use crate::edit;
use crate::level::Material;
use crate::ui::look::{self, CREAM, FADED_INK, INK};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    Turn,
    Size,
    Ruler,
    Box,
    Ramp,
    Paint,
    Erase,
    Fill,
    Wire,
    Path,
    Plan,
    Place,
}

/// Lines through points of a square from 0 to 10.
type Icon = &'static [&'static [[u8; 2]]];

/// Each with its key and its icon.
#[rustfmt::skip]
pub const TOOLS: [(Tool, Key, Icon); 12] = [
    (Tool::Move, Key::Num1, &[&[[0, 5], [10, 5]], &[[5, 0], [5, 10]], &[[3, 2], [5, 0], [7, 2]], &[[3, 8], [5, 10], [7, 8]], &[[2, 3], [0, 5], [2, 7]], &[[8, 3], [10, 5], [8, 7]]]),
    (Tool::Turn, Key::Num2, &[&[[9, 7], [7, 9], [4, 10], [1, 8], [0, 5], [1, 2], [4, 0], [7, 1], [9, 4]], &[[10, 0], [9, 4], [5, 4]]]),
    (Tool::Size, Key::Num3, &[&[[0, 5], [5, 5], [5, 10], [0, 10], [0, 5]], &[[5, 5], [10, 0]], &[[6, 0], [10, 0], [10, 4]]]),
    (Tool::Ruler, Key::M, &[&[[0, 3], [10, 3], [10, 8], [0, 8], [0, 3]], &[[3, 3], [3, 6]], &[[5, 3], [5, 5]], &[[7, 3], [7, 6]]]),
    (Tool::Box, Key::Num4, &[&[[5, 0], [10, 2], [10, 8], [5, 10], [0, 8], [0, 2], [5, 0]], &[[0, 2], [5, 4], [10, 2]], &[[5, 4], [5, 10]]]),
    (Tool::Ramp, Key::Num5, &[&[[0, 9], [10, 2], [10, 9], [0, 9]]]),
    (Tool::Paint, Key::Num6, &[&[[1, 0], [8, 0], [8, 3], [1, 3], [1, 0]], &[[8, 2], [10, 2], [10, 5], [5, 6], [5, 10]]]),
    (Tool::Erase, Key::Num7, &[&[[6, 1], [10, 5], [5, 10], [3, 10], [0, 7], [6, 1]], &[[3, 4], [7, 8]], &[[5, 10], [10, 10]]]),
    (Tool::Fill, Key::Num8, &[&[[5, 0], [8, 5], [8, 8], [6, 10], [4, 10], [2, 8], [2, 5], [5, 0]]]),
    (Tool::Wire, Key::Num9, &[&[[6, 0], [2, 6], [5, 6], [4, 10], [8, 4], [5, 4], [6, 0]]]),
    (Tool::Path, Key::Num0, &[&[[0, 9], [3, 3], [6, 7], [10, 1]], &[[7, 1], [10, 1], [10, 4]]]),
    (Tool::Plan, Key::L, &[&[[2, 10], [2, 0], [9, 3], [2, 6]]]),
];

const MATERIALS: [Material; 8] = {
    use Material::*;
    [Grass, Path, Sand, Rock, Wood, Ice, Mud, Air]
};

#[derive(Default)]
pub struct Tools {
    pub tool: Tool,
    pub stamp: Option<Stamp>,
    drag: Option<Drag>,
    shaper: Shaper,
    linker: Linker,
}

impl Tools {
    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.linker.held, self.stamp) = (tool, None, None);
    }

    pub fn take(&mut self, stamp: Stamp) {
        (self.tool, self.stamp) = (Tool::Place, Some(stamp));
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some() || self.shaper.stroke.is_some()
    }

    /// Backs out of one thing: a drag, what is held, the tool, or the selection.
    pub fn escape(&mut self, work: &mut Work) {
        if self.is_dragging() {
            (self.drag, self.shaper.stroke) = (None, None);
            work.document.cancel();
        } else if self.linker.held.take().is_none() && std::mem::take(&mut self.tool) == Tool::Move {
            work.selection.clear();
        }
        self.stamp = None;
    }

    pub fn act(&mut self, view: &Viewport, work: &mut Work) {
        match self.tool {
            Tool::Move => select::tool(&mut self.drag, view, work, Purpose::Move),
            Tool::Turn => select::tool(&mut self.drag, view, work, Purpose::Turn),
            Tool::Size => select::tool(&mut self.drag, view, work, Purpose::Size),
            Tool::Box | Tool::Ramp | Tool::Paint | Tool::Erase | Tool::Fill => self.shaper.tool(self.tool, view, work),
            Tool::Ruler => self.linker.measure(view, work),
            Tool::Wire => self.linker.wire(view, work),
            Tool::Path => self.linker.path(view, work),
            Tool::Plan => self.linker.plan(view, work),
            Tool::Place => {
                if self.stamp.as_ref().is_some_and(|stamp| stamp.tool(view, work)) && !view.modifiers.shift {
                    self.choose(Tool::Move);
                }
            }
        }
    }

    /// What the pointer does now.
    pub fn hint(&self) -> &'static str {
        match self.tool {
            _ if self.drag.is_some() => "Type a number for an exact amount. Ctrl: no snapping. Esc cancels.",
            Tool::Move => "Click to select and drag to move. Shift adds. Right-drag turns the view, WASD moves it.",
            Tool::Turn => "Drag the ring to turn the selection.",
            Tool::Size => "Drag a face's handle to size the selection.",
            Tool::Ruler => "Drag from one place to another.",
            Tool::Box => "Drag on the ground to raise a box, or from the sea to add land.",
            Tool::Ramp => "Drag from one end to the other. It meets the ground that it ends at.",
            Tool::Paint => "Drag to change the surface, or out to sea to add land.",
            Tool::Erase => "Drag to take ground away. Click a thing to delete it.",
            Tool::Fill => "Click a surface to change all of it, or a pool to fill it with land.",
            Tool::Wire => "Drag from a switch to a machine, and again to cut the wire. Shift: it stops the machine.",
            Tool::Path => "Click a stone or a prop, then each place that it goes through.",
            Tool::Plan if self.linker.held.is_some() => {
                "Click where to push it, or its target to place it. Shift pulls. Esc lets go."
            }
            Tool::Plan => "Click a stone to push, a target to place, a switch to use, or where to go. Shift jumps.",
            Tool::Place => "Click to put it down. R turns it. Shift puts down several.",
        }
    }

    pub fn panel(&mut self, ui: &mut Ui, work: &Work) {
        for row in TOOLS.chunks(4) {
            ui.horizontal(|ui| {
                for &(tool, key, icon) in row {
                    if button(ui, &format!("{tool:?}"), key, icon, self.tool == tool) {
                        self.choose(tool);
                    }
                }
            });
        }
        let shaper = &mut self.shaper;
        if matches!(self.tool, Tool::Box | Tool::Ramp | Tool::Paint | Tool::Fill) {
            for row in MATERIALS.chunks(4) {
                ui.horizontal(|ui| row.iter().for_each(|&material| swatch(ui, work, material, &mut shaper.material)));
            }
        }
        ui.horizontal(|ui| match self.tool {
            Tool::Box | Tool::Ramp => {
                let label = ui.label(if shaper.material == Material::Air { "Depth" } else { "Height" });
                ui.add(DragValue::new(&mut shaper.rise).range(0.0..=200.0).speed(0.05).suffix(" m"))
                    .labelled_by(label.id);
            }
            Tool::Paint | Tool::Erase => {
                ui.label("Brush");
                for size in [1, 2, 3, 5, 8] {
                    if look::chip(ui, &size.to_string(), Some(shaper.brush == size)).clicked() {
                        shaper.brush = size;
                    }
                }
            }
            _ => {}
        });
    }
}

const BUTTON_WIDTH: f32 = 54.0;

fn button(ui: &mut Ui, name: &str, key: Key, icon: Icon, on: bool) -> bool {
    let response = look::pressable(ui, vec2(BUTTON_WIDTH, 46.0), name, Some(on));
    let (rect, painter, ink) = (response.rect, ui.painter(), if on { CREAM } else { INK });
    if on {
        painter.rect_filled(rect, 11, INK);
    }
    let square = Rect::from_center_size(rect.center() - vec2(0.0, 7.0), vec2(17.0, 17.0));
    let point = |&[x, y]: &[u8; 2]| -> Pos2 { square.lerp_inside(vec2(x.into(), y.into()) / 10.0) };
    for pair in icon.iter().flat_map(|line| line.windows(2)) {
        painter.add(Shape::line_segment([point(&pair[0]), point(&pair[1])], Stroke::new(1.8, ink)));
    }
    look::write(painter, rect.center_bottom() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, name, 13.0, ink);
    let font = egui::FontId::proportional(11.0);
    painter.text(
        rect.left_top() + vec2(5.0, 3.0),
        Align2::LEFT_TOP,
        key.name(),
        font,
        if on { CREAM } else { FADED_INK },
    );
    response.clicked()
}

fn swatch(ui: &mut Ui, work: &Work, material: Material, chosen: &mut Material) {
    let name = if material == Material::Air { "dig".to_owned() } else { edit::word(material) };
    let response = look::pressable(ui, vec2(BUTTON_WIDTH, 26.0), &name, Some(*chosen == material));
    let fill =
        if material == Material::Air { egui::Color32::WHITE } else { look::colour(work.sketch.colour(material)) };
    let rim = if *chosen == material { Stroke::new(3.0, INK) } else { Stroke::NONE };
    ui.painter().rect(response.rect, 6, fill, rim, StrokeKind::Inside);
    let ink = if fill.intensity() < 0.45 { CREAM } else { INK };
    look::write(ui.painter(), response.rect.center(), Align2::CENTER_CENTER, &name, 13.0, ink);
    if response.clicked() {
        *chosen = material;
    }
}
