//! Any B/S rule, in one fixed circuit.
//!
//! Over XOR and AND, the next state is a polynomial in the binary digits of the 3×3 square's total. Each
//! of its coefficients depends on the centre cell alone, so it is one of four values: never, if alive, if
//! dead, always. A rule only decides which of the four each term loads.

use fearless_simd::prelude::*;

use super::adders::square_totals;
use super::{Circuit, Machine, Parity, Row};

/// One term for each subset of the low three digits, and one for the digit worth eight. Bit 0 of a
/// coefficient is its value for a dead centre, and bit 1 for a live one.
#[derive(Clone, Copy)]
pub(crate) struct Coefficients([u8; 9]);

impl Coefficients {
    pub(super) fn new((births, survivals): (u16, u16)) -> Self {
        let next = |total: usize| (births >> total & 1 | (survivals << 1 >> total & 1) << 1) as u8;
        let mut terms: [u8; 9] = std::array::from_fn(next);
        // Totals 8 and 9 have the low digits of 0 and 1, and one term must mend both. It can, because no
        // live centre has a total of 0, which leaves that value free, and no dead one has a total of 9.
        terms[8] = (next(8) ^ next(0)) & 0b01 | (next(9) ^ next(1)) & 0b10;
        terms[0] = next(8) ^ terms[8];
        for digit in [1, 2, 4] {
            for subset in (0..8).filter(|subset| subset & digit != 0) {
                terms[subset] ^= terms[subset ^ digit];
            }
        }
        Self(terms)
    }
}

pub(crate) struct Totalistic<V> {
    coefficients: [Coefficients; 2],
    /// The four values that a coefficient can take, for each row of the pair.
    values: [[V; 4]; 2],
}

impl<V> Totalistic<V> {
    #[inline(always)]
    pub(crate) fn new<M: Machine>(machine: M, coefficients: [Coefficients; 2]) -> Self
    where
        V: SimdInt<M>,
    {
        let never = V::from_bytes(V::ByteVector::splat(machine, 0));
        Self { coefficients, values: [[never, never, never, !never]; 2] }
    }
}

impl<M: Machine, V: SimdInt<M>> Circuit<M, V> for Totalistic<V> {
    #[inline(always)]
    fn next_pair(&mut self, machine: M, parity: Parity, rows: [Row<V>; 4]) -> [V; 2] {
        let [upper, lower] = square_totals(machine, &rows);
        let terms = &self.coefficients[parity & 1].0;
        [
            evaluate(terms, &mut self.values[0], rows[1].centre, upper),
            evaluate(terms, &mut self.values[1], rows[2].centre, lower),
        ]
    }
}

#[inline(always)]
fn evaluate<M: Machine, V: SimdInt<M>>(terms: &[u8; 9], values: &mut [V; 4], centre: V, total: [V; 4]) -> V {
    (values[0b01], values[0b10]) = (!centre, centre);
    let [ones, twos, fours, eights] = total;
    let term = |subset: usize| values[usize::from(terms[subset] & 3)];
    let below_four = term(0) ^ ones & term(1) ^ twos & (term(2) ^ ones & term(3));
    let from_four = term(4) ^ ones & term(5) ^ twos & (term(6) ^ ones & term(7));
    below_four ^ fours & from_four ^ eights & term(8)
}
