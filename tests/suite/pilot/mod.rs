//! The autopilot, path-finding and the monkey.

mod guide;
mod monkey;
mod plans;
