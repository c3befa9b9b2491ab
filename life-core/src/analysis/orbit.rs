//! Following a few cells on their own until they come back.

use crate::board::step::Stepper;
use crate::cells::PlacedBoard;
use crate::formats::apgcode::wechsler;
use crate::kernel::Kernel;
use crate::threads::Threads;
use crate::{Board, Rule, Symmetry, Topology};

/// What stepping any board costs, counted in words of cells.
const STEP_OVERHEAD: usize = 64;

/// A rule, ready to follow small objects. Their first phase is always an even generation.
pub(super) struct Physics {
    stepper: Stepper,
    symmetries: Vec<Symmetry>,
    /// How many words of cells one object may be stepped through.
    patience: usize,
}

/// A full period of something that repeats.
pub(super) struct Orbit {
    /// Each is trimmed to its live cells.
    pub(super) phases: Vec<PlacedBoard>,
    /// How far it moves in that time.
    pub(super) shift: (i64, i64),
}

impl Physics {
    pub(super) fn new(rule: Rule, patience: usize) -> Self {
        Self {
            stepper: Stepper { kernel: Kernel::new(rule), grid: Topology::PLANE, threads: Threads::ONE },
            symmetries: Symmetry::ALL.into_iter().filter(|&symmetry| rule.has_symmetry(symmetry)).collect(),
            patience,
        }
    }

    /// The trimmed phase after phase number `index`.
    pub(super) fn next(&self, phase: &PlacedBoard, index: usize) -> PlacedBoard {
        let mut board = phase.board.padded(1);
        self.stepper.advance(&mut board, index % 2, 1);
        PlacedBoard { board, x: phase.x - 1, y: phase.y - 1 }.trimmed()
    }

    /// The orbit of at most `horizon` generations that begins with `first`, or else the phases that were seen.
    pub(super) fn follow(&self, first: PlacedBoard, horizon: usize) -> Result<Orbit, Vec<PlacedBoard>> {
        let (mut phases, mut work) = (vec![first], 0);
        while work < self.patience && phases.len() <= horizon {
            let count = phases.len();
            let next = self.next(&phases[count - 1], count - 1);
            if next.board == phases[0].board && (count.is_multiple_of(2) || !self.stepper.kernel.alternates) {
                return Ok(Orbit { shift: (next.x - phases[0].x, next.y - phases[0].y), phases });
            }
            // Most failures soon become something simpler, which will never lead back to the start.
            if count > 4 && next.board == phases[count - 4].board {
                break;
            }
            work += next.board.words().len() + STEP_OVERHEAD;
            phases.push(next);
        }
        Err(phases)
    }

    /// The shortest and then lowest code over all phases, and all orientations that the rule cannot tell apart.
    pub(super) fn apgcode(&self, orbit: &Orbit) -> String {
        let phases = orbit.phases.iter().step_by(1 + usize::from(self.stepper.kernel.alternates));
        let codes = phases
            .flat_map(|phase| self.symmetries.iter().map(|&turn| wechsler(&phase.board.transformed(turn))));
        let cells = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
        match (orbit.phases.len(), orbit.shift) {
            (1, (0, 0)) => format!("xs{}_{cells}", orbit.phases[0].board.population()),
            (period, (0, 0)) => format!("xp{period}_{cells}"),
            (period, _) => format!("xq{period}_{cells}"),
        }
    }
}

impl Orbit {
    /// The cells that many generations after the first phase, or before it.
    pub(super) fn at(&self, generations: i64) -> (&Board, i64, i64) {
        let period = self.phases.len() as i64;
        let (laps, phase) =
            (generations.div_euclid(period), &self.phases[generations.rem_euclid(period) as usize]);
        (&phase.board, phase.x + laps * self.shift.0, phase.y + laps * self.shift.1)
    }
}
