//! Pictures: one generation as PNG or SVG, or a whole run as an animated GIF. They need the feature `pictures`.
//!
//! ```
//! use life_core::Budget;
//! use life_core::pictures::Picture;
//!
//! let mut svg = Vec::new();
//! Picture::of(&"bo$2bo$3o!".parse()?, None, Budget::default())?.write_svg(&mut svg)?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A `cell_size` is a cell's side in pixels. Without one, a picture is about 800 pixels across. Writing makes many
//! small calls, so a file should be buffered.

mod gif;
mod png;
mod shot;
mod svg;

use std::io::{self, Write};

pub use self::gif::Film;
pub use self::shot::Shot;
use crate::{Board, Budget, Error, Pattern, Rect, Topology, Viewport};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PictureFormat {
    /// One generation, in pixels.
    Png,
    /// One generation, in shapes.
    Svg,
    /// A whole run.
    Gif,
}

impl PictureFormat {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Png, Self::Svg, Self::Gif];

    /// Its name on the command line, which is also its extension.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Gif => "gif",
        }
    }
}

/// One generation: all of a bounded grid, or else the live cells with a margin.
#[derive(Clone, Debug)]
pub struct Picture {
    raster: Raster,
    squares: Board,
}

impl Picture {
    /// Takes a picture of a pattern, which is counted against `budget`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if it does not fit.
    pub fn of(pattern: &Pattern, cell_size: Option<usize>, budget: Budget) -> Result<Self, Error> {
        let raster = Scale::still(cell_size).raster(pattern.topology(), pattern.bounds());
        let squares = pattern.cells.view_within(&raster.viewport, budget.holding(pattern.bytes()))?;
        Ok(Self { raster, squares })
    }

    /// How it had to be scaled down, if it had to be.
    pub fn shrinkage(&self) -> Option<Shrinkage> {
        self.raster.shrinkage()
    }

    /// Writes it as PNG.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_png(&self, mut output: impl Write) -> io::Result<()> {
        png::write(&self.raster, &self.squares, &mut output)
    }

    /// Writes it as SVG.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_svg(&self, mut output: impl Write) -> io::Result<()> {
        svg::write(&self.raster, &self.squares, &mut output)
    }
}

/// How a pattern that is too large for a picture was made to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinkage {
    /// Its cells have this side in pixels, which is less than was asked for.
    CellSize(usize),
    /// A dot stands for a square of cells whose side is two to this power, and is lit if any of them lives.
    Zoom(usize),
}

/// A pixel's colour, as its place in [`PALETTE`].
#[derive(Clone, Copy)]
enum Ink {
    Dead,
    Live,
    Grid,
}

const PALETTE: [[u8; 3]; 3] = [[0x0f, 0x17, 0x24], [0x6e, 0xe7, 0xa8], [0x1c, 0x28, 0x3a]];

/// The side, in pixels, that a picture of a small pattern aims for.
const COMFORTABLE_SIDE: usize = 800;
const LARGEST_DEFAULT_CELL: usize = 20;
/// Smaller cells have no room for a line between them.
const SMALLEST_RULED_CELL: usize = 5;

/// How large a picture may be, and how large its cells should be.
#[derive(Clone, Copy, Debug)]
struct Scale {
    cell_size: Option<usize>,
    longest_side: usize,
}

impl Scale {
    /// Whoever names a cell size is ready for a larger picture.
    fn still(cell_size: Option<usize>) -> Self {
        Self { cell_size, longest_side: if cell_size.is_some() { 16384 } else { 2048 } }
    }

    fn moving(cell_size: Option<usize>) -> Self {
        Self { cell_size, longest_side: if cell_size.is_some() { 4096 } else { 1024 } }
    }

    /// Frames all of a bounded grid, or else the live cells with a margin.
    fn raster(self, topology: Topology, live: Option<Rect>) -> Raster {
        let grid = topology.rect().filter(|grid| grid.width > 0 && grid.height > 0);
        let rect = grid.unwrap_or_else(|| live.unwrap_or_default().padded(1));
        let viewport = Viewport::covering(&rect, self.longest_side, self.longest_side);
        let squares = viewport.width().max(viewport.height());
        let wanted = self.cell_size.unwrap_or((COMFORTABLE_SIDE / squares).min(LARGEST_DEFAULT_CELL)).max(1);
        let square = wanted.min(self.longest_side / squares);
        Raster { viewport, square, shrunk: square < wanted }
    }
}

/// A part of the plane as a grid of squares, each one cell unless the pattern is huge.
#[derive(Clone, Debug)]
struct Raster {
    viewport: Viewport,
    /// A square's side in pixels.
    square: usize,
    shrunk: bool,
}

impl Raster {
    fn shrinkage(&self) -> Option<Shrinkage> {
        match self.viewport.zoom() {
            0 => self.shrunk.then_some(Shrinkage::CellSize(self.square)),
            zoom => Some(Shrinkage::Zoom(zoom)),
        }
    }

    /// The width of the lines before each square and after the last.
    fn line(&self) -> usize {
        usize::from(self.square >= SMALLEST_RULED_CELL)
    }

    fn width(&self) -> usize {
        self.viewport.width() * self.square + self.line()
    }

    fn height(&self) -> usize {
        self.viewport.height() * self.square + self.line()
    }

    /// The inks of pixel row `y`.
    fn scanline(&self, squares: &Board, y: usize) -> Vec<u8> {
        let mut inks = vec![Ink::Grid as u8; self.width()];
        if y % self.square >= self.line() {
            for (x, pixels) in inks.chunks_mut(self.square).enumerate() {
                let ink = if squares.get(x, y / self.square) { Ink::Live } else { Ink::Dead };
                pixels[self.line()..].fill(ink as u8);
            }
        }
        inks
    }
}
