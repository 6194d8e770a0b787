//! The handles that move, turn and size the selection.

use std::f32::consts::TAU;

use egui::{Color32, Pos2, Rect, Stroke, StrokeKind, vec2};

use super::viewport::{GRIP, Viewport};
use super::work::{Work, snapped};
use crate::edit::{self, Body, Document, Kind, Motion, Part, Ray, Refusal};
use crate::math::{self, UP, Vec3};
use crate::ui::icons;
use crate::ui::look::{CREAM, GOLD, INK};

pub const AXIS_COLOURS: [Color32; 3] =
    [Color32::from_rgb(0xe8, 0x45, 0x3c), Color32::from_rgb(0x2f, 0xa8, 0x4a), Color32::from_rgb(0x2f, 0x7d, 0xff)];
/// Points from the middle to an arrow's tip and to the ring.
const REACH: f32 = 78.0;
const RING_PIECES: usize = 40;
const TURN_SNAP_DEG: f32 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// Across the ground, over any steps in it.
    Slide,
    Arrow(usize),
    Ring,
    /// An axis of the body, and which end of it.
    Face(usize, f32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Move,
    Turn,
    Size,
}

/// The selection as it was when a drag began.
#[derive(Clone)]
pub struct Gizmo {
    parts: Vec<Part>,
    body: Body,
    pub centre: Vec3,
    has_ground: bool,
}

/// How far a drag has gone: metres, degrees, or a shift.
#[derive(Clone, Copy)]
pub enum Amount {
    Number(f32),
    Shift(Vec3),
}

impl Gizmo {
    pub fn of(work: &Work) -> Option<Self> {
        let (level, parts) = (work.level(), work.selection.clone());
        let bounds = edit::bounds_of(level, &parts)?;
        let own = if let [only] = &parts[..] { only.body(level) } else { None };
        let has_ground = parts.iter().any(|part| part.id.kind == Kind::Ground);
        let centre = edit::foot(&bounds) + UP * if has_ground { bounds.size().y } else { 0.0 };
        Some(Self { body: own.unwrap_or(bounds.into()), centre, has_ground, parts })
    }

    fn face(&self, axis: usize, side: f32) -> (Vec3, Vec3) {
        let normal = self.body.place.rotation * Vec3::ith(axis, side);
        (self.body.place.at + normal * self.body.half[axis], normal)
    }

    /// Each handle as a line on the screen. One that points at the eye cannot be dragged, and is left out.
    fn handles(&self, view: &Viewport, purpose: Purpose) -> Vec<(Handle, [Pos2; 2])> {
        let reach = REACH * view.metres_per_point(self.centre);
        let is_across = |at: Vec3, way: Vec3| (at - view.pose.eye).normalize().dot(&way).abs() < 0.97;
        let lines: Vec<_> = match purpose {
            Purpose::Move => {
                let axes = (0..3).filter(|&axis| is_across(self.centre, Vec3::ith(axis, 1.0)));
                let arrow =
                    |axis| (Handle::Arrow(axis), [0.3, 1.0].map(|share| self.centre + Vec3::ith(axis, reach * share)));
                [(Handle::Slide, [self.centre; 2])].into_iter().chain(axes.map(arrow)).collect()
            }
            Purpose::Turn => {
                let on_ring = |i: usize| self.centre + math::toward(TAU * i as f32 / RING_PIECES as f32) * reach;
                (0..RING_PIECES).map(|i| (Handle::Ring, [on_ring(i), on_ring(i + 1)])).collect()
            }
            Purpose::Size if self.body.half == Vec3::zeros() => Vec::new(),
            Purpose::Size => {
                let faces =
                    (0..3).flat_map(|axis| [1.0, -1.0].map(|side| (Handle::Face(axis, side), self.face(axis, side))));
                faces.filter(|(_, (at, way))| is_across(*at, *way)).map(|(handle, (at, _))| (handle, [at; 2])).collect()
            }
        };
        lines.into_iter().filter_map(|(handle, [a, b])| Some((handle, view.segment(a, b)?))).collect()
    }

    pub fn handle_at(&self, view: &Viewport, purpose: Purpose, at: Pos2) -> Option<Handle> {
        let gap = |[a, b]: [Pos2; 2]| {
            let share = ((at - a).dot(b - a) / a.distance_sq(b).max(1.0)).clamp(0.0, 1.0);
            a.lerp(b, share).distance(at)
        };
        let near = self.handles(view, purpose).into_iter().map(|(handle, line)| (handle, gap(line)));
        near.filter(|(_, gap)| *gap < GRIP).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
    }

