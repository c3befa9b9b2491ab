//! Following a few cells on their own until they come back.

use super::orientation::Orientation;
use super::work::WorkBudget;
use crate::board::step::Stepper;
use crate::cells::PlacedBoard;
use crate::formats::apgcode::wechsler;
use crate::geometry::{Area, square_around};
use crate::kernel::{Kernel, Parity};
use crate::threads::Threads;
use crate::{Board, Error, Rule, Topology};

/// What stepping any board costs, counted in words of cells.
const STEP_OVERHEAD: usize = 64;

/// How many words of cells an object of a soup is stepped through to find its period.
const SOUP_PATIENCE: usize = 1 << 14;

/// Follows small objects under one rule. Their first phase is always an even generation.
pub(super) struct Follower {
    stepper: Stepper,
    orientations: Vec<Orientation>,
    /// How many words of cells one object may be stepped through.
    pub(super) patience: usize,
}

/// A full period of something that repeats.
pub(super) struct Orbit {
    /// Each is trimmed to its live cells.
    pub(super) phases: Vec<PlacedBoard>,
    /// How far it moves in that time.
    pub(super) shift: (i64, i64),
}

impl Follower {
    pub(super) fn new(rule: Rule, patience: usize) -> Self {
        Self {
            stepper: Stepper { kernel: Kernel::new(rule), grid: Topology::PLANE, threads: Threads::ONE },
            orientations: Orientation::all_of(rule),
            patience,
        }
    }

    pub(super) fn for_soups(rule: Rule) -> Self {
        Self::new(rule, SOUP_PATIENCE)
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        self.orientations.iter().any(|orientation| orientation.shears())
    }

    /// A cell and those that touch it, on the grid that the rule stands for.
    pub(super) fn touching(&self, (x, y): (i64, i64)) -> impl Iterator<Item = (i64, i64)> + use<> {
        let is_hexagonal = self.is_hexagonal();
        square_around((0, 0))
            .filter(move |(dx, dy)| !is_hexagonal || dx * dy != -1)
            .map(move |(dx, dy)| (x + dx, y + dy))
    }

    /// The most words that a board of this size has while its apgcode is worked out.
    pub(super) fn words_to_code(&self, width: u64, height: u64) -> u128 {
        let (width, height) = (width as i64, height as i64);
        let (width, height) = if self.is_hexagonal() {
            (width.saturating_add(height), width.max(height))
        } else {
            (width, height)
        };
        Area { xs: 0..width, ys: 0..height }.board_words()
    }

    /// The trimmed phase after phase number `index`.
    pub(super) fn next(&self, phase: &PlacedBoard, index: usize) -> PlacedBoard {
        let mut board = phase.board.padded(1);
        self.stepper.advance(&mut board, Parity::Even.after(index as u64), 1);
        PlacedBoard { board, x: phase.x - 1, y: phase.y - 1 }.trimmed()
    }

    /// The orbit of at most `horizon` generations that begins with `first`, or else the phases that were seen.
    pub(super) fn follow(
        &self,
        first: PlacedBoard,
        horizon: usize,
        work: &mut WorkBudget,
    ) -> Result<Result<Orbit, Vec<PlacedBoard>>, Error> {
        let (mut bytes, mut phases, mut stepped) = (phase_bytes(&first), vec![first], 0);
        while stepped < self.patience && phases.len() <= horizon {
            let count = phases.len();
            // A step holds the board with a margin, its sheet, and the trimmed result.
            work.memory.check(bytes + 4 * phase_bytes(&phases[count - 1]))?;
            let next = self.next(&phases[count - 1], count - 1);
            if next.board == phases[0].board && (count.is_multiple_of(2) || !self.stepper.kernel.alternates) {
                return Ok(Ok(Orbit { shift: (next.x - phases[0].x, next.y - phases[0].y), phases }));
            }
            // Most failures soon become something simpler, which will never lead back to the start.
            if count > 4 && next.board == phases[count - 4].board {
                break;
            }
            work.spend(step_work(&next))?;
            (stepped, bytes) = (stepped + step_work(&next), bytes + phase_bytes(&next));
            phases.push(next);
        }
        Ok(Err(phases))
    }

    /// The shortest and then lowest code over all phases, and all orientations that the rule cannot tell apart.
    pub(super) fn apgcode(&self, orbit: &Orbit, work: &mut WorkBudget) -> Result<String, Error> {
        let mut cells = String::new();
        for phase in orbit.phases.iter().step_by(1 + usize::from(self.stepper.kernel.alternates)) {
            // A code has a character for each five cells, and the best so far is kept beside the newest.
            let words = self.words_to_code(phase.board.width() as u64, phase.board.height() as u64) as usize;
            work.memory.check(orbit.bytes() + 48 * words)?;
            for orientation in &self.orientations {
                work.spend(16 * words + STEP_OVERHEAD)?;
                let code = wechsler(&orientation.of(&phase.board));
                if cells.is_empty() || (code.len(), &code) < (cells.len(), &cells) {
                    cells = code;
                }
            }
        }
        Ok(match (orbit.phases.len(), orbit.shift) {
            (1, (0, 0)) => format!("xs{}_{cells}", orbit.phases[0].board.population()),
            (period, (0, 0)) => format!("xp{period}_{cells}"),
            (period, _) => format!("xq{period}_{cells}"),
        })
    }

    /// The canonical code of the object that some code draws, if that is a small one that repeats.
    #[cfg(feature = "serde")]
    pub(super) fn canonical(&self, code: &str) -> Option<String> {
        let drawn =
            Some(code).filter(|code| crate::formats::is_apgcode(code))?.parse::<crate::Pattern>().ok()?;
        let (width, height) = drawn.rect().sides().ok()?;
        (self.words_to_code(width.into(), height.into()) <= self.patience as u128).then_some(())?;
        let (first, go_on) = (PlacedBoard { board: drawn.to_board().ok()?, x: 0, y: 0 }, &mut || true);
        let work = &mut WorkBudget::new(crate::Budget::default(), u64::MAX, go_on);
        self.apgcode(&self.follow(first, usize::MAX, work).ok()?.ok()?, work).ok()
    }
}

/// What it took to step to a phase, counted in words of cells.
pub(super) fn step_work(phase: &PlacedBoard) -> usize {
    phase.board.words().len() + STEP_OVERHEAD
}

/// The memory that a phase takes in a growing list.
pub(super) fn phase_bytes(phase: &PlacedBoard) -> usize {
    phase.board.bytes() + 3 * size_of::<PlacedBoard>()
}

impl Orbit {
    pub(super) fn bytes(&self) -> usize {
        self.phases.iter().map(phase_bytes).sum()
    }

    /// The cells that many generations after the first phase, or before it.
    pub(super) fn at(&self, generations: i64) -> (&Board, i64, i64) {
        let period = self.phases.len() as i64;
        let (laps, phase) =
            (generations.div_euclid(period), &self.phases[generations.rem_euclid(period) as usize]);
        (&phase.board, phase.x + laps * self.shift.0, phase.y + laps * self.shift.1)
    }
}
