//! Reading cells out of a tree, in time that follows what is read.

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, PATCH_LEVEL, Quadtree};
use crate::board::bits::{low_mask, zoomed_out};
use crate::geometry::Area;
use crate::{Board, Int, Viewport};

/// A square's leftmost column, and its id.
type Placed = (i64, Id);

impl Quadtree {
    /// The square of `level` in the given column and row of such squares, counted from the centre.
    /// `level` is below the root's.
    fn square(&self, level: usize, column: &Int, row: &Int) -> Id {
        let depth = self.level - level;
        let half = Int::power_of_two(depth - 1);
        let (column, row) = (column + &half, row + half);
        if [&column, &row].into_iter().any(|place| *place < 0 || place.bits() > depth as u64) {
            return EMPTY;
        }
        (0..depth).rev().fold(self.root, |id, bit| {
            self.store.quad(id)[2 * usize::from(row.bit(bit)) + usize::from(column.bit(bit))]
        })
    }

    /// Brings to life each pixel of `picture` that covers a live cell.
    pub(crate) fn paint(&self, viewport: &Viewport, picture: &mut Board) {
        // Two squares each way cover the picture, if they are at least its size or the root's quarters.
        let side = viewport.width().max(viewport.height()).next_power_of_two().ilog2() as usize;
        let zoom = viewport.zoom();
        let level = zoom.saturating_add(side).clamp(PATCH_LEVEL, self.level - 1);
        let scale = level.saturating_sub(zoom);
        let (column, row) = viewport.corner();
        let first = |pixel: &Int| if level == self.level - 1 { Int::from(-1) } else { pixel >> scale };
        for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let (x, y) = (first(column) + across, first(row) + down);
            let id = self.square(level, &x, &y);
            let offset =
                |square: Int, pixel| ((square << scale) - pixel).to_i64().filter(|&at| at > -Area::REACH);
            if let (Some(x), Some(y)) = (offset(x, column), offset(y, row)) {
                self.paint_square(picture, zoom, level, id, x, y);
            }
        }
    }

    /// Draws a square whose top-left pixel is (`x`, `y`).
    fn paint_square(&self, picture: &mut Board, zoom: usize, level: usize, id: Id, x: i64, y: i64) {
        let side = 1 << level.saturating_sub(zoom);
        let shows = |start: i64, room: usize| (1 - side..room as i64).contains(&start);
        if id == EMPTY || !shows(x, picture.width()) || !shows(y, picture.height()) {
            return;
        }
        if level <= zoom {
            picture.add_word(x, y, 1);
        } else if level == PATCH_LEVEL {
            for (down, rows) in self.store.patch(self.store.quad(id)).chunks_exact(1 << zoom).enumerate() {
                let cells = u64::from(rows.iter().fold(0, |any, row| any | row));
                picture.add_word(x, y + down as i64, zoomed_out(cells, 0, zoom));
            }
        } else {
            for (at, quarter) in (0..).zip(self.store.quad(id)) {
                self.paint_square(
                    picture,
                    zoom,
                    level - 1,
                    quarter,
                    x + at % 2 * side / 2,
                    y + at / 2 * side / 2,
                );
            }
        }
    }

    /// Visits `(x, y, word)` for each word of live cells in `area`, in reading order.
    pub(crate) fn try_for_each_word<E>(
        &self,
        area: &Area,
        visit: &mut dyn FnMut(i64, i64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let level = (self.level - 1).min(Area::LOG2_REACH + 1);
        let ((x, y), side) = (Viewport::CENTRE, 1_i64 << level);
        for row in [-1, 0] {
            let band =
                [-1, 0].map(|column| (x + column * side, self.square(level, &column.into(), &row.into())));
            self.visit_band(level, y + row * side, band.to_vec(), area, visit)?;
        }
        Ok(())
    }

    /// Visits squares that lie side by side with their top row at `y`.
    fn visit_band<E>(
        &self,
        level: usize,
        y: i64,
        mut band: Vec<Placed>,
        area: &Area,
        visit: &mut dyn FnMut(i64, i64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let side = 1_i64 << level;
        band.retain(|&(x, id)| id != EMPTY && x < area.xs.end && x + side > area.xs.start);
        if band.is_empty() || y >= area.ys.end || y + side <= area.ys.start {
            return Ok(());
        }
        // One row is in reading order piece by piece too, and then its length costs no memory.
        if area.height() == 1 && band.len() > 64 {
            return band
                .chunks(32)
                .try_for_each(|piece| self.visit_band(level, y, piece.to_vec(), area, visit));
        }
        if level > LEAF_LEVEL {
            return (0..2).try_for_each(|half| {
                let halves = band.iter().flat_map(|&(x, id)| {
                    let quad = self.store.quad(id);
                    [(x, quad[2 * half]), (x + side / 2, quad[2 * half + 1])]
                });
                self.visit_band(level - 1, y + half as i64 * side / 2, halves.collect(), area, visit)
            });
        }
        for down in (0..LEAF_SIDE).filter(|&down| area.ys.contains(&(y + down as i64))) {
            for &(x, id) in &band {
                let before = |column: i64| low_mask((column - x).clamp(0, 64) as usize);
                let word =
                    u64::from(self.store.leaf(id)[down]) & before(area.xs.end) & !before(area.xs.start);
                if word != 0 {
                    visit(x, y + down as i64, word)?;
                }
            }
        }
        Ok(())
    }
}

/// The most memory that [`Quadtree::try_for_each_word`] takes for that many patches: it holds a row of each level.
pub(crate) fn reading_bytes(area: &Area, patches: &Int) -> usize {
    let abreast = if area.height() == 1 { 0 } else { area.width() / LEAF_SIDE as u64 + 2 };
    let most = (patches * 2).to_u64().unwrap_or(u64::MAX);
    let rows = (0..Area::LOG2_REACH).map(|up| (abreast >> up).min(most));
    usize::try_from(rows.sum::<u64>().saturating_mul(size_of::<Placed>() as u64)).unwrap_or(usize::MAX)
}
