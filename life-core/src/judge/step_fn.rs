//! The signatures that a step function may have.

use std::fmt::Debug;

use super::Outcome;
use crate::{Board, Cell};

/// A function or closure that computes one generation, for [`assert_is_life`](crate::assert_is_life) and
/// `assert_evolves![step = …]`.
///
/// | It takes | And returns |
/// |---|---|
/// | `&mut Vec<Vec<T>>`, `&mut [Vec<T>]` or `&mut Board` | `()`, or `Result<(), E>` with `E: Debug`; an error is a failure |
/// | `&Vec<Vec<T>>`, `&[Vec<T>]` or `&Board` | The next generation, as `Vec<Vec<T>>` or `Board` |
///
/// `T` is any primitive integer, and a matrix is rows of 0s and 1s. A closure must give its parameter's type.
/// `Shape` is always inferred: it only keeps the implementations apart.
///
/// ```
/// use life_core::{Board, StepFn, assert_is_life, reference};
///
/// fn grade<Shape>(solution: impl StepFn<Shape>) {
///     assert_is_life(solution);
/// }
///
/// grade(Board::step);
/// grade(reference::second_matrix);
/// grade(|rows: &mut Vec<Vec<i64>>| life_core::step_in_place(rows));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a step function",
    label = "not a step function",
    note = "a step function takes `&mut Vec<Vec<T>>`, `&mut [Vec<T>]` or `&mut Board`, and returns `()` or `Result<(), impl Debug>`",
    note = "or it takes `&Vec<Vec<T>>`, `&[Vec<T>]` or `&Board`, and returns the next `Vec<Vec<T>>` or `Board`",
    note = "`T` is any primitive integer, and a closure must give its parameter's type: `|board: &mut Board| board.step()`"
)]
pub trait StepFn<Shape> {
    /// Calls the function on a copy of `board`.
    #[doc(hidden)]
    fn outcome(&mut self, board: &Board) -> Outcome;
}

/// Implements the trait for functions that change a `$parameter`, which `$copy` makes from a board.
macro_rules! in_place {
    ($($T:ident)?: $parameter:ty, $copy:expr) => {
        impl<F: FnMut(&mut $parameter), $($T: Cell)?> StepFn<fn(&mut $parameter)> for F {
            fn outcome(&mut self, board: &Board) -> Outcome {
                let mut cells = $copy(board);
                self(&mut cells);
                cells.into()
            }
        }

        impl<F, E: Debug, $($T: Cell)?> StepFn<fn(&mut $parameter) -> Result<(), E>> for F
        where
            F: FnMut(&mut $parameter) -> Result<(), E>,
        {
            fn outcome(&mut self, board: &Board) -> Outcome {
                let mut cells = $copy(board);
                match self(&mut cells) {
                    Ok(()) => cells.into(),
                    Err(error) => Outcome::Error(format!("{error:?}")),
                }
            }
        }
    };
}

/// Implements the trait for functions that read a `$parameter`, which `$copy` makes from a board.
macro_rules! returning {
    ($($T:ident)?: $parameter:ty => $next:ty, $copy:expr) => {
        impl<F: FnMut(&$parameter) -> $next, $($T: Cell)?> StepFn<fn(&$parameter) -> $next> for F {
            fn outcome(&mut self, board: &Board) -> Outcome {
                self(&$copy(board)).into()
            }
        }
    };
}

in_place!(T: Vec<Vec<T>>, Board::to_rows::<T>);
in_place!(T: [Vec<T>], Board::to_rows::<T>);
in_place!(: Board, Board::clone);

returning!(T: Vec<Vec<T>> => Vec<Vec<T>>, Board::to_rows::<T>);
returning!(T: Vec<Vec<T>> => Board, Board::to_rows::<T>);
returning!(T: [Vec<T>] => Vec<Vec<T>>, Board::to_rows::<T>);
returning!(T: [Vec<T>] => Board, Board::to_rows::<T>);
returning!(T: Board => Vec<Vec<T>>, Board::clone);
returning!(: Board => Board, Board::clone);
