//! The `board![…]` literal: writing one, and reading the rows that the macro finds in one.

use std::io;

use super::output::Output;
use super::text::visible;
use crate::{Board, Pattern};

/// A mistake in the rows of a `board![…]`. Rows and columns count from 0.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RowError {
    #[error("`{found}` is not a cell: `.` is dead, and `O`, `*`, `X` and `#` are alive")]
    NotACell { row: usize, column: usize, found: char },
    #[error("this row has width {width}, but the first row has width {expected}")]
    Ragged { row: usize, width: usize, expected: usize },
}

/// The board whose rows are these strings of cells without spaces, or every mistake in them.
#[doc(hidden)]
pub fn board_from_marks(rows: &[impl AsRef<str>]) -> Result<Board, Vec<RowError>> {
    let width_of = |row: &str| row.chars().count();
    let expected = rows.first().map_or(0, |row| width_of(row.as_ref()));
    let (mut board, mut errors) = (Board::new(expected, rows.len()), Vec::new());
    for (row, marks) in rows.iter().map(AsRef::as_ref).enumerate() {
        for (column, found) in marks.chars().enumerate() {
            match found {
                '.' => {}
                'O' | '*' | 'X' | '#' => board.add_word(column as i64, row as i64, 1),
                _ => errors.push(RowError::NotACell { row, column, found }),
            }
        }
        if width_of(marks) != expected {
            errors.push(RowError::Ragged { row, width: width_of(marks), expected });
        }
    }
    if errors.is_empty() { Ok(board) } else { Err(errors) }
}

pub(super) fn write(pattern: &Pattern, board: &Board, output: &mut Output) -> io::Result<()> {
    for comment in pattern.name.iter().chain(&pattern.comments) {
        // The space keeps a leading `/` or `!` from making a doc comment.
        output.push_comment("// ", &comment.chars().map(visible).collect::<String>());
    }
    if board.width() == 0 || board.height() == 0 {
        // A literal cannot draw a board that has no cells.
        output.push(format!("life_core::Board::new({}, {})\n", board.width(), board.height()));
        return Ok(());
    }
    output.push("board![\n");
    for y in 0..board.height() {
        output.push("    ");
        output.push_cells(board, y, *b".O", Some(b' '))?;
        output.push(" ;\n");
    }
    output.push("]\n");
    Ok(())
}
