//! The handles as a boom on the filmed stone, with a knob to drag for each, and the stone itself to drag.

use egui::{Color32, CursorIcon, Pos2, Rect, Vec2, vec2};

use super::preview::Preview;
use super::selected;
use crate::camera::{Design, Input, Pose};
use crate::edit::tune::Handle;
use crate::edit::{Kind, number};
use crate::math::{self, Vec3};
use crate::ui::editor::viewport::{GRIP, Viewport};
use crate::ui::editor::work::{Work, snapped};
use crate::ui::look::{CREAM, GOLD, INK, TEAL};

/// Metres from the stone to the angle's arc, from the target to the approach turn's, and from the stone's side to the
/// down-screen rule.
const ARC: f32 = 6.0;
const RING: f32 = 5.0;
const ASIDE: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
enum Knob {
    Handle(Handle),
    Stone,
}

#[derive(Default)]
pub struct Rig {
    /// With the way from the pointer to the knob's middle.
    held: Option<(Knob, Vec2)>,
}

/// Where the handles alone would put the camera.
#[derive(Clone, Copy)]
struct Boom {
    stone: Vec3,
    target: Vec3,
    yaw: f32,
    /// In the order of [`Handle::ALL`].
    values: [f32; 4],
}

impl Boom {
    fn new(subject: &Input, design: &Design, zone: Option<usize>) -> Self {
        let (stone, target) = (subject.stone.at, subject.target);
        let aim = zone.and_then(|zone| design.zone[zone].aim).map_or(target, Vec3::from);
        let yaw = math::flat_unit(stone - aim).map_or(0.0, math::heading);
        Self { stone, target, yaw, values: Handle::ALL.map(|handle| handle.value(design, zone)) }
    }

    /// Where a handle's knob would be at some value.
    fn place(&self, handle: Handle, value: f32) -> Vec3 {
        let pose = |angle: f32| Pose { yaw: self.yaw, pitch: angle.to_radians(), ..Pose::default() };
        let own = pose(self.values[Handle::Angle as usize]);
        match handle {
            Handle::Distance => self.stone - own.forward() * value,
            Handle::Angle => self.stone - pose(value).forward() * ARC,
            Handle::ApproachTurn => self.target + math::toward(self.yaw + value.to_radians()) * RING,
            Handle::DownScreen => self.stone + own.right() * ASIDE - own.up() * value,
        }
    }

    fn knob(&self, knob: Knob) -> Vec3 {
        if let Knob::Handle(handle) = knob { self.place(handle, self.values[handle as usize]) } else { self.stone }
    }

