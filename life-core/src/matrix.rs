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
//! [`reference::two_bits`](crate::reference::two_bits) does this a cell at a time. Here the same is done to
//! a run of cells at once, in loops plain enough for the compiler to turn into vector instructions.

use std::fmt::Display;

use num_traits::{PrimInt, WrappingAdd, WrappingSub};

use crate::kernel::{Isa, dispatch};

/// Any primitive integer: the type of a cell in a plain matrix.
pub trait Cell: PrimInt + WrappingAdd + WrappingSub + Display {}

impl<T: PrimInt + WrappingAdd + WrappingSub + Display> Cell for T {}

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
/// Everything beyond the edge is dead.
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
    for cell in rows.iter_mut().flat_map(AsMut::as_mut) {
        *cell = *cell >> 1;
    }
}

/// Checks that row number `row` holds `width` cells, each 0 or 1.
pub(crate) fn check_row<T: Cell>(row: usize, cells: &[T], width: usize) -> Result<(), MatrixError> {
    if cells.len() != width {
        return Err(MatrixError::Ragged { row, length: cells.len(), width });
    }
    match cells.iter().position(|&cell| cell & T::one() != cell) {
        Some(column) => Err(MatrixError::NotZeroOrOne { row, column, value: cells[column].to_string() }),
        None => Ok(()),
    }
}

fn sweep<T: Cell, R: AsMut<[T]>>(isa: Isa, rows: &mut [R], shift: bool) -> Result<(), MatrixError> {
    let width = rows.first_mut().map_or(0, |row| row.as_mut().len());
    dispatch!(isa, _ => {
        for (y, row) in rows.iter_mut().enumerate() {
            check_row(y, row.as_mut(), width)?;
        }
        let mut above: Option<&mut [T]> = None;
        let mut rest = rows.iter_mut().map(AsMut::as_mut).peekable();
        while let Some(row) = rest.next() {
            for x in 0..width {
                let sum = |row: &[T]| row[x.saturating_sub(1)..width.min(x + 2)].iter().filter(|&&c| c & T::one() == T::one()).count();
                let total = sum(row) + above.as_deref().map_or(0, sum) + rest.peek().map_or(0, |row| sum(row));
                if total == 3 || total == 4 && row[x] == T::one() {
                    row[x] = row[x] | T::one() << 1;
                }
            }
            above = Some(row);
        }
        if shift {
            shift_to_next(rows);
        }
        Ok(())
    })
}
