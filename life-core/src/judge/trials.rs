//! The boards that a solution is tried on.

use crate::Board;

/// Every board with up to this many cells is tried.
pub(super) const EXHAUSTIVE_CELLS: usize = 9;

/// The (width, height) of the random boards: lines, squares and oblongs, and sides around the widths of integers,
/// in which a solution may pack its rows.
#[rustfmt::skip]
const RANDOM_SIZES: [(usize, usize); 28] = [
    (17, 1), (1, 17), (11, 2), (2, 11), (4, 3), (3, 4), (4, 4), (7, 4), (4, 7), (8, 8), (9, 6), (6, 9),
    (16, 16), (25, 25), (31, 5), (32, 4), (33, 5), (5, 33), (63, 4), (64, 4), (65, 5), (5, 65), (70, 1), (1, 70),
    (130, 6), (6, 130), (260, 3), (3, 260),
];

/// All the trials. The first that a solution fails is a smallest of all, if it is one of the exhaustive ones.
pub(super) fn all() -> impl Iterator<Item = Board> {
    let random = RANDOM_SIZES.into_iter().flat_map(|(width, height)| soups(width, height));
    (1..=EXHAUSTIVE_CELLS).flat_map(with_cells).chain(placed_neighbourhoods()).chain(random)
}

/// Every board with that many cells, those with the fewest alive first.
fn with_cells(cells: usize) -> Vec<Board> {
    let mut boards = Vec::new();
    for population in 0..=cells as u32 {
        for height in (1..=cells).filter(|&height| cells.is_multiple_of(height)) {
            let patterns = (0..1_u32 << cells).filter(|bits| bits.count_ones() == population);
            boards.extend(patterns.map(|bits| from_bits(cells / height, height, bits)));
        }
    }
    boards
}

/// All 512 boards of 3×3.
pub(super) fn neighbourhoods() -> impl Iterator<Item = Board> {
    (0..512).map(|bits| from_bits(3, 3, bits))
}

/// Each neighbourhood in each corner, along each edge and in the middle of a board of 5×5.
fn placed_neighbourhoods() -> impl Iterator<Item = Board> {
    neighbourhoods()
        .flat_map(|block| (0..9).map(move |place| block.cropped(-(place % 3), -(place / 3), 5, 5)))
}

/// A few random boards of one size, from half full to sparse, crowded, full and empty.
pub(super) fn soups(width: usize, height: usize) -> impl Iterator<Item = Board> {
    let first_seed = (width as u64) << 32 | (height as u64) << 8;
    let densities = [0.5, 0.5, 0.375, 0.375, 0.25, 0.75, 1.0, 0.0];
    densities
        .into_iter()
        .zip(first_seed..)
        .map(move |(density, seed)| Board::soup(width, height, density, seed))
}

/// The board whose cells, in reading order, are `bits` from the lowest up.
fn from_bits(width: usize, height: usize, bits: u32) -> Board {
    let mut board = Board::new(width, height);
    for y in 0..height {
        board.add_word(0, y as i64, u64::from(bits >> (y * width)));
    }
    board
}
