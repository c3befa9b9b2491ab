//! The textbook solutions, written to be read.
//!
//! Each computes one generation of Conway's Life, and every fast path in this crate is tested against them
//! cell for cell. Read them in order: [`second_matrix`], [`clamped_ranges`] and [`from_copy`] need room for
//! another board, [`two_bits`] does not, and [`live_set`] has no edges.
//!
//! A matrix is rows of equal length, holding 1 for a live cell and 0 for a dead one.
//!
//! ```
//! use life_core::reference;
//!
//! let mut board = vec![vec![0, 0, 0], vec![1, 1, 1], vec![0, 0, 0]];
//! let upright = vec![vec![0, 1, 0]; 3];
//! assert_eq!(reference::second_matrix(&board), upright);
//! assert_eq!(reference::clamped_ranges(&board), upright);
//! reference::two_bits(&mut board);
//! assert_eq!(board, upright);
//! ```

use std::collections::{HashMap, HashSet};

/// The steps (dx, dy) from a cell to its eight neighbours.
pub const NEIGHBOURS: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The whole rule: a live cell needs two or three live neighbours, and a dead one exactly three.
pub fn lives(alive: bool, neighbours: u8) -> bool {
    neighbours == 3 || (alive && neighbours == 2)
}

/// How many of the eight cells around (`x`, `y`) are alive. Only bit 0 of a cell is read.
pub fn live_neighbours(board: &[Vec<u8>], x: usize, y: usize) -> u8 {
    let mut count = 0;
    for (dx, dy) in NEIGHBOURS {
        let (x, y) = (x as isize + dx, y as isize + dy);
        if 0 <= y && y < board.len() as isize && 0 <= x && x < board[0].len() as isize {
            count += board[y as usize][x as usize] & 1;
        }
    }
    count
}

/// Counts over the eight offsets, and writes the answers into a second matrix.
pub fn second_matrix(board: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut next = board.to_vec();
    for y in 0..board.len() {
        for x in 0..board[y].len() {
            next[y][x] = u8::from(lives(board[y][x] == 1, live_neighbours(board, x, y)));
        }
    }
    next
}

/// The same, but adds up the 3×3 square, cut short at the edges, and takes the cell itself away.
pub fn clamped_ranges(board: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let around = |middle: usize, length: usize| middle.saturating_sub(1)..(middle + 2).min(length);
    let mut next = board.to_vec();
    for y in 0..board.len() {
        for x in 0..board[y].len() {
            let mut square = 0;
            for row in &board[around(y, board.len())] {
                square += row[around(x, row.len())].iter().sum::<u8>();
            }
            next[y][x] = u8::from(lives(board[y][x] == 1, square - board[y][x]));
        }
    }
    next
}

/// Changes the board itself, but reads from a copy so that new cells are never counted as old ones.
pub fn from_copy(board: &mut [Vec<u8>]) {
    let before = board.to_vec();
    for y in 0..board.len() {
        for x in 0..board[y].len() {
            board[y][x] = u8::from(lives(before[y][x] == 1, live_neighbours(&before, x, y)));
        }
    }
}

/// Needs no copy: bit 0 keeps the cell as it is now, while bit 1 takes what it will be next.
pub fn two_bits(board: &mut [Vec<u8>]) {
    for y in 0..board.len() {
        for x in 0..board[y].len() {
            if lives(board[y][x] & 1 == 1, live_neighbours(board, x, y)) {
                board[y][x] |= 0b10;
            }
        }
    }
    for cell in board.iter_mut().flatten() {
        *cell >>= 1;
    }
}

/// The infinite plane: keeps only the live cells' (x, y), and lets each one vote for its neighbours.
///
/// ```
/// use std::collections::HashSet;
///
/// let row = HashSet::from([(-1, 0), (0, 0), (1, 0)]);
/// assert_eq!(life_core::reference::live_set(&row), HashSet::from([(0, -1), (0, 0), (0, 1)]));
/// ```
pub fn live_set(alive: &HashSet<(i64, i64)>) -> HashSet<(i64, i64)> {
    let mut votes = HashMap::new();
    for (x, y) in alive {
        for (dx, dy) in NEIGHBOURS {
            *votes.entry((x + dx as i64, y + dy as i64)).or_insert(0) += 1;
        }
    }
    votes.retain(|cell, neighbours| lives(alive.contains(cell), *neighbours));
    votes.into_keys().collect()
}
