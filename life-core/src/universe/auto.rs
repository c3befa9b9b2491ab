//! Carrying out the [pilot](super::pilot)'s decisions: it is shown the cells, engines are started, and calls are timed.

use super::pilot::{Decision, Observation, Pilot, Trial};
use crate::cells::Cells;
use crate::engine::{Algorithm, Setup, Storage, Watch, dense_board, is_clear_for_tiles};
use crate::kernel::{Logic, Parity};
use crate::{Error, Int};

/// One call of [`Runner::advance`](crate::engine::Runner::advance), whose engine is yet to be chosen.
pub(super) struct Call<'a> {
    pub(super) pilot: &'a mut Pilot,
    pub(super) storage: &'a mut Storage,
    pub(super) setup: &'a Setup,
    pub(super) left: &'a Int,
    pub(super) parity: Parity,
    pub(super) watch: Watch<'a>,
}

impl Call<'_> {
    /// Advances for a moment, and says by how many generations.
    pub(super) fn advance(mut self) -> Result<Int, Error> {
        let choices = match self.decide() {
            Decision::Stay => Vec::new(),
            Decision::Run(choices) => choices,
            Decision::Challenge(trial) => match self.hold(&trial) {
                Some(advanced) => return Ok(advanced),
                None => Vec::new(),
            },
        };
        // If the chosen engines cannot go on after all, each of the others is asked once.
        let mut refusals: Vec<(Algorithm, Error)> = Vec::new();
        for algorithm in choices.into_iter().chain(self.storage.algorithm()).chain(Algorithm::FALLBACKS) {
            if refusals.iter().all(|&(refused, _)| refused != algorithm) {
                match self.run(algorithm) {
                    Err(error) if error != Error::Stopped => refusals.push((algorithm, error)),
                    outcome => return outcome,
                }
            }
        }
        // That an engine does not suit the grid is no news to someone who did not ask for it.
        let errors = refusals.into_iter().map(|(_, error)| error);
        Err(errors
            .min_by_key(|error| matches!(error, Error::WrongEngine { .. }))
            .expect("every engine was asked"))
    }

    fn decide(&mut self) -> Decision {
        let (left, runner) = (self.left.to_finite(), self.storage.runner());
        let is_due = self.pilot.wants_review(left) || runner.is_none();
        if let Some(runner) = runner
            && let Some(other) =
                self.pilot.weigh_streams(runner.algorithm(), left, || runner.share_of_streams())
        {
            return Decision::Run(vec![other]);
        }
        if is_due { self.pilot.review(&self.observe()) } else { Decision::Stay }
    }

    fn observe(&self) -> Observation {
        let (cells, Setup { topology, kernel, .. }) = (self.storage.cells(), self.setup);
        let bounds = cells.bounds();
        let (board, (population, spread)) =
            (dense_board(self.setup, bounds.clone()), cells.population_and_spread());
        Observation {
            running: self.storage.algorithm(),
            rests_on_board: matches!(self.storage, Storage::Resting(Cells::Board(_))),
            generations_left: self.left.to_finite(),
            population: population.to_finite(),
            spread,
            busy_cells: self.storage.runner().and_then(|runner| runner.busy_cells(self.parity)),
            board_cells: (board.width * board.height).to_finite(),
            is_on_plane: topology.is_plane(),
            is_clear_for_tiles: is_clear_for_tiles(*topology, bounds.as_ref()),
            has_irregular_rule: matches!(kernel.logic, Logic::Irregular(_)),
        }
    }

    fn run(&mut self, algorithm: Algorithm) -> Result<Int, Error> {
        let is_new = self.storage.algorithm() != Some(algorithm);
        let runner = self.storage.start(algorithm, self.setup, self.watch)?;
        if is_new {
            self.pilot.switched(algorithm);
        }
        let start = self.setup.clock.now();
        let advanced = runner.advance(self.left, self.parity, self.watch)?;
        self.pilot.advanced(advanced.to_finite(), self.setup.clock.now() - start);
        Ok(advanced)
    }

    /// Holds a trial. If the challenger wins or reaches the end, it keeps the cells, and this returns its generations.
    fn hold(&mut self, trial: &Trial) -> Option<Int> {
        let (budget, clock) = (self.setup.budget.holding(self.storage.bytes()), self.setup.clock);
        let setup = Setup { budget, ..self.setup.clone() };
        let mut copy = Storage::Resting(self.storage.cells().to_cells(budget).ok()?);
        let challenger = *trial
            .challengers
            .iter()
            .find(|&&challenger| copy.start(challenger, &setup, self.watch).is_ok())?;
        let runner = copy.start(challenger, &setup, self.watch).ok()?;

        let (start, mut rate, mut done) = (clock.now(), 0.0, Int::ZERO);
        while done < *self.left && !trial.is_over(rate, clock.now() - start) {
            let (began, parity) = (clock.now(), self.parity.after(done.bit(0).into()));
            let Ok(advanced) = runner.advance(&(self.left - &done), parity, self.watch) else { break };
            // Only the latest call counts, since tiles take a few rounds to fall asleep.
            rate = advanced.to_finite() / (clock.now() - began).max(1e-9);
            done += advanced;
        }
        if done < *self.left && rate <= trial.rate_to_beat {
            return None;
        }
        runner.set_budget(self.setup.budget);
        *self.storage = copy;
        self.pilot.trial_won(trial, challenger, done.to_finite(), rate);
        Some(done)
    }
}
