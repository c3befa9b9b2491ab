//! Finding out what becomes of a pattern.
//!
//! The pattern runs one generation at a time. It is compared with its start, and with one later generation that is
//! replaced at ever longer intervals (Brent's method), so memory does not grow with the search. Each time
//! that happens it is also sifted, to see whether it has settled. What is found is then traced back to its
//! first generation by bisection.

use std::ops::ControlFlow;

use super::ash::Sifter;
use super::cluster::Cluster;
use super::fate::gcd;
use super::orbit::Physics;
use super::settle::{self, Progress};
use super::{Cycle, Fate};
use crate::cells::PlacedBoard;
use crate::{Error, Int, Pattern, Rect, Settings, Universe};

/// What repeats gets an apgcode if its phases take fewer words of cells than this.
const MOST_CODED_WORDS: usize = 1 << 19;

/// Says what becomes of a pattern, searching `limit` generations.
///
/// A cycle that begins later than the first generation is noticed only after up to three laps, or half as long
/// again as it took to begin.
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
    let mut universe = Universe::new(pattern.clone(), settings);
    let mut search = Search { start: pattern, settings, progress: &mut progress, searched: 0, limit };
    let alternates = pattern.rule.phases()[0] != pattern.rule.phases()[1];
    let (first, mut saved, mut saved_at) = (Snapshot::of(&universe), Snapshot::of(&universe), 0);
    let (mut sifter, mut trend) = (settle::sifter(pattern.rule), Vec::new());
    for now in 0..=limit {
        let Some(bounds) = universe.bounds() else {
            return Ok(Fate::Dies { from_generation: universe.generation() });
        };
        for (earlier, then) in [(&first, 0), (&saved, saved_at)] {
            let period = now - then;
            if period > 0
                && (period % 2 == 0 || !alternates)
                && let Some(shift) = earlier.recurs(&universe, &bounds)?
            {
                return search.cycle(universe, then, period, shift);
            }
        }
        if now - saved_at > saved_at / 2 || now == limit {
            (saved, saved_at) = (Snapshot::of(&universe), now);
            trend.push((universe.generation(), saved.population.clone()));
            if let Some(fate) = search.settled(&mut sifter, &saved, now)? {
                return Ok(fate);
            }
        }
        search.searched = now;
        if now < limit {
            search.advance(&mut universe, 1)?;
        }
    }
    Ok(Fate::Unknown { trend: trend.split_off(trend.len().saturating_sub(5)) })
}

/// One generation, with what rules most others out quickly.
struct Snapshot {
    pattern: Pattern,
    bounds: Rect,
    population: Int,
}

impl Snapshot {
    fn of(universe: &Universe) -> Self {
        let pattern = universe.to_pattern();
        Self { bounds: pattern.bounds().unwrap_or_default(), population: pattern.population(), pattern }
    }

    /// How far these cells have moved, if `universe`, whose bounds are given, holds exactly them.
    fn recurs(&self, universe: &Universe, bounds: &Rect) -> Result<Option<(Int, Int)>, Error> {
        if (&bounds.width, &bounds.height) != (&self.bounds.width, &self.bounds.height) {
            return Ok(None);
        }
        // Along a finite axis there is no getting away, so only a return to the same place counts.
        let (dx, dy, grid) = (&bounds.x - &self.bounds.x, &bounds.y - &self.bounds.y, self.pattern.topology);
        if grid.width().is_some() && dx != 0
            || grid.height().is_some() && dy != 0
            || universe.population() != self.population
        {
            return Ok(None);
        }
        let moved = self.pattern.cells.clone().translated(&dx, &dy)?.into_tree();
        Ok(moved.has_same_cells(universe.to_pattern().cells.into_tree()).then_some((dx, dy)))
    }
}

struct Search<'a> {
    start: &'a Pattern,
    settings: Settings,
    progress: Progress<'a>,
    searched: u64,
    limit: u64,
}

