//! Staying under the memory cap, even in the middle of a step.
//!
//! All that a step is working on lies in its workers' frames, so those and the root say which squares are still needed.
//! As many answers as leave room are kept too, those of the largest squares first. A small square's answer is soon found
//! again, whereas a large one's takes all the smaller ones with it, and losing those again and again is thrashing.

use super::HashLife;
use super::resolve::Worker;
use super::tables::{SpareIds, Task};
use crate::quadtree::{
    Answers, EMPTY, ENTRIES_A_THREAD, Heights, Id, Kept, MOST_BYTES, Marks, QuadTable, Room, is_known,
};
use crate::threads::{self, Threads};
use crate::{Budget, Error};

/// What each collection keeps, when one after another has left too little room.
const ATTEMPTS: [Keep; 3] = [Keep(50), Keep(25), Keep::NEEDED];

/// The shares of the budget, in eighths, that the footprint may take after a collection. The first spares the next
/// collection for a while. With less room than the second leaves, a step would do little but collect.
const EIGHTHS_WANTED: u64 = 6;
const EIGHTHS_AT_MOST: u64 = 7;

/// The percentage of each table that a collection keeps, besides what is needed.
#[derive(Clone, Copy)]
pub(super) struct Keep(usize);

impl Keep {
    pub(super) const NEEDED: Self = Self(0);
}

/// Notices a step that is thrashing, and so might never end. Steps only lengthen while they are quick, so no sound one
/// needs many times the collections of all before it.
#[derive(Default)]
pub(super) struct Collections {
    before_step: u64,
    in_step: u64,
}

impl Collections {
    /// A step may have this many, and this many more for each that came before it.
    const ALLOWED: u64 = 1000;
    const TIMES_EARLIER: u64 = 8;

    pub(super) fn begin_step(&mut self) {
        *self = Self { before_step: self.total(), in_step: 0 };
    }

    pub(super) fn total(&self) -> u64 {
        self.before_step + self.in_step
    }

    /// Counts a collection, and says whether the step may have it.
    pub(super) fn count_one(&mut self) -> bool {
        self.in_step += 1;
        self.in_step <= Self::ALLOWED + Self::TIMES_EARLIER * self.before_step
    }
}

