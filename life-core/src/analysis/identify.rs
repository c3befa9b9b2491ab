//! Finding out what becomes of a pattern.
//!
//! The pattern runs in ever longer legs. After each it is sifted, to see whether it has settled. After some it is also
//! run again from the start, to see whether it has been in this state before, so memory does not grow with the search.
//! That replay goes a generation at a time only where it must: a pattern widens by at most two cells a generation, so
//! while it is much narrower than the state that is sought, it can leap.
//!
//! What is found is then traced back to its first generation by bisection.

use std::ops::ControlFlow;

use super::cluster::Cluster;
use super::fate::gcd;
use super::orbit::{Follower, Orbit};
use super::settle::{self, Progress};
use super::work::WorkBudget;
use super::{Cycle, Fate};
use crate::cells::{Cells, PlacedBoard};
use crate::{Budget, Error, Int, Pattern, Rect, Settings, Universe};

/// What repeats gets an apgcode if its phases take fewer words of cells than this.
const MOST_CODED_WORDS: u128 = 1 << 19;

/// Each replay is at least this many times as long as the one before, so that all take little longer than the last.
const REPLAY_SPACING: u64 = 3;

/// The most generations that are held at once, running or at rest. Each gets an equal share of the memory.
const COPIES: u64 = 5;

/// Says what becomes of a pattern, searching `limit` generations. Any cycle that completes a lap by then is found.
///
/// ```
/// use life_core::analysis::{Fate, identify};
///
/// let diehard = "6bo$2o$bo3b3o!".parse()?;
/// assert_eq!(identify(&diehard, 1000)?, Fate::Dies { from_generation: 130.into() });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`Universe::advance`].
pub fn identify(pattern: &Pattern, limit: u64) -> Result<Fate, Error> {
    identify_with(pattern, limit, Settings::default(), |_| ControlFlow::Continue(()))
}

/// [`identify`], telling `progress` how many generations have been searched. It may stop the work.
///
/// # Errors
///
/// As for [`Universe::advance_with`].
pub fn identify_with(
    pattern: &Pattern,
    limit: u64,
    settings: Settings,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Fate, Error> {
    let budget = settings.budget().holding(pattern.bytes());
    Search { start: pattern, settings, budget, progress: &mut progress, searched: 0 }.fate(limit)
}

/// One generation, with what rules most others out quickly.
struct Snapshot {
    cells: Cells,
    bounds: Rect,
    population: Int,
}

struct Search<'a> {
    start: &'a Pattern,
    settings: Settings,
    /// The memory that is left beside `start`.
    budget: Budget,
    progress: Progress<'a>,
    /// What `progress` is told.
    searched: u64,
}

