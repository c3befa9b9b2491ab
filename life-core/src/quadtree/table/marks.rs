//! Which of a table's entries to keep, and the ids that they get when the others are dropped.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::board::bits::{low_mask, ones};
use crate::quadtree::Id;

/// A bit for each entry, which any thread may set.
pub(crate) struct Marks(Vec<AtomicU64>);

impl Marks {
    /// For that many entries, of which only entry 0 is kept so far.
    pub(crate) fn new(len: usize) -> Self {
        Self((0..=len / 64).map(|word| AtomicU64::new((word == 0).into())).collect())
    }

    /// Keeps an entry, and says whether that is news.
    #[inline]
    pub(crate) fn keep(&self, id: Id) -> bool {
        let (word, bit) = (&self.0[id as usize / 64], 1 << (id % 64));
        word.load(Relaxed) & bit == 0 && word.fetch_or(bit, Relaxed) & bit == 0
    }

    pub(crate) fn finish(self) -> Renumbering {
        let words = self.0.into_iter().map(AtomicU64::into_inner).scan(0, |count, marks| {
            Some(Counted { marks, before: std::mem::replace(count, *count + marks.count_ones()) })
        });
        Renumbering(words.collect())
    }
}

/// The marks of 64 entries, and how many entries before them are kept.
struct Counted {
    marks: u64,
    before: u32,
}

/// A kept entry's new id is the number of kept entries before it.
pub(crate) struct Renumbering(Vec<Counted>);

impl Renumbering {
    #[inline]
    pub(crate) fn get(&self, id: Id) -> Option<Id> {
        let is_kept = self.0[id as usize / 64].marks >> (id % 64) & 1 == 1;
        is_kept.then(|| self.kept_before(id as usize) as Id)
    }

    /// How many entries are kept.
    pub(super) fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (last.before + last.marks.count_ones()) as usize)
    }

    #[inline]
    pub(super) fn kept_before(&self, id: usize) -> usize {
        let Counted { marks, before } = self.0[id / 64];
        (before + (marks & low_mask(id % 64)).count_ones()) as usize
    }

    /// The old ids of the kept entries in a range.
    pub(super) fn kept(&self, ids: Range<usize>) -> impl Iterator<Item = usize> {
        let words = ids.start / 64..ids.end.div_ceil(64);
        words
            .flat_map(|word| ones(self.0[word].marks).map(move |bit| 64 * word + bit))
            .filter(move |id| ids.contains(id))
    }
}
