//! Tests of `pilot`.
