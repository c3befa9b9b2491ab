//! Cells laid out for the kernel.
//!
//! The rows are cut into as many strips as a vector has lanes, and the strips lie on top of one another. So
//! a vector's neighbours in all eight directions are other whole vectors, however narrow the board is.
//! Vectors are stored column by column, inside a ring of ghost cells that shows what lies across the edges.
//!
//! ```text
//!      column  -1   0   1   2   3
//!            ┌───┬───┬───┬───┬───┐
//!            │ g │ g │ g │ g │ g │  the last row of the lane before
//!            │ g │   │   │   │ g │  rows 0, 2, 4, 6 of a board eight high
//!            │ g │   │   │   │ g │  rows 1, 3, 5, 7
//!            │ g │ g │ g │ g │ g │  the first row of the lane after
//!            └───┴───┴───┴───┴───┘
//! ```
//!
//! A column's next generation overwrites its western neighbour, which nothing needs any more. That makes
//! the step in place, at the price of the sheet creeping one slot round a ring each generation.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::seams::Twist;
use crate::Topology;
use crate::geometry::Seam;
use crate::kernel::{Circuit, Logic, Machine, Parity, Row, with_circuit};

/// A sheet up to this size stays in the second-level cache, and is stepped a generation at a time.
pub(super) const CACHED_BYTES: u64 = 384 << 10;

/// How many generations follow one another across a larger sheet, each a column behind the one before.
const WAVEFRONT: usize = 8;

/// The cells in a word, and so the generations that a margin of one word absorbs.
const MARGIN: usize = 64;

/// The most memory that a sheet of this size takes.
pub(super) fn bytes(width: usize, height: usize, lanes: usize) -> u64 {
    let columns = width.div_ceil(64) as u64 + 5 + WAVEFRONT as u64;
    columns.saturating_mul(((lane_rows(height, lanes) + 2) * lanes * 8) as u64)
}

/// The kernel steps rows in pairs.
fn lane_rows(height: usize, lanes: usize) -> usize {
    height.div_ceil(lanes).next_multiple_of(2)
}

pub(super) struct Sheet<M: Machine> {
    pub(super) machine: M,
    pub(super) vectors: Vec<M::Words>,
    /// The board's size.
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) lane_rows: usize,
    /// The lane and the index of the board's last row.
    pub(super) last_row: (usize, usize),
    pub(super) left_right: Seam,
    pub(super) top_bottom: Seam,
    pub(super) twist: Option<Twist>,
    /// Columns on each side that repeat the other side. A wavefront cannot wait for the far edge to catch
    /// up, so on a torus it runs between walls, and these absorb the error.
    pub(super) margin: usize,
    wavefront: usize,
    slots: usize,
    /// The slot of the ghost column in the west.
    origin: usize,
}

impl<M: Machine> Sheet<M> {
    /// A sheet in the storage of `vectors`, whose contents do not matter.
    pub(super) fn new(
        machine: M,
        width: usize,
        height: usize,
        grid: Topology,
        generations: u64,
        mut vectors: Vec<M::Words>,
    ) -> Self {
        let (left_right, top_bottom, lanes) = (grid.left_right, grid.top_bottom, M::Words::LEN);
        let plain = grid.is_plain();
        let large = width >= 32 * MARGIN && bytes(width, height, lanes) > CACHED_BYTES;
        let wavefront = if plain && large { generations.min(WAVEFRONT as u64) as usize } else { 1 };
        let margin = usize::from(wavefront > 1 && left_right == Seam::WRAP);
        let (slots, lane_rows) = (width.div_ceil(64) + 2 * margin + 2 + wavefront, lane_rows(height, lanes));
        let wall = slots * (lane_rows + 2)..(slots + 1) * (lane_rows + 2);
        let length = vectors.len().max(wall.end);
        vectors.reserve_exact(length - vectors.len());
        vectors.resize(length, M::Words::splat(machine, 0));
        vectors[wall].fill(M::Words::splat(machine, 0));
        Self {
            machine,
            vectors,
            width,
            height,
            lane_rows,
            last_row: ((height - 1) / lane_rows, (height - 1) % lane_rows + 1),
            left_right,
            top_bottom,
            twist: (!plain).then(|| Twist::new(grid, lane_rows)),
            margin,
            wavefront,
            slots,
            origin: 0,
        }
    }

