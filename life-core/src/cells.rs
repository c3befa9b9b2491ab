//! Live cells at their place on the plane: what patterns hold, and what engines take and hand back.

use std::convert::Infallible;

use crate::board::bits::ones;
use crate::geometry::Area;
use crate::quadtree::Quadtree;
use crate::{Board, Error, Int, Rect, Viewport};

/// A board, and where its top-left cell is. All of it lies within `Area::REACH`.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct PlacedBoard {
    pub(crate) board: Board,
    pub(crate) x: i64,
    pub(crate) y: i64,
}

impl PlacedBoard {
    pub(crate) fn rect(&self) -> Rect {
        Rect::new(self.x, self.y, self.board.width(), self.board.height())
    }

    /// The smallest board that holds these cells.
    pub(crate) fn from_cells(cells: impl Iterator<Item = (i64, i64)> + Clone) -> Self {
        let corners = cells.clone().map(|cell| (cell, cell));
        let outer = |((a, b), (c, d)): ((i64, i64), (i64, i64)), ((x, y), _)| {
            ((a.min(x), b.min(y)), (c.max(x), d.max(y)))
        };
        let Some(((left, top), (right, bottom))) = corners.reduce(outer) else { return Self::default() };
        let mut board = Board::new((right - left + 1) as usize, (bottom - top + 1) as usize);
        cells.for_each(|(x, y)| board.set((x - left) as usize, (y - top) as usize, true));
        Self { board, x: left, y: top }
    }

    pub(crate) fn get(&self, (x, y): (i64, i64)) -> bool {
        self.board.get((x - self.x) as usize, (y - self.y) as usize)
    }

    pub(crate) fn live_cells(&self) -> impl Iterator<Item = (i64, i64)> + Clone + '_ {
        self.board.live_cells().map(|(x, y)| (self.x + x as i64, self.y + y as i64))
    }

    /// The same cells without dead margins.
    pub(crate) fn trimmed(&self) -> Self {
        self.part(self.board.live_area())
    }

    /// Only the cells inside `rect`.
    fn clipped(&self, rect: &Rect) -> Self {
        let kept = self.rect().intersection(rect).map(|kept| Rect {
            x: kept.x - self.x,
            y: kept.y - self.y,
            ..kept
        });
        self.part(kept.and_then(|kept| kept.to_area().ok()))
    }

    /// `area` is counted from the board's corner.
    fn part(&self, area: Option<Area>) -> Self {
        area.map_or_else(Self::default, |area| {
            let (x, y) = (area.xs.start, area.ys.start);
            let board = self.board.cropped(x, y, area.width() as usize, area.height() as usize);
            Self { board, x: self.x + x, y: self.y + y }
        })
    }

    /// The box around the live cells.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let live = self.board.live_area()?;
        Some(Rect::new(self.x + live.xs.start, self.y + live.ys.start, live.width(), live.height()))
    }

    /// The cells of a viewport that is not zoomed out.
    pub(crate) fn view(&self, viewport: &Viewport) -> Board {
        let (Rect { x, y, .. }, width, height) = (viewport.rect(), viewport.width(), viewport.height());
        match ((x - self.x).to_i64(), (y - self.y).to_i64()) {
            (Some(x), Some(y)) => self.board.cropped(x, y, width, height),
            _ => Board::new(width, height),
        }
    }

    pub(crate) fn to_tree(&self) -> Quadtree {
        Quadtree::of_board(&self.board, self.x, self.y)
    }
}

/// Live cells, in whichever storage suits them.
#[derive(Clone)]
pub(crate) enum Cells {
    /// Crowded cells. A huge board moves into the dense engine without a copy.
    Board(PlacedBoard),
    /// Cells that are sparse, or far too many to list.
    Tree(Quadtree),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Board(PlacedBoard::default())
    }
}

impl Cells {
    pub(crate) fn population(&self) -> Int {
        match self {
            Self::Board(placed) => placed.board.population().into(),
            Self::Tree(tree) => tree.population(),
        }
    }

    /// The box around the live cells.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Board(placed) => placed.bounds(),
            Self::Tree(tree) => tree.bounds(),
        }
    }

    /// A board with a live cell for each pixel that covers one.
    pub(crate) fn view(&self, viewport: &Viewport) -> Board {
        match self {
            Self::Board(placed) if viewport.zoom() == 0 => placed.view(viewport),
            // A pixel that is larger than any board would only make the viewport's rectangle costly.
            Self::Board(placed) if viewport.zoom() >= 64 => placed.to_tree().view(viewport),
            Self::Board(placed) => placed.clipped(&viewport.rect()).to_tree().view(viewport),
            Self::Tree(tree) => tree.view(viewport),
        }
    }

    /// Visits `(x, y, word)` for each word that holds a live cell, in reading order. Bit 0 is the cell
    /// (x, y), and no two words share a live cell. Of a tree, only `area` is read: pass its bounds.
    #[inline]
    pub(crate) fn try_for_each_word<E>(
        &self,
        area: &Area,
        mut visit: impl FnMut(i64, i64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Board(PlacedBoard { board, x: left, y: top }) => {
                board.live_words().try_for_each(|(x, y, word)| visit(left + x as i64, top + y as i64, word))
            }
            Self::Tree(tree) => tree.try_for_each_word(area, &mut visit),
        }
    }

    /// [`Cells::try_for_each_word`] for a visitor that cannot fail.
    pub(crate) fn for_each_word(&self, area: &Area, mut visit: impl FnMut(i64, i64, u64)) {
        let Ok(()) = self.try_for_each_word::<Infallible>(area, |x, y, word| {
            visit(x, y, word);
            Ok(())
        });
    }

    /// The live cells in reading order.
    pub(crate) fn to_list(&self) -> Result<Vec<(i64, i64)>, Error> {
        let mut list = Vec::new();
        self.for_each_word(&self.bounds().unwrap_or_default().to_area()?, |x, y, word| {
            list.extend(ones(word).map(|bit| (x + bit as i64, y)));
        });
        Ok(list)
    }

    pub(crate) fn into_tree(self) -> Quadtree {
        match self {
            Self::Board(placed) => placed.to_tree(),
            Self::Tree(tree) => tree,
        }
    }

    pub(crate) fn translated(self, dx: &Int, dy: &Int) -> Result<Self, Error> {
        if *dx == 0 && *dy == 0 {
            return Ok(self);
        }
        let mut tree = match self {
            Self::Board(placed) => {
                match (Rect { x: dx + placed.x, y: dy + placed.y, ..placed.rect() }).to_area() {
                    Ok(to) => {
                        return Ok(Self::Board(PlacedBoard { x: to.xs.start, y: to.ys.start, ..placed }));
                    }
                    Err(_) => placed.to_tree(),
                }
            }
            Self::Tree(tree) => tree,
        };
        tree.translate(dx, dy)?;
        Ok(Self::Tree(tree.compacted()))
    }

    /// Only the cells inside `rect`.
    pub(crate) fn clipped(self, rect: &Rect) -> Self {
        match self {
            Self::Board(placed) => Self::Board(placed.clipped(rect)),
            Self::Tree(mut tree) => {
                tree.clip(rect);
                tree.shrink();
                Self::Tree(tree.compacted())
            }
        }
    }
}
