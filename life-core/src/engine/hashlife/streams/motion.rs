//! Proof that the cells of a square keep to certain lanes.
//!
//! Suppose that eight generations do no more than shift a square's cells along an axis, as far in from its edge as those
//! generations can be known. Then the next eight do the same, and so on: whatever can be known of its future lies on the
//! lines along that axis which its first eight generations touched. Two such layers whose lines are well apart never
//! have cells in one neighbourhood, so each evolves as if it were alone.
//!
//! A patch is tested by running it. A larger square passes if its nine smaller ones do, since their middles cover it.

use std::array::from_fn;

use bytemuck::cast;

use super::super::base::{self, Batch, RIM};
use super::super::tables::Tables;
use crate::board::bits::low_mask;
use crate::kernel::{Kernel, Parity};
use crate::quadtree::{Id, Leaf, LeafWords, PATCH_LEVEL, PATCH_SIDE, Patch, join_leaves, window};

/// How far a ship goes in [`RIM`] generations, forwards along each axis: at half the speed of light along a row or a
/// column, and at a quarter along a diagonal.
const AXES: [(i32, i32); 4] = [(4, 0), (0, 4), (2, 2), (-2, 2)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Forwards,
    Backwards,
}

/// A lane is this many lines wide. That divides the distance between any two of a square's nine smaller ones.
const LANE_WIDTH: i32 = u8::BITS as i32;

/// Lanes are numbered modulo this. Far lanes that share a number only look as if they could meet.
const LANES: u32 = 61;

const ALL_LANES: u64 = low_mask(LANES as usize);
const NOT_FORWARDS: u64 = 1 << 62;
const NOT_BACKWARDS: u64 = 1 << 63;

/// The word for an axis along which the cells do not move. Its lanes say nothing, so they are all set.
const BLOCKED: u64 = ALL_LANES | NOT_FORWARDS | NOT_BACKWARDS;

/// For each axis, the lanes that a square's cells come near, and the ways along it that they do not all go.
///
/// It has as many bits as a leaf, and an empty square's are zeros, so it is stored among the leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in super::super) struct Motion([u64; 4]);

/// The number of the line along an axis that runs through a cell. It never falls along a row.
fn line((dx, dy): (i32, i32), x: i32, y: i32) -> i32 {
    x * dy.signum() - y * dx.signum()
}

impl Motion {
    #[inline]
    pub(in super::super) fn read(tables: &Tables, id: Id) -> Self {
        Self(tables.leaf(id))
    }

    pub(in super::super) fn into_words(self) -> LeafWords {
        self.0
    }

    /// Those of patches, each given as its four leaves.
    pub(in super::super) fn of_patches(
        kernel: &Kernel,
        patches: &[[LeafWords; 4]],
    ) -> impl Iterator<Item = Self> {
        let (mut futures, mut touched) = (vec![[0; 4]; patches.len()], vec![[0; PATCH_SIDE]; patches.len()]);
        base::evolve(
            kernel,
            Parity::Even,
            RIM,
            Batch { patches, futures: &mut futures, touched: &mut touched },
        );
        let runs = patches.iter().zip(futures).zip(touched);
        runs.map(|((&leaves, future), touched)| {
            Self::of_run(&join_leaves(&cast(leaves)), &cast(future), &touched)
        })
    }

    #[inline]
    fn of_run(patch: &Patch, future: &Leaf, touched: &Patch) -> Self {
        let is_shifted = |dx: i32, dy: i32| {
            window(patch, (RIM as i32 - dx) as usize, (RIM as i32 - dy) as usize) == *future
        };
        Self(from_fn(|axis| {
            let (dx, dy) = AXES[axis];
            match (is_shifted(dx, dy), is_shifted(-dx, -dy)) {
                (false, false) => BLOCKED,
                (true, false) => lanes_near(touched, (dx, dy)) | NOT_BACKWARDS,
                (false, true) => lanes_near(touched, (dx, dy)) | NOT_FORWARDS,
                (true, true) => lanes_near(touched, (dx, dy)),
            }
        }))
    }

    /// Gives that of a square of `level`, from those of its nine smaller squares in reading order.
    pub(in super::super) fn of_nine(level: usize) -> impl Fn(&[Self; 9]) -> Self {
        // Doubling comes round after `LANES - 1` times, as `LANES` is prime.
        let apart = ((1_u64 << ((level - PATCH_LEVEL) as u32 % (LANES - 1))) % u64::from(LANES)) as i32;
        let offset = |axis, at: i32| (line(axis, at % 3, at / 3) * apart).rem_euclid(LANES as i32) as u32;
        let offsets = AXES.map(|axis| from_fn::<_, 9, _>(|at| offset(axis, at as i32)));
        move |nine| {
            Self(from_fn(|axis| {
                let ways = nine.iter().fold(0, |any, part| any | part.0[axis]) & !ALL_LANES;
                if ways == NOT_FORWARDS | NOT_BACKWARDS {
                    return BLOCKED;
                }
                let moved =
                    nine.iter().zip(offsets[axis]).map(|(part, by)| rotated(part.0[axis] & ALL_LANES, by));
                moved.fold(ways, |any, lanes| any | lanes)
            }))
        }
    }

    /// Whether two layers of one square move along the same axis, in lanes of their own.
    pub(super) fn cannot_meet(self, other: Self) -> bool {
        self.0.into_iter().zip(other.0).any(|(a, b)| a != BLOCKED && b != BLOCKED && a & b & ALL_LANES == 0)
    }

    /// The axis along which the cells go, and the way, if there is just one that they can be going.
    pub(super) fn heading(self) -> Option<(usize, Way)> {
        let mut axes = (0..AXES.len()).filter(|&axis| self.0[axis] != BLOCKED);
        let (Some(axis), None) = (axes.next(), axes.next()) else { return None };
        match self.0[axis] & !ALL_LANES {
            NOT_BACKWARDS => Some((axis, Way::Forwards)),
            NOT_FORWARDS => Some((axis, Way::Backwards)),
            _ => None,
        }
    }

    pub(super) fn is_blocked(self) -> bool {
        self.0 == [BLOCKED; _]
    }
}

#[inline]
fn rotated(lanes: u64, by: u32) -> u64 {
    (lanes << by | lanes >> (LANES - by)) & ALL_LANES
}

/// The lanes along an axis that hold one of these cells or a neighbour of one.
#[inline(always)]
fn lanes_near(cells: &Patch, axis: (i32, i32)) -> u64 {
    /// The bit of line 0, so that no line of a patch has a negative one.
    const ZERO: i32 = 5 * LANE_WIDTH;
    let lines_of = |(y, &row): (i32, &u32)| {
        let row = if axis.1 == 0 { u32::from(row != 0) } else { row };
        u128::from(row) << (ZERO + line(axis, 0, y))
    };
    let mut lines = (0..).zip(cells).map(lines_of).fold(0, |any, lines| any | lines);
    for _ in 0..line(axis, 1, 0).abs() + line(axis, 0, 1).abs() {
        lines |= lines << 1 | lines >> 1;
    }
    let lanes = lines.to_le_bytes().into_iter().rfold(0, |lanes, byte| lanes << 1 | u64::from(byte != 0));
    rotated(lanes, LANES - (ZERO / LANE_WIDTH) as u32)
}
