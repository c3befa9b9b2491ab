//! Why a file could not be read or written.

use std::io;
use std::ops::Range;

use super::Format;
use super::text::{clipped, first_char, offset_in, printable, visible};
use crate::{Error, RuleError};

/// What is wrong with a pattern's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// There is nothing but white space.
    #[error("the input is empty")]
    Empty,
    /// The text is in none of the formats.
    #[error(
        "the format is not recognised: expected RLE, a drawing, a JSON matrix, Life 1.05 or 1.06, macrocell or an apgcode"
    )]
    UnknownFormat,
    /// The format is known, but not read.
    #[error("the {0} format is not supported here")]
    UnsupportedFormat(&'static str),
    /// The text is one of Catagolue's codes that only name a kind of object.
    #[error("{0}, and does not say what its cells are; only `xs`, `xp` and `xq` codes do")]
    CodeWithoutCells(&'static str),
    /// Something stands where it has no meaning.
    #[error("expected {expected}, found {found}")]
    Unexpected {
        /// What could stand there, in words.
        expected: &'static str,
        /// What does, in quotes or in words.
        found: String,
    },
    /// The text stops in the middle of the pattern.
    #[error("the input ends {0}: it seems to be cut off")]
    CutOff(&'static str),
    /// A matrix's rows differ in length.
    #[error("this row has length {length}, but the first row has length {width}")]
    Ragged {
        /// The length of this row.
        length: usize,
        /// The length of the first.
        width: usize,
    },
    /// A drawing can be read in two ways.
    #[error("cannot tell {0}")]
    Ambiguous(&'static str),
    /// The rule or grid is misspelt, or not one that can be run.
    #[error(transparent)]
    Rule(RuleError),
    /// A cell has a state that its rule lacks.
    #[error("state {0} does not exist in a two-state rule")]
    State(u64),
    /// A cell is in state 6 of a `History` or `Super` rule.
    #[error("state 6 is a wall that kills its neighbours; give a rule to read it as a dead cell")]
    Wall,
    /// A macrocell node refers to itself or to a later one.
    #[error("node {0} is not defined before this line")]
    UndefinedNode(u64),
    /// A macrocell node's quarter is not half as wide as it is.
    #[error("node {node} has level {level}, but level {expected} is needed here")]
    NodeLevel {
        /// The quarter's number.
        node: u64,
        /// Its level.
        level: usize,
        /// The level that would fit.
        expected: usize,
    },
    /// A still life's apgcode does not have as many cells as its prefix says.
    #[error("this apgcode draws {0} cells, which is not what its prefix says")]
    Population(u64),
    /// A limit was reached, or the cells do not fit on the grid that was asked for.
    #[error(transparent)]
    Limit(#[from] Error),
    /// The text is a pattern, but says more than a [`Board`](crate::Board) can hold.
    #[error("a board is a drawing under Conway's rule with dead edges, but this {0}")]
    NotABoard(&'static str),
}

impl ParseErrorKind {
    /// Blames `place`, which is a slice of the text that is being parsed.
    pub(super) fn at(self, place: &str) -> Fault<'_> {
        Fault { kind: Box::new(self), place }
    }
}

/// An error that only knows which slice of the text it blames, so that no parser has to count lines.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    kind: Box<ParseErrorKind>,
    place: &'a str,
}

pub(super) type Parsed<'a, T> = Result<T, Fault<'a>>;

impl<'a> Fault<'a> {
    /// `found` is not what was `expected`. If it is empty, the line ended.
    #[cold]
    pub(super) fn unexpected(expected: &'static str, found: &'a str) -> Self {
        let words = match found {
            "" | "\n" => "the end of the line".into(),
            // It may well be invisible, or look like what was expected.
            _ if found.len() > 1 && found == first_char(found) => {
                found.chars().map(|c| format!("`{}` (U+{:04X})", visible(c), u32::from(c))).collect()
            }
            _ => format!("`{}`", printable(&clipped(found, 24))),
        };
        ParseErrorKind::Unexpected { expected, found: words }.at(found)
    }

    #[cold]
    pub(super) fn limit(error: Error, place: &'a str) -> Self {
        ParseErrorKind::Limit(error).at(place)
    }

    #[cold]
    pub(super) fn too_large(what: &'static str, log2_limit: usize, place: &'a str) -> Self {
        Self::limit(Error::TooLarge { what, log2_limit }, place)
    }

    pub(super) fn locate_in(self, text: &str) -> ParseError {
        /// How many characters are quoted before the caret, and from it on.
        const CONTEXT: usize = 50;

        let (before, after) = text.split_at(offset_in(text, self.place));
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.split('\n').next().unwrap_or_default();
        let column = left.chars().count() + 1;

        let hidden = (column - 1).saturating_sub(CONTEXT);
        let mut excerpt = String::from(if hidden > 0 { "…" } else { "" });
        excerpt.extend(left.chars().skip(hidden).map(visible));
        let start = excerpt.len();
        excerpt.extend(clipped(right, CONTEXT).chars().map(visible));
        let blamed = excerpt[start..].chars().zip(self.place.chars()).map(|(shown, _)| shown.len_utf8());
        let caret = start..start + blamed.sum::<usize>();

        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        ParseError { kind: self.kind, line, column, excerpt, caret }
    }
}

/// Why a text is not a pattern, and where.
///
/// ```
/// let error = "x = 3, y = 1\no?o!".parse::<life_core::Pattern>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// assert_eq!(&error.excerpt()[error.caret()], "?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {}", self.message())]
pub struct ParseError {
    kind: Box<ParseErrorKind>,
    line: usize,
    column: usize,
    excerpt: String,
    caret: Range<usize>,
}

impl ParseError {
    /// What is wrong.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// What is wrong, in words and without the position.
    pub fn message(&self) -> String {
        printable(&clipped(&self.kind.to_string(), 300))
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The offending line, clipped to about a hundred characters and safe to print.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The bytes of [`ParseError::excerpt`] to point at. The range is empty where something is missing.
    pub fn caret(&self) -> Range<usize> {
        self.caret.clone()
    }
}

/// Why [`read`](super::read()) failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be read or unpacked.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is not a pattern.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// There is not enough memory to hold or decode the text.
    #[error(transparent)]
    Limit(#[from] Error),
    /// The text, once unpacked, takes more than its share of the memory.
    #[error("the input is too large: its text may take {limit} bytes, which is half of the memory limit")]
    TooLarge {
        /// The most bytes that are read.
        limit: u64,
    },
}

/// Why [`write`](super::write()) failed. Except after `Io`, nothing has been written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The output could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Writing would pass the budget.
    #[error(transparent)]
    Limit(#[from] Error),
    /// The grid has a side of 0, which the format would call infinite.
    #[error(
        "the {0} format cannot hold a board with a side of 0, which it would read back as infinite; json can"
    )]
    NoCells(Format),
    /// The format is only ever read.
    #[error("the {0} format can be read but not written")]
    ReadOnly(Format),
    /// There are too many cells to spell out.
    #[error("the pattern is too large to write as {0}; the mc format (macrocell) holds any size")]
    TooLarge(Format),
    /// A coordinate is past the format's range.
    #[error("the pattern's coordinates are too large for {0}; the mc format (macrocell) holds any size")]
    TooFar(Format),
}
