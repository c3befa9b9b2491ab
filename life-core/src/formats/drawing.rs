//! Drawings: the plaintext `.cells` format, and the ways in which people draw by hand.
//!
//! ```text
//! !Name: Glider
//! .O          010      . O .       O
//! ..O         001      . . O        O
//! OOO         111      O O O      OOO
//! ```
//!
//! Rows may be short, and an empty line is an empty row. What a space means is decided for the whole drawing.

use std::io;
use std::str::FromStr;

use super::canvas::Canvas;
use super::detect::detect;
use super::draft::{Draft, tagged};
use super::error::{Fault, ParseErrorKind, Parsed};
use super::output::Output;
use super::rows::Rows;
use super::text::{first_char, normalized, offset_in, split_line, strip_keyword};
use super::{Format, ParseError, ReadOptions};
use crate::pattern::Header;
use crate::{Board, Budget, Pattern, Rect, Rule, Topology};

// The kinds of character, a bit each, so that one pass finds all the kinds in a row.
const DOT: u8 = 1;
const ZERO: u8 = 2;
const LETTER: u8 = 4;
const ONE: u8 = 8;
const HASH: u8 = 16;
const SPACE: u8 = 32;
const SEPARATOR: u8 = 64;
const STRAY: u8 = 128;
const DEAD: u8 = DOT | ZERO;
const ALIVE: u8 = LETTER | ONE | HASH;
const GAP: u8 = SPACE | SEPARATOR;

static KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b'.' => DOT,
            b'0' => ZERO,
            b'O' | b'o' | b'X' | b'x' | b'*' => LETTER,
            b'1' => ONE,
            b'#' => HASH,
            b' ' => SPACE,
            b'\t' | b',' | b';' | b'"' => SEPARATOR,
            _ => STRAY,
        };
        byte += 1;
    }
    kinds
};

fn is(kinds: u8, byte: u8) -> bool {
    KINDS[usize::from(byte)] & kinds != 0
}

fn kinds_in(row: &str) -> u8 {
    row.bytes().fold(0, |kinds, byte| kinds | KINDS[usize::from(byte)])
}

/// Whether a line above the first row is a `#` comment, and not cells drawn with `#`.
fn is_note(line: &str) -> bool {
    let has_words = line.chars().any(|c| c.is_alphabetic() && (!c.is_ascii() || is(STRAY, c as u8)));
    has_words && (line.starts_with("# ") || matches!(tagged(line), Some(('C' | 'D' | 'N' | 'O' | 'c', _))))
}

/// Whether a line holds nothing but cells and what may part them.
pub(super) fn is_row(line: &str) -> bool {
    kinds_in(line) & STRAY == 0
}

/// Whether `text` starts with a `!` comment, or with a row that is mostly cells.
pub(super) fn begins(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !is_note(line));
    first.is_some_and(|line| {
        let count = |kinds| line.chars().filter(|&c| is(kinds, u8::try_from(c).unwrap_or(0))).count();
        line.starts_with('!') || count(DEAD | ALIVE) > count(STRAY)
    })
}

/// Reads a file, in which blank lines around the drawing mean nothing unless they just fill its grid.
pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    let blank = &text[..text.len() - text.trim_start().len()];
    let (canvas, width, height) =
        read_lines(text[blank.rfind('\n').map_or(0, |end| end + 1)..].trim_end(), draft)?;
    let with_blanks = height + text[text.trim_end().len()..].matches('\n').count().saturating_sub(1);
    let grid = draft.pattern.topology();
    let fills = (grid.width(), grid.height()) == (Some(width as u32), Some(with_blanks as u32));
    draft.set_drawing(canvas, width, if fills { with_blanks } else { height })
}

