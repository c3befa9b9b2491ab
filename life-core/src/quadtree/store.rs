//! Where squares are kept, each exactly once.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::table::QuadTable;
use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Quad};

/// The branches of one level.
#[derive(Clone)]
pub(super) struct Branches {
    pub(super) quads: Vec<Quad>,
    pub(super) ids: QuadTable,
}

impl Branches {
    #[inline(always)]
    fn intern(&mut self, quad: Quad) -> Id {
        if quad == [EMPTY; 4] {
            return EMPTY;
        }
        let id = *self.ids.get_or_insert(quad, self.quads.len() as Id);
        if id as usize == self.quads.len() {
            self.quads.push(quad);
        }
        id
    }
}

/// Every distinct square of every level. Equal squares get equal ids, so comparing them is free.
#[derive(Clone)]
pub(crate) struct Store {
    pub(super) leaves: Vec<Leaf>,
    pub(super) leaf_ids: HashTable<Id>,
    pub(super) hasher: DefaultHashBuilder,
    /// From the level above the leaves upwards.
    pub(super) branches: Vec<Branches>,
}

impl Default for Store {
    fn default() -> Self {
        let leaves = vec![[0; LEAF_SIDE]];
        Self {
            leaves,
            leaf_ids: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            branches: Vec::new(),
        }
    }
}

impl Store {
    #[inline(always)]
    pub(crate) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id as usize]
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
        if *leaf == [0; LEAF_SIDE] {
            return EMPTY;
        }
        let Self { leaves, leaf_ids, hasher, .. } = self;
        let same = |&id: &Id| leaves[id as usize] == *leaf;
        let entry = leaf_ids.entry(hasher.hash_one(leaf), same, |&id| hasher.hash_one(&leaves[id as usize]));
        *entry
            .or_insert_with(|| {
                leaves.push(*leaf);
                leaves.len() as Id - 1
            })
            .get()
    }

    /// The square of `level` with these quarters.
    pub(crate) fn intern(&mut self, level: usize, quad: Quad) -> Id {
        let branches = self.level_mut(level);
        branches.ids.reserve(1);
        branches.intern(quad)
    }

    /// Interns many squares, with their look-ups overlapped, and appends their ids.
    pub(crate) fn intern_all(&mut self, level: usize, quads: &[Quad], ids: &mut Vec<Id>) {
        let branches = self.level_mut(level);
        branches.ids.reserve(quads.len());
        quads.iter().for_each(|&quad| branches.ids.prefetch(quad));
        ids.extend(quads.iter().map(|&quad| branches.intern(quad)));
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
        self.branches.iter().map(|level| level.ids.bytes()).fold(self.leaf_ids.allocation_size(), usize::max)
    }

    /// The memory in use.
    pub(crate) fn bytes(&self) -> usize {
        let branches = self.branches.iter().map(|level| size_of_val(&level.quads[..]) + level.ids.bytes());
        size_of_val(&self.leaves[..]) + self.leaf_ids.allocation_size() + branches.sum::<usize>()
    }
}
