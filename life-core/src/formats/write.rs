//! From a pattern to bytes: first whether the format can hold it, then the writing, which only I/O can stop.

use std::fmt;
use std::io::{self, Write};

use super::output::Output;
use super::rows::Rows;
use super::text::FARTHEST;
use super::{Format, WriteError, drawing, json, life106, macrocell, rle, rust};
use crate::cells::Cells;
use crate::geometry::Area;
use crate::quadtree::reading_bytes;
use crate::{Budget, Int, Pattern};

/// The most cells that are spelt out one by one.
const MOST_CELLS: u64 = 1 << 32;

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
pub fn write(pattern: &Pattern, format: Format, output: impl Write) -> Result<(), WriteError> {
    Ok(Encoder::new(pattern, format, pattern.default_budget())?.write(output)?)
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
    Ok(Encoder::new(pattern, format, pattern.default_budget())?.write_gzip(output)?)
}

/// [`write()`] in two steps, within a budget: once there is an encoder, only the output can fail.
///
/// ```
/// use life_core::Budget;
/// use life_core::formats::{Encoder, Format};
///
/// let (blinker, mut text) = ("3o!".parse()?, Vec::new());
/// Encoder::new(&blinker, Format::Json, Budget::new(1 << 20))?.write(&mut text)?;
/// assert_eq!(text, b"[[1,1,1]]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Encoder<'a> {
    pattern: &'a Pattern,
    plan: Plan<'a>,
}

/// A format, with what its writer needs.
enum Plan<'a> {
    Rle(Area),
    Life106(Area),
    Cells(Rows<'a>),
    Json(Rows<'a>),
    Rust(Rows<'a>),
    Macrocell(Budget),
}

impl<'a> Encoder<'a> {
    /// Gets ready to write a pattern, which is counted against `budget`. Macrocell fits any budget that the pattern does.
    ///
    /// # Errors
    ///
    /// If the format cannot hold the cells, or writing them would pass the budget.
    pub fn new(pattern: &'a Pattern, format: Format, budget: Budget) -> Result<Self, WriteError> {
        let (budget, grid) = (budget.holding(pattern.bytes()), pattern.topology());
        let names_its_grid = matches!(format, Format::Rle | Format::Cells | Format::Macrocell);
        if names_its_grid && grid.has_no_cells() {
            return Err(WriteError::NoCells(format));
        }
        let plan = match format {
            // Golly silently wraps larger counts and positions.
            Format::Rle => Plan::Rle(live_area(pattern, format, i32::MAX.into(), i32::MAX as u64, budget)?),
            Format::Life106 => Plan::Life106(live_area(pattern, format, FARTHEST, u64::MAX, budget)?),
            Format::Cells => Plan::Cells(rows(pattern, format, budget)?),
            Format::Json => Plan::Json(rows(pattern, format, budget)?),
            Format::Rust => Plan::Rust(rows(pattern, format, budget)?),
            Format::Macrocell => Plan::Macrocell(budget),
            Format::Life105 | Format::Apgcode => return Err(WriteError::ReadOnly(format)),
        };
        Ok(Self { pattern, plan })
    }

    /// Writes the pattern. The output is buffered here, and flushed.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write(self, mut output: impl Write) -> io::Result<()> {
        self.write_to(&mut output)
    }

    /// Like [`Encoder::write`], but gzipped.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    #[cfg(feature = "gzip")]
    pub fn write_gzip(self, output: impl Write) -> io::Result<()> {
        // On so small an alphabet the usual level 6 is several times slower, to save under a tenth.
        let mut encoder = flate2::write::GzEncoder::new(output, flate2::Compression::new(3));
        self.write_to(&mut encoder)?;
        encoder.finish()?.flush()
    }

    fn write_to(self, target: &mut dyn Write) -> io::Result<()> {
        let (pattern, mut output) = (self.pattern, Output::new(target));
        match self.plan {
            Plan::Rle(area) => rle::write(pattern, &area, &mut output),
            Plan::Life106(area) => life106::write(pattern, &area, &mut output),
            Plan::Cells(rows) => drawing::write(pattern, &rows, &mut output),
            Plan::Json(rows) => json::write(pattern, &rows, &mut output),
            Plan::Rust(rows) => rust::write(pattern, &rows, &mut output),
            Plan::Macrocell(budget) => macrocell::write(pattern, budget, &mut output),
        }?;
        output.finish()
    }
}

/// Text that parses back to the same pattern: RLE, or macrocell where RLE cannot hold it or would be far larger than the
/// pattern is in memory. A board with a side of 0 is a matrix.
///
/// ```
/// assert_eq!(life_macros::pattern!("OOO").to_string(), "x = 3, y = 1, rule = B3/S23\n3o!\n");
/// ```
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A board has at most eight live cells to a byte, so only a tree that shares its squares has this many.
        const MOST_CELLS_A_BYTE: usize = 64;

        let is_compact = self.population() > self.cells.bytes().saturating_mul(MOST_CELLS_A_BYTE);
        let mut formats = [Format::Rle, Format::Macrocell, Format::Json].into_iter().skip(is_compact.into());
        let (encoder, mut text) =
            (formats.find_map(|format| Encoder::new(self, format, self.default_budget()).ok()), Vec::new());
        encoder.ok_or(fmt::Error)?.write(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

/// The box around the live cells, for a format that lists them.
fn live_area(
    pattern: &Pattern,
    format: Format,
    farthest: i64,
    longest: u64,
    budget: Budget,
) -> Result<Area, WriteError> {
    let within = |area: &Area| {
        let edges = [area.xs.start, area.xs.end - 1, area.ys.start, area.ys.end - 1];
        edges.iter().all(|edge| edge.abs() <= farthest) && area.width().max(area.height()) <= longest
    };
    let area = pattern.bounds().unwrap_or_default().to_area().ok().filter(within);
    let area = area.ok_or(WriteError::TooFar(format))?;
    if let Cells::Tree(tree) = &pattern.cells {
        let (population, patches, _) = tree.count();
        if population > MOST_CELLS {
            return Err(WriteError::TooLarge(format));
        }
        // The room that a tree keeps for walks is not needed meanwhile.
        budget
            .releasing(tree.store.bytes() - tree.store.used_bytes())
            .check(reading_bytes(&area, &patches))?;
    }
    Ok(area)
}

/// The cells to show, for a format that spells out the dead ones too.
fn rows(pattern: &Pattern, format: Format, budget: Budget) -> Result<Rows<'_>, WriteError> {
    let rect = pattern.topology().span(pattern.bounds().unwrap_or_default());
    let is_too_large =
        rect.width.clone().max(Int::from(1)) * &rect.height > MOST_CELLS || rect.sides().is_err();
    if is_too_large {
        Err(WriteError::TooLarge(format))
    } else {
        Ok(Rows::new(&pattern.cells, rect, budget)?)
    }
}
