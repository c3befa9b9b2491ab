//! Finding out what becomes of a pattern.
//!
//! The pattern runs one generation at a time. It is compared with a single earlier generation, which is
//! replaced at ever longer intervals (Brent's method), so memory does not grow with the search. Each time
//! that happens it is also sifted, to see whether it has settled. What is found is then traced back to its
//! first generation by bisection.

use super::ash::{Cluster, Sifter};
use super::fate::gcd;
use super::orbit::Physics;
use super::settle::{self, PATIENCE};
use super::{Cycle, Fate};
use crate::cells::PlacedBoard;
use crate::{Error, Int, Pattern, Rect, Settings, Universe};

/// Says what becomes of a pattern within `limit` generations.
///
/// `progress` is told how many generations have been searched, and returns whether to go on.
///
/// # Errors
///
/// As for [`Universe::advance_with`].
pub fn identify(
    pattern: &Pattern,
    settings: Settings,
    limit: u64,
    progress: &mut dyn FnMut(u64) -> bool,
) -> Result<Fate, Error> {
    let mut universe = Universe::new(pattern.clone(), settings);
    let mut search = Search { start: pattern, settings, progress, searched: 0 };
    let alternates = pattern.rule.phases()[0] != pattern.rule.phases()[1];
    let (mut saved, mut saved_at) = (Snapshot::of(&universe), 0);
    let (mut sifter, mut trend) = (Sifter::new(pattern.rule, PATIENCE), Vec::new());
    for now in 0..=limit {
        let Some(bounds) = universe.bounds() else {
            return Ok(Fate::Dies { from_generation: universe.generation() });
        };
        let period = now - saved_at;
        if period > 0
            && (period % 2 == 0 || !alternates)
            && let Some(shift) = saved.recurs(&universe, &bounds)?
        {
            return search.cycle(universe, saved_at, period, shift);
        }
        if period > saved_at / 2 || now == limit {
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
    progress: &'a mut dyn FnMut(u64) -> bool,
    searched: u64,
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
        let live =
            universe.bounds().filter(|live| (&live.width + 64) * &live.height / 64 * period < PATIENCE);
        let board =
            live.filter(|_| self.start.topology.is_plane()).map(|live| universe.window(&live)).transpose()?;
        let physics = Physics::new(self.start.rule, 64 * PATIENCE);
        let orbit = board.and_then(|board| physics.follow(PlacedBoard { board, x: 0, y: 0 }).ok());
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
        let Some(clusters) = settle::sift(sifter, &universe) else { return Ok(None) };
        // If all move as one, the whole pattern repeats, and that is the better answer.
        if clusters.iter().all(|cluster| cluster.moves_like(&clusters[0])) {
            return Ok(None);
        }
        let from_generation = self.first(now, |_, universe, then| {
            let mut expected: Vec<_> =
                clusters.iter().flat_map(|cluster| cells_at(cluster, then as i64 - now as i64)).collect();
            expected.sort_unstable_by_key(|&(x, y)| (y, x));
            Ok(universe.population() == expected.len()
                && universe.into_pattern().cells.to_list()? == expected)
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
