//! Copying, moving, cutting, turning and combining trees. Each is a [rebuild](super::rebuild), so none expands one.

use std::array::from_fn;

use super::rebuild::Quarter::{self, Made, ToMake};
use super::{
    EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Quad, Quadtree, Store, TreeBuilder, grid, quad_at, window,
};
use crate::board::bits::low_mask;
use crate::{Budget, Error, Int, Rect, Symmetry};

/// Work on empty squares gives an empty one.
fn unless_empty<Key: Default + PartialEq>(key: Key) -> Quarter<Key> {
    if key == Key::default() { Made(EMPTY) } else { ToMake(key) }
}

/// A method that makes a new tree takes a budget that counts the old ones. One that works in place takes a budget that
/// does not count this tree.
impl Quadtree {
    /// A tree in a store of its own.
    fn rebuilt<Key: Copy + Default + Eq + std::hash::Hash>(
        (level, root): (usize, Key),
        quarters: impl Fn(usize, Key) -> [Key; 4],
        leaf: impl Fn(Key) -> Leaf,
        budget: Budget,
    ) -> Result<Self, Error> {
        let mut store = Store::default();
        let quarters = |_: &Store, level, key| quarters(level, key).map(unless_empty);
        let root = store.rebuild((level, root), quarters, |_, key| leaf(key), budget)?;
        let mut tree = Self { store, root, level };
        tree.shrink();
        Ok(tree)
    }

    /// A copy without the squares that the root no longer uses.
    pub(crate) fn compacted(&self, budget: Budget) -> Result<Self, Error> {
        let store = &self.store;
        Self::rebuilt((self.level, self.root), |_, id| store.quad(id), |id| *store.leaf(id), budget)
    }

    pub(crate) fn translated(&self, dx: &Int, dy: &Int, budget: Budget) -> Result<Self, Error> {
        // Each square of the result is a window on four squares of its own size.
        let top = self.level.max(dx.bits().max(dy.bits()) as usize + 1) + 1;
        Self::check_level(top + 1)?;
        let middle = Int::power_of_two(top - 1);
        let (left, above) = (&middle - dx, middle - dy);
        let (x, y) = (left.low_bits(LEAF_LEVEL) as usize, above.low_bits(LEAF_LEVEL) as usize);
        let quarters = |level: usize, four: Quad| {
            let grid = grid(four.map(|id| self.padded_quad(level, id)));
            let (x, y) = (usize::from(left.bit(level - 1)), usize::from(above.bit(level - 1)));
            from_fn(|at| quad_at(&grid, x + at % 2, y + at / 2))
        };
        let root = self.padded_quad(top + 1, self.padded_root(top + 1));
        Self::rebuilt((top, root), quarters, |four| window(&self.store.patch(four), x, y), budget)
    }

    /// Turned or mirrored about the root's centre.
    pub(crate) fn transformed(&self, symmetry: Symmetry, budget: Budget) -> Result<Self, Error> {
        // Coordinates are doubled, so that the centre of a square is a whole number.
        let moved = |x: usize, y: usize, side: usize| {
            let last = side as i64 - 1;
            let (x, y) = symmetry.apply(2 * x as i64 - last, 2 * y as i64 - last);
            (((x + last) / 2) as usize, ((y + last) / 2) as usize)
        };
        let quarters = |_, id| {
            let mut quad = [EMPTY; 4];
            for (at, quarter) in self.store.quad(id).into_iter().enumerate() {
                let (x, y) = moved(at % 2, at / 2, 2);
                quad[2 * y + x] = quarter;
            }
            quad
        };
        let leaf = |id| {
            let mut leaf = [0; LEAF_SIDE];
            for (y, &row) in self.store.leaf(id).iter().enumerate() {
                let cells = crate::board::bits::ones(row.into()).map(|x| moved(x, y, LEAF_SIDE));
                cells.for_each(|(x, y)| leaf[y] |= 1 << x);
            }
            leaf
        };
        Self::rebuilt((self.level, self.root), quarters, leaf, budget)
    }

