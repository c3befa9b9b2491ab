//! Assertions that draw the boards they compare.
//!
//! A failure shows both boards beside a map of where they differ. Large boards are cut down to a window around
//! the first difference.

pub(crate) mod picture;

use crate::Board;
use picture::Panel;

/// Asserts that two boards have the same size and the same cells.
///
/// Like [`assert_eq!`], it borrows its arguments and takes an optional message.
///
/// ```
/// use life_core::{Symmetry, assert_boards_eq};
/// use life_macros::board;
///
/// let flipped = board![OO.; ..O].transformed(Symmetry::FlipLeftRight);
/// assert_boards_eq!(flipped, board![.OO; O..]);
/// assert_boards_eq!(flipped.trimmed(), flipped, "{} cells fill their box", flipped.population());
/// ```
///
/// A failure draws both boards:
///
/// ```text
/// the boards are not equal
/// 2 cells differ, the first at (0, 0)
///
///    left    right   difference
/// 0  . O O   O O O   + . .
/// 1  O . .   . . .   - . .
///
/// `-` is alive only in left, `+` only in right
/// ```
#[macro_export]
macro_rules! assert_boards_eq {
    ($left:expr, $right:expr $(,)?) => {
        $crate::assert_boards_eq!($left, $right, "the boards are not equal")
    };
    ($left:expr, $right:expr, $($message:tt)+) => {
        if let ::core::option::Option::Some(comparison) =
            $crate::assertions::compare(("left", &$left), ("right", &$right))
        {
            ::core::panic!("{}\n{}", ::core::format_args!($($message)+), comparison);
        }
    };
}

/// A board under its heading.
pub(crate) type Labelled<'a> = (&'a str, &'a Board);

/// Says and draws how two boards differ, if they do.
pub fn compare(left: Labelled, right: Labelled) -> Option<String> {
    (left.1 != right.1).then(|| comparison(&[], left, right))
}

/// Says and draws how two boards differ, with the boards of `context` drawn before them.
pub(crate) fn comparison(
    context: &[Labelled],
    (left_label, left): Labelled,
    (right_label, right): Labelled,
) -> String {
    let mut lines = Vec::new();
    let (left_size, right_size) = (size_in_words(left), size_in_words(right));
    if left_size != right_size {
        lines.push(format!("{left_label} has {left_size}, but {right_label} has {right_size}"));
    }
    let count: u64 = differences(left, right).map(|(_, _, word)| u64::from(word.count_ones())).sum();
    let (x, y) = first_difference(left, right).unwrap_or_default();
    lines.push(match count {
        0 => "their live cells are the same".into(),
        1 => format!("1 cell differs, at ({x}, {y})"),
        _ => format!("{count} cells differ, the first at ({x}, {y})"),
    });

    let mut panels = Vec::from_iter(context.iter().copied().map(Panel::board));
    panels.extend([(left_label, left), (right_label, right)].map(Panel::board));
    panels.push(Panel::difference(left, right));
    lines.push(picture::draw(&panels, (x, y)));
    if count > 0 {
        lines.push(format!("\n`-` is alive only in {left_label}, `+` only in {right_label}"));
    }
    lines.join("\n")
}

/// Some would read `3x1` as rows by columns, and others as width by height.
pub(crate) fn size_in_words(board: &Board) -> String {
    format!("{} and {}", counted(board.height(), "row"), counted(board.width(), "column"))
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The (x, y) of the first cell, in reading order, that is alive on only one of the boards.
pub(crate) fn first_difference(left: &Board, right: &Board) -> Option<(usize, usize)> {
    differences(left, right).next().map(|(x, y, word)| (x + word.trailing_zeros() as usize, y))
}

/// Each word of cells that differ, after the (x, y) of its lowest bit, in reading order.
fn differences<'a>(left: &'a Board, right: &'a Board) -> impl Iterator<Item = (usize, usize, u64)> + 'a {
    let by_word = (0..left.height().max(right.height())).flat_map(move |y| {
        let rows = [left, right].map(|board| if y < board.height() { board.row(y) } else { &[] });
        (0..rows[0].len().max(rows[1].len())).map(move |index| {
            let [left, right] = rows.map(|row| row.get(index).copied().unwrap_or(0));
            (64 * index, y, left ^ right)
        })
    });
    by_word.filter(|&(_, _, word)| word != 0)
}

#[cfg(test)]
mod tests {
    use life_macros::board;

    use super::*;

    fn comparison(left: &Board, right: &Board) -> String {
        compare(("left", left), ("right", right)).unwrap()
    }

    #[test]
    fn small_boards_are_drawn_whole_beside_their_difference() {
        let expected = "\
2 cells differ, the first at (0, 0)

   left    right   difference
0  . O O   O O O   + . .
1  O . .   . . .   - . .

`-` is alive only in left, `+` only in right";
        assert_eq!(comparison(&board![.OO; O..], &board![OOO; ...]), expected);
    }

    #[test]
    fn boards_of_different_sizes_each_keep_their_own() {
        let expected = "\
left has 2 rows and 1 column, but right has 1 row and 3 columns
their live cells are the same

   left    right   difference
0  O       O . .   . . .
1  .               . . .";
        assert_eq!(comparison(&board![O; .], &board![O..;]), expected);
        assert!(
            comparison(&board![], &Board::new(0, 2))
                .starts_with("left has 0 rows and 0 columns, but right has 2 rows")
        );
    }

    #[test]
    fn a_large_board_shows_a_window_on_the_first_difference_and_counts_the_rest() {
        let (left, mut right) = (Board::new(1000, 500), Board::new(1000, 500));
        [(700, 100), (3, 400), (999, 499)].into_iter().for_each(|(x, y)| right.set(x, y, true));
        let text = comparison(&left, &right);
        let lines = Vec::from_iter(text.lines());
        assert_eq!(lines[0], "3 cells differ, the first at (700, 100)");
        assert_eq!(lines[1], "showing columns 680..720 and rows 88..112 of 1000x500");
        let row = |mark| format!("{}{mark}{}", ".".repeat(20), ".".repeat(19));
        assert_eq!(lines[16], format!("100  {}   {}   {}", row('.'), row('O'), row('+')));
        assert_eq!(lines.len(), 6 + picture::WINDOW_HEIGHT);
    }

    #[test]
    #[should_panic(expected = "after 3 steps\n1 cell differs, at (1, 0)")]
    fn the_callers_message_comes_first() {
        let steps = 3;
        assert_boards_eq!(board![O.;], &board![O.;]);
        assert_boards_eq!(board![O.;], board![OO;], "after {steps} steps");
    }
}
