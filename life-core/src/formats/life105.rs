//! Life 1.05: drawings, each at a position.
//!
//! ```text
//! #Life 1.05
//! #D a comment
//! #R 23/36      the rule; `#N` is Conway's
//! #P -1 -1      the top-left cell of the rows below
//! .*
//! ..*
//! ***
//! ```

use super::draft::{Draft, refuse_xlife, tagged};
use super::error::{Fault, Parsed};
use super::text::{coordinates, first_char, split_word, strip_keyword};

pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    let (mut canvas, mut x, mut y) = (draft.canvas(), 0, 0);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(('P', position)) = tagged(line) {
            // With no numbers, Golly carries on where it was.
            if !position.is_empty() {
                (x, y) = coordinates(position)?;
            }
        } else if line.starts_with('#') {
            read_note(line, draft)?;
        } else if let Some(stray) =
            line.bytes().position(|cell| (cell != b'.') & (cell != b'*') & (cell != b'O'))
        {
            return Err(Fault::unexpected("a cell, `.` or `*`", first_char(&line[stray..])));
        } else {
            canvas
                .add_row((x, y), line.as_bytes(), |&cell| cell != b'.')
                .map_err(|error| draft.limit(error))?;
            y += 1;
        }
    }
    draft.set_positioned(canvas)
}

/// Reads a `#` line of Life 1.05 or 1.06.
pub(super) fn read_note<'a>(line: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    refuse_xlife(line, true)?;
    let version =
        strip_keyword(line, "#Life").map(split_word).filter(|(version, _)| version.starts_with("1.0"));
    match (tagged(line), version) {
        (Some(('R', rule)), _) => draft.set_rule(rule),
        (Some(('N', "")), _) => draft.set_rule_spelt("B3/S23", line),
        (_, Some((_, ""))) => Ok(()),
        (_, Some((_, remark))) => draft.add_comment(remark),
        _ => draft.add_note(line),
    }
}
