//! Where readers put cells before anyone knows how far they spread.
//!
//! Cells that arrive in reading order are appended to a strip of words, which costs no look-up. Only at the
//! end, when the box and the content are both known, do they become a board or a tree.

use std::ops::Range;

use super::text::FARTHEST;
use crate::board::bits::low_mask;
use crate::budget::push_sparingly;
use crate::cells::{Cells, PlacedBoard};
use crate::geometry::Area;
use crate::quadtree::{PATCH_SIDE, Patch, TreeBuilder};
use crate::{Budget, Error, Int};

/// About what a tree takes for each word of cells that arrives on its own.
const TREE_BYTES_A_WORD: usize = 64;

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
    /// The memory for the lists above and for the reader's row.
    budget: Budget,
    /// The memory of the row that the reader is filling.
    row_bytes: usize,
}

impl Canvas {
    pub(super) fn new(budget: Budget) -> Self {
        Self { strips: Vec::new(), words: Vec::new(), bars: Vec::new(), budget, row_bytes: 0 }
    }

    /// Makes room for that many cells in a reader's empty row.
    pub(super) fn reserve_row<T>(&mut self, row: &mut Vec<T>, cells: usize) -> Result<(), Error> {
        self.row_bytes = self.row_bytes.max(cells * size_of::<T>());
        self.budget.holding(self.bytes()).reserve(row, cells)
    }

    /// Counts memory that the reader has taken since this canvas was made.
    pub(super) fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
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
            if self.words.len() == self.words.capacity() {
                self.grow()?;
            }
            self.words.push(0);
        }
        self.words[index] |= both as u64;
        self.words[index + 1] |= (both >> 64) as u64;
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        let others = self.bytes() + self.row_bytes - size_of_val(&self.words[..]);
        // Room is claimed in steps of an eighth, and is then filled without another look.
        let more = self.words.len() / 8 + 2;
        self.budget.holding(others).reserve(&mut self.words, more)
    }

    fn start_strip(&mut self, x: i64, y: i64) -> Result<Strip, Error> {
        self.budget.check(self.bytes())?;
        let strip = Strip { x, y, start: self.words.len() };
        push_sparingly(&mut self.strips, strip);
        Ok(strip)
    }

    /// Brings to life `length` cells from (`x`, `y`) to the right.
    pub(super) fn add_run(&mut self, x: i64, y: i64, length: i64) -> Result<(), Error> {
        if length <= 64 {
            return self.add_word(x, y, low_mask(length as usize));
        }
        push_sparingly(&mut self.bars, (x..x + length, y));
        self.budget.check(self.bytes())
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

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.strips[..]) + size_of_val(&self.words[..]) + size_of_val(&self.bars[..])
    }

    /// `(x, y, word)` for each word of a strip that holds a live cell.
    fn strip_words(&self) -> impl Iterator<Item = (i64, i64, u64)> + '_ {
        let ends = self.strips.iter().skip(1).map(|next| next.start).chain([self.words.len()]);
        self.strips.iter().zip(ends).flat_map(|(strip, end)| {
            let words = (strip.x..).step_by(64).zip(&self.words[strip.start..end]);
            words.filter(|&(_, &word)| word != 0).map(|(x, &word)| (x, strip.y, word))
        })
    }

    /// `(x, y, word)` for each word that holds a live cell, in a strip or in a long run.
    fn live_words(&self) -> impl Iterator<Item = (i64, i64, u64)> + '_ {
        self.strip_words().chain(self.bars.iter().flat_map(|(xs, y)| {
            xs.clone().step_by(64).map(|x| (x, *y, low_mask((xs.end - x).min(64) as usize)))
        }))
    }

    /// The cells, moved `dx` to the right and `dy` down.
    pub(super) fn finish(self, dx: &Int, dy: &Int) -> Result<Cells, Error> {
        let near = |shift: &Int| shift.to_i64().filter(|shift| shift.unsigned_abs() < FARTHEST as u64 / 2);
        if let Some((dx, dy)) = near(dx).zip(near(dy)) {
            return self.into_cells(dx, dy);
        }
        let (budget, mut cells) = (self.budget, self.into_cells(0, 0)?);
        cells.translate(dx, dy, budget.holding(cells.bytes())).and(Ok(cells))
    }

    fn into_cells(self, dx: i64, dy: i64) -> Result<Cells, Error> {
        let live = |(x, y, word): (i64, i64, u64)| {
            (x + i64::from(word.trailing_zeros())..x + i64::from(64 - word.leading_zeros()), y)
        };
        let spans = self.strip_words().map(live).chain(self.bars.iter().cloned());
        let moved = spans.map(|(xs, y)| Area { xs, ys: y..y + 1 }.translated(dx, dy));
        let Some(live) = moved.reduce(Area::union) else { return Ok(Cells::default()) };

        let (others, budget) = (self.budget, self.budget.holding(self.bytes()));
        let bar_words: u128 = self.bars.iter().map(|(xs, _)| (xs.end - xs.start) as u128 / 64 + 1).sum();
        let words = self.words.len() + budget.check_huge(8 * bar_words)? / 8;
        if Cells::suit_a_board(&live, words.saturating_mul(TREE_BYTES_A_WORD)) {
            let (left, top) = (live.xs.start - dx, live.ys.start - dy);
            let placed = PlacedBoard::painted(&live, budget, |_, board| {
                self.live_words().for_each(|(x, y, word)| board.add_word(x - left, y - top, word));
            });
            return placed.map(Cells::Board);
        }
        // A long run needs a leaf for each stretch of it, even if no other cell shares them.
        let longest = self.bars.iter().map(|(xs, _)| (xs.end - xs.start) as u128).max().unwrap_or(0);
        budget.check_huge(longest / PATCH_SIDE as u128 * size_of::<Patch>() as u128)?;
        let mut builder = TreeBuilder::default();
        self.live_words().try_for_each(|(x, y, word)| {
            builder.add_word(x + dx, y + dy, word);
            budget.check(builder.bytes())
        })?;
        drop(self);
        builder.finish(others).map(Cells::Tree)
    }
}
