//! Reading cells out of tiles.

use std::ops::Range;

use super::map::MISSING;
use super::visit::Direction::Back;
use super::visit::{Round, SIDE, STRIP, TileId, Window};
use super::wake::WakeFlags;
use super::{TILE_BYTES, Tiles};
use crate::cells::{Cells, PlacedBoard, Readable, Spread};
use crate::geometry::Area;
use crate::kernel::dispatch;
use crate::quadtree::TreeBuilder;
use crate::{Board, Budget, Error, Int, Rect, Viewport};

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
        let (windows, direction) = (&self.map.windows[self.direction as usize], self.direction);
        if !self.halfway {
            return &windows[tile as usize];
        }
        let (kernel, neighbours) = (&self.setup.kernel, &self.map.neighbours[direction as usize]);
        let round = Round { kernel, direction, parity: self.parity, generations: 1, windows, neighbours };
        round.visit(&[tile], tile as usize, std::slice::from_mut(spare), &mut WakeFlags::default());
        spare
    }

    fn count_cells(&self) -> u64 {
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
        let (window, direction) = (
            self.current(tile, spare),
            if self.halfway { self.direction.reversed() } else { self.direction },
        );
        let indent = if direction == Back { STRIP } else { 0 };
        let (column, row) = self.map.places[tile as usize];
        let corner = |place: i64| place * SIDE as i64 + indent as i64 / 2;
        let rows = std::array::from_fn(|y| window.0[Window::index(y + indent, self.lanes)] >> indent);
        Patch { x: corner(column), y: corner(row), rows }
    }

    fn live_area(&self) -> Option<Area> {
        let mut live: Option<Area> = None;
        // Reading the outermost first puts nearly all the others inside the area at once.
        let inhabited = self
            .map
            .ids()
            .filter(|&tile| !self.map.windows[self.direction as usize][tile as usize].is_empty());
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
            live = live.into_iter().chain([Area { xs, ys }]).reduce(Area::union);
        }
        live
    }

    /// Copies the cells out: onto a board if they are crowded, and else into leaves.
    pub(super) fn gather(&self, budget: Budget) -> Result<Gathered, Error> {
        let Some(live) = self.live_area() else { return Ok(Gathered::Board(PlacedBoard::default())) };
        if Cells::suit_a_board(&live, self.map.len() * size_of::<[Window; 2]>()) {
            let placed = PlacedBoard::painted(&live, budget, |viewport, board| self.paint(viewport, board));
            return placed.map(Gathered::Board);
        }
        let mut builder = TreeBuilder::default();
        for Patch { x, y, rows } in self.map.ids().map(|tile| self.read(tile)) {
            builder.add_column(x, y, &rows.map(u64::from));
            budget.check(builder.bytes())?;
        }
        Ok(Gathered::Leaves(builder))
    }
}

/// Cells that no longer need their tiles, which can be freed before a tree is built.
pub(super) enum Gathered {
    Board(PlacedBoard),
    Leaves(TreeBuilder),
}

impl Gathered {
    pub(super) fn finish(self, budget: Budget) -> Result<Cells, Error> {
        match self {
            Self::Board(placed) => Ok(Cells::Board(placed)),
            Self::Leaves(builder) => builder.finish(budget).map(Cells::Tree),
        }
    }
}

impl Readable for Tiles {
    fn population(&self) -> Int {
        self.count_cells().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.live_area().map(Rect::from)
    }

    fn spread(&self) -> Spread {
        Spread::unshared(
            self.map.windows[self.direction as usize].iter().filter(|tile| !tile.is_empty()).count(),
        )
    }

    fn paint(&self, viewport: &Viewport, picture: &mut Board) {
        let Some(projection) = viewport.projection() else { return };
        let (width, height) = (picture.width(), picture.height());
        let mut paint_tile = |tile| {
            let Patch { x, y, rows } = self.read(tile);
            (y..).zip(rows).for_each(|(y, row)| projection.paint_word(picture, x, y, row.into()));
        };
        let is_small = (width / SIDE + 2).saturating_mul(height / SIDE + 2) < self.map.len();
        if let Some(Ok(Area { xs, ys })) =
            (viewport.zoom() == 0 && is_small).then(|| viewport.rect().to_area())
        {
            // Looking up the places in view is quicker than looking at every tile.
            let places = |cells: &Range<i64>| {
                cells.start.div_euclid(SIDE as i64) - 1..=cells.end.div_euclid(SIDE as i64)
            };
            let in_view = places(&ys).flat_map(|row| places(&xs).map(move |column| (column, row)));
            return in_view.filter_map(|place| self.map.find(place)).for_each(paint_tile);
        }
        for tile in self.map.ids() {
            let (x, y) = self.map.places[tile as usize];
            let (left, top) = projection.pixel(x * SIDE as i64, y * SIDE as i64);
            let shows =
                |first: i64, pixels: usize| (-((SIDE + STRIP) as i64)..pixels as i64).contains(&first);
            if shows(left, width) && shows(top, height) {
                paint_tile(tile);
            }
        }
    }

    fn bytes(&self) -> usize {
        self.map.len() * TILE_BYTES
    }

    fn to_cells(&self, budget: Budget) -> Result<Cells, Error> {
        self.gather(budget)?.finish(budget)
    }
}
