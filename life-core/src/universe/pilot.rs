//! What `auto` does: choose an engine, and keep choosing.
//!
//! Dense and tiles do brute work at a known price, so a look at how crowded and busy the cells are decides
//! between them. Nothing foretells HashLife's speed, and it starts slowly, so it has to be tried at length:
//! it gets a stint in charge, as long as a share of what the whole run is expected to take. After that, brute
//! force is timed on a copy of the cells now and then, and takes over if it is faster.

use std::time::Instant;

use super::hand_over;
use super::trend::{Speed, Trend, finite};
use crate::engine::{Run, Setup, Spread, Watch, dense_board};
use crate::kernel::{Logic, Parity};
use crate::{Engine, Error, Int, Rect};

/// A grid of up to this many cells is always given a board.
const SMALL_GRID: f64 = (1 << 22) as f64;

/// A board beats tiles while it has at most this many cells for each busy one. The gap stops dithering.
const TO_DENSE: f64 = 2.0;
const TO_TILES: f64 = 2.6;

/// The share of that lead which is left where the circuit, the same in both, is most of the work.
const IRREGULAR_LEAD: f64 = 0.6;

/// About what one generation of a busy square takes in tiles, and in HashLife if the square is new to it.
const BRUTE_SECONDS: f64 = 8e-9;
const HASHLIFE_SECONDS: f64 = 40e-9;

/// About what it takes to move a square to another engine.
const HAND_OVER_SECONDS: f64 = 0.5e-6;

/// Shorter stretches than this measure only noise.
pub(super) const MOMENT_SECONDS: f64 = 1e-3;

/// With less than this to go, brute force finishes before HashLife would have warmed up.
const SHORT_RUN_SECONDS: f64 = 20e-3;

/// HashLife needs long steps; with fewer generations to go, it is not tried.
const FEWEST_GENERATIONS: u64 = 256;

/// A board is only fast over this many generations at a time, whereas tiles are as fast one by one.
const SMALL_STEP: u64 = 8;

#[derive(Default)]
pub(super) struct Pilot {
    /// That of the engine in charge.
    speed: Speed,
    trend: Trend,
    /// How long it and its forerunners have run.
    spent: f64,
    generations: f64,
    /// Those two when HashLife last took over, and the seconds that it was given.
    stint_start: (f64, f64),
    stint: f64,
    /// Seconds that stints have lost against brute force.
    wasted: f64,
    next_review: f64,
    /// How many calls in a row have asked for less than a [`SMALL_STEP`].
    small_steps: u64,
}

/// The arguments of a call to an engine.
struct Call<'a> {
    setup: &'a Setup,
    left: &'a Int,
    parity: Parity,
    watch: Watch<'a>,
}

impl Pilot {
    /// As [`Run::advance`], but `run` may become another engine.
    pub(super) fn advance(
        &mut self,
        run: &mut Box<dyn Run>,
        setup: &Setup,
        left: &Int,
        parity: Parity,
        watch: Watch,
    ) -> Result<Int, Error> {
        let call = &mut Call { setup, left, parity, watch };
        self.small_steps = if *left < SMALL_STEP { self.small_steps + 1 } else { 0 };
        if self.spent >= self.next_review {
            if run.engine() != Engine::HashLife {
                self.review_brute_force(run, call);
            } else if let Some(advanced) = self.review_hashlife(run, call)? {
                return Ok(advanced);
            }
        }
        let mut refusal = None;
        for engine in [run.engine(), Engine::HashLife, Engine::Tiles, Engine::Dense] {
            if engine == Engine::Auto || refusal.as_ref().is_some_and(|&(refused, _)| refused == engine) {
                continue;
            }
            match self.switch(run, engine, setup).and_then(|()| self.run_timed(&mut **run, call)) {
                Err(Error::Stopped) => return Err(Error::Stopped),
                Err(error) => _ = refusal.get_or_insert((engine, error)),
                advanced => return advanced,
            }
        }
        Err(refusal.expect("some engine was asked").1)
    }

