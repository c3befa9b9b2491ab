//! Catagolue's names for objects: `xq4_153` is a spaceship of period 4 whose cells are `153`.
//!
//! The cells are in extended Wechsler format. Their box is cut into strips five rows high, joined by `z`,
//! and each column of a strip is one digit in base 32, with the top cell lowest:
//!
//! ```text
//! O O O    1
//! . . O    2        blank columns: `0` is one, `w` two, `x` three,
//! . O .    4        and `y` with a digit in base 36 from 4 to 39
//! 1 5 3
//! ```

use super::draft::Draft;
use super::error::{Fault, ParseErrorKind, Parsed};
use super::text::{end_of, expect_end, first_char, split_line, split_while, split_word};
use crate::Board;
use crate::board::bits::ones;

const STRIP: usize = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The number in a code's prefix, and the text after the `_`.
fn split_prefix(code: &str) -> Option<(&str, &str)> {
    let (number, rest) =
        split_while(code.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?, |c| c.is_ascii_digit());
    Some((number, rest.strip_prefix('_').filter(|_| !number.is_empty())?))
}

/// What a code stands for, if it is one of those that hold no cells.
fn without_cells(code: &str) -> Option<&'static str> {
    let is_numbered = |prefix| {
        code.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if is_numbered("yl") && code.contains('_') {
        Some("a `yl` code names a kind of linear growth")
    } else if ["ov_s", "ov_p", "ov_q"].into_iter().any(is_numbered) {
        Some("an `ov` code names an oversized object")
    } else {
        code.starts_with("zz_").then_some("a `zz` code names a kind of irregular growth")
    }
}

pub(super) fn begins(line: &str) -> bool {
    split_prefix(line).is_some() || without_cells(line).is_some()
}

/// Whether a word is meant as one of Catagolue's codes, and not as the name of a file.
///
/// ```
/// use life_core::formats::is_apgcode;
///
/// assert!(is_apgcode("xq4_153") && !is_apgcode("xq4_153.rle") && !is_apgcode("glider"));
/// ```
pub fn is_apgcode(word: &str) -> bool {
    begins(word) && !word.contains('.')
}

pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
    let mut rest = text.trim_start();
    while rest.starts_with('#') {
        let (line, below) = split_line(rest);
        draft.add_note(line)?;
        rest = below.trim_start();
    }
    let (code, after) = split_word(rest);
    if let Some(meaning) = without_cells(code) {
        return Err(ParseErrorKind::CodeWithoutCells(meaning).at(code));
    }
    expect_end(after)?;
    let (number, cells) = split_prefix(code).ok_or_else(|| Fault::unexpected("an apgcode", code))?;
    if let Some(stray) = cells.bytes().position(|digit| !DIGITS.contains(&digit)) {
        return Err(Fault::unexpected("a digit or a lower-case letter", first_char(&cells[stray..])));
    }
    let cut_off = || ParseErrorKind::CutOff("in the middle of an apgcode").at(end_of(code));
    if cells.is_empty() {
        return Err(cut_off());
    }

    let (mut canvas, mut x, mut top, mut population) = (draft.canvas(), 0, 0, 0);
    let mut digits = cells.chars().filter_map(|digit| digit.to_digit(36));
    while let Some(digit) = digits.next() {
        match DIGITS[digit as usize] {
            b'w' => x += 2,
            b'x' => x += 3,
            b'y' => x += 4 + i64::from(digits.next().ok_or_else(cut_off)?),
            b'z' => (x, top) = (0, top + STRIP as i64),
            _ => {
                for down in ones(digit.into()) {
                    canvas.add_word(x, top + down as i64, 1).map_err(|error| draft.limit(error))?;
                    population += 1;
                }
                x += 1;
            }
        }
    }
    if code.starts_with("xs") && number.parse() != Ok(population) {
        return Err(ParseErrorKind::Population(population).at(number));
    }
    draft.set_positioned(canvas)?;
    // The code gives a shape, which only happens to start at (0, 0).
    draft.positioned = false;
    Ok(())
}

/// The part of an apgcode after the `_`, for a board as it lies. Trim the board first.
pub(crate) fn wechsler(board: &Board) -> String {
    let mut code = String::new();
    for top in (0..board.height()).step_by(STRIP) {
        if top > 0 {
            code.push('z');
        }
        let (rows, mut written) = (board.rows().skip(top).take(STRIP), 0);
        let live_in_word = |index: usize| {
            ones(rows.clone().fold(0, |any, row| any | row[index])).map(move |bit| 64 * index + bit)
        };
        for x in (0..board.stride()).flat_map(live_in_word) {
            let column: usize = (0..STRIP).map(|down| usize::from(board.get(x, top + down)) << down).sum();
            let mut blanks = x - std::mem::replace(&mut written, x + 1);
            while blanks > 0 {
                let run = blanks.min(39);
                match run {
                    1..4 => code.push(['0', 'w', 'x'][run - 1]),
                    _ => code.extend(['y', DIGITS[run - 4].into()]),
                }
                blanks -= run;
            }
            code.push(DIGITS[column].into());
        }
    }
    if code.is_empty() { "0".into() } else { code }
}
