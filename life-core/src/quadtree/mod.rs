//! A quadtree that stores equal squares once.
//!
//! A square of level `n` has a side of `2^n` cells. At level 4 it is a leaf of 16×16 bits; above, it is
//! four squares of the level below. Empty space costs nothing and repeats cost an id, so memory follows
//! what a pattern contains and never how far it spreads.
//!
//! ```text
//! ┌────┬────┐
//! │ 0  │ 1  │   The root's centre is always the top-left corner of the cell (0, 1). Macrocell files
//! ├────┼────┤   put it there, so their nodes load and save without being shifted.
//! │ 2  │ 3  │
//! └────┴────┘
//! ```

mod build;
mod compare;
mod edit;
mod heights;
mod measure;
mod read;
mod rebuild;
mod store;
mod sweep;
mod table;

pub(crate) use build::{TreeBuilder, patch_on, quarters_on, root_around};
pub(crate) use heights::Heights;
pub(crate) use read::reading_bytes;
pub(crate) use store::{MOST_BYTES, Store, is_leaf, leaf_entry, leaf_id};
pub(crate) use sweep::{Answers, Kept};
pub(crate) use table::{Answer, ENTRIES_A_THREAD, Marks, Open, Probes, QuadTable, Room, Shared, is_known};

use crate::{Error, Int, Viewport};

/// A square's number in its [`Store`].
pub(crate) type Id = u32;

/// The square of any level that has no live cell.
pub(crate) const EMPTY: Id = 0;

/// A square's quarters: north-west, north-east, south-west, south-east.
pub(crate) type Quad = [Id; 4];

/// Rows from the top, each with its leftmost cell in bit 0.
pub(crate) type Leaf = [u16; LEAF_SIDE];

/// A leaf, as the key of a table.
pub(crate) type LeafWords = [u64; 4];

pub(crate) const LEAF_LEVEL: usize = 4;
pub(crate) const LEAF_SIDE: usize = 1 << LEAF_LEVEL;

/// The cells of four leaves, in whole rows.
pub(crate) type Patch = [u32; PATCH_SIDE];

pub(crate) const PATCH_LEVEL: usize = LEAF_LEVEL + 1;
pub(crate) const PATCH_SIDE: usize = 1 << PATCH_LEVEL;

/// The deepest tree.
pub(crate) const MAX_LEVEL: usize = 2048;

/// The id that stands for the root, at any level, in a tree that is read as if it had been grown.
const PADDED_ROOT: Id = 5;

/// Cells of any extent.
#[derive(Clone)]
pub(crate) struct Quadtree {
    pub(crate) store: Store,
    pub(crate) root: Id,
    /// The root's level, which is always above a patch's.
    pub(crate) level: usize,
}

impl Default for Quadtree {
    fn default() -> Self {
        Self { store: Store::default(), root: EMPTY, level: PATCH_LEVEL + 1 }
    }
}

impl Quadtree {
    /// The root's top-left cell.
    pub(crate) fn corner(&self) -> (Int, Int) {
        let half = Int::power_of_two(self.level - 1);
        (-&half + Viewport::CENTRE.0, -half + Viewport::CENTRE.1)
    }

    fn check_level(level: usize) -> Result<(), Error> {
        let too_large = Error::TooLarge { what: "the pattern's extent", log2_limit: MAX_LEVEL };
        if level > MAX_LEVEL { Err(too_large) } else { Ok(()) }
    }

    /// Surrounds the root with empty space until it has at least the given level.
    pub(crate) fn grow_to(&mut self, level: usize) -> Result<(), Error> {
        Self::check_level(level)?;
        while self.level < level {
            self.root = self.store.surround(self.root);
            self.level += 1;
        }
        Ok(())
    }

    /// The root's id if it were grown to `level`, for [`Quadtree::padded_quad`].
    fn padded_root(&self, level: usize) -> Id {
        debug_assert!(level >= self.level);
        if self.root == EMPTY { EMPTY } else { PADDED_ROOT }
    }

    /// A square's quarters, as if the tree had been grown but without changing it. From the root's level up, ids 1 to
    /// 4 are the squares that have one of the root's quarters in their inner corner.
    fn padded_quad(&self, level: usize, id: Id) -> Quad {
        if level < self.level {
            return self.store.quad(id);
        }
        let around_centre = |corner: usize| match self.store.quad(self.root)[corner] {
            quarter if quarter == EMPTY || level == self.level => quarter,
            _ => corner as Id + 1,
        };
        std::array::from_fn(|at| match id {
            PADDED_ROOT => around_centre(at),
            _ if id as usize == 4 - at => around_centre(3 - at),
            _ => EMPTY,
        })
    }

    /// Takes away the empty space around the root.
    pub(crate) fn shrink(&mut self) {
        while let Some(inner) = self.store.middle(self.level - 1, self.store.quad(self.root)) {
            self.level -= 1;
            self.root = self.store.intern(inner);
        }
    }
}

#[inline(always)]
pub(crate) fn join_leaves(leaves: &[Leaf; 4]) -> Patch {
    let mut patch = [0; PATCH_SIDE];
    for (rows, [west, east]) in patch.as_chunks_mut::<LEAF_SIDE>().0.iter_mut().zip(leaves.as_chunks().0) {
        *rows = std::array::from_fn(|y| u32::from(west[y]) | u32::from(east[y]) << LEAF_SIDE);
    }
    patch
}

/// The cells of a leaf's size that lie (`x`, `y`) into a patch.
#[inline(always)]
pub(crate) fn window(patch: &Patch, x: usize, y: usize) -> Leaf {
    let rows = &patch[y..y + LEAF_SIDE];
    std::array::from_fn(|down| (rows[down] >> x) as u16)
}

#[inline]
pub(crate) fn split_patch(patch: &Patch) -> [Leaf; 4] {
    std::array::from_fn(|at| window(patch, at % 2 * LEAF_SIDE, at / 2 * LEAF_SIDE))
}

/// The sixteen squares two levels down from four neighbours, as rows of a grid.
#[inline(always)]
pub(crate) fn grid([nw, ne, sw, se]: [Quad; 4]) -> [[Id; 4]; 4] {
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

/// The four squares of a grid whose north-west one is in column `x` of row `y`.
#[inline(always)]
pub(crate) fn quad_at<const SIDE: usize>(grid: &[[Id; SIDE]; SIDE], x: usize, y: usize) -> Quad {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}
