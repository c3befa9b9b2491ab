//! A board at a place on the plane.

use crate::geometry::Area;
use crate::quadtree::Quadtree;
use crate::{Board, Budget, Error, Rect, Viewport};

/// A board, and where its top-left cell is. All of it lies within `Area::REACH`.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct PlacedBoard {
    pub(crate) board: Board,
    pub(crate) x: i64,
    pub(crate) y: i64,
}

impl PlacedBoard {
    /// A board that covers `area`, with the cells that `paint` shows there.
    pub(crate) fn painted(
        area: &Area,
        budget: Budget,
        paint: impl FnOnce(&Viewport, &mut Board),
    ) -> Result<Self, Error> {
        let (mut board, x, y) =
            (Board::try_new(area.width(), area.height(), budget)?, area.xs.start, area.ys.start);
        paint(&Viewport::new(x, y, 0, board.width(), board.height()), &mut board);
        Ok(Self { board, x, y })
    }

    /// The smallest board that holds these cells.
    pub(crate) fn from_cells(cells: impl Iterator<Item = (i64, i64)> + Clone) -> Self {
        let Some(area) = cells.clone().map(Area::of_cell).reduce(Area::union) else { return Self::default() };
        let (mut board, left, top) =
            (Board::new(area.width() as usize, area.height() as usize), area.xs.start, area.ys.start);
        cells.for_each(|(x, y)| board.set((x - left) as usize, (y - top) as usize, true));
        Self { board, x: left, y: top }
    }

    pub(crate) fn try_clone(&self, budget: Budget) -> Result<Self, Error> {
        Ok(Self { board: self.board.try_clone(budget)?, ..*self })
    }

    /// All of the board, dead margins included.
    pub(crate) fn area(&self) -> Area {
        Area {
            xs: self.x..self.x + self.board.width() as i64,
            ys: self.y..self.y + self.board.height() as i64,
        }
    }

    /// The box around the live cells.
    pub(crate) fn live_area(&self) -> Option<Area> {
        Some(self.board.live_area()?.translated(self.x, self.y))
    }

    pub(crate) fn get(&self, (x, y): (i64, i64)) -> bool {
        self.board.get((x - self.x) as usize, (y - self.y) as usize)
    }

    pub(crate) fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + Clone + '_ {
        self.board.live_cells().map(|(x, y)| (self.x + x as i64, self.y + y as i64))
    }

    /// The same cells without dead margins.
    pub(crate) fn trimmed(&self) -> Self {
        self.board.live_area().map_or_else(Self::default, |live| {
            let (x, y) = (live.xs.start, live.ys.start);
            let board = self.board.cropped(x, y, live.width() as usize, live.height() as usize);
            Self { board, x: self.x + x, y: self.y + y }
        })
    }

    /// Brings to life each pixel of a blank `picture` that covers a live cell.
    pub(crate) fn paint(&self, viewport: &Viewport, picture: &mut Board) {
        let Some(projection) = viewport.projection() else { return };
        if viewport.zoom() == 0 {
            let (x, y) = projection.pixel(self.x, self.y);
            return picture.paste(&self.board, x, y);
        }
        // The rows under one row of pixels are laid over each other first.
        let pixel_row = |y: i64| projection.pixel(0, y).1;
        let mut any = vec![0; self.board.stride()];
        for (y, row) in (self.y..).zip(self.board.rows()) {
            if (0..picture.height() as i64).contains(&pixel_row(y)) {
                any.iter_mut().zip(row).for_each(|(any, word)| *any |= word);
                if pixel_row(y + 1) != pixel_row(y) || y + 1 == self.area().ys.end {
                    for (x, word) in (self.x..).step_by(64).zip(&mut any) {
                        projection.paint_word(picture, x, y, std::mem::take(word));
                    }
                }
            }
        }
    }

    /// Only the cells inside `rect`.
    pub(super) fn clipped(&self, rect: &Rect, budget: Budget) -> Result<Self, Error> {
        let kept = Rect::from(self.area()).intersection(rect).unwrap_or_default().to_area()?;
        Self::painted(&kept, budget, |viewport, board| self.paint(viewport, board))
    }

    pub(crate) fn to_tree(&self, budget: Budget) -> Result<Quadtree, Error> {
        Quadtree::of_board(&self.board, self.x, self.y, budget)
    }
}
