//! Making one tree from others, a level at a time.
//!
//! Copying, moving, cutting, turning and combining all have one shape. Each square of the result is named by a key,
//! such as the id of the square that it copies, and a key says what the square's quarters are. Going down lists each
//! level's distinct keys; coming back up turns them into squares. So equal squares are worked on once, and a tree
//! thousands of levels deep needs no deep stack.

use std::hash::Hash;

use hashbrown::HashMap;

use super::{Id, LEAF_LEVEL, Leaf, Quad, Store};
use crate::budget::{bytes_of, push_sparingly};
use crate::{Budget, Error};

/// A quarter of a square that is being made.
#[derive(Clone, Copy)]
pub(super) enum Quarter<Key> {
    /// A square that is in the store already.
    Made(Id),
    ToMake(Key),
}

/// In place of an id: this bit, with the index of a key among those of its level.
const TO_MAKE: Id = 1 << 31;

impl Store {
    /// Makes the square of level `top` that `root` names. `budget` does not count this store.
    pub(super) fn rebuild<Key: Copy + Eq + Hash>(
        &mut self,
        (top, root): (usize, Key),
        quarters: impl Fn(&Self, usize, Key) -> [Quarter<Key>; 4],
        leaf: impl Fn(&Self, Key) -> Leaf,
        budget: Budget,
    ) -> Result<Id, Error> {
        // All levels' keys and plans lie one after another, from the top down.
        let (mut keys, mut plans, mut starts) = (vec![root], Vec::<Quad>::new(), Vec::new());
        let mut indices = HashMap::new();
        for level in (LEAF_LEVEL + 1..=top).rev() {
            let (start, end) = (plans.len(), keys.len());
            for at in start..end {
                // A map takes three times its size while it doubles.
                self.check_now_and_then(
                    budget,
                    bytes_of(&keys) + bytes_of(&plans) + 3 * indices.allocation_size(),
                )?;
                let plan = quarters(self, level, keys[at]).map(|quarter| match quarter {
                    Quarter::Made(id) => id,
                    Quarter::ToMake(key) => *indices.entry(key).or_insert_with(|| {
                        push_sparingly(&mut keys, key);
                        TO_MAKE | (keys.len() - 1 - end) as Id
                    }),
                });
                push_sparingly(&mut plans, plan);
            }
            indices.clear();
            starts.push(start);
        }
        drop(indices);

        let scratch = bytes_of(&keys) + bytes_of(&plans) + keys.len() * size_of::<Id>();
        let (mut below, mut made) = (Vec::new(), Vec::new());
        for &key in &keys[plans.len()..] {
            self.check_now_and_then(budget, scratch)?;
            made.push(self.intern_leaf(&leaf(self, key)));
        }
        for start in starts.into_iter().rev() {
            std::mem::swap(&mut below, &mut made);
            made.clear();
            for plan in plans.drain(start..) {
                self.check_now_and_then(budget, scratch)?;
                let quad = plan.map(|id| if id < TO_MAKE { id } else { below[(id - TO_MAKE) as usize] });
                made.push(self.intern(quad));
            }
        }
        Ok(made[0])
    }
}
