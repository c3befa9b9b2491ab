//! One visit to a tile: two generations, in registers.
//!
//! A window is 32×32 cells. Two generations spoil two cells on each side, which leaves a tile of 28×28. If
//! the window were centred on its tile it would need eight neighbours. It reaches four cells to one side
//! and needs three; the result lies two cells further on, and the next visit reaches back the other way.
//!
//! ```text
//!      forward            back
//!   ┌────────┬─┐      ┌──┬────────┐
//!   │        │ │      │NW│   N    │
//!   │  tile  │E│      ├──┼────────┤
//!   ├────────┼─┤      │W │  tile  │
//!   │   S    │ │      │  │        │
//!   └────────┴─┘      └──┴────────┘
//! ```

use fearless_simd::prelude::*;

use super::wake::WakeFlags;
use crate::kernel::{Circuit, Kernel, Machine, Parity, Row, prefetch, select, with_circuit};

/// A tile's side.
pub(super) const SIDE: usize = 28;

/// How far a window reaches into its neighbours.
pub(super) const STRIP: usize = 4;

const ROWS: usize = SIDE + STRIP;
const MOST_VECTORS: usize = 4;
const MOST_TOGETHER: usize = 4;

/// More tiles than this outgrow the second-level cache, and are fetched that many visits ahead.
const CACHED_TILES: usize = 4096;
const LOOKAHEAD: usize = 16;

/// A tile's number. Tile 0 is always empty, and stands in for each one that is missing.
pub(super) type TileId = u32;

/// The tiles that a visit reads besides its own: beside it, above or below it, and diagonally.
pub(super) type Neighbours = [TileId; 3];

/// Which way a visit reaches, and so which of a tile's two windows it reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Back,
}

impl Direction {
    pub(super) fn reversed(self) -> Self {
        if self == Self::Forward { Self::Back } else { Self::Forward }
    }
}

/// A tile's cells, placed as the next visit needs them, with dead cells where the neighbours' will go.
///
/// Row `r` is in vector `r % vectors`, so the rows above and below are simply the vectors on either side.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Window(pub(super) [u32; ROWS]);

impl Window {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    #[inline(always)]
    pub(super) fn population<M: Machine>(&self, machine: M) -> u32 {
        let mut counts = M::Rows::splat(machine, 0);
        for rows in self.0.chunks_exact(M::Rows::LEN) {
            counts += M::Rows::from_slice(machine, rows).count_ones();
        }
        counts.reduce_sum()
    }

    /// Where row `y` is when a vector has that many lanes.
    #[inline]
    pub(super) fn index(y: usize, lanes: usize) -> usize {
        let log2_vectors = ROWS.ilog2() - lanes.trailing_zeros();
        (y & ((1 << log2_vectors) - 1)) * lanes + (y >> log2_vectors)
    }
}

/// What the visits of one round share.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) direction: Direction,
    pub(super) parity: Parity,
    /// Two; or one, whose cells are then put where the second's would be, and which wakes nothing.
    pub(super) generations: usize,
    pub(super) windows: &'a [Window],
    pub(super) neighbours: &'a [Neighbours],
}

