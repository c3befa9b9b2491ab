//! Moving, cutting and combining trees. Each distinct square is worked on once.

use std::array::from_fn;

use hashbrown::HashMap;

use super::{EMPTY, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Quad, Quadtree, Store, TreeBuilder, grid, quad_at};
use crate::board::bits::low_mask;
use crate::{Error, Int, Rect};

/// What has been worked out so far, by level and input.
type Memo<Key> = HashMap<(usize, Key), Id>;

/// A straight cut, which keeps the cells on one side.
struct Cut {
    /// How many cells of the root lie before it.
    offset: Int,
    across_x: bool,
    keep_before: bool,
}

impl Quadtree {
    /// A copy without the squares that the root no longer uses.
    pub(crate) fn compacted(&self) -> Self {
        let mut store = Store::default();
        let root = store.copy(&self.store, self.level, self.root, &mut Memo::new());
        Self { store, root, level: self.level }
    }

    pub(crate) fn has_same_cells(mut self, mut other: Self) -> bool {
        self.shrink();
        other.shrink();
        self.level == other.level
            && self.root == self.store.copy(&other.store, other.level, other.root, &mut Memo::new())
    }

    /// Moves every cell.
    pub(crate) fn translate(&mut self, dx: &Int, dy: &Int) -> Result<(), Error> {
        // The moved cells are a window of half the root's side, near its middle.
        self.grow_to(self.level.max(dx.bits().max(dy.bits()) as usize + 1) + 2)?;
        let middle = Int::power_of_two(self.level - 2);
        let quad = self.store.quad(self.level, self.root);
        self.level -= 1;
        self.root = self.store.window(self.level, quad, &(&middle - dx, middle - dy), &mut Memo::new());
        self.shrink();
        Ok(())
    }

    /// Kills every cell outside `rect`.
    pub(crate) fn clip(&mut self, rect: &Rect) {
        let ((x, y), side) = (self.corner(), Int::power_of_two(self.level));
        for (offset, across_x, keep_before) in [
            (&rect.x - &x, true, false),
            (rect.right() - &x, true, true),
            (&rect.y - &y, false, false),
            (rect.bottom() - &y, false, true),
        ] {
            if offset > 0 && offset < side {
                let cut = Cut { offset, across_x, keep_before };
                self.root = self.store.cut(self.level, self.root, &cut, &mut Memo::new());
            } else if keep_before == (offset <= 0) {
                self.root = EMPTY;
            }
        }
    }

    /// Flips every cell that is alive in `cells`.
    pub(crate) fn toggle(&mut self, cells: TreeBuilder) -> Result<(), Error> {
        let (root, level) = cells.finish_in(&mut self.store);
        self.grow_to(level)?;
        let ours = (std::mem::replace(&mut self.root, root), std::mem::replace(&mut self.level, level));
        self.grow_to(ours.1)?;
        self.root = self.store.xor(self.level, ours.0, self.root);
        Ok(())
    }
}

impl Store {
    fn remember<Key: std::hash::Hash + Eq>(
        &mut self,
        memo: &mut Memo<Key>,
        key: (usize, Key),
        work: impl FnOnce(&mut Self, &mut Memo<Key>) -> Id,
    ) -> Id {
        if let Some(&id) = memo.get(&key) {
            return id;
        }
        let id = work(self, memo);
        memo.insert(key, id);
        id
    }

    fn copy(&mut self, source: &Self, level: usize, id: Id, memo: &mut Memo<Id>) -> Id {
        self.remember(memo, (level, id), |store, memo| {
            if level == LEAF_LEVEL {
                return store.intern_leaf(source.leaf(id));
            }
            let mut quad = source.quad(level, id);
            for quarter in &mut quad {
                *quarter = store.copy(source, level - 1, *quarter, memo);
            }
            store.intern(level, quad)
        })
    }

    /// The cells of a leaf's size that lie (`x`, `y`) into four leaves.
    #[inline]
    pub(crate) fn leaf_window(&self, quad: Quad, x: usize, y: usize) -> Leaf {
        from_fn(|down| {
            let (half, row) = ((y + down) / LEAF_SIDE * 2, (y + down) % LEAF_SIDE);
            let (west, east) = (self.leaf(quad[half])[row], self.leaf(quad[half + 1])[row]);
            ((u64::from(east) << LEAF_SIDE | u64::from(west)) >> x) as u32
        })
    }

    /// The square of `level` that lies `offset`, modulo its side, into four squares of that level.
    fn window(&mut self, level: usize, quad: Quad, offset: &(Int, Int), memo: &mut Memo<Quad>) -> Id {
        self.remember(memo, (level, quad), |store, memo| {
            if level == LEAF_LEVEL {
                let (x, y) = (offset.0.low_bits(LEAF_LEVEL), offset.1.low_bits(LEAF_LEVEL));
                return store.intern_leaf(&store.leaf_window(quad, x as usize, y as usize));
            }
            let grid = grid(quad.map(|id| store.quad(level, id)));
            let (x, y) = (usize::from(offset.0.bit(level - 1)), usize::from(offset.1.bit(level - 1)));
            let mut quarters = [EMPTY; 4];
            for (at, quarter) in quarters.iter_mut().enumerate() {
                *quarter = store.window(level - 1, quad_at(&grid, x + at % 2, y + at / 2), offset, memo);
            }
            store.intern(level, quarters)
        })
    }

    /// What `cut` leaves of a square that it runs through.
    fn cut(&mut self, level: usize, id: Id, cut: &Cut, memo: &mut Memo<Id>) -> Id {
        if id == EMPTY {
            return EMPTY;
        }
        self.remember(memo, (level, id), |store, memo| {
            if level == LEAF_LEVEL {
                let before = low_mask(cut.offset.low_bits(LEAF_LEVEL) as usize) as u32;
                let kept = if cut.keep_before { before } else { !before };
                let mask = |y: usize| if cut.across_x { kept } else { (kept >> y & 1).wrapping_neg() };
                return store.intern_leaf(&from_fn(|y| store.leaf(id)[y] & mask(y)));
            }
            let mut quad = store.quad(level, id);
            for (at, quarter) in quad.iter_mut().enumerate() {
                let in_second_half = if cut.across_x { at % 2 == 1 } else { at / 2 == 1 };
                if in_second_half == cut.offset.bit(level - 1) {
                    *quarter = store.cut(level - 1, *quarter, cut, memo);
                } else if in_second_half == cut.keep_before {
                    *quarter = EMPTY;
                }
            }
            store.intern(level, quad)
        })
    }

    fn xor(&mut self, level: usize, a: Id, b: Id) -> Id {
        if a == EMPTY || b == EMPTY {
            a.max(b)
        } else if level == LEAF_LEVEL {
            self.intern_leaf(&from_fn(|y| self.leaf(a)[y] ^ self.leaf(b)[y]))
        } else {
            let (mut quad, other) = (self.quad(level, a), self.quad(level, b));
            for (quarter, other) in quad.iter_mut().zip(other) {
                *quarter = self.xor(level - 1, *quarter, other);
            }
            self.intern(level, quad)
        }
    }
}
