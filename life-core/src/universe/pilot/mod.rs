//! What `auto` decides: which engine should run now.
//!
//! Dense and tiles do brute work at a known price, so a look at how crowded and busy the cells are decides
//! between them. Nothing foretells HashLife's speed, and it starts slowly, so it has to be tried at length:
//! it gets a stint in charge, as long as a share of what the whole run is expected to take. After that, brute
//! force is timed on a copy of the cells now and then, and takes over if it is faster. HashLife may also hand over to
//! [StreamLife](streams).
//!
//! The pilot touches neither cells nor clock. It is told what happened and answers with a [`Decision`], which
//! [`auto`](super::auto) carries out.

mod streams;
#[cfg(test)]
mod tests;
mod trend;
mod tuning;

use streams::StreamsChoice;
use trend::{Activity, Course, Speed, Trend};
use tuning::{BRUTE_FORCE, MOMENT_SECONDS, SECONDS_A_SQUARE, STINT, SquareCosts, TRIAL};

use crate::cells::Spread;
use crate::engine::Algorithm::{self, Dense, HashLife, Tiles};

/// What the pilot is shown at a review.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    /// The engine that is running, unless the cells are at rest.
    pub(super) running: Option<Algorithm>,
    /// Whether the cells rest on a board, which brute force takes over as it is.
    pub(super) rests_on_board: bool,
    pub(super) generations_left: f64,
    pub(super) population: f64,
    pub(super) spread: Spread,
    /// The cells that lie where something is happening, if the engine can tell.
    pub(super) busy_cells: Option<f64>,
    /// The cells of the board that the dense engine would use.
    pub(super) board_cells: f64,
    pub(super) is_on_plane: bool,
    /// Whether the cells are far enough from any edge for tiles.
    pub(super) is_clear_for_tiles: bool,
    pub(super) has_irregular_rule: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Decision {
    Stay,
    /// Run the first of these that can take the cells.
    Run(Vec<Algorithm>),
    Challenge(Trial),
}

/// Brute force is to be timed on a copy of the cells.
#[derive(Debug, PartialEq)]
pub(super) struct Trial {
    /// The first of these that can take the cells runs.
    pub(super) challengers: Vec<Algorithm>,
    /// The generations a second above which it takes over.
    pub(super) rate_to_beat: f64,
    pub(super) seconds: f64,
}

impl Trial {
    /// Whether a challenger that has reached this rate after these seconds has shown enough.
    pub(super) fn is_over(&self, rate: f64, seconds: f64) -> bool {
        rate >= TRIAL.clear_win * self.rate_to_beat || seconds >= self.seconds
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Default)]
struct Elapsed {
    /// The seconds spent inside engines.
    seconds: f64,
    generations: f64,
}

#[derive(Default)]
pub(super) struct Pilot {
    /// Generations a second of the engine that is running.
    speed: Speed,
    /// Whether that engine is HashLife or StreamLife, which are left alone while they speed up.
    remembers: bool,
    trend: Trend,
    streams: StreamsChoice,
    now: Elapsed,
    /// How far the run had come when the engine that is running took over.
    took_over: Elapsed,
    /// The seconds that HashLife was last allowed.
    last_stint: f64,
    /// The seconds that HashLife's stints have lost against brute force.
    seconds_wasted: f64,
    /// The value of `now.seconds` at which the next review is due.
    next_review: f64,
    /// How many calls in a row have asked for only a few generations.
    small_steps: f64,
    /// The value of `now.generations` that the run is known to be heading for, beyond the call at hand.
    goal: f64,
}

impl Pilot {
    /// Is told how many generations are left before each call to an engine, and says whether to review first.
    pub(super) fn wants_review(&mut self, generations_left: f64) -> bool {
        self.small_steps =
            if generations_left < BRUTE_FORCE.small_step { self.small_steps + 1.0 } else { 0.0 };
        self.now.seconds >= self.next_review && !(self.remembers && self.speed.is_rising())
    }

