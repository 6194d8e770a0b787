//! The event loop's side of the game: it hands on what the devices do, and asks for each frame.

use std::panic::{self, AssertUnwindSafe};

use web_time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::audio::Speakers;
use super::{Error, Platform, Window, keys, pads};
use crate::render;
use crate::ui::{Game, Go};

/// A graphics device that is lost again within this time is given up on.
const RELAPSE: Duration = Duration::from_secs(10);

pub struct App<P> {
    platform: P,
    game: Game,
    /// These two are opened after the first frame, which need not wait for them. The inner `None` is a failure.
    pads: Option<Option<gilrs::Gilrs>>,
    speakers: Option<Option<Speakers>>,
    window: Option<Window>,
    last_frame: Option<Instant>,
    last_loss: Option<Instant>,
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
            last_loss: None,
            focused: false,
            failure: None,
        }
    }

    fn open_window(&mut self, events: &ActiveEventLoop) {
        match self.platform.open(events, &self.game) {
            Ok(window) => self.window = Some(window),
            Err(error) if self.last_loss.is_some() => self.stop(events, error),
            Err(error) => {
                self.failure = Some(error);
                events.exit();
            }
        }
    }

    /// Pauses, and carries on in a new window with a new device.
    fn recover(&mut self, events: &ActiveEventLoop, loss: render::Error) {
        if self.last_loss.replace(Instant::now()).is_some_and(|last| last.elapsed() < RELAPSE) {
            return self.stop(events, loss.into());
        }
        self.game.rescue();
        (self.window, self.last_frame, self.focused) = (None, None, false);
        self.game.warn("The graphics device was lost, and has been started again");
        self.open_window(events);
    }

    /// Ends the game, with all that was open saved.
    fn stop(&mut self, events: &ActiveEventLoop, cause: Error) {
        self.game.rescue().into_iter().for_each(|saved| self.platform.log(&saved));
        self.failure = Some(cause);
        events.exit();
    }

    fn handle(&mut self, event: WindowEvent) {
        let for_widgets = match &event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                keys::pass_on(event, P::printed_on(event), &mut self.game)
            }
            _ => true,
        };
        if let Some(window) = self.window.as_mut().filter(|_| for_widgets) {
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
        if self.window.is_none() && self.failure.is_none() {
            self.open_window(events);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window that has been replaced still tells of its end.
        if self.window.as_ref().is_none_or(|window| window.id() != id) || self.failure.is_some() {
            return;
        }
        let panicked = panic::catch_unwind(AssertUnwindSafe(|| self.handle(event))).is_err();
        // wgpu panics in some calls on a lost device, and that is no bug of the game's.
        match self.window.as_ref().map_or(Ok(()), Window::check) {
            _ if self.game.is_over() => events.exit(),
            Err(loss) => self.recover(events, loss),
            Ok(()) if panicked => self.stop(events, Error::Bug),
            Ok(()) => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still open.
        self.window = None;
    }
}