    /// The value that brings a knob nearest to a point of the screen, which works from any side.
    fn nearest(&self, handle: Handle, view: &Viewport, pointer: Pos2) -> Option<f32> {
        let (range, step, now) = (handle.range(), [0.5, 1.0, 5.0, 0.25][handle as usize], self.values[handle as usize]);
        let values = (0..=((range.end() - range.start()) / step) as u32).map(|i| range.start() + step * i as f32);
        // Where two values look alike, the nearer to the last one wins.
        let miss = |value: f32| {
            Some(view.project(self.place(handle, value))?.distance(pointer) + 0.05 * (value - now).abs() / step)
        };
        values
            .filter_map(|value| Some((value, miss(value)?)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(value, _)| value)
    }

    fn draw(&self, view: &Viewport) {
        let track = |handle: Handle, from: f32, to: f32, colour: Color32| {
            let points: Vec<_> = (0..=24).map(|i| self.place(handle, math::lerp(from, to, i as f32 / 24.0))).collect();
            for stroke in [(4.0, INK.gamma_multiply(0.4)), (2.0, colour)] {
                points.windows(2).for_each(|pair| view.line(pair[0], pair[1], stroke));
            }
        };
        let [distance, _, turn, down_screen] = self.values;
        track(Handle::Angle, 0.0, 90.0, CREAM);
        track(Handle::ApproachTurn, -180.0, 180.0, CREAM);
        track(Handle::ApproachTurn, 0.0, turn, GOLD);
        track(Handle::DownScreen, 0.0, down_screen.max(3.0), CREAM);
        track(Handle::Distance, 0.0, distance, GOLD);
        view.line(self.stone, self.place(Handle::DownScreen, 0.0), (1.0, CREAM));
    }
}

/// The level is drawn as it starts, so the stone and the crew of the inset's moment are marked.
fn draw_subjects(view: &Viewport, subject: &Input) {
    if let Some(at) = view.project(subject.stone.at) {
        let radius = subject.stone.radius / view.metres_per_point(subject.stone.at);
        view.painter.circle(at, radius, TEAL.gamma_multiply(0.25), (2.0, TEAL));
    }
    subject.people.iter().for_each(|person| view.dot(person.at, 3.5, CREAM));
}

/// How far above a knob its label covers no other knob or label.
fn free_lift(view: &Viewport, at: Vec3, text: &str, taken: &mut Vec<Rect>) -> f32 {
    const LIFTS: [f32; 4] = [23.0, -23.0, 46.0, -46.0];
    let (at, size) = (view.project(at).unwrap_or_default(), vec2(7.5 * text.len() as f32 + 14.0, 21.0));
    let rect = |lift: f32| Rect::from_center_size(at - vec2(0.0, lift), size);
    let lift =
        LIFTS.into_iter().find(|&lift| !taken.iter().any(|other| other.intersects(rect(lift)))).unwrap_or(LIFTS[0]);
    taken.push(rect(lift));
    lift
}

impl Rig {
    /// Returns whether it has the pointer.
    pub fn act(&mut self, view: &Viewport, work: &mut Work, preview: &mut Preview) -> bool {
        let (Some(subject), zone) = (&preview.subject, selected(work, Kind::Zone)) else { return false };
        let boom = Boom::new(subject, &work.level().camera, zone);
        // A shot or a blocker has dots of its own to drag, and no use for the handles.
        let has_boom = selected(work, Kind::Shot).or(selected(work, Kind::Blocker)).is_none();
        let knobs = || Handle::ALL.map(Knob::Handle).into_iter().filter(|_| has_boom).chain([Knob::Stone]);
        let under = |pointer: Pos2| {
            let gaps = knobs().filter_map(|knob| Some((knob, view.project(boom.knob(knob))? - pointer)));
            gaps.filter(|(_, gap)| gap.length() < GRIP * 1.3).min_by(|a, b| a.1.length().total_cmp(&b.1.length()))
        };
        let was_held = self.held.is_some();
        self.held = view.pressed.map_or(self.held, under);
        if let Some(((knob, gap), pointer)) =
            self.held.zip(view.pointer).filter(|_| was_held || view.pointer != view.pressed)
        {
            match knob {
                Knob::Handle(handle) => {
                    if let Some(value) = boom.nearest(handle, view, pointer + gap) {
                        let value = number(snapped(value, 0.25));
                        work.edit(|document| document.set(Handle::owner(zone), handle.key(), value));
                    }
                }
                Knob::Stone => {
                    (preview.dragged, preview.playing) = (work.spot(&view.ray(pointer), 0.0).or(preview.dragged), false)
                }
            }
        }
        let lit = self.held.or_else(|| under(view.hover()?)).map(|(knob, _)| knob);
        let boom = Boom::new(subject, &work.level().camera, zone);
        draw_subjects(view, subject);
        if has_boom {
            boom.draw(view);
        }
        let spots = knobs().filter_map(|knob| view.project(boom.knob(knob)));
        let mut taken: Vec<_> = spots.map(|at| Rect::from_center_size(at, Vec2::splat(16.0))).collect();
        for knob in knobs() {
            let (at, is_lit) = (boom.knob(knob), lit == Some(knob));
            let (text, fill) = match knob {
                Knob::Handle(handle) => {
                    (format!("{} {}{}", handle.name(), boom.values[handle as usize], handle.unit()), GOLD)
                }
                Knob::Stone => ("Drag the stone to see the camera anywhere".to_owned(), TEAL),
            };
            view.dot(at, if is_lit { 11.0 } else { 8.0 }, fill);
            if is_lit || (lit.is_none() && knob != Knob::Stone) {
                view.label(at, free_lift(view, at, &text, &mut taken), &text, if is_lit { GOLD } else { CREAM });
            }
        }
        if lit.is_some() {
            view.response.ctx.set_cursor_icon(CursorIcon::Grab);
        }
        let has_pointer = self.held.is_some();
        self.held.take_if(|_| !view.down);
        has_pointer
    }
}
