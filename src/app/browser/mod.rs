//! The game on a page's canvas.

mod console;
mod dropped;
mod page;

use std::sync::Arc;

use wgpu::{Backends, Instance, InstanceDescriptor, Surface, SurfaceTarget};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::Key;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};

use super::events::App;
use super::{Error, Platform, Window};
use crate::level;
use crate::render::{self, Gpu};
use crate::store::{self, Home};
use crate::ui::{Game, Go, Settings};

/// How much of ordinary recordings is kept: about three hours of play. Every visit reads all of it.
const KEPT_BYTES: u64 = 20 << 20;

const NO_GRAPHICS: &str = "This browser cannot draw the game, which needs WebGPU or WebGL 2. Turn on hardware \
                           acceleration in its settings, or try another browser.";
const BUG: &str = "Sarsen has stopped because of a bug. Reload the page: your progress is kept, and the run is under \
                   Recordings.";

pub fn main() {
    std::panic::set_hook(Box::new(|panic| page::stop(BUG, &panic.to_string())));
    wasm_bindgen_futures::spawn_local(async {
        match connect().await {
            Ok(graphics) => start(graphics),
            Err(cause) => page::stop(NO_GRAPHICS, &cause),
        }
    });
}

/// A canvas keeps the first kind of context that it is asked for, so WebGPU must be known to work beforehand.
async fn connect() -> Result<(Surface<'static>, Gpu), String> {
    let instance =
        |backends| Instance::new(InstanceDescriptor { backends, ..InstanceDescriptor::new_without_display_handle() });
    let surface_of = |instance: &Instance| {
        instance.create_surface(SurfaceTarget::Canvas(page::canvas())).map_err(|cause| cause.to_string())
    };
    if page::parameter("graphics").as_deref() != Some("webgl") && wgpu::util::is_browser_webgpu_supported().await {
        let instance = instance(Backends::BROWSER_WEBGPU);
        if let Ok(gpu) = Gpu::new(&instance, None).await {
            return Ok((surface_of(&instance)?, gpu));
        }
    }
    let instance = instance(Backends::GL);
    let surface = surface_of(&instance)?;
    // The errors' own remedies are for a desktop.
    let gpu = Gpu::new(&instance, Some(&surface)).await.map_err(|error: render::Error| {
        std::error::Error::source(&error).map(ToString::to_string).unwrap_or_default()
    })?;
    Ok((surface, gpu))
}

fn start(graphics: (Surface<'static>, Gpu)) {
    console::note_graphics(&graphics.1);
    let (home, canvas) = (Home::find(), page::canvas());
    home.prune(KEPT_BYTES);
    let linked = page::parameter("level");
    let known = linked.as_deref().filter(|id| level::built_in(id).is_some());
    let aspect = (canvas.client_width().max(1) as f32 / canvas.client_height().max(1) as f32).clamp(0.1, 10.0);
    let mut game = Game::new(home.clone(), suit_the_page, aspect, known.map_or(Go::Title, Go::play))
        .expect("a built-in level loads");
    if let (Some(id), None) = (&linked, known) {
        game.warn(format_args!("The link names a level, \"{id}\", that this game does not have"));
    }
    let tab = Tab { home, graphics: Some(graphics) };
    EventLoop::new().expect("a page has one event loop").spawn_app(App::new(tab, game));
}

fn suit_the_page(settings: &mut Settings) {
    // A phone's pixels are many and small.
    if page::is_small() && *settings == Settings::default() {
        (settings.interface_scale, settings.render_scale) = (130, 75);
    }
    // A page can fill the screen only just after a press.
    settings.full_screen = false;
}

struct Tab {
    home: Home,
    /// Until the window takes them.
    graphics: Option<(Surface<'static>, Gpu)>,
}

impl Platform for Tab {
    fn open(&mut self, events: &ActiveEventLoop, game: &Game) -> Result<Window, Error> {
        // A second window is wanted when the device has been lost, and only a reload gets another.
        let Some((surface, gpu)) = self.graphics.take() else {
            page::lose_graphics();
            return Err(Error::NoSurface("its device has been lost".to_owned()));
        };
        let wanted = winit::window::Window::default_attributes().with_canvas(Some(page::canvas()));
        let window = events.create_window(wanted).map_err(|cause| Error::NoDisplay(cause.to_string()));
        let opened = window.and_then(|window| Window::new(Arc::new(window), surface, gpu, game));
        opened.inspect_err(|error| page::stop(NO_GRAPHICS, &error.to_string()))
    }

    /// A page is told only what a key types, which Shift changes unless it is a letter.
    fn printed_on(event: &KeyEvent) -> Option<Key> {
        let is_letter = |text: &str| text.chars().all(char::is_alphabetic);
        Some(event.logical_key.clone()).filter(|key| matches!(key, Key::Character(text) if is_letter(text)))
    }

    fn notice(&mut self, event: &WindowEvent, game: &mut Game) {
        match event {
            WindowEvent::Occluded(true) => game.lose_focus(),
            WindowEvent::RedrawRequested => {
                page::drawn(&game.title());
                console::note_frame(game);
                dropped::open(page::take_dropped(), &self.home, game);
                store::take_trouble().into_iter().for_each(|trouble| game.warn(trouble));
            }
            _ => {}
        }
    }

    fn allows_sound(&self) -> bool {
        page::allows_sound()
    }

    fn log(&self, warning: &str) {
        page::warn(warning);
    }
}
