//! Where squares are kept, each exactly once.

use super::leaves::Leaves;
use super::table::QuadTable;
use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Quad, push};
use crate::budget::with_gaps;
use crate::{Budget, Error};

/// How many squares are added between looks at the memory.
const CHECK_EVERY: usize = 256;

/// The branches of one level.
#[derive(Clone)]
pub(super) struct Branches {
    pub(super) quads: Vec<Quad>,
    pub(super) ids: QuadTable,
}

/// Every distinct square of every level. Equal squares get equal ids, so comparing them is free.
#[derive(Clone, Default)]
pub(crate) struct Store {
    pub(super) leaves: Leaves,
    /// The branches of each level, from the one above the leaves upwards.
    pub(super) branches: Vec<Branches>,
    /// Calls of [`Store::check_now_and_then`] so far.
    checks: usize,
    /// The bytes in use after the last sweep.
    pub(super) swept_bytes: usize,
}

impl Store {
    #[inline(always)]
    pub(crate) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.all[id as usize]
    }

    /// The quarters of each square of a level above the leaves, by id.
    #[inline]
    pub(crate) fn quads(&self, level: usize) -> &[Quad] {
        self.branches.get(level - LEAF_LEVEL - 1).map_or(&[[EMPTY; 4]], |branches| &branches.quads)
    }

    /// One more than the highest id of a level.
    pub(crate) fn count(&self, level: usize) -> usize {
        if level == LEAF_LEVEL { self.leaves.all.len() } else { self.quads(level).len() }
    }

    #[inline]
    pub(crate) fn quad(&self, level: usize, id: Id) -> Quad {
        self.quads(level)[id as usize]
    }

    /// The cells of a leaf's size that lie (`x`, `y`) into four leaves.
    #[inline]
    pub(crate) fn leaf_window(&self, quad: Quad, x: usize, y: usize) -> Leaf {
        std::array::from_fn(|down| {
            let (half, row) = ((y + down) / LEAF_SIDE * 2, (y + down) % LEAF_SIDE);
            let (west, east) = (self.leaf(quad[half])[row], self.leaf(quad[half + 1])[row]);
            ((u64::from(east) << LEAF_SIDE | u64::from(west)) >> x) as u32
        })
    }

    pub(crate) fn intern_leaf(&mut self, leaf: &Leaf) -> Id {
        self.leaves.intern(leaf)
    }

    /// Interns many leaves, with their look-ups overlapped, and appends their ids.
    pub(crate) fn intern_leaves(&mut self, leaves: &[Leaf], ids: &mut Vec<Id>) {
        self.leaves.intern_all(leaves, ids);
    }

    /// The square of `level` with these quarters.
    pub(crate) fn intern(&mut self, level: usize, quad: Quad) -> Id {
        let Branches { quads, ids } = self.level_mut(level);
        ids.reserve(1);
        ids.get_or(quad, |_| push(quads, quad))
    }

    /// Interns many squares, with their look-ups overlapped, and appends their ids.
    pub(crate) fn intern_all(&mut self, level: usize, quads: &[Quad], ids: &mut Vec<Id>) {
        let branches = self.level_mut(level);
        branches.ids.get_all_or(quads, ids, |index, _| push(&mut branches.quads, quads[index]));
    }

    /// The square one level up that has this one in its middle, and nothing around it.
    pub(super) fn surround(&mut self, level: usize, id: Id) -> Id {
        let inner = self.quad(level, id);
        let outer = std::array::from_fn(|corner| {
            let mut quad = [EMPTY; 4];
            quad[3 - corner] = inner[corner];
            self.intern(level, quad)
        });
        self.intern(level + 1, outer)
    }

    /// Of four squares of `level`, the quarters that meet in the middle, if they have quarters and the others are empty.
    pub(super) fn middle(&self, level: usize, four: Quad) -> Option<Quad> {
        let quarters = (level > LEAF_LEVEL).then(|| four.map(|id| self.quad(level, id)))?;
        let is_hollow =
            (0..16).all(|index| index % 4 == 3 - index / 4 || quarters[index / 4][index % 4] == EMPTY);
        is_hollow.then(|| std::array::from_fn(|corner| quarters[corner][3 - corner]))
    }

    fn level_mut(&mut self, level: usize) -> &mut Branches {
        let index = level - LEAF_LEVEL - 1;
        if self.branches.len() <= index {
            let empty = || Branches { quads: vec![[EMPTY; 4]], ids: QuadTable::default() };
            self.branches.resize_with(index + 1, empty);
        }
        &mut self.branches[index]
    }

    pub(crate) fn largest_table_bytes(&self) -> usize {
        self.branches.iter().map(|level| level.ids.bytes()).fold(self.leaves.table_bytes(), usize::max)
    }

    /// The memory that the squares and their tables take, with the number for each that sweeping or saving needs.
    pub(crate) fn used_bytes(&self) -> usize {
        let branches = self
            .branches
            .iter()
            .map(|level| with_gaps(level.quads.len() * size_of::<(Quad, Id)>()) + level.ids.bytes());
        self.leaves.all.len() * size_of::<(Leaf, Id)>() + self.leaves.table_bytes() + branches.sum::<usize>()
    }

    /// The memory in use, with room for the largest table to double. A walk over the squares, as for the population, needs no more.
    pub(crate) fn bytes(&self) -> usize {
        self.used_bytes() + 2 * self.largest_table_bytes()
    }

    /// For a loop that adds a few squares each time round, and holds `scratch` bytes of its own.
    #[inline]
    pub(crate) fn check_now_and_then(&mut self, budget: Budget, scratch: usize) -> Result<(), Error> {
        self.checks += 1;
        if self.checks.is_multiple_of(CHECK_EVERY) { budget.check(self.bytes() + scratch) } else { Ok(()) }
    }
}
