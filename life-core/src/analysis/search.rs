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
use crate::cells::{Cells, PlacedBoard};
use crate::engine::Setup;
use crate::kernel::Kernel;
use crate::threads::{self, Threads};
use crate::{Engine, Int, Rule, Topology};

/// The population is sampled this often, a multiple of the common periods.
const SAMPLE_EVERY: u64 = 60;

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
            while Instant::now() < end
                && let Ok(number) = take()
            {
                worker.count(Soup { seed, index: soups.start + number });
            }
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
    setup: Setup,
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
        Self { setup, sifter: Sifter::new(rule, PATIENCE), objects: HashMap::new(), unsettled: None }
    }

    fn count(&mut self, soup: Soup) {
        let once = Tally { count: 1, sample: soup };
        let Some(clusters) = self.settle(soup) else {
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

    fn settle(&mut self, soup: Soup) -> Option<Vec<Cluster>> {
        // This puts the soup in the middle of one tile.
        let mut run =
            Engine::Tiles.start(Cells::Board(PlacedBoard { board: soup.board(), x: 7, y: 7 }), &self.setup);
        let (mut now, mut population, mut steady) = (0, Int::ZERO, 0);
        let (mut hint, mut blind_sift) = (2, FIRST_BLIND_SIFT);
        while now < MOST_GENERATIONS && population <= MOST_CELLS {
            let sample = now + SAMPLE_EVERY;
            while now < sample {
                now +=
                    run.advance(&(sample - now).into(), (now % 2) as usize, &mut || true).ok()?.to_u64()?;
            }
            let previous = std::mem::replace(&mut population, run.population());
            steady = if population == previous { steady + 1 } else { 0 };
            if steady == hint || now >= blind_sift {
                if let Some(clusters) = self.sifter.sift_quickly(&run.to_cells().to_list().ok()?) {
                    return Some(clusters);
                }
                // Usually a glider is still on its way to something.
                (hint, blind_sift) = (2 * hint, blind_sift.max(now + now / 2));
            } else if steady == 0 {
                hint = 2;
            }
        }
        None
    }
}
