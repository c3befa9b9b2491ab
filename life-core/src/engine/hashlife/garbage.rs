//! Staying under the memory cap, even in the middle of a step.
//!
//! All that a step is working on lies in its [`Level`]s, so those and the root say
//! which squares are still needed. Remembered results are kept if their question is made of such squares,
//! unless that leaves too little room.

use super::HashLife;
use super::resolve::{BASE_LEVEL, Level, PENDING};
use crate::Error;
use crate::quadtree::{Id, LEAF_LEVEL, Marks, QuadTable};

/// More would overflow the ids.
const MOST_MEMORY: u64 = 64 << 30;

impl HashLife {
    pub(super) fn used_bytes(&self) -> usize {
        self.tree.store.used_bytes() + self.levels.iter().map(Level::bytes).sum::<usize>()
    }

    /// The memory in use, and what the largest table would take on top while it doubles.
    pub(super) fn footprint(&self) -> usize {
        let results = self.levels.iter().flat_map(|level| &level.results).map(QuadTable::bytes);
        self.used_bytes() + 2 * results.fold(self.tree.store.largest_table_bytes(), usize::max)
    }

    /// Collects garbage if need be. The levels from `working` up to the root's are in the middle of a step.
    pub(super) fn keep_within_memory(&mut self, working: usize) -> Result<(), Error> {
        let budget = self.setup.budget.at_most(MOST_MEMORY);
        if budget.check(self.footprint()).is_err() {
            self.collect(working, true);
            if budget.check(self.footprint() / 5 * 8).is_err() {
                self.collect(working, false);
                // With less room than this, a step would do little but collect.
                budget.check(self.footprint() / 7 * 8)?;
            }
        }
        Ok(())
    }

    fn collect(&mut self, working: usize, keep_results: bool) {
        let mut marks = Marks::new(&self.tree.store, self.levels.len());
        self.for_each_root(working, |level, id| marks.keep(level, *id));
        for level in (LEAF_LEVEL..marks.levels()).rev() {
            let results = self
                .levels
                .get(level + 1)
                .filter(|_| keep_results)
                .into_iter()
                .flat_map(|above| &above.results);
            for (question, answer) in results.flat_map(QuadTable::entries) {
                if answer < PENDING && question.iter().all(|&id| marks.is_kept(level, id)) {
                    marks.keep(level, answer);
                }
            }
            marks.keep_quarters(&self.tree.store, level);
        }
        let numbers = self.tree.store.retain(marks);
        self.for_each_root(working, |level, id| *id = numbers.get(level, *id).expect("roots are kept"));
        for level in BASE_LEVEL..self.levels.len() {
            self.levels[level].slots.clear();
            for table in &mut self.levels[level].results {
                table.rewrite(|question, answer| {
                    let renumbered = |id: Id| numbers.get(level - 1, id);
                    let [a, b, c, d] = question.map(renumbered);
                    Some((
                        [a?, b?, c?, d?],
                        renumbered(Some(answer).filter(|&id| keep_results && id < PENDING)?)?,
                    ))
                });
            }
        }
    }

    /// Visits each id that is still needed, with its level.
    fn for_each_root(&mut self, working: usize, mut visit: impl FnMut(usize, &mut Id)) {
        visit(self.tree.level, &mut self.tree.root);
        if let Some((level, root)) = self.cycle.saved_mut() {
            visit(*level, root);
        }
        for (level, work) in self.levels.iter_mut().enumerate().take(self.tree.level + 1).skip(working) {
            let ids = work.open.iter_mut().flatten().chain(&mut work.solved).chain(&mut work.answers);
            ids.filter(|id| **id < PENDING).for_each(|id| visit(level - 1, id));
        }
    }
}
