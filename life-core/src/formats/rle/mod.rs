//! Run-length encoding.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4         where the first cell is, and when
//! #N Glider
//! x = 3, y = 3, rule = B3/S23    only a hint: nothing is clipped to it or allocated from it
//! bo$2bo$3o!                     runs of dead cells, live cells and row ends
//! ```

mod runs;
mod write;

pub(super) use write::write;

use super::draft::{Draft, default_origin, tagged};
use super::error::{Fault, ParseErrorKind, Parsed};
use super::text::{
    big_integer, coordinates, end_of, integer, offset_in, split_line, split_while, split_word, strip_keyword,
};
use crate::quadtree::MAX_LEVEL;
use crate::{Int, Rect};

/// Whether `line`, the first that is no comment, is a header or unmistakably made of runs.
pub(super) fn begins(line: &str) -> bool {
    let (runs, rest) =
        split_while(line, |c| matches!(c, '0'..='9' | 'b' | 'o' | '$' | '.' | 'A'..='X' | ' '));
    let counted = || runs.as_bytes().windows(2).any(|pair| matches!(pair, [b'2'..=b'9', b'o']));
    is_header(line)
        || runs.contains('$')
        || rest.starts_with('!') && runs.ends_with(['b', 'o', 'A'])
        || rest.trim().is_empty() && !runs.contains('.') && (runs.contains('b') || counted())
}

fn is_header(line: &str) -> bool {
    value_of("x", line).is_some()
}

/// What follows `key =`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    Some(strip_keyword(text, key)?.trim_start().strip_prefix('=')?.trim_start())
}

pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    let (mut rest, mut position, mut size) = (text.trim_start(), None, None);
    loop {
        let (line, below) = split_line(rest);
        if line.starts_with('#') {
            read_note(line, &mut position, draft)?;
            rest = below.trim_start();
        } else if size.is_none() && is_header(line) {
            let (width, height, body) = read_header(line, draft)?;
            (size, rest) = (Some((width, height)), text[offset_in(text, body)..].trim_start());
            let (next, below) = split_line(rest);
            if line.trim_end().ends_with('=') && next.contains('/') {
                draft.set_rule(next)?;
                rest = below.trim_start();
            }
        } else if let Some(rule) = size.and(value_of("rule", rest)) {
            // A mail program has wrapped the header.
            let (rule, below) = split_line(rule);
            draft.set_rule(rule)?;
            rest = below.trim_start();
        } else {
            break;
        }
    }

    let (width, height) = size.unwrap_or_default();
    let body = runs::read(rest, draft)?;
    match body.epilogue {
        Some(epilogue) => {
            let mut lines = epilogue.lines().map(str::trim).filter(|line| !line.is_empty());
            draft.skipped = lines.clone().filter(|line| is_header(line)).count();
            lines.try_for_each(|line| draft.add_note(line))?;
        }
        None if body.height < height => {
            return Err(ParseErrorKind::CutOff("before the header's last row, with no `!`").at(end_of(text)));
        }
        None => {}
    }

    draft.positioned = position.is_some();
    let (x, y) = position.unwrap_or_else(|| {
        let (x, y) = default_origin(draft.pattern.topology, width, height);
        (x.into(), y.into())
    });
    draft.set_cells(body.canvas, Rect::new(x, y, width.max(body.width), height.max(body.height)))
}

/// Reads a `#` line above the body.
fn read_note<'a>(line: &'a str, position: &mut Option<(Int, Int)>, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    if let Some(mut fields) = strip_keyword(line, "#CXRLE").map(str::trim_start) {
        while !fields.is_empty() {
            let rest = if let Some(value) = value_of("Pos", fields) {
                let (x, rest) = split_while(value, |c| c != ',' && !c.is_whitespace());
                let (y, rest) = split_word(rest.trim_start().strip_prefix(',').unwrap_or(rest));
                *position = Some((big_integer(x, MAX_LEVEL)?, big_integer(y, MAX_LEVEL)?));
                rest
            } else if let Some((generation, rest)) = value_of("Gen", fields).map(split_word) {
                draft.set_generation(generation)?;
                rest
            } else {
                split_word(fields).1
            };
            fields = rest.trim_start();
        }
        return Ok(());
    }
    match tagged(line) {
        Some(('r', rule)) => draft.set_rule(rule),
        // An old kind of offset, which Golly ignores.
        Some(('P' | 'R', offset)) if coordinates(offset).is_ok() => Ok(()),
        Some(('R', rule)) if is_meant_as_rule(rule.trim()) => draft.set_rule(rule),
        _ => draft.add_note(line),
    }
}

/// Whether the text after `#R` is a rule, perhaps one that cannot be run, and not a remark or an offset.
fn is_meant_as_rule(text: &str) -> bool {
    let one_word =
        !text.contains(char::is_whitespace) && text.contains(|c: char| c == '/' || c.is_alphabetic());
    one_word || crate::parse_rule(text).is_ok()
}

/// Reads `x = W, y = H[, rule = R]`, and returns the size and what is left of the line.
fn read_header<'a>(line: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, (i64, i64, &'a str)> {
    let is_gap = |c: char| c == ',' || c.is_whitespace();
    let side = |key, expected, text: &'a str| {
        let value = value_of(key, text).ok_or_else(|| Fault::unexpected(expected, split_word(text).0))?;
        let (digits, rest) = split_while(value, |c| !is_gap(c));
        match integer(digits)? {
            ..0 => Err(Fault::unexpected("a size of 0 or more", digits)),
            side => Ok((side, rest.trim_start_matches(is_gap))),
        }
    };
    let (width, rest) = side("x", "`x =`", line)?;
    let (height, rest) = side("y", "`y =`", rest)?;
    let Some(rest) = value_of("rule", rest) else {
        return Ok((width, height, rest));
    };
    // A rule may hold spaces, and a web page may have joined the body to this line.
    let body = rest.split_whitespace().skip(1).find(|word| {
        word.contains(['$', '!']) || word.contains('o') && word.bytes().all(|c| b"0123456789bo".contains(&c))
    });
    let (rule, rest) = rest.split_at(body.map_or(rest.len(), |body| offset_in(rest, body)));
    draft.set_rule(rule.trim_end_matches(is_gap))?;
    Ok((width, height, rest))
}
