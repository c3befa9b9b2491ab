//! Where readers put cells before anyone knows how far they spread.
//!
//! Cells that arrive in reading order are appended to a strip of words, which costs no look-up. Only at the
//! end, when the box and the content are both known, do they become a board or a tree.

use std::ops::Range;

use super::text::FARTHEST;
use crate::board::bits::low_mask;
use crate::cells::{Cells, PlacedBoard};
use crate::quadtree::{LEAF_LEVEL, Leaf, TreeBuilder};
use crate::{Board, Error, Int};

/// Cells count as crowded while their box has at most this many words for each that they were given in.
const CROWDED: u128 = 8;

/// A box of this many words is a board whatever it holds.
const SMALL: u128 = 512;

/// What a branch of a tree takes, with its share of the table that finds it.
const BRANCH_BYTES: u128 = 64;

/// Words side by side, the first with its lowest bit at (`x`, `y`). They end where the next strip's start.
#[derive(Clone, Copy, Default)]
struct Strip {
    x: i64,
    y: i64,
    start: usize,
}

/// Live cells, each within [`FARTHEST`] of the origin.
pub(super) struct Canvas {
    strips: Vec<Strip>,
    words: Vec<u64>,
    /// Long runs as their columns and row, so that one beyond memory is refused before it is spelt out.
    bars: Vec<(Range<i64>, i64)>,
    memory: u64,
}

impl Canvas {
    pub(super) fn new(memory: u64) -> Self {
        Self { strips: Vec::new(), words: Vec::new(), bars: Vec::new(), memory }
    }

    /// Brings to life the cells of `word`, whose lowest bit is at (`x`, `y`).
    #[inline(always)]
    pub(super) fn add_word(&mut self, x: i64, y: i64, word: u64) -> Result<(), Error> {
        if word == 0 {
            return Ok(());
        }
        let reaches = |strip: &&Strip| {
            strip.y == y && (x - strip.x) as u64 / 64 <= (self.words.len() - strip.start) as u64
        };
        let strip = match self.strips.last().filter(reaches) {
            Some(&strip) => strip,
            None => self.start_strip(x, y)?,
        };
        let offset = (x - strip.x) as usize;
        let (index, both) = (strip.start + offset / 64, u128::from(word) << (offset % 64));
        while self.words.len() < index + 2 {
            self.words.push(0);
        }
        self.words[index] |= both as u64;
        self.words[index + 1] |= (both >> 64) as u64;
        Ok(())
    }

    fn start_strip(&mut self, x: i64, y: i64) -> Result<Strip, Error> {
        self.check_memory(0)?;
        let strip = Strip { x, y, start: self.words.len() };
        self.strips.push(strip);
        Ok(strip)
    }

    /// Brings to life `length` cells from (`x`, `y`) to the right.
    pub(super) fn add_run(&mut self, x: i64, y: i64, length: i64) -> Result<(), Error> {
        if length <= 64 {
            return self.add_word(x, y, low_mask(length as usize));
        }
        self.bars.push((x..x + length, y));
        self.check_memory(0)
    }

