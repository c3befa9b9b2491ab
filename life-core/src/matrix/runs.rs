//! The two-bit step on runs of cells, in loops that the compiler turns into vector instructions.
//!
//! A block of the matrix, with the ring of cells around it, is narrowed to bytes in a buffer on the stack. There its
//! rows lie end to end, so one loop marks them all, whatever their width and type. Cells are shifted on their way
//! back. Only a column that the next block has still to read goes back marked, and is shifted after that.
//!
//! A row's last run overlaps the one before it, so no cells are left over.

use super::{Cell, MatrixError, check_row};
use crate::kernel::{Isa, dispatch};

/// The cells that are marked at once.
const LANES: usize = 64;

/// How many runs of those are summed before they are marked.
const RUNS: usize = 16;

/// A block is at most this many cells wide, and a buffer of [`LARGE`] bytes holds several of its rows.
const WIDEST: usize = 2046;
const LARGE: usize = 12 << 10;

/// Clearing a large buffer would take longer than stepping a narrow matrix.
const SMALL: usize = 2 << 10;

/// Checks the matrix, marks it, and shifts it if asked to.
pub(super) fn sweep<T: Cell, R: AsMut<[T]>>(
    isa: Isa,
    rows: &mut [R],
    shift: bool,
) -> Result<(), MatrixError> {
    match rows.first_mut().map_or(0, |row| row.as_mut().len()) {
        width @ 128.. => dispatch!(isa, _ => sweep_in_runs::<T, R, 64, LARGE>(rows, width, shift)),
        width @ 16.. => dispatch!(isa, _ => sweep_in_runs::<T, R, 16, SMALL>(rows, width, shift)),
        width @ 4.. => dispatch!(isa, _ => sweep_in_runs::<T, R, 4, SMALL>(rows, width, shift)),
        width => dispatch!(isa, _ => sweep_in_runs::<T, R, 1, SMALL>(rows, width, shift)),
    }
}

#[repr(align(64))]
struct Aligned<T>(T);

#[inline(always)]
fn sweep_in_runs<T: Cell, R: AsMut<[T]>, const N: usize, const BYTES: usize>(
    rows: &mut [R],
    width: usize,
    shift: bool,
) -> Result<(), MatrixError> {
    if !all_bits::<T, R, N>(rows, width) {
        return rows.iter_mut().enumerate().try_for_each(|(y, row)| check_row(y, row.as_mut(), width));
    }
    let (buffer, blocks) = (&mut Aligned([0; BYTES]).0[..], width.div_ceil(WIDEST));
    for block in 0..blocks {
        // The first blocks take one spare column each, so that none is wider than `WIDEST`.
        let [first, end] = [block, block + 1].map(|at| width / blocks * at + at.min(width % blocks));
        // Row 0 of the buffer is the one above those being marked, and a row's last two bytes are the cell after
        // it and the cell before the next.
        let pitch = (end - first + 2).next_multiple_of(N);
        let height = (BYTES - 3 * LANES) / pitch - 2;
        for top in (0..rows.len()).step_by(height) {
            let count = height.min(rows.len() - top);
            if top > 0 {
                buffer.copy_within(LANES - 1 + height * pitch..LANES - 1 + (height + 1) * pitch, LANES - 1);
            } else if block > 0 {
                buffer.fill(0);
            }
            for y in 0..=count {
                let line = &mut buffer[LANES - 1 + (1 + y) * pitch..][..end - first + 2];
                match rows.get_mut(top + y) {
                    Some(row) => load::<T, N>(row.as_mut(), first, line),
                    None => line.fill(0),
                }
            }
            mark(buffer, pitch, count);
            for (y, row) in rows[top..top + count].iter_mut().enumerate() {
                store::<T, N>(&buffer[LANES + (1 + y) * pitch..][..end - first], row.as_mut(), first, shift);
            }
        }
    }
    Ok(())
}

/// Where the runs that cover `length` cells start. There are at least `N` cells, or none.
#[inline(always)]
fn starts<const N: usize>(length: usize) -> impl Iterator<Item = usize> {
    (0..length.div_ceil(N)).map(move |run| (run * N).min(length - N))
}