impl Round<'_> {
    /// Visits `tiles`. `results` has a window for each tile from number `first` on.
    pub(super) fn visit(
        &self,
        tiles: &[TileId],
        first: usize,
        results: &mut [Window],
        wake_flags: &mut WakeFlags,
    ) {
        select!(self.kernel.isa, machine => with_circuit!(machine, &self.kernel.logic, circuit => {
            if self.direction == Direction::Forward {
                self.visit_each::<_, _, true>(machine, circuit, tiles, first, results, wake_flags);
            } else {
                self.visit_each::<_, _, false>(machine, circuit, tiles, first, results, wake_flags);
            }
        }));
    }

    #[inline(always)]
    fn visit_each<M: Machine, C: Circuit<M, M::Rows>, const FORWARD: bool>(
        self,
        machine: M,
        circuit: &C,
        tiles: &[TileId],
        first: usize,
        results: &mut [Window],
        wake_flags: &mut WakeFlags,
    ) {
        // A visit is one long chain of instructions, so where registers allow, several run side by side.
        let together = if M::TERNARY && C::BRANCHLESS { MOST_TOGETHER } else { 1 };
        let mut waker = wake_flags.waker();
        let ahead = if self.windows.len() > CACHED_TILES { tiles.get(LOOKAHEAD..) } else { None };
        let mut ahead = ahead.unwrap_or_default().iter();
        for batch in tiles.chunks(together) {
            for &tile in ahead.by_ref().take(together) {
                for window in [&self.windows[tile as usize], &results[tile as usize - first]] {
                    prefetch(&window.0[0]);
                    prefetch(&window.0[ROWS / 2]);
                }
            }
            let mut ids = [0; MOST_TOGETHER];
            let mut cells = [[M::Rows::splat(machine, 0); MOST_VECTORS]; MOST_TOGETHER];
            for at in 0..together {
                // Visiting the last tile again does no harm.
                ids[at] = batch[at.min(batch.len() - 1)];
                cells[at] = self.gather::<M, FORWARD>(machine, ids[at]);
            }
            for generation in 0..self.generations {
                for cells in &mut cells[..together] {
                    *cells =
                        step::<M, FORWARD>(machine, circuit, self.parity.after(generation as u64), *cells);
                }
            }
            if self.generations == 1 {
                for cells in &mut cells[..together] {
                    for row in cells {
                        *row = if FORWARD { *row << 1 } else { *row >> 1 };
                    }
                }
            }
            let mut changes = [0; MOST_TOGETHER];
            for at in 0..together {
                changes[at] = put::<M, FORWARD>(machine, cells[at], &mut results[ids[at] as usize - first]);
            }
            if self.generations == 2 {
                for at in 0..together {
                    waker.wake(
                        ids[at],
                        &self.neighbours[ids[at] as usize],
                        readers::<M, FORWARD>(changes[at]),
                    );
                }
            }
        }
    }

    /// A tile's window, with its neighbours' strips filled in.
    #[inline(always)]
    fn gather<M: Machine, const FORWARD: bool>(&self, machine: M, tile: TileId) -> [M::Rows; MOST_VECTORS] {
        let [beside, beyond, diagonal] = self.neighbours[tile as usize];
        let (own, beside) = (&self.windows[tile as usize], &self.windows[beside as usize]);
        let (beyond, diagonal) = (&self.windows[beyond as usize], &self.windows[diagonal as usize]);
        let mut rows = [M::Rows::splat(machine, 0); MOST_VECTORS];
        for (vector, row) in rows[..ROWS / M::Rows::LEN].iter_mut().enumerate() {
            let middle = with_strip::<M, FORWARD>(machine, own, beyond, vector);
            let side = with_strip::<M, FORWARD>(machine, beside, diagonal, vector);
            *row = middle | if FORWARD { side << SIDE as u32 } else { side >> SIDE as u32 };
        }
        rows
    }
}

#[inline(always)]
fn lane_numbers<M: Machine>(machine: M) -> M::Rows {
    M::Rows::from_slice(machine, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15][..M::Rows::LEN])
}

/// One vector of `own`, with its spare lanes taken from the near rows of `beyond`.
#[inline(always)]
fn with_strip<M: Machine, const FORWARD: bool>(
    machine: M,
    own: &Window,
    beyond: &Window,
    vector: usize,
) -> M::Rows {
    let (lanes, start) = (M::Rows::LEN, vector * M::Rows::LEN);
    let own = M::Rows::from_slice(machine, &own.0[start..start + lanes]);
    let (spare, numbers) = (STRIP * lanes / ROWS, lane_numbers(machine));
    let far = if spare == 1 {
        M::Rows::splat(machine, beyond.0[if FORWARD { start } else { start + lanes - 1 }])
    } else {
        let beyond = M::Rows::from_slice(machine, &beyond.0[start..start + lanes]);
        if FORWARD { beyond.rotate_elements_left::<2>() } else { beyond.rotate_elements_right::<2>() }
    };
    let is_spare =
        if FORWARD { numbers.simd_ge((lanes - spare) as u32) } else { numbers.simd_lt(spare as u32) };
    is_spare.select(far, own)
}

