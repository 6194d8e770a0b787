//! The moments that the player can go back to: the start, and each checkpoint and placement since.

use std::sync::Arc;

use super::{Input, State};

/// Each is a whole copy of the physics, so only this many of the latest are kept.
const DEPTH: usize = 12;

#[derive(Clone)]
pub struct History {
    /// The latest is last. There is always one.
    states: Vec<Arc<State>>,
    /// Nobody has been steered since going back, so going back again means going further.
    untouched: bool,
}

impl History {
    pub fn new(start: State) -> Self {
        Self { states: vec![Arc::new(start)], untouched: false }
    }

    pub fn keep(&mut self, state: State) {
        self.states.drain(..self.states.len().saturating_sub(DEPTH - 1));
        self.states.push(Arc::new(state));
    }

    pub fn follow(&mut self, input: &Input) {
        self.untouched &= Input { back: false, ..*input } == Input::IDLE;
    }

    /// A stone that was set too soon can leave a puzzle with no answer, so the moment before it must be in reach too.
    pub fn go_back(&mut self) -> State {
        if std::mem::replace(&mut self.untouched, true) && self.states.len() > 1 {
            self.states.pop();
        }
        State::clone(&self.states[self.states.len() - 1])
    }
}
