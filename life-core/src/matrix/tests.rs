use proptest::prelude::*;

use super::*;
use crate::testing::seeded;
use crate::{Board, reference};

/// Around each length of run, and the widest block.
const WIDTHS: [usize; 24] =
    [0, 1, 2, 3, 4, 5, 14, 15, 16, 17, 63, 64, 65, 126, 127, 128, 129, 511, 512, 513, 2045, 2046, 2047, 4099];

fn check<T: Cell>(board: &Board) {
    let expected = Board::from_rows(&reference::second_matrix(&board.to_rows()));
    for isa in Isa::all() {
        let (mut stepped, mut marked) = (board.to_rows::<T>(), board.to_rows::<T>());
        sweep(isa, &mut stepped, true).unwrap();
        sweep(isa, &mut marked, false).unwrap();
        let now: Vec<Vec<T>> =
            marked.iter().map(|row| row.iter().map(|&cell| cell & T::one()).collect()).collect();
        assert!(now == board.to_rows::<T>(), "marking keeps bit 0");
        shift_to_next(&mut marked);
        assert!(Board::from_rows(&stepped) == expected && marked == stepped, "{isa:?} on {board:?}");
    }
}

#[test]
fn every_width_and_kind_of_integer_matches_the_textbook() {
    for (width, seed) in WIDTHS.into_iter().zip(0..) {
        for height in [0, 1, 2, 3, 7] {
            let board = Board::soup(width, height, 0.45, seed);
            check::<u8>(&board);
            check::<i32>(&board);
            check::<i128>(&board);
        }
    }
}

#[test]
fn blocks_of_any_height_join_up() {
    let low = (8..26).flat_map(|height| [(127, height), (2047, height)]);
    for (width, height) in low.chain([(1, 1300), (5, 500), (25, 120), (130, 230)]) {
        check::<u16>(&Board::soup(width, height, 0.45, height as u64));
    }
}

#[test]
fn a_row_of_thousands_of_blocks_shares_out_its_spare_columns() {
    let board = Board::soup(2046 * 2100 - 1, 1, 0.7, 1);
    let mut rows = board.to_rows::<u8>();
    step_in_place(&mut rows).unwrap();
    assert!(rows == reference::clamped_ranges(&board.to_rows()));
}

#[test]
fn all_512_neighbourhoods_match_the_textbook() {
    let mut board = Board::new(3 * 512, 3);
    for cells in 0..512 {
        (0..9).for_each(|bit| board.set(3 * cells + bit % 3, bit / 3, cells >> bit & 1 == 1));
    }
    check::<i8>(&board);
}

#[test]
fn a_bad_matrix_is_named_and_left_untouched() {
    for width in [3, 5, 20, 100, 128, 200] {
        let good = Board::soup(width, 4, 0.5, 1).to_rows::<i32>();
        for value in [2, -1, 256] {
            let mut rows = good.clone();
            rows[3][width - 1] = value;
            let before = rows.clone();
            let error = MatrixError::NotZeroOrOne { row: 3, column: width - 1, value: value.to_string() };
            assert_eq!((step_in_place(&mut rows), rows), (Err(error), before));
        }
        let mut rows = good;
        rows[2].pop();
        let (before, error) = (rows.clone(), MatrixError::Ragged { row: 2, length: width - 1, width });
        assert_eq!((step_in_place(&mut rows), rows), (Err(error), before));
    }
    assert_eq!(
        step_in_place(&mut [vec![], vec![1_u8]]),
        Err(MatrixError::Ragged { row: 1, length: 1, width: 0 })
    );
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn the_textbook_solutions_agree(width in 0..12_usize, height in 0..12_usize, seed: u64) {
        let board = Board::soup(width, height, 0.45, seed).padded(1);
        let (rows, mut copied, mut encoded) = (board.to_rows(), board.to_rows(), board.to_rows());
        reference::from_copy(&mut copied);
        reference::two_bits(&mut encoded);
        let next = reference::second_matrix(&rows);
        prop_assert!(reference::clamped_ranges(&rows) == next && copied == next && encoded == next);
        let cells = |board: &Board| board.live_cells().map(|(x, y)| (x as i64, y as i64)).collect();
        prop_assert_eq!(reference::live_set(&cells(&board)), cells(&Board::from_rows(&next).unwrap()));
    }
}
