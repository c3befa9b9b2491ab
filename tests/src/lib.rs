//! Compile-fail cases, cross-crate tests and benchmarks.

/// The manual's examples, which run as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/macros.md")]
    mod macros {}

    #[doc = include_str!("../../docs/rules.md")]
    mod rules {}
}
