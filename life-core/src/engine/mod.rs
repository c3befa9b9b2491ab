//! Three ways to run a pattern, behind one interface.
//!
//! | Engine | Computes | Suits |
//! |---|---|---|
//! | [`dense`] | every cell of a board | crowded cells and bounded grids |
//! | [`tiles`] | the tiles in which something changed | chaos on the plane |
//! | [`hashlife`] | each distinct square once | regular patterns and deep time |

mod cycle;
mod dense;
mod hashlife;
#[cfg(test)]
mod tests;
mod tiles;

use std::fmt;

use crate::cells::{Cells, PlacedBoard};
use crate::kernel::{Kernel, Parity};
use crate::threads::Threads;
use crate::{Board, Error, Int, Rect, Topology, Viewport};
use dense::Dense;
pub(crate) use dense::dense_board;
use hashlife::HashLife;
pub(crate) use tiles::Nursery;
use tiles::Tiles;

/// How a [`Universe`](crate::Universe) computes. Every engine gives the same cells.
///
/// ```
/// assert_eq!(life_core::Engine::default().name(), "auto");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    /// Measures as it goes, and moves to whichever is fastest.
    #[default]
    Auto,
    /// Every cell of every generation; on the plane, in a board that grows.
    Dense,
    /// Only where something changes. It needs the infinite plane.
    Tiles,
    /// Remembers the future of every square that it meets.
    HashLife,
}

impl Engine {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Auto, Self::Dense, Self::Tiles, Self::HashLife];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }

    /// Whether this engine can take over the cells of `from`.
    pub(crate) fn admits(self, from: &dyn Run, setup: &Setup) -> Result<(), Error> {
        match self {
            Self::Auto => Ok(()),
            Self::Dense => Dense::admits(from, setup),
            Self::Tiles => Tiles::admits(from, setup),
            Self::HashLife => HashLife::admits(from, setup),
        }
    }

    /// Takes over cells that it [admits](Engine::admits). `Auto` only holds them.
    pub(crate) fn start(self, cells: Cells, setup: &Setup) -> Box<dyn Run> {
        match self {
            Self::Auto => Box::new(Idle(cells)),
            Self::Dense => Box::new(Dense::new(cells, setup)),
            Self::Tiles => Box::new(Tiles::new(&cells, setup)),
            Self::HashLife => Box::new(HashLife::new(cells, setup)),
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What an engine is told besides the cells.
#[derive(Clone)]
pub(crate) struct Setup {
    pub(crate) kernel: Kernel,
    pub(crate) topology: Topology,
    pub(crate) threads: Threads,
    pub(crate) memory: u64,
    /// Whether `auto` is in charge: a board may then skip laps of a cycle, and tiles may run on a grid.
    pub(crate) shortcuts: bool,
}

/// Asked now and then during a long step whether to go on.
pub(crate) type Watch<'a> = &'a mut dyn FnMut() -> bool;

/// An engine with a pattern in it.
pub(crate) trait Run: Send + Sync {
    fn engine(&self) -> Engine;

    /// Advances for a moment, by at most `most` generations, and says by how many. After an error the
    /// cells are as they were before the call.
    fn advance(&mut self, most: &Int, parity: Parity, watch: Watch) -> Result<Int, Error>;

    /// Raises the memory cap.
    fn allow_memory(&mut self, bytes: u64);

    fn population(&self) -> Int;

    fn bounds(&self) -> Option<Rect>;

    /// The picture, unless it would cost more than its own size.
    fn view(&self, viewport: &Viewport) -> Option<Board>;

    /// About how many squares of 32×32 hold a live cell, and how many of those differ.
    fn spread(&self) -> Spread;

    /// About how many cells lie where something is happening, if the engine can tell.
    fn busy_cells(&self, _parity: Parity) -> Option<f64> {
        None
    }

    /// The board that holds the cells, if no engine has taken them yet.
    fn board(&self) -> Option<&PlacedBoard> {
        None
    }

    fn to_cells(&self) -> Cells;

    fn into_cells(self: Box<Self>) -> Cells;
}

/// How much there is of a pattern, in squares of 32×32 that hold a live cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    pub(crate) squares: f64,
    /// An upper bound, where the storage does not know.
    pub(crate) distinct: f64,
}

impl Spread {
    /// The cells in a square.
    pub(crate) const CELLS: f64 = 1024.0;

    fn unshared(squares: usize) -> Self {
        Self { squares: squares as f64, distinct: squares as f64 }
    }

    fn of(cells: &Cells) -> Self {
        match cells {
            Cells::Board(placed) => Self::of_board(&placed.board),
            Cells::Tree(tree) => Self::of_tree(tree),
        }
    }

    fn of_board(board: &Board) -> Self {
        let (mut squares, mut any) = (0, vec![0; board.stride()]);
        for (y, row) in board.rows().enumerate() {
            any.iter_mut().zip(row).for_each(|(any, word)| *any |= word);
            if y % 32 == 31 || y + 1 == board.height() {
                let halves =
                    any.iter().map(|&word| usize::from(word as u32 != 0) + usize::from(word >> 32 != 0));
                squares += halves.sum::<usize>();
                any.fill(0);
            }
        }
        Self::unshared(squares)
    }

    fn of_tree(tree: &crate::quadtree::Quadtree) -> Self {
        let copies = tree.leaf_copies();
        let squares = copies.values().map(Int::to_f64).sum::<f64>().min(f64::MAX.sqrt());
        Self { squares, distinct: copies.len() as f64 }
    }
}

/// Cells that no engine has taken yet.
struct Idle(Cells);

impl Run for Idle {
    fn engine(&self) -> Engine {
        Engine::Auto
    }

    fn advance(&mut self, _: &Int, _: Parity, _: Watch) -> Result<Int, Error> {
        Ok(Int::ZERO)
    }

    fn allow_memory(&mut self, _: u64) {}

    fn population(&self) -> Int {
        self.0.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.0.bounds()
    }

    fn view(&self, viewport: &Viewport) -> Option<Board> {
        (viewport.zoom() == 0 || matches!(self.0, Cells::Tree(_))).then(|| self.0.view(viewport))
    }

    fn spread(&self) -> Spread {
        Spread::of(&self.0)
    }

    fn board(&self) -> Option<&PlacedBoard> {
        if let Cells::Board(placed) = &self.0 { Some(placed) } else { None }
    }

    fn to_cells(&self) -> Cells {
        self.0.clone()
    }

    fn into_cells(self: Box<Self>) -> Cells {
        self.0
    }
}
