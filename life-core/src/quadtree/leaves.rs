//! Leaves, each stored once.

use super::table::QuadTable;
use super::{EMPTY, Id, LEAF_SIDE, Leaf, Quad, push};
use crate::kernel::prefetch;

#[derive(Clone)]
pub(super) struct Leaves {
    pub(super) all: Vec<Leaf>,
    /// The leaves' ids, by fingerprint. A match is always checked, and a clash takes the next key along.
    ids: QuadTable,
    fingerprints: Vec<Quad>,
}

impl Default for Leaves {
    fn default() -> Self {
        Self { all: vec![[0; LEAF_SIDE]], ids: QuadTable::default(), fingerprints: Vec::new() }
    }
}

impl Leaves {
    pub(super) fn intern(&mut self, leaf: &Leaf) -> Id {
        self.intern_under(fingerprint(leaf), leaf)
    }

    fn intern_under(&mut self, mut key: Quad, leaf: &Leaf) -> Id {
        loop {
            self.ids.reserve(1);
            let id = self.ids.get_or(key, |_| push(&mut self.all, *leaf));
            if same(&self.all[id as usize], leaf) {
                return id;
            }
            key[2] += 1;
        }
    }

    /// Interns many, with their look-ups overlapped, and appends their ids.
    pub(super) fn intern_all(&mut self, leaves: &[Leaf], ids: &mut Vec<Id>) {
        self.fingerprints.clear();
        self.fingerprints.extend(leaves.iter().map(fingerprint));
        let start = ids.len();
        self.ids.get_all_or(&self.fingerprints, ids, |index, _| push(&mut self.all, leaves[index]));
        for &id in &ids[start..] {
            self.all[id as usize].iter().step_by(LEAF_SIDE / 2 - 1).for_each(prefetch);
        }
        for (id, leaf) in ids[start..].iter_mut().zip(leaves) {
            if !same(&self.all[*id as usize], leaf) {
                *id = self.intern(leaf);
            }
        }
    }

    /// Finds the leaves again after they have been moved.
    pub(super) fn reindex(&mut self) {
        self.ids = QuadTable::default();
        self.ids.reserve(self.all.len());
        for (id, leaf) in (0..).zip(&self.all).skip(1) {
            let mut key = fingerprint(leaf);
            while self.ids.get_or(key, |_| id) != id {
                key[2] += 1;
            }
        }
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.ids.bytes()
    }
}

/// Unlike `==`, this is not a call.
#[inline(always)]
fn same(a: &Leaf, b: &Leaf) -> bool {
    a.iter().zip(b).fold(0, |any, (a, b)| any | a ^ b) == 0
}

/// A sum of products of rows, which is zero for the empty leaf.
#[inline(always)]
fn fingerprint(leaf: &Leaf) -> Quad {
    const SALT: [u64; LEAF_SIDE / 2] = {
        let (mut salt, mut at) = ([0x9e37_79b9_7f4a_7c15_u64; LEAF_SIDE / 2], 1);
        while at < salt.len() {
            salt[at] = (salt[at - 1] ^ salt[at - 1] >> 29).wrapping_mul(0xd1b5_4a32_d192_ed03) | 1;
            at += 1;
        }
        salt
    };
    let product = |(rows, salt): (&[u32; 2], u64)| {
        let wide = u128::from(bytemuck::cast::<_, u64>(*rows)) * u128::from(salt);
        (wide >> 64) as u64 ^ wide as u64
    };
    let sum = leaf.as_chunks().0.iter().zip(SALT).map(product).fold(0, u64::wrapping_add);
    [sum as Id, (sum >> 32) as Id, EMPTY, EMPTY]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_with_one_fingerprint_keep_their_own_ids() {
        let mut leaves = Leaves::default();
        let ids = [1, 2, 0, 1, 2].map(|row| leaves.intern_under([EMPTY; 4], &[row; LEAF_SIDE]));
        assert_eq!(ids, [1, 2, EMPTY, 1, 2]);
    }
}
