//! What can be asked of live cells, whether they are at rest or in an engine.

use super::{Cells, PlacedBoard};
use crate::quadtree::Quadtree;
use crate::{Board, Budget, Error, Int, Rect, Viewport};

/// Live cells in any storage.
pub(crate) trait Readable {
    fn population(&self) -> Int;

    /// The box around the live cells.
    fn bounds(&self) -> Option<Rect>;

    fn spread(&self) -> Spread;

    /// Both of those, for a storage that finds them in one walk.
    fn population_and_spread(&self) -> (Int, Spread) {
        (self.population(), self.spread())
    }

    /// Brings to life each pixel of a blank `picture` that covers a live cell.
    fn paint(&self, viewport: &Viewport, picture: &mut Board);

    /// The memory that the storage takes.
    fn bytes(&self) -> usize;

    /// A copy of the cells alone.
    fn to_cells(&self, budget: Budget) -> Result<Cells, Error>;

    /// A board with a live cell for each pixel that covers one.
    fn view(&self, viewport: &Viewport) -> Board {
        let mut picture = Board::new(viewport.width(), viewport.height());
        self.paint(viewport, &mut picture);
        picture
    }

    /// [`Readable::view`], if the picture fits the budget.
    fn view_within(&self, viewport: &Viewport, budget: Budget) -> Result<Board, Error> {
        let mut picture = Board::try_new(viewport.width(), viewport.height(), budget)?;
        self.paint(viewport, &mut picture);
        Ok(picture)
    }

    /// The cells of a rectangle.
    fn window(&self, rect: &Rect, budget: Budget) -> Result<Board, Error> {
        self.view_within(&Viewport::exactly(rect, budget)?, budget)
    }
}

/// How much there is of a pattern, in squares of 32×32 that hold a live cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub(crate) squares: f64,
    /// How many of them differ; an upper bound, where the storage does not know.
    pub(crate) distinct: f64,
}

impl Spread {
    /// The cells in a square.
    pub(crate) const CELLS: f64 = 1024.0;

    pub(crate) fn unshared(squares: usize) -> Self {
        Self { squares: squares as f64, distinct: squares as f64 }
    }
}

impl Readable for PlacedBoard {
    fn population(&self) -> Int {
        self.board.population().into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.live_area().map(Rect::from)
    }

    fn spread(&self) -> Spread {
        let (mut squares, mut any) = (0, vec![0; self.board.stride()]);
        for (y, row) in self.board.rows().enumerate() {
            any.iter_mut().zip(row).for_each(|(any, word)| *any |= word);
            if y % 32 == 31 || y + 1 == self.board.height() {
                let halves =
                    any.iter().map(|&word| usize::from(word as u32 != 0) + usize::from(word >> 32 != 0));
                squares += halves.sum::<usize>();
                any.fill(0);
            }
        }
        Spread::unshared(squares)
    }

    fn paint(&self, viewport: &Viewport, picture: &mut Board) {
        self.paint(viewport, picture);
    }

    fn bytes(&self) -> usize {
        self.board.bytes()
    }

    fn to_cells(&self, budget: Budget) -> Result<Cells, Error> {
        self.try_clone(budget).map(Cells::Board)
    }
}

impl Readable for Quadtree {
    fn population(&self) -> Int {
        self.count().0
    }

    fn bounds(&self) -> Option<Rect> {
        self.bounds()
    }

    fn spread(&self) -> Spread {
        self.population_and_spread().1
    }

    fn population_and_spread(&self) -> (Int, Spread) {
        let (population, patches, distinct) = self.count();
        (population, Spread { squares: patches.to_finite(), distinct: distinct as f64 })
    }

    fn paint(&self, viewport: &Viewport, picture: &mut Board) {
        self.paint(viewport, picture);
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }

    fn to_cells(&self, budget: Budget) -> Result<Cells, Error> {
        self.compacted(budget).map(Cells::Tree)
    }
}

impl std::ops::Deref for Cells {
    type Target = dyn Readable;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Board(placed) => placed,
            Self::Tree(tree) => tree,
        }
    }
}