    /// Where in `vectors` a column starts, once `ahead` more generations have been computed.
    #[inline(always)]
    pub(super) fn start(&self, column: isize, ahead: usize) -> usize {
        let (slot, slots) = (self.origin as isize + column + 1 - ahead as isize, self.slots as isize);
        let slot = if slot < 0 {
            slot + slots
        } else if slot >= slots {
            slot - slots
        } else {
            slot
        };
        slot as usize * (self.lane_rows + 2)
    }

    /// Three neighbouring columns, or any others, can be read and written together as cells.
    #[inline(always)]
    pub(super) fn columns<const N: usize>(
        &mut self,
        columns: [isize; N],
        ahead: usize,
    ) -> [&[Cell<M::Words>]; N] {
        let mut starts = [0; N];
        for (start, column) in starts.iter_mut().zip(columns) {
            *start = self.start(column, ahead);
        }
        self.columns_at(starts)
    }

    #[inline(always)]
    fn columns_at<const N: usize>(&mut self, starts: [usize; N]) -> [&[Cell<M::Words>]; N] {
        let vectors = Cell::from_mut(&mut self.vectors[..]).as_slice_of_cells();
        let mut slices = [&vectors[..0]; N];
        for (slice, start) in slices.iter_mut().zip(starts) {
            *slice = &vectors[start..][..self.lane_rows + 2];
        }
        slices
    }

    /// Where a column of dead cells starts, outside the ring.
    #[inline(always)]
    pub(super) fn wall(&self) -> usize {
        self.slots * (self.lane_rows + 2)
    }

    /// The cells in a row, margins included.
    #[inline(always)]
    pub(super) fn span(&self) -> usize {
        self.width + 2 * MARGIN * self.margin
    }

    pub(super) fn advance(&mut self, logic: &Logic, parity: Parity, generations: u64) {
        with_circuit!(self.machine, logic, circuit => {
            for column in 0..self.span().div_ceil(64) {
                self.join_ends(column as isize, 0);
            }
            let mut done = 0;
            while done < generations {
                if self.margin > 0 && done % MARGIN as u64 == 0 {
                    self.fill_margins();
                }
                let depth = (generations - done).min(self.wavefront as u64);
                self.sweep(circuit, parity.after(done), depth as usize);
                done += depth;
            }
        });
    }

    /// Computes `depth` generations in one pass from west to east.
    #[inline(always)]
    fn sweep(&mut self, circuit: &impl Circuit<M, M::Words>, parity: Parity, depth: usize) {
        let (machine, columns) = (self.machine, self.span().div_ceil(64));
        for front in 0..columns + depth - 1 {
            for ahead in (front + 1).saturating_sub(columns)..depth.min(front + 1) {
                let x = (front - ahead) as isize;
                let [west, east] = self.join_sides(x, ahead);
                let starts = [self.start(x - 1, ahead), west, self.start(x, ahead), east];
                step_column(machine, circuit, parity.after(ahead as u64), self.columns_at(starts));
                self.join_ends(x, ahead + 1);
            }
        }
        self.origin =
            if self.origin < depth { self.origin + self.slots - depth } else { self.origin - depth };
    }
}

/// Writes the next generation of the middle column into `target`, which may be the western one.
#[inline(always)]
fn step_column<M: Machine>(
    machine: M,
    circuit: &impl Circuit<M, M::Words>,
    parity: Parity,
    [target, west, centre, east]: [&[Cell<M::Words>]; 4],
) {
    let mut above = row(machine, &west[0], &centre[0], &east[0]);
    let mut upper = row(machine, &west[1], &centre[1], &east[1]);
    let sources = west[2..].as_chunks::<2>().0.iter().zip(centre[2..].as_chunks::<2>().0);
    let sources = sources.zip(east[2..].as_chunks::<2>().0);
    for (((west, centre), east), target) in sources.zip(target[1..].as_chunks::<2>().0) {
        let lower = row(machine, &west[0], &centre[0], &east[0]);
        let below = row(machine, &west[1], &centre[1], &east[1]);
        let next = circuit.next_pair(machine, parity, [above, upper, lower, below]);
        target[0].set(next[0]);
        target[1].set(next[1]);
        (above, upper) = (lower, below);
    }
}

#[inline(always)]
fn row<M: Machine>(
    machine: M,
    west: &Cell<M::Words>,
    centre: &Cell<M::Words>,
    east: &Cell<M::Words>,
) -> Row<M::Words> {
    Row::between(machine, west.get(), centre.get(), east.get())
}
