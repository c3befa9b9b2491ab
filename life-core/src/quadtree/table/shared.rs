//! A table in the hands of several threads, none of which ever waits for another.
//!
//! A thread writes a new entry under an id that it has taken for itself, and then publishes it with one
//! compare-and-swap on the index. Slots are only ever filled, so two threads that add one key meet at the same
//! bucket, and the loser finds the winner's entry there.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release};

use crate::kernel::prefetch;
use crate::quadtree::Id;

/// What is remembered about a key: one id or two. A new entry's is [`UNKNOWN`].
pub(crate) type Answer = [Id; 2];

pub(crate) const UNKNOWN: u64 = u64::MAX;

/// Not known either, but some thread has started on it.
const CLAIMED: u64 = u64::MAX - 1;

#[inline(always)]
pub(crate) fn is_known(answer: Answer) -> bool {
    bytemuck::cast::<_, u64>(answer) < CLAIMED
}

/// An atomic word. The tests put in one with which `loom` can try every order of events.
pub(crate) trait Word {
    fn load(&self, order: Ordering) -> u64;
    fn store(&self, value: u64, order: Ordering);
    /// Whether it held `old`, and so now holds `new`.
    fn replace(&self, old: u64, new: u64, order: Ordering) -> bool;
}

macro_rules! impl_word {
    ($atomic:ty) => {
        impl Word for $atomic {
            #[inline(always)]
            fn load(&self, order: Ordering) -> u64 {
                self.load(order)
            }

            #[inline(always)]
            fn store(&self, value: u64, order: Ordering) {
                self.store(value, order);
            }

            #[inline(always)]
            fn replace(&self, old: u64, new: u64, order: Ordering) -> bool {
                self.compare_exchange(old, new, order, Relaxed).is_ok()
            }
        }
    };
}
impl_word!(AtomicU64);
#[cfg(test)]
impl_word!(loom::sync::atomic::AtomicU64);

pub(crate) struct Shared<'a, const KEY: usize, const WORDS: usize, W = AtomicU64> {
    entries: &'a [[W; WORDS]],
    index: &'a [W],
    len: &'a W,
    /// Whether only one thread has it, and so needs no compare-and-swap.
    is_alone: bool,
}

impl<const KEY: usize, const WORDS: usize, W> Copy for Shared<'_, KEY, WORDS, W> {}

impl<const KEY: usize, const WORDS: usize, W> Clone for Shared<'_, KEY, WORDS, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, const KEY: usize, const WORDS: usize, W: Word> Shared<'a, KEY, WORDS, W> {
    #[inline]
    pub(super) fn new(entries: &'a [[W; WORDS]], index: &'a [W], len: &'a W, threads: usize) -> Self {
        Self { entries: &entries[..entries.len().min(index.len())], index, len, is_alone: threads == 1 }
    }

    /// Replaces what a word was just seen to hold, unless another thread has changed it since.
    #[inline(always)]
    fn replace(self, word: &W, seen: u64, new: u64, order: Ordering) -> bool {
        if self.is_alone {
            word.store(new, Relaxed);
        }
        self.is_alone || word.replace(seen, new, order)
    }

    /// How many ids have been handed out.
    pub(crate) fn len(self) -> usize {
        self.len.load(Relaxed) as usize
    }

    /// Always true. Asserting it before a loop lets the compiler drop the bounds checks inside.
    #[inline(always)]
    pub(super) fn is_usable(self) -> bool {
        !self.entries.is_empty() && !self.index.is_empty()
    }