#[inline(always)]
fn run<T: Copy, const N: usize>(cells: &[T], start: usize) -> [T; N] {
    *cells[start..].first_chunk().expect("runs lie within their row")
}

#[inline(always)]
fn all_bits<T: Cell, R: AsMut<[T]>, const N: usize>(rows: &mut [R], width: usize) -> bool {
    for row in rows {
        let row = &*row.as_mut();
        if row.len() != width {
            return false;
        }
        for start in starts::<N>(width) {
            let mut stray = false;
            for cell in run::<T, N>(row, start) {
                stray |= cell & !T::one() != T::zero();
            }
            if stray {
                return false;
            }
        }
    }
    true
}

#[inline(always)]
fn now<T: Cell>(cell: T) -> u8 {
    (cell & T::one()).to_u8().unwrap_or(0)
}

/// A marked cell fits every type.
#[inline(always)]
fn widened<T: Cell>(cell: u8) -> T {
    T::from(cell & 0b11).unwrap_or(T::zero())
}

/// Fills `line` with the cells from column `first` on, between their neighbours on either side.
#[inline(always)]
fn load<T: Cell, const N: usize>(row: &[T], first: usize, line: &mut [u8]) {
    let [before, line @ .., after] = line else { return };
    let cells = &row[first..][..line.len()];
    *before = row[..first].last().map_or(0, |&cell| now(cell));
    *after = row.get(first + line.len()).map_or(0, |&cell| now(cell));
    for start in starts::<N>(line.len()) {
        let (cells, mut bytes) = (run::<T, N>(cells, start), [0; N]);
        for x in 0..N {
            bytes[x] = now(cells[x]);
        }
        line[start..][..N].copy_from_slice(&bytes);
    }
}

/// Writes bit 1 of each cell in `count` rows of the buffer, from row 1 on. Neighbours are read with `& 1`.
#[inline(always)]
fn mark(buffer: &mut [u8], pitch: usize, count: usize) {
    let (sums, end) = (&mut Aligned([[0; LANES]; RUNS + 2]).0, LANES + (1 + count) * pitch);
    for first in (LANES + pitch..end).step_by(RUNS * LANES) {
        let length = (end - first).next_multiple_of(LANES).min(RUNS * LANES);
        // Three rows are added up column by column, a run further on either side.
        let runs = |start: usize| buffer[start - LANES..start + length + LANES].as_chunks::<LANES>().0;
        let rows = runs(first - pitch).iter().zip(runs(first)).zip(runs(first + pitch));
        for (sums, ((above, middle), below)) in sums.iter_mut().zip(rows) {
            for x in 0..LANES {
                sums[x] = (above[x] & 1) + (middle[x] & 1) + (below[x] & 1);
            }
        }
        // Three neighbouring sums then make a 3×3 square.
        let runs = |start: usize| sums.as_flattened()[start..][..length].as_chunks::<LANES>().0;
        let squares = runs(LANES - 1).iter().zip(runs(LANES)).zip(runs(LANES + 1));
        for (cells, ((left, centre), right)) in
            buffer[first..].as_chunks_mut::<LANES>().0.iter_mut().zip(squares)
        {
            for x in 0..LANES {
                let now = cells[x];
                let neighbours = left[x].wrapping_add(centre[x]).wrapping_add(right[x]).wrapping_sub(now);
                // Three neighbours, or two and being alive.
                cells[x] = now | if neighbours | now == 3 { 0b10 } else { 0 };
            }
        }
    }
}

/// Writes marked cells back, from column `first` on.
#[inline(always)]
fn store<T: Cell, const N: usize>(line: &[u8], row: &mut [T], first: usize, shift: bool) {
    let (places, end) = (u32::from(shift), first + line.len());
    let cells = &mut row[first..end];
    for start in starts::<N>(line.len()) {
        let (bytes, mut run) = (run::<u8, N>(line, start), [T::zero(); N]);
        for x in 0..N {
            run[x] = widened(if shift { bytes[x] >> 1 } else { bytes[x] });
        }
        cells[start..][..N].copy_from_slice(&run);
    }
    if end < row.len() {
        row[end - 1] = widened(line[line.len() - 1]);
    }
    if let Some(waiting) = row[..first].last_mut() {
        *waiting = waiting.unsigned_shr(places);
    }
}
