//! The present module.