impl Search<'_> {
    fn advance(&mut self, universe: &mut Universe, generations: u64) -> Result<(), Error> {
        settle::advance(universe, generations, &mut |_| (self.progress)(self.searched))
    }

    /// The first generation that passes `test`, which the one `known` after the start does, and all later.
    fn first(
        &mut self,
        known: u64,
        mut test: impl FnMut(&mut Self, Universe, u64) -> Result<bool, Error>,
    ) -> Result<Int, Error> {
        // The answer is among `low..=high`, and `base` is generation `base_at`, which is not past `low`.
        let (mut low, mut high, mut base, mut base_at) = (0, known, self.start.clone(), 0);
        while low < high {
            let (middle, mut universe) = (low + (high - low) / 2, Universe::new(base.clone(), self.settings));
            self.advance(&mut universe, middle - base_at)?;
            let reached = universe.to_pattern();
            if test(self, universe, middle)? {
                high = middle;
            } else {
                (low, base, base_at) = (middle + 1, reached, middle);
            }
        }
        Ok(&self.start.generation + low)
    }

    /// Describes a cycle that `universe` is on, and that had begun `known` generations after the start.
    fn cycle(
        &mut self,
        mut universe: Universe,
        known: u64,
        period: u64,
        (dx, dy): (Int, Int),
    ) -> Result<Fate, Error> {
        let from_generation = self.first(known, |search, mut universe, _| {
            let before = Snapshot::of(&universe);
            search.advance(&mut universe, period)?;
            Ok(before.recurs(&universe, &universe.bounds().unwrap_or_default())?.is_some())
        })?;
        let to_even = u64::from(universe.generation().bit(0));
        self.advance(&mut universe, to_even)?;
        let live = universe
            .bounds()
            .filter(|live| (&live.width + 64) * &live.height / 64 * period < MOST_CODED_WORDS);
        let board =
            live.filter(|_| self.start.topology.is_plane()).map(|live| universe.window(&live)).transpose()?;
        let physics = Physics::new(self.start.rule, usize::MAX);
        let orbit =
            board.and_then(|board| physics.follow(PlacedBoard { board, x: 0, y: 0 }, period as usize).ok());
        let [dx, dy] = [dx, dy].map(|cells| cells.to_i64().expect("nothing outruns the generations"));
        Ok(Fate::Repeats(Cycle {
            from_generation,
            period,
            dx,
            dy,
            apgcode: orbit.map(|orbit| physics.apgcode(&orbit)),
        }))
    }

    /// The fate of a pattern whose generation `now` is ash and ships that are parting for good.
    fn settled(
        &mut self,
        sifter: &mut Sifter,
        snapshot: &Snapshot,
        mut now: u64,
    ) -> Result<Option<Fate>, Error> {
        if !self.start.topology.is_plane() {
            return Ok(None);
        }
        let mut universe = Universe::new(snapshot.pattern.clone(), self.settings);
        if universe.generation().bit(0) {
            self.advance(&mut universe, 1)?;
            now += 1;
        }
        let effort = if now >= self.limit { u64::MAX } else { now };
        let clusters = match settle::sift(sifter, &universe, effort, &mut || (self.progress)(now)) {
            Ok(Some(clusters)) => clusters,
            Ok(None) | Err(Error::TooLarge { .. }) => return Ok(None),
            Err(error) => return Err(error),
        };
        // If all move as one, the whole pattern repeats, and that is the better answer.
        if clusters.iter().all(|cluster| cluster.moves_like(&clusters[0])) {
            return Ok(None);
        }
        let corner = universe.bounds().unwrap_or_default();
        let from_generation = self.first(now, |_, universe, then| {
            let mut expected: Vec<_> =
                clusters.iter().flat_map(|cluster| cells_at(cluster, then as i64 - now as i64)).collect();
            expected.sort_unstable_by_key(|&(x, y)| (y, x));
            Ok(universe.population() == expected.len()
                && universe.into_pattern().cells.translated(&-&corner.x, &-&corner.y)?.to_list()? == expected)
        })?;
        let periods =
            clusters.iter().flat_map(|cluster| &cluster.behaviour.objects).map(|&(_, period)| period);
        let period = periods
            .fold(Int::from(1), |all, own| &all * (own / gcd(own, (&all % own).to_u64().unwrap_or(0))));
        Ok(Some(Fate::Settles { from_generation, period, objects: settle::count(&clusters) }))
    }
}

/// Where a cluster's cells would be after, or before, some generations on its own.
fn cells_at(cluster: &Cluster, generations: i64) -> impl Iterator<Item = (i64, i64)> {
    let phase = cluster.behaviour.orbit.iter().map(move |orbit| orbit.at(generations));
    phase.flat_map(move |(board, left, top)| {
        board.live_cells().map(move |(x, y)| (cluster.x + left + x as i64, cluster.y + top + y as i64))
    })
}
