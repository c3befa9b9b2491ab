//! What `auto` does: choose an engine, and keep choosing.
//!
//! Dense and tiles do brute work at a known price, so a look at how crowded and busy the cells are decides
//! between them. Nothing foretells HashLife's speed, so it has to be tried. Now and then a challenger gets a
//! copy of the cells and a time limit, and takes over if it proves faster. Lost trials are paid from an
//! allowance: a small share of the time spent so far, and of the time that the rest is expected to take.

use std::time::Instant;

use super::hand_over;
use crate::engine::{Run, Setup, Spread, Watch};
use crate::kernel::Parity;
use crate::{Engine, Error, Int, Rect};

/// A grid of up to this many cells is always given a board.
const SMALL_GRID: f64 = (1 << 22) as f64;

/// A board beats tiles while it has at most this many cells for each busy one. The gap stops dithering.
const TO_DENSE: f64 = 1.2;
const TO_TILES: f64 = 1.5;

/// About what brute force takes for one generation of a busy square, and to take the square over.
const STEP_SECONDS: f64 = 15e-9;
const HAND_OVER_SECONDS: f64 = 2e-6;

/// The least that HashLife needs for each distinct square to show what it can do.
const WARM_UP_SECONDS: f64 = 16e-6;

/// Shorter stretches than this measure only noise.
const MOMENT_SECONDS: f64 = 1e-3;

/// HashLife needs long steps; with fewer generations to go, it is not tried.
const FEWEST_GENERATIONS: u64 = 256;

/// Generations a second, weighted towards the latest.
#[derive(Default)]
struct Speed {
    generations: f64,
    seconds: f64,
}

impl Speed {
    fn record(&mut self, generations: &Int, seconds: f64) {
        let kept = if self.seconds > 2.0 * MOMENT_SECONDS { 0.5 } else { 1.0 };
        (self.generations, self.seconds) =
            (self.generations * kept + finite(generations), self.seconds * kept + seconds);
    }

    fn rate(&self) -> f64 {
        self.generations / self.seconds.max(1e-9)
    }
}

fn finite(count: &Int) -> f64 {
    count.to_f64().min(1e200)
}

