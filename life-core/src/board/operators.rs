//! Indexing a board, and combining boards cell by cell.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Index, Not};

use super::Board;

/// Whether the cell at `(x, y)` is alive. Unlike [`Board::get`], this panics if it is not on the board.
///
/// ```
/// let board = life_macros::board![.O; ..];
/// assert!(board[(1, 0)] && !board[(0, 1)]);
/// ```
impl Index<(usize, usize)> for Board {
    type Output = bool;

    #[inline]
    #[track_caller]
    fn index(&self, (x, y): (usize, usize)) -> &bool {
        self.assert_has(x, y);
        if self.get(x, y) { &true } else { &false }
    }
}

/// Every cell flipped.
///
/// ```
/// # use life_macros::board;
/// assert_eq!(!board![OO.;], board![..O;]);
/// ```
impl Not for Board {
    type Output = Self;

    fn not(mut self) -> Self {
        let (stride, mask) = (self.stride().max(1), self.last_word_mask());
        for row in self.words_mut().chunks_exact_mut(stride) {
            row.iter_mut().for_each(|word| *word = !*word);
            row[stride - 1] &= mask;
        }
        self
    }
}

impl Not for &Board {
    type Output = Board;

    fn not(self) -> Board {
        !self.clone()
    }
}

/// Writes one operator for all pairs of boards and references to them.
macro_rules! cell_by_cell {
    ($($operator:ident $method:ident $assigning:ident $assign:ident $cells:literal;)*) => {$(
        #[doc = concat!("Keeps the cells that are alive in ", $cells, ". It panics if the boards differ in size.")]
        impl $assigning<&Board> for Board {
            #[track_caller]
            fn $assign(&mut self, other: &Board) {
                let (ours, theirs) = ((self.width, self.height), (other.width, other.height));
                assert!(ours == theirs, "cannot combine a {}x{} board with a {}x{} one", ours.0, ours.1, theirs.0, theirs.1);
                self.words_mut().iter_mut().zip(other.words()).for_each(|(ours, theirs)| ours.$assign(theirs));
            }
        }

        impl $assigning for Board {
            #[track_caller]
            fn $assign(&mut self, other: Board) {
                self.$assign(&other);
            }
        }

        #[doc = concat!("The cells that are alive in ", $cells, ". It panics if the boards differ in size.")]
        impl<Other: std::borrow::Borrow<Board>> $operator<Other> for Board {
            type Output = Board;

            #[track_caller]
            fn $method(mut self, other: Other) -> Board {
                self.$assign(other.borrow());
                self
            }
        }

        impl<Other: std::borrow::Borrow<Board>> $operator<Other> for &Board {
            type Output = Board;

            #[track_caller]
            fn $method(self, other: Other) -> Board {
                self.clone().$method(other)
            }
        }
    )*};
}

cell_by_cell! {
    BitOr bitor BitOrAssign bitor_assign "either";
    BitAnd bitand BitAndAssign bitand_assign "both";
    BitXor bitxor BitXorAssign bitxor_assign "just one";
}

#[cfg(test)]
mod tests {
    use life_macros::board;

    use super::*;

    #[test]
    fn the_operators_work_cell_by_cell_at_any_width() {
        for width in [0, 1, 63, 64, 65, 130] {
            let (a, b) = (Board::soup(width, 3, 0.5, 1), Board::soup(width, 3, 0.5, 2));
            let each = |cell: fn(bool, bool) -> bool| {
                let mut board = Board::new(width, 3);
                let places = (0..3).flat_map(|y| (0..width).map(move |x| (x, y)));
                places.for_each(|(x, y)| board.set(x, y, cell(a[(x, y)], b[(x, y)])));
                board
            };
            assert_eq!([&a | &b, &a & &b], [each(|a, b| a | b), each(|a, b| a & b)]);
            assert_eq!([&a ^ &b, !&a], [each(|a, b| a ^ b), each(|a, _| !a)]);
        }
    }

    #[test]
    #[should_panic(expected = "cannot combine a 2x1 board with a 1x2 one")]
    fn boards_of_different_sizes_do_not_combine() {
        _ = board![OO;] | board![O; O];
    }

    #[test]
    #[should_panic(expected = "(2, 0) is not on a 2x1 board")]
    fn an_index_off_the_board_panics() {
        _ = board![OO;][(2, 0)];
    }
}
