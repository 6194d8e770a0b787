//! The screens: title, play, viewer and editor. They know no window and no device, only egui and [`Controls`].

pub mod editor;
mod icons;
mod input;
mod look;
mod notices;
mod orbit;
mod overlay;
mod play;
mod progress;
mod reading_order;
mod reload;
mod settings;
mod shared;
mod stage;
mod ticker;
mod title;
mod touch;
mod unlocks;
mod viewer;

use std::path::{Path, PathBuf};

use egui::{TextureId, Ui};

use self::editor::Editor;
pub use self::input::{Bindings, Control, Controls, Device, Pad, Sticks, Way};
pub use self::look::{as_seen, caption, install};
pub use self::settings::Settings;
use self::shared::Shared;
use crate::level::Theme;
use crate::present::sound::Heard;

pub use self::overlay::draw as draw_overlay;
use self::play::Play;
pub use self::stage::{Ghost, Stage};
use self::title::Title;
use self::viewer::Viewer;
pub use self::viewer::Viewing;
use crate::run::Run;
use crate::scene::Scene;
use crate::store::{self, Home};

/// The texture that an inset [`Picture`] is drawn to.
pub const INSET_TEXTURE: TextureId = TextureId::User(0);

/// What goes under the screen's own drawing.
#[derive(Default)]
pub struct Picture {
    pub scene: Scene,
    /// The size, in pixels, at which the screen shows it as [`INSET_TEXTURE`]. Otherwise it fills the window.
    pub inset: Option<[u32; 2]>,
}

/// A further picture, such as a thumbnail, for the texture `TextureId::User(slot)`.
pub struct Aside {
    pub slot: usize,
    pub scene: Scene,
    pub size: [u32; 2],
}

/// Where to go.
pub enum Go {
    Title,
    /// The campaign's page for one of [`MONUMENTS`](crate::level::MONUMENTS).
    Monument(usize),
    /// A level by its id or file, with a recording to race if one is given.
    Play {
        level: PathBuf,
        ghost: Option<PathBuf>,
    },
    Watch(Viewing),
    TakeOver(Box<Run>),
    /// A level by its id or file, or a new one.
    Edit(Option<PathBuf>),
    Quit,
}

impl Go {
    pub fn play(level: impl AsRef<Path>) -> Self {
        Self::Play { level: level.as_ref().to_owned(), ghost: None }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("{} has other stones than this level, so it cannot be a ghost; give a run of the same level", .0.display())]
    OtherLevel(PathBuf),
}

enum Screen {
    Title(Box<Title>),
    Play(Box<Play>),
    Viewer(Box<Viewer>),
    Editor(Box<Editor>),
    Over,
}

pub struct Game {
    shared: Shared,
    screen: Screen,
}

impl Screen {
    /// If it fails, `from` is left as it was.
    fn open(go: Go, from: &mut Self, shared: &mut Shared) -> Result<Self, Error> {
        Ok(match go {
            Go::Quit => Self::Over,
            Go::Title => Self::Title(Box::new(Title::new(shared)?)),
            Go::Monument(monument) => Self::Title(Box::new(Title::new(shared)?.at_monument(monument, shared)?)),
            Go::Play { level, ghost } => Self::Play(Box::new(Play::open(&level, ghost.as_deref(), shared)?)),
            Go::Watch(viewing) => Self::Viewer(Box::new(Viewer::open(viewing, shared)?)),
            Go::Edit(level) => Self::Editor(Box::new(Editor::open(level, shared)?)),
            Go::TakeOver(run) => {
                // The viewer's stage has the level's meshes built already.
                let stage = match std::mem::replace(from, Self::Over) {
                    Self::Viewer(viewer) => viewer.into_stage(),
                    _ => Stage::new(run.course()),
                };
                Self::Play(Box::new(Play::take_over(*run, stage, shared)))
            }
        })
    }
}

impl Game {
    /// `flags` changes the saved settings for this start. They are kept only if the player goes on to change a setting.
    pub fn new(home: Home, flags: impl FnOnce(&mut Settings), aspect: f32, first: Go) -> Result<Self, Error> {
        let mut shared = Shared::load(home, flags, aspect);
        Ok(Self { screen: Screen::open(first, &mut Screen::Over, &mut shared)?, shared })
    }

