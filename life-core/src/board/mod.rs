//! A finite rectangle of cells, one bit each.

pub(crate) mod bits;
mod operators;
mod random;
pub(crate) mod step;
mod transform;

use std::borrow::Cow;
use std::fmt::{self, Write};

use crate::geometry::Area;
use crate::kernel::{Isa, dispatch};
use crate::matrix::check_row;
use crate::{Budget, Cell, Error, Int, MatrixError, Rect};
use bits::{low_mask, ones};

/// A finite rectangle of cells, one bit each.
///
/// It is a plain value, which `board!` can draw in a `const`. It steps by Conway's rule with dead cells beyond
/// the edges, unless [told otherwise](Board::advance_under). Boards of one size combine with `|`, `&` and `^`.
///
/// ```
/// let mut board = life_core::Board::new(3, 2);
/// board.set(1, 0, true);
/// assert!(board.get(1, 0));
/// assert_eq!(board.to_string(), ".O.\n...\n");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Board {
    width: usize,
    height: usize,
    /// Row after row, each in whole words. Bits past the width are zero, so equal boards have equal words.
    words: Cow<'static, [u64]>,
}

impl Board {
    /// A board of dead cells.
    ///
    /// # Panics
    ///
    /// Like a `Vec`, if it cannot be allocated. [`Board::try_new`] takes sizes that come from users.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, words: vec![0; width.div_ceil(64).saturating_mul(height)].into() }
    }

    /// A board of dead cells that fits a [`Budget`], or a number of bytes.
    ///
    /// ```
    /// assert!(life_core::Board::try_new(1 << 20, 1 << 20, 1 << 30).is_err());
    /// assert!(life_core::Board::try_new(u32::MAX, u32::MAX, u64::MAX).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`] if it would take more, [`Error::Refused`] if the system lacks it, and [`Error::TooLarge`] for a side of
    /// 2³² or over. A negative side counts as 0.
    pub fn try_new(
        width: impl Into<Int>,
        height: impl Into<Int>,
        budget: impl Into<Budget>,
    ) -> Result<Self, Error> {
        let budget = budget.into();
        let (width, height) = Rect::board_size(&width.into(), &height.into(), budget)?;
        Ok(Self { width, height, words: budget.zeros(width.div_ceil(64) * height)?.into() })
    }

    pub(crate) fn try_clone(&self, budget: Budget) -> Result<Self, Error> {
        let mut words = Vec::new();
        budget.reserve(&mut words, self.words.len())?;
        words.extend_from_slice(&self.words);
        Ok(Self { words: words.into(), ..*self })
    }

    /// The memory that its cells take.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.words())
    }

    /// What `board!` expands to.
    #[doc(hidden)]
    pub const fn from_words(width: usize, height: usize, words: &'static [u64]) -> Self {
        assert!(words.len() == width.div_ceil(64) * height, "a board's words must match its size");
        Self { width, height, words: Cow::Borrowed(words) }
    }

    #[doc(hidden)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The board that a matrix of 0s and 1s describes.
    ///
    /// ```
    /// let board = life_core::Board::from_rows(&[[0, 1, 0], [1, 1, 1]])?;
    /// assert_eq!((board.width(), board.height(), board.population()), (3, 2, 4));
    /// assert_eq!(board.to_rows::<u8>(), [[0, 1, 0], [1, 1, 1]]);
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows differ in length or a cell is not 0 or 1.
    pub fn from_rows<T: Cell, R: AsRef<[T]>>(rows: &[R]) -> Result<Self, MatrixError> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let mut words = Vec::new();
        for (y, row) in rows.iter().enumerate() {
            check_row(y, row.as_ref(), width)?;
            let pack =
                |cells: &[T]| cells.iter().rfold(0, |word, &cell| word << 1 | u64::from(cell == T::one()));
            words.extend(row.as_ref().chunks(64).map(pack));
        }
        Ok(Self { width, height: rows.len(), words: words.into() })
    }

    /// The board as a matrix of 0s and 1s; the inverse of [`Board::from_rows`].
    pub fn to_rows<T: Cell>(&self) -> Vec<Vec<T>> {
        let unpack = |row: &[u64]| {
            (0..self.width)
                .map(|x| if row[x / 64] >> (x % 64) & 1 == 1 { T::one() } else { T::zero() })
                .collect()
        };
        (0..self.height).map(|y| unpack(self.row(y))).collect()
    }

    /// The number of columns.
    pub const fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> usize {
        self.height
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        dispatch!(Isa::best(), _ => {
            let mut count = 0;
            for word in self.words() {
                count += u64::from(word.count_ones());
            }
            count
        })
    }

    /// Whether the cell in column `x` of row `y` is alive. Beyond the edge, none is.
    #[inline]
    pub fn get(&self, x: usize, y: usize) -> bool {
        x < self.width && y < self.height && self.words[y * self.stride() + x / 64] >> (x % 64) & 1 == 1
    }

    /// Makes the cell in column `x` of row `y` live or dead.
    ///
    /// # Panics
    ///
    /// If the cell is not on the board.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        self.assert_has(x, y);
        let word = &mut self.row_mut(y)[x / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(alive) << (x % 64);
    }

    #[inline]
    #[track_caller]
    fn assert_has(&self, x: usize, y: usize) {
        assert!(
            x < self.width && y < self.height,
            "({x}, {y}) is not on a {}x{} board",
            self.width,
            self.height
        );
    }

    /// The (x, y) of each live cell, in reading order.
    ///
    /// ```
    /// let board = life_core::Board::from_rows(&[[0, 1], [1, 0]])?;
    /// assert!(board.live_cells().eq([(1, 0), (0, 1)]));
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        self.live_words().flat_map(|(x, y, word)| ones(word).map(move |bit| (x + bit, y)))
    }

    /// Each word that holds a live cell, after the (x, y) of its lowest bit, in reading order.
    pub(crate) fn live_words(&self) -> impl Iterator<Item = (usize, usize, u64)> + Clone + '_ {
        self.rows().enumerate().flat_map(|(y, row)| {
            row.iter()
                .enumerate()
                .filter(|&(_, &word)| word != 0)
                .map(move |(index, &word)| (64 * index, y, word))
        })
    }

    /// The box around the live cells.
    pub(crate) fn live_area(&self) -> Option<Area> {
        let inhabited = |row: &[u64]| row.iter().any(|&word| word != 0);
        let (top, bottom) = (self.rows().position(inhabited)?, self.rows().rposition(inhabited)? + 1);
        let (mut left, mut right) = (self.width, 0_usize);
        for row in self.rows().take(bottom).skip(top) {
            // Only the words outside the box so far can widen it.
            if let Some(index) = row[..left.div_ceil(64)].iter().position(|&word| word != 0) {
                left = left.min(64 * index + row[index].trailing_zeros() as usize);
            }
            if let Some(index) = (right / 64..row.len()).rfind(|&index| row[index] != 0) {
                right = right.max(64 * index + 64 - row[index].leading_zeros() as usize);
            }
        }
        Some(Area { xs: left as i64..right as i64, ys: top as i64..bottom as i64 })
    }

    /// Words to a row.
    #[inline]
    pub(crate) const fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// The bits of a row's last word that are cells.
    pub(crate) const fn last_word_mask(&self) -> u64 {
        low_mask((self.width + 63) % 64 + 1)
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride()..][..self.stride()]
    }

    /// The caller keeps the bits past the width zero.
    #[inline]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words_mut()[y * stride..][..stride]
    }

    /// The rows; none if they have no cells.
    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(self.stride().max(1))
    }

    /// The caller keeps the bits past the width zero.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        self.words.to_mut()
    }

    /// Brings to life the cells of `word`, whose lowest bit is at (`x`, `y`). Those off the board are dropped.
    #[inline]
    pub(crate) fn add_word(&mut self, x: i64, y: i64, word: u64) {
        if !(0..self.height as i64).contains(&y) || !(-63..self.width as i64).contains(&x) {
            return;
        }
        let word = word & low_mask((self.width as i64 - x).min(64) as usize);
        let (row, both) = (self.row_mut(y as usize), u128::from(word) << (x & 63));
        for (index, half) in [(x >> 6, both as u64), ((x >> 6) + 1, (both >> 64) as u64)] {
            if let Some(target) = row.get_mut(index as usize) {
                *target |= half;
            }
        }
    }
}

/// Draws `O` for a live cell and `.` for a dead one, a line to each row.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.height).try_for_each(|y| {
            for (&word, x) in self.row(y).iter().zip((0..).step_by(64)) {
                let marks: [u8; 64] = std::array::from_fn(|bit| b".O"[(word >> bit & 1) as usize]);
                f.write_str(str::from_utf8(&marks[..(self.width - x).min(64)]).map_err(|_| fmt::Error)?)?;
            }
            f.write_char('\n')
        })
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} board\n{self}", self.width, self.height)
    }
}
