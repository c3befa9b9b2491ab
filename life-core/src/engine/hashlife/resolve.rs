//! The recursion, breadth first.
//!
//! A question is a square. Its answer is the middle half, some generations on. To find it, answer the nine overlapping
//! squares of half the size; group those answers into four squares and answer them too; the four results are the
//! answer's quarters.
//!
//! ```text
//!   ┌──┬──┬──┬──┐
//!   ├──┼──┼──┼──┤      ┌──┬──┬──┐
//!   ├──┼──┼──┼──┤  →   ├──┼──┼──┤  →   ┌──┬──┐
//!   ├──┼──┼──┼──┤      ├──┼──┼──┤      ├──┼──┤
//!   └──┴──┴──┴──┘      └──┴──┴──┘      └──┴──┘
//! ```
//!
//! Nearly all the time would go in waiting for one table look-up after another. So each call takes a whole batch of
//! questions, and has many look-ups under way at once.
//!
//! The calls are [`Frame`]s in a list, and not on the machine's stack. So the recursion can be 2,048 levels deep, and
//! can be put down between any two stages while the tables grow or are swept.

use super::frame::{Frame, Seat, Stage};
use super::scratch::Scratch;
use super::tables::{Full, Pace, Tables, Task};
use crate::Int;
use crate::budget::bytes_of;
use crate::kernel::{Kernel, Parity};
use crate::quadtree::{Answer, Id, Open, PATCH_LEVEL};

/// What all threads go by during one step.
pub(super) struct Job<'a> {
    pub(super) tables: Tables<'a>,
    pub(super) kernel: &'a Kernel,
    pub(super) parity: Parity,
    /// The generations of the step.
    pub(super) step: &'a Int,
}

impl Job<'_> {
    /// The tasks of the two halves of the work on a frame, of which the first may stand still. For a partial answer they
    /// spell one binary digit of the step, and the rest.
    #[inline]
    fn subtasks(&self, &Frame { task, level, .. }: &Frame) -> (Option<Task>, Task) {
        let full = match task {
            Task::Future(Pace::Partial) => Task::Future(Pace::Full),
            Task::Layers(Pace::Partial) => Task::Layers(Pace::Full),
            _ => return (Some(task), task),
        };
        let digit = level - 3;
        match (self.step.bit(digit), self.step.trailing_zeros() < digit) {
            (true, true) => (Some(full), task),
            (true, false) => (None, full),
            (false, _) => (None, task),
        }
    }
}

/// One thread's place in the recursion.
#[derive(Default)]
pub(super) struct Worker {
    /// The calls under way, and after them some that only keep their memory.
    frames: Vec<Frame>,
    depth: usize,
    pub(super) scratch: Scratch,
    /// The questions that it has taken up since it last reported.
    pub(super) taken_up: usize,
}

impl Worker {
    /// Starts on one entry of a task's table.
    pub(super) fn begin(&mut self, task: Task, level: usize, question: Id) {
        self.frames.resize_with(self.frames.len().max(2), Frame::default);
        self.frames[0].reset(task, level);
        self.frames[0].answers.push(Answer::default());
        self.frames[0].open.push(Open { id: question, at: 0 });
        self.depth = 1;
    }

    /// Starts on the question that another worker has begun.
    pub(super) fn follow(&mut self, leader: &Self) {
        if let Some(root) = leader.frames[..leader.depth].first() {
            root.open.iter().for_each(|open| self.begin(root.task, root.level, open.id));
        }
    }

    /// Drops whatever it is working on.
    pub(super) fn abandon(&mut self) {
        self.depth = 0;
        self.scratch.answers.clear();
    }

    pub(super) fn is_done(&self) -> bool {
        self.depth == 0
    }

    /// The calls under way, and the answers of the one that has just returned.
    pub(super) fn state_mut(&mut self) -> (&mut [Frame], &mut [Answer]) {
        (&mut self.frames[..self.depth], &mut self.scratch.answers)
    }

    /// Does one stage of the innermost call, or nothing if a table is too full for it.
    #[inline]
    pub(super) fn advance(&mut self, job: &Job, seat: Seat) -> Result<(), Full> {
        if self.frames.len() == self.depth {
            self.frames.push(Frame::default());
        }
        let (scratch, [frame, call, ..]) = (&mut self.scratch, &mut self.frames[self.depth - 1..]) else {
            unreachable!("there is a frame to spare")
        };
        let (task, layers, below) = (frame.task, frame.task.layers(), frame.level - 1);
        scratch.spare.top_up(&job.tables, 9 * layers * (frame.batch.len() + frame.tangled.len()))?;
        let mut calls = None;
        frame.stage = match frame.stage {
            Stage::Choose => {
                frame.choose_batch(job.tables.of(task), seat);
                if frame.batch.is_empty() {
                    std::mem::swap(&mut scratch.answers, &mut frame.answers);
                    self.depth -= 1;
                    return Ok(());
                }
                self.taken_up += frame.batch.len();
                if layers == 2 { Stage::Gauge } else { Stage::Nine }
            }
            Stage::Gauge => {
                scratch.list_layers(&job.tables, frame);
                calls = Some((Task::Motion, frame.level));
                Stage::Separate
            }
            Stage::Separate => {
                calls = Some((scratch.list_separable(&job.tables, frame), frame.level));
                Stage::Overlay
            }
            Stage::Overlay => {
                scratch.overlay(&job.tables, frame);
                if frame.batch.is_empty() { Stage::Choose } else { Stage::Nine }
            }
            Stage::Nine if frame.level == PATCH_LEVEL => {
                scratch.solve_directly(job, frame);
                Stage::Choose
            }
            Stage::Nine => {
                scratch.list_nine(&job.tables, frame);
                match job.subtasks(frame).0 {
                    Some(first) => calls = Some((first, below)),
                    None => scratch.take_middles(&job.tables, below, layers),
                }
                if task == Task::Motion { Stage::Join } else { Stage::Four }
            }
            Stage::Four => {
                scratch.list_four(layers);
                calls = Some((job.subtasks(frame).1, below));
                Stage::Join
            }
            Stage::Join => {
                scratch.join(&job.tables, frame);
                Stage::Choose
            }
        };
        if let Some((task, level)) = calls {
            call.reset(task, level);
            scratch.ask(&job.tables, call);
            if call.open.is_empty() {
                std::mem::swap(&mut scratch.answers, &mut call.answers);
            } else {
                self.depth += 1;
            }
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.frames) + self.frames.iter().map(Frame::bytes).sum::<usize>() + self.scratch.bytes()
    }
}
