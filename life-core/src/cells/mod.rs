//! Live cells at their place on the plane: what patterns hold, and what engines take and hand back.
//!
//! Every budget here counts the cells that the method is called on.

mod iter;
mod placed;
mod readable;

use std::borrow::Cow;

pub(crate) use placed::PlacedBoard;
pub(crate) use readable::{Readable, Spread};

use crate::board::bits::ones;
use crate::geometry::Area;
use crate::quadtree::{Quadtree, TreeBuilder};
use crate::{Budget, Error, Int, Rect};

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
    /// Whether cells within `live` belong on a board: if that is tiny, or takes no more than their tree would.
    pub(crate) fn suit_a_board(live: &Area, tree_bytes: usize) -> bool {
        const TINY: usize = 4 << 10;
        live.board_words() * 8 <= tree_bytes.max(TINY) as u128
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

    /// The live cells in reading order.
    pub(crate) fn to_list(&self, budget: Budget) -> Result<Vec<(i64, i64)>, Error> {
        let (area, mut list) = (self.bounds().unwrap_or_default().to_area()?, Vec::new());
        let bytes = budget.check_huge(self.population() * size_of::<(i64, i64)>())?;
        budget.reserve(&mut list, bytes / size_of::<(i64, i64)>())?;
        let Ok(()) = self.try_for_each_word::<!>(&area, |x, y, word| {
            list.extend(ones(word).map(|bit| (x + bit as i64, y)));
            Ok(())
        });
        Ok(list)
    }

    pub(crate) fn to_tree(&self, budget: Budget) -> Result<Cow<'_, Quadtree>, Error> {
        match self {
            Self::Board(placed) => placed.to_tree(budget).map(Cow::Owned),
            Self::Tree(tree) => Ok(Cow::Borrowed(tree)),
        }
    }

    /// Makes them a tree if they are not one. Returns it with a budget that no longer counts it.
    pub(crate) fn make_tree(&mut self, budget: Budget) -> Result<(&mut Quadtree, Budget), Error> {
        let others = budget.releasing(self.bytes());
        if let Self::Board(placed) = self {
            *self = Self::Tree(placed.to_tree(budget)?);
        }
        let Self::Tree(tree) = self else { unreachable!("a board has just been replaced") };
        Ok((tree, others))
    }

    /// Moves every cell. After an error, they are where they were.
    pub(crate) fn translate(&mut self, dx: &Int, dy: &Int, budget: Budget) -> Result<(), Error> {
        if let Self::Board(placed) = self
            && let Ok(to) = Rect::from(placed.area()).translated(dx, dy).to_area()
        {
            (placed.x, placed.y) = (to.xs.start, to.ys.start);
        } else if *dx != 0 || *dy != 0 {
            let (tree, others) = self.make_tree(budget)?;
            *tree = tree.translated(dx, dy, others.holding(tree.store.bytes()))?;
        }
        Ok(())
    }

    /// Kills every cell outside `rect`.
    pub(crate) fn clip(&mut self, rect: &Rect, budget: Budget) -> Result<(), Error> {
        match self {
            Self::Board(placed) => *placed = placed.clipped(rect, budget)?,
            Self::Tree(tree) => {
                tree.clip(rect, budget.releasing(tree.store.bytes()))?;
                tree.sweep();
            }
        }
        Ok(())
    }

    /// The cells that are alive in either.
    pub(crate) fn union(&self, other: &Self, budget: Budget) -> Result<Self, Error> {
        if let (Self::Board(ours), Self::Board(theirs)) = (self, other)
            && let Some(live) = ours.live_area().into_iter().chain(theirs.live_area()).reduce(Area::union)
            && Self::suit_a_board(&live, 2 * (ours.bytes() + theirs.bytes()))
        {
            let part = |placed: &PlacedBoard| {
                PlacedBoard::painted(&live, budget.share(2), |view, board| placed.paint(view, board))
            };
            let (mut both, theirs) = (part(ours)?, part(theirs)?);
            both.board |= theirs.board;
            return Ok(Self::Board(both));
        }
        let third = budget.share(3);
        self.to_tree(third)?.union(&*other.to_tree(third)?, third).map(Self::Tree)
    }

    /// Flips one cell.
    pub(crate) fn toggle(&mut self, (x, y): (i64, i64), budget: Budget) -> Result<(), Error> {
        if let Self::Board(placed) = self
            && placed.area().xs.contains(&x)
            && placed.area().ys.contains(&y)
        {
            placed.board.set((x - placed.x) as usize, (y - placed.y) as usize, !placed.get((x, y)));
            return Ok(());
        }
        let ((tree, others), mut flipped) = (self.make_tree(budget)?, TreeBuilder::default());
        flipped.add_word(x, y, 1);
        tree.toggle(flipped, others)?;
        tree.sweep_if_doubled();
        Ok(())
    }

    /// Whether both show the same live cells, wherever those lie. `budget` counts both.
    pub(crate) fn has_same_shape(&self, other: &Self, budget: Budget) -> Result<bool, Error> {
        if let (Self::Board(ours), Self::Board(theirs)) = (self, other) {
            return Ok(ours.board.eq_up_to_position(&theirs.board));
        }
        let (from, to) = (self.bounds().unwrap_or_default(), other.bounds().unwrap_or_default());
        if (&from.width, &from.height) != (&to.width, &to.height) {
            return Ok(false);
        }
        let mut ours = self.to_tree(budget.share(3))?;
        if from != to {
            ours = Cow::Owned(ours.translated(&(to.x - from.x), &(to.y - from.y), budget.share(3))?);
        }
        Ok(ours.has_same_cells(&*other.to_tree(budget.share(3))?))
    }
}