    /// Moves on by `dt` seconds and lays out one frame. The context must have been through [`install`].
    pub fn frame(&mut self, ui: &mut Ui, dt: f32) -> Picture {
        let playing = self.shared.steering;
        let shared = &mut self.shared;
        look::fit_to_window(ui.ctx(), f32::from(shared.preferences.settings.interface_scale) / 100.0);
        shared.begin_frame(ui.max_rect().aspect_ratio());
        shared.work_menu(ui.ctx(), dt, playing);
        shared.touch.show(ui.ctx(), &mut shared.controls, playing);
        shared.preferences.overlay ^= shared.controls.take(Control::Overlay);
        let (picture, go) = match &mut self.screen {
            Screen::Title(title) => title.show(ui, dt, shared),
            Screen::Play(play) => play.show(ui, dt, shared),
            Screen::Viewer(viewer) => viewer.show(ui, dt, shared),
            Screen::Editor(editor) => editor.show(ui, dt, shared),
            Screen::Over => (Picture::default(), None),
        };
        shared.notices.show(ui.ctx(), dt);
        if let Some(go) = go {
            self.go(go);
        }
        picture
    }

    /// Saves what is open first.
    pub fn go(&mut self, go: Go) {
        match &mut self.screen {
            Screen::Play(play) => play.close(&mut self.shared),
            Screen::Viewer(viewer) => viewer.close(&mut self.shared),
            Screen::Editor(editor) => editor.close(&mut self.shared),
            Screen::Title(_) | Screen::Over => {}
        }
        match Screen::open(go, &mut self.screen, &mut self.shared) {
            Ok(screen) => {
                self.screen = screen;
                self.shared.controls.forget_presses();
            }
            Err(error) => self.shared.notices.warn(error),
        }
    }

    /// A key, by the W3C's code for its place and the letter on it. Returns whether egui should be given it too.
    pub fn key(&mut self, code: &str, letter: Option<&str>, down: bool) -> bool {
        self.shared.key(code, letter, down)
    }

    /// `id` tells one pad from another. Losing one that was in use pauses play.
    pub fn pad(&mut self, id: usize, event: Pad) {
        if self.shared.pad(id, event, self.shared.steering) {
            self.lose_focus();
            self.shared.notices.report("A gamepad was disconnected");
        }
    }

    /// The theme whose music should play, and what each of the last frame's ticks sounded like.
    pub fn sound(&self) -> (Option<Theme>, &[Heard]) {
        (self.shared.theme, &self.shared.heard)
    }

    /// Shows the player a few words.
    pub fn tell(&mut self, news: &str) {
        self.shared.notices.tell(news);
    }

    /// Shows the player what has gone wrong.
    pub fn warn(&mut self, warning: impl std::fmt::Display) {
        self.shared.notices.warn(warning);
    }

    /// The player has gone elsewhere: no key stays held, and play pauses.
    pub fn lose_focus(&mut self) {
        self.shared.controls.release_all();
        match &mut self.screen {
            Screen::Play(play) => play.pause(&mut self.shared),
            Screen::Editor(editor) => editor.lose_focus(&mut self.shared),
            Screen::Title(_) | Screen::Viewer(_) | Screen::Over => {}
        }
    }

    /// Puts all that is open on the disk, and says where. A recording stays unclosed, so that it is never pruned.
    pub fn rescue(&mut self) -> Option<String> {
        self.lose_focus();
        match &mut self.screen {
            Screen::Play(play) => Some(format!("This run is recorded in {}", play.write(&mut self.shared)?.display())),
            Screen::Viewer(viewer) => {
                viewer.close(&mut self.shared);
                None
            }
            Screen::Editor(_) => Some(format!(
                "Unsaved work is back when you edit this level again. Play-tests are recorded in {}",
                self.shared.home.recordings_folder().display()
            )),
            Screen::Title(_) | Screen::Over => None,
        }
    }

    /// The further pictures that the last frame asked for.
    pub fn asides(&self) -> &[Aside] {
        &self.shared.asides
    }

    pub fn is_over(&self) -> bool {
        matches!(self.screen, Screen::Over)
    }

    pub fn controls(&mut self) -> &mut Controls {
        &mut self.shared.controls
    }

    pub fn settings(&self) -> &Settings {
        &self.shared.preferences.settings
    }

    /// The warnings shown since the last call, for a log.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.shared.notices.take_warnings()
    }

    /// The run that is being played.
    pub fn run(&self) -> Option<&Run> {
        if let Screen::Play(play) = &self.screen { Some(play.run()) } else { None }
    }

    /// For the window's frame.
    pub fn title(&self) -> String {
        match &self.screen {
            Screen::Title(_) | Screen::Over => "Sarsen".to_owned(),
            Screen::Play(play) => format!("{} - Sarsen", look::one_line(&play.run().course().level.name)),
            Screen::Viewer(_) => "Replay - Sarsen".to_owned(),
            Screen::Editor(editor) => editor.title(),
        }
    }
}
