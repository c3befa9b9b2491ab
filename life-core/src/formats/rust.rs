//! The `board![…]` literal: writing one, and what its marks mean.

use std::io;

use super::output::Output;
use super::text::visible;
use crate::{Board, Pattern};

/// Whether a mark in a `board![…]` is a live cell, if it is a cell at all.
#[doc(hidden)]
pub fn cell_of_mark(mark: char) -> Option<bool> {
    match mark {
        '.' => Some(false),
        'O' | '*' | 'X' | '#' => Some(true),
        _ => None,
    }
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
