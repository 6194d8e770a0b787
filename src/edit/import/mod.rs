//! Brings levels in from other tools.
