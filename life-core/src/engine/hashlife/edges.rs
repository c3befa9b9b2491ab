//! Bounded grids too large for a board.
//!
//! While the cells are clear of the edges, the grid is as good as the plane. Once they touch one, each
//! generation draws what lies across the seams around the grid, steps, and cuts off what fell outside.

use std::convert::Infallible;

use hashbrown::HashSet;

use super::{HashLife, Watch};
use crate::board::bits::ones;
use crate::geometry::Area;
use crate::quadtree::TreeBuilder;
use crate::{Error, Int, Rect, Topology};

impl HashLife {
    /// Advances one generation of cells that touch an edge.
    pub(super) fn step_across_edges(&mut self, live: &Rect, watch: Watch) -> Result<(), Error> {
        let grid = self.setup.topology;
        let ghosts = self.ghosts(grid.span(live.clone()).to_area()?);
        let stepped = self.tree.toggle(ghosts).and_then(|()| self.leap(Int::from(1), watch));
        self.tree.clip(&grid.span(live.padded(2)));
        self.tree.shrink();
        stepped
    }

    /// The cells just outside the grid that show a live one inside.
    fn ghosts(&self, whole: Area) -> TreeBuilder {
        let grid = self.setup.topology;
        let columns = grid.xs().into_iter().flat_map(|xs| [xs.start, xs.end - 1]);
        let rows = grid.ys().into_iter().flat_map(|ys| [ys.start, ys.end - 1]);
        let columns = columns.map(|x| Area { xs: x..x + 1, ..whole.clone() });
        let mut ghosts = HashSet::new();
        for edge in columns.chain(rows.map(|y| Area { ys: y..y + 1, ..whole.clone() })) {
            let Ok(()) = self.tree.try_for_each_word::<Infallible>(&edge, &mut |x, y, word| {
                for cell in ones(word).map(|bit| (x + bit as i64, y)) {
                    // Being neighbours is mutual: whatever this cell sees across a seam sees it too.
                    let seen_from = across_seams(grid, cell).flat_map(|(_, other)| across_seams(grid, other));
                    ghosts.extend(seen_from.filter(|&(_, shown)| shown == cell).map(|(ghost, _)| ghost));
                }
                Ok(())
            });
        }
        let mut builder = TreeBuilder::default();
        ghosts.into_iter().for_each(|(x, y)| builder.add_word(x, y, 1));
        builder
    }
}

type Cell = (i64, i64);

/// A cell's neighbours outside the grid, each with the cell that it shows.
fn across_seams(grid: Topology, (x, y): Cell) -> impl Iterator<Item = (Cell, Cell)> {
    let neighbours = (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
    neighbours.filter_map(move |(x, y)| {
        grid.locate(x, y).filter(|&shown| shown != (x, y)).map(|shown| ((x, y), shown))
    })
}
