//! Filling a sheet's ghost cells with what lies across its edges.
//!
//! Walls and plain wraps are filled a vector at a time. Any other seam is a list of cells to copy, which
//! [`Topology::locate`] dictates.

use fearless_simd::prelude::*;

use super::sheet::Sheet;
use crate::Topology;
use crate::board::bits::low_mask;
use crate::geometry::Seam;
use crate::kernel::Machine;

/// Where a cell is in a sheet.
#[derive(Clone, Copy)]
struct SheetBit {
    column: i32,
    index: u32,
    lane: u8,
    bit: u8,
}

/// The ghost cells of a grid whose seams shift, mirror or fold, each with the cell that it shows.
#[derive(Default)]
pub(super) struct Twist {
    sides: Vec<(SheetBit, SheetBit)>,
    ends: Vec<(SheetBit, SheetBit)>,
}

impl Twist {
    pub(super) fn bytes(width: usize, height: usize) -> u64 {
        2 * (width as u64 + height as u64) * size_of::<(SheetBit, SheetBit)>() as u64
    }

    pub(super) fn new(grid: Topology, lane_rows: usize) -> Self {
        let (Some(xs), Some(ys)) = (grid.xs(), grid.ys()) else { return Self::default() };
        let place = |(x, y): (i64, i64)| {
            let lane = (y.clamp(ys.start, ys.end - 1) - ys.start) / lane_rows as i64;
            let (x, index) = (x - xs.start, y - ys.start - lane * lane_rows as i64 + 1);
            SheetBit { column: (x >> 6) as i32, index: index as u32, lane: lane as u8, bit: (x & 63) as u8 }
        };
        let copy = |(x, y)| Some((place((x, y)), place(grid.locate(x, y)?)));
        let (beside, beyond) = ([xs.start - 1, xs.end], [ys.start - 1, ys.end]);
        let rows = ys.clone().filter(|_| !grid.left_right.is_plain());
        let columns = xs.clone().filter(|_| !grid.top_bottom.is_plain()).chain(beside);
        Self {
            sides: rows.flat_map(|y| beside.map(|x| (x, y))).filter_map(copy).collect(),
            ends: columns.flat_map(|x| beyond.map(|y| (x, y))).filter_map(copy).collect(),
        }
    }
}

impl<M: Machine> Sheet<M> {
    /// Fills the ghost rows above and below a column.
    #[inline(always)]
    pub(super) fn join_ends(&mut self, column: isize, ahead: usize) {
        let (start, rows) = (self.start(column, ahead), self.lane_rows);
        let column = &mut self.vectors[start..][..rows + 2];
        column[0] = column[rows].rotate_elements_right::<1>();
        column[rows + 1] = column[1].rotate_elements_left::<1>();
        // The rotations have made a torus of all the lanes, which the board may not fill.
        let wraps = self.top_bottom == Seam::WRAP;
        if !wraps || self.height != rows * M::Words::LEN {
            let (lane, last) = self.last_row;
            (column[0][0], column[last + 1][lane]) =
                if wraps { (column[last][lane], column[1][0]) } else { (0, 0) };
        }
    }

    /// Where the columns beside column `x` start. Ghost columns are filled just before stepping reads or
    /// destroys what that takes, and not at all where another column can stand in for them.
    #[inline(always)]
    pub(super) fn join_sides(&mut self, x: isize, ahead: usize) -> [usize; 2] {
        let (mut west, mut east) = (self.start(x - 1, ahead), self.start(x + 1, ahead));
        let span = self.span();
        let (last, beyond, tail) = ((span - 1) as isize / 64, span as isize / 64, span % 64);
        if x != 0 && x != last {
            return [west, east];
        }
        let cells = M::Words::splat(self.machine, low_mask(tail));
        if self.twist.is_some() {
            if x == 0 {
                self.join_twisted();
            }
        } else if self.left_right != Seam::WRAP || self.margin > 0 {
            if x == 0 {
                west = self.wall();
            }
            if x == last && tail == 0 {
                east = self.wall();
            } else if x == last {
                for last in self.columns([last], ahead)[0] {
                    last.set(last.get() & cells);
                }
            }
        } else if x == 0 && tail > 0 {
            self.wrap_sides();
        } else if x == 0 {
            west = self.start(last, 0);
            if last == 0 {
                east = west;
            } else {
                let (first, beyond) = (self.start(0, 0), self.start(beyond, 0));
                self.vectors.copy_within(first..first + self.lane_rows + 2, beyond);
            }
        }
        [west, east]
    }

    /// Fills both ghost columns with the far side.
    #[inline(always)]
    fn wrap_sides(&mut self) {
        let (last, beyond, tail) =
            ((self.width - 1) as isize / 64, self.width as isize / 64, self.width % 64);
        let (cells, last_bit) = (M::Words::splat(self.machine, low_mask(tail)), (self.width - 1) % 64);
        let [before, first, last, beyond] = self.columns([-1, 0, last, beyond], 0);
        for (((before, first), last), beyond) in before.iter().zip(first).zip(last).zip(beyond) {
            before.set(last.get() << (63 - last_bit) as u32);
            beyond.set(beyond.get() & cells | first.get() << tail as u32);
        }
    }

    fn join_twisted(&mut self) {
        let Some(twist) = self.twist.take() else { return };
        if self.left_right == Seam::WRAP {
            self.wrap_sides();
        } else {
            let cells = M::Words::splat(self.machine, low_mask(self.width % 64));
            let nothing = M::Words::splat(self.machine, 0);
            let [before, beyond] = self.columns([-1, self.width as isize / 64], 0);
            for (before, beyond) in before.iter().zip(beyond) {
                before.set(nothing);
                beyond.set(beyond.get() & cells);
            }
        }
        self.copy_cells(&twist.sides);
        self.join_ends(-1, 0);
        self.join_ends(self.width as isize / 64, 0);
        self.copy_cells(&twist.ends);
        self.twist = Some(twist);
    }

    fn copy_cells(&mut self, copies: &[(SheetBit, SheetBit)]) {
        for &(ghost, cell) in copies {
            let [to, from] = [ghost, cell].map(|at| self.start(at.column as isize, 0) + at.index as usize);
            let alive = self.vectors[from][usize::from(cell.lane)] >> cell.bit & 1;
            let word = &mut self.vectors[to][usize::from(ghost.lane)];
            *word = *word & !(1 << ghost.bit) | alive << ghost.bit;
        }
    }

    /// Repeats the last 64 cells of each row before it, and the first 64 after it.
    #[inline(always)]
    pub(super) fn fill_margins(&mut self) {
        let (beyond, tail) = (1 + self.width as isize / 64, (self.width % 64) as u32);
        let cells = M::Words::splat(self.machine, low_mask(tail as usize));
        let [before, first, last, beyond, further] = self.columns([0, 1, beyond - 1, beyond, beyond + 1], 0);
        for index in 0..before.len() {
            // Two shifts, because one of 64 places is not defined.
            before[index].set(last[index].get() >> tail | (beyond[index].get() << 1) << (63 - tail));
            beyond[index].set(beyond[index].get() & cells | first[index].get() << tail);
            further[index].set((first[index].get() >> 1) >> (63 - tail));
        }
    }
}
