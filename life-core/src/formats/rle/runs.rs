//! Reading an RLE body.
//!
//! In a busy pattern the next byte cannot be predicted, so branching on it would cost more than all the rest.
//! But while counts have one digit, what a byte adds depends only on itself and the byte before it. So eight
//! bytes at a time go through a table of such pairs and become one word of cells. Only where that fails, as at
//! a row's end or a long run, are they read one by one.

use crate::formats::canvas::Canvas;
use crate::formats::draft::{Draft, States};
use crate::formats::error::{Fault, ParseErrorKind, Parsed};
use crate::formats::text::{FARTHEST, LOG2_FARTHEST, end_of, first_char, split_line};

const CHUNK: usize = 8;

pub(super) struct Body<'a> {
    pub(super) canvas: Canvas,
    /// The size of the rectangle that the runs cover.
    pub(super) width: i64,
    pub(super) height: i64,
    /// What follows the `!`, if there is one.
    pub(super) epilogue: Option<&'a str>,
}

// The classes of byte. A digit's class is its value.
const DEAD: u8 = 10;
const ALIVE: u8 = 11;
const NEWLINE: u8 = 12;
const OTHER: u8 = 13;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            digit @ b'1'..=b'9' => digit - b'0',
            b'b' | b'.' => DEAD,
            b'o' | b'A' => ALIVE,
            b'\n' => NEWLINE,
            _ => OTHER,
        };
        byte += 1;
    }
    classes
};

/// The cells that a byte adds and their number, by `16 * class before + class`. A pair that has to be read
/// slowly adds more than a word holds.
static PAIRS: [(u16, u16); 256] = {
    let (mut pairs, mut pair) = ([(0, 0); 256], 0);
    while pair < 256 {
        let (before, class) = (pair as u16 / 16, pair as u8 % 16);
        let counted = before < DEAD as u16;
        let length = if counted { before } else { 1 };
        pairs[pair] = match class {
            DEAD => (0, length),
            ALIVE => ((1 << length) - 1, length),
            ..DEAD | NEWLINE if !counted => (0, 0),
            _ => (0, 64),
        };
        pair += 1;
    }
    pairs
};

/// The cells of a chunk, their number, and its last byte's class; if they fit in a word.
#[inline(always)]
fn decode(chunk: &[u8; CHUNK], mut before: u8) -> Option<(u64, u16, u8)> {
    let (mut cells, mut length) = (0, 0);
    for &byte in chunk {
        let class = CLASSES[usize::from(byte)];
        let (added, count) = PAIRS[usize::from(before << 4 | class)];
        cells |= u64::from(added).wrapping_shl(length.into());
        (length, before) = (length + count, class);
    }
    (length < 64).then_some((cells, length, before))
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    x: i64,
    y: i64,
    /// The digits since the last run. As in Golly, 0 stands for 1.
    count: u64,
    /// Whether the body is written in capitals, so that `B` and `O` are not states.
    capitals: bool,
    body: Body<'a>,
}

pub(super) fn read<'a>(text: &'a str, draft: &mut Draft<'a>) -> Parsed<'a, Body<'a>> {
    let lower_case = text.bytes().take_while(|&byte| byte != b'!').any(|byte| b"bo.A".contains(&byte));
    let capitals = draft.states == States::Two && !lower_case;
    let body = Body { canvas: draft.canvas(), width: 0, height: 0, epilogue: None };
    let mut reader = Reader { text, at: 0, x: 0, y: 0, count: 0, capitals, body };
    while reader.at < text.len() {
        reader.read_chunks()?;
        let resume = reader.at + CHUNK;
        while reader.at < resume.min(text.len()) {
            reader.read_one(draft)?;
        }
    }
    if reader.count > 0 && reader.body.epilogue.is_none() {
        return Err(ParseErrorKind::CutOff("in the middle of a run").at(end_of(text)));
    }
    reader.close_row();
    Ok(reader.body)
}

impl<'a> Reader<'a> {
    /// Reads as many whole chunks as [`decode`] can take.
    fn read_chunks(&mut self) -> Parsed<'a, ()> {
        let mut last = match self.count {
            0 => NEWLINE,
            digit @ 1..10 => digit as u8,
            _ => return Ok(()),
        };
        let (mut x, mut at) = (self.x, self.at);
        for chunk in self.text.as_bytes()[at..].as_chunks().0 {
            let Some((cells, length, class)) = decode(chunk, last).filter(|_| x <= FARTHEST - 64) else {
                break;
            };
            let added = self.body.canvas.add_word(x, self.y, cells);
            added.map_err(|error| Fault::limit(error, first_char(&self.text[at..])))?;
            (x, at, last) = (x + i64::from(length), at + CHUNK, class);
        }
        (self.x, self.at, self.count) = (x, at, if last < DEAD { last.into() } else { 0 });
        Ok(())
    }

    /// Reads a digit, a tag, a space or a comment.
    #[inline]
    fn read_one(&mut self, draft: &mut Draft<'a>) -> Parsed<'a, ()> {
        let rest = &self.text[self.at..];
        let place = first_char(rest);
        self.at += place.len();
        let letter = |byte: u8| u64::from(byte - b'A') + 1;
        let state = match rest.as_bytes()[0] {
            digit @ b'0'..=b'9' => {
                self.count = self.count * 10 + u64::from(digit - b'0');
                let too_large = self.count > FARTHEST as u64;
                return if too_large {
                    Err(Fault::too_large("this count", LOG2_FARTHEST, place))
                } else {
                    Ok(())
                };
            }
            b'b' | b'.' => 0,
            b'o' | b'z' => 1,
            b'B' if self.capitals => 0,
            b'O' if self.capitals => 1,
            state @ b'A'..=b'X' => letter(state),
            prefix @ b'p'..=b'y' => match rest[1..].trim_start().as_bytes() {
                [state @ b'A'..=b'X', after @ ..] => {
                    self.at = self.text.len() - after.len();
                    24 * u64::from(prefix - b'o') + letter(*state)
                }
                _ => 1,
            },
            b'$' => {
                self.close_row();
                (self.x, self.y) = (0, self.advance(self.y, place)?);
                return Ok(());
            }
            b'!' => {
                (self.body.epilogue, self.at) = (Some(&rest[1..]), self.text.len());
                return Ok(());
            }
            b'#' if self.text[..self.at - 1].trim_end_matches([' ', '\t']).ends_with('\n') => {
                let line = split_line(rest).0;
                self.at += line.len() - 1;
                draft.add_note(line)?;
                self.body.canvas.set_budget(draft.budget);
                return Ok(());
            }
            _ if place.trim().is_empty() => return Ok(()),
            _ => return Err(Fault::unexpected("a count, `b`, `o`, `$` or `!`", place)),
        };
        let start = self.x;
        self.x = self.advance(start, place)?;
        if draft.is_alive(state).map_err(|kind| kind.at(place))? {
            self.body
                .canvas
                .add_run(start, self.y, self.x - start)
                .map_err(|error| Fault::limit(error, place))?;
        }
        Ok(())
    }

    /// Uses up the count to move on from a column or row.
    fn advance(&mut self, from: i64, place: &'a str) -> Parsed<'a, i64> {
        let to = from + std::mem::take(&mut self.count).max(1) as i64;
        if to > FARTHEST { Err(Fault::too_large("the pattern's side", LOG2_FARTHEST, place)) } else { Ok(to) }
    }

    fn close_row(&mut self) {
        self.body.width = self.body.width.max(self.x);
        self.body.height = self.y + i64::from(self.x > 0);
    }
}
