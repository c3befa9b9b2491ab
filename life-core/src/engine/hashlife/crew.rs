//! Taking a step on any number of threads.
//!
//! The calling thread leads. It starts alone, and has helpers only [while they pay](super::crew_size). When a table is
//! full, all put their work down, the tables grow or are swept, and all take it up again.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::crew_size::CrewSize;
use super::frame::{MOST_IN_BATCH, Seat};
use super::resolve::{Job, Worker};
use super::tables::{Full, Task};
use super::{HashLife, Setup, Watch};
use crate::Error;
use crate::quadtree::Id;
use crate::threads;

/// How many questions the leader takes up between asking whether to go on.
const WATCH_EVERY: usize = 2048;

/// There is at most one thread for this much memory, since each has scratch space and spare ids.
const BYTES_A_THREAD: u64 = 4 << 20;

/// The most that a level's frame takes for each question of the batch above it, and how many levels' worth a thread's
/// scratch space is. Frames grow between two looks at the memory, so batches are kept narrow enough for all of them to
/// fit the eighth of the budget that is always spare.
const BYTES_A_QUESTION: u64 = 600;
const LEVELS_OF_SCRATCH: usize = 16;

/// Tells all threads to put their work down.
#[derive(Default)]
struct Halt {
    is_called: AtomicBool,
    /// The most entries for which a thread has found no room.
    room: AtomicUsize,
}

/// How things stand when the threads have put their work down.
struct Pause {
    full: Option<Full>,
    /// How many threads should take it up again.
    threads: usize,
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
            if let Err(Full { entries }) = self.advance(job, seat) {
                halt.room.fetch_max(entries, Relaxed);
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
    /// Works out the answer to one entry of a task's table, and leaves it in the leader's scratch space.
    pub(super) fn resolve(
        &mut self,
        task: Task,
        level: usize,
        question: Id,
        watch: Watch,
    ) -> Result<(), Error> {
        self.workers[0].begin(task, level, question);
        // A short step is over before it would have woken anyone.
        let mut threads = 1;
        while !self.workers[0].is_done() {
            let pause = self.work(threads, watch)?;
            let full = pause.full.filter(|_| !self.workers[0].is_done());
            threads = match full.map_or(Ok(()), |full| self.make_room(full.entries * threads)) {
                Ok(()) => pause.threads,
                // What helpers hold must not make a step fail that one thread could take.
                Err(_) if self.workers.len() > 1 => {
                    self.workers.truncate(1);
                    self.crew_size = CrewSize::default();
                    1
                }
                Err(error) => return Err(error),
            };
        }
        Ok(())
    }

    /// Runs that many workers until the leader is done, a table is full, or another number of them should work.
    fn work(&mut self, threads: usize, watch: Watch) -> Result<Pause, Error> {
        let Setup { kernel, budget, clock, .. } = &self.setup;
        self.workers.resize_with(self.workers.len().max(threads), Worker::default);
        let (leader, helpers) = self.workers[..threads].split_first_mut().expect("there is a leader");
        helpers.iter_mut().filter(|helper| helper.is_done()).for_each(|helper| helper.follow(leader));
        let tables = self.memos.share(&mut self.tree.store, threads);
        let job = Job { tables, kernel, parity: self.parity, step: &self.step };
        let all_frames = BYTES_A_QUESTION * (threads * (self.tree.level + LEVELS_OF_SCRATCH)) as u64;
        let widest = (budget.left() / 8 / all_frames).clamp(1, MOST_IN_BATCH as u64) as usize;
        let (halt, seat) = (Halt::default(), |number| Seat { number, threads, widest });

        let (mut since, mut wanted, mut is_stopped) = (None, threads, false);
        let mut go_on = || {
            let most = self.setup.threads.share_cores((budget.left() / BYTES_A_THREAD).min(1 << 16) as usize);
            self.crew_size.limit(most);
            if let Some((len, time)) = since {
                self.crew_size.record(job.tables.len() - len, clock.now() - time, most);
            }
            (wanted, is_stopped) = (self.crew_size.threads(), !watch());
            since = (most > 1).then(|| (job.tables.len(), clock.now()));
            !is_stopped && wanted == threads
        };
        threads::beside(
            helpers.iter_mut().zip(1..).collect(),
            |(helper, number)| helper.run(&job, seat(number), &halt, &mut || true),
            || {
                let _leaving = Leaving(&halt);
                leader.run(&job, seat(0), &halt, &mut go_on);
            },
        );
        (!is_stopped).ok_or(Error::Stopped)?;
        let entries = halt.room.into_inner();
        Ok(Pause { full: (entries > 0).then_some(Full { entries }), threads: wanted })
    }
}
