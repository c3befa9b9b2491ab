//! Where squares are kept, each exactly once.

use super::leaves::Leaves;
use super::table::QuadTable;
use super::{EMPTY, Id, LEAF_LEVEL, Leaf, Quad, push};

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
    /// From the level above the leaves upwards.
    pub(super) branches: Vec<Branches>,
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

    #[inline]
    pub(crate) fn quad(&self, level: usize, id: Id) -> Quad {
        self.quads(level)[id as usize]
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

    /// The memory in use.
    pub(crate) fn bytes(&self) -> usize {
        let branches = self.branches.iter().map(|level| size_of_val(&level.quads[..]) + level.ids.bytes());
        size_of_val(&self.leaves.all[..]) + self.leaves.table_bytes() + branches.sum::<usize>()
    }
}
