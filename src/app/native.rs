//! A window on a desktop.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use wgpu::{Backends, Instance, InstanceDescriptor, Surface};
use winit::dpi::LogicalSize;
use winit::event::KeyEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::Key;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::events::App;
use super::{Error, Platform, Window};
use crate::render::Gpu;
use crate::ui::Game;

const SMALLEST: [u32; 2] = [320, 240];

/// Shows the game in a window of this size until it ends.
pub fn run(game: Game, size: [u32; 2]) -> Result<(), Error> {
    let events = EventLoop::new().map_err(|cause| Error::NoDisplay(without_source_path(cause)))?;
    let mut app = App::new(Desktop { size }, game);
    let ended = events.run_app(&mut app).map_err(|cause| Error::NoDisplay(cause.to_string()));
    app.failure.map_or(ended, Err)
}

/// winit starts its messages with a place in its own source.
fn without_source_path(cause: impl ToString) -> String {
    let text = cause.to_string();
    text.split_once(": ").map_or(&*text, |(_, reason)| reason).trim_end_matches('.').to_owned()
}

struct Desktop {
    size: [u32; 2],
}

impl Platform for Desktop {
    fn open(&mut self, events: &ActiveEventLoop, game: &Game) -> Result<Window, Error> {
        let wanted = winit::window::Window::default_attributes()
            .with_title(game.title())
            .with_inner_size(LogicalSize::<u32>::from(self.size))
            .with_min_inner_size(LogicalSize::<u32>::from(SMALLEST));
        let window = Arc::new(events.create_window(wanted).map_err(|cause| Error::NoDisplay(cause.to_string()))?);
        let connect = |backends| connect(events, &window, backends);
        let (surface, gpu) = match Backends::from_env() {
            Some(backends) => connect(backends)?,
            // OpenGL is slow to start, so it is tried only when nothing else is there.
            None => connect(Backends::PRIMARY).or_else(|_| connect(Backends::GL))?,
        };
        Window::new(window, surface, gpu, game)
    }

    fn printed_on(event: &KeyEvent) -> Option<Key> {
        Some(event.key_without_modifiers())
    }

    fn rest(&self, time: Duration) {
        std::thread::sleep(time);
    }

    fn log(&self, warning: &str) {
        _ = writeln!(std::io::stderr(), "{warning}");
    }
}

fn connect(
    events: &ActiveEventLoop,
    window: &Arc<winit::window::Window>,
    backends: Backends,
) -> Result<(Surface<'static>, Gpu), Error> {
    let options = InstanceDescriptor::new_with_display_handle_from_env(Box::new(events.owned_display_handle()));
    let instance = Instance::new(InstanceDescriptor { backends, ..options });
    let surface = instance.create_surface(window.clone()).map_err(|cause| Error::NoSurface(cause.to_string()))?;
    let gpu = pollster::block_on(Gpu::new(&instance, Some(&surface)))?;
    Ok((surface, gpu))
}
