//! The window and its surface.

use std::sync::Arc;
use std::time::Duration;

use wgpu::{CurrentSurfaceTexture, Surface, SurfaceConfiguration, SurfaceTexture};
use winit::event::WindowEvent;
use winit::window::{Fullscreen, WindowId};

use super::Error;
use super::lettering::Lettering;
use crate::render::{self, Gpu, Renderer};
use crate::ui::{Aside, Game, Picture, Settings};

/// Where nothing else paces the frames, as under a driver that ignores vsync, they come no closer than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(3);
/// How long to wait before looking again at a window that cannot be drawn to.
const HIDDEN_FRAME: Duration = Duration::from_millis(30);

pub struct Window {
    surface: Surface<'static>,
    config: SurfaceConfiguration,
    /// The surface needs configuring before its next frame.
    stale: bool,
    surface_lost: bool,
    gpu: Gpu,
    renderer: Renderer,
    /// For further pictures, so that they do not throw away the main one's shadows.
    aside_renderer: Option<Renderer>,
    lettering: Lettering,
    input: egui_winit::State,
    window: Arc<winit::window::Window>,
    title: String,
    full_screen: bool,
}

impl Window {
    pub fn new(
        window: Arc<winit::window::Window>,
        surface: Surface<'static>,
        gpu: Gpu,
        game: &Game,
    ) -> Result<Self, Error> {
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(|| Error::NoSurface(gpu.name()))?;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        config.format = offered.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);

        let (renderer, lettering) =
            (Renderer::new(&gpu, config.format, game.settings().picture()), Lettering::new(&gpu, config.format));
        let (scale, largest) = (Some(window.scale_factor() as f32), Some(gpu.largest_side() as usize));
        let input =
            egui_winit::State::new(lettering.ctx.clone(), egui::ViewportId::ROOT, &window, scale, None, largest);
        window.request_redraw();
        Ok(Self {
            surface,
            config,
            stale: true,
            surface_lost: false,
            gpu,
            renderer,
            aside_renderer: None,
            lettering,
            input,
            window,
            title: game.title(),
            full_screen: false,
        })
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    /// Fails once it can never be drawn to again.
    pub fn check(&self) -> Result<(), render::Error> {
        if self.surface_lost {
            Err(render::Error::Lost("the window's surface was lost".to_owned()))
        } else {
            self.gpu.check()
        }
    }

    /// Passes an event on to the screens' widgets.
    pub fn notice(&mut self, event: &WindowEvent) {
        _ = self.input.on_window_event(&self.window, event);
    }

    /// Returns the least time from this frame's start to the next's.
    pub fn frame(&mut self, game: &mut Game, dt: f32) -> Duration {
        self.follow(game.settings());
        let pace = match self.next_texture() {
            Some(texture) => {
                self.draw(game, dt, texture);
                SHORTEST_FRAME
            }
            None => {
                // wgpu may not tell of a lost device until it is polled.
                _ = self.gpu.device.poll(wgpu::PollType::Poll);
                HIDDEN_FRAME
            }
        };
        self.window.request_redraw();
        pace
    }

    fn follow(&mut self, settings: &Settings) {
        let mode = if settings.vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.stale |= std::mem::replace(&mut self.config.present_mode, mode) != mode;
        if std::mem::replace(&mut self.full_screen, settings.full_screen) != settings.full_screen {
            self.window.set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }

    /// `None` while the window is minimised or changing.
    fn next_texture(&mut self) -> Option<SurfaceTexture> {
        let size = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(self.gpu.largest_side()));
        if size.contains(&0) {
            return None;
        }
        if std::mem::take(&mut self.stale) || size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let current = self.surface.get_current_texture();
        self.surface_lost |= matches!(current, CurrentSurfaceTexture::Lost);
        self.stale = !matches!(
            current,
            CurrentSurfaceTexture::Success(_) | CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded
        );
        match current {
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => Some(texture),
            _ => None,
        }
    }

    fn draw(&mut self, game: &mut Game, dt: f32, texture: SurfaceTexture) {
        let (target, size) =
            (texture.texture.create_view(&Default::default()), [self.config.width, self.config.height]);
        self.renderer.configure(game.settings().picture());
        let mut picture = None;
        let mut output = self
            .lettering
            .ctx
            .run_ui(self.input.take_egui_input(&self.window), |ui| picture = Some(game.frame(ui, dt)));
        if let Some(Picture { scene, inset }) = picture {
            let view = inset.map_or_else(|| target.clone(), |inset| self.lettering.slot(0, inset));
            self.renderer.draw(&scene, &view, inset.unwrap_or(size));
        }
        for Aside { slot, scene, size } in game.asides() {
            let renderer = self
                .aside_renderer
                .get_or_insert_with(|| Renderer::new(&self.gpu, self.config.format, Default::default()));
            renderer.draw(scene, &self.lettering.slot(*slot, *size), *size);
        }
        self.input.handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        self.lettering.draw(output, &target, size);
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        if self.title != game.title() {
            self.title = game.title();
            self.window.set_title(&self.title);
        }
    }
}
