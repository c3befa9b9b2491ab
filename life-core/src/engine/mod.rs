//! The ways to run a pattern, behind one interface.
//!
//! | Engine | Computes | Suits |
//! |---|---|---|
//! | [`dense`] | every cell of a board | crowded cells and bounded grids |
//! | [`tiles`] | the tiles in which something changed | chaos on the plane |
//! | [`hashlife`] | each distinct square once | regular patterns and deep time; as StreamLife, opposing streams |

mod cycle;
mod dense;
mod hashlife;
mod storage;
#[cfg(test)]
mod tests;
mod tiles;

use std::fmt;

pub(crate) use dense::dense_board;
pub(crate) use storage::Storage;
pub(crate) use tiles::{SoupBatch, is_clear_for_tiles};

use crate::cells::{Cells, Readable};
use crate::kernel::{Kernel, Parity};
use crate::threads::Threads;
use crate::{Budget, Clock, Error, Int, Rule, Settings, Topology};

/// How a [`Universe`](crate::Universe) is asked to compute. Every engine gives the same cells.
///
/// ```
/// assert_eq!(life_core::Engine::default().name(), "auto");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// HashLife that advances opposing streams of spaceships apart. On a bounded grid, or under a rule whose
    /// background flashes, it is plain HashLife.
    StreamLife,
}

impl Engine {
    /// All five.
    pub const ALL: [Self; 5] = [Self::Auto, Self::Dense, Self::Tiles, Self::HashLife, Self::StreamLife];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::StreamLife => "streamlife",
        }
    }

    /// The algorithm that it insists on, if any.
    pub(crate) fn forced(self) -> Option<Algorithm> {
        Algorithm::ALL.into_iter().find(|&algorithm| Self::from(algorithm) == self)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What can really run a pattern, whereas an [`Engine`] is the user's preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Dense,
    Tiles,
    HashLife,
    StreamLife,
}

impl Algorithm {
    const ALL: [Self; 4] = [Self::Dense, Self::Tiles, Self::HashLife, Self::StreamLife];

    /// From the one that can hold the most kinds of pattern to the one that can hold the fewest.
    pub(crate) const FALLBACKS: [Self; 3] = [Self::HashLife, Self::Tiles, Self::Dense];

    /// Whether it remembers futures, and is not brute force.
    pub(crate) fn remembers(self) -> bool {
        matches!(self, Self::HashLife | Self::StreamLife)
    }
}

impl From<Algorithm> for Engine {
    fn from(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::Dense => Self::Dense,
            Algorithm::Tiles => Self::Tiles,
            Algorithm::HashLife => Self::HashLife,
            Algorithm::StreamLife => Self::StreamLife,
        }
    }
}

/// What an engine is told besides the cells.
#[derive(Clone)]
pub(crate) struct Setup {
    pub(crate) kernel: Kernel,
    pub(crate) topology: Topology,
    pub(crate) threads: Threads,
    /// The memory for the engine and its cells, neither of which it counts yet.
    pub(crate) budget: Budget,
    pub(crate) clock: Clock,
    /// Whether a board on a bounded grid may skip the laps of a cycle.
    pub(crate) may_skip_laps: bool,
    /// Whether an engine may treat a grid as endless while the cells are far from its edges. It then fails when they
    /// come near, so another must be ready to take over.
    pub(crate) may_ignore_far_edges: bool,
}

impl Setup {
    pub(crate) fn new(rule: Rule, topology: Topology, settings: Settings) -> Self {
        let is_auto = settings.engine == Engine::Auto;
        Self {
            kernel: Kernel::new(rule),
            topology,
            threads: Threads(settings.threads),
            budget: settings.budget(),
            clock: settings.clock,
            may_skip_laps: is_auto,
            may_ignore_far_edges: is_auto,
        }
    }
}

/// Asked now and then during a long step whether to go on.
pub(crate) type Watch<'a> = &'a mut dyn FnMut() -> bool;

/// An engine with a pattern in it.
pub(crate) trait Runner: Send + Sync {
    fn algorithm(&self) -> Algorithm;

    /// Advances for a moment, by at most `most` generations, and says by how many. After an error the
    /// cells are as they were before the call.
    fn advance(&mut self, most: &Int, parity: Parity, watch: Watch) -> Result<Int, Error>;

    fn set_budget(&mut self, budget: Budget);

    fn cells(&self) -> &(dyn Readable + 'static);

    /// The memory that it takes, with its cells.
    fn bytes(&self) -> usize;

    /// About how many cells lie where something is happening, if the engine can tell.
    fn busy_cells(&self, _parity: Parity) -> Option<f64> {
        None
    }

    /// About what share of its latest work was on opposing streams that StreamLife could keep apart.
    fn share_of_streams(&self) -> f64 {
        0.0
    }

    /// An engine keeps enough of its budget free for this, so that a run that ran out can still be saved.
    fn into_cells(self: Box<Self>) -> Cells;
}