    fn run_timed(&mut self, run: &mut dyn Run, call: &mut Call) -> Result<Int, Error> {
        let start = Instant::now();
        let advanced = run.advance(call.left, call.parity, call.watch)?;
        let seconds = start.elapsed().as_secs_f64();
        self.speed.record(&advanced, seconds);
        self.spent += seconds;
        self.generations += finite(&advanced);
        Ok(advanced)
    }

    fn switch(&mut self, run: &mut Box<dyn Run>, engine: Engine, setup: &Setup) -> Result<(), Error> {
        if run.engine() != engine {
            hand_over(run, engine, setup)?;
            (self.speed, self.stint_start) = (Speed::default(), (self.spent, self.generations));
        }
        Ok(())
    }

    fn review_brute_force(&mut self, run: &mut Box<dyn Run>, call: &Call) {
        self.next_review = 1.25 * self.spent + MOMENT_SECONDS;
        let (spread, busy) = (run.spread(), run.busy_cells(call.parity));
        let brute = brute_force_for(&**run, spread, busy, self.small_steps > SMALL_STEP, call.setup);
        let stint = match brute {
            Some(brute) => self.next_stint(&**run, brute, spread, busy, call),
            None => Some(MOMENT_SECONDS),
        };
        // If the chosen engine cannot take the cells after all, the others are still asked.
        if let Some(seconds) = stint
            && self.switch(run, Engine::HashLife, call.setup).is_ok()
        {
            (self.stint, self.next_review) = (seconds, self.spent + seconds);
        } else if let Some(brute) = brute {
            _ = self.switch(run, brute, call.setup);
        }
    }

    /// The seconds that HashLife should be given now, if any.
    fn next_stint(
        &mut self,
        run: &dyn Run,
        brute: Engine,
        spread: Spread,
        busy: Option<f64>,
        call: &Call,
    ) -> Option<f64> {
        let (left, hand_over) = (finite(call.left), spread.squares * HAND_OVER_SECONDS);
        let fading = self.trend.is_fading(self.generations, finite(&run.population()), busy);
        // HashLife does badly on crowded cells unless it does well at once, and on a grid a board may be
        // about to find a cycle.
        let (share, most) = match (brute, call.setup.topology.is_plane()) {
            (Engine::Tiles, true) => (0.3, 0.25 + 2.0 * self.spent),
            (_, true) => (0.04, 0.1 + 0.5 * self.spent),
            (_, false) => (0.04, 0.1 * self.spent),
        };
        if run.engine() == Engine::Auto {
            // Nothing has been measured, but a pattern may visibly repeat itself. A tree is HashLife's own
            // storage, and only brute force has to convert it.
            let expected =
                if run.board().is_some() { 0.0 } else { hand_over } + left * spread.squares * BRUTE_SECONDS;
            let repeats = MOMENT_SECONDS + left * spread.distinct * HASHLIFE_SECONDS < expected;
            return repeats.then(|| most.min(share * expected));
        }
        // Chaos that is burning out gets faster by itself, and HashLife would only cool down with it.
        let expected = left / self.speed.rate();
        if fading || expected < SHORT_RUN_SECONDS || *call.left < FEWEST_GENERATIONS {
            return None;
        }
        let seconds = most.min(share * (self.spent + expected)) - self.wasted;
        (seconds >= (MOMENT_SECONDS + 8.0 * hand_over).max(2.0 * self.stint)).then_some(seconds)
    }

