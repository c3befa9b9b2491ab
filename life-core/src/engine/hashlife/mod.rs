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

use super::cycle::CycleFinder;
use super::{Algorithm, Runner, Setup, Storage, Watch};
use crate::cells::{Cells, Readable};
use crate::kernel::Parity;
use crate::quadtree::{EMPTY, Id, Leaf, QuadTable, Quadtree};
use crate::{Budget, Error, Int, Rect};
use resolve::{Level, Pace};

/// Steps lengthen while one takes less than these seconds, or than an eighth of the time so far. Longer ones would
/// leave the progress bar standing, and an interruption would lose them.
const SHORT_STEP: f64 = 0.25;

pub(super) struct HashLife {
    setup: Setup,
    tree: Quadtree,
    /// The work of each level. Those below the smallest question are unused.
    levels: Vec<Level>,
    /// The generations of the current or last step, which the partial results belong to.
    step: Int,
    /// The parity of the generation that all remembered results start from.
    parity: Parity,
    /// The longest step for now, as a power of two.
    stride: usize,
    seconds_spent: f64,
    /// New questions since the last look at the clock and the memory.
    unchecked: usize,
    /// Room for a batch of the smallest answers.
    leaves: Vec<Leaf>,
    /// Watches the root's level and id for a repeat, on a bounded grid.
    cycle: CycleFinder<(usize, Id)>,
}

impl HashLife {
    pub(super) fn start(from: &mut Storage, setup: &Setup) -> Result<Self, Error> {
        setup.budget.check_huge((from.cells().spread().distinct * size_of::<Leaf>() as f64) as u128)?;
        let cells = from.rest();
        let tree = std::mem::take(cells.make_tree(setup.budget.holding(cells.bytes()))?.0);
        Ok(Self {
            setup: setup.clone(),
            tree,
            levels: Vec::new(),
            step: Int::ZERO,
            parity: Parity::Even,
            stride: base::RIM.ilog2() as usize + 1,
            seconds_spent: 0.0,
            unchecked: 0,
            leaves: Vec::new(),
            cycle: CycleFinder::new(2),
        })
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
        self.resolve(top, Pace::Partial, watch).map_err(|error| *error)?;
        (self.tree.root, self.tree.level) = (self.levels[top].answers[0], top - 1);
        self.tree.shrink();
        Ok(())
    }

    /// Leaps to the end if that is near, and else by a power of two that divides what is left. Results are
    /// only shared between equally aligned steps, and this aligns them all with the end.
    fn stride(&mut self, most: &Int, watch: Watch) -> Result<Int, Error> {
        let (start, digit) = (self.setup.clock.now(), self.stride.min(most.trailing_zeros()));
        let generations =
            if most.bits() <= self.stride as u64 { most.clone() } else { Int::power_of_two(digit) };
        self.leap(generations.clone(), watch)?;
        let took = self.setup.clock.now() - start;
        self.seconds_spent += took;
        if generations.bit(self.stride) && took < SHORT_STEP.max(self.seconds_spent / 8.0) {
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
        // Once the strides are as long as the clearance allows, each depends only on the state. So a pattern that
        // comes round again also passes the same states here.
        self.tree.shrink();
        self.cycle.observe(&(self.tree.level, self.tree.root));
        let generations = if clearance == 0 {
            self.step_across_edges(live, watch)?;
            Int::from(1)
        } else {
            self.stride(&Int::power_of_two(clearance.ilog2() as usize).min(most.clone()), watch)?
        };
        self.cycle.pass(generations.to_u64().unwrap_or(u64::MAX));
        Ok(generations)
    }
}

impl Runner for HashLife {
    fn algorithm(&self) -> Algorithm {
        Algorithm::HashLife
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

    fn set_budget(&mut self, budget: Budget) {
        self.setup.budget = budget;
    }

    fn cells(&self) -> &(dyn Readable + 'static) {
        &self.tree
    }

    fn bytes(&self) -> usize {
        self.used_bytes()
    }

    fn into_cells(mut self: Box<Self>) -> Cells {
        self.levels = Vec::new();
        self.tree.sweep();
        Cells::Tree(self.tree)
    }
}
