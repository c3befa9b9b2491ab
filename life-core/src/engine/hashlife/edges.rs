//! Bounded grids too large for a board.
//!
//! While the cells are clear of the edges, the grid is as good as the plane. Once they touch one, each
//! generation draws what lies across the seams around the grid, steps, and cuts off what fell outside.

use super::{HashLife, Watch};
use crate::board::bits::ones;
use crate::geometry::{Area, square_around};
use crate::quadtree::TreeBuilder;
use crate::{Budget, Error, Int, Rect, Topology};

/// How many words of an edge pass between looks at the clock and the memory.
const CHECK_EVERY: u64 = 256;

impl HashLife {
    /// Advances one generation of cells that touch an edge.
    pub(super) fn step_across_edges(&mut self, live: &Rect, watch: Watch) -> Result<(), Error> {
        let grid = self.setup.topology;
        let whole = grid.span(live.clone()).to_area()?;
        self.edit(|this| this.tree.toggle(this.ghosts(whole.clone(), watch)?, this.budget_of_store()))?;
        let stepped = self.leap(Int::from(1), watch);
        // Also after an error, no ghost may stay. Cutting adds only squares along the edges, for which the room that a
        // step leaves is enough.
        Budget::unlimited(|budget| self.tree.clip(&grid.span(live.padded(2)), budget));
        stepped
    }

    /// The cells just outside the grid that show a live one inside.
    fn ghosts(&self, whole: Area, watch: Watch) -> Result<TreeBuilder, Error> {
        let grid = self.setup.topology;
        let columns = grid.xs().into_iter().flat_map(|xs| [xs.start, xs.end - 1]);
        let rows = grid.ys().into_iter().flat_map(|ys| [ys.start, ys.end - 1]);
        let columns = columns.map(|x| Area { xs: x..x + 1, ..whole.clone() });
        let (mut ghosts, mut words) = (TreeBuilder::default(), 0_u64);
        for edge in columns.chain(rows.map(|y| Area { ys: y..y + 1, ..whole.clone() })) {
            self.tree.try_for_each_word(&edge, &mut |x, y, word| {
                for cell in ones(word).map(|bit| (x + bit as i64, y)) {
                    // Being neighbours is mutual: whatever this cell sees across a seam sees it too.
                    let seen_from = across_seams(grid, cell).flat_map(|(_, other)| across_seams(grid, other));
                    seen_from
                        .filter(|&(_, shown)| shown == cell)
                        .for_each(|((x, y), _)| ghosts.add_word(x, y, 1));
                }
                words += 1;
                if words.is_multiple_of(CHECK_EVERY) {
                    // Adding them to the tree copies them.
                    self.setup.budget.check(self.footprint(0) + 2 * ghosts.bytes())?;
                    watch().ok_or(Error::Stopped)?;
                }
                Ok(())
            })?;
        }
        Ok(ghosts)
    }
}

type Cell = (i64, i64);

/// A cell's neighbours outside the grid, each with the cell that it shows.
fn across_seams(grid: Topology, cell: Cell) -> impl Iterator<Item = (Cell, Cell)> {
    square_around(cell).filter_map(move |(x, y)| {
        grid.locate(x, y).filter(|&shown| shown != (x, y)).map(|shown| ((x, y), shown))
    })
}
