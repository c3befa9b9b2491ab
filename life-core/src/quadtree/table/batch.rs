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

/// An entry whose answer was not known when it was looked up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Open {
    pub(crate) id: Id,
    /// Its place in the batch.
    pub(crate) at: u32,
}

impl<const KEY: usize, const WORDS: usize, W: Word> Shared<'_, KEY, WORDS, W> {
    /// Gives each key that is not all zeros a value. `glance` makes it from a guess at the id, is told whether that is
    /// right, and says whether the value will do. If not, `settle` is given the key's place, value and real id.
    #[inline(always)]
    fn find_all<T>(
        self,
        (keys, values): (&[[u64; KEY]], &mut [T]),
        spare: &mut Vec<Id>,
        Probes { hashes, guesses, wanted, doubtful }: &mut Probes,
        glance: impl Fn(Id, bool, &mut T) -> bool,
        mut settle: impl FnMut(usize, &mut T, Id),
    ) {
        assert!(self.is_usable());
        for (part, (keys, values)) in keys.chunks(TOGETHER).zip(values.chunks_mut(TOGETHER)).enumerate() {
            let (values, mut count) = (&mut values[..keys.len()], 0);
            for (at, (key, hashed)) in keys.iter().zip(hashes.iter_mut()).enumerate() {
                *hashed = hash(key);
                prefetch(self.bucket(*hashed));
                wanted[count % TOGETHER] = at as u8;
                count += usize::from(key.iter().fold(0, |any, word| any | word) != 0);
            }
            let (wanted, mut count) = (&wanted[..count], 0);
            for at in wanted.iter().map(|&at| usize::from(at)) {
                guesses[at] = self.guess(hashes[at]);
            }
            for at in wanted.iter().map(|&at| usize::from(at)) {
                let is_done = glance(guesses[at], self.has_key(guesses[at], &keys[at]), &mut values[at]);
                doubtful[count % TOGETHER] = at as u8;
                count += usize::from(!is_done);
            }
            let mut left = spare.len();
            for at in doubtful[..count].iter().map(|&at| usize::from(at)) {
                let fresh = spare[left - 1];
                let id = self.intern(&keys[at], hashes[at], fresh);
                left -= usize::from(id == fresh);
                settle(part * TOGETHER + at, &mut values[at], id);
            }
            spare.truncate(left);
        }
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
        let glance = |guess, is_right, id: &mut Id| {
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
        let glance = |guess, is_right, answer: &mut Answer| {
            let word = select_unpredictable(is_right, bytemuck::cast(self.answer(guess)), UNKNOWN);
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
