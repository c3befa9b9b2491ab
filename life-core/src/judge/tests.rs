//! Right and wrong solutions, written as people write them.

// Solutions to the exercise have its signature and index their way through the matrix.
#![allow(clippy::ptr_arg, clippy::needless_range_loop)]

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};

use super::mistake::Mistake::{self, *};
use super::*;
use crate::{Board, Edges, Rule, Symmetry, reference};

type Matrix = Vec<Vec<i32>>;

fn message<Shape>(step: impl StepFn<Shape>) -> String {
    *panic::catch_unwind(AssertUnwindSafe(|| assert_is_life(step))).unwrap_err().downcast().unwrap()
}

/// Asserts that `step` fails, and that the message names exactly these mistakes.
#[track_caller]
fn assert_blames<Shape>(mistakes: &[Mistake], step: impl StepFn<Shape>) {
    let message = message(step);
    let named = Vec::from_iter(message.lines().filter_map(|line| line.strip_prefix("likely mistake: ")));
    assert_eq!(named, Vec::from_iter(mistakes.iter().map(|mistake| mistake.advice().0)), "{message}");
}

/// The sum of `read` over the 3×3 square around a cell, the cell included.
fn square_sum(board: &Matrix, r: usize, c: usize, read: fn(i32) -> i32) -> i32 {
    let mut sum = 0;
    for i in r.saturating_sub(1)..(r + 2).min(board.len()) {
        for j in c.saturating_sub(1)..(c + 2).min(board[0].len()) {
            sum += read(board[i][j]);
        }
    }
    sum
}

fn neighbours(board: &Matrix, r: usize, c: usize) -> i32 {
    square_sum(board, r, c, |cell| cell) - board[r][c]
}

fn next_state(cell: i32, count: i32) -> i32 {
    i32::from(count == 3 || (cell == 1 && count == 2))
}

/// The second matrix, with `next(r, c)` in each cell.
fn each_cell(board: &Matrix, next: impl Fn(usize, usize) -> i32) -> Matrix {
    (0..board.len()).map(|r| (0..board[0].len()).map(|c| next(r, c)).collect()).collect()
}

/// The first pass of the two-bit solution.
fn mark(board: &mut Matrix, read: fn(i32) -> i32) {
    for r in 0..board.len() {
        for c in 0..board[0].len() {
            board[r][c] |= next_state(board[r][c], square_sum(board, r, c, read) - board[r][c]) << 1;
        }
    }
}

fn updates_while_counting(board: &mut Matrix) {
    for r in 0..board.len() {
        for c in 0..board[0].len() {
            let count = neighbours(board, r, c);
            if board[r][c] == 1 && !(2..=3).contains(&count) {
                board[r][c] = 0;
            } else if count == 3 {
                board[r][c] = 1;
            }
        }
    }
}

#[test]
fn a_right_solution_of_any_shape_passes() {
    assert_is_life(Board::step);
    assert_is_life(Board::stepped);
    assert_is_life(reference::second_matrix);
    assert_is_life(reference::clamped_ranges);
    assert_is_life(reference::from_copy);
    assert_is_life(reference::two_bits);
    assert_is_life(crate::step_in_place::<u128, Vec<u128>>);
    assert_is_life(|rows: &mut Vec<Vec<i8>>| crate::step_in_place(rows));
    assert_is_life(|rows: &mut Vec<Vec<isize>>| crate::step_in_place(rows).unwrap());
    assert_is_life(|rows: &Matrix| each_cell(rows, |r, c| next_state(rows[r][c], neighbours(rows, r, c))));
    assert_is_life(|rows: &Matrix| Board::from_rows(rows).unwrap().stepped());
    assert_is_life(|rows: &[Vec<u16>]| Board::from_rows(rows).unwrap().stepped());
    assert_is_life(|board: &Board| board.stepped().to_rows::<u64>());
    assert_is_life(|board: &mut Board| -> Result<(), ()> {
        board.step();
        Ok(())
    });
}

#[test]
fn marking_with_an_assignment_is_named() {
    let marking = |store: fn(i32, i32) -> i32| {
        move |board: &mut Matrix| {
            for r in 0..board.len() {
                for c in 0..board[0].len() {
                    let count = square_sum(board, r, c, |cell| cell & 1) - board[r][c];
                    board[r][c] = store(board[r][c], next_state(board[r][c], count));
                }
            }
            crate::shift_to_next(board);
        }
    };
    assert_blames(&[OverlooksSurvivors], marking(|now, next| if next == 1 { 2 } else { now }));
    assert_blames(&[ErasesOldState], marking(|_, next| next << 1));
}

