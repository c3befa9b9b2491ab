//! Comparing and hashing trees by their cells, whatever their ids.

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;

use super::{EMPTY, Id, LEAF_LEVEL, Quadtree};

impl Quadtree {
    pub(crate) fn has_same_cells(&self, other: &Self) -> bool {
        let top = self.level.max(other.level);
        // A store holds each square once, so in equal trees each of our ids stands for just one of theirs.
        let mut twins: HashMap<Id, Id> = [(self.padded_root(top), other.padded_root(top))].into();
        for level in (LEAF_LEVEL + 1..=top).rev() {
            let mut below = HashMap::from([(EMPTY, EMPTY)]);
            for (ours, theirs) in twins {
                let mut pairs =
                    self.padded_quad(level, ours).into_iter().zip(other.padded_quad(level, theirs));
                if pairs.any(|(ours, theirs)| *below.entry(ours).or_insert(theirs) != theirs) {
                    return false;
                }
            }
            twins = below;
        }
        twins.into_iter().all(|(ours, theirs)| self.store.leaf(ours) == other.store.leaf(theirs))
    }

    /// Feeds `hasher` the distinct squares, numbered in the order in which they first appear.
    pub(crate) fn hash_cells(&self, hasher: &mut impl Hasher) {
        // Empty space around the cells must make no difference, so the walk starts from the four squares at the centre.
        let (mut top, mut centre) = (self.level - 1, self.store.quad(self.root));
        while let Some(inner) = self.store.middle(top, centre) {
            (top, centre) = (top - 1, inner);
        }
        let mut squares = centre.to_vec();
        top.hash(hasher);
        for _ in LEAF_LEVEL..top {
            let (mut numbers, mut below) = (HashMap::<Id, usize>::from([(EMPTY, 0)]), Vec::new());
            for quarter in squares.iter().flat_map(|&id| self.store.quad(id)) {
                let number = numbers.entry(quarter).or_insert_with(|| {
                    below.push(quarter);
                    below.len()
                });
                number.hash(hasher);
            }
            squares = below;
        }
        squares.into_iter().for_each(|id| self.store.leaf(id).hash(hasher));
    }
}
