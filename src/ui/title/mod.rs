//! The title screen: its menus, over the autopilot playing the first level.

mod campaign;
mod levels;
mod monument;
mod recordings;

use std::path::Path;

use egui::{Align2, ScrollArea, Ui, vec2};

use self::campaign::Campaign;
use self::levels::Listing;
use self::recordings::Recordings;
use super::look::{self, CREAM, INK, MENU_WIDTH};
use super::shared::Preferences;
use super::ticker::Ticker;
use super::{Control, Error, Go, Picture, Shared, Stage, settings};
use crate::camera;
use crate::level::{self, Monument};
use crate::pilot::Pilot;
use crate::present::{Hats, Options};
use crate::run::{Course, Run};
use crate::scene::Scene;
use crate::store;

/// The camera stands this many metres to the left of its usual place, so that the crew is clear of the menu.
const ASIDE: f32 = 3.5;
const LIST_WIDTH: f32 = 470.0;

pub struct Title {
    page: Page,
    /// The level that "Play" starts.
    next: Listing,
    run: Run,
    pilot: Pilot,
    stage: Stage,
    ticker: Ticker,
}

enum Page {
    Top,
    Monuments(Box<Campaign>),
    Playgrounds(Vec<Listing>),
    Own(Vec<Listing>),
    Recordings(Recordings),
    Settings(settings::Menu),
}

impl Title {
    pub fn new(shared: &Shared) -> Result<Self, Error> {
        let course = Course::new(store::load_level(Path::new(level::built_in_ids()[0]))?);
        let mut stage = Stage::new(&course);
        let (run, pilot) = begin(&course, &mut stage);
        let next = Listing::of(Path::new(shared.progress.next_level()), shared);
        Ok(Self { page: Page::Top, next, run, pilot, stage, ticker: Ticker::default() })
    }

    pub fn at_monument(self, monument: usize, shared: &Shared) -> Result<Self, Error> {
        Ok(Self { page: Page::Monuments(Box::new(Campaign::new(monument, shared)?)), ..self })
    }

    pub fn show(&mut self, ui: &mut Ui, dt: f32, shared: &mut Shared) -> (Picture, Option<Go>) {
        let mut go = None;
        if let Page::Settings(menu) = self.page {
            self.page = menu.show(ui, shared).map_or(Page::Top, Page::Settings);
        } else {
            if shared.controls.take(Control::Pause) {
                self.page = Page::Top;
            }
            look::area("title", Align2::LEFT_TOP, [56.0, 28.0]).show(ui.ctx(), |ui| {
                logo(ui);
                go = look::card().inner_margin(14).show(ui, |ui| self.menu(ui, shared)).inner;
            });
        }
        let Preferences { camera, ref settings, .. } = shared.preferences;
        let (dt, hats) = (if camera.reduced_motion { 0.0 } else { dt }, settings.hats);
        let (theme, scene) = match &mut self.page {
            Page::Monuments(campaign) => (campaign.theme(), campaign.showing.scene(dt, camera, hats)),
            _ => (Some(self.run.course().level.theme), self.demonstrate(dt, camera, hats)),
        };
        shared.theme = theme;
        (Picture { scene, inset: None }, go)
    }

    fn demonstrate(&mut self, dt: f32, camera: camera::Settings, hats: Hats) -> Scene {
        self.run.settings = camera;
        for _ in 0..self.ticker.due(dt) {
            match self.pilot.steer(self.run.frame()) {
                Ok(input) if !self.run.recorder().is_closed() => _ = self.run.advance(&input),
                _ => (self.run, self.pilot) = begin(&self.run.course().clone(), &mut self.stage),
            }
            self.stage.push(self.run.frame(), self.run.view());
        }
        let mut pose = self.stage.pose(self.ticker.share());
        pose.eye -= pose.right() * ASIDE;
        self.stage.scene(self.ticker.share(), &pose, Options { hide_guides: true, hats, ..Options::default() }).clone()
    }

