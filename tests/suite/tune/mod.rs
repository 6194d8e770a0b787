//! Tests of `tune`.
