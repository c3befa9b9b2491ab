//! A picture of the universe that remembers where it was taken.

use std::ops::Range;

use life_core::{Board, Int, Viewport};

/// The pixels that a viewport showed.
pub(crate) struct Shot {
    pub(crate) viewport: Viewport,
    pub(crate) pixels: Board,
}

impl Shot {
    /// The same cells through another viewport. All viewports share one lattice, so zooming out is exact.
    pub(crate) fn seen_through(&self, other: &Viewport) -> Board {
        if *other == self.viewport {
            return self.pixels.clone();
        }
        let (from, to) = (self.viewport.rect(), other.rect());
        let side = Int::from(1) << self.viewport.zoom();
        let spans = |offset: Int, count: usize, limit: usize| -> Vec<_> {
            (0..count).map(|index| span(&(&side * index + &offset), &side, other.zoom(), limit)).collect()
        };
        let columns = spans(from.x - to.x, self.pixels.width(), other.width());
        let rows = spans(from.y - to.y, self.pixels.height(), other.height());
        let mut pixels = Board::new(other.width(), other.height());
        for (column, row) in self.pixels.live_cells() {
            for y in rows[row].clone() {
                columns[column].clone().for_each(|x| pixels.set(x, y, true));
            }
        }
        pixels
    }
}

/// Which of `limit` pixels, each of `2^zoom` cells, touch the `length` cells from `start` on.
pub(crate) fn span(start: &Int, length: &Int, zoom: usize, limit: usize) -> Range<usize> {
    let clamp = |pixel: Int| pixel.clamp(Int::ZERO, limit.into()).to_u64().unwrap_or(0) as usize;
    clamp(start >> zoom)..clamp(((start + length - 1) >> zoom) + 1)
}

#[cfg(test)]
mod tests {
    use life_core::Pattern;

    use super::*;

    #[test]
    fn a_shot_moved_or_zoomed_out_is_what_a_new_one_would_show() {
        let pattern = Pattern::from(Board::soup(40, 30, 0.03, 1));
        let viewport = Viewport::new(-3, -5, 1, 25, 20);
        let shot = Shot { pixels: pattern.view(&viewport), viewport };
        for (corner, zoom) in [(7, 1), (-9, 2), (-1, 3), (-1, 300)] {
            let other = Viewport::new(corner, corner, zoom, 12, 9);
            assert_eq!(shot.seen_through(&other), pattern.view(&other), "zoom {zoom}");
        }
    }
}
