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

    /// The cells of `words`, whose rows go on in the words to the `west` and `east`.
    #[inline(always)]
    pub(crate) fn between<M: Machine>(machine: M, west: V, words: V, east: V) -> Self
    where
        V: SimdInt<M, Element = u64>,
    {
        Self::new(machine, words << 1 | west >> 63, words, words >> 1 | east << 63)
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
    const CARRY: i32 = 0xb2;
    if M::TERNARY {
        // A gate overwrites an input. Working the carry out from the sum lets that be `a` without a copy.
        let sum = machine.gate::<PARITY, V>(a, b, c);
        (sum, machine.gate::<CARRY, V>(b, sum, c))
    } else {
        full_adder(a, b, c)
    }
}

/// The live cells of 3×3 squares, in binary.
#[derive(Clone, Copy)]
pub(super) struct Total<V> {
    pub(super) ones: V,
    pub(super) twos: V,
    pub(super) fours: V,
    pub(super) eights: V,
}

/// The totals of the middle two rows.
#[inline(always)]
pub(super) fn square_totals<M: Machine, V: SimdInt<M>>(machine: M, rows: &[Row<V>; 4]) -> [Total<V>; 2] {
    let [above, upper, lower, below] = rows;
    // The shared rows come first, so that the compiler adds them only once.
    [total_of(machine, upper, lower, above), total_of(machine, upper, lower, below)]
}

#[inline(always)]
pub(super) fn total_of<M: Machine, V: SimdInt<M>>(
    machine: M,
    a: &Row<V>,
    b: &Row<V>,
    c: &Row<V>,
) -> Total<V> {
    let (ones, two) = add_three(machine, a.ones, b.ones, c.ones);
    let (another_two, four) = add_three(machine, a.twos, b.twos, c.twos);
    let (twos, another_four) = half_adder(two, another_two);
    let (fours, eights) = half_adder(four, another_four);
    Total { ones, twos, fours, eights }
}
