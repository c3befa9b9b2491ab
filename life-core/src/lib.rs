//! Conway's Game of Life, from one step of your own matrix to any generation on the infinite plane.
//!
//! | To | Use |
//! |---|---|
//! | step a 0/1 matrix in place, with two bits a cell | [`step_in_place`] |
//! | test your own solution, and learn what is wrong with it | [`assert_is_life`] |
//! | read the textbook solutions | [`reference`](mod@reference) |
//! | hold and step a finite board, one bit a cell | [`Board`] |
//! | start from a well-known pattern | [`catalogue`] |
//! | read or write a pattern file | [`Pattern`], [`formats`] |
//! | run a pattern under any [`Rule`], on any [`Topology`] | [`Universe`] |
//! | learn what becomes of it | [`analysis`] |
//! | cap the memory that any of this takes | [`Budget`] |
//!
//! ```
//! use life_core::{Board, Universe};
//!
//! let mut rows = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! life_core::step_in_place(&mut rows)?;
//! assert_eq!(rows, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
//!
//! let mut universe = Universe::from(Board::from_rows(&rows)?);
//! universe.advance(1000)?;
//! assert_eq!(universe.population(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! x grows to the right and y downwards. The crate `life-macros` draws boards in source with `board!`.
//!
//! The features `threads` (large jobs use every core) and `gzip` (compressed pattern files) are on by default.
//! `serde` (the plain types and the saved census) and `pictures` (PNG, SVG and GIF) are off by default.

#[cfg(test)]
extern crate self as life_core;

pub mod analysis;
#[doc(hidden)]
pub mod assertions;
mod board;
mod budget;
pub mod catalogue;
mod cells;
mod clock;
mod engine;
mod error;
pub mod formats;
mod geometry;
mod int;
mod judge;
mod kernel;
mod matrix;
mod pattern;
#[cfg(feature = "pictures")]
pub mod pictures;
mod quadtree;
pub mod reference;
mod rule;
#[cfg(feature = "serde")]
mod serialize;
mod settings;
#[cfg(test)]
mod testing;
mod threads;
mod universe;
mod viewport;

pub use board::Board;
pub use budget::Budget;
pub use clock::Clock;
pub use engine::Engine;
pub use error::Error;
pub use geometry::*;
pub use int::Int;
#[doc(hidden)]
pub use judge::evolves;
pub use judge::{StepFn, assert_is_life};
pub use matrix::{Cell, MatrixError, mark_next, shift_to_next, step_in_place};
pub use pattern::{Pattern, Placement};
pub use rule::*;
pub use settings::Settings;
pub use universe::Universe;
pub use viewport::Viewport;
