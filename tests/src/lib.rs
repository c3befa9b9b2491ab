//! Compile-fail cases, cross-crate tests and benchmarks.

/// The manual's examples, which run as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    mod readme {}

    #[doc = include_str!("../../docs/formats.md")]
    mod formats {}

    #[doc = include_str!("../../docs/how-it-works.md")]
    mod how_it_works {}

    #[doc = include_str!("../../docs/library.md")]
    mod library {}

    #[doc = include_str!("../../docs/macros.md")]
    mod macros {}

    #[doc = include_str!("../../docs/rules.md")]
    mod rules {}

    #[doc = include_str!("../../docs/testing-your-step.md")]
    mod testing_your_step {}
}

// Only a benchmark uses it, but a development dependency cannot be optional.
#[cfg(feature = "criterion")]
use criterion as _;