/// One generation, which also moves the cells one column in the visit's direction.
#[inline(always)]
fn step<M: Machine, const FORWARD: bool>(
    machine: M,
    circuit: &impl Circuit<M, M::Rows>,
    parity: Parity,
    cells: [M::Rows; MOST_VECTORS],
) -> [M::Rows; MOST_VECTORS] {
    let [a, b, c, d] = cells;
    let (a, b) = (row::<M, FORWARD>(machine, a), row::<M, FORWARD>(machine, b));
    if ROWS == 2 * M::Rows::LEN {
        let [a, b] = circuit.next_pair(machine, parity, [b.rotated_down(), a, b, a.rotated_up()]);
        return [a, b, c, d];
    }
    let (c, d) = (row::<M, FORWARD>(machine, c), row::<M, FORWARD>(machine, d));
    let first = circuit.next_pair(machine, parity, [d.rotated_down(), a, b, c]);
    let second = circuit.next_pair(machine, parity, [b, c, d, a.rotated_up()]);
    [first[0], first[1], second[0], second[1]]
}

#[inline(always)]
fn row<M: Machine, const FORWARD: bool>(machine: M, cells: M::Rows) -> Row<M::Rows> {
    if FORWARD {
        Row::new(machine, cells << 2, cells << 1, cells)
    } else {
        Row::new(machine, cells, cells >> 1, cells >> 2)
    }
}

/// Moves the cells two rows in the visit's direction, and writes the good ones over those of four
/// generations ago. So a tile whose period divides four reports no change, and sleeps.
///
/// Returns a bit for each lane in which a cell changed, and above those the same for the side strip alone.
#[inline(always)]
fn put<M: Machine, const FORWARD: bool>(
    machine: M,
    rows: [M::Rows; MOST_VECTORS],
    target: &mut Window,
) -> u32 {
    let (lanes, vectors, zero) = (M::Rows::LEN, ROWS / M::Rows::LEN, M::Rows::splat(machine, 0));
    let (good_lanes, good_columns, strip) = if FORWARD {
        (lane_numbers(machine).simd_ge((STRIP / vectors) as u32), u32::MAX << STRIP, u32::MAX << SIDE)
    } else {
        (lane_numbers(machine).simd_lt((SIDE / vectors) as u32), u32::MAX >> STRIP, u32::MAX >> SIDE)
    };
    let good = good_lanes.select(M::Rows::splat(machine, good_columns), zero);
    let mut difference = zero;
    for (vector, target) in target.0.chunks_exact_mut(lanes).enumerate() {
        let source = rows[(vector + 2) % vectors];
        let moved = match FORWARD {
            true if vector < 2 => source.rotate_elements_right::<1>(),
            false if vector + 2 >= vectors => source.rotate_elements_left::<1>(),
            _ => source,
        } & good;
        difference |= moved ^ M::Rows::from_slice(machine, target);
        moved.store_slice(target);
    }
    let (anywhere, in_strip) =
        (difference.simd_ne(0).to_bitmask(), (difference & strip).simd_ne(0).to_bitmask());
    (anywhere | in_strip << 16) as u32
}

/// Whether the tile and each of its neighbours read a cell that [`put`] changed.
#[inline(always)]
fn readers<M: Machine, const FORWARD: bool>(change: u32) -> [bool; 4] {
    let vectors = ROWS / M::Rows::LEN;
    let end_lanes = ((1 << (STRIP / vectors)) - 1) << if FORWARD { SIDE / vectors } else { 0 };
    [change != 0, change >> 16 != 0, change & end_lanes != 0, change & end_lanes << 16 != 0]
}
