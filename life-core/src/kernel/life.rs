//! Conway's rule, in the fewest gates that we know.
//!
//! Both circuits came out of a search, so their inner signals mean little. The tests try them on every
//! neighbourhood.

use fearless_simd::SimdInt;

use super::adders::{Bits, add_three};
use super::{Circuit, Machine, Parity, Row, outline_in_debug};

pub(crate) struct Life;

impl<M: Machine, V: SimdInt<M>> Circuit<M, V> for Life {
    const BRANCHLESS: bool = true;

    #[inline(always)]
    fn next_pair(&self, machine: M, _: Parity, rows: [Row<V>; 4]) -> [V; 2] {
        let [above, upper, lower, below] = rows;
        if M::TERNARY {
            outline_in_debug!(
                machine,
                [
                    by_ternary_gates(machine, above, upper, lower),
                    by_ternary_gates(machine, upper, lower, below)
                ]
            )
        } else {
            outline_in_debug!(machine, by_binary_gates(rows))
        }
    }
}

/// Eight gates a row, counting the two that add it up.
#[inline(always)]
fn by_ternary_gates<M: Machine, V: SimdInt<M>>(machine: M, above: Row<V>, row: Row<V>, below: Row<V>) -> V {
    let (low, high) = add_three(machine, above.ones, row.west, row.east);
    let p = machine.gate::<0x3e, V>(low, below.ones, row.centre);
    let q = machine.gate::<0xa4, V>(high, row.centre, p);
    let r = machine.gate::<0x16, V>(above.twos, below.twos, q);
    machine.gate::<0xa8, V>(p, q, r)
}

/// Seventeen gates a row: five to add it up, ten of its own, and half of the four that the pair shares.
#[inline(always)]
pub(crate) fn by_binary_gates<V: Bits>([above, upper, lower, below]: [Row<V>; 4]) -> [V; 2] {
    let one_two = upper.twos ^ lower.twos;
    let shared = [upper.ones ^ lower.ones, one_two, upper.twos & lower.twos, one_two ^ upper.ones];
    [finish(shared, lower.ones, above, upper.centre), finish(shared, lower.ones, below, lower.centre)]
}

/// A cell lives if its 3×3 square holds three, or holds four and the cell is one of them.
#[inline(always)]
fn finish<V: Bits>([one_one, one_two, both_twos, p]: [V; 4], lower_ones: V, outer: Row<V>, centre: V) -> V {
    let odd_total = one_one ^ outer.ones;
    let ones_differ = one_one | (outer.ones ^ lower_ones);
    let q = (p | ones_differ) ^ both_twos;
    let r = ones_differ ^ outer.twos ^ one_two;
    (odd_total | centre) & !r & q
}
