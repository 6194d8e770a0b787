//! The palette: a thumbnail of everything that can be put down, the designer's prefabs too.

use egui::{Align2, Color32, FontId, Rect, ScrollArea, StrokeKind, TextureId, Ui, pos2, vec2};

use super::placing::Stamp;
use super::tools::Tools;
use super::work::Work;
use crate::edit::catalogue::{self, Entry, Shelf};
use crate::edit::{self, Fragment, Refusal};
use crate::level::{Level, Theme};
use crate::math::{Bounds, Vec3};
use crate::model::Colour;
use crate::present;
use crate::scene::{Item, Light, Scene, View};
use crate::store::{Home, drafts};
use crate::ui::Shared;
use crate::ui::look::{self, INK};

/// The first of the texture slots that thumbnails take.
const FIRST_SLOT: usize = 8;
const THUMBNAILS_A_FRAME: usize = 3;
const TILE: egui::Vec2 = vec2(70.0, 80.0);
/// Twice the pixels that a thumbnail is shown at, which smooths its edges.
const PIXELS: [u32; 2] = [128, 116];
const BACKGROUND: Colour = Colour::hex(0x8fc9d0);
const SHELVES: [Shelf; 5] = [Shelf::Stones, Shelf::Machines, Shelf::Shapes, Shelf::Scenery, Shelf::Prefabs];

pub struct Palette {
    shelf: Shelf,
    /// Each with the theme that its thumbnail has been drawn in.
    entries: Vec<(Entry, Option<Theme>)>,
}

impl Palette {
    pub fn new(home: &Home) -> Self {
        let prefab = |path: std::path::PathBuf| {
            let name = path.file_stem()?.to_string_lossy().into_owned();
            Some(Entry { shelf: Shelf::Prefabs, name, text: drafts::read_text(&path).ok()?? })
        };
        let prefabs = drafts::files_in(&drafts::prefabs_folder(home), "toml").into_iter().filter_map(prefab);
        Self {
            shelf: Shelf::Stones,
            entries: catalogue::entries().into_iter().chain(prefabs).map(|entry| (entry, None)).collect(),
        }
    }

    /// Reads the prefabs again, and shows them.
    pub fn show_prefabs(&mut self, home: &Home) {
        *self = Self { shelf: Shelf::Prefabs, ..Self::new(home) };
    }

    pub fn panel(&mut self, ui: &mut Ui, tools: &mut Tools, work: &mut Work, shared: &mut Shared) {
        ui.add_space(4.0);
        SHELVES.chunks(3).for_each(|row| super::side::strip(ui, row, &mut self.shelf));
        let (theme, mut allowance) = (work.level().theme, THUMBNAILS_A_FRAME);
        let mut shown: Vec<_> =
            (FIRST_SLOT..).zip(&mut self.entries).filter(|(_, (entry, _))| entry.shelf == self.shelf).collect();
        if shown.is_empty() {
            ui.label("Select some things, then choose Save as prefab on the Object tab.");
        }
        ScrollArea::vertical().id_salt(self.shelf as u8).auto_shrink(false).show(ui, |ui| {
            for row in shown.chunks_mut(3) {
                ui.horizontal(|ui| {
                    for (slot, (entry, drawn)) in row {
                        let is_held = tools.stamp.as_ref().is_some_and(|stamp| stamp.name == entry.name);
                        let response = look::pressable(ui, TILE, &entry.name, None);
                        if *drawn != Some(theme) && allowance > 0 && ui.is_rect_visible(response.rect) {
                            shared.aside(*slot, thumbnail(entry, theme), PIXELS);
                            (*drawn, allowance) = (Some(theme), allowance - 1);
                        }
                        tile(ui, response.rect, &entry.name, drawn.map(|_| TextureId::User(*slot as u64)), is_held);
                        let broken = |Refusal(why)| Refusal(format!("The prefab {} cannot be used: {why}", entry.name));
                        if response.clicked()
                            && let Some(fragment) = work.report(Fragment::parse(&entry.text).map_err(broken))
                        {
                            tools.take(Stamp::new(&entry.name, fragment, work.level()));
                        }
                    }
                });
            }
        });
    }
}

fn tile(ui: &Ui, rect: Rect, name: &str, texture: Option<TextureId>, is_held: bool) {
    let (painter, picture) = (ui.painter_at(rect), rect.shrink(3.0).with_max_y(rect.max.y - 19.0));
    if let Some(texture) = texture {
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.add(egui::epaint::RectShape::filled(picture, 9, Color32::WHITE).with_texture(texture, whole));
    }
    let font = FontId::proportional(12.5);
    painter.text(rect.center_bottom() - vec2(0.0, 3.0), Align2::CENTER_BOTTOM, look::shortened(name, 12), font, INK);
    if is_held {
        painter.rect_stroke(rect, 12, (3.0, INK), StrokeKind::Inside);
    }
}

fn thumbnail(entry: &Entry, theme: Theme) -> Scene {
    let Ok(fragment) = Fragment::parse(&entry.text) else { return Scene::default() };
    let level = Level { theme, ..Level::clone(fragment.level()) };
    let (mut items, light) = present::specimen(&level);
    // What is only air has nothing else to show.
    let own = edit::bounds_of(&level, &fragment.parts().into_iter().filter(edit::Part::is_whole).collect::<Vec<_>>());
    let airy = own.filter(|_| items.is_empty() || level.props.iter().any(|prop| prop.blows.is_some()));
    items.extend(airy.map(|bounds| present::glass_box(&bounds, Colour::WHITE.with_opacity(0.5))));
    let bounds = items.iter().map(Item::bounds).fold(Bounds::EMPTY, |all, own| all.union(&own));
    let eye = bounds.centre() + Vec3::new(0.5, 0.5, 0.75).normalize() * bounds.size().norm().max(0.5) * 2.1;
    let view = View { fov_y: 0.45, ..View::looking(eye, bounds.centre()) };
    Scene { view, light: Light { haze: BACKGROUND, ..light }, moving: items, ..Scene::default() }
}
