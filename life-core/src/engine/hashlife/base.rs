//! The smallest question, answered by brute force: the middle 32×32 of four leaves, up to 16 generations on.
//!
//! Each lane works on a question of its own, so a vector is one row of several squares and no cell ever
//! changes lanes. Each generation drops the top and the bottom row, which it cannot know.

use fearless_simd::prelude::*;

use crate::kernel::{Circuit, Kernel, Machine, Parity, Row, select, with_circuit};
use crate::quadtree::{LEAF_SIDE, Leaf, Quad, Store};

const SIDE: usize = 2 * LEAF_SIDE;

/// How far the answer lies from the square's edge, and so the most generations that it can be ahead.
pub(super) const RIM: usize = LEAF_SIDE / 2;

/// Writes the answer to each of `squares` into `answers`.
pub(super) fn evolve(
    kernel: &Kernel,
    store: &Store,
    parity: Parity,
    generations: usize,
    squares: &[Quad],
    answers: &mut [Leaf],
) {
    select!(kernel.isa, machine => with_circuit!(machine, &kernel.logic, circuit => {
        evolve_on(machine, circuit, store, parity, generations, squares, answers);
    }));
}

#[inline(always)]
fn evolve_on<M: Machine>(
    machine: M,
    circuit: &mut impl Circuit<M, M::Words>,
    store: &Store,
    parity: Parity,
    generations: usize,
    squares: &[Quad],
    answers: &mut [Leaf],
) {
    let mut rows = [M::Words::splat(machine, 0); SIDE];
    for (squares, answers) in squares.chunks(M::Words::LEN).zip(answers.chunks_mut(M::Words::LEN)) {
        for (lane, square) in squares.iter().enumerate() {
            for (rows, half) in rows.chunks_exact_mut(LEAF_SIDE).zip(square.as_chunks::<2>().0) {
                for ((row, &west), &east) in rows.iter_mut().zip(store.leaf(half[0])).zip(store.leaf(half[1]))
                {
                    row[lane] = u64::from(west) | u64::from(east) << LEAF_SIDE;
                }
            }
        }
        let rows = &mut rows[RIM - generations..];
        for generation in 0..generations {
            step(
                machine,
                circuit,
                parity + generation,
                &mut rows[..LEAF_SIDE + 2 * (generations - generation)],
            );
        }
        for (lane, answer) in answers.iter_mut().enumerate() {
            for (cells, row) in answer.iter_mut().zip(&*rows) {
                *cells = (row[lane] >> RIM) as u32;
            }
        }
    }
}

/// Steps all rows but the first and the last, and moves them up by one.
#[inline(always)]
fn step<M: Machine>(
    machine: M,
    circuit: &mut impl Circuit<M, M::Words>,
    parity: Parity,
    rows: &mut [M::Words],
) {
    let pairs = rows.as_chunks_mut::<2>().0;
    let (mut above, mut upper) = (row(machine, pairs[0][0]), row(machine, pairs[0][1]));
    for index in 1..pairs.len() {
        let (lower, below) = (row(machine, pairs[index][0]), row(machine, pairs[index][1]));
        pairs[index - 1] = circuit.next_pair(machine, parity, [above, upper, lower, below]);
        (above, upper) = (lower, below);
    }
}

#[inline(always)]
fn row<M: Machine>(machine: M, cells: M::Words) -> Row<M::Words> {
    Row::new(machine, cells << 1, cells, cells >> 1)
}
