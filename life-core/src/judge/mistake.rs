//! The classic mistakes, and what to say about each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mistake {
    Unchanged,
    UpdatesWhileCounting,
    MissingShift,
    MissingMask,
    OverlooksSurvivors,
    ErasesOldState,
    CountsItself,
    ExpectsToCountItself,
    WrapsEdges,
    JoinsRows,
    Transposes,
    SwapsSides,
}

impl Mistake {
    /// What it is, then why that goes wrong and how to mend it.
    pub(super) fn advice(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Unchanged => (
                "the board is never changed",
                &[
                    "If you build the next generation in a copy, return it or store it: `*board = next`.",
                    "If you keep it in bit 1, end with `>>= 1` on every cell; `&= 1` brings back the old one.",
                ],
            ),
            Self::UpdatesWhileCounting => (
                "cells are updated while they are still being counted",
                &[
                    "Later cells then see their neighbours' new states, where they need the old ones.",
                    "Count on a copy of the board. Or keep the new state in bit 1 (`|= 2`), count with `& 1`,",
                    "and end with `>>= 1` on every cell.",
                ],
            ),
            Self::MissingShift => (
                "the final `>>= 1` is missing",
                &[
                    "Each cell still holds its new state in bit 1 and its old state in bit 0.",
                    "Once all cells are marked, go over the board again and do `>>= 1` on each.",
                ],
            ),
            Self::MissingMask => (
                "neighbours are read without `& 1`",
                &[
                    "A neighbour that is already marked holds 2 or 3, and only bit 0 says whether it was alive.",
                    "Count with `count += board[r][c] & 1`.",
                ],
            ),
            Self::OverlooksSurvivors => (
                "neighbours are read without `& 1`, or cells are marked with `= 2`",
                &[
                    "Either way, a live neighbour that is already marked to survive is counted as dead.",
                    "Mark with `|= 2`, which keeps bit 0, and count with `board[r][c] & 1` in place of `== 1`.",
                ],
            ),
            Self::ErasesOldState => (
                "marking a cell erases its old state",
                &[
                    "`= next << 1` clears bit 0, so later cells count every marked neighbour as dead.",
                    "Mark with `|= next << 1`.",
                ],
            ),
            Self::CountsItself => (
                "each cell is counted as its own neighbour",
                &[
                    "The 3x3 square around a cell holds nine cells, and only eight are neighbours.",
                    "Skip the offset (0, 0), or subtract the cell from the sum.",
                ],
            ),
            Self::ExpectsToCountItself => (
                "a live cell survives with 3 or 4 neighbours",
                &[
                    "That test suits a count of all nine cells, but this count leaves the cell itself out.",
                    "Let it survive with 2 or 3, and subtract the cell at most once.",
                ],
            ),
            Self::WrapsEdges => (
                "the edges wrap around",
                &[
                    "Cells on one edge count those on the opposite edge, but everything beyond an edge is dead.",
                    "Skip a neighbour that is off the board; do not bring it back with `%` or `rem_euclid`.",
                ],
            ),
            Self::JoinsRows => (
                "the edges wrap around, from the end of each row to the start of the next",
                &[
                    "A flat index such as `r * columns + c` can be in range when `c` is not.",
                    "Check the row and the column before you combine them.",
                ],
            ),
            Self::Transposes => (
                "rows and columns are swapped",
                &[
                    "The result is mirrored in its diagonal, so a `[c][r]` stands where `[r][c]` belongs.",
                    "A matrix is indexed `[row][column]`, which is `[y][x]`; a `Board` takes `(x, y)`.",
                ],
            ),
            Self::SwapsSides => (
                "rows and columns are swapped, or taken to be equally many",
                &[
                    "This shows only on boards that are not square.",
                    "There are `board.len()` rows and `board[0].len()` columns: check each loop, bound and `vec!`.",
                ],
            ),
        }
    }
}
