//! The replay module.
