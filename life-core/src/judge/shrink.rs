//! Making a failing board as small as it can be: first the fewest cells, then the fewest alive.
//!
//! Rows and columns are cut out and live cells are killed, for as long as the solution still fails. That can end on
//! a pattern that needs all its room, so random boards of smaller sizes are tried as well.

use std::ops::Range;

use super::solution::{Failure, Solution};
use super::trials::{self, EXHAUSTIVE_CELLS};
use crate::{Board, Symmetry};

/// A failure from which no row, column or live cell can be taken away.
pub(super) fn smallest(solution: &mut Solution, mut failure: Failure) -> Failure {
    // The trials of these sizes come smallest first, so the solution has passed every smaller board.
    if failure.input.width() * failure.input.height() <= EXHAUSTIVE_CELLS {
        return failure;
    }
    loop {
        let before = failure.input.clone();
        if let Some(smaller) = smaller_boards(&before).find_map(|board| solution.check(board)) {
            failure = smaller;
            continue;
        }
        for (x, y) in before.live_cells() {
            let mut sparser = failure.input.clone();
            sparser.set(x, y, false);
            failure = solution.check(sparser).unwrap_or(failure);
        }
        if failure.input == before {
            return failure;
        }
    }
}

/// Boards with fewer rows or columns than `board`, but at least one of each.
fn smaller_boards(board: &Board) -> impl Iterator<Item = Board> {
    let (width, height) = (board.width(), board.height());
    let turned = board.transformed(Symmetry::Transpose);
    let shorter = cuts(height).map(|rows| without_rows(board, rows));
    let narrower =
        cuts(width).map(move |columns| without_rows(&turned, columns).transformed(Symmetry::Transpose));
    let sizes = (1..height).map(move |less| (width, less)).chain((1..width).map(move |less| (less, height)));
    shorter.chain(narrower).chain(sizes.flat_map(|(width, height)| trials::soups(width, height)))
}

/// The halves of `0..total`, then its quarters, and so on down to single places.
fn cuts(total: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = (1..usize::BITS).map(move |halvings| total >> halvings).take_while(|&length| length > 0);
    lengths
        .flat_map(move |length| (0..=total - length).step_by(length).map(move |start| start..start + length))
}

fn without_rows(board: &Board, rows: Range<usize>) -> Board {
    let mut rest = Board::new(board.width(), board.height() - rows.len());
    for (to, from) in (0..rows.start).chain(rows.end..board.height()).enumerate() {
        rest.row_mut(to).copy_from_slice(board.row(from));
    }
    rest
}