    fn menu(&mut self, ui: &mut Ui, shared: &mut Shared) -> Option<Go> {
        let is_top = matches!(self.page, Page::Top);
        ui.set_width(if is_top { MENU_WIDTH + 40.0 } else { LIST_WIDTH });
        let room = look::screen_size(ui.ctx()).y - ui.cursor().top() - if is_top { 40.0 } else { 100.0 };
        // Each page has widgets of its own, so that none inherits another's focus or scroll.
        let page = std::mem::discriminant(&self.page);
        let scroll = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        let contents = |ui: &mut Ui| match &mut self.page {
            Page::Monuments(campaign) => scroll.show(ui, |ui| campaign.show(ui, shared)).inner,
            Page::Own(list) if list.is_empty() => {
                ui.label(format!(
                    "Make a level in the editor, or put a level's file in {}",
                    shared.home.levels_folder().display()
                ));
                None
            }
            Page::Playgrounds(list) | Page::Own(list) => scroll.show(ui, |ui| levels::show(ui, list)).inner,
            Page::Recordings(recordings) => recordings.show(ui, scroll),
            Page::Top | Page::Settings(_) => scroll.show(ui, |ui| self.top(ui, shared)).inner,
        };
        let go = ui.push_id(page, contents).inner;
        if !is_top {
            ui.add_space(6.0);
            if look::focus_first(look::menu_item(ui, "Back", &shared.controls.leave_name())).clicked() {
                self.page = Page::Top;
            }
        }
        go
    }

    fn top(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Go> {
        let next = &self.next;
        let play = look::focus_first(look::menu_item(ui, "Play", &next.name)).clicked().then(|| Go::play(&next.level));
        let monument = Monument::of(shared.progress.next_level()).unwrap_or_default();
        let stars = format!(
            "{} of {} stars",
            shared.progress.all_stars(),
            level::built_in_ids().len() * usize::from(super::icons::MOST_STARS)
        );
        let play = look::menu_item(ui, "Monuments", &stars).clicked().then_some(Go::Monument(monument)).or(play);
        type Open = fn(&Shared) -> Page;
        let pages: [(&str, Open); 4] = [
            ("Playgrounds", |shared| Page::Playgrounds(levels::playgrounds(shared))),
            ("Your levels", |shared| Page::Own(levels::own(shared))),
            ("Recordings", |shared| Page::Recordings(Recordings::new(&shared.home))),
            ("Settings", |_| Page::Settings(settings::Menu::default())),
        ];
        for (name, page) in pages {
            if look::menu_item(ui, name, "").clicked() {
                self.page = page(shared);
            }
        }
        let edit = look::menu_item(ui, "Editor", "").clicked().then_some(Go::Edit(None));
        if store::IN_BROWSER {
            look::menu_item(ui, "Open a file", "").clicked().then(store::choose_files);
            return edit.or(play);
        }
        look::menu_item(ui, "Quit", "").clicked().then_some(Go::Quit).or(edit).or(play)
    }
}

fn begin(course: &Course, stage: &mut Stage) -> (Run, Pilot) {
    let run = Run::unattended(course);
    stage.clear();
    stage.push(run.frame(), run.view());
    (run, Pilot::new(course.level.clone(), course.ground.clone()))
}

fn logo(ui: &mut Ui) {
    let rect = look::labelled(ui, vec2(MENU_WIDTH + 68.0, 130.0), "Sarsen");
    let around = (0..12).map(|step| egui::Vec2::angled(step as f32 * std::f32::consts::TAU / 12.0) * 5.0);
    let outline = around.flat_map(|offset| [(offset, INK), (offset + vec2(0.0, 6.0), INK)]);
    let face = [vec2(-2.0, 0.0), vec2(2.0, 0.0), vec2(0.0, 2.0), vec2(0.0, -2.0)].map(|offset| (offset * 0.5, CREAM));
    let name = look::Heavy::new(ui.painter(), "Sarsen", 116.0, f32::INFINITY);
    for (offset, colour) in outline.chain(face) {
        name.paint(ui.painter(), rect.center() + offset - vec2(0.0, 8.0), Align2::CENTER_CENTER, colour);
    }
}
