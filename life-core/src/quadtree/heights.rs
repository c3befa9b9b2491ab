//! How high each square is above the leaves, which the store itself does not record.

use super::{EMPTY, Id, Quad, Store, is_leaf};

/// Heights count from 1 for a patch, and stop at 255. The empty square's is 0.
pub(crate) struct Heights(Vec<u8>);

impl Heights {
    pub(crate) fn of(store: &Store) -> Self {
        let mut heights = Self(vec![0; store.branches.len()]);
        for id in 1..heights.0.len() {
            // A square's quarters nearly always come before it, so this is mostly one step.
            let (mut below, mut steps) = (id as Id, 0_u8);
            while below != EMPTY && !is_leaf(below) && heights.0[below as usize] == 0 {
                (below, steps) = (inhabited_quarter(store.quad(below)), steps.saturating_add(1));
            }
            heights.0[id] = heights.under(below).map_or(0, |height| height.saturating_add(steps));
        }
        heights
    }

    /// That of the square with these quarters.
    #[inline]
    pub(crate) fn of_quad(&self, quad: Quad) -> u8 {
        self.under(inhabited_quarter(quad)).map_or(0, |height| height.saturating_add(1))
    }

    /// The height of a quarter that is not empty, with 0 for a leaf.
    #[inline]
    fn under(&self, quarter: Id) -> Option<u8> {
        (quarter != EMPTY).then(|| if is_leaf(quarter) { 0 } else { self.0[quarter as usize] })
    }
}

fn inhabited_quarter(quad: Quad) -> Id {
    quad.into_iter().fold(EMPTY, Id::max)
}
