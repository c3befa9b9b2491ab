//! The two-bit step on runs of `N` cells, in loops that the compiler turns into vector instructions.
//!
//! Three rows are added up column by column into a small buffer on the stack, and three neighbouring sums
//! then make a 3×3 square. A row's last run overlaps the one before it, so no cells are left over. Each row
//! is shifted as soon as the one below it is marked, while it is still in the cache.

use super::{Cell, MatrixError, check_row};
use crate::kernel::{Isa, dispatch};

/// How many runs the buffer of sums covers.
const RUNS: usize = 32;

/// Checks the matrix, marks it, and shifts it if asked to.
pub(super) fn sweep<T: Cell, R: AsMut<[T]>>(
    isa: Isa,
    rows: &mut [R],
    shift: bool,
) -> Result<(), MatrixError> {
    let width = rows.first_mut().map_or(0, |row| row.as_mut().len());
    dispatch!(isa, _ => match width {
        32.. => sweep_in_runs::<T, R, 32>(rows, width, shift),
        16.. => sweep_in_runs::<T, R, 16>(rows, width, shift),
        4.. => sweep_in_runs::<T, R, 4>(rows, width, shift),
        _ => sweep_in_runs::<T, R, 1>(rows, width, shift),
    })
}

#[inline(always)]
fn sweep_in_runs<T: Cell, R: AsMut<[T]>, const N: usize>(
    rows: &mut [R],
    width: usize,
    shift: bool,
) -> Result<(), MatrixError> {
    if !all_bits::<T, R, N>(rows, width) {
        return rows.iter_mut().enumerate().try_for_each(|(y, row)| check_row(y, row.as_mut(), width));
    }
    let mut sums = [[T::zero(); N]; RUNS + 2];
    let mut rest = rows.iter_mut();
    let (mut above, mut next) = (None::<&mut [T]>, rest.next().map(AsMut::as_mut));
    while let Some(row) = next.filter(|_| width > 0) {
        next = rest.next().map(AsMut::as_mut);
        mark::<T, N>(above.as_deref(), row, next.as_deref(), sums.as_flattened_mut());
        if let (Some(done), true) = (above.replace(row), shift) {
            halve::<T, N>(done);
        }
    }
    if let (Some(last), true) = (above, shift) {
        halve::<T, N>(last);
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
    let mut any = [T::zero(); N];
    for row in rows {
        let row = &*row.as_mut();
        if row.len() != width {
            return false;
        }
        for start in starts::<N>(width) {
            for (any, cell) in any.iter_mut().zip(run::<T, N>(row, start)) {
                *any = *any | cell;
            }
        }
    }
    any.into_iter().fold(T::zero(), |all, cell| all | cell) & !T::one() == T::zero()
}

/// Writes bit 1 of each cell of `row`. It reads only bit 0, so marking a cell twice does no harm.
#[inline(always)]
fn mark<T: Cell, const N: usize>(above: Option<&[T]>, row: &mut [T], below: Option<&[T]>, sums: &mut [T]) {
    let (zero, one, width) = (T::zero(), T::one(), row.len());
    let (two, three) = (one << 1, one << 1 | one);
    for first in (0..width).step_by(RUNS * N) {
        let (first, end) = (first.min(width - N), width.min(first + RUNS * N));
        // `sums[i]` belongs to column `first + i - 1`, and is zero beyond the edges.
        let columns = first.saturating_sub(1)..width.min(end + 1);
        (sums[0], sums[end - first + 1]) = (zero, zero);
        // A missing row is any row, with no bit read.
        let (up, up_bit) = above.map_or((&*row, zero), |above| (above, one));
        let (down, down_bit) = below.map_or((&*row, zero), |below| (below, one));
        let (up, middle, down) = (&up[columns.clone()], &row[columns.clone()], &down[columns.clone()]);
        let column_sums = &mut sums[columns.start + 1 - first..][..columns.len()];
        for start in starts::<N>(columns.len()) {
            let (up, mut sum, down) =
                (run::<T, N>(up, start), run::<T, N>(middle, start), run::<T, N>(down, start));
            for x in 0..N {
                sum[x] = (sum[x] & one).wrapping_add(&(up[x] & up_bit)).wrapping_add(&(down[x] & down_bit));
            }
            column_sums[start..][..N].copy_from_slice(&sum);
        }
        let (row, sums) = (&mut row[first..end], &sums[..end - first + 2]);
        for start in starts::<N>(row.len()) {
            let (left, centre, right) =
                (run::<T, N>(sums, start), run::<T, N>(sums, start + 1), run::<T, N>(sums, start + 2));
            let mut cells = run::<T, N>(row, start);
            for x in 0..N {
                let now = cells[x] & one;
                let neighbours = left[x].wrapping_add(&centre[x]).wrapping_add(&right[x]).wrapping_sub(&now);
                // Three neighbours, or two and being alive.
                cells[x] = now | if neighbours | now == three { two } else { zero };
            }
            row[start..][..N].copy_from_slice(&cells);
        }
    }
}

/// Shifts each cell of a row exactly once: the last run is read before any other is written.
#[inline(always)]
fn halve<T: Cell, const N: usize>(row: &mut [T]) {
    let start = row.len() - N;
    let mut last = run::<T, N>(row, start);
    for cell in row.as_chunks_mut::<N>().0.as_flattened_mut() {
        *cell = *cell >> 1;
    }
    for cell in &mut last {
        *cell = *cell >> 1;
    }
    row[start..].copy_from_slice(&last);
}