    /// The engine that is running has advanced that many generations in that many seconds.
    pub(super) fn advanced(&mut self, generations: f64, seconds: f64) {
        self.speed.record(generations, seconds);
        self.now =
            Elapsed { seconds: self.now.seconds + seconds, generations: self.now.generations + generations };
    }

    /// That many more generations will be asked for, in several calls.
    pub(super) fn plan_for(&mut self, generations: f64) {
        self.goal = self.now.generations + generations;
    }

    /// Another engine has taken the cells.
    pub(super) fn switched(&mut self, to: Algorithm) {
        (self.speed, self.took_over, self.remembers) = (Speed::default(), self.now, to.remembers());
    }

    /// A challenger has advanced that many generations, at last at this rate, and has taken over.
    pub(super) fn trial_won(&mut self, trial: &Trial, winner: Algorithm, generations: f64, rate: f64) {
        let by_brute_force = (self.now.generations - self.took_over.generations) / rate;
        self.seconds_wasted += (self.seconds_in_charge() - by_brute_force).max(0.0) + trial.seconds;
        self.now.generations += generations;
        self.switched(winner);
        self.speed.record(rate * MOMENT_SECONDS, MOMENT_SECONDS);
        self.next_review = self.now.seconds + MOMENT_SECONDS;
    }

    pub(super) fn review(&mut self, seen: &Observation) -> Decision {
        if seen.running.is_some_and(Algorithm::remembers) {
            return self.plan_trial(seen).map_or(Decision::Stay, Decision::Challenge);
        }
        let mut choices = brute_force_for(seen, self.small_steps > BRUTE_FORCE.small_step);
        let stint = choices.first().map_or(Some(MOMENT_SECONDS), |&brute| self.plan_stint(brute, seen));
        self.next_review = BRUTE_FORCE.review_spacing * self.now.seconds + MOMENT_SECONDS;
        if let Some(seconds) = stint {
            (self.last_stint, self.next_review) =
                (seconds, self.now.seconds + seconds.max(wait_for_trial(seen).min(TRIAL.longest_wait)));
            choices.insert(0, HashLife);
        }
        Decision::Run(choices)
    }

    fn seconds_in_charge(&self) -> f64 {
        self.now.seconds - self.took_over.seconds
    }

    /// The generations to go in this call and in any that are planned.
    fn all_left(&self, generations_left: f64) -> f64 {
        generations_left.max(self.goal - self.now.generations)
    }

    /// The seconds that HashLife should be given now in place of `brute`, if any.
    fn plan_stint(&mut self, brute: Algorithm, seen: &Observation) -> Option<f64> {
        let Observation { generations_left, population, spread, busy_cells, .. } = *seen;
        let (left, generation) = (self.all_left(generations_left), self.now.generations);
        let course =
            self.trend.course(Activity { generation, population, squares: spread.squares, busy_cells });
        let hand_over = spread.squares * SECONDS_A_SQUARE.hand_over;
        let allowance = match (seen.is_on_plane, brute) {
            (true, Tiles) => STINT.sparse_plane,
            (true, _) => STINT.crowded_plane,
            (false, _) => STINT.grid,
        };
        let spent = self.now.seconds;
        let allowed = |expected: f64| {
            (allowance.share_of_run * (spent + expected))
                .min(allowance.seconds + allowance.times_spent * spent)
        };
        if seen.running.is_none() {
            // Nothing has been measured, but a pattern may visibly repeat itself. A tree is HashLife's own
            // storage, and only brute force has to convert it.
            let SquareCosts { brute_force, scattered, unpacking, .. } = SECONDS_A_SQUARE;
            let expected = spread.squares
                * if seen.rests_on_board { left * brute_force } else { unpacking + left * scattered };
            let repeats = MOMENT_SECONDS + left * spread.distinct * SECONDS_A_SQUARE.hashlife < expected;
            return repeats.then(|| allowed(expected));
        }
        // The work of a pattern that grows steadily is in proportion to its age.
        let slowing = if course == Course::Growing { 1.0 + left / (2.0 * generation) } else { 1.0 };
        let expected = slowing * left / self.speed.rate();
        let is_promising = course == Course::Growing || seen.has_irregular_rule;
        let short_run =
            if is_promising { STINT.short_promising_run_seconds } else { STINT.short_run_seconds };
        // Chaos that is burning out gets faster by itself, and HashLife would only cool down with it.
        if course == Course::Fading || expected < short_run || left < STINT.fewest_generations {
            return None;
        }
        let least = (MOMENT_SECONDS + STINT.times_hand_over * hand_over)
            .max(STINT.times_last_stint * self.last_stint);
        Some(allowed(expected) - self.seconds_wasted).filter(|&seconds| seconds >= least)
    }

