//! Population and bounds, in time that follows the distinct squares and not the cells.

use std::ops::{AddAssign, Mul};

use hashbrown::HashMap;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, PATCH_LEVEL, Quadtree};
use crate::{Int, Rect};

impl Quadtree {
    /// The live cells, the patches that hold any, and how many of those patches differ.
    pub(crate) fn count(&self) -> (Int, Int, usize) {
        // A square of level 31 has 2⁶² cells.
        if self.level < 32 { self.count_as::<u64>() } else { self.count_as::<Int>() }
    }

    /// Hands the number of copies of each square down to its quarters.
    fn count_as<Count>(&self) -> (Int, Int, usize)
    where
        Count: Clone + Default + From<u32> + Into<Int> + AddAssign + Mul<Output = Count>,
    {
        let mut copies: HashMap<Id, Count> = [(self.root, 1.into())].into();
        for _ in PATCH_LEVEL..self.level {
            let mut below = HashMap::with_capacity(copies.len());
            for (id, count) in copies {
                for quarter in self.store.quad(id).into_iter().filter(|&quarter| quarter != EMPTY) {
                    *below.entry(quarter).or_default() += count.clone();
                }
            }
            copies = below;
        }
        let (mut cells, mut patches, distinct) = (Count::default(), Count::default(), copies.len());
        for (id, count) in copies {
            patches += count.clone();
            let words = self.store.quad(id).map(|leaf| bytemuck::cast::<_, [u64; 4]>(*self.store.leaf(leaf)));
            cells += count * words.as_flattened().iter().map(|word| word.count_ones()).sum::<u32>().into();
        }
        (cells.into(), patches.into(), distinct)
    }

    /// The box around the live cells.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        if self.root == EMPTY {
            return None;
        }
        let columns = |leaf: &Leaf| leaf.iter().fold(0, |any, row| any | row);
        let rows = |leaf: &Leaf| (0..LEAF_SIDE).map(|y| u16::from(leaf[y] != 0) << y).sum::<u16>();
        let left = self.margin([0, 2], [1, 3], |leaf| columns(leaf).trailing_zeros());
        let right = self.margin([1, 3], [0, 2], |leaf| columns(leaf).leading_zeros());
        let top = self.margin([0, 1], [2, 3], |leaf| rows(leaf).trailing_zeros());
        let bottom = self.margin([2, 3], [0, 1], |leaf| rows(leaf).leading_zeros());
        let ((x, y), side) = (self.corner(), Int::power_of_two(self.level));
        Some(Rect::new(x + &left, y + &top, &side - left - right, side - top - bottom))
    }

    /// The empty space between the live cells and the side of the root where the `near` quarters are.
    fn margin(&self, near: [usize; 2], far: [usize; 2], leaf_margin: impl Fn(&Leaf) -> u32) -> Int {
        let (mut margin, mut outermost) = (Int::ZERO, vec![self.root]);
        for level in (LEAF_LEVEL + 1..=self.level).rev() {
            let inhabited = |half: [usize; 2]| -> Vec<Id> {
                let quarters = outermost.iter().flat_map(|&id| half.map(|at| self.store.quad(id)[at]));
                quarters.filter(|&id| id != EMPTY).collect()
            };
            let mut next = inhabited(near);
            if next.is_empty() {
                margin += Int::power_of_two(level - 1);
                next = inhabited(far);
            }
            next.sort_unstable();
            next.dedup();
            outermost = next;
        }
        margin + outermost.into_iter().map(|id| leaf_margin(self.store.leaf(id))).min().unwrap_or(0)
    }
}