#[derive(Default)]
pub(super) struct Pilot {
    /// That of the engine in charge.
    speed: Speed,
    /// Seconds that it and its forerunners have run.
    spent: f64,
    /// Seconds that lost trials took: all of them, and the last that HashLife lost.
    wasted: f64,
    last_trial: f64,
    next_review: f64,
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
        if self.spent >= self.next_review {
            self.next_review = 1.25 * self.spent + MOMENT_SECONDS;
            if let Some(advanced) = self.review(run, call)? {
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
        Ok(advanced)
    }

    fn switch(&mut self, run: &mut Box<dyn Run>, engine: Engine, setup: &Setup) -> Result<(), Error> {
        if run.engine() != engine {
            hand_over(run, engine, setup)?;
            self.speed = Speed::default();
        }
        Ok(())
    }

    /// Reconsiders the engine. If a challenger takes over, returns the generations of its trial.
    fn review(&mut self, run: &mut Box<dyn Run>, call: &mut Call) -> Result<Option<Int>, Error> {
        let (current, spread) = (run.engine(), run.spread());
        let brute = brute_force_for(&**run, spread, call);
        let guessed_rate = 1.0 / (spread.squares.max(4.0) * STEP_SECONDS);
        if current == Engine::HashLife {
            // Sleeping tiles can make brute force several times faster than guessed.
            let (Some(brute), rate) = (brute, self.speed.rate()) else { return Ok(None) };
            let to_beat = rate * 1.3 * self.favour(call, rate);
            let limit = 2.0 * (MOMENT_SECONDS + spread.squares * HAND_OVER_SECONDS);
            let worth_trying = 4.0 * guessed_rate > to_beat && self.allowance(call, rate) >= limit;
            return if worth_trying { self.trial(run, brute, to_beat, limit, call) } else { Ok(None) };
        }
        let Some(brute) = brute else {
            // If HashLife cannot take the cells either, the others are still asked.
            _ = self.switch(run, Engine::HashLife, call.setup);
            return Ok(None);
        };
        // Before anything has run, only a pattern that visibly repeats itself is worth a trial.
        if (current != Engine::Auto || spread.squares > 4.0 * spread.distinct)
            && *call.left >= FEWEST_GENERATIONS
        {
            let rate = if current == Engine::Auto { guessed_rate } else { self.speed.rate() };
            let limit = self.allowance(call, rate);
            if limit >= (MOMENT_SECONDS + spread.distinct * WARM_UP_SECONDS).max(2.0 * self.last_trial) {
                self.last_trial = limit;
                let advanced =
                    self.trial(run, Engine::HashLife, rate / self.favour(call, rate), limit, call)?;
                if advanced.is_some() {
                    return Ok(advanced);
                }
            }
        }
        _ = self.switch(run, brute, call.setup);
        Ok(None)
    }

    /// The seconds that a trial may take.
    fn allowance(&self, call: &Call, rate: f64) -> f64 {
        let expected = finite(call.left) / rate;
        0.04 * self.spent + (0.03 * expected).min(0.1 + 0.5 * self.spent) - self.wasted
    }

    /// How much slower HashLife may be and still be preferred. When the end is out of sight at this rate,
    /// only an engine that can speed up will reach it.
    fn favour(&self, call: &Call, rate: f64) -> f64 {
        if finite(call.left) / rate > 100.0 * self.spent.max(1.0) { 3.0 } else { 1.0 }
    }

    /// Runs `challenger` on a copy of the cells for at most `limit` seconds, and keeps it if it is faster
    /// than `to_beat` generations a second or reaches the end.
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
        let start = Instant::now();
        if challenger.admits(&**run, &sliver).is_err() {
            return Ok(None);
        }
        let mut rival = challenger.start(run.to_cells(), &sliver);
        let (mut speed, mut done, mut stopped) = (Speed::default(), Int::ZERO, false);
        let mut in_time = || {
            stopped = stopped || !(call.watch)();
            !stopped && start.elapsed().as_secs_f64() < limit
        };
        while done < *call.left && speed.rate() < 2.0 * to_beat && in_time() {
            let (began, parity) = (Instant::now(), call.parity ^ Parity::from(done.bit(0)));
            let Ok(advanced) = rival.advance(&(call.left - &done), parity, &mut in_time) else { break };
            speed.record(&advanced, began.elapsed().as_secs_f64());
            done += advanced;
        }
        let seconds = start.elapsed().as_secs_f64();
        if stopped {
            Err(Error::Stopped)
        } else if done == *call.left || speed.rate() > to_beat {
            rival.allow_memory(call.setup.memory);
            (*run, self.speed, self.spent) = (rival, speed, self.spent + seconds);
            self.next_review = 2.0 * self.spent + MOMENT_SECONDS;
            Ok(Some(done))
        } else {
            self.wasted += seconds;
            Ok(None)
        }
    }
}

/// The better of dense and tiles, if either suits the cells.
fn brute_force_for(run: &dyn Run, spread: Spread, call: &Call) -> Option<Engine> {
    let (setup, current) = (call.setup, run.engine());
    let board = setup
        .topology
        .rect()
        .unwrap_or_else(|| setup.topology.span(run.bounds().unwrap_or_default().padded(48)));
    let area = |Rect { width, height, .. }: &Rect| finite(&(width * height));
    let inhabited = spread.squares * Spread::CELLS;
    let crowded =
        |busy: f64| area(&board) < busy * if current == Engine::Dense { TO_TILES } else { TO_DENSE };
    let order: &[Engine] = if setup.topology.is_plane() {
        let dense = crowded(run.busy_cells(call.parity).unwrap_or(inhabited));
        if dense { &[Engine::Dense, Engine::Tiles] } else { &[Engine::Tiles] }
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