/// An id that is in use.
enum Held<'a> {
    Square(&'a mut Id),
    /// An entry of a task's table.
    Question(Task, &'a mut Id),
}

impl HashLife {
    /// The memory that it would take with that room in each table.
    fn bytes_with_room(&self, room: Room) -> usize {
        self.memos.bytes_with_room(&self.tree.store, room)
            + self.workers.iter().map(Worker::bytes).sum::<usize>()
    }

    pub(super) fn used_bytes(&self) -> usize {
        self.bytes_with_room(Room::least(0))
    }

    /// The memory that it would need for `more` entries in each table, and an eighth more. That is for a collection's marks
    /// or a walk from the root, which reaches few of the entries.
    pub(super) fn footprint(&self, more: usize) -> usize {
        self.bytes_with_room(Room::least(more)) / 8 * 9
    }

    /// A budget that counts everything but the store.
    pub(super) fn budget_of_store(&self) -> Budget {
        self.setup.budget.holding(self.used_bytes() - self.tree.store.used_bytes())
    }

    /// Makes room for `more` entries in each table, and collects garbage if need be.
    pub(super) fn make_room(&mut self, more: usize) -> Result<(), Error> {
        let budget = self.setup.budget.at_most(MOST_BYTES);
        let fits = |this: &Self, eighths| budget.check_huge(this.footprint(more) as u64 * 8 / eighths);
        if let Err(error) = fits(self, 8) {
            self.collections.count_one().ok_or(error)?;
            for keep in ATTEMPTS {
                self.collect(keep, Answers::Keep);
                if fits(self, EIGHTHS_WANTED).is_ok() {
                    break;
                }
            }
            fits(self, EIGHTHS_AT_MOST)?;
        }
        let may_skip_sizes =
            budget.share(4).check(self.bytes_with_room(Room { entries: more, may_skip_sizes: true })).is_ok();
        self.memos.reserve(&mut self.tree.store, Room { entries: more, may_skip_sizes }, self.setup.threads);
        Ok(())
    }

    /// Does an edit of the tree, which cannot collect garbage as it goes. If it runs out of memory, it is done again
    /// after a collection.
    pub(super) fn edit<T>(
        &mut self,
        mut edit: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        for keep in ATTEMPTS {
            match edit(self) {
                Err(Error::OutOfMemory { .. }) => self.collect(keep, Answers::Keep),
                outcome => return outcome,
            }
        }
        edit(self)
    }

    pub(super) fn collect(&mut self, keep: Keep, answers: Answers) {
        let (mut squares, mut questions) = (Vec::new(), Task::ALL.map(|_| Vec::new()));
        self.for_each_held(|held| match held {
            Held::Square(&mut EMPTY) => (),
            Held::Square(id) => squares.push(*id),
            Held::Question(task, id) => questions[task.table()].push(*id),
        });

        let (store, threads) = (&self.tree.store, self.setup.threads);
        let (kept, [held_branches, held_questions @ ..]) = (Kept::new(store), questions);
        kept.keep_all(squares);
        let heights = (keep.0 > 0).then(|| Heights::of(store));
        let extra = heights.as_ref().map(|heights| (keep, heights));
        for_each_wanted(&store.branches, held_branches, extra, threads, |ids| {
            kept.keep_all(ids.flat_map(|id| squares_of(&store.branches, id).into_iter().chain([id])));
        });
        let keep_questions = |(table, held): (&QuadTable, _)| {
            let marks = Marks::new(table.len());
            for_each_wanted(table, held, extra, threads, |ids| {
                kept.keep_all(ids.filter(|&id| marks.keep(id)).flat_map(|id| squares_of(table, id)));
            });
            marks.finish()
        };
        let new_questions = Vec::from_iter(self.memos.0.iter().zip(held_questions).map(keep_questions));

        let new_ids = kept.finish();
        self.tree.store.retain(&new_ids, answers, threads);
        for (table, kept) in self.memos.0.iter_mut().zip(&new_questions) {
            new_ids.apply(table, kept, answers, threads);
        }
        self.workers.iter_mut().for_each(|worker| worker.scratch.spare = SpareIds::default());
        self.for_each_held(|held| match held {
            Held::Question(task, id) if let Some(memo) = task.memo() => {
                *id = new_questions[memo].get(*id).expect("it was kept");
            }
            Held::Square(id) | Held::Question(_, id) => *id = new_ids.of(*id),
        });
    }

    fn for_each_held(&mut self, mut visit: impl FnMut(Held)) {
        let saved = self.cycle.saved_mut().map(|(_, root)| root);
        let layers = self.layers.iter_mut().flat_map(|layers| &mut layers.roots);
        layers.chain(saved).chain([&mut self.tree.root]).map(Held::Square).for_each(&mut visit);
        for (frames, latest) in self.workers.iter_mut().map(Worker::state_mut) {
            let answers = frames.iter_mut().flat_map(|frame| &mut frame.answers).chain(latest);
            answers.filter(|answer| is_known(**answer)).flatten().map(Held::Square).for_each(&mut visit);
            for frame in frames {
                let open = frame.open.iter_mut().map(|open| &mut open.id);
                let questions = open.chain(&mut frame.batch).chain(&mut frame.tangled);
                questions.for_each(|id| visit(Held::Question(frame.task, id)));
            }
        }
    }
}

/// Hands `mark` the entries of a table that are to be kept, a list at a time and perhaps on several threads.
fn for_each_wanted(
    table: &QuadTable,
    held: Vec<Id>,
    extra: Option<(Keep, &Heights)>,
    threads: Threads,
    mark: impl Fn(&mut dyn Iterator<Item = Id>) + Sync,
) {
    mark(&mut held.into_iter());
    let Some((Keep(percent), heights)) = extra else { return };
    let height = |id: usize| usize::from(heights.of_quad(table.quad(id as Id)));
    let parts = threads::ranges(0..table.len(), threads.share(table.len() / ENTRIES_A_THREAD));
    threads::for_each(parts, |ids| {
        let mut counts = [0; 1 << u8::BITS];
        ids.clone().for_each(|id| counts[height(id)] += 1);
        // Each height gets what the greater ones have left, and the newest of its entries take that.
        let mut left = ids.len() / 100 * percent;
        for count in counts[1..].iter_mut().rev() {
            *count = left.min(*count);
            left -= *count;
        }
        counts[0] = 0;
        let has_a_place = |&id: &usize| {
            let places = &mut counts[height(id)];
            std::mem::replace(places, places.saturating_sub(1)) > 0
        };
        mark(&mut ids.rev().filter(has_a_place).map(|id| id as Id));
    });
}

/// The squares of an entry's key, and of its answer if it has one.
fn squares_of(table: &QuadTable, id: Id) -> [Id; 6] {
    let ([a, b, c, d], [first, second]) = (table.quad(id), table.answer(id).unwrap_or_default());
    [a, b, c, d, first, second]
}
