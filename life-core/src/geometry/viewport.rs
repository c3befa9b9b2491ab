//! A screen's worth of the plane, at any scale.

use crate::{Error, Int, Rect};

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

    /// A pixel for each cell of `rect`, unless such a board would take more than a gibibyte.
    pub(crate) fn exactly(rect: &Rect) -> Result<Self, Error> {
        let (width, height) = Rect::board_size(&rect.width, &rect.height, 1 << 30)?;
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

    /// The top-left pixel's place on the lattice.
    pub(crate) fn corner(&self) -> (&Int, &Int) {
        (&self.column, &self.row)
    }
}
