//! Regular patterns and deep time: Gosper's HashLife.
//!
//! Nothing travels faster than a cell a generation, so a square alone decides what its middle half will be
//! a quarter of its side later. The quadtree gives equal squares equal ids, so that future is
//! [worked out](resolve) once for each distinct square and remembered. A pattern that repeats itself in
//! space or in time then takes steps that double in length at hardly any more cost.
//!
//! Any number of [threads](crew) work on one step. [StreamLife](streams) is the same engine with two layers.

mod base;
mod crew;
mod crew_size;
mod edges;
mod frame;
mod garbage;
mod resolve;
mod scratch;
mod streams;
mod tables;
#[cfg(test)]
mod tests;

use super::cycle::CycleFinder;
use super::{Algorithm, Runner, Setup, Storage, Watch};
use crate::cells::{Cells, Readable};
use crate::kernel::Parity;
use crate::quadtree::{Answers, EMPTY, Id, Leaf, QuadTable, Quadtree};
use crate::{Budget, Error, Int, Rect};
use crew_size::CrewSize;
use garbage::{Collections, Keep};
use resolve::Worker;
use tables::{Memos, Pace, Task, layers_key};

/// Steps lengthen while one takes less than these seconds, or than an eighth of the time so far. Longer ones would
/// leave the progress bar standing, and an interruption would lose them.
const SHORT_STEP: f64 = 0.25;

/// The first step's generations times the distinct squares. Even for chaos, that is under a second.
const FIRST_STEP_WORK: usize = 1 << 25;

/// Each step also goes once through the levels above it, so short ones are wasteful. But a small pattern may grow.
const LONGEST_FIRST_STEP: usize = 256;

pub(super) struct HashLife {
    algorithm: Algorithm,
    setup: Setup,
    tree: Quadtree,
    /// The tree's cells in two layers, where StreamLife applies.
    layers: Option<Layers>,
    memos: Memos,
    /// The leader, and any helpers that it has had.
    workers: Vec<Worker>,
    crew_size: CrewSize,
    collections: Collections,
    /// The generations of the current or last step, which the partial results belong to.
    step: Int,
    /// The parity of the generation that all remembered results start from.
    parity: Parity,
    /// The longest step for now, as a power of two.
    stride: usize,
    seconds_spent: f64,
    /// Watches the root's level and id for a repeat, on a bounded grid.
    cycle: CycleFinder<(usize, Id)>,
}

/// Two squares of one level around the origin.
#[derive(Clone, Copy)]
struct Layers {
    level: usize,
    roots: [Id; 2],
}

impl HashLife {
    /// Starts either HashLife or StreamLife.
    pub(super) fn start(algorithm: Algorithm, from: &mut Storage, setup: &Setup) -> Result<Self, Error> {
        if !matches!(from, Storage::Resting(Cells::Tree(_))) {
            // Each distinct patch takes a leaf at least.
            setup.budget.check_huge((from.cells().spread().distinct * size_of::<Leaf>() as f64) as u128)?;
        }
        // Cells that come from brute force may be on trial, which a long step would overrun.
        let longest = if from.algorithm().is_some_and(|other| !other.remembers()) {
            4 * base::RIM
        } else {
            LONGEST_FIRST_STEP
        };
        let cells = from.rest();
        let tree = std::mem::take(cells.make_tree(setup.budget.holding(cells.bytes()))?.0);
        let stride = (FIRST_STEP_WORK / tree.store.places()).clamp(base::RIM, longest).ilog2() as usize;
        let has_layers = algorithm == Algorithm::StreamLife && suits_streams(setup);
        Ok(Self {
            algorithm,
            setup: setup.clone(),
            layers: has_layers.then_some(Layers { level: tree.level, roots: [tree.root, EMPTY] }),
            tree,
            memos: Memos::new(has_layers),
            workers: vec![Worker::default()],
            crew_size: CrewSize::default(),
            collections: Collections::default(),
            step: Int::ZERO,
            parity: Parity::Even,
            stride,
            seconds_spent: 0.0,
            cycle: CycleFinder::new(2),
        })
    }

    /// Advances any number of generations on the plane, in one recursion.
    fn leap(&mut self, generations: Int, watch: Watch) -> Result<(), Error> {
        // The answer is the root's middle half, so the cells must start in its middle quarter and cannot
        // be given more generations than an eighth of its side.
        self.tree.shrink();
        self.tree.grow_to((self.tree.level + 2).max(generations.bits() as usize + 3))?;
        if generations != self.step {
            self.forget_partial_answers();
            self.step = generations;
        }
        let (top, store) = (self.tree.level, &mut self.tree.store);
        let (task, key) = match self.layers {
            Some(Layers { level, roots }) => {
                (Task::Layers(Pace::Partial), layers_key(roots.map(|root| store.reframe(root, level, top))))
            }
            None => (Task::Future(Pace::Partial), bytemuck::cast(store.quad(self.tree.root))),
        };
        let question = self.memos.table_mut(store, task).intern(key);
        let outcome = self.resolve(task, top, question, watch).and_then(|()| self.take_answer(top - 1));
        self.workers.iter_mut().for_each(Worker::abandon);
        self.tree.shrink();
        outcome
    }

    /// Makes the answer in the leader's scratch space the root.
    fn take_answer(&mut self, level: usize) -> Result<(), Error> {
        self.tree.root = self.edit(|this| match this.workers[0].scratch.answers[0] {
            [only, EMPTY] | [EMPTY, only] => Ok(only),
            layers => this.tree.store.xor(level, layers, this.budget_of_store()),
        })?;
        self.tree.level = level;
        self.layers = self.layers.map(|_| Layers { level, roots: self.workers[0].scratch.answers[0] });
        Ok(())
    }

    fn forget_partial_answers(&mut self) {
        for &task in self.memos.tasks() {
            if let Task::Future(Pace::Partial) | Task::Layers(Pace::Partial) = task {
                *self.memos.table_mut(&mut self.tree.store, task) = QuadTable::default();
                self.workers.iter_mut().for_each(|worker| worker.scratch.spare.of(task).clear());
            }
        }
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

/// Whether there can be two layers. The proof that they stay apart needs the plane, and one rule for all generations.
fn suits_streams(setup: &Setup) -> bool {
    !setup.kernel.alternates && setup.topology.is_plane()
}

impl Runner for HashLife {
    fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    fn advance(&mut self, most: &Int, parity: Parity, watch: Watch) -> Result<Int, Error> {
        if self.tree.root == EMPTY {
            return Ok(most.clone());
        }
        self.collections.begin_step();
        if let Some(laps) = self.cycle.whole_laps(most) {
            return Ok(laps);
        }
        if self.setup.kernel.alternates && parity != self.parity {
            self.parity = parity;
            self.collect(Keep::NEEDED, Answers::Forget);
        }
        if !self.setup.topology.is_plane()
            && let Some(live) = self.tree.bounds()
            && let Some(clearance) = self.setup.topology.clearance(&live)
        {
            // Ghost cells make garbage even when every question has been asked before.
            self.make_room(0)?;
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

    fn share_of_streams(&self) -> f64 {
        if suits_streams(&self.setup) { self.survey() } else { 0.0 }
    }

    fn bytes(&self) -> usize {
        self.used_bytes()
    }

    fn into_cells(mut self: Box<Self>) -> Cells {
        drop((self.memos, self.workers));
        self.tree.sweep();
        Cells::Tree(self.tree)
    }
}
