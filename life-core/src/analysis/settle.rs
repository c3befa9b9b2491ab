//! Running one pattern until it has settled, and counting its objects.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::ash::{Cluster, Sifter};
use crate::{Error, Int, Pattern, Settings, Universe};

/// How many words of cells an object is stepped through to find its period: thousands of generations.
pub(super) const PATIENCE: usize = 1 << 19;

/// Larger patterns are not sifted.
const MOST_CELLS: u64 = 1 << 24;

/// How many of each object a pattern settles into, by apgcode; `None` if it has not within `limit`
/// generations.
///
/// `progress` is told how many generations have been run, and returns whether to go on.
///
/// ```
/// use life_core::{Settings, analysis};
///
/// let two_blocks = "2ob2o$2ob2o!".parse()?;
/// let objects = analysis::objects_left(&two_blocks, Settings::default(), 100, &mut |_| true)?;
/// assert_eq!(objects.unwrap()["xs4_33"], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::NeedsPlane`] on a bounded grid, and those of [`Universe::advance_with`].
pub fn objects_left(
    pattern: &Pattern,
    settings: Settings,
    limit: u64,
    progress: &mut dyn FnMut(u64) -> bool,
) -> Result<Option<BTreeMap<String, u64>>, Error> {
    if !pattern.topology.is_plane() {
        return Err(Error::NeedsPlane);
    }
    let (mut universe, mut sifter) =
        (Universe::new(pattern.clone(), settings), Sifter::new(pattern.rule, PATIENCE));
    let (mut now, mut next) = (0, u64::from(pattern.generation.bit(0)));
    loop {
        advance(&mut universe, next - now, &mut |done| progress(now + done))?;
        if let Some(clusters) = sift(&mut sifter, &universe) {
            return Ok(Some(count(&clusters)));
        }
        if next >= limit {
            return Ok(None);
        }
        (now, next) = (next, next.saturating_add((next / 2 + 32).min(limit - next).next_multiple_of(2)));
    }
}

/// Advances while `progress`, which is told the generations done, returns true.
pub(super) fn advance(
    universe: &mut Universe,
    generations: u64,
    progress: &mut dyn FnMut(u64) -> bool,
) -> Result<(), Error> {
    let mut stop = false;
    universe.advance_with(&generations.into(), |done: &Int| {
        stop = stop || !progress(done.to_u64().unwrap_or(generations));
        if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if stop { Err(Error::Stopped) } else { Ok(()) }
}

/// The clusters of a universe in an even generation, if it has settled.
pub(super) fn sift(sifter: &mut Sifter, universe: &Universe) -> Option<Vec<Cluster>> {
    let cells = (universe.population() <= MOST_CELLS).then(|| universe.to_pattern().cells)?;
    sifter.sift(&cells.to_list().ok()?)
}

pub(super) fn count(clusters: &[Cluster]) -> BTreeMap<String, u64> {
    let mut objects = BTreeMap::new();
    for (code, _) in clusters.iter().flat_map(|cluster| &cluster.behaviour.objects) {
        *objects.entry(code.clone()).or_default() += 1;
    }
    objects
}
