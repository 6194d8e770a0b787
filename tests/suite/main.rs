//! Every test, in one binary: linking one for each file would be most of the build.

mod app;
mod camera;
mod campaign;
mod cli;
mod edit;
mod ground;
mod import;
mod layers;
mod level;
mod model;
mod pilot;
mod present;
mod render;
mod replay;
mod sim;
mod sound;
mod store;
mod tune;
