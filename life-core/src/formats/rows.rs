//! A rectangle of cells, read a few rows at a time so that it never needs a board of its own size.

use std::io;

use crate::cells::Cells;
use crate::{Board, Budget, Error, Rect, Viewport};

/// The words in one band of rows, unless a single row has more.
const BAND_WORDS: usize = 1 << 16;

pub(super) struct Rows<'a> {
    cells: &'a Cells,
    rect: Rect,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(cells: &'a Cells, rect: Rect, budget: Budget) -> Result<Self, Error> {
        let (width, height) = rect.sides()?;
        let row_words = (width as usize).div_ceil(64);
        if row_words > BAND_WORDS {
            budget.check(8 * row_words)?;
        }
        Ok(Self { cells, rect, width: width as usize, height: height as usize })
    }

    /// Visits each row from the top, as a band and the row's place in it.
    pub(super) fn try_for_each(
        &self,
        mut visit: impl FnMut(&Board, usize) -> io::Result<()>,
    ) -> io::Result<()> {
        let band_rows = (BAND_WORDS / self.width.div_ceil(64).max(1)).max(1);
        (0..self.height).step_by(band_rows).try_for_each(|top| {
            let rows = band_rows.min(self.height - top);
            let band = self.cells.view(&Viewport::new(&self.rect.x, &self.rect.y + top, 0, self.width, rows));
            (0..rows).try_for_each(|y| visit(&band, y))
        })
    }
}
