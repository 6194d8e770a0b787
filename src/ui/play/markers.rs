//! Marks on the picture: at its edge for what is out of sight, and on the ground where a group has been sent.

use egui::{Align2, Painter, Pos2, Rect, Vec2, vec2};

use super::session::Session;
use crate::camera::{Pose, Who};
use crate::level::limits::GROUPS;
use crate::math::Vec3;
use crate::present::Hats;
use crate::ui::icons;
use crate::ui::look::{self, CREAM, GOLD, INK};

/// Markers keep this far in from the sides, and from the top and bottom, where the cards are.
const INSET: Vec2 = vec2(48.0, 150.0);

pub fn draw(painter: &Painter, rect: Rect, pose: &Pose, session: &Session, hats: Hats) {
    let (aspect, filming, frame) = (rect.aspect_ratio(), session.filming(), session.run.frame());
    let on_screen = |point: Vec3| {
        pose.project(point, aspect)
            .map(|share| rect.lerp_inside(vec2(share.x, share.y)))
            .filter(|at| rect.contains(*at))
    };
    let at_edge = |point: Vec3, rim| -> Pos2 {
        let share = pose.edge_point(point, aspect, 0.0);
        let way = rect.lerp_inside(vec2(share.x, share.y)) - rect.center();
        let at = rect.center() + way * ((rect.size() / 2.0 - INSET).abs() / way.abs()).min_elem();
        icons::edge_marker(painter, at, way.normalized(), rim);
        at
    };

    let subjects = filming.subjects();
    let marked = frame.marked(|stone| !filming.course().level.stones[stone].spare);
    let stone_marker = |point| {
        _ = painter.rect_filled(Align2::CENTER_CENTER.anchor_size(at_edge(point, INK), vec2(20.0, 16.0)), 3, INK)
    };
    if marked != usize::from(frame.active) {
        Some(frame.stones[marked].place.at)
            .filter(|&next| on_screen(next).is_none())
            .into_iter()
            .for_each(stone_marker);
    } else if on_screen(subjects.target).is_none() {
        let at = at_edge(subjects.target, GOLD);
        icons::star(painter, at, 13.0, true);
        let metres = format!("{:.0} m", (subjects.target - subjects.stone.at).norm());
        let side = if at.x > rect.center().x { -88.0 } else { 30.0 };
        look::caption(painter, at + vec2(side, -18.0), &metres);
    }
    for marker in &filming.camera().report().markers {
        match marker.who {
            Who::Person(person) => {
                let group = usize::from(frame.people[person as usize].group);
                icons::hat(painter, at_edge(marker.at, look::group_colour(group)), 15.0, hats, group);
            }
            Who::Stone(_) => stone_marker(marker.at),
        }
    }
    for group in 0..GROUPS {
        if let Some(at) = session.guide.goal(group).and_then(on_screen) {
            icons::pointer(painter, at - vec2(0.0, 15.0), Vec2::DOWN, 15.0, CREAM);
            icons::pointer(painter, at - vec2(0.0, 15.0), Vec2::DOWN, 11.0, look::group_colour(group));
        }
    }
}
