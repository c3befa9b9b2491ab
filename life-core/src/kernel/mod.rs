//! The rule as bit-sliced logic.
//!
//! Put one cell in each bit of a register, and its west and east neighbours in the same bits of two more.
//! Now an adder made of AND and XOR counts the neighbours of all those cells at once, and a few more gates
//! apply the rule: up to 512 cells an instruction, with no branch and no table.
//!
//! ```text
//!   above    w c e ── Row ──┐
//!   upper    w c e ── Row ──┼── Circuit ── upper's next state
//!   lower    w c e ── Row ──┤           └─ lower's next state
//!   below    w c e ── Row ──┘
//! ```
//!
//! Each row is added up once and serves three others, and rows are stepped in pairs because both need the
//! sum of the two. The engines differ in where their rows come from; the logic is only here.

mod adders;
mod isa;
pub(crate) mod life;
mod program;
mod synthesis;
#[cfg(test)]
mod tests;
mod totalistic;

use std::sync::Arc;

pub(crate) use adders::Row;
use fearless_simd::SimdInt;
pub(crate) use isa::{Isa, Machine, dispatch, prefetch, select, vectorized};
pub(crate) use program::{Interpreter, Program};
pub(crate) use totalistic::{Coefficients, Totalistic};

use crate::Rule;

/// Whether a generation's number is even (0) or odd (1). Rules with B0 alternate between two circuits.
pub(crate) type Parity = usize;

/// A rule's gates, ready to run on vectors of type `V`.
pub(crate) trait Circuit<M: Machine, V: SimdInt<M>> {
    /// The next states of the middle two of four consecutive rows.
    fn next_pair(&mut self, machine: M, parity: Parity, rows: [Row<V>; 4]) -> [V; 2];
}

/// The cheapest kind of circuit that computes a rule.
#[derive(Clone)]
pub(crate) enum Logic {
    Life,
    Totalistic([Coefficients; 2]),
    Program(Arc<[Program; 2]>),
}

/// A rule as logic, and the instruction set to run it on.
#[derive(Clone)]
pub(crate) struct Kernel {
    pub(crate) isa: Isa,
    pub(crate) logic: Logic,
    /// Whether even and odd generations follow different logic.
    pub(crate) alternates: bool,
}

impl Kernel {
    #[inline]
    pub(crate) fn life() -> Self {
        Self { isa: Isa::best(), logic: Logic::Life, alternates: false }
    }

    pub(crate) fn new(rule: Rule) -> Self {
        if rule == Rule::LIFE {
            return Self::life();
        }
        let [even, odd] = rule.phases();
        let logic = match (even.counts(), odd.counts()) {
            _ if [even, odd] == [Rule::LIFE; 2] => Logic::Life,
            (Some(even), Some(odd)) => Logic::Totalistic([even, odd].map(Coefficients::new)),
            _ => {
                let first = synthesis::program_for(even);
                let second = if odd == even { first.clone() } else { synthesis::program_for(odd) };
                Logic::Program(Arc::new([first, second]))
            }
        };
        Self { isa: Isa::best(), logic, alternates: even != odd }
    }
}

/// Compiles an expression once for each kind of [`Circuit`], with a machine's instructions switched on,
/// and runs the copy for `logic`.
macro_rules! with_circuit {
    ($machine:expr, $logic:expr, $circuit:ident => $work:expr) => {
        match $logic {
            $crate::kernel::Logic::Life => $crate::kernel::vectorized!($machine, {
                let $circuit = &mut $crate::kernel::life::Life;
                $work
            }),
            $crate::kernel::Logic::Totalistic(coefficients) => $crate::kernel::vectorized!($machine, {
                let $circuit = &mut $crate::kernel::Totalistic::new($machine, *coefficients);
                $work
            }),
            $crate::kernel::Logic::Program(programs) => $crate::kernel::vectorized!($machine, {
                let $circuit = &mut $crate::kernel::Interpreter::new($machine, programs);
                $work
            }),
        }
    };
}
pub(crate) use with_circuit;
