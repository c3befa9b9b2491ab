//! What comes of calling a step function once.

use crate::{Board, Cell, MatrixError};

/// What comes of calling a step function once, whatever its signature.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A rectangle of 0s and 1s, of any size.
    Board(Board),
    /// A matrix that is not a board.
    Malformed {
        /// Its values as text, since no one integer type holds those of all the others.
        rows: Vec<Vec<String>>,
        /// The first thing that is wrong with it.
        fault: MatrixError,
    },
    /// It returned an error, which prints as this.
    Error(String),
    /// It panicked.
    Panic {
        /// What the panic said.
        message: String,
        /// Its file, line and column, unless it began on another thread.
        location: Option<String>,
    },
}

impl Outcome {
    pub(super) fn is(&self, expected: &Board) -> bool {
        matches!(self, Self::Board(board) if board == expected)
    }
}

impl From<Board> for Outcome {
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

impl<T: Cell> From<Vec<Vec<T>>> for Outcome {
    fn from(rows: Vec<Vec<T>>) -> Self {
        match Board::from_rows(&rows) {
            Ok(board) => Self::Board(board),
            Err(fault) => {
                let rows = rows.iter().map(|row| row.iter().map(T::to_string).collect()).collect();
                Self::Malformed { rows, fault }
            }
        }
    }
}
