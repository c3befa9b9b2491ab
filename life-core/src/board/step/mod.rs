//! Stepping a board in place: `Board::step` and the dense engine are both this.
//!
//! The rows are copied into a [`Sheet`], whose layout suits the kernel, stepped there, and copied back. A
//! board too large for the cache goes through the sheet in [`bands`], many generations at a visit. A step or
//! two are [`direct`].

mod bands;
mod direct;
mod seams;
mod sheet;
#[cfg(test)]
mod tests;
mod transfer;

use fearless_simd::SimdBase;

use super::Board;
use crate::geometry::Seam;
use crate::kernel::life::by_binary_gates;
use crate::kernel::{Kernel, Logic, Machine, Parity, Row, select};
use crate::threads::Threads;
use crate::{Edges, Rule, Topology};
use bands::Bands;
use sheet::Sheet;

/// Up to this many steps of a one-word row, plain words are done before a sheet would be set up.
const FEW_ROW_STEPS: u64 = 256;

/// Up to this many generations are stepped without a sheet, or fewer where a sheet brings more threads.
const FEW_GENERATIONS: u64 = 3;

impl Board {
    /// Advances one generation of Conway's Life, in place. Everything beyond the edge is dead.
    ///
    /// ```
    /// let mut blinker = life_core::Board::from_rows(&[[0, 0, 0], [1, 1, 1], [0, 0, 0]])?;
    /// blinker.step();
    /// assert_eq!(blinker.to_string(), ".O.\n.O.\n.O.\n");
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    #[inline]
    pub fn step(&mut self) {
        self.advance(1);
    }

    /// The next generation, leaving this board as it is.
    ///
    /// ```
    /// let block = life_core::Board::from_rows(&[[1, 1], [1, 1]])?;
    /// assert_eq!(block.stepped(), block);
    /// # Ok::<(), life_core::MatrixError>(())
    /// ```
    #[must_use]
    pub fn stepped(&self) -> Self {
        let mut next = self.clone();
        next.step();
        next
    }

    /// Takes that many steps, faster than one by one. A large board uses every core.
    ///
    /// ```
    /// let mut soup = life_core::Board::soup(100, 80, 0.5, 1);
    /// let later = soup.stepped().stepped();
    /// soup.advance(2);
    /// assert_eq!(soup, later);
    /// ```
    pub fn advance(&mut self, generations: u64) {
        if self.stride() == 1 && generations.saturating_mul(self.height as u64) <= FEW_ROW_STEPS {
            let mask = self.last_word_mask();
            for _ in 0..generations {
                step_words(self.words_mut(), mask);
            }
        } else {
            let stepper =
                Stepper { kernel: Kernel::life(), grid: Topology::PLANE, threads: Threads::default() };
            stepper.advance(self, Parity::Even, generations);
        }
    }

    /// [`Board::advance`] under any rule, and with edges that may wrap.
    ///
    /// The board holds true states and dead edges stay dead, even under a rule with B0.
    ///
    /// ```
    /// use life_core::Edges;
    /// use life_macros::{board, rule};
    ///
    /// let mut pair = board![O...; ....; O...; ....];
    /// pair.advance_under(rule!("B2/S"), Edges::Wrap, 1);
    /// assert_eq!(pair, board![....; OO.O; ....; OO.O]);
    /// ```
    pub fn advance_under(&mut self, rule: Rule, edges: Edges, generations: u64) {
        if (rule, edges) == (Rule::LIFE, Edges::Dead) {
            return self.advance(generations);
        }
        // Of plain edges, a stepper reads only how they join.
        let grid = Topology::board(edges, 0, 0);
        Stepper { kernel: Kernel::of_phases([rule; 2]), grid, threads: Threads::default() }.advance(
            self,
            Parity::Even,
            generations,
        );
    }

    /// This board and each generation after it, without end.
    ///
    /// ```
    /// let blinker = life_macros::board![...; OOO; ...];
    /// assert_eq!(blinker.generations().skip(1).position(|later| later == blinker), Some(1));
    /// ```
    pub fn generations(&self) -> impl Iterator<Item = Self> + Clone + use<> {
        Generations { board: self.clone(), is_started: false }
    }
}

/// Steps only when it is asked to, and takes a skip in one go.
#[derive(Clone)]
struct Generations {
    board: Board,
    is_started: bool,
}

impl Iterator for Generations {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Board> {
        self.board.advance(skipped as u64 + u64::from(std::mem::replace(&mut self.is_started, true)));
        Some(self.board.clone())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
}

/// Steps a board whose rows are one word each.
fn step_words(words: &mut [u64], mask: u64) {
    let row = |words: &[u64], y: usize| Row::alone(words.get(y).copied().unwrap_or(0));
    let (mut above, mut upper) = (Row::default(), row(words, 0));
    for y in (0..words.len()).step_by(2) {
        let (lower, below) = (row(words, y + 1), row(words, y + 2));
        for (word, next) in words[y..].iter_mut().zip(by_binary_gates([above, upper, lower, below])) {
            *word = next & mask;
        }
        (above, upper) = (lower, below);
    }
}

/// How to step a board.
#[derive(Clone)]
pub(crate) struct Stepper {
    pub(crate) kernel: Kernel,
    /// How the board's edges join. Along an axis that the grid leaves infinite, the board has walls.
    pub(crate) grid: Topology,
    pub(crate) threads: Threads,
}

impl Stepper {
    pub(crate) fn advance(&self, board: &mut Board, parity: Parity, generations: u64) {
        if generations > 0 && !board.words.is_empty() {
            let bands = Bands::plan(self, board.width, board.height, generations);
            select!(self.kernel.isa, machine => self.advance_on(machine, bands, board, parity, generations));
        }
    }

    fn advance_on<M: Machine>(
        &self,
        machine: M,
        bands: Option<Bands>,
        board: &mut Board,
        parity: Parity,
        generations: u64,
    ) {
        let threads = bands.map_or(1, |bands| bands.threads as u64);
        if generations.saturating_mul(threads) <= FEW_GENERATIONS
            && board.stride() >= M::Words::LEN
            && matches!(
                (&self.kernel.logic, self.grid.left_right, self.grid.top_bottom),
                (Logic::Life, Seam::Wall, Seam::Wall)
            )
        {
            return (0..generations).for_each(|_| direct::step(machine, board));
        }
        if let Some(bands) = bands {
            return bands.advance(machine, self, board, parity, generations);
        }
        let mut sheet = Sheet::new(machine, board.width, board.height, self.grid, generations, Vec::new());
        sheet.load(0, &board.words);
        sheet.advance(&self.kernel.logic, parity, generations);
        sheet.store(0, board.words_mut());
    }

    /// The memory that stepping a board of this size takes, besides the board.
    pub(crate) fn scratch_bytes(&self, width: usize, height: usize) -> u64 {
        let lanes = self.kernel.isa.lanes().0;
        match Bands::plan(self, width, height, u64::MAX) {
            Some(bands) => bands.bytes(width, lanes),
            None if self.grid.is_plain() => sheet::bytes(width, height, lanes),
            None => sheet::bytes(width, height, lanes) + seams::Twist::bytes(width, height),
        }
    }
}
