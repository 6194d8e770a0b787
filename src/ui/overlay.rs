//! The camera's overlay: the safe region, the subjects as it sees them, the depth axis, and what each rule is doing.

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, StrokeKind, vec2};

use super::look::{self, CREAM, DANGER, GOLD, INK};
use crate::camera::{Pose, SAFE_EDGE, Sphere};
use crate::math::{self, Vec3};
use crate::run::Filming;

/// The axis is drawn in pieces, so that the part in front of the lens shows when the rest is behind it.
const AXIS_PIECES: u32 = 24;
const LINE_HEIGHT: f32 = 18.0;

/// `rect` is where the picture is, and `pose` is what it was taken from.
pub fn draw(painter: &Painter, rect: Rect, pose: &Pose, filming: &Filming) {
    let (painter, aspect) = (&painter.with_clip_rect(rect), rect.aspect_ratio());
    let (report, subjects) = (filming.camera().report(), filming.subjects());
    let project = |point: Vec3| pose.project(point, aspect).map(|share| rect.lerp_inside(vec2(share.x, share.y)));
    let verdict = |margin: f32| if margin < 0.0 { DANGER } else { Color32::WHITE };

    let safe = rect.shrink2(rect.size() * SAFE_EDGE);
    painter.rect_stroke(safe, 0, (4.0, INK.gamma_multiply(0.5)), StrokeKind::Middle);
    painter.rect_stroke(safe, 0, (2.0, verdict(report.margin)), StrokeKind::Middle);

    let axis = (0..=AXIS_PIECES)
        .filter_map(|i| project(math::lerp(subjects.stone.at, report.aim, i as f32 / AXIS_PIECES as f32)));
    painter.line(axis.collect(), Stroke::new(3.0, GOLD));
    for (point, name, side) in [(report.aim, "aim", -58.0), (report.pivot, "pivot", 2.0)] {
        if let Some(at) = project(point) {
            painter.circle(at, 5.0, GOLD, (1.5, INK));
            look::caption(painter, at + vec2(side, -18.0), name);
        }
    }

    let people = subjects.people.iter().map(|person| Sphere { at: person.at, radius: person.radius });
    let expected = subjects.expected.iter().map(|&(_, sphere)| sphere);
    for sphere in
        people.chain(expected).chain([subjects.stone]).chain(subjects.other_stones.iter().map(|&(_, sphere)| sphere))
    {
        if let Some((centre, top)) = project(sphere.at).zip(project(sphere.at + pose.up() * sphere.radius)) {
            painter.circle_stroke(centre, centre.distance(top), (2.0, verdict(pose.margin(sphere, aspect))));
        }
    }

    let lines = report.lines();
    let size = vec2(316.0, LINE_HEIGHT * lines.len() as f32 + 16.0);
    // In a contact sheet it would hide the picture.
    if size.x > rect.width() / 2.0 {
        return;
    }
    let card = Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(look::EDGE, 0.0), size);
    painter.rect_filled(card, 10, INK.gamma_multiply(0.85));
    for (row, (rule, doing)) in lines.into_iter().enumerate() {
        let at = card.min + vec2(12.0, 8.0 + LINE_HEIGHT * row as f32);
        painter.text(at, Align2::LEFT_TOP, rule, FontId::proportional(14.0), GOLD);
        painter.text(at + vec2(104.0, 0.0), Align2::LEFT_TOP, doing, FontId::proportional(14.0), CREAM);
    }
}
