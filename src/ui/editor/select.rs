//! Selecting by click and by box, and dragging what is selected.

use egui::{Event, Key, Pos2, Rect, StrokeKind};

use super::gizmo::{Amount, Gizmo, Handle, Purpose};
use super::marks;
use super::viewport::{GRIP, Viewport};
use super::work::Work;
use crate::edit::{self, Kind, Part, number};
use crate::math::Vec3;
use crate::ui::look::{CREAM, GOLD, INK};

/// Points that the pointer must go for a press to be a drag.
const SLOP: f32 = 4.0;

pub struct Drag {
    start: Pos2,
    has_moved: bool,
    job: Job,
}

enum Job {
    /// With what a mere click selects, and whether it adds to the selection.
    Box(Option<Part>, bool),
    /// With the point that it holds, and a number that has been typed in place of the pointer's.
    Handle(Gizmo, Handle, Vec3, String),
}

/// The dot or the body at a point of the screen, with the place that it would be held by.
pub fn part_at(view: &Viewport, work: &Work, at: Pos2) -> Option<(Part, Vec3)> {
    let gap = |point: Vec3| view.project(point).map_or(f32::MAX, |own| own.distance(at));
    let dots = marks::dots(work).into_iter().filter(|(part, _)| work.layers.allows(work.level(), part.id));
    let dot = dots.filter(|(_, point)| gap(*point) < GRIP).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
    dot.or_else(|| work.pick(&view.ray(at)).map(|(part, hit)| (part, hit.at)))
}

impl Drag {
    fn begin(view: &Viewport, work: &mut Work, purpose: Purpose, start: Pos2) -> Self {
        work.document.commit();
        let adds = view.modifiers.shift;
        let hold = |gizmo, handle, at| Job::Handle(gizmo, handle, at, String::new());
        let handle =
            Gizmo::of(work).and_then(|gizmo| Some((gizmo.handle_at(view, purpose, start)?, gizmo.centre, gizmo)));
        let job = match (handle.filter(|_| !adds), part_at(view, work, start)) {
            (Some((handle, centre, gizmo)), _) => hold(gizmo, handle, centre),
            // Ground is everywhere, so a drag that starts on it draws a box, and only its handles move it.
            (_, Some((part, at))) if !adds && part.id.kind != Kind::Ground => {
                if !work.selection.contains(&part) {
                    work.selection = vec![part.clone()];
                }
                Gizmo::of(work).map_or(Job::Box(Some(part), false), |gizmo| hold(gizmo, Handle::Slide, at))
            }
            (_, under) => Job::Box(under.map(|(part, _)| part), adds),
        };
        Self { start, has_moved: false, job }
    }

    fn carry_on(&mut self, view: &Viewport, work: &mut Work) {
        let now = view.pointer.unwrap_or(self.start);
        self.has_moved |= now.distance(self.start) > SLOP;
        match &mut self.job {
            Job::Box(under, adds) if !view.down => {
                let found = if self.has_moved {
                    within(view, work, Rect::from_two_pos(self.start, now))
                } else {
                    Vec::from_iter(under.take())
                };
                let is_unpicking = *adds && !self.has_moved && found.iter().all(|part| work.selection.contains(part));
                work.selection.retain(|part| *adds && !found.contains(part));
                work.selection.extend(found.into_iter().filter(|_| !is_unpicking));
            }
            Job::Box(..) if self.has_moved => {
                let rect = Rect::from_two_pos(self.start, now);
                view.painter.rect(rect, 2, GOLD.gamma_multiply(0.18), (1.5, GOLD), StrokeKind::Middle);
            }
            Job::Box(..) => {}
            Job::Handle(gizmo, handle, grabbed, typed) => {
                view.response.ctx.input(|input| input.events.iter().for_each(|event| type_into(typed, event)));
                let snap = if view.modifiers.command { 0.0 } else { work.snap };
                let dragged = || gizmo.amount(work, *handle, [self.start, now].map(|at| view.ray(at)), *grabbed, snap);
                let given = typed.parse().ok().filter(|_| *handle != Handle::Slide).map(Amount::Number);
                if let Some(amount) = given.or_else(|| self.has_moved.then(dragged)?) {
                    work.edit(|document| gizmo.apply(document, *handle, amount));
                    let text = match amount {
                        Amount::Shift(by) => format!("{}, {}, {}", number(by.x), number(by.y), number(by.z)),
                        Amount::Number(by) => {
                            format!("{}{}", number(by), if *handle == Handle::Ring { "°" } else { " m" })
                        }
                    };
                    view.label(Gizmo::of(work).map_or(gizmo.centre, |now| now.centre), -30.0, &text, INK);
                }
            }
        }
    }
}

fn type_into(typed: &mut String, event: &Event) {
    match event {
        Event::Text(text) => typed.extend(text.chars().filter(|c| c.is_ascii_digit() || ['.', '-'].contains(c))),
        Event::Key { key: Key::Backspace, pressed: true, .. } => _ = typed.pop(),
        _ => {}
    }
}

/// Ground counts only if all of its top is in the box, since a box is always over some.
fn within(view: &Viewport, work: &Work, rect: Rect) -> Vec<Part> {
    let (level, holds) = (work.level(), |point: Vec3| view.project(point).is_some_and(|at| rect.contains(at)));
    let bodies = edit::bodies(level).filter(|(part, body)| match part.id.kind {
        Kind::Ground => [2, 3, 6, 7].into_iter().all(|corner| holds(body.corners()[corner])),
        _ => holds(body.place.at),
    });
    let dots = edit::dots(level).into_iter().filter(|(_, point)| holds(*point)).map(|(part, _)| part);
    bodies.map(|(part, _)| part).chain(dots).filter(|part| work.layers.allows(level, part.id)).collect()
}

pub fn tool(drag: &mut Option<Drag>, view: &Viewport, work: &mut Work, purpose: Purpose) {
    if let Some(start) = view.pressed {
        *drag = Some(Drag::begin(view, work, purpose, start));
    }
    drag.iter_mut().for_each(|drag| drag.carry_on(view, work));
    drag.take_if(|_| !view.down);
    let (gizmo, idle) = (Gizmo::of(work), view.hover().filter(|_| drag.is_none() && !view.response.dragged()));
    let lit = match drag {
        Some(Drag { job: Job::Handle(_, handle, ..), .. }) => Some(*handle),
        _ => idle.zip(gizmo.as_ref()).and_then(|(at, gizmo)| gizmo.handle_at(view, purpose, at)),
    };
    let hovered = idle.filter(|_| lit.is_none()).and_then(|at| part_at(view, work, at));
    if let Some(body) =
        hovered.filter(|(part, _)| part.id.kind != Kind::Ground).and_then(|(part, _)| part.body(work.level()))
    {
        view.outline(&body, (1.5, CREAM.gamma_multiply(0.7)));
    }
    gizmo.iter().for_each(|gizmo| gizmo.draw(view, purpose, lit));
}
