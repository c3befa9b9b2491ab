//! Where squares are kept, each exactly once.

use bytemuck::cast;

use super::table::{MOST_ENTRIES, QuadTable, Table};
use super::{EMPTY, Id, Leaf, PATCH_LEVEL, Patch, Quad, join_leaves, split_patch};
use crate::{Budget, Error};

/// How many squares are added between looks at the memory.
const CHECK_EVERY: usize = 256;

/// Set in the id of every leaf but the empty one.
const LEAF: Id = MOST_ENTRIES as Id;

/// The id of the leaf in an entry of [`Store::leaves`].
#[inline(always)]
pub(crate) fn leaf_id(entry: Id) -> Id {
    std::hint::select_unpredictable(entry == EMPTY, EMPTY, entry | LEAF)
}

/// The opposite of [`leaf_id`].
#[inline(always)]
pub(crate) fn leaf_entry(id: Id) -> Id {
    id & !LEAF
}

#[inline(always)]
pub(crate) fn is_leaf(id: Id) -> bool {
    id & LEAF != 0
}

/// Every distinct square. Equal squares get equal ids, so comparing them is free.
#[derive(Clone, Default)]
pub(crate) struct Store {
    pub(crate) leaves: Table<4, 4>,
    /// The squares of all higher levels, by their quarters. Each has room for HashLife to note its future.
    pub(crate) branches: QuadTable,
    /// Calls of [`Store::check_now_and_then`] so far.
    checks: usize,
    /// The bytes in use after the last sweep.
    pub(super) swept_bytes: usize,
}

impl Store {
    #[inline(always)]
    pub(crate) fn leaf(&self, id: Id) -> &Leaf {
        bytemuck::cast_ref(self.leaves.entry(leaf_entry(id)))
    }

    #[inline(always)]
    pub(crate) fn quad(&self, id: Id) -> Quad {
        self.branches.quad(id)
    }

    /// How many [places](Store::place) there are.
    pub(crate) fn places(&self) -> usize {
        self.branches.len() + self.leaves.len()
    }

    /// A square's place in a list that has one for each, leaf or not.
    #[inline]
    pub(crate) fn place(&self, id: Id) -> usize {
        if is_leaf(id) { self.branches.len() + leaf_entry(id) as usize } else { id as usize }
    }

    /// The cells of four leaves.
    #[inline]
    pub(crate) fn patch(&self, quad: Quad) -> Patch {
        join_leaves(&quad.map(|id| *self.leaf(id)))
    }

    #[inline]
    pub(crate) fn intern_leaf(&mut self, leaf: &Leaf) -> Id {
        leaf_id(self.leaves.intern(cast(*leaf)))
    }

    pub(crate) fn intern_patch(&mut self, patch: &Patch) -> Id {
        let quad = split_patch(patch).map(|leaf| self.intern_leaf(&leaf));
        self.intern(quad)
    }

    /// The square with these quarters.
    pub(crate) fn intern(&mut self, quad: Quad) -> Id {
        self.branches.intern(cast(quad))
    }

    /// The square one level up that has this one in its middle, and nothing around it.
    pub(super) fn surround(&mut self, id: Id) -> Id {
        let inner = self.quad(id);
        let outer = std::array::from_fn(|corner| {
            let mut quad = [EMPTY; 4];
            quad[3 - corner] = inner[corner];
            self.intern(quad)
        });
        self.intern(outer)
    }

    /// A square of level `from` as one of level `to` around the same centre. Its cells must fit.
    pub(crate) fn reframe(&mut self, id: Id, from: usize, to: usize) -> Id {
        let id = (from..to).fold(id, |id, _| self.surround(id));
        (to..from)
            .rev()
            .fold(id, |id, level| self.intern(self.middle(level, self.quad(id)).expect("the cells fit")))
    }

    /// Of four squares of `level`, the quarters that meet in the middle, if those are patches at least and the others
    /// are empty.
    pub(super) fn middle(&self, level: usize, four: Quad) -> Option<Quad> {
        let quarters = (level > PATCH_LEVEL).then(|| four.map(|id| self.quad(id)))?;
        let is_hollow =
            (0..16).all(|index| index % 4 == 3 - index / 4 || quarters[index / 4][index % 4] == EMPTY);
        is_hollow.then(|| std::array::from_fn(|corner| quarters[corner][3 - corner]))
    }

    /// The memory that the squares and their tables take.
    pub(crate) fn used_bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes()
    }

    /// The memory in use, with room for the tables to grow once, or for a walk over all the squares, as for the population.
    pub(crate) fn bytes(&self) -> usize {
        self.used_bytes() / 2 * 3
    }

    /// For a loop that adds a few squares each time round, and holds `scratch` bytes of its own.
    #[inline]
    pub(crate) fn check_now_and_then(&mut self, budget: Budget, scratch: usize) -> Result<(), Error> {
        self.checks += 1;
        if self.checks.is_multiple_of(CHECK_EVERY) {
            budget.at_most(MOST_BYTES).check(self.bytes() + scratch)?;
        }
        Ok(())
    }
}

/// With more memory than this, the ids could run out. An entry takes at least 32 bytes, with its share of the index.
pub(crate) const MOST_BYTES: u64 = 32 * MOST_ENTRIES as u64;