#[test]
fn the_trials_put_every_neighbourhood_everywhere_and_are_never_empty() {
    let (mut seen, mut sizes) = (HashSet::new(), HashSet::new());
    assert_is_life(|board: &mut Board| {
        sizes.insert((board.width(), board.height()));
        if (board.width(), board.height()) == (5, 5) {
            for (x, y) in (0..9).map(|place| (place % 3, place / 3)) {
                seen.insert((x, y, board.cropped(x, y, 3, 3)));
            }
        }
        board.step();
    });
    assert_eq!(seen.len(), 9 * 512);
    assert!(sizes.iter().all(|&(width, height)| width > 0 && height > 0));
    assert!([(1, 1), (70, 1), (1, 70), (130, 6)].iter().all(|size| sizes.contains(size)));
}

#[test]
fn updating_while_counting_is_drawn_explained_and_named() {
    let expected = "\
the step function is not Conway's Life
the smallest board found to fail has 1 row and 3 columns
1 cell differs, at (1, 0)

   input   expected   actual   difference
0  O O O   . O .      . . .    . - .

`-` is alive only in expected, `+` only in actual
the live cell in row 0, column 1 has 2 live neighbours, so it should survive

likely mistake: cells are updated while they are still being counted
  Later cells then see their neighbours' new states, where they need the old ones.
  Count on a copy of the board. Or keep the new state in bit 1 (`|= 2`), count with `& 1`,
  and end with `>>= 1` on every cell.
  This explains what the function does on all 624 boards compared.";
    assert_eq!(message(updates_while_counting), expected);
}

#[test]
fn updating_while_counting_is_named_in_column_order_and_on_a_board() {
    assert_blames(&[UpdatesWhileCounting], |board: &mut Board| {
        for x in 0..board.width() {
            for y in 0..board.height() {
                let count = reference::live_neighbours(&board.to_rows(), x, y);
                board.set(x, y, reference::lives(board[(x, y)], count));
            }
        }
    });
}

#[test]
fn a_missing_shift_is_drawn_explained_and_named() {
    let expected = "\
the step function is not Conway's Life
the smallest board found to fail has 1 row and 1 column
1 cell differs, at (0, 0)

   input   expected   actual   difference
0  O       .          O        +

`-` is alive only in expected, `+` only in actual
the live cell in row 0, column 0 has 0 live neighbours, so it should die

likely mistake: the final `>>= 1` is missing
  Each cell still holds its new state in bit 1 and its old state in bit 0.
  Once all cells are marked, go over the board again and do `>>= 1` on each.
  This explains what the function does on all 624 boards compared.";
    assert_eq!(message(|board: &mut Matrix| mark(board, |cell| cell & 1)), expected);
}

#[test]
fn a_missing_mask_is_named_however_the_neighbours_are_read() {
    let readings: [fn(i32) -> i32; 3] = [|cell| cell, |cell| (cell > 0).into(), |cell| (cell == 1).into()];
    for (read, mistake) in readings.into_iter().zip([MissingMask, MissingMask, OverlooksSurvivors]) {
        assert_blames(&[mistake], |board: &mut Matrix| {
            mark(board, read);
            crate::shift_to_next(board);
        });
    }
}

#[test]
fn masking_in_place_of_shifting_changes_nothing() {
    assert_blames(&[Unchanged], |board: &mut Matrix| {
        mark(board, |cell| cell & 1);
        board.iter_mut().flatten().for_each(|cell| *cell &= 1);
    });
}

#[test]
fn counting_the_cell_itself_is_named_with_either_survival_test() {
    let tests: [fn(i32, i32) -> i32; 2] =
        [next_state, |cell, count| if (2..=3).contains(&count) { cell | i32::from(count == 3) } else { 0 }];
    for test in tests {
        assert_blames(&[CountsItself], |board: &Matrix| {
            each_cell(board, |r, c| test(board[r][c], square_sum(board, r, c, |cell| cell)))
        });
    }
    assert_blames(&[ExpectsToCountItself], |board: &Matrix| {
        each_cell(board, |r, c| {
            let count = neighbours(board, r, c);
            i32::from(count == 3 || (board[r][c] == 1 && count == 4))
        })
    });
}

#[test]
fn wrapping_edges_are_named() {
    assert_blames(&[WrapsEdges], |board: &mut Board| board.advance_under(Rule::LIFE, Edges::Wrap, 1));
    assert_blames(&[WrapsEdges], |board: &Matrix| {
        let width = board[0].len() as isize;
        each_cell(board, |r, c| {
            let cells = reference::NEIGHBOURS.iter().filter_map(|&(dc, dr)| {
                Some(board.get(r.checked_add_signed(dr)?)?[(c as isize + dc).rem_euclid(width) as usize])
            });
            next_state(board[r][c], cells.sum())
        })
    });
    assert_blames(&[JoinsRows], |board: &Matrix| {
        let (flat, width) = (board.concat(), board[0].len());
        each_cell(board, |r, c| {
            let offsets = reference::NEIGHBOURS.iter().map(|&(dc, dr)| dr * width as isize + dc);
            let cells = offsets.filter_map(|offset| flat.get((r * width + c).checked_add_signed(offset)?));
            next_state(board[r][c], cells.sum())
        })
    });
}

