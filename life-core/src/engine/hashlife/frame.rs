//! One call of the recursion: a list of questions, and how threads share it out.
//!
//! There are no queues. Every thread runs the same recursion from the root, so they come to the same lists. Each starts
//! at a place of its own, and claims a batch at a time. What others have claimed it leaves until last, and if that is
//! still not answered, it works on it too: the questions below are shared out in turn, so it helps instead of waiting.

use super::tables::Task;
use crate::budget::bytes_of;
use crate::quadtree::{Answer, Id, Open, PATCH_LEVEL, Shared, is_known};

/// The most questions that are worked on together.
pub(super) const MOST_IN_BATCH: usize = 128;

/// A list is not cut finer than this, since a narrow batch has few look-ups under way at once. Near the leaves,
/// where a question is little work, it is cut even less.
const FEWEST_IN_BATCH: usize = 4;

/// What is next to be done for a frame's batch.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    /// There is none: choose one.
    #[default]
    Choose,
    /// Ask how each layer moves.
    Gauge,
    /// Ask for the futures of the layers that cannot meet.
    Separate,
    /// Put those futures side by side.
    Overlay,
    /// Ask about the nine smaller squares.
    Nine,
    /// Ask about the four squares that their answers make.
    Four,
    /// Put the answers together.
    Join,
}

/// A thread's place among those that are working.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub(super) number: usize,
    pub(super) threads: usize,
    /// The most questions in a batch, for the memory at hand.
    pub(super) widest: usize,
}

pub(super) struct Frame {
    pub(super) task: Task,
    /// The level of the squares that the questions are about.
    pub(super) level: usize,
    pub(super) stage: Stage,
    /// The answer to each question, except those in `open`.
    pub(super) answers: Vec<Answer>,
    pub(super) open: Vec<Open>,
    /// How many of `open` this thread has tried to claim.
    tried: usize,
    /// The entries that are being worked on.
    pub(super) batch: Vec<Id>,
    /// The entries of a batch whose layers may meet, while the others are dealt with.
    pub(super) tangled: Vec<Id>,
}

impl Default for Frame {
    fn default() -> Self {
        let (answers, open, batch, tangled) = Default::default();
        Self { task: Task::STORED, level: 0, stage: Stage::Choose, answers, open, tried: 0, batch, tangled }
    }
}

impl Frame {
    /// Empties it for a new call.
    #[inline]
    pub(super) fn reset(&mut self, task: Task, level: usize) {
        (self.task, self.level, self.stage, self.tried) = (task, level, Stage::Choose, 0);
        self.answers.clear();
        self.open.clear();
        self.batch.clear();
        self.tangled.clear();
    }

    /// Fills `batch` with questions to work on. If it stays empty, `answers` is complete.
    #[inline]
    pub(super) fn choose_batch(&mut self, table: Shared<2, 3>, seat: Seat) {
        self.batch.clear();
        if self.tried == 0 && seat.number > 0 {
            // Threads start in pairs, from the two ends of a part of the list.
            let (len, pairs) = (self.open.len(), seat.threads.div_ceil(2));
            self.open.rotate_left(len * seat.number.div_ceil(2) / pairs % len.max(1));
            if seat.number % 2 == 1 {
                self.open.reverse();
            }
        }
        if self.tried < self.open.len() {
            let fewest = (MOST_IN_BATCH >> (self.level - PATCH_LEVEL).min(5)).max(FEWEST_IN_BATCH);
            self.claim(table, self.open.len().div_ceil(seat.threads).max(fewest).min(seat.widest));
        }
        if self.batch.is_empty() {
            self.collect_answers(table, seat.widest);
        }
    }

    #[inline]
    fn claim(&mut self, table: Shared<2, 3>, most: usize) {
        while self.batch.len() < most && self.tried < self.open.len() {
            let (mut count, untried) = (self.batch.len(), &self.open[self.tried..]);
            let next = &untried[..untried.len().min(most - count)];
            self.batch.extend(next.iter().map(|open| open.id));
            let batch = &mut self.batch[..];
            for open in next {
                batch[count] = open.id;
                count += usize::from(table.claim(open.id));
            }
            self.batch.truncate(count);
            self.tried += next.len();
        }
    }

    /// Closes the questions that have been answered, and makes a batch of the others.
    #[inline]
    fn collect_answers(&mut self, table: Shared<2, 3>, most: usize) {
        let (answers, mut are_known) = (&mut self.answers[..], true);
        for &Open { id, at } in &self.open {
            answers[at as usize] = table.answer(id);
            are_known &= is_known(answers[at as usize]);
        }
        if !are_known {
            self.open.retain(|open| !is_known(answers[open.at as usize]));
            self.tried = self.open.len();
            self.batch.extend(self.open.iter().take(most).map(|open| open.id));
            self.batch.sort_unstable();
            self.batch.dedup();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.answers) + bytes_of(&self.open) + bytes_of(&self.batch) + bytes_of(&self.tangled)
    }
}
