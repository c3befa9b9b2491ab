//! The `board![…]` literal: writing one, and what its marks mean.

use std::io;

use super::output::Output;
use super::rows::Rows;
use super::text::visible;
use crate::Pattern;

/// Whether a mark in a `board![…]` is a live cell, if it is a cell at all.
#[doc(hidden)]
pub fn cell_of_mark(mark: char) -> Option<bool> {
    match mark {
        '.' => Some(false),
        'O' | '*' | 'X' | '#' => Some(true),
        _ => None,
    }
}

pub(super) fn write(pattern: &Pattern, rows: &Rows, output: &mut Output) -> io::Result<()> {
    for comment in pattern.name().into_iter().chain(pattern.comments().iter().map(String::as_str)) {
        // The space keeps a leading `/` or `!` from making a doc comment.
        output.push_comment_as("// ", comment, visible)?;
    }
    if rows.width == 0 || rows.height == 0 {
        // A literal cannot draw a board that has no cells.
        output.push(format!("life_core::Board::new({}, {})\n", rows.width, rows.height));
        return Ok(());
    }
    output.push("board![\n");
    rows.try_for_each(|band, y| {
        output.push("    ");
        output.push_cells(band, y, *b".O", Some(b' '))?;
        output.push(" ;\n");
        Ok(())
    })?;
    output.push("]\n");
    Ok(())
}