/// The cells, and the drawing's width and height.
fn read_lines<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, (Canvas, usize, usize)> {
    let (drawing, has_notes) = read_comments(text, draft)?;
    let lines = || drawing.lines().map(str::trim_end).filter(|line| !line.trim_start().starts_with('!'));
    let indentation = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let margin = lines().filter(|line| !line.is_empty()).map(indentation).min().unwrap_or(0);
    let rows = || lines().map(|line| line.char_indices().nth(margin).map_or(line, |(at, _)| &line[at..]));

    let layout = layout(rows, has_notes)?;
    let (mut canvas, mut width, mut height, mut cells) = (draft.canvas(), 0, 0, Vec::new());
    for row in rows() {
        cells.clear();
        canvas.reserve_row(&mut cells, row.len()).map_err(|error| draft.limit(error))?;
        match layout {
            Layout::Packed => cells.extend(row.bytes()),
            Layout::Spaced => cells.extend(row.bytes().step_by(2)),
            Layout::Fields => cells.extend(fields(row).map(|field| field.bytes().next().unwrap_or(b'.'))),
        }
        canvas
            .add_row((0, height as i64), &cells, |&cell| is(ALIVE, cell))
            .map_err(|error| draft.limit(error))?;
        (width, height) = (width.max(cells.len()), height + 1);
    }
    Ok((canvas, width, height))
}

/// Takes the comments. Returns the text below those at the top, and whether any of them began with `#`.
fn read_comments<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, (&'a str, bool)> {
    let (mut drawing, mut at_top, mut has_notes) = (text, true, false);
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if let Some(name) = strip_keyword(line, "!Name:") {
            draft.add_name(name)?;
        } else if let Some(rule) = strip_keyword(line, "!Rule:") {
            // People add the rule's name in brackets.
            let (rule, remark) = rule.split_at(rule.find(" (").unwrap_or(rule.len()));
            draft.set_rule(rule)?;
            draft.skip(remark);
        } else if let Some(generation) = strip_keyword(line, "!Generation:").map(str::trim)
            && draft.pattern.rule().flashes()
        {
            draft.set_generation(generation)?;
        } else if let Some(comment) = line.strip_prefix('!') {
            draft.add_comment(comment)?;
        } else if at_top && is_note(line) {
            has_notes = true;
            draft.add_note(line)?;
        } else {
            at_top = false;
        }
        if at_top {
            drawing = split_line(&text[offset_in(text, line)..]).1;
        }
    }
    Ok((drawing, has_notes))
}

/// Where in a row the cells are.
#[derive(Clone, Copy)]
enum Layout {
    /// In every character.
    Packed,
    /// In every other one.
    Spaced,
    /// Between commas, semicolons or tabs, and perhaps in quotes, as a spreadsheet saves them.
    Fields,
}

fn fields(row: &str) -> impl Iterator<Item = &str> {
    row.trim_end_matches([',', ';', ' ', '\t'])
        .split([',', ';', '\t'])
        .map(|field| field.trim().trim_matches('"'))
}

/// Refuses rows that have no reading, or two.
fn layout<'a, Lines>(rows: impl Fn() -> Lines, has_notes: bool) -> Parsed<'a, Layout>
where
    Lines: Iterator<Item = &'a str>,
{
    // The first character of the kinds given for even and for odd columns.
    let find = |kinds: [u8; 2]| {
        rows().find_map(|row| {
            let at = row.bytes().enumerate().position(|(x, byte)| is(kinds[x % 2], byte))?;
            Some(first_char(&row[at..]))
        })
    };
    let refuse =
        |kinds: u8, fault: &dyn Fn(&'a str) -> Fault<'a>| find([kinds; 2]).map(fault).map_or(Ok(()), Err);
    let ambiguous = |kinds, question| refuse(kinds, &|place| ParseErrorKind::Ambiguous(question).at(place));
    let not_a_cell = |place| Fault::unexpected("a cell such as `.` or `O`", place);

    let kinds = rows().fold(0, |kinds, row| kinds | kinds_in(row));
    let has = |kind: u8| kinds & kind != 0;
    if has(STRAY) {
        refuse(STRAY, &not_a_cell)?;
    }
    if has(ZERO) && has(DOT | LETTER | HASH) {
        ambiguous(ZERO, "whether `0` is dead or alive: draw with `.` and `O`, or with `0` and `1`")?;
    }
    if has(ONE) && has(LETTER) {
        ambiguous(ONE, "whether `1` is a cell or a count: end RLE with `!`")?;
    }
    if has_notes && has(HASH) && has(LETTER | ONE) {
        ambiguous(HASH, "whether this `#` is a cell or a comment: start comments with `!`")?;
    }
    if !has(GAP) {
        return Ok(Layout::Packed);
    }
    // A blank field is a dead cell, unless dead cells have a mark.
    let is_cell = |field: &str| field.len() == 1 || field.is_empty() && !has(DEAD);
    match (find([GAP, DEAD | ALIVE]), has(DEAD | SEPARATOR)) {
        (None, true) => Ok(Layout::Spaced),
        (Some(_), false) => Ok(Layout::Packed),
        (None, false) => ambiguous(SPACE, "whether spaces are dead cells or gaps: draw dead cells as `.`")
            .and(Ok(Layout::Packed)),
        (Some(_), true)
            if has(SEPARATOR) && rows().filter(|row| !row.is_empty()).flat_map(fields).all(is_cell) =>
        {
            Ok(Layout::Fields)
        }
        (Some(place), true) => {
            let question = "what the gaps mean: put one between all cells or none, and indent rows alike";
            Err(ParseErrorKind::Ambiguous(question).at(place))
        }
    }
}

/// Reads a drawing, such as the text of a `.cells` file.
///
/// Common indentation, a newline at the very start and a blank last line are dropped, so that the drawing can
/// stand in a string literal.
///
/// ```
/// let glider: life_core::Board = "
///     .O
///     ..O
///     OOO
/// ".parse()?;
/// assert_eq!(glider.to_string(), ".O.\n..O\nOOO\n");
/// # Ok::<(), life_core::formats::ParseError>(())
/// ```
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (text, _) = normalized(text, Budget::default()).map_err(|fault| fault.locate_in(text))?;
        read_board(&text, &ReadOptions::default()).map_err(|fault| fault.locate_in(&text))
    }
}

