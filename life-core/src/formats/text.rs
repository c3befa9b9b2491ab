//! Taking text apart, and keeping other people's text harmless.

use std::borrow::Cow;

use super::error::{Fault, Parsed};
use crate::{Budget, Int};

/// Coordinates and counts in a file go up to this power of two, so that two of them add up to a place
/// within `Area::REACH`.
pub(super) const LOG2_FARTHEST: usize = 60;
pub(super) const FARTHEST: i64 = 1 << LOG2_FARTHEST;

/// `text` without a byte-order mark or DOS's end-of-file mark, and with `\n` as its only line ending. The budget that
/// comes with it counts the copy, if one was made.
pub(super) fn normalized(text: &str, budget: Budget) -> Parsed<'_, (Cow<'_, str>, Budget)> {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    if !text.contains('\r') {
        return Ok((text.into(), budget));
    }
    budget.check(text.len()).map_err(|error| Fault::limit(error, first_char(text)))?;
    let mut lines = text.split('\r');
    let mut unix = String::with_capacity(text.len());
    unix.extend(lines.next());
    for line in lines {
        unix.extend(["\n", line.strip_prefix('\n').unwrap_or(line)]);
    }
    Ok((unix.into(), budget.holding(text.len())))
}

/// Where `part`, which is a slice of `text`, starts.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The first line, and all that follows its end.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or_else(|| text.split_at(text.len()))
}

/// The longest start of `text` whose characters all `belong`, and the rest.
pub(super) fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

/// The first word, and the rest. At the end of `text` both are empty.
pub(super) fn split_word(text: &str) -> (&str, &str) {
    split_while(text.trim_start(), |c| !c.is_whitespace())
}

/// The first character, as a slice to blame.
pub(super) fn first_char(text: &str) -> &str {
    &text[..text.chars().next().map_or(0, char::len_utf8)]
}

/// The place just after the last character that shows.
pub(super) fn end_of(text: &str) -> &str {
    let end = text.trim_end().len();
    &text[end..end]
}

/// Refuses anything but white space in what is left of a line.
#[inline]
pub(super) fn expect_end(rest: &str) -> Parsed<'_, ()> {
    if rest.trim_start().is_empty() {
        Ok(())
    } else {
        Err(Fault::unexpected("the end of the line", split_word(rest).0))
    }
}

/// What follows `prefix`, which may be in any case.
pub(super) fn strip_keyword<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|t| t.1)
}

fn check_integer(word: &str) -> Parsed<'_, ()> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if valid { Ok(()) } else { Err(Fault::unexpected("a whole number", word)) }
}

/// A signed number of at most [`FARTHEST`].
pub(super) fn integer(word: &str) -> Parsed<'_, i64> {
    match word.parse() {
        Ok(number) if (-FARTHEST..=FARTHEST).contains(&number) => Ok(number),
        _ => check_integer(word).and(Err(Fault::too_large("this number", LOG2_FARTHEST, word))),
    }
}

/// Takes the first word off `rest`, and returns it after its value as an [`integer`].
#[inline(always)]
pub(super) fn take_integer<'a>(rest: &mut &'a str) -> Parsed<'a, (i64, &'a str)> {
    // Large files are made of short numbers with one space between them, which need only one pass.
    let text = rest.strip_prefix(' ').unwrap_or(rest);
    let sign = usize::from(text.starts_with('-'));
    let (mut size, mut end) = (0, sign);
    while let Some(digit @ b'0'..=b'9') = text.as_bytes().get(end).filter(|_| end < 18) {
        (size, end) = (size * 10 + i64::from(digit - b'0'), end + 1);
    }
    let word;
    if end > sign && matches!(text.as_bytes().get(end), None | Some(b' ')) {
        (word, *rest) = text.split_at(end);
        return Ok((if sign == 1 { -size } else { size }, word));
    }
    (word, *rest) = split_word(text);
    Ok((integer(word)?, word))
}

/// A signed number of at most `2^log2_limit`.
pub(super) fn big_integer(word: &str, log2_limit: usize) -> Parsed<'_, Int> {
    check_integer(word)?;
    let limit = Int::power_of_two(log2_limit);
    // Parsing takes quadratic time, so the length is looked at first.
    let number = (word.len() <= log2_limit).then(|| word.parse::<Int>().ok()).flatten();
    let within = number.filter(|number| *number <= limit && *number >= -&limit);
    within.ok_or_else(|| Fault::too_large("this number", log2_limit, word))
}

/// A line's two numbers, `x y`.
#[inline]
pub(super) fn coordinates(mut line: &str) -> Parsed<'_, (i64, i64)> {
    let place = (take_integer(&mut line)?.0, take_integer(&mut line)?.0);
    expect_end(line).and(Ok(place))
}

/// At most `most` characters, and an ellipsis if there were more.
pub(super) fn clipped(text: &str, most: usize) -> Cow<'_, str> {
    text.char_indices().nth(most).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

/// `c`, unless it could end a line or command a terminal.
pub(super) fn harmless(c: char) -> char {
    let commands = c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
    if commands { char::REPLACEMENT_CHARACTER } else { c }
}

/// Like [`harmless`], but also without tabs and the marks that reorder text, which rustc denies.
pub(super) fn visible(c: char) -> char {
    match c {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => harmless(c),
    }
}

/// Text from a file or a file's name, with nothing in it that a terminal or a compiler would obey.
///
/// ```
/// assert_eq!(life_core::formats::printable("a\tb\x1b[2J"), "a b�[2J");
/// ```
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}
