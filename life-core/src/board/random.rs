//! Soups: boards filled at random.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Board;

impl Board {
    /// A random board on which each cell is alive with probability `density`.
    ///
    /// The same size, density and seed give the same cells on every machine.
    ///
    /// ```
    /// use life_core::Board;
    ///
    /// let soup = Board::soup(100, 100, 0.25, 7);
    /// assert!((2300..2700).contains(&soup.population()));
    /// assert_eq!(soup, Board::soup(100, 100, 0.25, 7));
    /// ```
    pub fn soup(width: usize, height: usize, density: f64, seed: u64) -> Self {
        let mut board = Self::new(width, height);
        board.fill_random(density, seed);
        board
    }

    /// Replaces every cell, as [`Board::soup`] chooses them.
    ///
    /// ```
    /// # use life_core::Board;
    /// let mut board = Board::new(30, 20);
    /// board.fill_random(0.25, 7);
    /// assert_eq!(board, Board::soup(30, 20, 0.25, 7));
    /// ```
    pub fn fill_random(&mut self, density: f64, seed: u64) {
        const DIGITS: u32 = 32;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let fraction = (density.clamp(0.0, 1.0) * (1_u64 << DIGITS) as f64).round() as u64;
        let certain = if fraction >> DIGITS == 1 { u64::MAX } else { 0 };
        // ANDing with fair coins halves a probability and ORing halves its complement, so the density's
        // binary digits, last first, spell a recipe for 64 cells at once.
        let mut next_word = || {
            (fraction.trailing_zeros()..DIGITS).fold(certain, |word, digit| {
                let coins = random.next_u64();
                if fraction >> digit & 1 == 1 { word | coins } else { word & coins }
            })
        };
        let (stride, mask) = (self.stride().max(1), self.last_word_mask());
        for row in self.words_mut().chunks_exact_mut(stride) {
            row.fill_with(&mut next_word);
            row[stride - 1] &= mask;
        }
    }
}
