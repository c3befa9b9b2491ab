//! Looking up many keys at once.
//!
//! A look-up reads a bucket and then an entry, and each read is likely to miss the cache. Whether the key is there
//! cannot be predicted either. So a batch goes through three loops without a branch, each of which starts the reads of
//! the next. Only the keys that are not found that way are then taken one by one.

use std::hint::select_unpredictable;

use super::shared::{Answer, Shared, UNKNOWN, Word, hash, is_known};
use crate::kernel::prefetch;
use crate::quadtree::{EMPTY, Id};

/// How many keys go through the loops together. A byte can number them, which spares the loops their bounds checks.
const TOGETHER: usize = 1 << u8::BITS;

/// Room for the work on a batch.
pub(crate) struct Probes {
    /// By place in the batch: each key's hash, and the guess at its id.
    hashes: [u32; TOGETHER],
    guesses: [Id; TOGETHER],
    /// The places of the keys that are not all zeros, and of those that need a closer look.
    wanted: [u8; TOGETHER],
    doubtful: [u8; TOGETHER],
}

impl Default for Probes {
    fn default() -> Self {
        Self { hashes: [0; _], guesses: [0; _], wanted: [0; _], doubtful: [0; _] }
    }
}

#[inline(always)]
fn places(list: &[u8]) -> impl Iterator<Item = usize> {
    list.iter().map(|&at| at.into())
}

/// An entry whose answer was not known when it was looked up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Open {
    pub(crate) id: Id,
    /// Its place in the batch.
    pub(crate) at: u32,
}

/// Each loop is a function of its own, so that it has all the registers.
impl<const KEY: usize, const WORDS: usize, W: Word> Shared<'_, KEY, WORDS, W> {
    /// Hashes the keys, lists those that are wanted, and counts them.
    #[inline(never)]
    fn hash_all(self, keys: &[[u64; KEY]], Probes { hashes, wanted, .. }: &mut Probes) -> usize {
        assert!(self.is_usable());
        let mut count = 0;
        for (at, (key, hashed)) in keys.iter().zip(hashes).enumerate() {
            *hashed = hash(key);
            prefetch(self.bucket(*hashed));
            wanted[count % TOGETHER] = at as u8;
            count += usize::from(key.iter().fold(0, |any, word| any | word) != 0);
        }
        count
    }

    #[inline(never)]
    fn guess_all(self, count: usize, Probes { hashes, guesses, wanted, .. }: &mut Probes) {
        assert!(self.is_usable());
        for at in places(&wanted[..count]) {
            guesses[at] = self.guess(hashes[at]);
        }
    }

    /// Lists the keys for which `glance` is not content, and counts them.
    #[inline(never)]
    fn check_all<T>(
        self,
        (keys, values): (&[[u64; KEY]], &mut [T]),
        count: usize,
        Probes { guesses, wanted, doubtful, .. }: &mut Probes,
        glance: impl Fn(Self, Id, bool, &mut T) -> bool,
    ) -> usize {
        let (values, mut doubts) = (&mut values[..keys.len()], 0);
        for at in places(&wanted[..count]) {
            let is_done = glance(self, guesses[at], self.has_key(guesses[at], &keys[at]), &mut values[at]);
            doubtful[doubts % TOGETHER] = at as u8;
            doubts += usize::from(!is_done);
        }
        doubts
    }

    /// Gives each key that is not all zeros a value. `glance` makes it from a guess at the id, is told whether that is
    /// right, and says whether the value will do. If not, `settle` is given the key's place, value and real id.
    #[inline(always)]
    fn find_all<T>(
        self,
        (keys, values): (&[[u64; KEY]], &mut [T]),
        spare: &mut Vec<Id>,
        probes: &mut Probes,
        glance: impl Fn(Self, Id, bool, &mut T) -> bool + Copy,
        mut settle: impl FnMut(usize, &mut T, Id),
    ) {
        assert!(self.is_usable());
        let (ids, mut left) = (&spare[..], spare.len());
        for first in (0..keys.len()).step_by(TOGETHER) {
            let part = first..keys.len().min(first + TOGETHER);
            let (keys, values) = (&keys[part.clone()], &mut values[part]);
            let count = self.hash_all(keys, probes);
            self.guess_all(count, probes);
            let doubts = self.check_all((keys, values), count, probes, glance);
            for at in places(&probes.doubtful[..doubts]) {
                let fresh = ids[left - 1];
                let id = self.intern(&keys[at], probes.hashes[at], fresh);
                left -= usize::from(id == fresh);
                settle(first + at, &mut values[at], id);
            }
        }
        spare.truncate(left);
    }

    /// Replaces `ids` by those of `keys`. New keys take theirs from `spare`.
    #[inline(never)]
    pub(crate) fn intern_all(
        self,
        keys: &[[u64; KEY]],
        ids: &mut Vec<Id>,
        spare: &mut Vec<Id>,
        probes: &mut Probes,
    ) {
        ids.clear();
        ids.resize(keys.len(), EMPTY);
        let glance = |_, guess, is_right, id: &mut Id| {
            *id = guess;
            is_right
        };
        self.find_all((keys, ids), spare, probes, glance, |_, id, found| *id = found);
    }
}

impl<W: Word> Shared<'_, 2, 3, W> {
    /// Fills in the answers to `keys` that are known, and adds the others to `open`. `answers` starts as zeros.
    #[inline(never)]
    pub(crate) fn look_up_all(
        self,
        keys: &[[u64; 2]],
        answers: &mut [Answer],
        open: &mut Vec<Open>,
        spare: &mut Vec<Id>,
        probes: &mut Probes,
    ) {
        let glance = |table: Self, guess, is_right, answer: &mut Answer| {
            let word = select_unpredictable(is_right, bytemuck::cast(table.answer(guess)), UNKNOWN);
            *answer = bytemuck::cast(word);
            is_known(*answer)
        };
        self.find_all((keys, answers), spare, probes, glance, |at, _, id| {
            open.push(Open { id, at: at as u32 })
        });
    }

    /// Appends the answers of entries to `answers`, and adds those that are not known to `open`.
    #[inline(never)]
    pub(crate) fn read_all(self, ids: &[Id], answers: &mut Vec<Answer>, open: &mut Vec<Open>) {
        let (first, mut count) = (answers.len() as u32, open.len());
        open.resize(count + ids.len(), Open::default());
        let room = &mut open[..];
        answers.extend(ids.iter().enumerate().map(|(at, &id)| {
            let answer = self.answer(id);
            room[count] = Open { id, at: first + at as u32 };
            count += usize::from(!is_known(answer));
            answer
        }));
        open.truncate(count);
    }
}
