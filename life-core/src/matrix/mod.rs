//! The two-bit step on the caller's own matrix.
//!
//! A cell needs one bit and its integer has more, so bit 0 keeps the state now while bit 1 takes the state
//! next. Neighbours are read with `& 1`, which sees the old board however many cells are already marked.
//!
//! | Value | Next | Now | The cell   |
//! |-------|------|-----|------------|
//! | 0     | 0    | 0   | stays dead |
//! | 1     | 0    | 1   | dies       |
//! | 2     | 1    | 0   | is born    |
//! | 3     | 1    | 1   | survives   |
//!
//! [`reference::two_bits`](crate::reference::two_bits) does this a cell at a time, and [`runs`] many at once.

mod runs;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use num_traits::PrimInt;

use crate::kernel::Isa;
use runs::sweep;

/// Any primitive integer: the type of a cell in a plain matrix.
pub trait Cell: PrimInt + Display {}

impl<T: PrimInt + Display> Cell for T {}

/// Why a matrix is not a board. Rows and columns count from 0, as indices do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MatrixError {
    /// A row is not as long as the first.
    #[error("row {row} has length {length}, but row 0 has length {width}")]
    Ragged {
        /// The first row of another length.
        row: usize,
        /// Its length.
        length: usize,
        /// The length of row 0.
        width: usize,
    },
    /// A cell is neither 0 nor 1.
    #[error("the cell in row {row}, column {column} is {value}, but must be 0 or 1")]
    NotZeroOrOne {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// What it holds.
        value: String,
    },
}

/// Advances a matrix of 0s and 1s by one generation, in place and without allocating.
///
/// Everything beyond the edge is dead. Blocks of cells are marked in a fixed buffer on the stack, of at most 12 KiB.
///
/// ```
/// let mut rows = [[0, 1, 0], [0, 0, 1], [1, 1, 1], [0, 0, 0]];
/// life_core::step_in_place(&mut rows)?;
/// assert_eq!(rows, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
/// # Ok::<(), life_core::MatrixError>(())
/// ```
///
/// # Errors
///
/// If the rows differ in length or a cell is not 0 or 1. The matrix is then untouched.
pub fn step_in_place<T: Cell, R: AsMut<[T]>>(rows: &mut [R]) -> Result<(), MatrixError> {
    sweep(Isa::best(), rows, true)
}

/// The first half of [`step_in_place`]: writes each cell's next state into its bit 1.
///
/// ```
/// let mut rows = [[0, 0, 0], [1, 1, 1], [0, 0, 0]];
/// life_core::mark_next(&mut rows)?;
/// assert_eq!(rows, [[0, 2, 0], [1, 3, 1], [0, 2, 0]]);
/// # Ok::<(), life_core::MatrixError>(())
/// ```
///
/// # Errors
///
/// As for [`step_in_place`].
pub fn mark_next<T: Cell, R: AsMut<[T]>>(rows: &mut [R]) -> Result<(), MatrixError> {
    sweep(Isa::best(), rows, false)
}

/// The second half of [`step_in_place`]: `>>= 1` on every cell, so that next becomes now.
///
/// ```
/// let mut rows = [[0, 2, 0], [1, 3, 1], [0, 2, 0]];
/// life_core::shift_to_next(&mut rows);
/// assert_eq!(rows, [[0, 1, 0], [0, 1, 0], [0, 1, 0]]);
/// ```
pub fn shift_to_next<T: Cell, R: AsMut<[T]>>(rows: &mut [R]) {
    for row in rows {
        row.as_mut().iter_mut().for_each(|cell| *cell = *cell >> 1);
    }
}

/// Checks that row number `row` holds `width` cells, each 0 or 1.
pub(crate) fn check_row<T: Cell>(row: usize, cells: &[T], width: usize) -> Result<(), MatrixError> {
    if cells.len() != width {
        return Err(MatrixError::Ragged { row, length: cells.len(), width });
    }
    let is_bit = |cell: T| cell & T::one() == cell;
    // Looking at all the cells together is quicker than stopping at the first bad one.
    if is_bit(cells.iter().fold(T::zero(), |any, &cell| any | cell)) {
        return Ok(());
    }
    let column = cells.iter().take_while(|&&cell| is_bit(cell)).count();
    Err(MatrixError::NotZeroOrOne { row, column, value: cells[column].to_string() })
}
