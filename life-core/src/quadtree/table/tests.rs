//! `loom` runs each model under every order of events, and every stale read, that the memory model allows.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

use loom::sync::Arc;
use loom::sync::atomic::AtomicU64;
use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

/// A table with room for seven entries.
struct Model {
    entries: [[AtomicU64; 3]; 8],
    index: [AtomicU64; 8],
    len: AtomicU64,
}

/// The last bucket, so that what overflows goes round to the first.
const HASH: u32 = 0xabcd_0007;

impl Model {
    fn table(&self) -> Shared<'_, 2, 3, AtomicU64> {
        Shared::new(&self.entries, &self.index, &self.len, 2)
    }

    /// All keys get one hash, so they fight for one bucket and no tag tells them apart. A new key gets `fresh`.
    fn intern(&self, key: u64, fresh: usize) -> Id {
        self.table().intern(&[key, !key], HASH, fresh as Id)
    }

    /// Has two threads do `work` at once, each told its number, and then has `check` look at what they return.
    fn check<T: Send + 'static>(work: fn(&Self, usize) -> T, check: fn(&Self, [T; 2])) {
        loom::model(move || {
            let (entries, index) = Default::default();
            let model = Arc::new(Self { entries, index, len: AtomicU64::new(1) });
            let theirs = model.clone();
            let other = loom::thread::spawn(move || work(&theirs, 1));
            let ours = work(&model, 0);
            check(&model, [ours, other.join().unwrap()]);
        });
    }
}

#[test]
fn no_id_is_taken_twice_or_past_the_room() {
    Model::check(
        |model, _| [2, 3].map(|count| model.table().take_ids(count)),
        |_, taken| {
            let mut ids = Vec::from_iter(taken.into_iter().flatten().flatten().flatten());
            ids.sort_unstable();
            assert_eq!(ids, [1, 2, 3, 4, 5, 6, 7]);
        },
    );
}

#[test]
fn threads_that_add_one_key_agree_on_its_id_and_leave_one_entry() {
    Model::check(
        |model, thread| model.intern(5, 1 + thread),
        |model, [ours, theirs]| {
            assert_eq!(ours, theirs);
            assert_eq!(Vec::from_iter((1..8).filter(|&id| model.table().key(id) != [0; 2])), [ours]);
        },
    );
}

#[test]
fn no_key_is_lost_or_doubled_when_threads_overflow_a_bucket() {
    Model::check(
        |model, thread| [model.intern(10 + thread as u64, 1 + thread), model.intern(5, 3 + thread)],
        |model, [[ten, five], [eleven, also_five]]| {
            assert_eq!((five, HashSet::from([ten, eleven, five]).len()), (also_five, 3));
            assert_eq!([10, 11, 5].map(|key| model.intern(key, 7)), [ten, eleven, five]);
        },
    );
}

#[test]
fn a_guess_never_shows_an_entry_that_is_half_written() {
    Model::check(
        |model, thread| {
            let id = if thread == 0 { model.intern(5, 1) } else { model.table().guess(HASH) };
            (id != EMPTY).then(|| (model.table().key(id), is_known(model.table().answer(id))))
        },
        |_, seen| assert!(seen.into_iter().flatten().all(|entry| entry == ([5, !5], false))),
    );
}

#[test]
fn one_thread_wins_a_claim_and_whoever_sees_the_answer_can_read_its_square() {
    Model::check(
        |model, thread| {
            let (table, question) = (model.table(), model.intern(5, 1 + thread));
            let has_won = table.claim(question);
            if has_won {
                table.set_answer(question, [model.intern(6, 3), EMPTY]);
            }
            let answer = table.answer(question);
            assert!(!is_known(answer) || table.key(answer[0]) == [6, !6]);
            has_won
        },
        |model, [ours, theirs]| assert!(ours != theirs && is_known(model.table().answer(model.intern(5, 7)))),
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The larger tables pass from the heap to a mapping and back, and are reindexed and swept by several threads.
    #[test]
    fn ids_survive_growth_and_a_sweep(count in 1..150_000_u64, threads in 1..5_usize, dropped in 2..9_u32) {
        let (mut table, threads) = (QuadTable::default(), Threads(NonZeroUsize::new(threads)));
        let keys = Vec::from_iter((0..count).map(|at| [at * at % 100_003, at % 3]));
        let (mut ids, mut expected) = (Vec::new(), HashMap::from([([0; 2], EMPTY)]));
        for batch in keys.chunks(700) {
            table.reserve(Room { entries: batch.len(), may_skip_sizes: count % 2 == 0 }, threads);
            let shared = table.share(1);
            let mut spare = Vec::from_iter(shared.take_ids(batch.len()).unwrap());
            shared.intern_all(batch, &mut ids, &mut spare, &mut Probes::default());
            for (key, &id) in batch.iter().zip(&ids) {
                prop_assert_eq!((shared.key(id), *expected.entry(*key).or_insert(id)), (*key, id));
            }
        }
        let marks = Marks::new(table.len());
        expected.retain(|_, id| *id % dropped != 1);
        expected.values().for_each(|&id| _ = marks.keep(id));
        let new_ids = marks.finish();
        table.retain(&new_ids, threads, |_| ());
        for (&key, &id) in &expected {
            prop_assert_eq!(Some(table.intern(key)), new_ids.get(id));
        }
        prop_assert_eq!(table.len(), expected.len());
    }
}
