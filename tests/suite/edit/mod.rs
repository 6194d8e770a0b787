//! Tests of `edit`.

mod building;
mod files;
mod history;
mod interface;
mod text;

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use sarsen::edit::{Document, STARTER};
use sarsen::level::Level;
use sarsen::math::Vec3;
use sarsen::store::{self, Home};
use sarsen::ui::{self, Game, Go, Picture};

fn starter() -> Document {
    Document::parse("starter", STARTER).unwrap()
}

/// The editor but for its window, worked by pointer and keys.
struct Desk {
    harness: Harness<'static, (Game, Picture)>,
    file: PathBuf,
}

impl Desk {
    /// `level.toml` in the folder is opened if `named`, and a new level if not.
    fn open(folder: &Path, named: bool) -> Self {
        let file = folder.join("level.toml");
        let game = Game::new(Home::at(folder.join("home")), |_| {}, 16.0 / 9.0, Go::Edit(named.then(|| file.clone())));
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_context_setup(ui::install);
        let show = |ui: &mut egui::Ui, (game, picture): &mut (Game, Picture)| *picture = game.frame(ui, 0.1);
        let mut desk = Self { harness: builder.build_ui_state(show, (game.unwrap(), Picture::default())), file };
        desk.settle();
        desk
    }

    fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    fn press(&mut self, label: &str) {
        // A field comes after the label that has its name.
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn type_in(&mut self, label: &str, text: &str) {
        self.press(label);
        self.key(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.key(Modifiers::NONE, Key::Enter);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until the text shows. The file watcher and the autopilot take their own time.
    fn wait_for(&mut self, text: &str) {
        for _ in 0..600 {
            if self.shows(text) {
                return;
            }
            self.harness.step();
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        panic!("`{text}` never showed");
    }

    fn on_screen(&self, point: [f32; 3]) -> Pos2 {
        let rect = self.harness.get_by_label("Viewport").rect();
        let clip = self.harness.state().1.scene.view.clip_from_world(rect.aspect_ratio()) * Vec3::from(point).push(1.0);
        rect.center() + vec2(clip.x, -clip.y) / clip.w * rect.size() / 2.0
    }

    fn button(&mut self, point: [f32; 3], pressed: bool) {
        let pos = self.on_screen(point);
        self.harness.hover_at(pos);
        self.settle();
        self.harness.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.settle();
    }

    fn drag(&mut self, from: [f32; 3], to: [f32; 3]) {
        self.button(from, true);
        self.button(to, false);
    }

    fn click(&mut self, point: [f32; 3]) {
        self.drag(point, point);
    }

    fn saved(&mut self) -> Level {
        self.key(Modifiers::COMMAND, Key::S);
        store::load_level(&self.file).unwrap()
    }

    fn title(&self) -> String {
        self.harness.state().0.title()
    }
}
