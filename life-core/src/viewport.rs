//! A screen's worth of the plane, at any scale.

use std::ops::Range;

use crate::board::bits::{low_mask, zoomed_out};
use crate::geometry::Area;
use crate::{Board, Budget, Error, Int, Rect};

/// A grid of pixels laid over the plane, each a square of `2^zoom` cells.
///
/// Pixels lie on a fixed lattice, so that panning never makes a picture shimmer and a pixel is one node of
/// a quadtree. The corner that is asked for is moved up and left onto it.
///
/// ```
/// use life_core::{Rect, Viewport};
///
/// let viewport = Viewport::covering(&Rect::new(0, 0, 1000, 1000), 80, 40);
/// assert_eq!((viewport.zoom(), viewport.width(), viewport.height()), (5, 32, 33));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    column: Int,
    row: Int,
    zoom: usize,
    width: usize,
    height: usize,
}

impl Viewport {
    /// The cell at which four pixels meet at every zoom. Macrocell files centre their trees here.
    pub(crate) const CENTRE: (i64, i64) = (0, 1);

    /// `width` × `height` pixels, of which the top-left one holds the cell (`x`, `y`).
    pub fn new(x: impl Into<Int>, y: impl Into<Int>, zoom: usize, width: usize, height: usize) -> Self {
        let (column, row) = ((x.into() - Self::CENTRE.0) >> zoom, (y.into() - Self::CENTRE.1) >> zoom);
        Self { column, row, zoom, width, height }
    }

    /// A pixel for each cell of `rect`, if such a board fits the budget.
    pub(crate) fn exactly(rect: &Rect, budget: Budget) -> Result<Self, Error> {
        let (width, height) = Rect::board_size(&rect.width, &rect.height, budget)?;
        Ok(Self::new(&rect.x, &rect.y, 0, width, height))
    }

    /// The closest view that shows all of `rect` in at most the given pixels, and at least two each way.
    pub fn covering(rect: &Rect, max_width: usize, max_height: usize) -> Self {
        let mut zoom = 0;
        loop {
            let first = Self::new(&rect.x, &rect.y, zoom, 0, 0);
            let last = Self::new(rect.right() - 1, rect.bottom() - 1, zoom, 0, 0);
            let count = |pixels: Int, most: usize| {
                pixels.max(Int::ZERO).to_u64().filter(|&count| count <= most.max(2) as u64)
            };
            let width = count(last.column - &first.column + 1, max_width);
            if let (Some(width), Some(height)) = (width, count(last.row - &first.row + 1, max_height)) {
                return Self { width: width as usize, height: height as usize, ..first };
            }
            zoom += 1;
        }
    }

    /// A pixel's side, as a power of two.
    pub fn zoom(&self) -> usize {
        self.zoom
    }

    /// Pixels across.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Pixels down.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The cells that the pixels cover.
    pub fn rect(&self) -> Rect {
        let (x, y) =
            ((&self.column << self.zoom) + Self::CENTRE.0, (&self.row << self.zoom) + Self::CENTRE.1);
        Rect::new(x, y, Int::from(self.width) << self.zoom, Int::from(self.height) << self.zoom)
    }

    /// The columns and the rows of pixels that a rectangle of cells touches.
    ///
    /// ```
    /// # use life_core::{Rect, Viewport};
    /// assert_eq!(Viewport::new(0, 1, 2, 10, 10).pixels_of(&Rect::new(5, 1, 4, 100)), (1..3, 0..10));
    /// ```
    pub fn pixels_of(&self, rect: &Rect) -> (Range<usize>, Range<usize>) {
        let span = |start: Int, length: &Int, corner: &Int, pixels: usize| {
            let clamp =
                |pixel: Int| (pixel - corner).clamp(Int::ZERO, pixels.into()).to_u64().unwrap_or(0) as usize;
            clamp(&start >> self.zoom)..clamp(((start + length - 1) >> self.zoom) + 1)
        };
        (
            span(&rect.x - Self::CENTRE.0, &rect.width, &self.column, self.width),
            span(&rect.y - Self::CENTRE.1, &rect.height, &self.row, self.height),
        )
    }

    /// The top-left pixel's place on the lattice.
    pub(crate) fn corner(&self) -> (&Int, &Int) {
        (&self.column, &self.row)
    }

    /// How cells near the origin appear, unless the picture is too far away to show any.
    pub(crate) fn projection(&self) -> Option<Projection> {
        let near =
            |pixel: &Int| pixel.to_i64().filter(|pixel| pixel.unsigned_abs() <= 2 * Area::REACH as u64);
        // Past this zoom, all such cells lie in the four pixels around the centre.
        let zoom = self.zoom.min(Area::LOG2_REACH + 1);
        Some(Projection { column: near(&self.column)?, row: near(&self.row)?, zoom })
    }
}

/// A viewport's corner and scale in machine integers, for cells within [`Area::REACH`].
#[derive(Clone, Copy)]
pub(crate) struct Projection {
    column: i64,
    row: i64,
    zoom: usize,
}

impl Projection {
    /// The pixel that covers a cell.
    #[inline]
    pub(crate) fn pixel(self, x: i64, y: i64) -> (i64, i64) {
        let (x, y) = (x - Viewport::CENTRE.0, y - Viewport::CENTRE.1);
        ((x >> self.zoom) - self.column, (y >> self.zoom) - self.row)
    }

    /// Brings to life the pixels that cover the cells of `word`, whose lowest bit is at (`x`, `y`).
    #[inline]
    pub(crate) fn paint_word(self, picture: &mut Board, x: i64, y: i64, word: u64) {
        let ((column, row), indent) =
            (self.pixel(x, y), (x - Viewport::CENTRE.0) as u64 & low_mask(self.zoom));
        picture.add_word(column, row, zoomed_out(word, indent, self.zoom));
    }
}
