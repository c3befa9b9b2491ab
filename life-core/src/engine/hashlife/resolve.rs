//! The recursion, breadth first.
//!
//! A question is a square, given as its four quarters. Its answer is the middle half, some generations on.
//! To find it, answer the nine overlapping squares of half the size; group those answers into four squares
//! and answer them too; the four results are the answer's quarters.
//!
//! ```text
//!   ┌──┬──┬──┬──┐
//!   ├──┼──┼──┼──┤      ┌──┬──┬──┐
//!   ├──┼──┼──┼──┤  →   ├──┼──┼──┤  →   ┌──┬──┐
//!   ├──┼──┼──┼──┤      ├──┼──┼──┤      ├──┼──┤
//!   └──┴──┴──┴──┘      └──┴──┴──┘      └──┴──┘
//! ```
//!
//! Nearly all the time would go in waiting for one table look-up after another. So a level takes a whole
//! batch of questions, and has many look-ups under way at once.
//!
//! The recursion may be 2,048 levels deep and has to fit a small stack. So all its state is in the [`Level`]s, its
//! helpers stay out of line, and its error is boxed.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::base::{self, RIM};
use super::{HashLife, Watch};
use crate::Error;
use crate::budget::bytes_of;
use crate::kernel::prefetch;
use crate::quadtree::{Id, LEAF_LEVEL, LEAF_SIDE, Quad, QuadTable, Slot, UNKNOWN, grid, quad_at};

/// The level of the smallest question.
pub(super) const BASE_LEVEL: usize = LEAF_LEVEL + 1;

/// How many new questions are worked on together.
const BATCH: usize = 128;

/// How many new questions pass between looks at the clock and the memory.
const CHECK_EVERY: usize = 1024;

/// In place of an answer: this bit, with the question's index among those being worked on.
pub(super) const PENDING: Id = 1 << 31;

/// How many generations ahead an answer is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// A quarter of the square's side, which is as far as can be known.
    Full,
    /// The generations of the current step, modulo that.
    Partial,
    /// No generations: the answer is the square's middle as it is.
    Still,
}

/// What one level remembers, and what it is working on. All its ids are of the level below.
#[derive(Default)]
pub(super) struct Level {
    /// The remembered answers, in a table for [`Pace::Full`] and one for [`Pace::Partial`].
    pub(super) results: [QuadTable; 2],
    pub(super) questions: Vec<Quad>,
    /// The answer to each of `questions`.
    pub(super) answers: Vec<Id>,
    /// The distinct questions that the table could not answer.
    pub(super) open: Vec<Quad>,
    /// Where in the table the answers to `open` belong, unless a collection has moved things since.
    pub(super) slots: Vec<Slot>,
    /// The answers to `open` that have been found so far.
    pub(super) solved: Vec<Id>,
}

impl Level {
    pub(super) fn bytes(&self) -> usize {
        let Self { results, questions, answers, open, slots, solved } = self;
        let lists =
            bytes_of(questions) + bytes_of(answers) + bytes_of(open) + bytes_of(slots) + bytes_of(solved);
        lists + results.iter().map(QuadTable::bytes).sum::<usize>()
    }

    fn has_open(&self) -> bool {
        self.solved.len() < self.open.len()
    }

    /// The open questions that are next to be solved.
    fn batch(&self) -> Range<usize> {
        self.solved.len()..self.open.len().min(self.solved.len() + BATCH)
    }

    #[inline(never)]
    fn look_up(&mut self, pace: Pace) {
        let Self { results, questions, answers, open, slots, solved } = self;
        open.clear();
        slots.clear();
        solved.clear();
        answers.clear();
        results[pace as usize].get_all_or(questions, answers, |index, slot| {
            open.push(questions[index]);
            slots.push(slot);
            PENDING | (open.len() - 1) as Id
        });
    }

    /// Remembers what was solved, and takes the marks off what was not. If that was all, completes the answers.
    #[inline(never)]
    fn record(&mut self, pace: Pace) {
        let table = &mut self.results[pace as usize];
        if self.slots.is_empty() {
            table.reserve(self.open.len());
            self.slots.extend(self.open.iter().map(|&question| table.slot(question)));
        }
        for (index, &slot) in self.slots.iter().enumerate() {
            *table.value(slot) = self.solved.get(index).copied().unwrap_or(UNKNOWN);
        }
        if !self.solved.is_empty() && !self.has_open() {
            for answer in &mut self.answers {
                let pending = self.solved[answer.saturating_sub(PENDING) as usize];
                *answer = select_unpredictable(*answer >= PENDING, pending, *answer);
            }
        }
    }
}

