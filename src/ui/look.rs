//! The game's palette, type and widgets. Sizes are points on a screen that is about 720 of them high.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Area, Color32, Context, CornerRadius, FontId, Frame, Galley, Id, Margin, Painter, Panel, Pos2, Rect,
    Response, Role, Sense, Shadow, Stroke, StrokeKind, TextStyle, Ui, Vec2, WidgetInfo, vec2,
};

pub use super::reading_order::as_seen;
use crate::model::Colour;
use crate::present::GROUP_COLOURS;

pub const INK: Color32 = Color32::from_rgb(0x2e, 0x28, 0x48);
pub const FADED_INK: Color32 = Color32::from_rgb(0x6b, 0x5f, 0x78);
pub const CREAM: Color32 = Color32::from_rgb(0xff, 0xf6, 0xe2);
pub const SAND: Color32 = Color32::from_rgb(0xee, 0xdc, 0xb8);
pub const GOLD: Color32 = Color32::from_rgb(0xff, 0xc8, 0x2e);
pub const TEAL: Color32 = Color32::from_rgb(0x17, 0x8f, 0x96);
pub const DANGER: Color32 = Color32::from_rgb(0xd2, 0x37, 0x30);

/// The least width and height that a screen has, in points.
const SCREEN: Vec2 = vec2(1000.0, 720.0);
/// From the window's edge to the cards.
pub const EDGE: f32 = 16.0;
/// The height of a menu's row.
pub const ROW: f32 = 46.0;
pub const MENU_WIDTH: f32 = 340.0;
/// How much heavier than the typeface heavy type is, as a share of its size.
const WEIGHT: f32 = 0.05;

pub fn colour(Colour([r, g, b, _]): Colour) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn group_colour(group: usize) -> Color32 {
    colour(GROUP_COLOURS[group % GROUP_COLOURS.len()])
}

/// Gives a context the game's look.
pub fn install(ctx: &Context) {
    ctx.set_theme(egui::Theme::Light);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    // A second pass over a frame would step the game twice.
    ctx.options_mut(|options| options.max_passes = std::num::NonZeroUsize::MIN);
    ctx.all_styles_mut(|style| {
        for (kind, size) in [(TextStyle::Small, 14.0), (TextStyle::Body, 18.0), (TextStyle::Button, 17.0)] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        // While a list glides, its next row can lie under the button below it, which would then take the focus.
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (CREAM, CREAM, SAND);
        visuals.override_text_color = Some(INK);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (GOLD, Stroke::new(2.0, INK));
        let widgets = &mut visuals.widgets;
        for (widget, fill) in
            [(&mut widgets.inactive, FADED_INK), (&mut widgets.hovered, TEAL), (&mut widgets.active, TEAL)]
        {
            (widget.bg_fill, widget.corner_radius) = (fill, CornerRadius::same(6));
        }
    });
}

/// Scales everything with the window, from a small one to 4K.
pub fn fit_to_window(ctx: &Context, zoom: f32) {
    let pixels = ctx.viewport_rect().size() * ctx.pixels_per_point();
    // In eighths, so that dragging the window's corner does not redraw every letter at every size.
    let scale = (((pixels / SCREEN).min_elem() * 8.0 + 0.01).floor() / 8.0).max(0.25);
    ctx.set_pixels_per_point(scale * zoom);
}

/// The room to lay things out in. For a frame after a resize, the window may have less.
pub fn screen_size(ctx: &Context) -> Vec2 {
    ctx.content_rect().size().max(SCREEN * 0.75)
}

pub fn card() -> Frame {
    let shadow = Shadow { offset: [0, 4], blur: 0, spread: 0, color: INK.gamma_multiply(0.35) };
    Frame::new().fill(CREAM).corner_radius(14).inner_margin(Margin::symmetric(16, 10)).shadow(shadow)
}

/// A bar along one edge of a tool's screen.
pub fn panel(panel: Panel, margin: i8) -> Panel {
    panel.resizable(false).show_separator_line(false).frame(Frame::new().fill(CREAM).inner_margin(margin))
}

/// Shows the frame's picture in a part of the screen. Returns the size to draw it at, in pixels.
pub fn inset(ui: &Ui, rect: Rect) -> [u32; 2] {
    ui.painter().image(super::INSET_TEXTURE, rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), Color32::WHITE);
    <[f32; 2]>::from(rect.size() * ui.pixels_per_point()).map(|side| (side.round() as u32).max(1))
}

pub fn area(name: &str, align: Align2, offset: [f32; 2]) -> Area {
    Area::new(Id::unique(name)).anchor(align, offset).fade_in(false)
}

/// Something to read, which clicks pass through.
pub fn sign(ctx: &Context, name: &str, align: Align2, offset: [f32; 2], contents: impl FnOnce(&mut Ui)) {
    area(name, align, offset).interactable(false).show(ctx, |ui| {
        // An area offers the width that it last had, which would wrap or squeeze text that has grown.
        ui.set_max_width(screen_size(ctx).x - 2.0 * EDGE);
        contents(ui);
    });
}

/// Type that is drawn several times over, a little apart, since the typeface comes in one light weight.
pub struct Heavy {
    galley: Arc<Galley>,
    spread: f32,
}

impl Heavy {
    pub fn new(painter: &Painter, text: &str, size: f32, width: f32) -> Self {
        let pixel = 1.0 / painter.pixels_per_point();
        let spread = (size * WEIGHT / pixel).round() * pixel;
        let format = TextFormat {
            extra_letter_spacing: spread * 0.7,
            ..TextFormat::simple(FontId::proportional(size), Color32::PLACEHOLDER)
        };
        let mut job = LayoutJob::single_section(as_seen(text).into_owned(), format);
        job.wrap.max_width = width;
        Self { galley: painter.layout_job(job), spread }
    }

