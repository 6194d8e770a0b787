//! The window, keys, pads, sound and the clock; and a studio that takes the same pictures with no window.

pub mod audio;
mod keys;
mod lettering;
mod pads;
mod studio;
mod window;

use std::io::Write;

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use self::audio::Speakers;
pub use self::studio::Studio;
use self::window::Window;
use crate::render;
use crate::ui::{Game, Go};

/// Pixels, before the display's own scaling.
pub const USUAL_SIZE: [u32; 2] = [1280, 720];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "no window can be opened ({0}). Run Sarsen from a desktop, with DISPLAY or WAYLAND_DISPLAY set. On a machine \
         with none, `sudo apt install xvfb xauth` and run it under `xvfb-run`. `sarsen render` needs no window"
    )]
    NoDisplay(String),
    #[error(
        "nothing can draw to this window ({0}). Install a Vulkan or OpenGL driver: on Debian or Ubuntu, \
         `sudo apt install mesa-vulkan-drivers libvulkan1`"
    )]
    NoSurface(String),
    #[error(transparent)]
    Render(#[from] render::Error),
}

/// Shows the game in a window of this size until it ends.
pub fn run(game: Game, size: [u32; 2]) -> Result<(), Error> {
    let events = EventLoop::new().map_err(|cause| Error::NoDisplay(without_source_path(cause)))?;
    let mut app = App { game, size, devices: None, window: None, last_frame: None, focused: false, failure: None };

    let ended = events.run_app(&mut app).map_err(|cause| Error::NoDisplay(cause.to_string()));
    app.failure.map_or(ended, Err)
}

/// winit starts its messages with a place in its own source.
fn without_source_path(cause: impl ToString) -> String {
    let text = cause.to_string();
    text.split_once(": ").map_or(&*text, |(_, reason)| reason).trim_end_matches('.').to_owned()
}

struct App {
    game: Game,
    size: [u32; 2],
    /// Opened after the first frame, which need not wait for them.
    devices: Option<Devices>,
    window: Option<Window>,
    last_frame: Option<Instant>,
    focused: bool,
    failure: Option<Error>,
}

struct Devices {
    pads: Option<gilrs::Gilrs>,
    speakers: Option<Speakers>,
}

impl Devices {
    fn open(game: &mut Game) -> Self {
        let speakers = Speakers::open();
        if speakers.is_none() {
            game.tell("No sound device, so no sound");
        }
        Self { pads: gilrs::Gilrs::new().ok(), speakers }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            match Window::open(events, &self.game, self.size) {
                Ok(window) => self.window = Some(window),
                Err(error) => {
                    self.failure = Some(error);
                    events.exit();
                }
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        let for_widgets = match &event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => keys::pass_on(event, &mut self.game),
            _ => true,
        };
        if for_widgets {
            window.notice(&event);
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.game.go(Go::Quit),
            // Some systems say that a window has no focus before it has ever had it.
            WindowEvent::Focused(focused) if std::mem::replace(&mut self.focused, focused) && !focused => {
                self.game.lose_focus()
            }

            WindowEvent::RedrawRequested => {
                let now = Instant::now();
                let dt = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f32());
                if let Some(pads) = self.devices.as_mut().and_then(|devices| devices.pads.as_mut()) {
                    pads::poll(pads, &mut self.game, self.focused);
                }
                window.frame(&mut self.game, dt);
                if let Some(speakers) = &mut self.devices.get_or_insert_with(|| Devices::open(&mut self.game)).speakers
                {
                    speakers.follow(&self.game, dt);
                }
            }
            _ => {}
        }
        for warning in self.game.take_warnings() {
            _ = writeln!(std::io::stderr(), "{}", warning.replace(char::is_control, " "));
        }
        if self.game.is_over() {
            events.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still open.
        self.window = None;
    }
}
