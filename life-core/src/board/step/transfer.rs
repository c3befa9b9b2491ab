//! Copying rows between a board and a sheet.
//!
//! A vector of the board holds neighbouring words of one row, and a vector of the sheet one word from each
//! of several rows, so a square of vectors is transposed on the way.

use fearless_simd::prelude::*;

use super::sheet::Sheet;
use crate::board::bits::low_mask;
use crate::kernel::{MOST_LANES, Machine, prefetch, transpose, vectorized};

/// Rows that are copied together, so that each visit to a column fills whole cache lines.
const BLOCK: usize = 4;

/// How many words ahead the board is fetched, since it is read in too many places for the processor to guess.
const LOOKAHEAD: usize = 48;

impl<M: Machine> Sheet<M> {
    /// Copies whole rows of `words` into the sheet, from its row `top` on. Its other rows become noise.
    pub(super) fn load(&mut self, top: usize, words: &[u64]) {
        let (machine, lanes, stride) = (self.machine, M::Words::LEN, self.width.div_ceil(64));
        if stride < lanes {
            return self.patch(top, words);
        }
        vectorized!(machine, {
            let (pitch, last) = (self.lane_rows * stride, words.len() - lanes);
            for squares in self.squares(top) {
                let (starts, vectors) = (self.starts(squares.x), &mut self.vectors[..]);
                for (index, first) in squares.rows {
                    let mut square = [M::Words::splat(machine, 0); MOST_LANES];
                    for (lane, vector) in square[..lanes].iter_mut().enumerate() {
                        let at = first.wrapping_add(lane * pitch).min(last);
                        *vector = M::Words::from_slice(machine, &words[at..at + lanes]);
                        prefetch(&words[(at + LOOKAHEAD).min(last)]);
                    }
                    transpose::<M, _, _>(&mut square);
                    for lane in 0..lanes {
                        vectors[starts[lane] + index] = square[lane];
                    }
                }
            }
        });
    }

    /// Fills `words` with whole rows of the sheet, from its row `top` on.
    pub(super) fn store(&mut self, top: usize, words: &mut [u64]) {
        let (machine, lanes, stride) = (self.machine, M::Words::LEN, self.width.div_ceil(64));
        vectorized!(machine, {
            let cells = M::Words::splat(machine, low_mask(self.width - 64 * (stride - 1)));
            for last in self.columns([(self.margin + stride - 1) as isize], 0)[0] {
                last.set(last.get() & cells);
            }
            if stride < lanes {
                return self.for_each_word(top, words.len(), |at, word| words[at] = *word);
            }
            let (pitch, vectors) = (self.lane_rows * stride, &self.vectors[..]);
            for squares in self.squares(top) {
                let starts = self.starts(squares.x);
                for (index, first) in squares.rows {
                    let mut square = [cells; MOST_LANES];
                    for lane in 0..lanes {
                        square[lane] = vectors[starts[lane] + index];
                    }
                    transpose::<M, _, _>(&mut square);
                    for (lane, vector) in square[..lanes].iter().enumerate() {
                        let at = first.wrapping_add(lane * pitch);
                        words.get(at.wrapping_add(LOOKAHEAD)).into_iter().for_each(prefetch);
                        if let Some(words) = words.get_mut(at..at.wrapping_add(lanes)) {
                            vector.store_slice(words);
                        }
                    }
                }
            }
        });
    }

    /// Copies a few rows, which leave the rest of the sheet as it is.
    pub(super) fn patch(&mut self, top: usize, words: &[u64]) {
        self.for_each_word(top, words.len(), |at, word| *word = words[at]);
    }

    /// Visits `count` words from row `top` on, each with its index in reading order.
    #[inline(always)]
    fn for_each_word(&mut self, top: usize, count: usize, mut visit: impl FnMut(usize, &mut u64)) {
        let (stride, rows) = (self.width.div_ceil(64), self.lane_rows);
        for x in 0..stride {
            let start = self.start((self.margin + x) as isize, 0) + 1;
            for lane in 0..M::Words::LEN {
                let ys = top.max(lane * rows)..(top + count / stride).min((lane + 1) * rows);
                for y in ys {
                    visit((y - top) * stride + x, &mut self.vectors[start + y - lane * rows][lane]);
                }
            }
        }
    }

    /// Squares that cover the sheet. Those at the right edge may overlap their neighbours.
    #[inline(always)]
    fn squares(
        &self,
        top: usize,
    ) -> impl Iterator<Item = Squares<impl Iterator<Item = (usize, usize)> + use<M>>> + use<M> {
        let (lanes, stride, rows) = (M::Words::LEN, self.width.div_ceil(64), self.lane_rows);
        (0..rows).step_by(BLOCK).flat_map(move |first| {
            (0..stride).step_by(lanes).map(move |x| {
                let x = x.min(stride - lanes);
                let place = move |y: usize| (y + 1, (y * stride + x).wrapping_sub(top * stride));
                Squares { x, rows: (first..rows.min(first + BLOCK)).map(place) }
            })
        })
    }

    /// Where the columns from the board's word `x` on start.
    #[inline(always)]
    fn starts(&self, x: usize) -> [usize; MOST_LANES] {
        let mut starts = [0; MOST_LANES];
        for (across, start) in starts[..M::Words::LEN].iter_mut().enumerate() {
            *start = self.start((self.margin + x + across) as isize, 0);
        }
        starts
    }
}

/// Squares under one another.
struct Squares<Rows> {
    /// The first of their words in a row of the board.
    x: usize,
    /// Each one's index in a column, and where its first lane is in the rows being copied. For a row above
    /// those, that has wrapped round.
    rows: Rows,
}