impl Search<'_> {
    fn fate(&mut self, limit: u64) -> Result<Fate, Error> {
        let mut universe = self.run(self.start)?;
        universe.plan_for(limit);
        let (mut now, mut replayed, mut trend) = (0, 0, Vec::<(Int, Int)>::new());
        loop {
            let population = universe.population();
            if population == 0 {
                drop(universe);
                let from_generation = self.first(now, |_, universe, _| Ok(universe.bounds().is_none()))?;
                return Ok(Fate::Dies { from_generation });
            }
            if now == limit || now > REPLAY_SPACING * replayed && now <= limit / REPLAY_SPACING {
                replayed = now;
                if let Some(lap) = self.last_lap(&universe, now)? {
                    return self.cycle(universe, &lap);
                }
            }
            let is_due = now == limit
                || trend.last().is_some_and(|(_, before)| !settle::is_growing(before, &population));
            if is_due && let Some(fate) = self.settled(&universe, now, now == limit)? {
                return Ok(fate);
            }
            if now > 0 || limit == 0 {
                trend.push((universe.generation(), population));
            }
            if now == limit {
                return Ok(Fate::Unknown { trend: trend.split_off(trend.len().saturating_sub(5)) });
            }
            let leg = (now / 2 + 1).min(limit - now);
            settle::advance(&mut universe, leg, &mut |done| (self.progress)(now + done))?;
            now += leg;
            self.searched = now;
        }
    }

    /// The memory for one copy of a generation.
    fn share(&self) -> Budget {
        self.budget.share(COPIES)
    }

    /// Sets a copy of a pattern going.
    fn run(&self, pattern: &Pattern) -> Result<Universe, Error> {
        Ok(Universe::within(pattern.try_clone(self.share())?, self.settings, self.share()))
    }

    fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<(), Error> {
        settle::advance(universe, generations, &mut |_| (self.progress)(self.searched))
    }

    fn snapshot(&self, universe: &Universe) -> Result<Snapshot, Error> {
        let cells = universe.cells().to_cells(self.share())?;
        Ok(Snapshot { bounds: cells.bounds().unwrap_or_default(), population: cells.population(), cells })
    }

    /// Whether `universe`, whose bounds are given, holds exactly the cells of `sought`, perhaps moved.
    fn shows(&self, universe: &Universe, bounds: &Rect, sought: &Snapshot) -> Result<bool, Error> {
        let (grid, theirs) = (self.start.topology(), &sought.bounds);
        // Along a finite axis there is no getting away, so only a return to the same place counts.
        let is_alike = (&bounds.width, &bounds.height) == (&theirs.width, &theirs.height)
            && (grid.width().is_none() || bounds.x == theirs.x)
            && (grid.height().is_none() || bounds.y == theirs.y)
            && universe.population() == sought.population;
        Ok(is_alike
            && universe.cells().to_cells(self.share())?.has_same_shape(&sought.cells, self.share())?)
    }

    /// Replays the run to see whether `universe`, which is `now` generations from the start, has been in its state before.
    fn last_lap(&mut self, universe: &Universe, now: u64) -> Result<Option<Lap>, Error> {
        let (sought, mut replay, grid) =
            (self.snapshot(universe)?, self.run(self.start)?, self.start.topology());
        let alternates = self.start.rule().phases()[0] != self.start.rule().phases()[1];
        let (mut then, mut first_seen) = (0, None::<(u64, Rect)>);
        while then < now || first_seen.is_some() {
            let bounds = replay.bounds().unwrap_or_default();
            if !(alternates && (now - then) % 2 == 1) && self.shows(&replay, &bounds, &sought)? {
                if let Some((start, before)) = first_seen {
                    let shift = [bounds.x - before.x, bounds.y - before.y];
                    let [dx, dy] =
                        shift.map(|cells| cells.to_i64().expect("nothing outruns the generations"));
                    return Ok(Some(Lap { start, period: then - start, dx, dy }));
                }
                first_seen = Some((then, bounds.clone()));
            }
            // Across a seam, the bounds can widen at once.
            let across = grid.width().map_or(&sought.bounds.width - bounds.width, |_| Int::ZERO);
            let down = grid.height().map_or(&sought.bounds.height - bounds.height, |_| Int::ZERO);
            let safe = (across.max(down) >> 1).min((now - then).into()).to_u64().unwrap_or(0);
            // HashLife shares its work between leaps that are powers of two.
            let leap = 1 << safe.max(1).ilog2();
            self.advance(&mut replay, leap)?;
            then += leap;
        }
        Ok(None)
    }

    /// The first generation that passes `test`, which the one `known` after the start does, and all later.
    fn first(
        &mut self,
        known: u64,
        mut test: impl FnMut(&mut Self, Universe, u64) -> Result<bool, Error>,
    ) -> Result<Int, Error> {
        // The answer is among `low..=high`, and `base` is generation `base_at`, which is not past `low`.
        let (mut low, mut high, mut base, mut base_at) = (0, known, None, 0);
        while low < high {
            let (middle, mut universe) =
                (low + (high - low) / 2, self.run(base.as_ref().unwrap_or(self.start))?);
            self.advance(&mut universe, middle - base_at)?;
            let reached = universe.to_pattern_within(self.share())?;
            if test(self, universe, middle)? {
                high = middle;
            } else {
                (low, base, base_at) = (middle + 1, Some(reached), middle);
            }
        }
        Ok(self.start.generation() + low)
    }

    /// Describes the cycle that `universe` is on.
    fn cycle(&mut self, universe: Universe, lap: &Lap) -> Result<Fate, Error> {
        let Lap { start, period, dx, dy } = *lap;
        let apgcode = self.apgcode(universe, period)?;
        let from_generation = self.first(start, |search, mut universe, _| {
            let before = search.snapshot(&universe)?;
            search.advance(&mut universe, period)?;
            search.shows(&universe, &universe.bounds().unwrap_or_default(), &before)
        })?;
        Ok(Fate::Repeats(Cycle { from_generation, period, dx, dy, apgcode }))
    }

    fn apgcode(&mut self, mut universe: Universe, period: u64) -> Result<Option<String>, Error> {
        let to_even = u64::from(universe.generation().bit(0));
        self.advance(&mut universe, to_even)?;
        let (follower, live) =
            (Follower::new(self.start.rule(), usize::MAX), universe.bounds().unwrap_or_default());
        let is_small = |(width, height): (u32, u32)| {
            follower.words_to_code(width.into(), height.into()) * u128::from(period) < MOST_CODED_WORDS
        };
        if !self.start.topology().is_plane() || !live.sides().is_ok_and(is_small) {
            return Ok(None);
        }
        let first = PlacedBoard { board: universe.cells().window(&live, self.share())?, x: 0, y: 0 };
        drop(universe);
        let watch = &mut || (self.progress)(self.searched).is_continue();
        let work = &mut WorkBudget::new(self.budget, u64::MAX, watch);
        let orbit: Option<Orbit> = follower.follow(first, period as usize, work)?.ok();
        orbit.map(|orbit| follower.apgcode(&orbit, work)).transpose()
    }

    /// The fate of a pattern that after `now` generations is ash and ships that are parting for good.
    fn settled(&mut self, universe: &Universe, mut now: u64, is_last: bool) -> Result<Option<Fate>, Error> {
        if !self.start.topology().is_plane() || settle::countable(universe).is_err() {
            return Ok(None);
        }
        let mut even =
            Universe::within(universe.to_pattern_within(self.share())?, self.settings, self.share());
        if even.generation().bit(0) {
            self.advance(&mut even, 1)?;
            now += 1;
        }
        let (corner, effort) = (even.bounds().unwrap_or_default(), if is_last { u64::MAX } else { now });
        // The two universes keep their shares.
        let budget = self.budget.holding(2 * self.share().left() as usize);
        let mut ash = match settle::sift(&even, effort, budget, &mut || (self.progress)(now).is_continue()) {
            Ok(Some(ash)) => ash,
            Ok(None) | Err(Error::TooLarge { .. }) => return Ok(None),
            Err(Error::OutOfMemory { .. }) if !is_last => return Ok(None),
            Err(error) => return Err(error),
        };
        drop(even);
        // If all move as one, the whole pattern repeats, and that is the better answer.
        if ash.clusters.iter().all(|cluster| cluster.velocity() == ash.clusters[0].velocity()) {
            return Ok(None);
        }
        let objects = ash.count(budget, &mut || (self.progress)(now).is_continue())?;
        self.budget = self.budget.holding(ash.bytes());
        let clusters = ash.clusters;
        let from_generation = self.first(now, |search, universe, then| {
            let expected = || clusters.iter().flat_map(|cluster| cells_at(cluster, then as i64 - now as i64));
            if universe.population() != expected().count() {
                return Ok(false);
            }
            let actual = settle::cells_from(&universe, &corner, search.share())?;
            // The counts agree, so it is enough that each expected cell is there and comes only once.
            let mut seen = vec![false; actual.len()];
            let place = |(x, y)| actual.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).ok();
            Ok(expected().all(|cell| place(cell).is_some_and(|at| !std::mem::replace(&mut seen[at], true))))
        })?;
        let periods =
            clusters.iter().flat_map(|cluster| cluster.evolution.objects()).map(|&(_, period)| period);
        let period = periods
            .fold(Int::from(1), |all, own| &all * (own / gcd(own, (&all % own).to_u64().unwrap_or(0))));
        Ok(Some(Fate::Settles { from_generation, period, objects }))
    }
}

/// One lap of a cycle.
struct Lap {
    /// The generations from the pattern's start to the lap's.
    start: u64,
    period: u64,
    dx: i64,
    dy: i64,
}

/// Where a cluster's cells would be after, or before, some generations on its own.
fn cells_at(cluster: &Cluster, generations: i64) -> impl Iterator<Item = (i64, i64)> {
    let phase = cluster.evolution.orbit.iter().map(move |orbit| orbit.at(generations));
    phase.flat_map(move |(board, left, top)| {
        board.live_cells().map(move |(x, y)| (cluster.x + left + x as i64, cluster.y + top + y as i64))
    })
}