    /// Lets brute force challenge HashLife. If it takes over, returns the generations of its trial.
    fn review_hashlife(&mut self, run: &mut Box<dyn Run>, call: &mut Call) -> Result<Option<Int>, Error> {
        let (in_charge, rate) = (self.spent - self.stint_start.0, self.speed.rate());
        self.next_review = self.spent + 0.5 * in_charge + MOMENT_SECONDS;
        // When the end is out of sight at this rate, only an engine that can speed up will reach it.
        let out_of_sight = finite(call.left) / rate > 100.0 * self.spent.max(1.0);
        let (to_beat, spread) = (rate * if out_of_sight { 4.0 } else { 1.3 }, run.spread());
        let limit = MOMENT_SECONDS + 2.0 * spread.squares * HAND_OVER_SECONDS;
        // Most squares may be asleep, and then tiles are that much faster.
        if spread.squares * BRUTE_SECONDS * to_beat > 16.0 || limit > 0.3 * in_charge {
            return Ok(None);
        }
        let Some(brute) = brute_force_for(&**run, spread, None, false, call.setup) else { return Ok(None) };
        let advanced = self.trial(run, brute, to_beat, limit, call)?;
        if let Some(advanced) = &advanced {
            let brute_seconds = (self.generations - self.stint_start.1) / self.speed.rate();
            self.wasted += (in_charge - brute_seconds).max(0.0) + limit;
            self.generations += finite(advanced);
            self.next_review = self.spent + MOMENT_SECONDS;
        }
        Ok(advanced)
    }

    /// Runs `challenger` on a copy of the cells for about `limit` seconds, and keeps it if it is faster than
    /// `to_beat` generations a second or reaches the end.
    fn trial(
        &mut self,
        run: &mut Box<dyn Run>,
        challenger: Engine,
        to_beat: f64,
        limit: f64,
        call: &mut Call,
    ) -> Result<Option<Int>, Error> {
        // Both engines hold cells meanwhile, so the challenger must get by on a sliver of the memory.
        let sliver = Setup { memory: call.setup.memory / 6, ..call.setup.clone() };
        if challenger.admits(&**run, &sliver).is_err() {
            return Ok(None);
        }
        let mut rival = challenger.start(run.to_cells(), &sliver);
        let (start, mut speed, mut done) = (Instant::now(), Speed::default(), Int::ZERO);
        while done < *call.left && speed.rate() < 2.0 * to_beat && start.elapsed().as_secs_f64() < limit {
            let (began, parity) = (Instant::now(), call.parity ^ Parity::from(done.bit(0)));
            let Ok(advanced) = rival.advance(&(call.left - &done), parity, call.watch) else { break };
            // Only the latest call counts, since tiles take a few rounds to fall asleep.
            speed = Speed::default();
            speed.record(&advanced, began.elapsed().as_secs_f64());
            done += advanced;
        }
        if done < *call.left && speed.rate() <= to_beat {
            return Ok(None);
        }
        rival.allow_memory(call.setup.memory);
        (*run, self.speed) = (rival, speed);
        Ok(Some(done))
    }
}

/// The better of dense and tiles, if either suits the cells.
fn brute_force_for(
    run: &dyn Run,
    spread: Spread,
    busy: Option<f64>,
    in_small_steps: bool,
    setup: &Setup,
) -> Option<Engine> {
    let current = run.engine();
    let board = dense_board(run, setup);
    let area = |Rect { width, height, .. }: &Rect| finite(&(width * height));
    let inhabited = spread.squares * Spread::CELLS;
    let lead = if matches!(setup.kernel.logic, Logic::Irregular(_)) { IRREGULAR_LEAD } else { 1.0 };
    let crowded =
        |busy: f64| area(&board) < busy * lead * if current == Engine::Dense { TO_TILES } else { TO_DENSE };
    let order: &[Engine] = if setup.topology.is_plane() {
        match (crowded(busy.unwrap_or(inhabited)), in_small_steps) {
            (true, false) => &[Engine::Dense, Engine::Tiles],
            (true, true) => &[Engine::Tiles, Engine::Dense],
            (false, _) => &[Engine::Tiles],
        }
    } else if area(&board) <= SMALL_GRID || crowded(inhabited) {
        &[Engine::Dense]
    } else if area(&board) <= 256.0 * inhabited {
        // At an edge HashLife takes single steps, which a board outruns even when it is nearly empty.
        &[Engine::Tiles, Engine::Dense]
    } else {
        &[Engine::Tiles]
    };
    order.iter().copied().find(|&engine| engine == current || engine.admits(run, setup).is_ok())
}
