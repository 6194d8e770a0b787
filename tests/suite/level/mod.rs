//! Tests of `level`.