    /// The cells that are alive in either tree.
    pub(crate) fn union(&self, other: &Self, budget: Budget) -> Result<Self, Error> {
        let top = self.level.max(other.level);
        let quarters = |level, (ours, theirs)| {
            let (ours, theirs) = (self.padded_quad(level, ours), other.padded_quad(level, theirs));
            from_fn(|at| (ours[at], theirs[at]))
        };
        let leaf = |(ours, theirs)| from_fn(|y| self.store.leaf(ours)[y] | other.store.leaf(theirs)[y]);
        Self::rebuilt((top, (self.padded_root(top), other.padded_root(top))), quarters, leaf, budget)
    }

    /// Kills every cell outside `rect`.
    pub(crate) fn clip(&mut self, rect: &Rect, budget: Budget) -> Result<(), Error> {
        let ((x, y), side, mut root) = (self.corner(), Int::power_of_two(self.level), self.root);
        for (offset, across_x, keep_before) in [
            (&rect.x - &x, true, false),
            (rect.right() - &x, true, true),
            (&rect.y - &y, false, false),
            (rect.bottom() - &y, false, true),
        ] {
            if offset > 0 && offset < side {
                let cut = Cut { offset, across_x, keep_before };
                let quarters = |store: &Store, level, id| cut.quarters(level, store.quad(id));
                root = self.store.rebuild(
                    (self.level, root),
                    quarters,
                    |store, id| cut.leaf(store.leaf(id)),
                    budget,
                )?;
            } else if keep_before == (offset <= 0) {
                root = EMPTY;
            }
        }
        self.root = root;
        self.shrink();
        Ok(())
    }

    /// Flips every cell that is alive in `cells`.
    pub(crate) fn toggle(&mut self, cells: TreeBuilder, budget: Budget) -> Result<(), Error> {
        let (flips, level) = cells.finish_in(&mut self.store, budget)?;
        self.grow_to(level)?;
        let flips = self.store.reframe(flips, level, self.level);
        self.root = self.store.xor(self.level, [self.root, flips], budget)?;
        Ok(())
    }
}

impl Store {
    /// The cells that are alive in just one of two squares. `budget` does not count this store.
    pub(crate) fn xor(&mut self, level: usize, squares: [Id; 2], budget: Budget) -> Result<Id, Error> {
        let quarters = |store: &Store, _, squares: [Id; 2]| {
            let [a, b] = squares.map(|id| store.quad(id));
            from_fn(
                |at| if a[at].min(b[at]) == EMPTY { Made(a[at].max(b[at])) } else { ToMake([a[at], b[at]]) },
            )
        };
        let leaf = |store: &Store, [a, b]: [Id; 2]| from_fn(|y| store.leaf(a)[y] ^ store.leaf(b)[y]);
        self.rebuild((level, squares), quarters, leaf, budget)
    }
}

/// A straight cut, which keeps the cells on one side.
struct Cut {
    /// How many cells of the root lie before it.
    offset: Int,
    across_x: bool,
    keep_before: bool,
}

impl Cut {
    /// What is left of the quarters of a square that it runs through.
    fn quarters(&self, level: usize, quad: Quad) -> [Quarter<Id>; 4] {
        from_fn(|at| {
            let in_second_half = if self.across_x { at % 2 == 1 } else { at / 2 == 1 };
            if in_second_half == self.offset.bit(level - 1) {
                unless_empty(quad[at])
            } else {
                Made(if in_second_half == self.keep_before { EMPTY } else { quad[at] })
            }
        })
    }

    /// What is left of a leaf that it runs through.
    fn leaf(&self, leaf: &Leaf) -> Leaf {
        let before = low_mask(self.offset.low_bits(LEAF_LEVEL) as usize) as u16;
        let kept = if self.keep_before { before } else { !before };
        from_fn(|y| leaf[y] & if self.across_x { kept } else { (kept >> y & 1).wrapping_neg() })
    }
}
