//! The pilot module.
