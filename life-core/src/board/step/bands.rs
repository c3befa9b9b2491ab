//! Large boards, a band of rows at a time.
//!
//! Nothing travels faster than a cell a generation, so a band with `n` rows of halo above and below can run
//! `n` generations alone. Memory is then read once for all of them, and threads meet once.

use std::mem::take;

use super::Stepper;
use super::sheet::{self, Sheet};
use crate::geometry::Seam;
use crate::kernel::{Machine, Parity};
use crate::{Board, Topology, threads};

/// The generations of one pass over the board.
const PASS: usize = 64;

/// A band's rows in each lane: enough to dwarf the halo, few enough to keep a wavefront in the cache.
const LANE_ROWS: usize = 256;

/// About a core's share of the last-level cache, which a band keeps to unless its halo would take over.
const BAND_BYTES: u64 = 6 << 20;

/// Less work than this, in cell updates, does not pay for waking a thread.
const THREAD_WORK: u64 = 1 << 25;

/// Sheets may always take this much; beyond it, they keep to an eighth of the board.
const SPARE_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bands {
    pub(super) threads: usize,
    /// The most rows in a band, without its halo.
    pub(super) rows: usize,
    /// The most generations in a pass, and so the rows of halo. At most `rows` and the board's height.
    pub(super) halo: usize,
}

impl Bands {
    /// `None` if the board is best stepped whole.
    pub(super) fn plan(stepper: &Stepper, width: usize, height: usize, generations: u64) -> Option<Self> {
        let (halo, lanes) = (generations.min(PASS as u64) as usize, stepper.kernel.isa.lanes().0);
        let whole = sheet::bytes(width, height, lanes);
        if whole <= sheet::CACHED_BYTES || !stepper.grid.is_plain() {
            return None;
        }
        let (row_bytes, spare) = (width.div_ceil(64) as u64 * 8, SPARE_BYTES.max(whole / 8));
        // A short pass is mostly copying, which is quickest when the sheet stays in the cache.
        let cached_rows = (sheet::CACHED_BYTES / 2 / row_bytes) as usize;
        let long_pass_rows = ((BAND_BYTES / row_bytes) as usize).max(16 * halo).min(LANE_ROWS * lanes);
        let rows =
            cached_rows.max(long_pass_rows.min(64 * halo)).min((spare / row_bytes) as usize).max(2 * halo);
        let worth = (width as u64).saturating_mul((height * halo) as u64) / THREAD_WORK;
        let affordable = 2 * spare / sheet::bytes(width, rows.min(height / 2), lanes);
        let threads = stepper.threads.share((height / (8 * halo)).min(worth.min(affordable) as usize));
        let count = height.div_ceil(threads).div_ceil(rows);
        (threads > 1 || count > 2).then(|| Self {
            threads,
            rows: height.div_ceil(threads).div_ceil(count),
            halo,
        })
    }

    pub(super) fn bytes(self, width: usize, lanes: usize) -> u64 {
        self.threads as u64 * sheet::bytes(width, self.rows + 6 * self.halo, lanes)
    }

    pub(super) fn advance<M: Machine>(
        self,
        machine: M,
        stepper: &Stepper,
        board: &mut Board,
        parity: Parity,
        generations: u64,
    ) {
        let (width, stride, wraps) = (board.width, board.stride(), stepper.grid.top_bottom == Seam::WRAP);
        let share = board.height.div_ceil(self.threads) * stride;
        let grid = Topology { top_bottom: Seam::Wall, ..stepper.grid };
        let mut buffers = vec![Vec::new(); self.threads];
        let passes = generations.div_ceil(self.halo as u64);
        let mut done = 0;
        for left in (1..=passes).rev() {
            let pass = Pass {
                machine,
                stepper,
                grid,
                width,
                band_rows: self.rows,
                parity: parity.after(done),
                generations: (generations - done).div_ceil(left) as usize,
            };
            // A thread's halos belong to its neighbours, so they are copied before anything changes.
            let (words, halo) = (board.words_mut(), pass.generations * stride);
            let halos: Vec<[Vec<u64>; 2]> = (0..words.len())
                .step_by(share)
                .map(|start| {
                    let end = words.len().min(start + share);
                    let (before, after) = (&words[..start], &words[end..]);
                    let round = if wraps { &words[..] } else { &[] };
                    let above = round.iter().chain(before).skip((round.len() + start).saturating_sub(halo));
                    [above.copied().collect(), after.iter().chain(round).take(halo).copied().collect()]
                })
                .collect();
            let parts = words.chunks_mut(share).zip(halos).zip(&mut buffers).collect();
            threads::for_each(parts, |((rows, [above, below]), buffer)| {
                pass.run(buffer, above, rows, &below)
            });
            done += pass.generations as u64;
        }
    }
}

/// One visit to every band.
struct Pass<'a, M> {
    machine: M,
    stepper: &'a Stepper,
    grid: Topology,
    width: usize,
    band_rows: usize,
    parity: Parity,
    generations: usize,
}

impl<M: Machine> Pass<'_, M> {
    /// Steps one thread's `rows`, given the old rows above and below them: fewer where a wall is near.
    fn run(&self, buffer: &mut Vec<M::Words>, mut above: Vec<u64>, rows: &mut [u64], below: &[u64]) {
        let stride = self.width.div_ceil(64);
        let (band, halo) = (self.band_rows * stride, self.generations * stride);
        for start in (0..rows.len()).step_by(band) {
            let (end, top) = (rows.len().min(start + band), above.len() / stride);
            let ours = &rows[start..rows.len().min(end + halo)];
            let theirs = &below[..below.len().min(end + halo - start - ours.len())];
            let height = top + (ours.len() + theirs.len()) / stride;
            let mut sheet = Sheet::new(
                self.machine,
                self.width,
                height,
                self.grid,
                self.generations as u64,
                take(buffer),
            );
            sheet.load(top, ours);
            sheet.patch(0, &above);
            sheet.patch(top + ours.len() / stride, theirs);
            sheet.advance(&self.stepper.kernel.logic, self.parity, self.generations as u64);
            above.clear();
            above.extend_from_slice(&rows[end.saturating_sub(halo)..end]);
            sheet.store(top, &mut rows[start..end]);
            *buffer = sheet.vectors;
        }
    }
}
