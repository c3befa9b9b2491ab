//! From a pattern to bytes: first whether the format can hold it, then the writing, which only I/O can stop.

use std::io::{self, Write};

use super::output::Output;
use super::text::FARTHEST;
use super::{Format, WriteError, drawing, json, life106, macrocell, rle, rust};
use crate::cells::Cells;
use crate::geometry::Area;
use crate::{Board, Int, Pattern};

/// The most cells that are spelt out one by one.
const MOST_CELLS: u64 = 1 << 32;

/// Walking a tree in reading order holds a whole row of its leaves, so their number is limited too.
const MOST_LEAVES_ABREAST: u64 = 1 << 24;

/// Writes a pattern. The output is buffered here, and flushed.
///
/// [`Format::Cells`], [`Format::Json`] and [`Format::Rust`] show the whole of a bounded grid, and the box
/// around the live cells on the plane. [`Format::losses`] says what a format leaves out.
///
/// ```
/// let mut text = Vec::new();
/// life_core::formats::write(&"3o!".parse()?, life_core::formats::Format::Cells, &mut text)?;
/// assert_eq!(text, b"OOO\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If `output` fails; or, before a byte is written, if the format cannot hold the cells.
pub fn write(pattern: &Pattern, format: Format, mut output: impl Write) -> Result<(), WriteError> {
    Ok(Job::plan(pattern, format)?.run(pattern, &mut output)?)
}

/// Like [`write()`], but gzipped.
///
/// ```
/// use life_core::formats::{Format, ReadOptions, read, write_gzip};
///
/// let (blinker, mut packed) = ("3o!".parse()?, Vec::new());
/// write_gzip(&blinker, Format::Rle, &mut packed)?;
/// assert_eq!(read(&packed[..], &ReadOptions::default())?.pattern, blinker);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`write()`].
#[cfg(feature = "gzip")]
pub fn write_gzip(pattern: &Pattern, format: Format, output: impl Write) -> Result<(), WriteError> {
    let job = Job::plan(pattern, format)?;
    // On so small an alphabet the usual level 6 is several times slower, to save under a tenth.
    let mut encoder = flate2::write::GzEncoder::new(output, flate2::Compression::new(3));
    job.run(pattern, &mut encoder)?;
    Ok(encoder.finish()?.flush()?)
}

/// A format that can hold the pattern, with what its writer needs.
enum Job {
    Rle(Area),
    Life106(Area),
    Cells(Board),
    Json(Board),
    Rust(Board),
    Macrocell,
}

impl Job {
    fn plan(pattern: &Pattern, format: Format) -> Result<Self, WriteError> {
        Ok(match format {
            // Golly silently wraps larger counts and positions.
            Format::Rle => Self::Rle(live_area(pattern, format, i32::MAX.into(), i32::MAX as u64)?),
            Format::Life106 => Self::Life106(live_area(pattern, format, FARTHEST, u64::MAX)?),
            Format::Cells => Self::Cells(picture(pattern, format)?),
            Format::Json => Self::Json(picture(pattern, format)?),
            Format::Rust => Self::Rust(picture(pattern, format)?),
            Format::Macrocell => Self::Macrocell,
            Format::Life105 | Format::Apgcode => return Err(WriteError::ReadOnly(format)),
        })
    }

    fn run(self, pattern: &Pattern, target: &mut dyn Write) -> io::Result<()> {
        let mut output = Output::new(target);
        match self {
            Self::Rle(area) => rle::write(pattern, &area, &mut output),
            Self::Life106(area) => life106::write(pattern, &area, &mut output),
            Self::Cells(board) => drawing::write(pattern, &board, &mut output),
            Self::Json(board) => json::write(&board, &mut output),
            Self::Rust(board) => rust::write(pattern, &board, &mut output),
            Self::Macrocell => macrocell::write(pattern, &mut output),
        }?;
        output.finish()
    }
}

/// The box around the live cells, for a format that lists them.
fn live_area(pattern: &Pattern, format: Format, farthest: i64, longest: u64) -> Result<Area, WriteError> {
    let within = |area: &Area| {
        let edges = [area.xs.start, area.xs.end - 1, area.ys.start, area.ys.end - 1];
        edges.iter().all(|edge| edge.abs() <= farthest) && area.width().max(area.height()) <= longest
    };
    let area = pattern.bounds().unwrap_or_default().to_area().ok().filter(within);
    let area = area.ok_or(WriteError::TooFar(format))?;
    if let Cells::Tree(tree) = &pattern.cells {
        let most = if area.width() / 32 > MOST_LEAVES_ABREAST { MOST_LEAVES_ABREAST } else { MOST_CELLS };
        if tree.population() > most {
            return Err(WriteError::TooLarge(format));
        }
    }
    Ok(area)
}

/// The cells to show, for a format that spells out the dead ones too.
fn picture(pattern: &Pattern, format: Format) -> Result<Board, WriteError> {
    let rect = pattern.topology.span(pattern.bounds().unwrap_or_default());
    if rect.width.clone().max(Int::from(1)) * &rect.height > MOST_CELLS {
        return Err(WriteError::TooLarge(format));
    }
    pattern.window(&rect).map_err(|_| WriteError::TooLarge(format))
}