    /// Brings to life those of `cells` that are true, from (`x`, `y`) to the right.
    #[inline(always)]
    pub(super) fn add_row<T>(
        &mut self,
        (x, y): (i64, i64),
        cells: &[T],
        alive: impl Fn(&T) -> bool,
    ) -> Result<(), Error> {
        cells.chunks(64).zip((x..).step_by(64)).try_for_each(|(cells, x)| {
            self.add_word(x, y, cells.iter().rfold(0, |word, cell| word << 1 | u64::from(alive(cell))))
        })
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&self.strips[..]) + size_of_val(&self.words[..]) + size_of_val(&self.bars[..])) as u64
    }

    fn check_memory(&self, more: u128) -> Result<(), Error> {
        let needed = u128::from(self.bytes()) + more;
        if needed <= self.memory.into() { Ok(()) } else { Error::check_memory(needed, self.memory) }
    }

    /// `(x, y, word)` for each word of a strip that holds a live cell.
    fn strip_words(&self) -> impl Iterator<Item = (i64, i64, u64)> + '_ {
        let ends = self.strips.iter().skip(1).map(|next| next.start).chain([self.words.len()]);
        self.strips.iter().zip(ends).flat_map(|(strip, end)| {
            let words = (strip.x..).step_by(64).zip(&self.words[strip.start..end]);
            words.filter(|&(_, &word)| word != 0).map(|(x, &word)| (x, strip.y, word))
        })
    }

    /// The same for the strips and the long runs.
    fn live_words(&self) -> impl Iterator<Item = (i64, i64, u64)> + '_ {
        self.strip_words().chain(self.bars.iter().flat_map(|(xs, y)| {
            xs.clone().step_by(64).map(|x| (x, *y, low_mask((xs.end - x).min(64) as usize)))
        }))
    }

    /// The cells, moved `dx` to the right and `dy` down.
    pub(super) fn finish(self, dx: &Int, dy: &Int) -> Result<Cells, Error> {
        let near = |shift: &Int| shift.to_i64().filter(|shift| shift.unsigned_abs() < FARTHEST as u64 / 2);
        match near(dx).zip(near(dy)) {
            Some((dx, dy)) => self.into_cells(dx, dy),
            None => self.into_cells(0, 0)?.translated(dx, dy),
        }
    }

    fn into_cells(self, dx: i64, dy: i64) -> Result<Cells, Error> {
        let live = |(x, y, word): (i64, i64, u64)| {
            (x + i64::from(word.trailing_zeros())..x + i64::from(64 - word.leading_zeros()), y)
        };
        let spans = self.strip_words().map(live).chain(self.bars.iter().cloned());
        let Some((xs, ys)) =
            spans.map(|(xs, y)| (xs, y..y + 1)).reduce(|a, b| (hull(a.0, b.0), hull(a.1, b.1)))
        else {
            return Ok(Cells::default());
        };
        let (width, height) = ((xs.end - xs.start) as u64, (ys.end - ys.start) as u64);
        let box_words = u128::from(width.div_ceil(64)) * u128::from(height);
        let bar_words: u128 = self.bars.iter().map(|(xs, _)| (xs.end - xs.start) as u128 / 64 + 1).sum();

        if box_words <= SMALL.max(CROWDED * (self.words.len() as u128 + bar_words)) {
            self.check_memory(8 * box_words)?;
            let mut board = Board::try_new(width, height, self.memory)?;
            self.live_words().for_each(|(x, y, word)| board.add_word(x - xs.start, y - ys.start, word));
            return Ok(Cells::Board(PlacedBoard { board, x: xs.start + dx, y: ys.start + dy }));
        }
        self.check_memory(8 * bar_words)?;
        let mut builder = TreeBuilder::default();
        self.live_words().try_for_each(|(x, y, word)| {
            builder.add_word(x + dx, y + dy, word);
            // Finishing copies the leaves.
            self.check_memory(2 * builder.bytes() as u128)
        })?;
        self.check_branches(builder.bytes() as u128, width.max(height).ilog2())?;
        Ok(Cells::Tree(builder.finish()))
    }

    /// Refuses cells so far apart that the chains of branches above their leaves would not fit.
    fn check_branches(&self, leaf_bytes: u128, levels: u32) -> Result<(), Error> {
        let (mut needed, leaves) = (2 * leaf_bytes, leaf_bytes / size_of::<Leaf>() as u128);
        if self.check_memory(needed + leaves * u128::from(levels) * BRANCH_BYTES).is_ok() {
            return Ok(());
        }
        let mut squares: Vec<_> =
            self.live_words().map(|(x, y, _)| (x >> LEAF_LEVEL, y >> LEAF_LEVEL)).collect();
        (LEAF_LEVEL as u32..levels).try_for_each(|_| {
            squares.iter_mut().for_each(|(x, y)| (*x, *y) = (*x >> 1, *y >> 1));
            squares.sort_unstable();
            squares.dedup();
            needed += squares.len() as u128 * BRANCH_BYTES;
            self.check_memory(needed)
        })
    }
}

fn hull(a: Range<i64>, b: Range<i64>) -> Range<i64> {
    a.start.min(b.start)..a.end.max(b.end)
}
