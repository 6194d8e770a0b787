//! The world, stepped with real physics.

mod course;
mod crew;
mod machines;
mod pushing;
mod rules;
mod seams;
pub mod yard;
