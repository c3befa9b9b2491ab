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

use super::Loss;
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
    let counted = || runs.as_bytes().array_windows().any(|pair| matches!(pair, [b'2'..=b'9', b'o']));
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
    let (mut rest, mut notes, mut size) = (text.trim_start(), Notes::default(), None);
    loop {
        let (line, below) = split_line(rest);
        if line.starts_with('#') {
            notes.read(line, draft)?;
            rest = below.trim_start();
        } else if size.is_none() && is_header(line) {
            let (width, height, body) = read_header(line, draft)?;
            (size, rest) = (Some((width, height)), text[offset_in(text, body)..].trim_start());
            let (next, below) = split_line(rest);
            if line.trim_end().ends_with('=') && next.contains('/') && !next.starts_with('#') {
                draft.offer_rule(next)?;
                rest = below.trim_start();
            }
        } else if let Some(rule) = size.and(value_of("rule", rest)) {
            // A mail program has wrapped the header.
            let (rule, below) = split_line(rule);
            draft.offer_rule(rule)?;
            rest = below.trim_start();
        } else {
            break;
        }
    }
    // The header's rule stands, wherever another is given.
    notes.rule.map_or(Ok(()), |rule| draft.offer_rule(rule))?;

    let (width, height) = size.unwrap_or_default();
    let body = runs::read(rest, draft)?;
    match body.epilogue {
        Some(epilogue) => {
            let mut lines = epilogue.lines().map(str::trim).filter(|line| !line.is_empty());
            if let count @ 1.. = lines.clone().filter(|line| is_header(line)).count() {
                draft.lose(Loss::FurtherPatterns(count));
            }
            lines.try_for_each(|line| draft.add_note(line))?;
        }
        None if body.height < height => {
            return Err(ParseErrorKind::CutOff("before the header's last row, with no `!`").at(end_of(text)));
        }
        None => {}
    }

    draft.positioned = notes.position.is_some();
    let (x, y) = notes.position.unwrap_or_else(|| {
        let (x, y) = default_origin(draft.pattern.topology(), width, height);
        (x.into(), y.into())
    });
    draft.set_cells(body.canvas, Rect::new(x, y, width.max(body.width), height.max(body.height)))
}

/// What the `#` lines above the body say, besides names and comments.
#[derive(Default)]
struct Notes<'a> {
    position: Option<(Int, Int)>,
    rule: Option<&'a str>,
}

impl<'a> Notes<'a> {
    fn read(&mut self, line: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
        if let Some(fields) = strip_keyword(line, "#CXRLE") {
            return self.read_extension(fields.trim_start(), draft);
        }
        match tagged(line) {
            // An old kind of offset, which Golly ignores.
            Some(('P' | 'R', offset)) if coordinates(offset).is_ok() => draft.skip(line),
            Some((tag @ ('r' | 'R'), rule)) if tag == 'r' || is_meant_as_rule(rule.trim()) => {
                let earlier = self.rule.replace(rule).filter(|earlier| earlier.trim() != rule.trim());
                draft.skip(earlier.unwrap_or_default());
            }
            _ => draft.add_note(line)?,
        }
        Ok(())
    }

    /// Reads the fields of a `#CXRLE` line.
    fn read_extension(&mut self, mut fields: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
        while !fields.is_empty() {
            let rest = if let Some(value) = value_of("Pos", fields) {
                let (x, rest) = split_while(value, |c| c != ',' && !c.is_whitespace());
                let (y, rest) = split_word(rest.trim_start().strip_prefix(',').unwrap_or(rest));
                let position = (big_integer(x, MAX_LEVEL)?, big_integer(y, MAX_LEVEL)?);
                if let Some((x, y)) =
                    self.position.replace(position.clone()).filter(|earlier| *earlier != position)
                {
                    draft.skip(&format!("Pos={x},{y}"));
                }
                rest
            } else if let Some((generation, rest)) = value_of("Gen", fields).map(split_word) {
                draft.set_generation(generation)?;
                rest
            } else {
                let (unknown, rest) = split_word(fields);
                draft.skip(unknown);
                rest
            };
            fields = rest.trim_start();
        }
        Ok(())
    }
}

/// Whether the text after `#R` is a rule, perhaps one that cannot be run, and not a remark or an offset.
fn is_meant_as_rule(text: &str) -> bool {
    let one_word =
        !text.contains(char::is_whitespace) && text.contains(|c: char| c == '/' || c.is_alphabetic());
    one_word || crate::parse_rule(text).is_ok()
}

/// Reads `x = W, y = H[, rule = R]` and any other keys, and returns the size and what is left of the line.
fn read_header<'a>(line: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, (i64, i64, &'a str)> {
    let (mut rest, mut width, mut height) = (line, 0, None);
    while let Some((key, values)) = split_key(rest) {
        let is = |name: &str| key.eq_ignore_ascii_case(name);
        let (value, after) = if is("x") || is("y") {
            split_while(values, |c| !is_gap(c))
        } else {
            split_value(values, is("rule"))
        };
        // A negative size says no more than 0 does.
        if is("x") {
            width = integer(value)?.max(0);
        } else if is("y") {
            height = Some(integer(value)?.max(0));
        } else if !is("rule") {
            draft.skip(&rest[..offset_in(rest, after)]);
        } else if !value.is_empty() {
            draft.offer_rule(value)?;
        }
        rest = after.trim_start_matches(is_gap);
    }
    Ok((width, height.ok_or_else(|| Fault::unexpected("`y =`", split_word(rest).0))?, rest))
}

fn is_gap(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// The word before a `=` at the start of `text`, and what follows.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let key = split_while(text, |c| c.is_ascii_alphanumeric() || c == '_').0;
    Some((key, value_of(key, text).filter(|_| !key.is_empty())?))
}

/// A value of the header, which may hold spaces and commas, and what follows: the next key, or a body that a web page has
/// joined to the line. Only after a rule, where no word such as `bob` can stand, may that lack both `$` and `!`.
fn split_value(text: &str, is_rule: bool) -> (&str, &str) {
    let is_body = |word: &str| {
        let (runs, rest) = split_while(word, |c| "0123456789bo$".contains(c));
        let is_marked = word.contains(['$', '!']) && (is_rule || runs.contains('$') || rest.starts_with('!'));
        is_marked || is_rule && rest.is_empty() && runs.contains('o')
    };
    let words = text.split(is_gap).skip(1).filter(|word| !word.is_empty());
    let mut starts = words.map(|word| (word, offset_in(text, word)));
    let end = starts.find(|&(word, start)| is_body(word) || split_key(&text[start..]).is_some());
    let (value, rest) = text.split_at(end.map_or(text.len(), |(_, start)| start));
    (value.trim_end_matches(is_gap), rest)
}
