//! Assertions that draw the boards they compare.
//!
//! A failure shows both boards beside a map of where they differ. Large boards are cut down to a window around
//! the first difference.

use std::ops::Range;

use crate::Board;

/// The most columns that a failure shows: enough for a glider gun, three abreast on a wide terminal.
const WINDOW_WIDTH: usize = 40;
const WINDOW_HEIGHT: usize = 24;

/// Up to this width, a space after each cell makes a drawing look square.
const SPACED_WIDTH: usize = 16;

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

/// What `assert_evolves!` expands to.
#[track_caller]
pub fn assert_evolves(frames: &[Board]) {
    for (number, [before, expected]) in (1..).zip(frames.array_windows()) {
        if let Some(comparison) = compare(("expected", expected), ("actual", &before.stepped())) {
            panic!("frame {number} does not step to frame {}\n{comparison}", number + 1);
        }
    }
}

/// A board under its heading.
type Labelled<'a> = (&'a str, &'a Board);

/// Says and draws how two boards differ, if they do.
pub fn compare((left_label, left): Labelled, (right_label, right): Labelled) -> Option<String> {
    if left == right {
        return None;
    }
    let mut lines = Vec::new();
    let size = |board: &Board| format!("{}x{}", board.width(), board.height());
    if size(left) != size(right) {
        lines.push(format!("{left_label} is {}, but {right_label} is {}", size(left), size(right)));
    }
    let count: u64 = differences(left, right).map(|(_, _, word)| u64::from(word.count_ones())).sum();
    let first = differences(left, right).next();
    let (x, y) = first.map_or((0, 0), |(x, y, word)| (x + word.trailing_zeros() as usize, y));
    lines.push(match count {
        0 => "their live cells are the same".into(),
        1 => format!("1 cell differs, at ({x}, {y})"),
        _ => format!("{count} cells differ, the first at ({x}, {y})"),
    });

    let (width, height) = (left.width().max(right.width()), left.height().max(right.height()));
    let (xs, ys) = (window(x, WINDOW_WIDTH, width), window(y, WINDOW_HEIGHT, height));
    if (xs.len(), ys.len()) != (width, height) {
        lines.push(format!("showing columns {xs:?} and rows {ys:?} of {width}x{height}"));
    }
    let panels = [
        panel(left_label, &xs, &ys, |x, y| mark(left, x, y)),
        panel(right_label, &xs, &ys, |x, y| mark(right, x, y)),
        panel("difference", &xs, &ys, |x, y| match (left.get(x, y), right.get(x, y)) {
            (true, false) => '-',
            (false, true) => '+',
            _ => '.',
        }),
    ];
    lines.push(String::new());
    lines.extend(side_by_side(&panels, ys));
    if count > 0 {
        lines.push(format!("\n`-` is alive only in {left_label}, `+` only in {right_label}"));
    }
    Some(lines.join("\n"))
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

/// At most `length` places around `middle`, out of `0..total`.
fn window(middle: usize, length: usize, total: usize) -> Range<usize> {
    let end = (middle.saturating_sub(length / 2) + length).min(total);
    end.saturating_sub(length)..end
}

fn mark(board: &Board, x: usize, y: usize) -> char {
    match board.get(x, y) {
        true => 'O',
        false if x < board.width() && y < board.height() => '.',
        false => ' ',
    }
}

/// A heading and the rows of a window, all padded to one width.
fn panel(
    label: &str,
    xs: &Range<usize>,
    ys: &Range<usize>,
    mark: impl Fn(usize, usize) -> char,
) -> Vec<String> {
    let gap = if xs.len() <= SPACED_WIDTH { " " } else { "" };
    let row = |y| Vec::from_iter(xs.clone().map(|x| mark(x, y).to_string())).join(gap);
    let lines = Vec::from_iter([label.into()].into_iter().chain(ys.clone().map(row)));
    let width = lines.iter().map(String::len).max().unwrap_or(0);
    lines.iter().map(|line| format!("{line:width$}")).collect()
}

/// The panels' lines, each after its row's number.
fn side_by_side(panels: &[Vec<String>; 3], ys: Range<usize>) -> impl Iterator<Item = String> {
    let digits = ys.end.saturating_sub(1).to_string().len();
    let numbers = [String::new()].into_iter().chain(ys.map(|y| y.to_string()));
    numbers.enumerate().map(move |(index, number)| {
        let row = panels.each_ref().map(|panel| panel[index].as_str()).join("   ");
        format!("{number:>digits$}  {row}").trim_end().into()
    })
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
left is 1x2, but right is 3x1
their live cells are the same

   left    right   difference
0  O       O . .   . . .
1  .               . . .";
        assert_eq!(comparison(&board![O; .], &board![O..;]), expected);
        assert!(comparison(&board![], &Board::new(0, 2)).starts_with("left is 0x0, but right is 0x2"));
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
        assert_eq!(lines.len(), 6 + WINDOW_HEIGHT);
    }

    #[test]
    fn a_window_stops_at_the_edges() {
        assert_eq!(
            [window(0, 4, 9), window(5, 4, 9), window(8, 4, 9), window(1, 4, 3)],
            [0..4, 3..7, 5..9, 0..3]
        );
    }

    #[test]
    #[should_panic(expected = "after 3 steps\n1 cell differs, at (1, 0)")]
    fn the_callers_message_comes_first() {
        let steps = 3;
        assert_boards_eq!(board![O.;], &board![O.;]);
        assert_boards_eq!(board![O.;], board![OO;], "after {steps} steps");
    }
}
