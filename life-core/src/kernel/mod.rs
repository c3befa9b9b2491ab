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
mod irregular;
mod isa;
pub(crate) mod life;
#[cfg(test)]
mod tests;
mod totalistic;

use std::sync::Arc;

pub(crate) use adders::Row;
use fearless_simd::SimdInt;
use irregular::{Amended, Irregular};
pub(crate) use isa::{
    Isa, MOST_LANES, Machine, dispatch, outline_in_debug, prefetch, select, transpose, vectorized,
};
use totalistic::{Polynomial, Totalistic};

use crate::{Int, Rule};

/// Whether a generation's number is even or odd. Rules with B0 alternate between two circuits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Parity {
    Even,
    Odd,
}

impl Parity {
    pub(crate) fn of(generation: &Int) -> Self {
        Self::Even.after(generation.bit(0).into())
    }

    /// The parity that many generations later, or earlier.
    #[inline(always)]
    pub(crate) fn after(self, generations: u64) -> Self {
        if (self as u64 ^ generations) & 1 == 0 { Self::Even } else { Self::Odd }
    }
}

/// A rule's gates, ready to run on vectors of type `V`.
pub(crate) trait Circuit<M: Machine, V: SimdInt<M>> {
    /// Whether it is one straight run of gates.
    const BRANCHLESS: bool = false;

    /// The next states of the middle two of four consecutive rows.
    fn next_pair(&self, machine: M, parity: Parity, rows: [Row<V>; 4]) -> [V; 2];
}

/// The cheapest kind of circuit that computes a rule.
#[derive(Clone)]
pub(crate) enum Logic {
    Life,
    Totalistic(Totalistic),
    Irregular(Arc<Irregular>),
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

    /// For cells that are stored as their differences from the rule's background.
    pub(crate) fn new(rule: Rule) -> Self {
        if rule == Rule::LIFE { Self::life() } else { Self::of_phases(rule.phases()) }
    }

    /// For cells that follow one rule from even generations and one from odd ones.
    pub(crate) fn of_phases([even, odd]: [Rule; 2]) -> Self {
        let logic = match (even.counts(), odd.counts()) {
            _ if [even, odd] == [Rule::LIFE; 2] => Logic::Life,
            (Some(even), Some(odd)) => Logic::Totalistic(Totalistic([even, odd].map(Polynomial::new))),
            _ => Logic::Irregular(Arc::new(Irregular([even, odd].map(Amended::new)))),
        };
        Self { isa: Isa::best(), logic, alternates: even != odd }
    }

    /// Roughly how many times as long as under Conway's rule a generation takes, where that is several.
    pub(crate) fn cost(&self) -> u64 {
        match &self.logic {
            Logic::Life | Logic::Totalistic(_) => 1,
            Logic::Irregular(circuit) => 3 + circuit.exception_count() as u64 / 4,
        }
    }
}

/// Compiles an expression once for each kind of [`Circuit`], with a machine's instructions switched on,
/// and runs the copy for `logic`.
macro_rules! with_circuit {
    ($machine:expr, $logic:expr, $circuit:ident => $work:expr) => {
        match $logic {
            $crate::kernel::Logic::Life => $crate::kernel::vectorized!($machine, {
                let $circuit = &$crate::kernel::life::Life;
                $work
            }),
            $crate::kernel::Logic::Totalistic(circuit) => $crate::kernel::vectorized!($machine, {
                let $circuit = &{ *circuit };
                $work
            }),
            $crate::kernel::Logic::Irregular(circuit) => $crate::kernel::vectorized!($machine, {
                let $circuit = &**circuit;
                $work
            }),
        }
    };
}
pub(crate) use with_circuit;
