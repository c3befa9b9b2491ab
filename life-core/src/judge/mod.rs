//! Judging someone's own solution to the exercise.
//!
//! ```text
//! step_fn      a function of any shape becomes one from a board to an outcome,
//! solution     which is run with its panics caught,
//! trials       on many boards, until it gets one wrong.
//! shrink       That board is made as small as it can be,
//! diagnosis    the function is compared with each `model` of a classic `mistake`,
//! report       and all that was learnt is put into words and a picture.
//! ```

mod diagnosis;
pub mod evolves;
mod mistake;
mod model;
mod outcome;
mod panics;
mod report;
mod shrink;
mod solution;
mod step_fn;
#[cfg(test)]
mod tests;
mod trials;

use outcome::Outcome;
use solution::Solution;
pub use step_fn::StepFn;

/// Asserts that `step` computes one generation of Conway's Life, with dead cells beyond the edges.
///
/// `step` may have any of the shapes that [`StepFn`] lists. It is given every board of up to nine cells, all 512
/// neighbourhoods in the corners, along the edges and in the middle of a larger board, and random boards of many
/// shapes, some over 64 cells wide. The boards are the same on every run, and none is empty.
///
/// ```
/// use life_core::{Board, assert_is_life};
///
/// fn game_of_life(board: &mut Vec<Vec<i32>>) {
///     life_core::step_in_place(board).unwrap();
/// }
///
/// assert_is_life(game_of_life);
/// assert_is_life(Board::stepped);
/// ```
///
/// # Panics
///
/// If `step` gets a board wrong, returns an error or panics. The message draws a smallest such board. If `step`
/// behaves like one of the classic mistakes on hundreds of boards, it also names that and says how to mend it.
///
/// ```should_panic
/// // This forgets the second pass, `>>= 1`, and the message says so.
/// life_core::assert_is_life(|board: &mut Vec<Vec<u8>>| life_core::mark_next(board));
/// ```
///
/// To keep `step`'s own panics quiet, the process's panic hook is wrapped in one that passes on all others.
#[track_caller]
pub fn assert_is_life<Shape>(mut step: impl StepFn<Shape>) {
    judge(Solution::new(&mut |board| step.outcome(board)));
}

/// Not generic, so that callers do not compile it again for each function.
#[track_caller]
fn judge(mut solution: Solution) {
    if let Some(failure) = trials::all().find_map(|board| solution.check(board)) {
        let failure = shrink::smallest(&mut solution, failure);
        panic!("{}", report::verdict(&failure, diagnosis::diagnose(&mut solution).as_ref()));
    }
}
