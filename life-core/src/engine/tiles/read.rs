//! Reading cells out of tiles.

use std::ops::Range;

use super::Tiles;
use super::map::MISSING;
use super::visit::{BACK, Round, SIDE, STRIP, TileId, Window};
use super::wake::Alarms;
use crate::cells::{Cells, PlacedBoard};
use crate::geometry::Area;
use crate::kernel::dispatch;
use crate::quadtree::TreeBuilder;
use crate::{Board, Viewport};

/// A tile's rows from the top, and where its top-left cell is.
pub(super) struct Patch {
    pub(super) x: i64,
    pub(super) y: i64,
    pub(super) rows: [u32; SIDE],
}

impl Tiles {
    /// A tile's window in the current generation, which may have to be computed into `spare`.
    #[inline(always)]
    fn current<'a>(&'a self, tile: TileId, spare: &'a mut Window) -> &'a Window {
        let (windows, direction) = (&self.map.windows[self.direction], self.direction);
        if !self.halfway {
            return &windows[tile as usize];
        }
        let (kernel, neighbours) = (&self.setup.kernel, &self.map.neighbours[direction]);
        let round = Round { kernel, direction, parity: self.parity, generations: 1, windows, neighbours };
        round.visit(&[tile], tile as usize, std::slice::from_mut(spare), &mut Alarms::default());
        spare
    }

    pub(super) fn count_cells(&self) -> u64 {
        dispatch!(self.setup.kernel.isa, machine => {
            let (mut cells, mut spare) = (0, Window::default());
            for tile in self.map.ids() {
                cells += u64::from(self.current(tile, &mut spare).population(machine));
            }
            cells
        })
    }

    pub(super) fn read(&self, tile: TileId) -> Patch {
        let spare = &mut Window::default();
        let (window, direction) = (self.current(tile, spare), self.direction ^ usize::from(self.halfway));
        let indent = if direction == BACK { STRIP } else { 0 };
        let (column, row) = self.map.places[tile as usize];
        let corner = |place: i64| place * SIDE as i64 + indent as i64 / 2;
        let rows = std::array::from_fn(|y| window.0[Window::index(y + indent, self.lanes)] >> indent);
        Patch { x: corner(column), y: corner(row), rows }
    }

    pub(super) fn live_area(&self) -> Option<Area> {
        let mut live: Option<Area> = None;
        // Reading the outermost first puts nearly all the others inside the area at once.
        let inhabited =
            self.map.ids().filter(|&tile| !self.map.windows[self.direction][tile as usize].is_empty());
        let mut outermost = [(i64::MAX, MISSING); 4];
        for tile in inhabited {
            let (x, y) = self.map.places[tile as usize];
            outermost
                .iter_mut()
                .zip([x, -x, y, -y])
                .for_each(|(best, depth)| *best = (depth, tile).min(*best));
        }
        for tile in outermost.map(|(_, tile)| tile).into_iter().chain(self.map.ids()) {
            let (column, row) = self.map.places[tile as usize];
            let inside = |span: &Range<i64>, place: i64| {
                span.start <= place * SIDE as i64 && (place + 1) * SIDE as i64 + STRIP as i64 <= span.end
            };
            if live.as_ref().is_some_and(|live| inside(&live.xs, column) && inside(&live.ys, row)) {
                continue;
            }
            let Patch { x, y, rows } = self.read(tile);
            let (top, bottom) =
                (rows.iter().position(|&row| row != 0), rows.iter().rposition(|&row| row != 0));
            let (Some(top), Some(bottom)) = (top, bottom) else { continue };
            let columns = rows.iter().fold(0, |any, row| any | row);
            let xs = x + i64::from(columns.trailing_zeros())..x + i64::from(columns.ilog2()) + 1;
            let ys = y + top as i64..y + bottom as i64 + 1;
            let both = |a: Range<i64>, b: Range<i64>| a.start.min(b.start)..a.end.max(b.end);
            live = Some(match live {
                Some(live) => Area { xs: both(live.xs, xs), ys: both(live.ys, ys) },
                None => Area { xs, ys },
            });
        }
        live
    }

    /// The cells of a viewport that is not zoomed out.
    pub(super) fn window(&self, viewport: &Viewport) -> Board {
        let mut board = Board::new(viewport.width(), viewport.height());
        let (Some(left), Some(top)) = (viewport.rect().x.to_i64(), viewport.rect().y.to_i64()) else {
            return board;
        };
        let places = |start: i64, cells: usize| {
            start.div_euclid(SIDE as i64) - 1..start.saturating_add(cells as i64).div_euclid(SIDE as i64) + 1
        };
        let (columns, rows) = (places(left, board.width()), places(top, board.height()));
        for tile in
            rows.flat_map(|row| columns.clone().filter_map(move |column| self.map.find((column, row))))
        {
            let Patch { x, y, rows } = self.read(tile);
            (y - top..).zip(rows).for_each(|(y, row)| board.add_word(x - left, y, row.into()));
        }
        board
    }

    /// All the cells: as a board if they are crowded enough to take no more memory so, and else as a tree.
    pub(super) fn cells(&self) -> Cells {
        let Some(live) = self.live_area() else { return Cells::default() };
        let words = u128::from(live.width().div_ceil(64)) * u128::from(live.height());
        if words * 8 <= (self.map.len() * size_of::<[Window; 2]>()) as u128 {
            let (x, y) = (live.xs.start, live.ys.start);
            let board = self.window(&Viewport::new(x, y, 0, live.width() as usize, live.height() as usize));
            return Cells::Board(PlacedBoard { board, x, y });
        }
        let mut builder = TreeBuilder::default();
        for Patch { x, y, rows } in self.map.ids().map(|tile| self.read(tile)) {
            builder.add_column(x, y, &rows.map(u64::from));
        }
        Cells::Tree(builder.finish())
    }
}
