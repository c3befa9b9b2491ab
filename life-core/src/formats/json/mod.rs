//! A matrix of 0s and 1s, `[[0,1,0],[0,0,1]]`: a board with dead edges.
//!
//! People paste it out of programs, so a name may stand before it, a comma may follow the last item, and
//! spaces may stand for commas, as NumPy prints them.
//!
//! Under a rule with B0, a matrix holds the true states, where a pattern holds their differences from the background.

mod object;

use std::io;

use super::draft::Draft;
use super::error::{Fault, ParseErrorKind, Parsed};
use super::output::Output;
use super::rows::Rows;
use super::text::{end_of, first_char, offset_in, split_line, split_while};
use crate::{Pattern, Topology};

/// The text from the `[` of a matrix or the `{` of an object on, if `text` starts with one or with something like
/// `board = ` and one.
pub(super) fn value_in(text: &str) -> Option<&str> {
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
        rest.starts_with('{')
            || inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['[', ']', '0', '1']))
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
    let value = value_in(text).ok_or_else(|| unexpected("`[`", text))?;
    draft.skip(&text[..offset_in(text, value)]);
    let is_object = value.starts_with('{');
    let matrix = if is_object { object::read(value, draft)? } else { value };
    let background = draft.options.rule.unwrap_or(draft.pattern.rule()).background(0);

    let (mut canvas, mut cells, mut width, mut height) = (draft.canvas(), Vec::new(), 0, 0);
    let mut rest = skip_gaps(&matrix[1..]);
    while !rest.starts_with(']') {
        let row = rest;
        let inside = row.strip_prefix('[').ok_or_else(|| unexpected("a row in `[` and `]`", row))?;
        cells.clear();
        let longest = inside.find(']').unwrap_or(inside.len()) / 2 + 1;
        canvas.reserve_row(&mut cells, longest).map_err(|error| draft.limit(error))?;
        rest = read_row(inside, &mut cells).map_err(|rest| unexpected("a cell, 0 or 1", rest))?;
        if height > 0 && cells.len() != width {
            let place = &row[..offset_in(row, rest)];
            return Err(ParseErrorKind::Ragged { length: cells.len(), width }.at(place));
        }
        canvas
            .add_row((0, height as i64), &cells, |&alive| alive != background)
            .map_err(|error| draft.limit(error))?;
        (width, height, rest) = (cells.len(), height + 1, skip_comma(rest));
    }
    let after = skip_gaps(rest[1..].trim_start_matches(|c: char| ",;)}".contains(c) || c.is_whitespace()));
    if !is_object && !after.is_empty() {
        return Err(unexpected("nothing after the matrix", after));
    }
    let inside = if is_object { &matrix[..offset_in(matrix, rest)] } else { matrix };
    if let Some(comment) = ['#', '/'].into_iter().filter_map(|mark| inside.find(mark)).min() {
        draft.skip(&inside[comment..]);
    }
    let side =
        |cells| u32::try_from(cells).map_err(|_| Fault::too_large("the matrix's side", 32, &matrix[..1]));
    if draft.pattern.topology().is_plane() {
        draft.pattern.header.topology = Topology::walled(side(width)?, side(height)?);
    }
    draft.set_drawing(canvas, width, height)
}

fn split_value(text: &str) -> (&str, &str) {
    split_while(text, |c| !matches!(c, ',' | '[' | ']') && !c.is_whitespace())
}

/// Fills `cells` from the inside of a row. Returns the text after its `]`, or else from the fault on.
fn read_row<'a>(mut rest: &'a str, cells: &mut Vec<bool>) -> Result<&'a str, &'a str> {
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

pub(super) fn write(pattern: &Pattern, rows: &Rows, output: &mut Output) -> io::Result<()> {
    let marks = if pattern.rule().background(pattern.generation()) { *b"10" } else { *b"01" };
    let mut opening = "[";
    output.push("[");
    rows.try_for_each(|band, y| {
        output.push(std::mem::replace(&mut opening, ",["));
        output.push_cells(band, y, marks, Some(b','))?;
        output.push("]");
        Ok(())
    })?;
    output.push("]\n");
    Ok(())
}
