//! Regular patterns and deep time: Gosper's HashLife.
//!
//! Nothing travels faster than a cell a generation, so a square alone decides what its middle half will be
//! a quarter of its side later. The quadtree gives equal squares equal ids, so that future is
//! [worked out](resolve) once for each distinct square and remembered. A pattern that repeats itself in
//! space or in time then takes steps that double in length at hardly any more cost.

mod base;
mod edges;
mod garbage;
mod resolve;

use std::time::{Duration, Instant};

use super::cycle::Cycle;
use super::{Engine, Run, Setup, Spread, Watch};
use crate::cells::Cells;
use crate::kernel::Parity;
use crate::quadtree::{EMPTY, Id, Leaf, QuadTable, Quadtree};
use crate::{Board, Error, Int, Rect, Viewport};
use resolve::{Level, Pace};

/// What a leaf takes while a tree is built, with its share of the branches.
const LEAF_BYTES: f64 = 400.0;

/// Steps lengthen while one takes less than this, or than an eighth of the time so far. Longer ones would
/// leave the progress bar standing, and an interruption would lose them.
const SHORT_STEP: Duration = Duration::from_millis(250);

pub(super) struct HashLife {
    setup: Setup,
    tree: Quadtree,
    /// By level; the first few are unused.
    levels: Vec<Level>,
    /// The generations of the current or last step, which the partial results belong to.
    step: Int,
    /// The parity of the generation that all remembered results start from.
    parity: Parity,
    /// The longest step for now, as a power of two.
    stride: usize,
    spent: Duration,
    /// New questions since the last look at the clock and the memory.
    unchecked: usize,
    /// Room for a batch of the smallest answers.
    leaves: Vec<Leaf>,
    /// Over the root's level and id.
    cycle: Cycle<(usize, Id)>,
}

impl HashLife {
    pub(super) fn admits(from: &dyn Run, setup: &Setup) -> Result<(), Error> {
        Error::check_memory((from.spread().distinct * LEAF_BYTES) as u64, setup.memory)
    }

    pub(super) fn new(cells: Cells, setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            tree: cells.into_tree(),
            levels: Vec::new(),
            step: Int::ZERO,
            parity: 0,
            stride: base::RIM.ilog2() as usize + 1,
            spent: Duration::ZERO,
            unchecked: 0,
            leaves: Vec::new(),
            cycle: Cycle::new(2),
        }
    }

    /// Advances any number of generations on the plane, in one recursion.
    fn leap(&mut self, generations: Int, watch: Watch) -> Result<(), Error> {
        // The answer is the root's middle half, so the cells must start in its middle quarter and cannot
        // be given more generations than an eighth of its side.
        self.tree.shrink();
        self.tree.grow_to((self.tree.level + 2).max(generations.bits() as usize + 3))?;
        let top = self.tree.level;
        if self.levels.len() <= top {
            self.levels.resize_with(top + 1, Level::default);
        }
        let shared_digits = (&generations - &self.step).trailing_zeros();
        for level in self.levels.iter_mut().skip(shared_digits.saturating_add(3)) {
            level.results[Pace::Partial as usize].clear();
        }
        self.step = generations;
        self.levels[top].questions = vec![self.tree.store.quad(top, self.tree.root)];
        self.resolve(top, Pace::Partial, watch)?;
        (self.tree.root, self.tree.level) = (self.levels[top].answers[0], top - 1);
        self.tree.shrink();
        Ok(())
    }

    /// Leaps to the end if that is near, and else by a power of two that divides what is left. Results are
    /// only shared between equally aligned steps, and this aligns them all with the end.
    fn stride(&mut self, most: &Int, watch: Watch) -> Result<Int, Error> {
        let (start, digit) = (Instant::now(), self.stride.min(most.trailing_zeros()));
        let generations =
            if most.bits() <= self.stride as u64 { most.clone() } else { Int::power_of_two(digit) };
        self.leap(generations.clone(), watch)?;
        let took = start.elapsed();
        self.spent += took;
        if generations.bit(self.stride) && took < SHORT_STEP.max(self.spent / 8) {
            self.stride += 1;
        }
        Ok(generations)
    }

    fn advance_on_grid(
        &mut self,
        live: &Rect,
        clearance: u64,
        most: &Int,
        watch: Watch,
    ) -> Result<Int, Error> {
        let generations = if clearance == 0 {
            // A pattern that comes round again passes the same states at the edges, whatever the strides.
            self.tree.shrink();
            self.cycle.observe(&(self.tree.level, self.tree.root));
            self.step_across_edges(live, watch)?;
            Int::from(1)
        } else {
            self.stride(&Int::power_of_two(clearance.ilog2() as usize).min(most.clone()), watch)?
        };
        self.cycle.pass(generations.to_u64().unwrap_or(u64::MAX));
        Ok(generations)
    }
}

impl Run for HashLife {
    fn engine(&self) -> Engine {
        Engine::HashLife
    }

    fn advance(&mut self, most: &Int, parity: Parity, watch: Watch) -> Result<Int, Error> {
        if self.tree.root == EMPTY {
            return Ok(most.clone());
        }
        if let Some(laps) = self.cycle.whole_laps(most) {
            return Ok(laps);
        }
        if self.setup.kernel.alternates && parity != self.parity {
            self.parity = parity;
            self.levels.iter_mut().flat_map(|level| &mut level.results).for_each(QuadTable::clear);
        }
        if !self.setup.topology.is_plane()
            && let Some(live) = self.tree.bounds()
            && let Some(clearance) = self.setup.topology.clearance(&live)
        {
            // Ghost cells make garbage even when every question has been asked before.
            self.keep_within_memory(usize::MAX)?;
            return self.advance_on_grid(&live, clearance, most, watch);
        }
        self.stride(most, watch)
    }

    fn allow_memory(&mut self, bytes: u64) {
        self.setup.memory = bytes;
    }

    fn population(&self) -> Int {
        self.tree.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.tree.bounds()
    }

    fn view(&self, viewport: &Viewport) -> Option<Board> {
        Some(self.tree.view(viewport))
    }

    fn spread(&self) -> Spread {
        Spread::of_tree(&self.tree)
    }

    fn to_cells(&self) -> Cells {
        Cells::Tree(self.tree.compacted())
    }

    fn into_cells(mut self: Box<Self>) -> Cells {
        self.levels = Vec::new();
        self.to_cells()
    }
}
