//! From bytes or text to a pattern.

use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::detect::detect;
use super::draft::Draft;
use super::error::Parsed;
use super::text::{normalized, unfenced};
use super::{Format, ParseError, ReadError, apgcode, drawing, json, life105, life106, macrocell, rle};
use crate::{Int, Pattern, Rule, Topology};

/// What the user says, which overrides what a file says.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// Replaces the file's rule, even one that cannot be run.
    pub rule: Option<Rule>,
    /// Replaces the file's grid. Cells keep a position that the file gives and that lies on this grid, and
    /// are otherwise centred on it. If they do not fit, that is an error.
    pub topology: Option<Topology>,
    /// The bytes that the cells may take. The unpacked text may take half as many. The default is 2 GiB.
    pub memory: u64,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { rule: None, topology: None, memory: 2 << 30 }
    }
}

/// A pattern, and what was learnt while reading it.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The pattern.
    pub pattern: Pattern,
    /// The format that it was in.
    pub format: Format,
    /// How many live cells lay outside the file's own grid and were left out, as Golly does.
    pub dropped: Int,
    /// How many more RLE patterns follow the first. Their text is kept as comments.
    pub skipped: usize,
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
    Ok(parse(&read_text(&mut input, options.memory / 2)?, options)?)
}

fn read_text(input: &mut dyn Read, limit: u64) -> Result<String, ReadError> {
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build_with_buffer(unpacked(input)?, vec![0; 1 << 16])?;
    let mut text = String::new();
    let mut limited = decoder.take(limit + 1);
    let outcome = limited.read_to_string(&mut text);
    if limited.limit() == 0 {
        return Err(ReadError::TooLarge { limit });
    }
    outcome?;
    Ok(text)
}

fn unpacked(input: &mut dyn Read) -> io::Result<Box<dyn Read + '_>> {
    let mut magic = Vec::new();
    input.take(2).read_to_end(&mut magic)?;
    #[cfg(feature = "gzip")]
    if magic == [0x1f, 0x8b] {
        return Ok(Box::new(flate2::read::MultiGzDecoder::new(io::Cursor::new(magic).chain(input))));
    }
    Ok(Box::new(io::Cursor::new(magic).chain(input)))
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
    let text = normalized(text);
    parse_normalized(unfenced(&text), options).map_err(|fault| fault.locate_in(&text))
}

fn parse_normalized<'a>(text: &'a str, options: &'a ReadOptions) -> Parsed<'a, Loaded> {
    let (format, mut draft) = (detect(text)?, Draft::new(text, options));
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