fn read_board<'a>(text: &'a str, options: &'a ReadOptions) -> Parsed<'a, Board> {
    let not_a_board = |what, place| Err(ParseErrorKind::NotABoard(what).at(place));
    let first = split_line(text.trim_start()).0;
    match detect(text) {
        Ok(Format::Cells) | Err(_) => {}
        Ok(Format::Rle) => return not_a_board("is RLE", first),
        Ok(_) => return not_a_board("is another format", first),
    }
    let (top, below) = split_line(text);
    let lines = if top.trim().is_empty() { below } else { text }.trim_end_matches([' ', '\t']);
    let mut draft = Draft::new(text, options, Budget::default());
    let (canvas, width, height) = read_lines(lines, &mut draft)?;

    let (rule, topology) = (draft.pattern.rule(), draft.pattern.topology());
    let declaration =
        || text.lines().rev().find_map(|line| strip_keyword(line.trim(), "!Rule:")).unwrap_or(first);
    if rule != Rule::LIFE {
        return not_a_board("declares another rule", declaration().trim());
    }
    if !topology.is_plane() && topology != Topology::walled(width as u32, height as u32) {
        return not_a_board("declares another grid", declaration().trim());
    }
    let frame = Rect::new(0, 0, width, height);
    draft.set_cells(canvas, frame.clone())?;
    draft.pattern.window(&frame).map_err(|error| draft.limit(error))
}

pub(super) fn write(pattern: &Pattern, rows: &Rows, output: &mut Output) -> io::Result<()> {
    let Header { rule, topology, generation, name, comments, .. } = &pattern.header;
    if let Some(name) = name {
        output.push_comment("!Name: ", name)?;
    }
    if *rule != Rule::LIFE || !topology.is_plane() {
        output.push(format!("!Rule: {rule}{topology}\n"));
    } else if rows.height == 0 && name.is_none() && comments.is_empty() {
        // An empty file would not be read as a pattern.
        output.push("!\n");
    }
    if rule.flashes() && *generation != 0 {
        // Under such a rule, the same cells have another future in an odd generation.
        output.push(format!("!Generation: {generation}\n"));
    }
    for comment in comments.iter() {
        // A space keeps a comment from passing for a keyword, even where it is wrapped.
        let plain = comment.len() < 1000
            && [" ", "Name:", "Rule:", "Generation:"]
                .iter()
                .all(|start| strip_keyword(comment, start).is_none());
        output.push_comment(if plain { "!" } else { "! " }, comment)?;
    }
    rows.try_for_each(|band, y| {
        output.push_cells(band, y, *b".O", None)?;
        output.push("\n");
        Ok(())
    })
}
