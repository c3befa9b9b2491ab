//! Taking a step on any number of threads.
//!
//! The calling thread leads. It starts alone, and has helpers only while they are likely to pay. When a table is
//! full, all put their work down, the tables grow or are swept, and all take it up again.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::frame::{MOST_IN_BATCH, Seat};
use super::resolve::{Job, Tally, Worker};
use super::tables::Task;
use super::{HashLife, Watch};
use crate::Error;
use crate::quadtree::Id;
use crate::threads;

/// How many questions the leader takes up between asking whether to go on.
const WATCH_EVERY: usize = 2048;

/// Helpers are called when batches average this many questions, and sent away below that many. Narrower work is
/// one chain of events, and sharing that only moves it from one core's cache to another's.
const WIDE: usize = 40;
const NARROW: usize = 16;

/// With this many squares, most look-ups miss the cache anyway, and helpers gain a little on narrow work too.
const UNCACHED_SQUARES: usize = 1 << 20;

/// There is at most one thread for this much memory, since each has scratch space and spare ids.
const BYTES_A_THREAD: u64 = 4 << 20;

/// For the same reason, a batch has at most one question for this much memory.
const BYTES_A_QUESTION: u64 = BYTES_A_THREAD / MOST_IN_BATCH as u64;

/// Tells all threads to put their work down.
#[derive(Default)]
struct Halt {
    is_called: AtomicBool,
    /// The most room that a thread has missed in a table.
    room: AtomicUsize,
}

/// Calls a halt however the leader leaves the work, even by a panic of the caller's.
struct Leaving<'a>(&'a Halt);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.is_called.store(true, Relaxed);
    }
}

impl Worker {
    /// Works until it is done or a halt is called. Now and then, it tells `go_on` the mean width of its latest batches.
    fn run(&mut self, job: &Job, seat: Seat, halt: &Halt, go_on: &mut dyn FnMut(usize) -> bool) {
        while !self.is_done() && !halt.is_called.load(Relaxed) {
            if let Err(room) = self.advance(job, seat) {
                halt.room.fetch_max(room, Relaxed);
                halt.is_called.store(true, Relaxed);
            }
            if self.tally.questions >= WATCH_EVERY {
                let Tally { questions, batches } = std::mem::take(&mut self.tally);
                if !go_on(questions / batches) {
                    return;
                }
            }
        }
    }
}

impl HashLife {
    /// Works out the answer to one entry of a task's table, and leaves it on the leader's desk.
    pub(super) fn resolve(
        &mut self,
        task: Task,
        level: usize,
        question: Id,
        watch: Watch,
    ) -> Result<(), Error> {
        let most =
            self.setup.threads.share_cores((self.setup.budget.left() / BYTES_A_THREAD).min(1 << 16) as usize);
        let (mut seats, mut width, mut is_stopped) = (1, 0, false);
        self.workers[0].begin(task, level, question);
        while !self.workers[0].is_done() {
            let (seated, is_large) = (seats, self.tree.store.branches.len() >= UNCACHED_SQUARES);
            let room = self.work(seated, &mut |latest| {
                width = (3 * width + latest) / 4;
                let is_wide = width >= if seated == 1 { WIDE } else { NARROW };
                (seats, is_stopped) = (if is_wide || is_large { most } else { 1 }, !watch());
                !is_stopped && seats == seated
            });
            if is_stopped {
                return Err(Error::Stopped);
            }
            if room > 0 && !self.workers[0].is_done() {
                self.make_room(room * seated)?;
            }
        }
        Ok(())
    }

    /// Runs that many workers until the leader leaves off or a table is full. Returns the room that any of them missed in a table.
    fn work(&mut self, seats: usize, go_on: &mut dyn FnMut(usize) -> bool) -> usize {
        self.workers.resize_with(self.workers.len().max(seats), Worker::default);
        let (leader, helpers) = self.workers[..seats].split_first_mut().expect("there is a leader");
        helpers.iter_mut().filter(|helper| helper.is_done()).for_each(|helper| helper.follow(leader));
        let tables = self.memos.share(&mut self.tree.store, seats);
        let job = Job { tables, kernel: &self.setup.kernel, parity: self.parity, step: &self.step };
        let widest = (self.setup.budget.left() / BYTES_A_QUESTION).clamp(1, MOST_IN_BATCH as u64) as usize;
        let (halt, seat) = (Halt::default(), |number| Seat { number, of: seats, widest });
        threads::beside(
            helpers.iter_mut().zip(1..).collect(),
            |(helper, number)| helper.run(&job, seat(number), &halt, &mut |_| true),
            || {
                let _leaving = Leaving(&halt);
                leader.run(&job, seat(0), &halt, go_on);
            },
        );
        halt.room.into_inner()
    }
}