    /// The trial to hold against HashLife, if brute force has a chance and the trial would cost little.
    fn plan_trial(&mut self, seen: &Observation) -> Option<Trial> {
        let (in_charge, rate, squares) = (self.seconds_in_charge(), self.speed.rate(), seen.spread.squares);
        self.next_review = self.now.seconds
            + (TRIAL.review_wait * in_charge + MOMENT_SECONDS)
                .max((wait_for_trial(seen) - in_charge).min(in_charge + TRIAL.longest_wait));
        let to_come = self.all_left(seen.generations_left) / rate;
        let is_out_of_sight = seen.generations_left / rate > TRIAL.out_of_sight * self.now.seconds.max(1.0);
        let rate_to_beat = rate * if is_out_of_sight { TRIAL.lead_out_of_sight } else { TRIAL.lead };
        let seconds = MOMENT_SECONDS + TRIAL.times_hand_over * squares * SECONDS_A_SQUARE.hand_over;
        let has_a_chance =
            squares * SECONDS_A_SQUARE.brute_force * rate_to_beat <= TRIAL.most_gain_from_sleep;
        let challengers = brute_force_for(seen, false);
        (has_a_chance && wait_for_trial(seen) <= in_charge.min(to_come) && !challengers.is_empty())
            .then_some(Trial { challengers, rate_to_beat, seconds })
    }
}

/// For how many seconds HashLife must run before a trial costs little beside them.
fn wait_for_trial(seen: &Observation) -> f64 {
    let a_square = SECONDS_A_SQUARE.unpacking + TRIAL.times_hand_over * SECONDS_A_SQUARE.hand_over;
    (MOMENT_SECONDS + seen.spread.squares * a_square) / TRIAL.most_share
}

/// Whichever of dense and tiles suit the cells, the better first.
fn brute_force_for(seen: &Observation, in_small_steps: bool) -> Vec<Algorithm> {
    let inhabited = seen.spread.squares * Spread::CELLS;
    let lead = if seen.has_irregular_rule { BRUTE_FORCE.irregular_lead } else { 1.0 };
    let cells_a_busy_one = if seen.running == Some(Dense) {
        BRUTE_FORCE.cells_to_keep_board
    } else {
        BRUTE_FORCE.cells_to_take_board
    };
    let is_crowded = |busy: f64| seen.board_cells < busy * lead * cells_a_busy_one;
    let order: &[Algorithm] = if seen.is_on_plane {
        match (is_crowded(seen.busy_cells.unwrap_or(inhabited)), in_small_steps) {
            (true, false) => &[Dense, Tiles],
            (true, true) => &[Tiles, Dense],
            (false, _) => &[Tiles],
        }
    } else if seen.board_cells <= BRUTE_FORCE.small_grid || is_crowded(inhabited) {
        &[Dense]
    } else if seen.board_cells <= BRUTE_FORCE.cells_to_beat_single_steps * inhabited {
        &[Tiles, Dense]
    } else {
        &[Tiles]
    };
    order.iter().copied().filter(|&algorithm| algorithm != Tiles || seen.is_clear_for_tiles).collect()
}
