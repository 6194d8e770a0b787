//! Tests of `ground`.
