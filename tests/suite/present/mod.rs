//! Tests of `present`.
