//! "In place" means it: these steps never touch the heap.

use allocation_counter::measure;
use life_core::{Board, reference, step_in_place};

#[test]
fn the_two_bit_step_allocates_nothing() {
    for (width, height) in [(0, 0), (3, 4), (25, 25), (3000, 40)] {
        let soup = Board::soup(width, height, 0.5, 1);
        let (mut bytes, mut integers) = (soup.to_rows::<u8>(), soup.to_rows::<i32>());
        let counted = measure(|| {
            step_in_place(&mut bytes).unwrap();
            step_in_place(&mut integers).unwrap();
        });
        assert_eq!(counted.count_total, 0);
        assert_eq!(bytes, reference::second_matrix(&soup.to_rows()));
        assert_eq!(Board::from_rows(&integers), Board::from_rows(&bytes));
    }
}

#[test]
fn a_small_board_that_owns_its_cells_steps_without_allocating() {
    let mut board = Board::soup(8, 8, 0.5, 1);
    assert_eq!(measure(|| board.step()).count_total, 0);
    assert_eq!(measure(|| drop(board.stepped())).count_total, 1, "the counter sees a copy");
}
