//! Every test, in one binary: linking one for each file would be most of the build.

mod app;
mod camera;
mod cli;
mod ground;
mod layers;
mod level;
mod model;
mod pilot;
mod present;
mod render;
mod replay;
mod sim;
