//! The smallest question, answered by brute force: the middle 32×32 of four leaves, up to 16 generations on.
//!
//! Each lane works on a question of its own, so a vector is one row of several squares and no cell ever
//! changes lanes. Each generation drops the top and the bottom row, which it cannot know.

use fearless_simd::prelude::*;

use crate::kernel::{
    Circuit, Kernel, MOST_LANES, Machine, Parity, Row, prefetch, select, transpose, with_circuit,
};
use crate::quadtree::{LEAF_SIDE, Leaf, Quad, Store};

const SIDE: usize = 2 * LEAF_SIDE;

/// The low half of a word, which holds one of two rows of a leaf.
const LOW: u64 = u32::MAX as u64;

type ByteVector<M> = <<M as Machine>::Words as SimdBase<M>>::ByteVector;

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
    circuit: &impl Circuit<M, M::Words>,
    store: &Store,
    parity: Parity,
    generations: usize,
    squares: &[Quad],
    answers: &mut [Leaf],
) {
    let (lanes, zero) = (M::Words::LEN, M::Words::splat(machine, 0));
    let mut rows = [zero; SIDE];
    for &id in squares.as_flattened() {
        store.leaf(id).iter().step_by(LEAF_SIDE / 2 - 1).for_each(prefetch);
    }
    for (squares, answers) in squares.chunks(lanes).zip(answers.chunks_mut(lanes)) {
        // Each lane starts with a few rows of one square in it, and transposing deals them out.
        for (rows, first) in rows.chunks_exact_mut(2 * lanes).zip((0..).step_by(2 * lanes)) {
            let (half, first) = (first / LEAF_SIDE * 2, first % LEAF_SIDE);
            let mut squares_of = [[zero; MOST_LANES]; 2];
            for lane in 0..lanes {
                let square = squares[lane.min(squares.len() - 1)];
                for side in 0..2 {
                    let rows = &store.leaf(square[half + side])[first..first + 2 * lanes];
                    squares_of[side][lane] = M::Words::from_bytes(ByteVector::<M>::from_slice(
                        machine,
                        bytemuck::cast_slice(rows),
                    ));
                }
            }
            let [west, east] = &mut squares_of;
            transpose::<M>(west);
            transpose::<M>(east);
            for (at, pair) in rows.as_chunks_mut().0.iter_mut().enumerate() {
                *pair = low_first([west[at] & LOW | east[at] << 32, west[at] >> 32 | east[at] & !LOW]);
            }
        }
        let rows = &mut rows[RIM - generations..];
        for generation in 0..generations {
            step(
                machine,
                circuit,
                parity.after(generation as u64),
                &mut rows[..LEAF_SIDE + 2 * (generations - generation)],
            );
        }
        for (rows, first) in rows[..LEAF_SIDE].chunks_exact(2 * lanes).zip((0..).step_by(2 * lanes)) {
            let mut square = [zero; MOST_LANES];
            for (both, &pair) in square.iter_mut().zip(rows.as_chunks().0) {
                let [low, high] = low_first(pair);
                *both = low >> RIM as u32 & LOW | high << RIM as u32 & !LOW;
            }
            transpose::<M>(&mut square);
            for (answer, rows) in answers.iter_mut().zip(square) {
                rows.to_bytes().store_slice(bytemuck::cast_slice_mut(&mut answer[first..first + 2 * lanes]));
            }
        }
    }
}

/// Converts between two rows from the top and the two halves of the word that holds them.
#[inline(always)]
fn low_first<T>([a, b]: [T; 2]) -> [T; 2] {
    if cfg!(target_endian = "little") { [a, b] } else { [b, a] }
}

/// Steps all rows but the first and the last, and moves them up by one.
#[inline(always)]
fn step<M: Machine>(machine: M, circuit: &impl Circuit<M, M::Words>, parity: Parity, rows: &mut [M::Words]) {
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
