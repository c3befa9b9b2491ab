//! Any B/S rule, in one fixed circuit.
//!
//! Over XOR and AND, the next state is a polynomial in the higher digits of the 3×3 square's total. Each of
//! its five coefficients depends only on the lowest digit and the centre cell, so it is one of sixteen
//! gates. A rule just decides which. Choosing is a jump that always goes the same way, and that costs far
//! less than computing with the rule as data.

use fearless_simd::prelude::*;

use super::adders::{Total, square_totals};
use super::{Circuit, Machine, Parity, Row, outline_in_debug};

/// A gate's table: bit `2 * ones + centre` is its output.
type Gate = u8;

/// One coefficient for each subset of the digits worth two and four, and one for the digit worth eight.
#[derive(Clone, Copy)]
pub(crate) struct Polynomial([Gate; 5]);

impl Polynomial {
    /// Bit `n` of `births` or `survivals` says what becomes of a cell with `n` live neighbours.
    pub(super) fn new((births, survivals): (u16, u16)) -> Self {
        let by_centre = |total: usize| (births >> total & 1 | (survivals << 1 >> total & 1) << 1) as Gate;
        let mut next: [Gate; 10] = std::array::from_fn(by_centre);
        // Totals 8 and 9 have the low digits of 0 and 1, and one term must mend both. It can, because no
        // live centre has a total of 0, which leaves that value free, and no dead one has a total of 9.
        let eights = (next[8] ^ next[0]) & 0b01 | (next[9] ^ next[1]) & 0b10;
        next[0] = next[8] ^ eights;
        let [none, twos, fours, both] = [0, 2, 4, 6].map(|total| next[total] | next[total + 1] << 2);
        Self([none, twos ^ none, fours ^ none, both ^ fours ^ twos ^ none, eights | eights << 2])
    }

    /// The next states of two rows, from their totals and their cells.
    #[inline(always)]
    pub(super) fn evaluate<M: Machine, V: SimdInt<M>>(
        &self,
        totals: &[Total<V>; 2],
        centres: [V; 2],
    ) -> [V; 2] {
        let ([none, twos, fours, both, eights], [upper, lower]) = (self.0, totals);
        let inputs = [[upper.ones, centres[0]], [lower.ones, centres[1]]];
        let below_four = plus_product(apply(none, inputs), [upper.twos, lower.twos], apply(twos, inputs));
        let from_four = plus_product(apply(fours, inputs), [upper.twos, lower.twos], apply(both, inputs));
        let next = plus_product(below_four, [upper.fours, lower.fours], from_four);
        if eights == 0 {
            next
        } else {
            plus_product(next, [upper.eights, lower.eights], apply(eights, inputs))
        }
    }
}

#[inline(always)]
fn plus_product<M: Machine, V: SimdInt<M>>(sum: [V; 2], a: [V; 2], b: [V; 2]) -> [V; 2] {
    [sum[0] ^ a[0] & b[0], sum[1] ^ a[1] & b[1]]
}

#[inline(always)]
fn apply<M: Machine, V: SimdInt<M>>(gate: Gate, [upper, lower]: [[V; 2]; 2]) -> [V; 2] {
    macro_rules! jump {
        ($($table:literal)*) => {
            match gate & 15 {
                $($table => [fixed::<M, V, $table>(upper), fixed::<M, V, $table>(lower)],)*
                _ => unreachable!(),
            }
        };
    }
    outline_in_debug!(upper[0].token(), jump!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15))
}

/// The compiler reduces this to one or two instructions.
#[inline(always)]
fn fixed<M: Machine, V: SimdInt<M>, const GATE: Gate>([ones, centre]: [V; 2]) -> V {
    let never = ones & !ones;
    let by_centre = [never, !centre, centre, !never];
    by_centre[usize::from(GATE & 3)] & !ones | by_centre[usize::from(GATE >> 2)] & ones
}

/// The polynomials of even and odd generations.
#[derive(Clone, Copy)]
pub(crate) struct Totalistic(pub(super) [Polynomial; 2]);

impl<M: Machine, V: SimdInt<M>> Circuit<M, V> for Totalistic {
    #[inline(always)]
    fn next_pair(&self, machine: M, parity: Parity, rows: [Row<V>; 4]) -> [V; 2] {
        outline_in_debug!(
            machine,
            self.0[parity as usize]
                .evaluate(&square_totals(machine, &rows), [rows[1].centre, rows[2].centre])
        )
    }
}
