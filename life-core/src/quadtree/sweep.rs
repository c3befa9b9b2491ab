//! Dropping the squares that nobody needs, in place.

use bytemuck::cast;

use super::store::{is_leaf, leaf_entry, leaf_id};
use super::table::{Marks, QuadTable, Renumbering, UNKNOWN, is_known};
use super::{Answer, Id, Quad, Quadtree, Store};
use crate::kernel::prefetch;
use crate::threads::Threads;

/// How many branches are read together while marking, so that their cache misses overlap.
const ABREAST: usize = 64;

/// The squares to keep.
pub(crate) struct Kept<'a> {
    store: &'a Store,
    leaves: Marks,
    branches: Marks,
}

impl<'a> Kept<'a> {
    /// Only the empty square.
    pub(crate) fn new(store: &'a Store) -> Self {
        Self { store, leaves: Marks::new(store.leaves.len()), branches: Marks::new(store.branches.len()) }
    }

    /// Keeps these squares and all that they are made of. Several threads may do so at once.
    pub(crate) fn keep_all(&self, roots: impl IntoIterator<Item = Id>) {
        let keep = |id: Id, unvisited: &mut Vec<Id>| {
            if is_leaf(id) {
                self.leaves.keep(leaf_entry(id));
            } else if self.branches.keep(id) {
                prefetch(self.store.branches.entry(id));
                unvisited.push(id);
            }
        };
        let (mut roots, mut unvisited, mut visiting) = (roots.into_iter(), Vec::new(), Vec::new());
        loop {
            while unvisited.len() < ABREAST
                && let Some(root) = roots.next()
            {
                keep(root, &mut unvisited);
            }
            if unvisited.is_empty() {
                return;
            }
            visiting.extend(unvisited.drain(unvisited.len().saturating_sub(ABREAST)..));
            visiting.drain(..).flat_map(|id| self.store.quad(id)).for_each(|id| keep(id, &mut unvisited));
        }
    }

    pub(crate) fn finish(self) -> NewIds {
        NewIds { leaves: self.leaves.finish(), branches: self.branches.finish() }
    }
}

/// Each kept square's id after a sweep.
pub(crate) struct NewIds {
    leaves: Renumbering,
    pub(crate) branches: Renumbering,
}

impl NewIds {
    #[inline]
    fn get(&self, id: Id) -> Option<Id> {
        if is_leaf(id) { self.leaves.get(leaf_entry(id)).map(leaf_id) } else { self.branches.get(id) }
    }

    /// The new id of a square that was kept.
    #[inline]
    pub(crate) fn of(&self, id: Id) -> Id {
        self.get(id).expect("what is in use has been kept")
    }

    /// Cuts a table down to the `kept` entries, whose keys are kept squares. An answer stays if its squares do.
    pub(crate) fn apply(
        &self,
        table: &mut QuadTable,
        kept: &Renumbering,
        answers: Answers,
        threads: Threads,
    ) {
        table.retain(kept, threads, |[north, south, answer]| {
            let quad: Quad = cast([*north, *south]);
            [*north, *south] = cast(quad.map(|id| self.of(id)));
            let old: Answer = cast(*answer);
            // The empty square's future is empty under every rule.
            let stays = is_known(old) && (answers == Answers::Keep || quad == Quad::default());
            let new = stays.then(|| Some([self.get(old[0])?, self.get(old[1])?])).flatten();
            *answer = new.map_or(UNKNOWN, cast);
        });
    }
}

/// What a sweep does with the futures that HashLife has noted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answers {
    Keep,
    Forget,
}

impl Store {
    /// Drops the squares that have no new id.
    pub(crate) fn retain(&mut self, new_ids: &NewIds, answers: Answers, threads: Threads) {
        self.leaves.retain(&new_ids.leaves, threads, |_| ());
        new_ids.apply(&mut self.branches, &new_ids.branches, answers, threads);
        self.swept_bytes = self.used_bytes();
    }
}

impl Quadtree {
    /// Drops the squares that the root no longer uses, and all futures. Unlike a copy, this needs no more memory.
    pub(crate) fn sweep(&mut self) {
        let kept = Kept::new(&self.store);
        kept.keep_all([self.root]);
        let new_ids = kept.finish();
        self.store.retain(&new_ids, Answers::Forget, Threads::ONE);
        self.root = new_ids.of(self.root);
    }

    /// Sweeps once the store has doubled, so that many small edits cost constant time each and leave little behind.
    pub(crate) fn sweep_if_doubled(&mut self) {
        if self.store.used_bytes() / 2 > self.store.swept_bytes {
            self.sweep();
        }
    }
}
