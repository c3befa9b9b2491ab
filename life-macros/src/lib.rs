//! Game of Life boards drawn in Rust source and checked at compile time.
