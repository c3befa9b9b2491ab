//! Taking a step on any number of threads.
//!
//! The calling thread leads. It starts alone, and has helpers only [while they pay](super::staffing). When a table is
//! full, all put their work down, the tables grow or are swept, and all take it up again.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::frame::{MOST_IN_BATCH, Seat};
use super::resolve::{Job, Worker};
use super::staffing::Staffing;
use super::tables::Task;
use super::{HashLife, Setup, Watch};
use crate::Error;
use crate::quadtree::Id;
use crate::threads;

/// How many questions the leader takes up between asking whether to go on.
const WATCH_EVERY: usize = 2048;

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
    /// Works until it is done or a halt is called, and now and then asks whether to go on.
    fn run(&mut self, job: &Job, seat: Seat, halt: &Halt, go_on: &mut dyn FnMut() -> bool) {
        while !self.is_done() && !halt.is_called.load(Relaxed) {
            if let Err(room) = self.advance(job, seat) {
                halt.room.fetch_max(room, Relaxed);
                halt.is_called.store(true, Relaxed);
            }
            if self.taken_up >= WATCH_EVERY {
                self.taken_up = 0;
                if !go_on() {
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
        self.workers[0].begin(task, level, question);
        // A short step is over before it would have woken anyone.
        let mut seats = 1;
        while !self.workers[0].is_done() {
            let (room, wanted) = self.work(seats, watch)?;
            if room > 0
                && !self.workers[0].is_done()
                && let Err(error) = self.make_room(room * seats)
            {
                // What helpers hold must not make a step fail that one thread could take.
                if self.workers.len() == 1 {
                    return Err(error);
                }
                self.workers.truncate(1);
                self.staffing = Staffing::default();
            }
            seats = wanted.min(self.staffing.seats());
        }
        Ok(())
    }

    /// Runs that many workers until the leader is done, a table is full, or another number of them should work.
    /// Returns the room that any of them missed in a table, and that number.
    fn work(&mut self, seats: usize, watch: Watch) -> Result<(usize, usize), Error> {
        let Setup { kernel, threads, budget, clock, .. } = &self.setup;
        self.workers.resize_with(self.workers.len().max(seats), Worker::default);
        let (leader, helpers) = self.workers[..seats].split_first_mut().expect("there is a leader");
        helpers.iter_mut().filter(|helper| helper.is_done()).for_each(|helper| helper.follow(leader));
        let tables = self.memos.share(&mut self.tree.store, seats);
        let job = Job { tables, kernel, parity: self.parity, step: &self.step };
        let widest = (budget.left() / BYTES_A_QUESTION).clamp(1, MOST_IN_BATCH as u64) as usize;
        let (halt, seat) = (Halt::default(), |number| Seat { number, of: seats, widest });

        let (mut since, mut wanted, mut is_stopped) = (None, seats, false);
        let mut go_on = || {
            let most = threads.share_cores((budget.left() / BYTES_A_THREAD).min(1 << 16) as usize);
            if let Some((len, time)) = since.filter(|_| seats == self.staffing.seats()) {
                self.staffing.record(job.tables.len() - len, clock.now() - time, most);
            }
            (wanted, is_stopped) = (self.staffing.seats().min(most), !watch());
            since = (most > 1).then(|| (job.tables.len(), clock.now()));
            !is_stopped && wanted == seats
        };
        threads::beside(
            helpers.iter_mut().zip(1..).collect(),
            |(helper, number)| helper.run(&job, seat(number), &halt, &mut || true),
            || {
                let _leaving = Leaving(&halt);
                leader.run(&job, seat(0), &halt, &mut go_on);
            },
        );
        if is_stopped { Err(Error::Stopped) } else { Ok((halt.room.into_inner(), wanted)) }
    }
}
