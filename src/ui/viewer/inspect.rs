//! What a tester can lay over the picture: inputs, colliders and contacts, and the recorded camera's frustum.

use egui::{Align2, Painter, Rect, vec2};

use crate::camera::Pose;
use crate::math::{self, Vec3};
use crate::model::Colour;
use crate::replay::Seen;
use crate::run::Playback;
use crate::scene::Line;
use crate::sim::Input;
use crate::ui::Stage;
use crate::ui::look::{self, CREAM, FADED_INK, GOLD, INK, SAND};

/// Colliders are drawn within this many metres of the active stone.
const REACH: f32 = 9.0;
const CONTACT_LENGTH: f32 = 0.7;
const COLLIDER: Colour = Colour::hex(0x14205a);
const CONTACT: Colour = Colour::hex(0xff1060);

/// From the recorded eye to a frame as far away as the stone.
pub fn frustum(stage: &Stage, share: f32, lines: &mut Vec<Line>) {
    let (pose, aspect) = (stage.pose(share), stage.latest().view.settings.aspect);
    let (depth, half) = ((stage.active_stone(share) - pose.eye).norm(), math::tan(pose.fov / 2.0));
    let corner =
        |[x, y]: [f32; 2]| pose.eye + (pose.forward() + (pose.right() * x * aspect + pose.up() * y) * half) * depth;
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(corner);
    for (i, &from) in corners.iter().enumerate() {
        lines.extend([pose.eye, corners[(i + 1) % 4]].map(|to| Line { from, to, colour: CONTACT }));
    }
}

/// These come from the live world, so only for ticks that the background pass has proven.
pub fn colliders(painter: &Painter, rect: Rect, playback: &mut Playback, tick: u32, lines: &mut Vec<Line>) {
    let Some(world) = playback.resim.world(tick) else {
        return look::caption(painter, rect.min, "No colliders: the physics has not reached this tick");
    };
    let stone: Vec3 = world.frame().stones[usize::from(world.frame().active)].place.at;
    lines.extend(world.outlines(stone, REACH).into_iter().map(|[from, to]| Line { from, to, colour: COLLIDER }));
    for contact in world.contacts() {
        let cross = [Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| [contact.at - axis * 0.12, contact.at + axis * 0.12]);
        let normal = [contact.at, contact.at + contact.normal * CONTACT_LENGTH];
        lines.extend(cross.into_iter().chain([normal]).map(|[from, to]| Line { from, to, colour: CONTACT }));
    }
}

/// Each group's wish as it points in this picture, and every button.
pub fn inputs(painter: &Painter, rect: Rect, input: &Input, seen: &Seen, pose: &Pose) {
    const WIDTH: f32 = 112.0;
    let groups = seen.frame.people.iter().map(|person| usize::from(person.group) + 1).max().unwrap_or(0);
    let card =
        Align2::LEFT_BOTTOM.anchor_size(rect.left_bottom() + vec2(8.0, -8.0), vec2(WIDTH * groups as f32 + 66.0, 62.0));
    let lamp = |at: egui::Pos2, name: &str, on: bool| {
        if on {
            painter.rect_filled(Rect::from_center_size(at, vec2(50.0, 17.0)), 6, GOLD);
        }
        look::write(
            painter,
            at,
            Align2::CENTER_CENTER,
            name,
            13.0,
            if on { INK } else { FADED_INK.gamma_multiply(0.5) },
        );
    };
    painter.rect_filled(card, 10, CREAM);
    for (group, own) in input.groups.iter().take(groups).enumerate() {
        let centre = card.left_center() + vec2(32.0 + WIDTH * group as f32, 0.0);
        let tip = centre + vec2(own.way().dot(&pose.right()), own.way().dot(&math::toward(pose.yaw))) * 17.0;
        painter.circle_filled(centre, 24.0, SAND);
        painter.line_segment([centre, tip], (3.0, INK));
        painter.circle(tip, 8.0, look::group_colour(group), (1.5, INK));
        lamp(centre + vec2(54.0, -10.0), "grab", own.action);
        lamp(centre + vec2(54.0, 10.0), "jump", own.jump);
    }
    for (y, name, on) in [(-18.0, "set", input.set), (0.0, "back", input.back), (18.0, "recall", input.recall)] {
        lamp(card.right_center() + vec2(-33.0, y), name, on);
    }
}
