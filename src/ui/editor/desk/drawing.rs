//! Drawing zones, blockers, rails and set pieces on the ground, and making shots from the editor's own view.

use egui::{CursorIcon, Key, Ui};
use toml::{Table, Value};

use crate::camera::ShotKind;
use crate::edit::{Document, Id, Kind, Refusal, number, point};
use crate::math::{Bounds, UP, Vec3};
use crate::ui::editor::viewport::Viewport;
use crate::ui::editor::work::{Work, snapped};
use crate::ui::look::GOLD;

/// Metres that a box reaches below the ground that it is drawn on, and above.
const DEPTH: f32 = 1.0;
const HEIGHT: f32 = 6.0;
/// The least metres across a box that the stone must be in, so that a stroke along the route is enough.
const LEAST_WIDTH: f32 = 6.0;
/// A rail runs this many metres beside its box's middle, and this many above it.
const RAIL: (f32, f32) = (14.0, 8.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Pen {
    Zone,
    Blocker,
    Rail,
    SetPiece,
}

impl Pen {
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Zone, "Zone", "Drag over the ground where the stone should have other handles."),
        (Self::Blocker, "Blocker", "Drag over the ground that the camera must stay out of."),
        (Self::Rail, "Rail", "Drag along the stone's way. The camera will travel beside it."),
        (Self::SetPiece, "Set piece", "Drag over the ground that is to be filmed from where you now look."),
    ];
}

#[derive(Default)]
pub struct Drawing {
    pub pen: Option<Pen>,
    from: Option<Vec3>,
}

fn table<const N: usize>(pairs: [(&str, Value); N]) -> Table {
    pairs.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn shot_point(eye: Vec3, look_at: Vec3) -> Value {
    let tidy = |at: Vec3| point(at.map(|metres| snapped(metres, 0.1)));
    table([("eye", tidy(eye)), ("look_at", tidy(look_at))]).into()
}

impl Drawing {
    /// Returns whether it has the pointer.
    pub fn act(&mut self, ui: &Ui, view: &Viewport, work: &mut Work) -> bool {
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            *self = Self::default();
        }
        let Some(pen) = self.pen else { return false };
        if view.hover().is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let spot = |at| work.spot(&view.ray(at), work.snap);
        self.from = view.pressed.map_or(self.from, spot);
        let Some((from, to)) = self.from.zip(view.pointer.and_then(spot)) else { return true };
        let corners = corners(pen, from, to);
        view.outline(&Bounds::around(corners).into(), (3.0, GOLD));
        if !view.down {
            self.from = None;
            if from != to {
                let keys = keys(pen, corners, work);
                let kind = [Kind::Zone, Kind::Blocker, Kind::Shot, Kind::Shot][pen as usize];
                work.selection = work.step(|document| document.add(kind, keys)).map(Into::into).into_iter().collect();
                self.pen = None;
            }
        }
        true
    }
}

/// In the order of the stroke, which is the way that a rail runs.
fn corners(pen: Pen, mut from: Vec3, mut to: Vec3) -> [Vec3; 2] {
    let least = if pen == Pen::Blocker { 1.0 } else { LEAST_WIDTH };
    let along = if (to - from).x.abs() > (to - from).z.abs() { 0 } else { 2 };
    for axis in [0, 2] {
        let span = to[axis] - from[axis];
        // The stroke's own direction stays the longer side.
        let lack = (least + f32::from(axis == along) - span.abs()).max(0.0).copysign(span) / 2.0;
        (from[axis], to[axis]) = (from[axis] - lack, to[axis] + lack);
    }
    (from.y, to.y) = (from.y.min(to.y) - DEPTH, from.y.max(to.y) + HEIGHT);
    [from, to]
}

fn keys(pen: Pen, [from, to]: [Vec3; 2], work: &Work) -> Table {
    let (mut keys, eye) = (table([("from", point(from)), ("to", point(to))]), work.eye.pose().eye);
    let middle = Vec3::new((from.x + to.x) / 2.0, from.y + DEPTH + 1.0, (from.z + to.z) / 2.0);
    let (by, points) = match pen {
        Pen::Zone | Pen::Blocker => return keys,
        Pen::SetPiece => ("time", vec![shot_point(eye, middle)]),
        Pen::Rail => {
            let (along, across) = if (to - from).x.abs() > (to - from).z.abs() { (0, 2) } else { (2, 0) };
            // On the side that the designer is looking from.
            let offset = Vec3::ith(across, RAIL.0.copysign(eye[across] - middle[across])) + UP * RAIL.1;
            let ends = [from, to].map(|end| middle + Vec3::ith(along, end[along] - middle[along]));
            ("progress", ends.map(|end| shot_point(end + offset, end)).into())
        }
    };
    keys.extend(table([("kind", "set_piece".into()), ("by", by.into()), ("points", points.into())]));
    keys
}

fn this_view(work: &Work) -> Value {
    shot_point(work.eye.pose().eye, work.eye.focus())
}

/// Selects the level's opening or finish, which starts from the editor's view if there is none yet.
pub fn open_shot(work: &mut Work, kind: ShotKind) {
    let known = work.level().camera.shot.iter().position(|shot| shot.kind == kind).map(|index| Kind::Shot.at(index));
    let word = if kind == ShotKind::Opening { "opening" } else { "finish" };
    let keys = table([("kind", word.into()), ("seconds", number(4.0)), ("points", vec![this_view(work)].into())]);
    let id = known.or_else(|| work.step(|document| document.add(Kind::Shot, keys)));
    work.selection = id.map(Into::into).into_iter().collect();
}

pub fn add_this_view(work: &mut Work, shot: Id) {
    let new = this_view(work);
    work.step(|document: &mut Document| -> Result<(), Refusal> {
        let old = document.get(shot, "points").and_then(|points| points.as_array().cloned()).unwrap_or_default();
        document.set(shot, "points", [old, vec![new]].concat())
    });
}
