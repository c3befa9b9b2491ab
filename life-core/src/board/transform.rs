//! Turning, cutting and pasting boards, a word at a time.

use super::Board;
use super::bits::{low_mask, transpose, word_at};
use crate::Symmetry;

impl Board {
    /// A rotated or reflected copy.
    ///
    /// ```
    /// use life_core::{Board, Symmetry};
    ///
    /// let corner = Board::from_rows(&[[1, 1], [1, 0]])?;
    /// assert_eq!(corner.transformed(Symmetry::FlipLeftRight).to_rows::<u8>(), [[1, 1], [0, 1]]);
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let (exchange, mirror_x, mirror_y) = symmetry.steps();
        let source = if exchange { self.transposed() } else { self.clone() };
        if !mirror_x && !mirror_y {
            return source;
        }
        let mut result = Self::new(source.width, source.height);
        for (y, row) in source.rows().enumerate() {
            let target = result.row_mut(if mirror_y { source.height - 1 - y } else { y });
            if mirror_x {
                for (index, word) in target.iter_mut().enumerate() {
                    *word = word_at(row, source.width as i64 - 64 * (index as i64 + 1)).reverse_bits();
                }
            } else {
                target.copy_from_slice(row);
            }
        }
        result
    }

    fn transposed(&self) -> Self {
        let mut result = Self::new(self.height, self.width);
        for top in (0..self.height).step_by(64) {
            for left in (0..self.width).step_by(64) {
                let mut block = [0; 64];
                for (y, word) in (top..self.height).zip(&mut block) {
                    *word = self.row(y)[left / 64];
                }
                transpose(&mut block);
                for (y, word) in (left..self.width).zip(block) {
                    result.row_mut(y)[top / 64] = word;
                }
            }
        }
        result
    }

    /// The `width` × `height` cells from (`x`, `y`) on. Those beyond the edge are dead.
    ///
    /// ```
    /// let board = life_core::Board::from_rows(&[[1, 0], [0, 1]])?;
    /// assert_eq!(board.cropped(1, 1, 2, 1).to_rows::<u8>(), [[1, 0]]);
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    #[must_use]
    pub fn cropped(&self, x: i64, y: i64, width: usize, height: usize) -> Self {
        let mut result = Self::new(width, height);
        result.paste(self, x.saturating_neg(), y.saturating_neg());
        result
    }

    /// A copy with `margin` dead cells added on every side.
    ///
    /// ```
    /// let dot = life_core::Board::from_rows(&[[1]])?;
    /// assert_eq!(dot.padded(1).to_string(), "...\n.O.\n...\n");
    /// assert_eq!(dot.padded(1).trimmed(), dot);
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    #[must_use]
    pub fn padded(&self, margin: usize) -> Self {
        let side = |cells: usize| cells.saturating_add(margin).saturating_add(margin);
        let corner = (margin as i64).wrapping_neg();
        self.cropped(corner, corner, side(self.width), side(self.height))
    }

    /// The smallest board that holds the live cells.
    #[must_use]
    pub fn trimmed(&self) -> Self {
        self.live_area().map_or_else(Self::default, |live| {
            self.cropped(live.xs.start, live.ys.start, live.width() as usize, live.height() as usize)
        })
    }

    /// Overwrites the cells from (`x`, `y`) on with those of `other`. Any beyond the edge are dropped.
    ///
    /// ```
    /// use life_core::Board;
    ///
    /// let mut board = Board::new(4, 1);
    /// board.paste(&Board::from_rows(&[[1, 0, 1]])?, 1, 0);
    /// assert_eq!(board.to_string(), ".O.O\n");
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    pub fn paste(&mut self, other: &Self, x: i64, y: i64) {
        let overlap = |start: i64, length: usize, room: usize| {
            let clamp = |place: i64| place.clamp(0, room as i64) as usize;
            clamp(start)..clamp(start.saturating_add(length as i64))
        };
        let columns = overlap(x, other.width, self.width);
        if columns.is_empty() {
            return;
        }
        let (first, last) = (columns.start / 64, (columns.end - 1) / 64);
        let (stride, rows) = (self.stride(), overlap(y, other.height, self.height));
        let targets = self.words_mut().chunks_exact_mut(stride).skip(rows.start).take(rows.len());
        for (target, source) in targets.zip(other.rows().skip((rows.start as i64).saturating_sub(y) as usize))
        {
            for index in [first, last].into_iter().take(last - first + 1) {
                let left = 64 * index;
                let covered = low_mask(columns.end - left) & !low_mask(columns.start.saturating_sub(left));
                target[index] = target[index] & !covered | word_at(source, left as i64 - x) & covered;
            }
            if last > first + 1 {
                // The words between are covered whole, and both that they come from exist.
                let from = (64 * (first as i64 + 1) - x) as usize;
                let sources = source[from / 64..].iter().zip(&source[from / 64 + 1..]);
                for (word, (low, high)) in target[first + 1..last].iter_mut().zip(sources) {
                    *word = low >> (from % 64) | high << 1 << (63 - from % 64);
                }
            }
        }
    }

    /// Whether both boards show the same live cells, wherever they lie.
    ///
    /// ```
    /// let corner = life_core::Board::from_rows(&[[1, 1], [1, 0]])?;
    /// assert!(corner.eq_up_to_position(&corner.padded(3)));
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    pub fn eq_up_to_position(&self, other: &Self) -> bool {
        // Comparing in place needs no memory, whereas trimming would copy both boards.
        let (ours, theirs) = match (self.live_area(), other.live_area()) {
            (Some(ours), Some(theirs)) => (ours, theirs),
            (ours, theirs) => return ours == theirs,
        };
        (ours.width(), ours.height()) == (theirs.width(), theirs.height())
            && ours.ys.clone().zip(theirs.ys).all(|(our_y, their_y)| {
                let (our_row, their_row) = (self.row(our_y as usize), other.row(their_y as usize));
                let mut columns = ours.xs.clone().zip(theirs.xs.clone()).step_by(64);
                columns.all(|(our_x, their_x)| word_at(our_row, our_x) == word_at(their_row, their_x))
            })
    }

    /// Whether both boards show the same live cells, however they are moved, turned or mirrored.
    ///
    /// ```
    /// use life_core::Board;
    ///
    /// let (row, column) = (Board::from_rows(&[[1, 1, 1]])?, Board::from_rows(&[[1], [1], [1]])?);
    /// assert!(row.eq_up_to_symmetry(&column) && !row.eq_up_to_position(&column));
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    pub fn eq_up_to_symmetry(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.trimmed(), other.trimmed());
        Symmetry::ALL.into_iter().any(|symmetry| ours.transformed(symmetry) == theirs)
    }
}
