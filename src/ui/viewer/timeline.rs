//! The whole recording as a bar: its events, its markers, the range to cut, and how far the physics has been proven.

use egui::{Color32, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::Viewer;
use crate::replay::Clock;
use crate::run::IncidentKind;
use crate::ui::icons;
use crate::ui::look::{self, DANGER, FADED_INK, GOLD, INK, SAND, TEAL};

/// The pointer picks an event or a marker within this many points.
const PICK: f32 = 5.0;

pub fn show(ui: &mut Ui, viewer: &mut Viewer) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(32.0), 46.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let (recording, painter) = (viewer.playback.recording(), ui.painter());
    let (first, span) = (recording.first(), (recording.last() - recording.first()).max(1) as f32);
    let bar = Rect::from_min_max(rect.min + vec2(8.0, 14.0), rect.max - vec2(8.0, 4.0));
    let x = |tick: u32| bar.left() + bar.width() * (recording.nearest(tick) - first) as f32 / span;
    let between = |from: u32, to: u32| Rect::from_x_y_ranges(x(from)..=x(to), bar.y_range());

    painter.rect_filled(bar.expand2(vec2(6.0, 0.0)), 8, SAND);
    if viewer.range != [first, recording.last()] {
        painter.rect_filled(between(viewer.range[0], viewer.range[1]), 0, GOLD.gamma_multiply(0.6));
    }
    let resim = &viewer.playback.resim;
    painter.rect_filled(between(first, resim.proven().unwrap_or(0)).with_min_y(bar.bottom() - 3.0), 0, TEAL);
    if let Some(departure) = resim.departure() {
        painter.rect_filled(between(departure.tick, u32::MAX).with_min_y(bar.bottom() - 3.0), 0, DANGER);
    }

    // One drawing for each place and kind, however many share it in a long run.
    let mut drawn = std::collections::BTreeSet::new();
    for incident in viewer
        .playback
        .survey
        .incidents
        .iter()
        .filter(|incident| drawn.insert((x(incident.tick) as i32, incident.kind)))
    {
        let at = pos2(x(incident.tick), bar.center().y - 1.0);
        let dash = |colour: Color32| _ = painter.rect_filled(Rect::from_center_size(at, vec2(3.0, 18.0)), 1, colour);
        match incident.kind {
            IncidentKind::Placement => icons::star(painter, at, 9.0, true),
            IncidentKind::Fall => icons::pointer(painter, at, Vec2::DOWN, 6.0, DANGER),
            IncidentKind::StoneLost => icons::pointer(painter, at, Vec2::DOWN, 9.0, INK),
            IncidentKind::KnockBack => _ = painter.circle_filled(at, 4.0, DANGER),
            IncidentKind::Stuck => _ = painter.rect_filled(Rect::from_center_size(at, Vec2::splat(9.0)), 1, FADED_INK),
            IncidentKind::Back => icons::pointer(painter, at, Vec2::LEFT, 6.0, FADED_INK),
            IncidentKind::Unsafe => dash(FADED_INK),
            IncidentKind::OffScreen => dash(DANGER),
        }
    }
    for note in &viewer.notes.list {
        icons::pointer(painter, pos2(x(note.tick), bar.top() - 8.0), Vec2::DOWN, 8.0, TEAL);
    }
    let now = x(viewer.playhead.tick());
    painter.rect_filled(Rect::from_x_y_ranges(now - 2.0..=now + 2.0, bar.y_range().expand(4.0)), 2, INK);

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let incidents = viewer.playback.survey.incidents.iter().map(|incident| (incident.tick, incident.kind.name()));
    let notes =
        viewer.notes.list.iter().map(|note| (note.tick, if note.text.is_empty() { "Marker" } else { &note.text }));
    let gap = |&(tick, _): &(u32, &str)| (x(tick) - pointer.x).abs();
    let picked = notes
        .chain(incidents)
        .filter(|near| gap(near) < PICK && !response.dragged())
        .min_by(|a, b| gap(a).total_cmp(&gap(b)));
    let (tick, name) = picked
        .unwrap_or((recording.nearest(first + ((pointer.x - bar.left()) / bar.width() * span).round() as u32), ""));
    let tip = format!("{}  {}", Clock(tick), look::shortened(name, 200));
    if response.is_pointer_button_down_on() || response.clicked() {
        viewer.playhead.seek(tick);
    }
    response.on_hover_text_at_pointer(tip);
}