    pub fn size(&self) -> Vec2 {
        self.galley.size() + vec2(self.spread, 0.0)
    }

    pub fn paint(&self, painter: &Painter, at: Pos2, align: Align2, colour: Color32) {
        let corner = align.anchor_size(at, self.size()).min;
        // Small type is only widened, which keeps the gaps in its letters open.
        let rows: &[f32] = if self.spread * painter.pixels_per_point() > 1.5 { &[-0.5, 0.5] } else { &[0.0] };
        for offset in rows.iter().flat_map(|&y| [vec2(0.0, y), vec2(1.0, y)]) {
            painter.galley(corner + offset * self.spread, self.galley.clone(), colour);
        }
    }
}

/// Paints a line of heavy type.
pub fn write(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, colour: Color32) {
    Heavy::new(painter, text, size, f32::INFINITY).paint(painter, at, align, colour);
}

/// Takes room for something that is painted, and names it for screen readers and tests.
pub fn labelled(ui: &mut Ui, size: Vec2, label: &str) -> Rect {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, label));
    rect
}

pub fn heavy(ui: &mut Ui, text: &str, size: f32, colour: Color32) {
    let width = if ui.layout().is_horizontal() { f32::INFINITY } else { ui.available_width() };
    let type_set = Heavy::new(ui.painter(), text, size, width);
    let rect = labelled(ui, type_set.size(), text);
    type_set.paint(ui.painter(), rect.center(), Align2::CENTER_CENTER, colour);
}

/// A sentence on a rounded ground that just fits it.
pub fn pill(ui: &mut Ui, text: &str, colour: Color32, ground: Color32) {
    let padding = vec2(18.0, 9.0);
    let type_set = Heavy::new(ui.painter(), text, 19.0, ui.available_width() - 2.0 * padding.x);
    let rect = labelled(ui, type_set.size() + 2.0 * padding, text);
    ui.painter().rect_filled(rect, 20, ground);
    type_set.paint(ui.painter(), rect.center(), Align2::CENTER_CENTER, colour);
}

/// A label in a picture's corner.
pub fn caption(painter: &Painter, corner: Pos2, text: &str) {
    let type_set = Heavy::new(painter, text, 15.0, f32::INFINITY);
    let rect = Rect::from_min_size(corner + vec2(6.0, 6.0), type_set.size() + vec2(16.0, 6.0));
    painter.rect_filled(rect, 10, CREAM);
    type_set.paint(painter, rect.center(), Align2::CENTER_CENTER, INK);
}

/// The ground of anything that can be pressed. It is gold under the pointer or the keyboard's focus.
pub fn pressable(ui: &mut Ui, size: Vec2, label: &str, on: Option<bool>) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| match on {
        Some(on) => WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), on, label),
        None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), label),
    });
    // `gained_focus` misses a focus that an arrow key has moved, since that happens between frames.
    let shown = Id::unique("shown focus");
    if response.has_focus() && ui.data(|data| data.get_temp(shown)) != Some(response.id) {
        ui.data_mut(|data| data.insert_temp(shown, response.id));
        // With its neighbours, or a button below the list would be nearer than the next row and take the focus.
        ui.scroll_to_rect(rect.expand2(vec2(0.0, 1.5 * size.y)), None);
    }
    let fill = if response.hovered() || response.has_focus() { GOLD } else { SAND };
    let outline = if response.has_focus() { Stroke::new(2.5, INK) } else { Stroke::NONE };
    ui.painter().rect(rect, (size.y / 4.0).min(12.0), fill, outline, StrokeKind::Inside);
    response
}

/// A wide button of a menu, with a remark at its right.
pub fn menu_item(ui: &mut Ui, text: &str, remark: &str) -> Response {
    let response = pressable(ui, vec2(ui.available_width(), ROW), text, None);
    let inner = response.rect.shrink2(vec2(16.0, 0.0));
    write(&ui.painter().with_clip_rect(inner), inner.left_center(), Align2::LEFT_CENTER, text, 22.0, INK);
    write(ui.painter(), inner.right_center(), Align2::RIGHT_CENTER, remark, 17.0, FADED_INK);
    response
}

pub fn menu_switch(ui: &mut Ui, text: &str, on: &mut bool) {
    *on ^= menu_item(ui, text, if *on { "On" } else { "Off" }).clicked();
}

/// The item that the keyboard starts on.
pub fn focus_first(response: Response) -> Response {
    if response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}

/// A button that just fits its text. One that has a state is dark while it is on.
pub fn chip(ui: &mut Ui, text: &str, on: Option<bool>) -> Response {
    let type_set = Heavy::new(ui.painter(), text, 15.0, f32::INFINITY);
    let response = pressable(ui, vec2(type_set.size().x + 18.0, 28.0), text, on);
    if on == Some(true) {
        ui.painter().rect_filled(response.rect.shrink(if response.has_focus() { 4.0 } else { 0.0 }), 7, INK);
    }
    type_set.paint(
        ui.painter(),
        response.rect.center(),
        Align2::CENTER_CENTER,
        if on == Some(true) { CREAM } else { INK },
    );
    response
}

/// A user's text, cut to a length that fits.
pub fn shortened(text: &str, chars: usize) -> String {
    let kept: String = text.chars().take(chars).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(chars).is_some() { kept + "…" } else { kept }
}

/// A level's name.
pub fn one_line(name: &str) -> String {
    shortened(name, 32)
}
