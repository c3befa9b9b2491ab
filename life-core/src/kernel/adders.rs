//! Counting, one binary digit to a register.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

use super::Machine;

/// Cells side by side: a plain word, or a vector of them.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Bits for T {}

/// Cells, their neighbours on either side, and the two binary digits of the three's sum.
#[derive(Clone, Copy, Default)]
pub(crate) struct Row<V> {
    pub(super) west: V,
    pub(super) centre: V,
    pub(super) east: V,
    pub(super) ones: V,
    pub(super) twos: V,
}

impl<V> Row<V> {
    #[inline(always)]
    pub(crate) fn new<M: Machine>(machine: M, west: V, centre: V, east: V) -> Self
    where
        V: SimdInt<M>,
    {
        let (ones, twos) = add_three(machine, west, centre, east);
        Self { west, centre, east, ones, twos }
    }

    /// Each lane takes the row of the lane before it, and the first that of the last.
    #[inline(always)]
    pub(crate) fn rotated_down<M: Machine>(self) -> Self
    where
        V: SimdInt<M>,
    {
        Self {
            west: self.west.rotate_elements_right::<1>(),
            centre: self.centre.rotate_elements_right::<1>(),
            east: self.east.rotate_elements_right::<1>(),
            ones: self.ones.rotate_elements_right::<1>(),
            twos: self.twos.rotate_elements_right::<1>(),
        }
    }

    /// The opposite of [`Row::rotated_down`].
    #[inline(always)]
    pub(crate) fn rotated_up<M: Machine>(self) -> Self
    where
        V: SimdInt<M>,
    {
        Self {
            west: self.west.rotate_elements_left::<1>(),
            centre: self.centre.rotate_elements_left::<1>(),
            east: self.east.rotate_elements_left::<1>(),
            ones: self.ones.rotate_elements_left::<1>(),
            twos: self.twos.rotate_elements_left::<1>(),
        }
    }
}

impl Row<u64> {
    /// A row that fits one word, with dead cells on both sides.
    #[inline(always)]
    pub(crate) fn alone(centre: u64) -> Self {
        let (west, east) = (centre << 1, centre >> 1);
        let (ones, twos) = full_adder(west, centre, east);
        Self { west, centre, east, ones, twos }
    }
}

/// The sum and the carry of two bits.
#[inline(always)]
fn half_adder<V: Bits>(a: V, b: V) -> (V, V) {
    (a ^ b, a & b)
}

/// The sum and the carry of three bits.
#[inline(always)]
fn full_adder<V: Bits>(a: V, b: V, c: V) -> (V, V) {
    let (partial, first_carry) = half_adder(a, b);
    let (sum, second_carry) = half_adder(partial, c);
    (sum, first_carry | second_carry)
}

/// A full adder in as few instructions as the machine allows.
#[inline(always)]
pub(super) fn add_three<M: Machine, V: SimdInt<M>>(machine: M, a: V, b: V, c: V) -> (V, V) {
    const PARITY: i32 = 0x96;
    const MAJORITY: i32 = 0xe8;
    if M::TERNARY {
        (machine.gate::<PARITY, V>(a, b, c), machine.gate::<MAJORITY, V>(a, b, c))
    } else {
        full_adder(a, b, c)
    }
}

/// For each of the middle two rows, the live cells of its 3×3 squares: four binary digits, lowest first.
#[inline(always)]
pub(super) fn square_totals<M: Machine, V: SimdInt<M>>(machine: M, rows: &[Row<V>; 4]) -> [[V; 4]; 2] {
    let [above, upper, lower, below] = rows;
    let (pair_ones, carry) = half_adder(upper.ones, lower.ones);
    let (pair_twos, pair_fours) = add_three(machine, upper.twos, lower.twos, carry);
    let pair = [pair_ones, pair_twos, pair_fours];
    [add_row(machine, pair, above), add_row(machine, pair, below)]
}

#[inline(always)]
fn add_row<M: Machine, V: SimdInt<M>>(machine: M, sum: [V; 3], row: &Row<V>) -> [V; 4] {
    let (ones, carry) = half_adder(sum[0], row.ones);
    let (twos, carry) = add_three(machine, sum[1], row.twos, carry);
    let (fours, eights) = half_adder(sum[2], carry);
    [ones, twos, fours, eights]
}