#[test]
fn a_transposed_result_is_named_whether_or_not_it_fits() {
    assert_blames(&[Transposes], |board: &Board| board.stepped().transformed(Symmetry::Transpose));
    assert_blames(&[Transposes], |board: &mut Matrix| {
        let old = board.clone();
        for r in 0..old.len() {
            for c in 0..old[0].len() {
                board[c][r] = next_state(old[r][c], neighbours(&old, r, c));
            }
        }
    });
}

#[test]
fn swapped_sides_are_named_whether_they_panic_or_skip_cells() {
    let within = |sides: fn(usize, usize) -> (usize, usize)| {
        move |board: &mut Matrix| {
            let (old, (rows, columns)) = (board.clone(), sides(board.len(), board[0].len()));
            for r in 0..rows {
                for c in 0..columns {
                    board[r][c] = next_state(old[r][c], neighbours(&old, r, c));
                }
            }
        }
    };
    assert_blames(&[SwapsSides], within(|m, n| (n, m)));
    assert_blames(&[SwapsSides], within(|m, _| (m, m)));
    assert_blames(&[SwapsSides], within(|m, n| (m, n.min(m))));
}

#[test]
fn mistakes_made_together_are_all_named() {
    assert_blames(&[MissingMask, MissingShift], |board: &mut Matrix| mark(board, |cell| cell));
}

#[test]
fn nothing_is_named_when_no_model_fits() {
    for rule in ["B36/S23", "B3/S2", "B/S"].map(|rule| rule.parse().unwrap()) {
        assert_blames(&[], |board: &mut Board| board.advance_under(rule, Edges::Dead, 1));
    }
    assert_blames(&[], |board: &mut Board| board.advance(2));
    assert_blames(&[], |board: &Board| if board.height() == 1 { board.clone() } else { board.stepped() });
    assert_blames(&[], |board: &Board| if board.width() > 10 { board.clone() } else { board.stepped() });
    // On the smallest board that it fails, this is a classic mistake.
    assert_blames(&[], |board: &mut Matrix| match board.len() {
        ..5 => updates_while_counting(board),
        _ => crate::step_in_place(board).unwrap(),
    });
}

#[test]
fn a_failure_on_wide_boards_shrinks_to_one_row() {
    let mut forgets_the_second_word = |board: &Board| {
        Outcome::from(board.cropped(0, 0, board.width().min(64), board.height()).stepped().cropped(
            0,
            0,
            board.width(),
            board.height(),
        ))
    };
    let mut solution = Solution::new(&mut forgets_the_second_word);
    let failure = trials::all().find_map(|board| solution.check(board)).unwrap();
    let smallest = shrink::smallest(&mut solution, failure).input;
    assert_eq!(smallest.to_string(), ".".repeat(62) + "OOO\n");
}

#[test]
fn a_panic_shows_its_board_message_and_location() {
    let line = line!() + 2;
    let message = message(|board: &Board| {
        assert!(board.population() < 2, "too crowded");
        board.stepped()
    });
    let expected = format!(
        "\
the step function is not Conway's Life
the smallest board found to fail has 1 row and 2 columns
it panicked at {}:{line}:9:
  too crowded

   input   expected
0  O O     . .",
        file!()
    );
    assert_eq!(message, expected);
}

#[test]
fn a_result_that_is_not_a_board_is_shown_as_it_is() {
    let expected = "\
the step function is not Conway's Life
the smallest board found to fail has 1 row and 1 column
the result is not a board: row 1 has length 2, but row 0 has length 1

   input   expected   actual
0  .       .           0
1                     -1 10";
    assert_eq!(message(|board: &mut Matrix| board.push(vec![-1, 10])), expected);
    assert!(message(|board: &mut Matrix| board.clear()).contains("but actual has 0 rows and 0 columns"));
    let huge = message(|board: &mut Vec<Vec<u128>>| board[0][0] = u128::MAX);
    assert!(huge.ends_with(&format!("\n0  .       .          {}", u128::MAX)), "{huge}");
}

#[test]
fn an_error_is_a_failure() {
    let message = message(|_: &mut Board| Err("not yet"));
    assert!(message.contains("\nit returned an error: \"not yet\"\n"), "{message}");
}
