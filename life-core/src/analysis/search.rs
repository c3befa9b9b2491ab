//! Running soups until they settle, on every core.
//!
//! Sifting costs as much as hundreds of generations, so it waits for a hint: a population that keeps coming
//! back. No step here looks at the clock or at another soup, so a soup's result is the same everywhere.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use hashbrown::HashMap;

use super::ash::Sifter;
use super::cluster::Cluster;
use super::{Batch, Census, Soup, Tally};
use crate::engine::{Nursery, Setup};
use crate::kernel::Kernel;
use crate::threads::{self, Threads};
use crate::{Rule, Topology};

/// The population is sampled this often, a multiple of the common periods.
const SAMPLE_EVERY: u64 = 60;

/// This many samples that repeat the one before are a hint.
const FIRST_HINT: u64 = 2;

/// Rarer periods never give the hint, so from this generation on, and then ever more rarely, it is not needed.
const FIRST_BLIND_SIFT: u64 = 20_000;

/// A soup that passes either of these counts as unsettled. The longest-lived known take about 50,000.
const MOST_GENERATIONS: u64 = 100_000;
const MOST_CELLS: u64 = 20_000;

/// How many words of cells a cluster is stepped through to find its period.
const PATIENCE: usize = 1 << 14;

/// How long the threads work between reports.
const SHIFT: Duration = Duration::from_millis(100);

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
    search_soups_with(rule, batch, None, |_| ControlFlow::Continue(()))
}

/// [`search_soups`] on at most that many `threads`, which do not change the result.
///
/// `progress` is told how many soups are done. If it breaks, the census is of those.
pub fn search_soups_with(
    rule: Rule,
    batch: Batch,
    threads: Option<NonZeroUsize>,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Census {
    let Batch { seed, soups } = batch;
    let total = soups.end.saturating_sub(soups.start);
    let threads = Threads(threads).share(total.div_ceil(8).min(1 << 10) as usize);
    let mut workers: Vec<Worker> = (0..threads).map(|_| Worker::new(rule)).collect();
    // Every number that is taken is finished, so the soups that are done are always the first ones.
    let (taken, mut done) = (AtomicU64::new(0), 0);
    while done < total && progress(done).is_continue() {
        let end = Instant::now() + SHIFT;
        threads::for_each(workers.iter_mut().collect(), |worker| {
            let take = || {
                taken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |next| {
                    (next < total).then(|| next + 1)
                })
            };
            let number = || (Instant::now() < end).then(take)?.ok();
            worker.run(|| number().map(|number| Soup { seed, index: soups.start + number }));
        });
        done = taken.load(Ordering::Relaxed);
    }
    let batches =
        (done > 0).then(|| Batch { seed, soups: soups.start..soups.start + done }).into_iter().collect();
    let mut census = Census { rule, batches, ..Census::default() };
    workers.into_iter().for_each(|worker| census.add_counts(worker.objects, worker.unsettled));
    census
}

struct Worker {
    nursery: Nursery,
    sifter: Sifter,
    objects: HashMap<String, Tally>,
    unsettled: Option<Tally>,
}

impl Worker {
    fn new(rule: Rule) -> Self {
        // The limits on generations and cells bound the memory.
        let setup = Setup {
            kernel: Kernel::new(rule),
            topology: Topology::PLANE,
            threads: Threads::ONE,
            memory: u64::MAX,
            shortcuts: false,
        };
        let (nursery, sifter) = (Nursery::new(&setup), Sifter::new(rule, PATIENCE));
        Self { nursery, sifter, objects: HashMap::new(), unsettled: None }
    }

    /// Counts soups until `next` has no more and all are done.
    fn run(&mut self, mut next: impl FnMut() -> Option<Soup>) {
        let mut trials: [Option<Trial>; Nursery::BEDS] = Default::default();
        loop {
            for (bed, trial) in trials.iter_mut().enumerate().filter(|(_, trial)| trial.is_none()) {
                *trial = next().inspect(|soup| self.nursery.plant(bed, &soup.board())).map(Trial::new);
            }
            if trials.iter().all(Option::is_none) {
                return;
            }
            self.nursery.advance(SAMPLE_EVERY);
            for (bed, (slot, population)) in trials.iter_mut().zip(self.nursery.populations()).enumerate() {
                let Some(trial) = slot else { continue };
                let is_due = trial.sample(population);
                let clusters = is_due.then(|| self.sifter.sift_quickly(&self.nursery.cells(bed))).flatten();
                if clusters.is_some() || trial.generation >= MOST_GENERATIONS || population > MOST_CELLS {
                    self.count(trial.soup, clusters);
                    self.nursery.clear(bed);
                    *slot = None;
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
        for (code, _) in clusters.iter().flat_map(|cluster| &cluster.behaviour.objects) {
            self.objects
                .entry_ref(code.as_str())
                .and_modify(|tally| *tally = tally.plus(once))
                .or_insert(once);
        }
    }
}

/// A soup that is running, and when to sift it.
struct Trial {
    soup: Soup,
    generation: u64,
    population: u64,
    /// How many samples in a row have had that population, and how many are a hint.
    steady: u64,
    hint: u64,
    blind_sift: u64,
}

impl Trial {
    fn new(soup: Soup) -> Self {
        Self { soup, generation: 0, population: 0, steady: 0, hint: FIRST_HINT, blind_sift: FIRST_BLIND_SIFT }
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
