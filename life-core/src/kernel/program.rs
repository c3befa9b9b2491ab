//! Any rule at all, as a list of gates that is interpreted a register at a time.

use fearless_simd::prelude::*;

use super::adders::square_totals;
use super::{Circuit, Machine, Parity, Row};

/// A wire's number. The inputs come first, and then each gate's output.
pub(super) type Signal = u16;

pub(super) const NEVER: usize = 0;
pub(super) const ALWAYS: usize = 1;
/// The first of the nine cells, in reading order.
pub(super) const CELLS: usize = 2;
/// The first of the four binary digits of their total.
pub(super) const TOTAL: usize = CELLS + 9;
pub(super) const INPUTS: usize = TOTAL + 4;

/// The only kind of gate. With the constants it makes AND, OR and NOT, so running it never branches.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) condition: Signal,
    pub(super) then: Signal,
    pub(super) otherwise: Signal,
}

#[derive(Clone)]
pub(crate) struct Program {
    pub(super) gates: Vec<Choice>,
    pub(super) output: Signal,
}

pub(crate) struct Interpreter<'a, V> {
    programs: &'a [Program; 2],
    /// Each signal's value in both rows of the pair.
    signals: Vec<[V; 2]>,
}

impl<'a, V> Interpreter<'a, V> {
    #[inline(always)]
    pub(crate) fn new<M: Machine>(machine: M, programs: &'a [Program; 2]) -> Self
    where
        V: SimdInt<M>,
    {
        let never = V::from_bytes(V::ByteVector::splat(machine, 0));
        let mut signals = vec![[never; 2]; INPUTS + programs[0].gates.len().max(programs[1].gates.len())];
        signals[ALWAYS] = [!never; 2];
        Self { programs, signals }
    }
}

impl<M: Machine, V: SimdInt<M>> Circuit<M, V> for Interpreter<'_, V> {
    #[inline(always)]
    fn next_pair(&mut self, machine: M, parity: Parity, rows: [Row<V>; 4]) -> [V; 2] {
        let program = &self.programs[parity & 1];
        let signals = &mut self.signals[..INPUTS + program.gates.len()];
        for y in 0..3 {
            signals[CELLS + 3 * y] = [rows[y].west, rows[y + 1].west];
            signals[CELLS + 3 * y + 1] = [rows[y].centre, rows[y + 1].centre];
            signals[CELLS + 3 * y + 2] = [rows[y].east, rows[y + 1].east];
        }
        let [upper, lower] = square_totals(machine, &rows);
        for digit in 0..4 {
            signals[TOTAL + digit] = [upper[digit], lower[digit]];
        }
        for (index, gate) in program.gates.iter().enumerate() {
            let condition = signals[usize::from(gate.condition)];
            let (then, otherwise) = (signals[usize::from(gate.then)], signals[usize::from(gate.otherwise)]);
            signals[INPUTS + index] = [
                otherwise[0] ^ condition[0] & (then[0] ^ otherwise[0]),
                otherwise[1] ^ condition[1] & (then[1] ^ otherwise[1]),
            ];
        }
        signals[usize::from(program.output)]
    }
}
