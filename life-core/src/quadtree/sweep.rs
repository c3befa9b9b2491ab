//! Dropping the squares that nobody needs, in place.

use super::store::Branches;
use super::{EMPTY, Id, LEAF_LEVEL, QuadTable, Quadtree, Store};

const DROPPED: Id = Id::MAX;

/// The squares to keep. Marking goes from the top level down.
pub(crate) struct Marks(Vec<Vec<Id>>);

/// Each kept square's id after a sweep.
pub(crate) struct Renumbering(Vec<Vec<Id>>);

impl Marks {
    /// Only the empty squares, of at least that many levels.
    pub(crate) fn new(store: &Store, levels: usize) -> Self {
        let level = |level: usize| {
            let mut marks = vec![DROPPED; store.count(level)];
            marks[EMPTY as usize] = EMPTY;
            marks
        };
        Self((LEAF_LEVEL..levels.max(LEAF_LEVEL + 1 + store.branches.len())).map(level).collect())
    }

    /// One more than the top level.
    pub(crate) fn levels(&self) -> usize {
        LEAF_LEVEL + self.0.len()
    }

    pub(crate) fn keep(&mut self, level: usize, id: Id) {
        self.0[level - LEAF_LEVEL][id as usize] = id;
    }

    pub(crate) fn is_kept(&self, level: usize, id: Id) -> bool {
        self.0[level - LEAF_LEVEL][id as usize] != DROPPED
    }

    /// Keeps the quarters of each kept square of a level.
    pub(crate) fn keep_quarters(&mut self, store: &Store, level: usize) {
        if level > LEAF_LEVEL {
            for (id, quad) in (0..).zip(store.quads(level)) {
                if self.is_kept(level, id) {
                    quad.iter().for_each(|&quarter| self.keep(level - 1, quarter));
                }
            }
        }
    }
}

impl Renumbering {
    pub(crate) fn get(&self, level: usize, id: Id) -> Option<Id> {
        Some(self.0[level - LEAF_LEVEL][id as usize]).filter(|&id| id != DROPPED)
    }
}

impl Quadtree {
    /// Drops the squares that the root no longer uses. Unlike a copy, this needs no more memory.
    pub(crate) fn sweep(&mut self) {
        let mut marks = Marks::new(&self.store, self.level + 1);
        marks.keep(self.level, self.root);
        (LEAF_LEVEL..=self.level).rev().for_each(|level| marks.keep_quarters(&self.store, level));
        self.root = self.store.retain(marks).get(self.level, self.root).expect("the root is kept");
        self.store.swept_bytes = self.store.used_bytes();
    }

    /// Sweeps once the store has doubled, so that many small edits cost constant time each and leave little behind.
    pub(crate) fn sweep_if_doubled(&mut self) {
        if self.store.used_bytes() > 2 * self.store.swept_bytes {
            self.sweep();
        }
    }
}

impl Store {
    pub(crate) fn retain(&mut self, Marks(mut numbers): Marks) -> Renumbering {
        let Self { leaves, branches, .. } = self;
        compact(&mut leaves.all, &mut numbers[0]);
        leaves.reindex();
        for (below, Branches { quads, ids }) in branches.iter_mut().enumerate() {
            compact(quads, &mut numbers[below + 1]);
            *ids = QuadTable::default();
            ids.reserve(quads.len());
            for (id, quad) in (0..).zip(quads).skip(1) {
                *quad = quad.map(|quarter| numbers[below][quarter as usize]);
                ids.insert_new(*quad, id);
            }
        }
        Renumbering(numbers)
    }
}

/// Moves the marked squares to the front, and turns the marks into their new ids.
fn compact<Square: Copy>(squares: &mut Vec<Square>, marks: &mut [Id]) {
    let mut count = 0;
    for (id, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != DROPPED) {
        (squares[count], *mark) = (squares[id], count as Id);
        count += 1;
    }
    squares.truncate(count);
    squares.shrink_to_fit();
}
