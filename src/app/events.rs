//! The event loop's side of the game: it hands on what the devices do, and asks for each frame.

use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::audio::Speakers;
use super::{Error, Platform, Window, keys, pads};
use crate::ui::{Game, Go};

pub struct App<P> {
    platform: P,
    game: Game,
    /// These two are opened after the first frame, which need not wait for them. The inner `None` is a failure.
    pads: Option<Option<gilrs::Gilrs>>,
    speakers: Option<Option<Speakers>>,
    window: Option<Window>,
    last_frame: Option<Instant>,
    focused: bool,
    /// What ended the loop early.
    pub failure: Option<Error>,
}

impl<P: Platform> App<P> {
    pub fn new(platform: P, game: Game) -> Self {
        Self {
            platform,
            game,
            pads: None,
            speakers: None,
            window: None,
            last_frame: None,
            focused: false,
            failure: None,
        }
    }

    fn frame(&mut self) {
        let (Some(window), now) = (&mut self.window, Instant::now()) else { return };
        let dt = self.last_frame.replace(now).map_or(0.0, |last| (now - last).as_secs_f32());
        if let Some(Some(pads)) = &mut self.pads {
            pads::poll(pads, &mut self.game, self.focused);
        }
        let shortest = window.frame(&mut self.game, dt);
        self.platform.rest(shortest.saturating_sub(now.elapsed()));
        self.pads.get_or_insert_with(|| gilrs::Gilrs::new().ok());
        if let Some(Some(speakers)) = &mut self.speakers {
            speakers.follow(&self.game, dt);
        }
    }

    /// After any event, since a browser may let sound start only while it is telling of a press.
    fn tend_speakers(&mut self) {
        if !self.platform.allows_sound() {
            self.speakers = None;
        } else if self.speakers.is_none()
            && self.last_frame.is_some()
            && self.speakers.insert(Speakers::open()).is_none()
        {
            self.game.tell("No sound device, so no sound");
        }
    }
}

impl<P: Platform> ApplicationHandler for App<P> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            match self.platform.open(events, &self.game) {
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
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                keys::pass_on(event, P::printed_on(event), &mut self.game)
            }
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
            WindowEvent::RedrawRequested => self.frame(),
            _ => {}
        }
        self.platform.notice(&event, &mut self.game);
        self.tend_speakers();
        for warning in self.game.take_warnings() {
            self.platform.log(&warning.replace(char::is_control, " "));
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
