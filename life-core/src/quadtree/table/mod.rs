//! A table that numbers its keys, and that many threads can fill at once.
//!
//! Entries lie in a list in the order in which they were made, and an entry's place is its id. What was made together
//! is used together, so that order suits the cache. A small hashed index leads from a key to its id.
//!
//! ```text
//!   hash of a key   │  tag  │ bucket │
//!                               ↓
//!   index           … │ tag, id │ tag, id │ …     two slots in a word
//!                            ↓
//!   entries         … │ key │ answer │ …          the key of zeros is always entry 0
//! ```
//!
//! A table grows and shrinks only while one owner has it. In between, it can be [shared](Shared).

mod batch;
mod marks;
mod pages;
mod shared;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicU64;

pub(crate) use batch::{Open, Probes};
pub(crate) use marks::{Marks, Renumbering};
use pages::{HUGE_PAGE, Pages};
pub(crate) use shared::{Answer, Shared, UNKNOWN, is_known};

use super::{EMPTY, Id, Quad};
use crate::threads::{self, Threads};

/// Ids stay below this, which leaves their top two bits free.
pub(crate) const MOST_ENTRIES: usize = 1 << 30;

/// The fewest entries that are worth a thread of their own, in a pass over a table. A smaller table is better off in one
/// core's cache. The tests share out small ones too.
pub(crate) const ENTRIES_A_THREAD: usize = if cfg!(test) { 1 << 12 } else { 1 << 19 };

/// Four ids for a key, and an [`Answer`].
pub(crate) type QuadTable = Table<2, 3>;

/// The room that a table is to have.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// How many more entries must fit.
    pub(crate) entries: usize,
    /// Whether a small table that has to grow may skip a few sizes, each of which would cost a copy or a new index.
    pub(crate) may_skip_sizes: bool,
}

impl Room {
    pub(crate) const fn least(entries: usize) -> Self {
        Self { entries, may_skip_sizes: false }
    }
}

/// Entries of `WORDS` words, of which the first `KEY` are the key.
#[derive(Clone)]
pub(crate) struct Table<const KEY: usize, const WORDS: usize> {
    /// An id that was handed out but not used leaves a gap, whose key is zeros.
    entries: Pages,
    /// A power of two of buckets, and at least one for each entry.
    index: Pages,
    /// How many ids have been handed out.
    len: u64,
}

impl<const KEY: usize, const WORDS: usize> Default for Table<KEY, WORDS> {
    fn default() -> Self {
        const FIRST: usize = 16;
        Self { entries: Pages::zeroed(FIRST * WORDS), index: Pages::zeroed(FIRST), len: 1 }
    }
}

impl<const KEY: usize, const WORDS: usize> Table<KEY, WORDS> {
    /// One more than the highest id.
    pub(crate) fn len(&self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub(crate) fn entry(&self, id: Id) -> &[u64; WORDS] {
        &self.entries.as_chunks().0[id as usize]
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes_with_room(Room::least(0))
    }

    /// The memory that it would take after [`Table::reserve`].
    pub(crate) fn bytes_with_room(&self, room: Room) -> usize {
        let (entries, index) = self.words_with_room(room);
        (entries + index) * size_of::<u64>()
    }

    /// The lengths of `entries` and `index` that have the room.
    #[inline]
    fn words_with_room(&self, Room { entries: more, may_skip_sizes }: Room) -> (usize, usize) {
        let (count, mut words, mut buckets) = (self.len() + more, self.entries.len(), self.index.len());
        if count * WORDS > words {
            // A large list grows by a quarter, so that little of the budget goes on room that is never used.
            let added = (if may_skip_sizes { 7 * words } else { words }).min(HUGE_PAGE).max(words / 4);
            words = Pages::rounded((count * WORDS).max(words + added));
        }
        if count > buckets {
            buckets = count.next_power_of_two() << usize::from(may_skip_sizes && buckets <= HUGE_PAGE);
        }
        (words, buckets)
    }

    #[inline]
    pub(crate) fn reserve(&mut self, room: Room, threads: Threads) {
        let (entries, index) = self.words_with_room(room);
        if entries > self.entries.len() {
            self.entries.resize(entries);
        }
        if index > self.index.len() {
            self.reindex(index, threads);
        }
    }

    /// Lets that many threads read and add entries, for as long as there is room.
    #[inline]
    pub(crate) fn share(&mut self, threads: usize) -> Shared<'_, KEY, WORDS> {
        let [entries, index] =
            [&mut self.entries, &mut self.index].map(|words| &*AtomicU64::from_mut_slice(words));
        Shared::new(entries.as_chunks().0, index, AtomicU64::from_mut(&mut self.len), threads)
    }

    /// The key's id, which is new if the key is.
    #[inline]
    pub(crate) fn intern(&mut self, key: [u64; KEY]) -> Id {
        if key == [0; KEY] {
            return EMPTY;
        }
        self.reserve(Room::least(1), Threads::ONE);
        let fresh = self.len as Id;
        let id = self.share(1).intern(&key, shared::hash(&key), fresh);
        self.len += u64::from(id == fresh);
        id
    }

    /// Makes the index anew from the entries, in the memory that it had.
    #[cold]
    fn reindex(&mut self, buckets: usize, threads: Threads) {
        let (len, parts) = (self.len(), threads.share(self.len() / ENTRIES_A_THREAD));
        self.index.resize(buckets);
        threads::for_each(self.index.chunks_mut(buckets.div_ceil(parts)).collect(), |part| part.fill(0));
        let table = self.share(parts);
        threads::for_each(threads::ranges(0..len, parts), |ids| {
            table.index_all(ids.start as Id..ids.end as Id)
        });
    }

    /// Moves the entries that have a new id there, after `change` has seen them, and drops the others.
    pub(crate) fn retain(
        &mut self,
        new_ids: &Renumbering,
        threads: Threads,
        change: impl Fn(&mut [u64; WORDS]) + Sync,
    ) {
        let (len, kept) = (self.len(), new_ids.len());
        let each = len.div_ceil(threads.share(len / ENTRIES_A_THREAD));
        let entries = &mut self.entries.as_chunks_mut::<WORDS>().0[..len];
        // Each thread closes the gaps in a part of its own, and then the parts are pushed together.
        threads::for_each(entries.chunks_mut(each).zip((0..).step_by(each)).collect(), |(part, start)| {
            for (to, from) in new_ids.kept(start..start + part.len()).enumerate() {
                part[to] = part[from - start];
                change(&mut part[to]);
            }
        });
        for start in (each..len).step_by(each) {
            let (to, end) = (new_ids.kept_before(start), new_ids.kept_before(len.min(start + each)));
            entries.copy_within(start..start + end - to, to);
        }
        self.entries.resize(kept * WORDS);
        self.entries[kept * WORDS..].fill(0);
        self.len = kept as u64;
        self.reindex(kept.next_power_of_two(), threads);
    }
}

impl QuadTable {
    /// An entry's key.
    #[inline(always)]
    pub(crate) fn quad(&self, id: Id) -> Quad {
        let &[north, south, _] = self.entry(id);
        bytemuck::cast([north, south])
    }

    /// An entry's answer, if it is known.
    pub(crate) fn answer(&self, id: Id) -> Option<Answer> {
        Some(bytemuck::cast(self.entry(id)[2])).filter(|&answer| is_known(answer))
    }
}
