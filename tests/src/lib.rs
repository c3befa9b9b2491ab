//! Compile-fail cases, cross-crate tests and benchmarks.
