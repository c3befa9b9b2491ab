//! A picture of the universe that remembers where it was taken.

use crate::{Board, Int, Rect, Viewport};

/// The pixels that a viewport showed.
///
/// ```
/// use life_core::pictures::Shot;
/// use life_core::{Pattern, Viewport};
///
/// let (blinker, near, far) = ("3o!".parse::<Pattern>()?, Viewport::new(0, 0, 0, 4, 1), Viewport::new(0, 0, 1, 2, 1));
/// let shot = Shot { pixels: blinker.view(&near), viewport: near };
/// assert_eq!(shot.seen_through(&far), blinker.view(&far));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Where it was taken, and at what scale.
    pub viewport: Viewport,
    /// A live cell for each pixel that covered one.
    pub pixels: Board,
}

impl Shot {
    /// The same cells through another viewport. All viewports share one lattice, so zooming out is exact.
    pub fn seen_through(&self, other: &Viewport) -> Board {
        let ((column, row), (other_column, other_row)) = (self.viewport.corner(), other.corner());
        if let (Some(x), Some(y)) = ((other_column - column).to_i64(), (other_row - row).to_i64())
            && other.zoom() == self.viewport.zoom()
        {
            return self.pixels.cropped(x, y, other.width(), other.height());
        }
        let (corner, side) = (self.viewport.rect(), Int::from(1) << self.viewport.zoom());
        // The pixel with the same column and row stands in for all of both.
        let diagonal =
            |index: usize| Rect::new(&side * index + &corner.x, &side * index + &corner.y, &side, &side);
        let count = self.pixels.width().max(self.pixels.height());
        let (columns, rows): (Vec<_>, Vec<_>) =
            (0..count).map(|index| other.pixels_of(&diagonal(index))).unzip();
        let mut pixels = Board::new(other.width(), other.height());
        for (column, row) in self.pixels.live_cells() {
            for y in rows[row].clone() {
                columns[column].clone().for_each(|x| pixels.set(x, y, true));
            }
        }
        pixels
    }

    /// This shot without its dead margins.
    pub(super) fn trimmed(&self) -> Self {
        let (corner, zoom, pixels) = (self.viewport.rect(), self.viewport.zoom(), self.pixels.trimmed());
        let (left, top) = self.pixels.live_area().map_or((0, 0), |live| (live.xs.start, live.ys.start));
        let (x, y) = (corner.x + (Int::from(left) << zoom), corner.y + (Int::from(top) << zoom));
        Self { viewport: Viewport::new(x, y, zoom, pixels.width(), pixels.height()), pixels }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pattern;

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
