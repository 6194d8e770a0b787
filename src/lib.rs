//! Sarsen: a crew shoves monument stones home under a camera that nobody steers.
//!
//! ```text
//! devices / autopilot / recording -> Input -> World -> Frame -> camera -> Scene -> renderer
//! ```
//!
//! docs/architecture.md gives each module's job, and which others it may import.

pub mod app;
pub mod camera;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod edit;
pub mod ground;
pub mod level;
pub mod math;
pub mod model;
pub mod pilot;
pub mod present;
pub mod render;
pub mod replay;
pub mod run;
pub mod scene;
pub mod sim;
pub mod store;
pub mod ui;
