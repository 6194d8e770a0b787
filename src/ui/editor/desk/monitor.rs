//! The inset: the game's camera with its safe region, over a timeline and the shapes of window.

use egui::{
    Align2, Area, Color32, Context, Id, Painter, Rect, Role, Sense, StrokeKind, TextureId, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};

use super::preview::{Preview, SHAPES};
use super::route;
use super::runs::Runs;
use crate::camera::{Phase, Pose, SAFE_EDGE};
use crate::edit::tune::{Moment, Trouble};
use crate::math::Vec3;
use crate::replay::Clock;
use crate::ui::look::{self, DANGER, INK, SAND};
use crate::ui::{Shared, icons};

const SLOT: usize = 1;
/// The room for the picture, whatever its shape.
const ROOM: Vec2 = vec2(288.0, 162.0);

/// The pose, the tick, the dragged stone, the edition of the course and the size.
type Drawn = (Pose, usize, Option<Vec3>, u64, [u32; 2]);

#[derive(Default)]
pub struct Monitor {
    /// What the texture holds, which is drawn again only when this changes.
    drawn: Option<Drawn>,
}

pub fn fitted(aspect: f32, room: Vec2) -> Vec2 {
    vec2(aspect, 1.0) * (room.x / aspect).min(room.y)
}

pub fn pixels(size: Vec2, ctx: &Context) -> [u32; 2] {
    [size.x, size.y].map(|side| ((side * ctx.pixels_per_point()).round() as u32).max(1))
}

/// A picture of a moment, with the safe region and its worst trouble on it.
pub fn picture(painter: &Painter, rect: Rect, slot: usize, moment: &Moment) {
    painter.image(
        TextureId::User(slot as u64),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    let safe = rect.shrink2(rect.size() * SAFE_EDGE);
    let verdict = if moment.troubles[Trouble::Unsafe as usize] { DANGER } else { Color32::WHITE };
    for stroke in [(3.0, INK.gamma_multiply(0.4)), (1.5, verdict)] {
        painter.rect_stroke(safe, 0, stroke, StrokeKind::Middle);
    }
    if let Some(trouble) = moment.worst() {
        painter.rect_stroke(rect, 0, (3.0, route::colour(Some(trouble))), StrokeKind::Inside);
        look::caption(painter, rect.min, trouble.name());
    }
}

impl Monitor {
    pub fn show(&mut self, ctx: &Context, viewport: Rect, preview: &mut Preview, runs: &mut Runs, shared: &mut Shared) {
        let area = Area::new(Id::unique("camera monitor")).fixed_pos(viewport.min + vec2(8.0, 8.0)).fade_in(false);
        area.show(ctx, |ui| {
            look::card().inner_margin(7).corner_radius(10).show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(3.0, 4.0);
                let room = look::labelled(ui, ROOM, "The game's camera");
                ui.painter().rect_filled(room, 0, INK);
                let rect = Rect::from_center_size(room.center(), fitted(preview.aspect(), ROOM));
                if let Some(moment) = preview.moment() {
                    self.draw(pixels(rect.size(), ctx), moment, preview, runs, shared);
                    picture(ui.painter(), rect, SLOT, moment);
                }
                ui.horizontal(|ui| transport(ui, preview, runs.is_busy()));
                ui.horizontal(|ui| {
                    for (index, (name, _)) in SHAPES.into_iter().enumerate() {
                        if look::chip(ui, name, Some(preview.shape == index)).clicked() {
                            preview.shape = index;
                        }
                    }
                });
            });
        });
    }

    fn draw(&mut self, size: [u32; 2], moment: &Moment, preview: &Preview, runs: &mut Runs, shared: &mut Shared) {
        let now = Some((moment.pose, preview.index(), preview.dragged, runs.edition, size));
        if std::mem::replace(&mut self.drawn, now) == now {
            return;
        }
        let scene = match (preview.staged(), &preview.take) {
            (Some((frame, _)), _) => runs.scene_of_frame(frame, &moment.pose),
            (None, Some(take)) => runs.scene_of_take(take, preview.index(), &moment.pose),
            (None, None) => return,
        };
        shared.aside(SLOT, scene, size);
    }
}

fn transport(ui: &mut Ui, preview: &mut Preview, is_busy: bool) {
    let button = look::pressable(ui, vec2(28.0, 24.0), "Play the run", Some(preview.playing));
    let middle = button.rect.center();
    if preview.playing {
        for x in [-3.5, 3.5] {
            ui.painter().rect_filled(Rect::from_center_size(middle + vec2(x, 0.0), vec2(4.0, 12.0)), 1, INK);
        }
    } else {
        icons::pointer(ui.painter(), middle, Vec2::RIGHT, 7.0, INK);
    }
    if button.clicked() {
        (preview.playing, preview.dragged) = (!preview.playing, None);
    }

    let (rect, response) = ui.allocate_exact_size(vec2(ROOM.x - 31.0, 24.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let (bar, moments, painter) = (rect.shrink2(vec2(4.0, 0.0)), &preview.reel().moments, ui.painter());
    painter.rect_filled(rect, 6, SAND);
    let x = |index: usize| bar.left() + bar.width() * index as f32 / moments.len().max(1) as f32;
    let each = moments.len().div_ceil(bar.width() as usize / 2).max(1);
    for (place, trouble) in moments.chunks(each).map(route::worst).enumerate().filter(|(_, trouble)| trouble.is_some())
    {
        let across = x(place * each)..=x(((place + 1) * each).min(moments.len())) + 0.5;
        painter.rect_filled(
            Rect::from_x_y_ranges(across, bar.bottom() - 8.0..=bar.bottom()),
            0,
            route::colour(trouble),
        );
    }
    let text = match preview.staged().map(|(_, phase)| phase) {
        Some(Phase::Play) if preview.dragged.is_some() => "Dragged stone. Click for the run.".to_owned(),
        Some(Phase::Play) if is_busy => "The autopilot is playing…".to_owned(),
        phase => {
            let now = x(preview.index());
            painter.rect_filled(Rect::from_x_y_ranges(now - 1.5..=now + 1.5, rect.y_range()), 1, INK);
            let what = phase.map_or("", |phase| if phase == Phase::Opening { "Opening " } else { "Finish " });
            format!("{what}{}", Clock(preview.index() as u32))
        }
    };
    look::write(painter, bar.center_top() + vec2(0.0, 1.0), Align2::CENTER_TOP, &text, 13.0, INK);
    if let Some(pointer) = response.interact_pointer_pos() {
        let time = ((pointer.x - bar.left()) / bar.width()).clamp(0.0, 1.0) * moments.len().saturating_sub(1) as f32;
        (preview.time, preview.playing, preview.dragged) = (time, false, None);
    }
}
