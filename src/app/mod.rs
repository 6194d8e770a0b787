//! The window, keys, pads, sound and the clock; and a studio that takes the same pictures with no window.
//!
//! What a desktop and a browser do differently is behind [`Platform`], in `native` and `browser`.

pub mod audio;
#[cfg(target_arch = "wasm32")]
mod browser;
mod events;
#[cfg(not(target_arch = "wasm32"))]
mod fonts;
mod keys;
mod lettering;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod pads;
mod studio;
mod window;

use std::time::Duration;

use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::Key;

#[cfg(target_arch = "wasm32")]
pub use self::browser::main;
#[cfg(not(target_arch = "wasm32"))]
pub use self::native::run;
pub use self::studio::Studio;
use self::window::Window;
use crate::render;
use crate::ui::Game;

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
    #[error("Sarsen has a bug, which the lines above describe. Please report them, with the recording if there is one")]
    Bug,
    #[error(transparent)]
    Render(#[from] render::Error),
}

trait Platform {
    fn open(&mut self, events: &ActiveEventLoop, game: &Game) -> Result<Window, Error>;

    /// What is printed on a key, where that can be told.
    fn printed_on(event: &KeyEvent) -> Option<Key>;

    /// Comes after the game has seen each event.
    fn notice(&mut self, _event: &WindowEvent, _game: &mut Game) {}

    fn allows_sound(&self) -> bool {
        true
    }

    /// Holds the next frame back, unless something else paces them.
    fn rest(&self, _time: Duration) {}

    fn log(&self, warning: &str);
}
