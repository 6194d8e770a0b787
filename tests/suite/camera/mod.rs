//! The camera: each rule on scripted subjects, and then on real runs.

mod base;
mod design;
mod director;
mod edges;
mod handles;
mod obstacles;
mod pixels;
mod real;
mod shots;
mod steering;
mod studio;
mod tracks;
