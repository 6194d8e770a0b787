//! The level's picture for one frame: where the pointer is in it, and how to draw over it.

use egui::{
    Align2, Color32, Event, Modifiers, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, vec2,
};

use crate::camera::Pose;
use crate::edit::{Body, Ray};
use crate::math::{self, Vec3};
use crate::ui::icons;
use crate::ui::look::{CREAM, Heavy, INK};

/// Metres in front of the lens at which lines are cut off.
const NEAR: f32 = 0.3;
/// Points from a dot or a handle within which the pointer takes it.
pub const GRIP: f32 = 11.0;

pub struct Viewport {
    pub rect: Rect,
    pub pose: Pose,
    pub response: Response,
    /// Clipped to the picture.
    pub painter: Painter,
    /// Where the left button went down in the picture, if it did this frame.
    pub pressed: Option<Pos2>,
    /// The left button is down. A quick click is `pressed` and not `down`.
    pub down: bool,
    /// Wherever it is in the window.
    pub pointer: Option<Pos2>,
    pub modifiers: Modifiers,
}

impl Viewport {
    pub fn new(ui: &mut Ui, rect: Rect, pose: Pose) -> Self {
        let response = ui.interact(rect, egui::Id::unique("editor viewport"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Viewport"));
        let is_ours = response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        let press = |event: &Event| match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers } => {
                Some((pos, modifiers))
            }
            _ => None,
        };
        let (press, down, pointer, modifiers) = ui.input(|input| {
            (
                input.events.iter().find_map(press),
                input.pointer.primary_down(),
                input.pointer.latest_pos(),
                input.modifiers,
            )
        });
        // Alt with the left button turns the view, for those with no other button.
        let press = press.filter(|(at, modifiers)| is_ours && rect.contains(*at) && !modifiers.alt);
        let (pressed, modifiers) = (press.map(|(at, _)| at), press.map_or(modifiers, |(_, then)| then));
        Self { rect, pose, response, painter: ui.painter_at(rect), pressed, down, pointer, modifiers }
    }

    /// The pointer, if it is over the picture with nothing in between.
    pub fn hover(&self) -> Option<Pos2> {
        self.pointer.filter(|_| self.response.hovered())
    }

    pub fn ray(&self, at: Pos2) -> Ray {
        let (pose, slope) = (&self.pose, (at - self.rect.center()) * self.slope_per_point());
        Ray { from: pose.eye, way: (pose.forward() + pose.right() * slope.x - pose.up() * slope.y).normalize() }
    }

    fn slope_per_point(&self) -> f32 {
        math::tan(self.pose.fov / 2.0) / (self.rect.height() / 2.0)
    }

    fn depth(&self, point: Vec3) -> f32 {
        (point - self.pose.eye).dot(&self.pose.forward())
    }

    /// How many metres a point of the screen covers at a place.
    pub fn metres_per_point(&self, at: Vec3) -> f32 {
        self.depth(at).max(NEAR) * self.slope_per_point()
    }

    /// `None` behind the lens.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        self.pose.project(point, self.rect.aspect_ratio()).map(|share| self.rect.lerp_inside(vec2(share.x, share.y)))
    }

    /// The part of a line that is in front of the lens.
    pub fn segment(&self, a: Vec3, b: Vec3) -> Option<[Pos2; 2]> {
        let cut = |own: Vec3, other: Vec3| match (self.depth(own), self.depth(other)) {
            (NEAR.., _) => self.project(own),
            (near, far @ NEAR..) => self.project(math::lerp(own, other, (NEAR - near) / (far - near))),
            _ => None,
        };
        Some([cut(a, b)?, cut(b, a)?])
    }

    pub fn line(&self, a: Vec3, b: Vec3, stroke: impl Into<Stroke>) {
        if let Some(ends) = self.segment(a, b).filter(|&[a, b]| self.rect.intersects(Rect::from_two_pos(a, b))) {
            self.painter.line_segment(ends, stroke);
        }
    }

    /// A line with a dark edge, which shows against anything, and a head half way along.
    pub fn arrow(&self, from: Vec3, to: Vec3, colour: Color32) {
        self.line(from, to, (4.5, INK.gamma_multiply(0.45)));
        self.line(from, to, (2.5, colour));
        if let Some([a, b]) = self.segment(from, to).filter(|[a, b]| a.distance(*b) > 30.0) {
            icons::pointer(&self.painter, a.lerp(b, 0.5), (b - a).normalized(), 8.0, colour);
        }
    }

    pub fn outline(&self, body: &Body, stroke: impl Into<Stroke>) {
        let (corners, stroke) = (body.corners(), stroke.into());
        for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
            if corner & bit == 0 {
                self.line(corners[corner], corners[corner | bit], stroke);
            }
        }
    }

    /// A convex patch. It is left out if any of it is behind the lens.
    pub fn patch(&self, corners: &[Vec3], fill: Color32, stroke: impl Into<Stroke>) {
        if let Some(corners) = corners.iter().map(|&corner| self.project(corner)).collect() {
            self.painter.add(Shape::convex_polygon(corners, fill, stroke.into()));
        }
    }

    pub fn dot(&self, at: Vec3, radius: f32, fill: Color32) {
        self.project(at).into_iter().for_each(|at| _ = self.painter.circle(at, radius, fill, (1.5, INK)));
    }

    /// A few words on a rounded ground, centred `lift` points above a place.
    pub fn label(&self, at: Vec3, lift: f32, text: &str, ground: Color32) {
        let Some(at) = self.project(at).map(|at| at - vec2(0.0, lift)).filter(|&at| self.rect.contains(at)) else {
            return;
        };
        let type_set = Heavy::new(&self.painter, text, 14.0, 320.0);
        self.painter.rect_filled(Rect::from_center_size(at, type_set.size() + vec2(14.0, 5.0)), 9, ground);
        type_set.paint(&self.painter, at, Align2::CENTER_CENTER, if ground.intensity() < 0.55 { CREAM } else { INK });
    }
}
