//! Running one pattern until it has settled, and counting its objects.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::ash::Sifter;
use super::cluster::Cluster;
use super::orbit::Follower;
use super::work::WorkBudget;
use crate::engine::Watch;
use crate::{Budget, Error, Int, Pattern, Rect, Settings, Universe};

/// How many words of cells one object may be stepped through to find its period.
const PATIENCE: usize = 1 << 23;

/// Larger patterns are not sifted.
const LOG2_MOST_CELLS: usize = 24;

/// The work that a sift may waste on cells that do not repeat: at first, and at most.
const LEAST_WASTE: u64 = 1 << 18;
const MOST_WASTE: u64 = 1 << 26;

/// Is told how many generations have been run, and may stop the work.
pub(super) type Progress<'a> = &'a mut dyn FnMut(u64) -> ControlFlow<()>;

/// How many of each object a pattern settles into, by apgcode; `None` if it is not found to have settled within
/// `limit` generations.
///
/// ```
/// let two_blocks = "2ob2o$2ob2o!".parse()?;
/// let objects = life_core::analysis::objects_left(&two_blocks, 100)?;
/// assert_eq!(objects.unwrap()["xs4_33"], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::NeedsPlane`] on a bounded grid; [`Error::TooLarge`] if the pattern ends with over 2²⁴ cells, or over
/// 2⁶¹ across; and those of [`Universe::advance`].
pub fn objects_left(pattern: &Pattern, limit: u64) -> Result<Option<BTreeMap<String, u64>>, Error> {
    objects_left_with(pattern, limit, Settings::default(), |_| ControlFlow::Continue(()))
}

/// [`objects_left`], telling `progress` how many generations have been run. It may stop the work.
///
/// # Errors
///
/// As for [`objects_left`], and [`Error::Stopped`] if `progress` breaks.
pub fn objects_left_with(
    pattern: &Pattern,
    limit: u64,
    settings: Settings,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Option<BTreeMap<String, u64>>, Error> {
    if !pattern.topology().is_plane() {
        return Err(Error::NeedsPlane);
    }
    // The engine and the sifter each get half.
    let half = settings.budget().holding(pattern.bytes()).share(2);
    let mut universe = Universe::within(pattern.try_clone(half)?, settings, half);
    let (mut now, mut next, mut population) =
        (0, u64::from(pattern.generation().bit(0)), pattern.population());
    universe.plan_for(limit);
    loop {
        advance(&mut universe, next - now, &mut |done| progress(now + done))?;
        let (is_last, before) = (next >= limit, std::mem::replace(&mut population, universe.population()));
        if is_last || !is_growing(&before, &population) {
            let effort = if is_last { u64::MAX } else { next };
            let watch = &mut || progress(next).is_continue();
            match sift(&universe, effort, half, watch) {
                // It may yet settle, or thin out.
                Ok(None) | Err(Error::TooLarge { .. } | Error::OutOfMemory { .. }) if !is_last => {}
                outcome => return outcome?.map(|mut ash| ash.count(half, watch)).transpose(),
            }
        }
        (now, next) = (next, next.saturating_add((next / 2 + 32).min(limit - next).next_multiple_of(2)));
    }
}

pub(super) fn advance(universe: &mut Universe, generations: u64, progress: Progress) -> Result<(), Error> {
    let mut stop = false;
    universe.advance_with(&generations.into(), |done: &Int| {
        stop = stop || progress(done.to_u64().unwrap_or(generations)).is_break();
        if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if stop { Err(Error::Stopped) } else { Ok(()) }
}

/// Whether the population has risen so much in one leg that a sift is not worth trying. If the pattern has settled all
/// the same, a later sift finds that.
pub(super) fn is_growing(before: &Int, now: &Int) -> bool {
    now * 4 > before * 5
}

/// The population, unless it is too large to sift.
pub(super) fn countable(universe: &Universe) -> Result<u64, Error> {
    let too_many = Error::TooLarge { what: "the population to be counted", log2_limit: LOG2_MOST_CELLS };
    universe.population().to_u64().filter(|cells| cells >> LOG2_MOST_CELLS == 0).ok_or(too_many)
}

/// The live cells in reading order, counted from the top-left cell of `corner`.
pub(super) fn cells_from(
    universe: &Universe,
    corner: &Rect,
    budget: Budget,
) -> Result<Vec<(i64, i64)>, Error> {
    let mut cells = universe.cells().to_cells(budget)?;
    cells.translate(&-&corner.x, &-&corner.y, budget.holding(cells.bytes()))?;
    cells.to_list(budget.holding(cells.bytes()))
}

/// What a pattern has settled into.
pub(super) struct Ash {
    pub(super) clusters: Vec<Cluster>,
    sifter: Sifter,
}

impl Ash {
    /// How many there are of each object, by apgcode.
    pub(super) fn count(&mut self, budget: Budget, watch: Watch) -> Result<BTreeMap<String, u64>, Error> {
        self.sifter.name_objects(&self.clusters, &mut WorkBudget::new(budget, u64::MAX, watch))?;
        Ok(count(&self.clusters))
    }

    pub(super) fn bytes(&self) -> usize {
        self.sifter.bytes() + size_of_val(&self.clusters[..])
    }
}

/// The ash of a universe in an even generation, if it has settled, placed from the corner of its bounds.
///
/// Chaos would keep the sifter busy for ever, so it gives up once it has wasted about as much work as running
/// that many `generations` takes.
pub(super) fn sift(
    universe: &Universe,
    generations: u64,
    budget: Budget,
    watch: Watch,
) -> Result<Option<Ash>, Error> {
    let population = countable(universe)?;
    let cells = cells_from(universe, &universe.bounds().unwrap_or_default(), budget)?;
    // However large the pattern, there is enough to sort its cells a few times.
    let most_waste =
        40 * population + generations.saturating_mul(population / 64 + 64).clamp(LEAST_WASTE, MOST_WASTE);
    let mut sifter = Sifter::new(Follower::new(universe.rule(), PATIENCE));
    let clusters = sifter
        .sift(&cells, &mut WorkBudget::new(budget.holding(size_of_val(&cells[..])), most_waste, watch))?;
    Ok(clusters.map(|clusters| Ash { clusters, sifter }))
}

pub(super) fn count(clusters: &[Cluster]) -> BTreeMap<String, u64> {
    let mut objects = BTreeMap::new();
    for (code, _) in clusters.iter().flat_map(|cluster| cluster.evolution.objects()) {
        *objects.entry(code.clone()).or_default() += 1;
    }
    objects
}
