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

use crate::kernel::{Circuit, Kernel, Machine, Parity, Row, select, with_circuit};

/// A tile's side.
pub(super) const SIDE: usize = 28;

/// How far a window reaches into its neighbours.
pub(super) const STRIP: usize = 4;

const ROWS: usize = SIDE + STRIP;
const MOST_VECTORS: usize = 4;

/// A tile's number. Tile 0 is always empty, and stands in for each one that is missing.
pub(super) type TileId = u32;

/// The tiles that a visit reads besides its own: beside it, above or below it, and diagonally.
pub(super) type Neighbours = [TileId; 3];

/// Which way a visit reaches, and so which of a tile's two windows it reads.
pub(super) type Direction = usize;
pub(super) const FORWARD: Direction = 0;
pub(super) const BACK: Direction = 1;

/// A tile's cells, placed as the next visit needs them, with dead cells where the neighbours' will go.
///
/// Row `r` is in vector `r % vectors`, so the rows above and below are simply the vectors on either side.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Window(pub(super) [u32; ROWS]);

impl Window {
    /// Where row `y` is when a vector has that many lanes.
    #[inline]
    pub(super) fn index(y: usize, lanes: usize) -> usize {
        let log2_vectors = ROWS.ilog2() - lanes.trailing_zeros();
        (y & ((1 << log2_vectors) - 1)) * lanes + (y >> log2_vectors)
    }
}

/// A bit for each lane in which a visit changed a cell, and above those the same for the side strip alone.
#[derive(Clone, Copy, Default)]
pub(super) struct Change(u32);

impl Change {
    pub(super) const EVERYWHERE: Self = Self(u32::MAX);

    /// For the tile and then each of its neighbours, the bits that mean that it must be visited again.
    pub(super) fn alarms(direction: Direction, lanes: usize) -> [Self; 4] {
        let strip_lanes = (1 << (STRIP * lanes / ROWS)) - 1;
        let strip = if direction == FORWARD { strip_lanes << (SIDE * lanes / ROWS) } else { strip_lanes };
        [0xffff, 0xffff << 16, strip, strip << 16].map(Self)
    }

    #[inline(always)]
    pub(super) fn sets_off(self, alarm: Self) -> bool {
        self.0 & alarm.0 != 0
    }
}

