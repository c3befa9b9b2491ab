//! The smallest question, answered by brute force: the middle 16×16 of a patch, up to 8 generations on.
//!
//! Each lane works on a question of its own, so a vector is one row of several patches and no cell ever
//! changes lanes. Each generation drops the top and the bottom row, which it cannot know.

use fearless_simd::prelude::*;

use crate::kernel::{Circuit, Kernel, MOST_LANES, Machine, Parity, Row, select, transpose, with_circuit};
use crate::quadtree::{LEAF_SIDE, LeafWords, PATCH_SIDE, Patch};

/// How far the answer lies from the patch's edge, and so the most generations that it can be ahead.
pub(super) const RIM: usize = LEAF_SIDE / 2;

/// A lane holds a pair of a leaf's rows, one of them in its low half. This many pairs make the leaf.
const PAIRS: usize = LEAF_SIDE / 2;
const LOW: u32 = u16::MAX as u32;

/// The most lanes of [`Machine::Rows`].
const MOST_ROWS: usize = 2 * MOST_LANES;

/// Patches to run, and where the results go.
pub(super) struct Batch<'a> {
    /// Each as its four leaves.
    pub(super) patches: &'a [[LeafWords; 4]],
    /// The middle of each afterwards.
    pub(super) futures: &'a mut [LeafWords],
    /// Unless this is empty: the cells of each that are known to be alive in any generation before the last.
    pub(super) touched: &'a mut [Patch],
}

pub(super) fn evolve(kernel: &Kernel, parity: Parity, generations: usize, batch: Batch) {
    select!(kernel.isa, machine => with_circuit!(machine, &kernel.logic, circuit => {
        evolve_on(machine, circuit, parity, generations, batch);
    }));
}

#[inline(always)]
fn evolve_on<M: Machine>(
    machine: M,
    circuit: &impl Circuit<M, M::Rows>,
    parity: Parity,
    generations: usize,
    Batch { patches, futures, touched }: Batch,
) {
    let (lanes, zero) = (M::Rows::LEN, M::Rows::splat(machine, 0));
    let (mut pairs, mut rows) = ([zero; 4 * PAIRS], [zero; PATCH_SIDE]);
    let (mut touched, mut ever) = (touched.chunks_mut(lanes), [zero; PATCH_SIDE]);
    for (patches, futures) in patches.chunks(lanes).zip(futures.chunks_mut(lanes)) {
        // Each vector starts with a part of one patch in it, and transposing deals them out.
        for (pairs, first) in pairs.chunks_exact_mut(lanes).zip((0..).step_by(lanes)) {
            let mut square = [zero; MOST_ROWS];
            for lane in 0..lanes {
                let patch: &[u32; PATCH_SIDE] = bytemuck::cast_ref(&patches[lane.min(patches.len() - 1)]);
                square[lane] = M::Rows::from_slice(machine, &patch[first..first + lanes]);
            }
            transpose::<M, _, _>(&mut square);
            pairs.copy_from_slice(&square[..lanes]);
        }
        for (at, two_rows) in rows.as_chunks_mut().0.iter_mut().enumerate() {
            let west = at / PAIRS * 2 * PAIRS + at % PAIRS;
            let (west, east) = (pairs[west], pairs[west + PAIRS]);
            *two_rows =
                low_first([west & LOW | east << LEAF_SIDE as u32, west >> LEAF_SIDE as u32 | east & !LOW]);
        }
        let (rows, touched) = (&mut rows[RIM - generations..], touched.next());
        for generation in 0..generations {
            let rows = &mut rows[..LEAF_SIDE + 2 * (generations - generation)];
            if touched.is_some() {
                let lost = RIM - generations + generation;
                for (ever, &row) in ever[lost..].iter_mut().zip(&*rows) {
                    *ever |= row & (u32::MAX << lost & u32::MAX >> lost);
                }
            }
            step(machine, circuit, parity.after(generation as u64), rows);
        }
        if let Some(touched) = touched {
            for (y, ever) in ever.iter_mut().enumerate() {
                touched.iter_mut().zip(ever.as_slice()).for_each(|(patch, &row)| patch[y] = row);
                *ever = zero;
            }
        }
        let mut square = [zero; MOST_ROWS];
        for (both, &pair) in square.iter_mut().zip(rows[..LEAF_SIDE].as_chunks().0) {
            let [low, high] = low_first(pair);
            *both = low >> RIM as u32 & LOW | high << RIM as u32 & !LOW;
        }
        transpose::<M, _, _>(&mut square);
        for (future, rows) in futures.iter_mut().zip(&square) {
            bytemuck::cast_slice_mut(future).copy_from_slice(&rows.as_slice()[..PAIRS]);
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
fn step<M: Machine>(machine: M, circuit: &impl Circuit<M, M::Rows>, parity: Parity, rows: &mut [M::Rows]) {
    let pairs = rows.as_chunks_mut::<2>().0;
    let (mut above, mut upper) = (row(machine, pairs[0][0]), row(machine, pairs[0][1]));
    for index in 1..pairs.len() {
        let (lower, below) = (row(machine, pairs[index][0]), row(machine, pairs[index][1]));
        pairs[index - 1] = circuit.next_pair(machine, parity, [above, upper, lower, below]);
        (above, upper) = (lower, below);
    }
}

#[inline(always)]
fn row<M: Machine>(machine: M, cells: M::Rows) -> Row<M::Rows> {
    Row::new(machine, cells << 1, cells, cells >> 1)
}
