//! Running soups until they settle, on every core.
//!
//! Sifting costs as much as hundreds of generations, so it waits for a hint: a population that keeps coming
//! back. No step here looks at the clock or at another soup, so a soup's result is the same everywhere.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use hashbrown::HashMap;

use super::ash::Sifter;
use super::cluster::Cluster;
use super::orbit::Follower;
use super::work::WorkBudget;
use super::{Batch, Census, Soup, Tally};
use crate::engine::{Setup, SoupBatch};
use crate::threads::{self, Threads};
use crate::{Budget, Error, Rule, Settings, Topology};

/// The population is sampled this often, a multiple of the common periods.
const SAMPLE_EVERY: u64 = 60;

/// This many samples that repeat the one before are a hint.
const FIRST_HINT: u64 = 2;

/// Rarer periods never give the hint, so from this generation on, and then ever more rarely, it is not needed.
const FIRST_BLIND_SIFT: u64 = 20_000;

/// A soup that passes either of these counts as unsettled. The longest-lived known take about 50,000.
const MOST_GENERATIONS: u64 = 100_000;
const MOST_CELLS: u64 = 20_000;

/// A thread is used only if it can have this much memory, which is ample for soups of Conway's rule.
const THREAD_BYTES: u64 = 8 << 20;

/// The memory that one kind of object takes in a thread's counts and in the census, besides its code.
const KIND_BYTES: usize = 256;

/// How many seconds the threads work between reports.
const SHIFT_SECONDS: f64 = 0.1;

/// Runs a batch of soups until they settle, on every core, and counts what they leave.
///
/// ```
/// use life_core::Rule;
/// use life_core::analysis::{Batch, search_soups};
///
/// let census = search_soups(Rule::LIFE, Batch { seed: 1, soups: 0..5 });
/// assert_eq!(census.soups(), 5);
/// assert!(census.objects["xs4_33"].count > 5);
/// ```
pub fn search_soups(rule: Rule, batch: Batch) -> Census {
    let with_memory = |budget: Budget| Settings { memory: budget.limit(), ..Settings::default() };
    Budget::unlimited(|budget| {
        search_soups_with(rule, batch, with_memory(budget), |_| ControlFlow::Continue(()))
    })
}

