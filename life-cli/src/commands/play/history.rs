//! Stepping back. Life cannot run backwards, so an earlier generation is replayed from a copy.

use std::time::{Duration, Instant};

use life_core::{Int, Pattern};

/// Copies kept besides the origin. Replaying from the origin leaves new ones on its way.
const RECENT: usize = 2;

/// How much computing may lie between copies, and so about how long a step back takes.
const SPACING: Duration = Duration::from_millis(200);

pub(super) struct History {
    /// The pattern as it was loaded or last edited, then later generations in order.
    copies: Vec<Pattern>,
    /// The computing that is left before another copy is due.
    credit: Duration,
}

impl History {
    /// The most patterns that it holds at once.
    pub(super) const COPIES: u64 = 1 + RECENT as u64;

    pub(super) fn new(origin: Pattern) -> Self {
        Self { copies: vec![origin], credit: SPACING }
    }

    pub(super) fn first_generation(&self) -> Int {
        self.copies[0].generation()
    }

    /// Counts time spent on stepping, and calls `copy` if a copy is due. There may be no room for one.
    pub(super) fn record(&mut self, spent: Duration, copy: impl FnOnce() -> Option<Pattern>) {
        self.credit = self.credit.saturating_sub(spent);
        if self.credit.is_zero() {
            if self.copies.len() > RECENT {
                self.copies.remove(1);
            }
            let start = Instant::now();
            self.copies.extend(copy());
            // Copying a large pattern must not become the main work.
            self.credit = SPACING.max(10 * start.elapsed());
        }
    }

    /// The latest copy that is not past `generation`, or else the origin. Later ones are forgotten.
    pub(super) fn rewind(&mut self, generation: &Int) -> Pattern {
        let kept = self.copies.partition_point(|copy| copy.generation() <= *generation).max(1);
        self.copies.truncate(kept);
        self.copies[kept - 1].clone()
    }
}

#[cfg(test)]
mod tests {
    use life_core::Universe;

    use super::*;

    #[test]
    fn a_replay_starts_from_the_nearest_copy_that_is_kept() {
        let mut history = History::new(Pattern::default());
        let mut universe = Universe::from(Pattern::default());
        for _ in 0..5 {
            universe.advance(10).unwrap();
            history.record(Duration::MAX, || Some(universe.to_pattern()));
        }
        let starts = [55, 49, 39, -1].map(|generation| history.rewind(&generation.into()).generation());
        assert_eq!(starts, [50, 40, 0, 0]);
    }
}
