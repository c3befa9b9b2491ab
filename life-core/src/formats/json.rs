//! A matrix of 0s and 1s, `[[0,1,0],[0,0,1]]`: a board with dead edges.
//!
//! People paste it out of programs, so a name may stand before it, a comma may follow the last item, and
//! spaces may stand for commas, as NumPy prints them.

use std::io;

use super::draft::Draft;
use super::error::{Fault, ParseErrorKind, Parsed};
use super::output::Output;
use super::text::{end_of, first_char, offset_in, split_line, split_while};
use crate::{Board, Topology};

/// The text from the matrix's `[` on, if `text` starts with one or with something like `board = ` and one.
pub(super) fn matrix_in(text: &str) -> Option<&str> {
    /// How far into its line the matrix may start.
    const LONGEST_LEAD: usize = 200;

    let text = skip_gaps(text);
    let lead = split_line(&text[..text.floor_char_boundary(LONGEST_LEAD)]).0;
    if lead.starts_with('!') || lead.contains('$') {
        return None;
    }
    // A type, as in `int[][] board =`, may have brackets of its own.
    let after_name = lead.match_indices(['=', '(', ':']).map(|(at, _)| skip_gaps(&text[at + 1..]));
    [text].into_iter().chain(after_name).find(|rest| {
        let inside = rest.strip_prefix('[').map(skip_gaps);
        inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['[', ']', '0', '1']))
    })
}

/// Skips white space and comments.
fn skip_gaps(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if !text.starts_with('#') && !text.starts_with("//") {
            return text;
        }
        text = split_line(text).1;
    }
}

/// Skips what stands between an item and the next.
fn skip_comma(text: &str) -> &str {
    let text = skip_gaps(text);
    text.strip_prefix(',').map_or(text, skip_gaps)
}

pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    let unexpected = |expected, rest: &'a str| match split_value(rest).0 {
        _ if rest.is_empty() => ParseErrorKind::CutOff("before the matrix's last `]`").at(end_of(text)),
        "" => Fault::unexpected(expected, first_char(rest)),
        value => Fault::unexpected(expected, value),
    };
    let matrix = matrix_in(text).ok_or_else(|| unexpected("`[`", text))?;
    let (mut canvas, mut cells, mut width, mut height) = (draft.canvas(), Vec::new(), 0, 0);
    let mut rest = skip_gaps(&matrix[1..]);
    while !rest.starts_with(']') {
        let row = rest;
        let inside = row.strip_prefix('[').ok_or_else(|| unexpected("a row in `[` and `]`", row))?;
        rest = read_row(inside, &mut cells).map_err(|rest| unexpected("a cell, 0 or 1", rest))?;
        if height > 0 && cells.len() != width {
            let place = &row[..offset_in(row, rest)];
            return Err(ParseErrorKind::Ragged { length: cells.len(), width }.at(place));
        }
        canvas.add_row((0, height as i64), &cells, |&alive| alive).map_err(|error| draft.limit(error))?;
        (width, height, rest) = (cells.len(), height + 1, skip_comma(rest));
    }
    let after = skip_gaps(rest[1..].trim_start_matches(|c: char| ",;)}".contains(c) || c.is_whitespace()));
    if !after.is_empty() {
        return Err(unexpected("nothing after the matrix", after));
    }
    let side =
        |cells| u32::try_from(cells).map_err(|_| Fault::too_large("the matrix's side", 32, &matrix[..1]));
    draft.pattern.topology = Topology::walled(side(width)?, side(height)?);
    draft.set_drawing(canvas, width, height)
}

fn split_value(text: &str) -> (&str, &str) {
    split_while(text, |c| !matches!(c, ',' | '[' | ']') && !c.is_whitespace())
}

/// Fills `cells` from the inside of a row. Returns the text after its `]`, or else from the fault on.
fn read_row<'a>(mut rest: &'a str, cells: &mut Vec<bool>) -> Result<&'a str, &'a str> {
    cells.clear();
    loop {
        // Nearly all of a large file is this, which never branches on a cell's value.
        let mut bytes = rest.as_bytes();
        while let [digit @ b'0'..=b'1', b',', after @ ..] = bytes {
            cells.push(*digit == b'1');
            bytes = after.trim_ascii_start();
        }
        rest = skip_gaps(&rest[rest.len() - bytes.len()..]);
        if let Some(after) = rest.strip_prefix(']') {
            return Ok(after);
        }
        let (value, after) = split_value(rest);
        cells.push(match value {
            "0" | "0." | "0.0" | "false" | "False" => false,
            "1" | "1." | "1.0" | "true" | "True" => true,
            _ => return Err(rest),
        });
        rest = skip_comma(after);
    }
}

pub(super) fn write(board: &Board, output: &mut Output) -> io::Result<()> {
    output.push("[");
    for y in 0..board.height() {
        output.push(if y == 0 { "[" } else { ",[" });
        output.push_cells(board, y, *b"01", Some(b','))?;
        output.push("]");
    }
    output.push("]\n");
    Ok(())
}
