//! The campaign's levels, and the proof that they are held to.

mod levels;
mod proof;