impl HashLife {
    /// Answers the questions of a level.
    pub(super) fn resolve(&mut self, level: usize, pace: Pace, watch: Watch) -> Result<(), Box<Error>> {
        if pace == Pace::Still {
            self.take_middles(level);
            return Ok(());
        }
        self.levels[level].look_up(pace);
        let mut outcome = Ok(());
        while outcome.is_ok() && self.levels[level].has_open() {
            outcome = self.solve_batch(level, pace, watch);
        }
        self.levels[level].record(pace);
        outcome
    }

    /// Answers the next few open questions of a level.
    fn solve_batch(&mut self, level: usize, pace: Pace, watch: Watch) -> Result<(), Box<Error>> {
        self.check_limits(level, watch)?;
        if level == BASE_LEVEL {
            self.solve_by_force(pace);
            return Ok(());
        }
        let [first, second] = self.paces(level, pace);
        self.ask_nine(level);
        self.resolve(level - 1, first, watch)?;
        self.ask_four(level - 1);
        self.resolve(level - 1, second, watch)?;
        self.join_fours(level);
        Ok(())
    }

    /// Now and then, keeps within the memory and asks whether to go on.
    #[inline(never)]
    fn check_limits(&mut self, level: usize, watch: Watch) -> Result<(), Box<Error>> {
        self.unchecked += self.levels[level].batch().len();
        if self.unchecked >= CHECK_EVERY {
            self.unchecked = 0;
            self.keep_within_memory(level)?;
            watch().then_some(()).ok_or(Error::Stopped)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn join_fours(&mut self, level: usize) {
        let (lower, upper) = self.levels.split_at_mut(level);
        self.tree.store.intern_all(level - 1, lower[level - 1].answers.as_chunks().0, &mut upper[0].solved);
    }

    /// The paces of the two stages. Between them they spell one binary digit of the step, and the rest.
    #[inline(never)]
    fn paces(&self, level: usize, pace: Pace) -> [Pace; 2] {
        let digit = level - 3;
        match (pace, self.step.bit(digit), self.step.trailing_zeros() < digit) {
            (Pace::Full, ..) => [Pace::Full, Pace::Full],
            (_, true, true) => [Pace::Full, Pace::Partial],
            (_, true, false) => [Pace::Still, Pace::Full],
            (_, false, _) => [Pace::Still, Pace::Partial],
        }
    }

    #[inline(never)]
    fn ask_nine(&mut self, level: usize) {
        let (lower, upper) = self.levels.split_at_mut(level);
        let (questions, quads) = (&mut lower[level - 1].questions, self.tree.store.quads(level - 1));
        questions.clear();
        let squares = &upper[0].open[upper[0].batch()];
        squares.as_flattened().iter().for_each(|&id| prefetch(&quads[id as usize]));
        for square in squares {
            let grid = grid(square.map(|id| quads[id as usize]));
            questions.extend_from_slice(&std::array::from_fn::<_, 9, _>(|at| quad_at(&grid, at % 3, at / 3)));
        }
    }

    #[inline(never)]
    fn ask_four(&mut self, level: usize) {
        let Level { questions, answers, .. } = &mut self.levels[level];
        questions.clear();
        for grid in answers.as_chunks::<3>().0.as_chunks::<3>().0 {
            questions.extend_from_slice(&std::array::from_fn::<_, 4, _>(|at| quad_at(grid, at % 2, at / 2)));
        }
    }

    #[inline(never)]
    fn solve_by_force(&mut self, pace: Pace) {
        let batch = self.levels[BASE_LEVEL].batch();
        let generations =
            if pace == Pace::Full { RIM } else { self.step.low_bits(RIM.ilog2() as usize) as usize };
        let (Level { open, solved, .. }, store) = (&mut self.levels[BASE_LEVEL], &mut self.tree.store);
        self.leaves.resize(self.leaves.len().max(batch.len()), [0; LEAF_SIDE]);
        let leaves = &mut self.leaves[..batch.len()];
        base::evolve(&self.setup.kernel, store, self.parity, generations, &open[batch], leaves);
        store.intern_leaves(leaves, solved);
    }

    #[inline(never)]
    fn take_middles(&mut self, level: usize) {
        let (Level { questions, answers, .. }, store) = (&mut self.levels[level], &mut self.tree.store);
        answers.clear();
        if level == BASE_LEVEL {
            answers.extend(
                questions.iter().map(|&square| store.intern_leaf(&store.leaf_window(square, RIM, RIM))),
            );
        } else {
            let quads = store.quads(level - 1);
            for square in questions.iter_mut() {
                *square = quad_at(&grid(square.map(|id| quads[id as usize])), 1, 1);
            }
            store.intern_all(level - 1, questions, answers);
        }
    }
}