/// [`search_soups`] within the threads and the memory of `settings`, which do not change the result.
///
/// `progress` is told how many soups are done. If it breaks, the census is of those.
///
/// # Errors
///
/// [`Error::OutOfMemory`] if the soups of this rule need more.
pub fn search_soups_with(
    rule: Rule,
    batch: Batch,
    settings: Settings,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<Census, Error> {
    let (Batch { seed, soups }, clock) = (batch, settings.clock);
    let total = soups.end.saturating_sub(soups.start);
    let most_threads =
        total.div_ceil(SoupBatch::SLOTS as u64).min(settings.memory / THREAD_BYTES).min(1 << 10);
    let threads = Threads(settings.threads).share(most_threads as usize);
    let budget = settings.budget().share(threads as u64);
    let mut workers: Vec<(Worker, Result<(), Error>)> =
        (0..threads).map(|_| (Worker::new(rule, budget), Ok(()))).collect();
    // Every number that is taken is finished, so the soups that are done are always the first ones.
    let (taken, mut done) = (AtomicU64::new(0), 0);
    while done < total && progress(done).is_continue() {
        let end = clock.now() + SHIFT_SECONDS;
        threads::for_each(workers.iter_mut().collect(), |(worker, outcome)| {
            let take = || {
                taken
                    .try_update(Ordering::Relaxed, Ordering::Relaxed, |next| (next < total).then(|| next + 1))
            };
            let number = || (clock.now() < end).then(take)?.ok();
            *outcome = worker.run(|| number().map(|number| Soup { seed, index: soups.start + number }));
        });
        workers.iter().try_for_each(|(_, outcome)| outcome.clone())?;
        done = taken.load(Ordering::Relaxed);
    }
    let batches =
        (done > 0).then(|| Batch { seed, soups: soups.start..soups.start + done }).into_iter().collect();
    let mut census = Census { rule, batches, ..Census::default() };
    workers.into_iter().for_each(|(worker, _)| census.add_counts(worker.objects, worker.unsettled));
    Ok(census)
}

struct Worker {
    running: SoupBatch,
    sifter: Sifter,
    objects: HashMap<String, Tally>,
    unsettled: Option<Tally>,
    /// This thread's share of the memory, with `objects` counted.
    budget: Budget,
}

impl Worker {
    fn new(rule: Rule, budget: Budget) -> Self {
        let setup = Setup { threads: Threads::ONE, ..Setup::new(rule, Topology::PLANE, Settings::default()) };
        let (running, sifter) = (SoupBatch::new(&setup), Sifter::new(Follower::for_soups(rule)));
        Self { running, sifter, objects: HashMap::new(), unsettled: None, budget }
    }

    /// Counts soups until `next` has no more and all are done.
    fn run(&mut self, mut next: impl FnMut() -> Option<Soup>) -> Result<(), Error> {
        let mut soups: [Option<RunningSoup>; SoupBatch::SLOTS] = Default::default();
        loop {
            for (slot, soup) in soups.iter_mut().enumerate().filter(|(_, soup)| soup.is_none()) {
                *soup = next().inspect(|soup| self.running.insert(slot, &soup.board())).map(RunningSoup::new);
            }
            if soups.iter().all(Option::is_none) {
                return Ok(());
            }
            self.running.advance(SAMPLE_EVERY);
            self.budget.check(self.running.bytes() + self.sifter.bytes())?;
            let memory = self.budget.holding(self.running.bytes());
            for (slot, (occupant, population)) in soups.iter_mut().zip(self.running.populations()).enumerate()
            {
                let Some(soup) = occupant else { continue };
                let is_due = soup.sample(population);
                let mut sift = || {
                    self.sifter.sift_quickly(
                        &self.running.cells(slot),
                        &mut WorkBudget::new(memory, u64::MAX, &mut || true),
                    )
                };
                let clusters = if is_due { sift()? } else { None };
                if clusters.is_some() || soup.generation >= MOST_GENERATIONS || population > MOST_CELLS {
                    self.count(soup.source, clusters);
                    self.running.clear(slot);
                    *occupant = None;
                }
            }
        }
    }

    fn count(&mut self, soup: Soup, clusters: Option<Vec<Cluster>>) {
        let once = Tally { count: 1, sample: soup };
        let Some(clusters) = clusters else {
            self.unsettled = Some(self.unsettled.map_or(once, |tally| tally.plus(once)));
            return;
        };
        for (code, _) in clusters.iter().flat_map(|cluster| cluster.evolution.objects()) {
            self.objects
                .entry_ref(code.as_str())
                .and_modify(|tally| *tally = tally.plus(once))
                .or_insert_with(|| {
                    self.budget = self.budget.holding(KIND_BYTES + 2 * code.len());
                    once
                });
        }
    }
}

/// A soup that is running, and when to sift it.
struct RunningSoup {
    source: Soup,
    generation: u64,
    population: u64,
    /// How many samples in a row have had that population, and how many are a hint.
    steady: u64,
    hint: u64,
    blind_sift: u64,
}

impl RunningSoup {
    fn new(source: Soup) -> Self {
        Self {
            source,
            generation: 0,
            population: 0,
            steady: 0,
            hint: FIRST_HINT,
            blind_sift: FIRST_BLIND_SIFT,
        }
    }

    /// Takes the next sample, and says whether a sift is due.
    fn sample(&mut self, population: u64) -> bool {
        self.steady = if population == self.population { self.steady + 1 } else { 0 };
        (self.generation, self.population) = (self.generation + SAMPLE_EVERY, population);
        let is_due = self.steady == self.hint || self.generation >= self.blind_sift;
        if is_due {
            // If it fails, usually a glider is still on its way to something.
            (self.hint, self.blind_sift) = (2 * self.hint, self.blind_sift.max(self.generation / 2 * 3));
        } else if self.steady == 0 {
            self.hint = FIRST_HINT;
        }
        is_due
    }
}
