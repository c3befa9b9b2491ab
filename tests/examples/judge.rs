//! Four attempts at the exercise, and what `assert_is_life` says of each.
//!
//! ```text
//! cargo run -p life-tests --example judge
//! ```

// The exercise gives the signature, and its solutions index their way through the matrix.
#![allow(clippy::ptr_arg, clippy::needless_range_loop)]

use std::panic;

use life_core::assert_is_life;

/// Whether the cell will be alive, going by bit 0 of it and of its neighbours.
fn lives(board: &[Vec<i32>], r: usize, c: usize) -> bool {
    let mut count = -(board[r][c] & 1);
    for i in r.saturating_sub(1)..(r + 2).min(board.len()) {
        for j in c.saturating_sub(1)..(c + 2).min(board[0].len()) {
            count += board[i][j] & 1;
        }
    }
    count == 3 || (count == 2 && board[r][c] & 1 == 1)
}

fn first_attempt(board: &mut Vec<Vec<i32>>) {
    for r in 0..board.len() {
        for c in 0..board[0].len() {
            board[r][c] = i32::from(lives(board, r, c));
        }
    }
}

fn second_attempt(board: &mut Vec<Vec<i32>>) {
    let old = board.clone();
    for r in 0..board[0].len() {
        for c in 0..board.len() {
            board[r][c] = i32::from(lives(&old, r, c));
        }
    }
}

fn third_attempt(board: &mut Vec<Vec<i32>>) {
    for r in 0..board.len() {
        for c in 0..board[0].len() {
            board[r][c] |= i32::from(lives(board, r, c)) << 1;
        }
    }
}

fn fourth_attempt(board: &mut Vec<Vec<i32>>) {
    third_attempt(board);
    board.iter_mut().flatten().for_each(|cell| *cell >>= 1);
}

/// Judges one attempt, and returns whether it passed. In a test, `assert_is_life(solution)` is all that you write.
fn passes(title: &str, solution: fn(&mut Vec<Vec<i32>>)) -> bool {
    println!("\n== {title}");
    panic::catch_unwind(|| assert_is_life(solution)).is_ok()
}

fn main() {
    // The messages are the point here, so they are printed without backtraces.
    panic::set_hook(Box::new(|panic| println!("{}", panic.payload_as_str().unwrap_or_default())));
    assert!(!passes("1. Write each new state straight into the board", first_attempt));
    assert!(!passes("2. Count on a copy", second_attempt));
    assert!(!passes("3. Do without the copy: keep the new state in bit 1", third_attempt));
    assert!(passes("4. Then shift it down", fourth_attempt));
    println!("\nThat is Life.");
}

#[test]
fn only_the_last_attempt_passes() {
    main();
}
