//! One generation of Life between walls, in the board's own layout.
//!
//! A sheet takes several generations to earn back its copying. Here a vector is neighbouring words of one row, and
//! its western and eastern neighbours are the same row read one word earlier and later. A few old rows are kept in a
//! buffer, with a dead word between them, while the new ones overwrite the board.

use fearless_simd::prelude::*;

use crate::Board;
use crate::kernel::life::Life;
use crate::kernel::{Circuit, Machine, Parity, Row, vectorized};

/// The buffer aims for this many words, which stay in the first-level cache.
const BUFFER_WORDS: usize = 1536;

/// Each block sums two rows that it does not step, so it has at least this many.
const FEWEST_ROWS: usize = 8;

/// The board's rows must fill a vector.
pub(super) fn step<M: Machine>(machine: M, board: &mut Board) {
    let (lanes, stride, mask) = (M::Words::LEN, board.stride(), board.last_word_mask());
    let pitch = stride + 1;
    let rows = (BUFFER_WORDS / pitch).max(FEWEST_ROWS).min(board.height()).next_multiple_of(2);
    let (mut buffer, mut words) = (vec![0; (rows + 2) * pitch + 1], board.words_mut());
    vectorized!(machine, {
        while !words.is_empty() {
            // The last row of the block before is the row above this one.
            buffer.copy_within(rows * pitch..(rows + 1) * pitch, 0);
            for (y, line) in buffer[1 + pitch..].chunks_exact_mut(pitch).enumerate() {
                match words.get(y * stride..(y + 1) * stride) {
                    Some(row) => line[..stride].copy_from_slice(row),
                    None => line.fill(0),
                }
            }
            let block = words.split_off_mut(..words.len().min(rows * stride)).unwrap_or_default();
            // The last vector of a row overlaps the one before it.
            for x in (0..stride).step_by(lanes).map(|x| x.min(stride - lanes)) {
                let mut cells = M::Words::splat(machine, u64::MAX);
                cells[lanes - 1] = if x + lanes == stride { mask } else { u64::MAX };
                let (mut above, mut upper) = (row(machine, &buffer[x..]), row(machine, &buffer[pitch + x..]));
                for (targets, pair) in block.chunks_mut(2 * stride).zip(1..) {
                    let lines = &buffer[2 * pair * pitch + x..];
                    let (lower, below) = (row(machine, lines), row(machine, &lines[pitch..]));
                    let next = Life.next_pair(machine, Parity::Even, [above, upper, lower, below]);
                    (next[0] & cells).store_slice(&mut targets[x..x + lanes]);
                    if let Some(target) = targets.get_mut(stride + x..stride + x + lanes) {
                        (next[1] & cells).store_slice(target);
                    }
                    (above, upper) = (lower, below);
                }
            }
        }
    });
}

/// The vector that starts at the second of `words`.
#[inline(always)]
fn row<M: Machine>(machine: M, words: &[u64]) -> Row<M::Words> {
    let (lanes, words) = (M::Words::LEN, &words[..M::Words::LEN + 2]);
    let (west, centre) =
        (M::Words::from_slice(machine, &words[..lanes]), M::Words::from_slice(machine, &words[1..=lanes]));
    Row::between(machine, west, centre, M::Words::from_slice(machine, &words[2..]))
}
