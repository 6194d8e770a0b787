//! Small drawings: stars, keys, hats and pointers.

use std::f32::consts::PI;

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::look::{self, CREAM, FADED_INK, GOLD, Heavy, INK, SAND};

use crate::present::{GROUP_COLOURS, Hats};

pub const MOST_STARS: u8 = 3;

/// One that is earned is gold and outlined. One that is not is small and pale, so colour is never the only sign.
pub fn star(painter: &Painter, centre: Pos2, radius: f32, earned: bool) {
    let (radius, fill) = if earned { (radius, GOLD) } else { (radius * 0.8, FADED_INK.gamma_multiply(0.3)) };
    let corner = |i: u32| centre + Vec2::angled(i as f32 * PI / 5.0 - PI / 2.0) * radius * [1.0, 0.52][i as usize % 2];
    let mut mesh = egui::Mesh::default();
    [centre].into_iter().chain((0..10).map(corner)).for_each(|point| mesh.colored_vertex(point, fill));
    (0..10).for_each(|i| mesh.add_triangle(0, 1 + i, 1 + (i + 1) % 10));
    painter.add(mesh);
    if earned {
        painter.add(Shape::closed_line((0..10).map(corner).collect(), Stroke::new((radius * 0.11).max(1.2), INK)));
    }
}

pub fn paint_stars(painter: &Painter, centre: Pos2, radius: f32, earned: u8) {
    for i in 0..MOST_STARS {
        star(painter, centre + vec2((f32::from(i) - 1.0) * 2.15 * radius, radius * 0.08), radius, i < earned);
    }
}

pub fn stars(ui: &mut Ui, radius: f32, earned: u8) {
    let rect = look::labelled(ui, vec2(6.5, 2.1) * radius, &format!("{earned} of {MOST_STARS} stars"));
    paint_stars(ui.painter(), rect.center(), radius, earned);
}

/// A triangle that points along a unit vector.
pub fn pointer(painter: &Painter, centre: Pos2, way: Vec2, radius: f32, fill: Color32) {
    let corners = [way, way.rot90() * 0.9 - way * 0.6, -way.rot90() * 0.9 - way * 0.6];
    painter.add(Shape::convex_polygon(corners.map(|corner| centre + corner * radius).into(), fill, Stroke::NONE));
}

/// A key's cap, which sinks while it is held.
pub fn key(ui: &mut Ui, name: &str, held: bool) {
    let arrows = [("Up", Vec2::UP), ("Left", Vec2::LEFT), ("Down", Vec2::DOWN), ("Right", Vec2::RIGHT)];
    let arrow = arrows.into_iter().find(|(own, _)| *own == name);
    let type_set = Heavy::new(ui.painter(), if arrow.is_some() { "" } else { name }, 15.0, f32::INFINITY);
    let base = look::labelled(ui, vec2((type_set.size().x + 14.0).max(28.0), 28.0), name);
    let cap = base.with_max_y(base.max.y - 3.0).translate(vec2(0.0, if held { 3.0 } else { 0.0 }));
    ui.painter().rect_filled(base.with_min_y(cap.min.y), 6, INK);
    ui.painter().rect(cap, 6, if held { GOLD } else { Color32::WHITE }, (1.5, INK), StrokeKind::Inside);
    type_set.paint(ui.painter(), cap.center(), Align2::CENTER_CENTER, INK);
    if let Some((_, way)) = arrow {
        pointer(ui.painter(), cap.center(), way, 6.0, INK);
    }
}

/// A pad's stick, whose knob leans as the real one does.
pub fn stick(ui: &mut Ui, side: &str, tilt: Vec2) {
    let rect = look::labelled(ui, vec2(59.0, 59.0), &format!("{side} stick"));
    let knob = rect.center() + tilt * 11.0;
    ui.painter().circle(rect.center(), 27.0, SAND, (1.5, INK));
    ui.painter().circle(knob, 16.0, if tilt == Vec2::ZERO { Color32::WHITE } else { GOLD }, (1.5, INK));
    look::write(ui.painter(), knob, Align2::CENTER_CENTER, side, 17.0, INK);
}

/// A face under a group's hat.
pub fn hat(painter: &Painter, centre: Pos2, radius: f32, hats: Hats, group: usize) {
    let point = |[x, y]: [f32; 2]| centre + vec2(x, 0.1 - y) * radius;
    painter.circle(point([0.0, -0.24]), radius * 0.52, SAND, (1.5, INK));
    for x in [-0.2, 0.2] {
        painter.circle_filled(point([x, -0.32]), radius * 0.08, INK);
    }
    let mut mesh = egui::Mesh::default();
    for (corners, colour) in hats.0[group].portrait(GROUP_COLOURS[group]) {
        let first = mesh.vertices.len() as u32;
        corners.iter().for_each(|&corner| mesh.colored_vertex(point(corner.into()), look::colour(colour)));
        mesh.add_triangle(first, first + 1, first + 2);
    }
    // A mesh has hard edges, so fainter copies a fraction of a pixel away soften them.
    for way in [vec2(1.0, 0.4), vec2(-0.4, 1.0), vec2(-1.0, -0.4), vec2(0.4, -1.0)] {
        let mut fringe = mesh.clone();
        fringe.translate(way * 0.7 / painter.pixels_per_point());
        fringe.vertices.iter_mut().for_each(|vertex| vertex.color = INK.gamma_multiply(0.35));
        painter.add(fringe);
    }
    painter.add(mesh);
}

/// A disc at the screen's edge that points along `way`, to something out of sight. The caller draws on it.
pub fn edge_marker(painter: &Painter, centre: Pos2, way: Vec2, rim: Color32) {
    pointer(painter, centre + way * 27.0, way, 15.0, CREAM);
    painter.circle_filled(centre, 26.0, CREAM);
    pointer(painter, centre + way * 27.0, way, 11.0, rim);
    painter.circle(centre, 20.0, CREAM, (4.0, rim));
}
