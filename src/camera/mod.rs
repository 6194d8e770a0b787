//! The camera module.
