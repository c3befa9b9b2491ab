//! Conway's Game of Life.

#[cfg(test)]
extern crate self as life_core;

pub mod analysis;
#[doc(hidden)]
pub mod assertions;
mod board;
mod cells;
mod engine;
mod error;
pub mod formats;
mod geometry;
mod int;
mod kernel;
mod matrix;
mod pattern;
mod quadtree;
pub mod reference;
mod rule;
#[cfg(test)]
mod testing;
mod threads;
mod universe;

pub use board::Board;
pub use engine::Engine;
pub use error::Error;
pub use geometry::*;
pub use int::Int;
pub use matrix::{Cell, MatrixError, mark_next, shift_to_next, step_in_place};
pub use pattern::Pattern;
pub use rule::*;
pub use universe::{Settings, Universe};