    /// Takes that many unused ids for the calling thread, if the table has the room.
    pub(crate) fn take_ids(self, count: usize) -> Option<Range<Id>> {
        loop {
            let start = self.len.load(Relaxed);
            let end = Some(start + count as u64).filter(|&end| end <= self.entries.len() as u64)?;
            if self.replace(self.len, start, end, Relaxed) {
                return Some(start as Id..end as Id);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn key(self, id: Id) -> [u64; KEY] {
        let entry = &self.entries[id as usize];
        std::array::from_fn(|word| entry[word].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn has_key(self, id: Id, key: &[u64; KEY]) -> bool {
        self.key(id).iter().zip(key).fold(0, |any, (a, b)| any | a ^ b) == 0
    }

    /// Starts loading an entry, which may lie across two cache lines.
    #[inline(always)]
    pub(crate) fn prefetch(self, id: Id) {
        let entry = &self.entries[id as usize];
        prefetch(&entry[0]);
        if !WORDS.is_power_of_two() {
            prefetch(&entry[WORDS - 1]);
        }
    }

    /// The bits of a slot that hold the id, and of a hash that pick the bucket. The others are the tag.
    #[inline(always)]
    fn id_bits(self) -> u32 {
        (self.index.len() - 1) as u32
    }

    #[inline(always)]
    pub(super) fn bucket(self, hash: u32) -> &'a W {
        &self.index[hash as usize & (self.index.len() - 1)]
    }

    /// A bucket's two slots with the tag of `hash` taken away. That leaves an id if the tags match, and else more.
    #[inline(always)]
    fn untagged(self, bucket: u64, hash: u32) -> [Id; 2] {
        [bucket as u32, (bucket >> 32) as u32].map(|slot| slot ^ hash & !self.id_bits())
    }

    /// The id that a key with this hash most likely has, or 0. Its entry starts loading.
    #[inline(always)]
    pub(super) fn guess(self, hash: u32) -> Id {
        let [a, b] = self.untagged(self.bucket(hash).load(Acquire), hash);
        let guess = select_unpredictable((a.min(b) as usize) < self.entries.len(), a.min(b), 0);
        self.prefetch(guess);
        guess
    }

    /// Puts an id into the bucket for `place`, if that still holds `seen`. The slot that was there moves up.
    #[inline(always)]
    fn link(self, place: u32, seen: u64, hash: u32, id: Id) -> bool {
        self.replace(self.bucket(place), seen, seen << 32 | u64::from(hash & !self.id_bits() | id), AcqRel)
    }

    /// The id of a key that is not all zeros. A new key gets `fresh`, which the caller must have taken.
    #[inline(always)]
    pub(super) fn intern(self, key: &[u64; KEY], hash: u32, fresh: Id) -> Id {
        let write = |key: &[u64; KEY]| {
            for (at, word) in self.entries[fresh as usize].iter().enumerate() {
                word.store(key.get(at).copied().unwrap_or(UNKNOWN), Relaxed);
            }
        };
        let mut place = hash;
        loop {
            let seen = self.bucket(place).load(Acquire);
            let slots = self.untagged(seen, hash);
            if slots[0].min(slots[1]) <= self.id_bits()
                && let Some(id) = slots.into_iter().find(|&id| id <= self.id_bits() && self.has_key(id, key))
            {
                return id;
            }
            if is_full(seen) {
                place = place.wrapping_add(1);
                continue;
            }
            write(key);
            if self.link(place, seen, hash, fresh) {
                return fresh;
            }
            // The id may never be used now, and a second entry with this key would get into the next index.
            write(&[0; KEY]);
        }
    }

    /// Puts entries into an index that does not have them yet.
    pub(super) fn index_all(self, ids: Range<Id>) {
        /// How many entries ahead the cache is asked for a bucket.
        const AHEAD: Id = 32;
        assert!(self.is_usable());
        let mut hashes = [None; AHEAD as usize];
        for later in ids.start..ids.end + AHEAD {
            let key = if later < ids.end { self.key(later) } else { [0; KEY] };
            let next = key.iter().any(|&word| word != 0).then(|| hash(&key));
            next.into_iter().for_each(|hash| prefetch(self.bucket(hash)));
            let Some(hash) = std::mem::replace(&mut hashes[(later % AHEAD) as usize], next) else { continue };
            let mut place = hash;
            loop {
                let seen = self.bucket(place).load(Relaxed);
                if is_full(seen) {
                    place = place.wrapping_add(1);
                } else if self.link(place, seen, hash, later - AHEAD) {
                    break;
                }
            }
        }
    }
}

impl<W: Word> Shared<'_, 2, 3, W> {
    #[inline(always)]
    fn answer_word(&self, id: Id) -> &W {
        &self.entries[id as usize][2]
    }

    /// An entry's answer, which may not be [known](is_known) yet.
    #[inline(always)]
    pub(crate) fn answer(self, id: Id) -> Answer {
        bytemuck::cast(self.answer_word(id).load(Acquire))
    }

    /// Whether the caller is the first to start on an answer. This only spreads the work: anyone may still give it.
    #[inline(always)]
    pub(crate) fn claim(self, id: Id) -> bool {
        let word = self.answer_word(id);
        let seen = word.load(Relaxed);
        if self.is_alone {
            word.store(seen.min(CLAIMED), Relaxed);
            return seen == UNKNOWN;
        }
        seen == UNKNOWN && word.replace(UNKNOWN, CLAIMED, Relaxed)
    }

    #[inline(always)]
    pub(crate) fn set_answer(self, id: Id, answer: Answer) {
        self.answer_word(id).store(bytemuck::cast(answer), Release);
    }
}

#[inline(always)]
fn is_full(bucket: u64) -> bool {
    bucket >> 32 != 0
}

/// A sum of products. Ids differ in their low bits, which a plain product spreads well enough; cells differ anywhere.
#[inline(always)]
pub(super) fn hash<const KEY: usize>(key: &[u64; KEY]) -> u32 {
    const FACTORS: [u64; 4] =
        [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03, 0xa076_1d64_78bd_642f, 0xe703_7ed1_a0b4_28db];
    let product = |(&word, factor): (&u64, u64)| {
        let wide = u128::from(word) * u128::from(factor);
        if KEY == 2 { wide as u64 } else { (wide >> 64) as u64 ^ wide as u64 }
    };
    let sum = key.iter().zip(FACTORS).map(product).fold(0, u64::wrapping_add);
    (if KEY == 2 { sum } else { sum.wrapping_mul(FACTORS[0]) } >> 32) as u32
}
