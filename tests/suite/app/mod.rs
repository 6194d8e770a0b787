//! The screens, driven by their labels and controls, and the real window, driven by key presses.

mod campaign;
mod faults;
mod menus;
mod motion;
mod names;
mod pads;
mod play;
mod touch;
mod viewer;
mod window;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use sarsen::replay::Recording;
use sarsen::run::Run;
use sarsen::sim::DT;
use sarsen::store::{self, Home};
use sarsen::ui::{self, Control, Game, Go, Picture, Way};
use tempfile::TempDir;

struct Shown {
    game: Game,
    dt: f32,
    picture: Picture,
}

/// The whole game but for its window, with a data folder of its own.
struct Table {
    harness: Harness<'static, Shown>,
    folder: TempDir,
}

impl Table {
    /// `first` may put files in the folder.
    fn new(first: impl FnOnce(&Path) -> Go) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let first = first(folder.path());
        let game = Game::new(Home::at(folder.path()), |_| {}, 16.0 / 9.0, first).unwrap();

        let builder = Harness::builder().with_size([1280.0, 720.0]).with_context_setup(ui::install);
        let show = |ui: &mut egui::Ui, shown: &mut Shown| shown.picture = shown.game.frame(ui, shown.dt);
        let mut table = Self {
            harness: builder.build_ui_state(show, Shown { game, dt: 0.0, picture: Picture::default() }),
            folder,
        };
        table.settle();
        table
    }

    fn playing(level: &str) -> Self {
        Self::new(|folder| {
            std::fs::write(folder.join("level.toml"), level).unwrap();
            Go::play(folder.join("level.toml"))
        })
    }

    fn game(&mut self) -> &mut Game {
        &mut self.harness.state_mut().game
    }

    fn run(&self) -> &Run {
        self.harness.state().game.run().unwrap()
    }

    fn frame(&mut self, dt: f32) {
        self.harness.state_mut().dt = dt;
        self.harness.step();
    }

    /// Lays the screen out, and lets no time pass.
    fn settle(&mut self) {
        (0..3).for_each(|_| self.frame(0.0));
    }

    fn pass(&mut self, seconds: f32) {
        (0..(seconds / (6.0 * DT)).round() as u32).for_each(|_| self.frame(6.0 * DT));
        self.settle();
    }

    fn tap(&mut self, control: Control) {
        [true, false].into_iter().for_each(|down| self.game().controls().set(control, down));
        self.settle();
    }

    fn push(&mut self, down: bool) {
        (0..2).for_each(|group| self.game().controls().set(Control::Move(group, Way::Up), down));
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.settle();
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Oldest first.
    fn recordings(&self) -> Vec<Arc<Recording>> {
        recordings(self.folder.path())
    }
}

fn recordings(home: &Path) -> Vec<Arc<Recording>> {
    let mut all: Vec<_> =
        Home::at(home).recordings().iter().filter_map(|entry| store::open_recording(&entry.path).ok()).collect();
    all.sort_by_key(|recording| recording.header().started_ms);
    all
}

/// Waits for what another thread or process does. The limit only keeps a failure from hanging.
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    for _ in 0..600 {
        if is_so() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    panic!("it never came to be that {what}");
}