    pub fn draw(&self, view: &Viewport, purpose: Purpose, lit: Option<Handle>) {
        let (painter, handles) = (&view.painter, self.handles(view, purpose));
        handles.iter().for_each(|(_, line)| _ = painter.line_segment(*line, Stroke::new(6.5, CREAM)));
        for (handle, [a, b]) in handles {
            let colour = |axis: usize| if lit == Some(handle) { GOLD } else { AXIS_COLOURS[axis] };
            let knob = |fill, rim| {
                painter.rect(Rect::from_center_size(a, vec2(14.0, 14.0)), 4, fill, (2.0, rim), StrokeKind::Middle)
            };
            match handle {
                Handle::Slide => _ = knob(if lit == Some(handle) { GOLD } else { CREAM }, INK),
                Handle::Face(axis, _) => _ = knob(colour(axis), CREAM),
                Handle::Ring => _ = painter.line_segment([a, b], Stroke::new(4.0, colour(1))),
                Handle::Arrow(axis) => {
                    icons::pointer(painter, b, (b - a).normalized(), 12.0, CREAM);
                    painter.line_segment([a, b], Stroke::new(3.5, colour(axis)));
                    icons::pointer(painter, b, (b - a).normalized(), 9.0, colour(axis));
                }
            }
        }
    }

    /// `grabbed` is the point that a slide holds. With `snap` at 0 only ground keeps to its grid.
    pub fn amount(
        &self,
        work: &Work,
        handle: Handle,
        [start, now]: [Ray; 2],
        grabbed: Vec3,
        snap: f32,
    ) -> Option<Amount> {
        let step = |axis: usize| if self.has_ground && axis != 1 { 1.0 } else { snap };
        let along = |at, way| Some(now.along(at, way)? - start.along(at, way)?);
        Some(match handle {
            Handle::Arrow(axis) => Amount::Number(snapped(along(self.centre, Vec3::ith(axis, 1.0))?, step(axis))),
            Handle::Face(axis, side) => {
                let (at, way) = self.face(axis, side);
                Amount::Number(snapped(along(at, way)?, step(axis)))
            }
            Handle::Ring => {
                let heading = |ray: Ray| Some(math::heading(ray.level_with(self.centre.y)?.at - self.centre));
                let step = if self.has_ground {
                    90.0
                } else if snap > 0.0 {
                    TURN_SNAP_DEG
                } else {
                    1.0
                };
                Amount::Number(snapped(math::wrap(heading(now)? - heading(start)?).to_degrees(), step))
            }
            Handle::Slide => {
                let across = now.level_with(grabbed.y)?.at - start.level_with(grabbed.y)?.at;
                let shift = math::flat(across).map(|metres| snapped(metres, step(0)));
                let floor = |at: Vec3| work.ground().floor(at + UP * 2.0).map(|floor| floor.height);
                let climb = floor(self.centre + shift).zip(floor(self.centre)).filter(|_| !self.has_ground);
                // Machines are sunk on purpose. Anything else that is buried comes up as it goes.
                let is_sunk = self.parts.iter().any(|part| part.id.kind == Kind::Prop);
                let footing = |here: f32| if is_sunk { here } else { here.min(self.centre.y) };
                Amount::Shift(shift + UP * climb.map_or(0.0, |(there, here)| there - footing(here)))
            }
        })
    }

    pub fn apply(&self, document: &mut Document, handle: Handle, amount: Amount) -> Result<(), Refusal> {
        let motion = match (handle, amount) {
            (_, Amount::Shift(shift)) => Motion::shift(shift),
            (Handle::Slide, Amount::Number(_)) => return Ok(()),
            (Handle::Arrow(axis), Amount::Number(metres)) => Motion::shift(Vec3::ith(axis, metres)),
            (Handle::Ring, Amount::Number(degrees)) => Motion::turn(self.centre, degrees),
            (Handle::Face(axis, side), Amount::Number(metres)) => match &self.parts[..] {
                [only] => return document.stretch(only.id, axis, side, metres),
                _ => Motion::scale(self.centre, (1.0 + metres / self.body.half[axis].max(0.1)).max(0.05)),
            },
        };
        document.transform(&self.parts, &motion)
    }
}
