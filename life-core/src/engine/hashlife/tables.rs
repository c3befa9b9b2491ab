//! The kinds of question that HashLife asks, and the table in which the answers to each are remembered.

use bytemuck::cast;

use crate::budget::bytes_of;
use crate::quadtree::{EMPTY, Id, LeafWords, Quad, QuadTable, Room, Shared, Store, leaf_entry};
use crate::threads::Threads;

/// How many generations ahead an answer is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// A quarter of the square's side, which is as far as can be known.
    Full,
    /// The generations of the current step, modulo that.
    Partial,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task {
    /// The future of a square's middle half. The key is the square's quarters.
    Future(Pace),
    /// The same for a square in [two layers](super::streams). The key and the answer are an id for each layer.
    Layers(Pace),
    /// A square's [`Motion`](super::streams::Motion). The key is the square's quarters.
    Motion,
}

impl Task {
    /// All of them, in the order of their tables. Plain HashLife has only the first two.
    pub(super) const ALL: [Self; 5] = [
        Self::Future(Pace::Full),
        Self::Future(Pace::Partial),
        Self::Layers(Pace::Full),
        Self::Layers(Pace::Partial),
        Self::Motion,
    ];

    /// The task whose table is the store's own list of branches, so that a square's id is also its question's.
    pub(super) const STORED: Self = Self::ALL[0];

    #[inline(always)]
    pub(super) fn table(self) -> usize {
        match self {
            Self::Future(pace) => pace as usize,
            Self::Layers(pace) => 2 + pace as usize,
            Self::Motion => 4,
        }
    }

    /// The place of its table among the [`Memos`], unless that is the store's.
    pub(super) fn memo(self) -> Option<usize> {
        self.table().checked_sub(1)
    }

    #[inline(always)]
    pub(super) fn layers(self) -> usize {
        if let Self::Layers(_) = self { 2 } else { 1 }
    }
}

/// The tables of the tasks after the first.
pub(super) struct Memos(pub(super) Vec<QuadTable>);

impl Memos {
    pub(super) fn new(has_layers: bool) -> Self {
        Self(vec![QuadTable::default(); if has_layers { Task::ALL.len() - 1 } else { 1 }])
    }

    pub(super) fn table_mut<'a>(&'a mut self, store: &'a mut Store, task: Task) -> &'a mut QuadTable {
        task.memo().map_or(&mut store.branches, |at| &mut self.0[at])
    }

    /// The tasks that have a table.
    pub(super) fn tasks(&self) -> &'static [Task] {
        &Task::ALL[..=self.0.len()]
    }

    /// The memory that all tables would take, the store's too, with that room in each.
    pub(super) fn bytes_with_room(&self, store: &Store, room: Room) -> usize {
        let questions = self.0.iter().chain([&store.branches]).map(|table| table.bytes_with_room(room));
        store.leaves.bytes_with_room(room) + questions.sum::<usize>()
    }

    pub(super) fn reserve(&mut self, store: &mut Store, room: Room, threads: Threads) {
        self.0.iter_mut().chain([&mut store.branches]).for_each(|table| table.reserve(room, threads));
        store.leaves.reserve(room, threads);
    }

    pub(super) fn share<'a>(&'a mut self, store: &'a mut Store, threads: usize) -> Tables<'a> {
        let branches = store.branches.share(threads);
        let (mut questions, count) = ([branches; _], self.tasks().len());
        questions[1..].iter_mut().zip(&mut self.0).for_each(|(shared, table)| *shared = table.share(threads));
        Tables { questions, count, leaves: store.leaves.share(threads) }
    }
}

/// All the tables, while threads are working on them.
pub(super) struct Tables<'a> {
    /// Each task's table. Only the first `count` tasks have one.
    questions: [Shared<'a, 2, 3>; Task::ALL.len()],
    count: usize,
    pub(super) leaves: Shared<'a, 4, 4>,
}

impl<'a> Tables<'a> {
    /// About how many questions there are.
    pub(super) fn len(&self) -> usize {
        self.questions[..self.count].iter().map(|table| table.len()).sum()
    }

    #[inline(always)]
    pub(super) fn of(&self, task: Task) -> Shared<'a, 2, 3> {
        self.questions[task.table()]
    }

    #[inline(always)]
    pub(super) fn branches(&self) -> Shared<'a, 2, 3> {
        self.of(Task::STORED)
    }

    #[inline(always)]
    pub(super) fn quad(&self, task: Task, question: Id) -> Quad {
        cast(self.of(task).key(question))
    }

    #[inline(always)]
    pub(super) fn leaf(&self, id: Id) -> LeafWords {
        self.leaves.key(leaf_entry(id))
    }
}

/// The key of a question about two layers.
#[inline(always)]
pub(super) fn layers_key([first, second]: [Id; 2]) -> [u64; 2] {
    cast([first, second, EMPTY, EMPTY])
}

/// A table has no room for this many more entries.
pub(super) struct Full {
    pub(super) entries: usize,
}

/// The ids that one thread has taken from each table and not yet used. It takes many at a time, so that threads neither
/// contend for the counter nor write to the same cache lines.
#[derive(Default)]
pub(super) struct SpareIds {
    questions: [Vec<Id>; Task::ALL.len()],
    pub(super) leaves: Vec<Id>,
}

impl SpareIds {
    /// How many more ids than it needs a thread takes at most.
    const EXTRA: usize = 1024;

    #[inline(always)]
    pub(super) fn of(&mut self, task: Task) -> &mut Vec<Id> {
        &mut self.questions[task.table()]
    }

    /// Makes sure of `count` ids in each table.
    #[inline(always)]
    pub(super) fn top_up(&mut self, tables: &Tables, count: usize) -> Result<(), Full> {
        let is_short = |spare: &Vec<Id>| spare.len() < count;
        if self.questions[..tables.count].iter().any(is_short) || is_short(&self.leaves) {
            return self.take(tables, count);
        }
        Ok(())
    }

    #[inline(never)]
    fn take(&mut self, tables: &Tables, count: usize) -> Result<(), Full> {
        let taken = count + (4 * count).min(Self::EXTRA);
        for (spare, table) in self.questions.iter_mut().zip(&tables.questions[..tables.count]) {
            if spare.len() < count {
                spare.extend(table.take_ids(taken).ok_or(Full { entries: taken })?.rev());
            }
        }
        if self.leaves.len() < count {
            self.leaves.extend(tables.leaves.take_ids(taken).ok_or(Full { entries: taken })?.rev());
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.questions.iter().chain([&self.leaves]).map(bytes_of).sum()
    }
}
