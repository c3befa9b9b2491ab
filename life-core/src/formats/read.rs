//! From bytes or text to a pattern.

#[cfg(feature = "gzip")]
use std::io::BufRead;
use std::io::{BufReader, Read};
use std::str::FromStr;

use super::detect::{detect, unfenced};
use super::draft::Draft;
use super::error::Parsed;
use super::text::normalized;
use super::{Format, Loss, ParseError, ReadError, apgcode, drawing, json, life105, life106, macrocell, rle};
use crate::{Budget, Pattern, Rule, Topology};

/// What the user says, which overrides what a file says.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// Replaces the file's rule, even one that cannot be run.
    pub rule: Option<Rule>,
    /// Replaces the file's grid. Cells keep a position that the file gives and that lies on this grid, and
    /// are otherwise centred on it. If they do not fit, that is an error.
    pub topology: Option<Topology>,
    /// The cap of the [`Budget`] for the text and the pattern together, in bytes. The unpacked text may take half.
    pub memory: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { rule: None, topology: None, memory: Budget::default().limit() }
    }
}

/// A pattern, and what was learnt while reading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern.
    pub pattern: Pattern,
    /// The format that it was in.
    pub format: Format,
    /// All that the input held and the pattern does not, at most one of each kind.
    pub losses: Vec<Loss>,
}

/// Reads a file in any format: gzipped or not, and in UTF-8 or, after a byte-order mark, UTF-16.
///
/// ```
/// use life_core::formats::{Format, ReadOptions, read};
///
/// let loaded = read("#Life 1.06\n0 0\n5 -2\n".as_bytes(), &ReadOptions::default())?;
/// assert_eq!((loaded.format, loaded.pattern.population()), (Format::Life106, 2.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If `input` fails, holds more text than `options` allow, or is not a pattern.
pub fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_bytes(&mut input, options)
}

fn read_bytes(input: &mut dyn Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let bytes = unpacked(input, options.memory / 2)?;
    // Decoding anything but UTF-8 makes a copy, in which a byte may become three.
    let copy = if str::from_utf8(&bytes).is_ok() { 0 } else { 3 * bytes.len() };
    let budget = Budget::new(options.memory).holding(bytes.len());
    budget.check(copy)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let mut loaded = parse_within(&text, options, budget.holding(copy.min(text.len())))?;
    if is_malformed && !loaded.losses.contains(&Loss::Characters) {
        loaded.losses.push(Loss::Characters);
    }
    Ok(loaded)
}

/// All of the input, which may be gzipped, if it comes to at most `limit` bytes.
pub(crate) fn unpacked(input: &mut dyn Read, limit: u64) -> Result<Vec<u8>, ReadError> {
    let (input, mut bytes) = (&mut BufReader::with_capacity(1 << 15, input), Vec::new());
    // No text starts with gzip's first byte. Several members may follow one another, with padding after any of them.
    #[cfg(feature = "gzip")]
    if input.fill_buf()?.first() == Some(&0x1f) {
        while let Some(&first) = input.fill_buf()?.first() {
            if first == 0 || first == 0x1a || first.is_ascii_whitespace() {
                input.consume(1);
            } else {
                append(&mut flate2::bufread::GzDecoder::new(&mut *input), &mut bytes, limit)?;
            }
        }
    }
    append(input, &mut bytes, limit)?;
    Ok(bytes)
}

/// [`Read::read_to_end`], if that leaves at most `limit` bytes.
fn append(input: &mut dyn Read, bytes: &mut Vec<u8>, limit: u64) -> Result<(), ReadError> {
    const PIECE: usize = 1 << 16;
    loop {
        Budget::new(limit.saturating_add(PIECE as u64)).reserve(bytes, PIECE)?;
        let count = input.take(PIECE as u64).read_to_end(bytes)?;
        if bytes.len() as u64 > limit {
            return Err(ReadError::TooLarge { limit });
        }
        if count < PIECE {
            return Ok(());
        }
    }
}

/// Reads a text in any format.
///
/// ```
/// use life_core::formats::{ReadOptions, parse};
/// use life_core::{Rect, Topology};
///
/// let options = ReadOptions { topology: Some(Topology::torus(8, 8)), ..ReadOptions::default() };
/// assert_eq!(parse("OOO", &options)?.pattern.bounds(), Some(Rect::new(-1, 0, 3, 1)));
/// # Ok::<(), life_core::formats::ParseError>(())
/// ```
///
/// # Errors
///
/// If the text is not a pattern, or is past a limit.
pub fn parse(text: &str, options: &ReadOptions) -> Result<Loaded, ParseError> {
    parse_within(text, options, Budget::new(options.memory))
}

fn parse_within(text: &str, options: &ReadOptions, budget: Budget) -> Result<Loaded, ParseError> {
    let (text, budget) = normalized(text, budget).map_err(|fault| fault.locate_in(text))?;
    parse_normalized(&text, options, budget).map_err(|fault| fault.locate_in(&text))
}

fn parse_normalized<'a>(text: &'a str, options: &'a ReadOptions, budget: Budget) -> Parsed<'a, Loaded> {
    let (text, caption) = unfenced(text);
    let (format, mut draft) = (detect(text)?, Draft::new(text, options, budget));
    draft.skip(caption);
    let read = match format {
        Format::Rle => rle::read,
        Format::Cells => drawing::read,
        Format::Json => json::read,
        Format::Life105 => life105::read,
        Format::Life106 => life106::read,
        Format::Macrocell => macrocell::read,
        Format::Apgcode => apgcode::read,
        Format::Rust => unreachable!("no text is detected as Rust"),
    };
    read(text, &mut draft)?;
    draft.finish(format)
}

/// Reads a text in any format, as [`parse`] does with the default options.
impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(parse(text, &ReadOptions::default())?.pattern)
    }
}

/// What `pattern!` and `include_pattern!` expand to, once [`read`] has accepted `bytes` at compile time.
#[doc(hidden)]
pub fn embedded(bytes: &[u8]) -> Pattern {
    read(bytes, &ReadOptions::default()).expect("the macro has read these bytes").pattern
}
