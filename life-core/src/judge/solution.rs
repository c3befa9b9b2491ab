//! The step function under test, with its type erased and its panics caught.

use super::{Outcome, panics};
use crate::Board;

pub(super) struct Solution<'a> {
    step: &'a mut dyn FnMut(&Board) -> Outcome,
    /// Whether the panic hook has been wrapped a second time for this solution.
    rewrapped: bool,
}

/// A board that a solution gets wrong, and what it made of it.
pub(super) struct Failure {
    pub(super) input: Board,
    pub(super) actual: Outcome,
}

impl<'a> Solution<'a> {
    pub(super) fn new(step: &'a mut dyn FnMut(&Board) -> Outcome) -> Self {
        panics::wrap_hook_if_needed();
        Self { step, rewrapped: false }
    }

    pub(super) fn run(&mut self, board: &Board) -> Outcome {
        let outcome = panics::catch(&mut || (self.step)(board));
        // A panic that our hook missed may mean that the program has set that hook aside for one of its own.
        if matches!(outcome, Outcome::Panic { location: None, .. }) && !self.rewrapped {
            self.rewrapped = true;
            panics::wrap_hook();
            if let again @ Outcome::Panic { .. } = self.run(board) {
                return again;
            }
        }
        outcome
    }

    /// The failure on `input`, if the solution does not step it by Conway's rule.
    pub(super) fn check(&mut self, input: Board) -> Option<Failure> {
        let actual = self.run(&input);
        (!actual.is(&input.stepped())).then_some(Failure { input, actual })
    }
}