/// What the visits of one round share.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) direction: Direction,
    pub(super) parity: Parity,
    /// Stop after one generation, though in the place where the second would be.
    pub(super) halfway: bool,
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
        changes: &mut [Change],
    ) {
        select!(self.kernel.isa, machine => with_circuit!(machine, &self.kernel.logic, circuit => {
            if self.direction == FORWARD {
                self.visit_each::<_, FORWARD>(machine, circuit, tiles, first, results, changes);
            } else {
                self.visit_each::<_, BACK>(machine, circuit, tiles, first, results, changes);
            }
        }));
    }

    #[inline(always)]
    fn visit_each<M: Machine, const DIRECTION: Direction>(
        self,
        machine: M,
        circuit: &mut impl Circuit<M, M::Rows>,
        tiles: &[TileId],
        first: usize,
        results: &mut [Window],
        changes: &mut [Change],
    ) {
        for (&tile, change) in tiles.iter().zip(changes) {
            let mut rows = self.gather::<M, DIRECTION>(machine, tile as usize);
            rows = step::<M, DIRECTION>(machine, circuit, self.parity, rows);
            if self.halfway {
                for row in &mut rows {
                    *row = if DIRECTION == FORWARD { *row << 1 } else { *row >> 1 };
                }
            } else {
                rows = step::<M, DIRECTION>(machine, circuit, self.parity + 1, rows);
            }
            *change = put::<M, DIRECTION>(machine, rows, &mut results[tile as usize - first]);
        }
    }

    /// A tile's window, with its neighbours' strips filled in.
    #[inline(always)]
    fn gather<M: Machine, const DIRECTION: Direction>(
        &self,
        machine: M,
        tile: usize,
    ) -> [M::Rows; MOST_VECTORS] {
        let [beside, beyond, diagonal] = self.neighbours[tile];
        let (own, beside) = (&self.windows[tile], &self.windows[beside as usize]);
        let (beyond, diagonal) = (&self.windows[beyond as usize], &self.windows[diagonal as usize]);
        let mut rows = [M::Rows::splat(machine, 0); MOST_VECTORS];
        for (vector, row) in rows[..ROWS / M::Rows::LEN].iter_mut().enumerate() {
            let middle = with_strip::<M, DIRECTION>(machine, own, beyond, vector);
            let side = with_strip::<M, DIRECTION>(machine, beside, diagonal, vector);
            *row = middle | if DIRECTION == FORWARD { side << SIDE as u32 } else { side >> SIDE as u32 };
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
fn with_strip<M: Machine, const DIRECTION: Direction>(
    machine: M,
    own: &Window,
    beyond: &Window,
    vector: usize,
) -> M::Rows {
    let (lanes, start) = (M::Rows::LEN, vector * M::Rows::LEN);
    let mut rows = M::Rows::from_slice(machine, &own.0[start..start + lanes]);
    for near in 0..STRIP * lanes / ROWS {
        let far = near + SIDE * lanes / ROWS;
        let (from, to) = if DIRECTION == FORWARD { (near, far) } else { (far, near) };
        rows = lane_numbers(machine)
            .simd_eq(to as u32)
            .select(M::Rows::splat(machine, beyond.0[start + from]), rows);
    }
    rows
}

/// One generation, which also moves the cells one column in the visit's direction.
#[inline(always)]
fn step<M: Machine, const DIRECTION: Direction>(
    machine: M,
    circuit: &mut impl Circuit<M, M::Rows>,
    parity: Parity,
    cells: [M::Rows; MOST_VECTORS],
) -> [M::Rows; MOST_VECTORS] {
    let [a, b, c, d] = cells;
    let (a, b) = (row::<M, DIRECTION>(machine, a), row::<M, DIRECTION>(machine, b));
    if ROWS == 2 * M::Rows::LEN {
        let [a, b] = circuit.next_pair(machine, parity, [b.rotated_down(), a, b, a.rotated_up()]);
        return [a, b, c, d];
    }
    let (c, d) = (row::<M, DIRECTION>(machine, c), row::<M, DIRECTION>(machine, d));
    let first = circuit.next_pair(machine, parity, [d.rotated_down(), a, b, c]);
    let second = circuit.next_pair(machine, parity, [b, c, d, a.rotated_up()]);
    [first[0], first[1], second[0], second[1]]
}

#[inline(always)]
fn row<M: Machine, const DIRECTION: Direction>(machine: M, cells: M::Rows) -> Row<M::Rows> {
    if DIRECTION == FORWARD {
        Row::new(machine, cells << 2, cells << 1, cells)
    } else {
        Row::new(machine, cells, cells >> 1, cells >> 2)
    }
}

/// Moves the cells two rows in the visit's direction, and writes the good ones over those of four
/// generations ago. So a tile whose period divides four reports no change, and sleeps.
#[inline(always)]
fn put<M: Machine, const DIRECTION: Direction>(
    machine: M,
    rows: [M::Rows; MOST_VECTORS],
    target: &mut Window,
) -> Change {
    let (lanes, vectors, zero) = (M::Rows::LEN, ROWS / M::Rows::LEN, M::Rows::splat(machine, 0));
    let (good_lanes, good_columns, strip) = if DIRECTION == FORWARD {
        (lane_numbers(machine).simd_ge((STRIP / vectors) as u32), u32::MAX << STRIP, u32::MAX << SIDE)
    } else {
        (lane_numbers(machine).simd_lt((SIDE / vectors) as u32), u32::MAX >> STRIP, u32::MAX >> SIDE)
    };
    let good = good_lanes.select(M::Rows::splat(machine, good_columns), zero);
    let mut difference = zero;
    for (vector, target) in target.0.chunks_exact_mut(lanes).enumerate() {
        let source = rows[(vector + 2) % vectors];
        let moved = match DIRECTION {
            FORWARD if vector < 2 => source.rotate_elements_right::<1>(),
            BACK if vector + 2 >= vectors => source.rotate_elements_left::<1>(),
            _ => source,
        } & good;
        difference |= moved ^ M::Rows::from_slice(machine, target);
        moved.store_slice(target);
    }
    let (anywhere, in_strip) =
        (difference.simd_ne(0).to_bitmask(), (difference & strip).simd_ne(0).to_bitmask());
    Change((anywhere | in_strip << 16) as u32)
}
